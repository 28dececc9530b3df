"""Pads at a table: claiming seats, keeping to them, and going missing."""

from random import Random

import pygame
import pytest

from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.results import ResultsPage
from scenes.scoring import Scoring
from scenes.sheets.pad_seating import PadSeating, Unplugged
from scenes.table.pause import PauseMenu
from tests.game.spite import setups
from tests.scenes import test_pads
from tools.prepared_games import prepared

plug = test_pads.plug
NAMES = ("Ana", "Beto", "Cleo", "Dani")


def sit(driver, people=2, **setup):
    """At Spite & Malice, where Ana begins with an ace and a king."""
    driver.context.change(speed="instant")
    players = ("human",) * people + ("easy",) * (people == 1)
    return driver.sit(GameSetup.of("spite", players, seed=11, **setup), NAMES[: len(players)])


def claim(driver, *pads):
    """The first press opens the sheet, and then each pad takes the next seat."""
    pads[0].press("a")
    assert isinstance(driver.top, PadSeating)
    pads[0].go_to(lambda widget: widget is driver.top.widgets[0])
    for pad in pads:
        pad.press("a")
    pads[0].press("start")
    await_call(driver)


def await_call(driver):
    client = driver.table.client
    driver.until(lambda: client.awaited is not None or (client.is_players_turn and client.animator.is_idle))
    driver.frames()


def holders(driver):
    return {seat: pad.instance for seat, pad in driver.table.pads.claims.holders.items()}


def finish_turn(driver, pad):
    client = driver.table.client
    seat = client.live.turn
    if client.awaited is not None:
        pad.press("a")
    while client.live.turn == seat:
        driver.until(lambda: client.animator.is_idle)
        pad.make(driver.good_move())
    await_call(driver)


def test_pads_take_seats_with_a_press_each_and_rumble_on_their_own_turns(driver, plug):
    sit(driver)
    ana = plug()
    beto = plug("playstation")
    claim(driver, ana, beto)
    assert holders(driver) == {0: ana.instance, 1: beto.instance}
    assert (ana.rumbles, beto.rumbles) == (2, 1)
    finish_turn(driver, ana)
    assert (ana.rumbles, beto.rumbles, driver.context.pads.make) == (2, 2, "playstation")


@pytest.mark.parametrize("hands", ["covered", "peek", "open"])
def test_no_other_pad_can_act_for_a_claimed_seat(driver, plug, hands):
    table = sit(driver, hands=hands)
    ana = plug()
    beto = plug()
    spare = plug()
    claim(driver, ana, beto)
    spare.press("a", "start")
    client = table.client
    controls = table.controls

    def meddle():
        def state():
            return len(driver.game.timeline), client.hands.face_up, controls.focus, controls.selected, table.guide.hint

        before = state()
        for pad in (beto, spare):
            for control in ("rt", "a", "a", "right", "rb", "x", "lt", "r3", "y", "b"):
                pad.hold(control)
                assert state() == before
                pad.release(control)
        assert (state(), driver.top) == (before, table)

    meddle()
    if hands != "open":
        ana.hold("rt" if hands == "peek" else "a")
        ana.release("a")
    assert client.sees_hand
    ana.press("a", "a")
    assert (len(driver.game.timeline), client.live.turn) == (1, 0)
    driver.until(lambda: client.animator.is_idle)
    ana.press("a")
    meddle()
    ana.press("lt")
    assert len(driver.game.timeline) == 0


def test_a_claimed_pad_leaves_a_free_seat_to_the_mouse_but_can_pause(driver, plug, words):
    table = sit(driver)
    ana = plug()
    claim(driver, ana)
    finish_turn(driver, ana)
    ana.press("a")
    assert not table.client.sees_hand
    assert "Wait for Beto to play" in words()
    ana.press("start")
    assert isinstance(driver.top, PauseMenu)
    ana.press("start")
    driver.play_out(moves=1)
    assert driver.game.timeline.turn(len(driver.game.timeline) - 1) == 1


def test_a_nudged_mouse_leaves_a_pads_turn_alone_but_a_click_counts(driver, plug):
    table = sit(driver)
    ana = plug()
    claim(driver, ana)
    ana.press("a", "a")
    focus = table.controls.focus
    driver.point((640, 20))
    assert table.controls.focus == focus
    assert table.controls.selected
    driver.click((640, 20))
    assert not table.controls.selected


