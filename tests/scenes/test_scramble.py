"""Scramble at the screen: several devices at once, what a press does, and what comes before and after a race."""

import zlib
from collections import Counter
from contextlib import closing
from dataclasses import replace
from random import Random

import pygame
import pytest

from game.core.events import Place
from game.core.racing import Press, parse_timed
from game.records.setup import GameSetup, RaceSetup
from scenes.engine.music import RACE_LEVELS
from scenes.modes.scramble.lobby import RaceLobby
from scenes.modes.scramble.results import LessonDone, RaceResults
from scenes.modes.scramble.viewer import RaceViewer
from scenes.table.pause import PauseMenu
from tools.tours.scramble import await_page, await_start, post_key, press_card, race_for, race_table, sit_down
from tools.tours.scramble import scramble_lesson as lesson_tour
from tools.virtual_pads import VirtualPad

FRAME = 1 / 60


def hand(seat):
    return Place("hand", seat)


def prepared(*seats, centre=(["AC"], [], [], []), players=("human",) * 4, **start):
    seats = [
        {"hand": cards, "payoff": ["QC", "QH" if n % 2 else "QS"][: 1 + n] or ["QC"]} | more
        for n, (cards, more) in enumerate(seats)
    ]
    centre = [*centre, []] if len(seats) == 4 else list(centre)
    return GameSetup.of(
        "spite", players[: len(seats)], seed=1, start={"seats": seats, "centre": centre, **start}
    ).as_race()


TWO = prepared((["2S", "9S", "KD"], {"payoff": ["3S"]}), (["2H", "9H"], {}))


def on_the_keyboard(driver, setup=TWO):
    table = sit_down(driver, setup)
    for key in (pygame.K_w, pygame.K_UP):
        driver.key(key)
    await_start(driver)
    return table


def moves(driver):
    return [(timed.seat, timed.move) for timed in map(parse_timed, driver.game.timeline.moves)]


def test_a_pad_the_mouse_and_both_halves_of_the_keyboard_take_seats_and_play_in_one_frame(driver):
    setup = prepared(*((["9S"], {"payoff": ["QD", f"A{suit}"]}) for suit in "CDHS"), centre=([], [], [], []))
    table = sit_down(driver, setup, ("Ana", "Beto", "Cata", "Dani"))
    with closing(VirtualPad(driver.frames)) as pad:
        driver.key(pygame.K_d)
        driver.key(pygame.K_RETURN)
        pad.press("a")
        driver.wait(5)
        assert table.live.race.is_held and not moves(driver)
        driver.click(table.layout.slot("mat", 3).box.center)
        await_start(driver)
        post_key("wasd", "confirm")
        post_key("arrows", "confirm")
        press_card(driver, 3, Press(Place("payoff", 3), "AS"))
        pad.hold("a")
        assert sorted(seat for seat, _ in moves(driver)) == [0, 1, 2, 3]
        assert len({timed.ms for timed in map(parse_timed, driver.game.timeline.moves)}) == 1
        pad.press("down", "x")
        assert moves(driver)[-1] == (2, "hand:9S side:0")
        pad.unplug()
        assert table.live.race.is_held and table.controls.waiting == [2]
        pad.plug()
        pad.press("a")
        assert 0 < table.live.race.count < 3


def test_a_card_moves_within_two_frames_of_its_press_while_a_full_stack_is_being_cleared(driver):
    nearly_full = [f"{rank}D" for rank in "A23456789TJ"]
    table = on_the_keyboard(
        driver, prepared((["QD", "9S"], {}), (["AH", "9H"], {}), centre=(nearly_full, ["AC"], ["AS"], ["AD"]))
    )
    driver.dt = FRAME
    press_card(driver, 0, Press(hand(0), "QD"))
    driver.frames()
    press_card(driver, 1, Press(hand(1), "AH"))
    card = table.controls.cursors[1].card
    before = card.pose.centre
    driver.frames(2)
    assert card.pose.centre.distance_to(before) > 20 and card.home.x == table.layout.spot(Place("centre", None, 0)).x