def test_the_button_for_the_last_trick_passes_when_that_is_a_move(driver, plug):
    driver.sit(prepared(setups.table(setups.player(), setups.player(payoff="8C 8C"), stock=""), ("human", "medium")))
    await_call(driver)
    plug().press("y")
    assert driver.game.timeline.moves[0] == "pass"


def test_one_pad_is_passed_around(driver, plug):
    table = sit(driver)
    pad = plug()
    pad.press("a", "a")
    assert (driver.top, holders(driver)) == (table, {})
    await_call(driver)
    for next_seat in (1, 0):
        finish_turn(driver, pad)
        assert table.client.awaited == next_seat


def test_a_seat_is_changed_or_given_up_from_the_pause_menu_but_never_taken_from_another(driver, plug):
    sit(driver, people=3)
    ana = plug()
    beto = plug()
    claim(driver, ana, beto)
    ana.press("start")
    ana.choose("Gamepads")
    for pad, seat, expected in (
        (ana, 1, {0: ana.instance, 1: beto.instance}),
        (ana, 2, {2: ana.instance, 1: beto.instance}),
        (beto, 1, {2: ana.instance}),
    ):
        pad.go_to(lambda widget, seat=seat: widget is driver.top.widgets[seat])
        pad.press("a")
        assert holders(driver) == expected


def test_claims_last_through_a_rematch(driver, plug):
    table = sit(driver)
    ana = plug()
    beto = plug()
    claim(driver, ana, beto)
    driver.context.navigation.play(driver.game.setup.with_new_deal())
    driver.frames(2)
    assert driver.top is driver.table is not table
    assert holders(driver) == {0: ana.instance, 1: beto.instance}


def test_unplugging_pauses_with_the_hand_covered_and_replugging_gives_the_seat_back(driver, plug, words):
    table = sit(driver, hands="peek", clock="blitz")
    ana = plug()
    beto = plug()
    _ = plug()
    claim(driver, ana, beto)
    ana.hold("rt")
    assert table.client.sees_hand
    ana.unplug()
    left = list(table.live.clocks.left)
    driver.wait(2)
    assert "Ana's gamepad is disconnected" in words()
    assert (table.client.sees_hand, list(table.live.clocks.left)) == (False, left)
    ana.plug()
    assert (driver.top, holders(driver)) == (table, {0: ana.instance, 1: beto.instance})


@pytest.mark.parametrize("told_apart_by", ["model", "serial number", "asking"])
def test_two_pads_replugged_in_the_other_order_get_their_own_seats(driver, plug, words, monkeypatch, told_apart_by):
    if told_apart_by == "serial number":  # SDL's virtual pads can't be given one.
        serials = iter("ABBA")
        monkeypatch.setattr("scenes.engine.pads.describe", lambda instance: ("xbox", next(serials)))
    table = sit(driver)
    ana = plug()
    beto = plug("nintendo" if told_apart_by == "model" else "xbox")
    claim(driver, ana, beto)
    for step in (ana.unplug, beto.unplug, beto.plug, ana.plug):
        step()
    if told_apart_by == "asking":
        for pad, name in ((ana, "Ana"), (beto, "Beto")):
            assert f"{name}, take yours and press" in words()
            pad.press("a")
    assert (driver.top, holders(driver)) == (table, {0: ana.instance, 1: beto.instance})


def test_the_game_can_go_on_without_a_pad_which_may_still_come_back(driver, plug):
    table = sit(driver)
    ana = plug()
    beto = plug()
    claim(driver, ana, beto)
    ana.unplug()
    beto.press("a")
    assert isinstance(driver.top, Unplugged), "a press that was meant for the table"
    driver.wait(1)
    beto.press("a")
    assert (driver.top, holders(driver)) == (table, {1: beto.instance})
    driver.key(pygame.K_RETURN)
    assert table.client.sees_hand
    ana.plug()
    assert holders(driver) == {0: ana.instance, 1: beto.instance}


def test_a_person_alone_needs_no_sheet_and_can_swap_a_dead_pad_for_another(driver, plug):
    table = sit(driver, people=1)
    first = plug()
    second = plug("nintendo")
    first.press("right")
    assert (driver.top, holders(driver)) == (table, {0: first.instance})
    first.unplug()
    assert isinstance(driver.top, Unplugged)
    second.press("a")
    assert (driver.top, holders(driver)) == (table, {0: second.instance})


def test_a_pad_that_was_put_down_for_the_mouse_may_go_to_sleep(driver, plug):
    table = sit(driver, people=1)
    pad = plug()
    pad.press("right")
    driver.click((640, 300))
    pad.unplug()
    assert driver.top is table


def test_unplugging_the_pad_that_is_passed_around_pauses_too(driver, plug):
    table = sit(driver)
    pad = plug()
    pad.press("a", "a")
    pad.unplug()
    assert isinstance(driver.top, Unplugged)
    pad.plug()
    await_call(driver)
    finish_turn(driver, pad)
    assert table.client.awaited == 1


def test_two_presses_make_the_hinted_move(driver, plug):
    table = sit(driver, people=1)
    await_call(driver)
    pad = plug()
    pad.press("x")
    for _ in range(6000):
        if table.guide.marked_cards():
            break
        pygame.time.wait(10)
        driver.app.frame(0)
    card = table.guide.marked_cards()[0]
    target = table.guide.marked_target()
    pad.press("a", "a")
    assert table.client.piles.sprites[target][-1] is card


def test_the_d_pad_carries_a_card_only_among_the_places_that_take_it(driver, plug):
    table = sit(driver, people=1)
    await_call(driver)
    pad = plug()
    controls = table.controls
    pad.press_until("rb", lambda: controls.focus and controls.focus.card)
    card = controls.focus
    pad.press("a")
    visited = set()
    chance = Random(0)
    for _ in range(40):
        visited.add(controls.focus.place)
        pad.press(chance.choice(["left", "right", "up", "down"]))
    assert len(visited) > 2
    assert visited <= set(controls.targets())
    pad.press("b")
    assert (controls.selected, controls.focus) == (None, card)


def play_to_the_end(driver, pads):
    """Each seat's pad does everything, and finds the focus in view at every move."""
    table = driver.table
    client = table.client
    while True:
        driver.until(lambda: driver.top is not table or client.awaited is not None or table.controls.focus)
        if isinstance(results := driver.top, ResultsPage):
            return results
        pad = pads[client.hands.called or 0]
        if isinstance(driver.top, Scoring) or client.awaited is not None:
            pad.press("a")
        else:
            moves = len(driver.game.timeline)
            pad.make(driver.good_move())
            assert len(driver.game.timeline) > moves


@pytest.fixture
def same_deal(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 18)


def set_up(driver, pad, game):
    driver.context.change(speed="instant", trick_pause="short")
    driver.resize((427, 240))
    driver.after_frame = lambda: None
    driver.dt = 0.5
    pad.choose("Play the family")
    buttons = [widget for widget in driver.top.widgets if widget.label == "Set up"]
    pad.go_to(lambda widget: widget is buttons[list(GAMES).index(game)])
    pad.press("a")


@pytest.mark.slow
def test_a_whole_game_of_spite_from_the_menu_with_one_pad(driver, plug, same_deal):
    pad = plug("nintendo")
    set_up(driver, pad, "spite")
    pad.go_to(lambda widget: widget is driver.top.widgets[3])  # The first chair.
    pad.press("a")
    pad.choose("Someone new")
    pad.press("a")
    pad.type("Ñu")
    pad.press("start", "start")
    pad.choose("Quick")
    pad.press("start")
    assert driver.table.renderer.avatars[0].name == "Ñu"
    results = play_to_the_end(driver, [pad])
    driver.until(lambda: results.is_ready)
    pad.choose("More…")
    pad.choose("Menu")
    assert len(driver.context.stack.scenes) == 1


@pytest.mark.slow
def test_a_whole_game_of_malilla_from_the_menu_with_four_pads(driver, plug, same_deal):
    pads = [plug(model) for model in ("xbox", "xbox", "playstation", "nintendo")]
    set_up(driver, pads[0], "malilla")
    for _ in range(3):
        pads[0].choose("Someone new")
        pads[0].press("start")
    pads[0].press("start")
    for pad in (*pads, pads[0]):
        assert isinstance(driver.top, PadSeating)
        pad.press("a")
    results = play_to_the_end(driver, pads)
    assert results.outcome.winners
    turns = len(driver.game.timeline) // 40 * 9  # Nobody is called for a last trick.
    assert [pad.rumbles for pad in pads] == [1 + turns] * 4