def test_the_other_cards_of_a_hand_stay_put_and_the_pressed_twin_is_the_one_that_goes(driver):
    table = on_the_keyboard(driver, prepared((["2S", "9S", "2S", "KD"], {}), (["9H"], {})))
    cursor = table.controls.cursors[0]
    before = cursor.cards()
    cursor.go_to(cursor.cells[1][0])
    post_key("wasd", "confirm")
    driver.wait(1)
    del before[cursor.cell]
    assert cursor.cards() == before


@pytest.mark.parametrize("by", ["keys", "mouse"])
def test_a_card_can_be_aimed(driver, by):
    table = sit_down(driver, replace(TWO, seats=GameSetup.of("spite", ("human", "easy")).seats))
    await_start(driver)
    cursor = table.controls.cursors[0]
    cursor.go_to_card(Press(hand(0), "KD"))
    if by == "keys":
        for key in (pygame.K_e, pygame.K_e, pygame.K_e, pygame.K_SPACE):
            driver.hold(key)
    else:
        driver.drag(cursor.cell.pose.centre, table.layout.spot(Place("centre", None, 2)).centre)
    assert moves(driver) == [(0, "hand:KD centre:2")]


def test_being_beaten_names_the_rival_and_a_rest_is_shown(driver, words, sounds):
    on_the_keyboard(driver)
    press_card(driver, 0, Press(hand(0), "2S"))
    driver.frames()
    press_card(driver, 1, Press(hand(1), "2H"))
    driver.frames()
    assert "Ana got there first!" in words() and "Rest" not in words() and len(moves(driver)) == 1
    press_card(driver, 1, Press(hand(1), "9H", is_discard=True))
    driver.frames()
    assert "Rest" in words()
    driver.wait(2.2)
    assert "Rest" not in words()
    assert Counter(sounds) >= Counter(race_count=3, race_go=1, beaten=1, rest=1, rest_over=1)


def test_a_held_key_plays_once_and_a_stray_letter_does_nothing(driver):
    table = on_the_keyboard(driver, prepared((["9S"], {"payoff": ["QC", "3S", "2S"]}), (["9H"], {})))
    for key in (pygame.K_SPACE, pygame.K_SPACE, pygame.K_f, pygame.K_r):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=0))
        driver.frames()
    assert len(moves(driver)) == 1 and driver.top is table and not driver.context.settings.full_screen


def test_leaving_the_window_pauses_and_the_race_goes_on_after_a_count_with_its_own_music(driver, monkeypatch):
    levels = []
    monkeypatch.setattr(driver.context.audio, "set_tension", levels.append)
    table = on_the_keyboard(driver)
    pygame.event.post(pygame.Event(pygame.WINDOWFOCUSLOST))
    driver.wait(1)
    assert isinstance(driver.top, PauseMenu) and levels[-2:] == [RACE_LEVELS[1], 0]
    seconds = table.live.race.seconds
    pygame.event.post(pygame.Event(pygame.WINDOWFOCUSGAINED))
    driver.key(pygame.K_ESCAPE)
    driver.wait(2)
    assert table.live.race.count and table.live.race.seconds == seconds


def test_a_win_is_celebrated_through_everyones_presses_and_leads_to_the_next_race_and_its_replay(driver):
    table = on_the_keyboard(driver)
    driver.wait(2)
    race_for(driver, 2, gap=1)
    driver.until(lambda: table.ending)
    for _ in range(8):
        driver.hold(pygame.K_SPACE)
    assert table.ending
    await_page(driver)
    assert isinstance(driver.top, RaceResults)
    times = [timed.ms for timed in map(parse_timed, driver.game.timeline.moves)]
    assert [widget.label for widget in driver.top.widgets] == ["Next race", "Seats and handicaps", "More…"]
    driver.press("More…")
    assert [widget.label for widget in driver.top.widgets] == ["Menu", "Tally", "Watch again", "Same cards", "Back"]
    driver.press("Watch again")
    viewer = driver.top
    assert isinstance(viewer, RaceViewer)
    driver.hold(pygame.K_RETURN)
    for frame in range(2, 22):
        driver.frames()
        assert viewer.index == len([ms for ms in times if ms <= 200 * frame])
    driver.key(pygame.K_ESCAPE)
    driver.press("Next race")
    await_start(driver)
    assert race_table(driver).live.setup.race == RaceSetup((11, 9), (1, 0))
    driver.context.navigation.menu()
    driver.context.navigation.race("spite", is_together=True)
    driver.press("Race!")
    assert race_table(driver).live.setup.race == RaceSetup((11, 9), (1, 0))


def test_the_lobby_seats_devices_by_a_press_and_sets_handicaps_by_hand(driver):
    driver.context.navigation.race("spite", is_together=True)
    driver.frames()
    with closing(VirtualPad(driver.frames)) as pad:
        driver.key(pygame.K_w)
        driver.key(pygame.K_s)
        driver.key(pygame.K_l)
        pad.press("a")
        assert isinstance(driver.top, RaceLobby)
        driver.press("A bot")
        driver.press("", 0)
        driver.press("Race!")
        table = race_table(driver)
        assert [seat.player for seat in table.live.setup.seats] == ["human", "human", "human", "medium"]
        assert table.live.setup.race.piles == (11, 10, 10, 10)
        assert [*table.controls.devices.values()][:2] == ["wasd", "arrows"] and not table.controls.waiting


def test_the_lesson_can_be_finished_within_a_minute(driver):
    list(lesson_tour(driver))
    assert isinstance(driver.top, LessonDone) and race_table(driver).live.outcome.winners == (0,)
    assert "scramble" in driver.context.settings.learned and race_table(driver).live.race.seconds < 60


def test_speech_says_that_it_cannot_keep_up_and_names_the_cursors_card(driver):
    table = on_the_keyboard(driver)
    driver.key(pygame.K_s)
    assert any("can't keep up" in line for line in table.spoken_text())
    assert "2 of spades" in table.spoken_focus().replace("two", "2")


def test_two_races_that_differ_in_every_face_down_card_look_and_sound_the_same(driver, sounds):
    def watch(under, stock):
        seats = [
            (["2S", "9S", "4S"], {"payoff": [*under, "7S"]}),
            (["2H", "3H", "JH", "TH"], {"payoff": [*under, "8H"]}),
        ]
        setup = prepared(*seats, players=("human", "expert"), stock=[*stock, "6D", "6C", "TD", "TC", "JD", "JC"])
        driver.context.household.games.mark_as_seen = lambda *_: None
        table = sit_down(driver, setup)
        driver.context.last_device = "mouse"
        await_start(driver)
        sounds.clear()
        pictures = []
        press_card(driver, 0, Press(hand(0), "9S", is_discard=True))
        for _ in range(16):
            driver.frames()
            pictures.append((zlib.crc32(driver.picture().get_buffer()), table.spoken_text(), table.spoken_focus()))
        return pictures, sounds[:], moves(driver)

    driver.context.change(reduced_motion=True)
    first = watch(["5C", "5D"], ["AD", "3D", "4D"])
    assert first == watch(["KC", "KH"], ["QD", "8D", "7D"])
    assert {seat for seat, _ in first[2]} == {0, 1}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_mashing_everything_never_parts_the_table_from_the_game(driver, seed):
    rng = Random(seed)
    options = {"cutthroat": bool(seed), "jokers": True, "payoff": 6}
    table = sit_down(
        driver,
        GameSetup.of(
            "spite", ("human", "human", "human", "expert")[seed - 1 if seed else 0 :], options, seed=seed
        ).as_race(),
    )
    driver.context.change(speed=("normal", "instant", "slow")[seed])
    commands = ("left", "right", "up", "down", "next", *["confirm"] * 5)
    for _ in range(300):
        if driver.top is not table or table.ending:
            break
        for keys in ("wasd", "arrows", "wasd", "arrows"):
            post_key(keys, "erase" if rng.random() < 0.02 else rng.choice(commands))
        kind = rng.choice((pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP))
        driver.mouse(kind, (rng.uniform(30, 1150), rng.uniform(30, 690)))
        driver.frames()
        if table.renderer.animator.has_caught_up:
            shown = {
                place: Counter(card.face for card in pile)
                for place, pile in table.renderer.piles.sprites.items()
                if pile
            }
            assert shown == {place: Counter(pile) for place, pile in table.live.view(None).piles().items() if pile}
    assert len(moves(driver)) > 15
