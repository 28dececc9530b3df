"""The list of past games, the viewer, numbered deals and the statistics page."""

import os
from dataclasses import replace
from datetime import date

import pygame
import pytest

from game.core.events import Place
from game.core.phrases import LANGUAGES
from game.household.daily_tries import DailyTry
from game.household.profiles import Profile
from game.household.runs import RunRecord
from game.records.setup import GameSetup, Seat
from scenes.history.viewer import Viewer
from tools.prepared_games import played, store
from tools.tours.career import LONG_NAME, resigned, won
from tools.tours.history import choose_filter, history, open_history

MALILLA = GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=18, names=("Ana",))
SPITE = GameSetup.of("spite", ("human", "easy", "easy"), {"payoff": 5, "target": 15}, seed=3, names=("Ana",))


def view(driver, record):
    driver.context.stack.push(viewer := Viewer(driver.context, record))
    return viewer


def faces(viewer):
    return {place: [card.face for card in pile] for place, pile in viewer.renderer.piles.sprites.items() if pile}


def open_hands(viewer):
    return {place.seat for place, pile in faces(viewer).items() if place.pile == "hand" and any(pile)}


def assert_is_in_step(driver, viewer):
    driver.until(lambda: viewer.renderer.animator.has_caught_up)
    truth = viewer.replay.visible(viewer.index, viewer.viewpoint).piles
    assert {p: sorted(pile, key=str) for p, pile in faces(viewer).items()} == {
        p: sorted(pile, key=str) for p, pile in truth.items() if pile
    }


@pytest.mark.parametrize("setup", [MALILLA, SPITE], ids=["malilla", "spite"])
def test_the_viewer_steps_scrubs_and_plays_through_a_game_from_every_seat(driver, setup):
    viewer = view(driver, played(setup))
    track = viewer.widgets[3].rect
    seen = []
    for _ in range(len(setup.seats) + 1):
        for key in (pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_PAGEDOWN, pygame.K_LEFT, pygame.K_END, pygame.K_HOME):
            driver.point(track.center)
            driver.key(key)
            assert_is_in_step(driver, viewer)
        seen.append(open_hands(viewer))
        driver.drag(track.move(20, 0).midleft, track.center)
        assert 0.5 < viewer.index / len(viewer.replay.frames) < 0.7
        for choice in viewer.widgets[4:6]:
            driver.click(choice.rect.center)
        assert_is_in_step(driver, viewer)
    assert seen == [*({seat} for seat in range(len(setup.seats))), set(range(len(setup.seats)))]
    driver.dt = 2
    driver.press("Play")
    driver.until(lambda: viewer.index == len(viewer.replay.frames) - 1)
    assert_is_in_step(driver, viewer)


def test_with_all_cards_face_up_the_stock_and_pay_off_piles_are_those_that_were_dealt(driver):
    viewer = view(driver, played(SPITE))
    driver.click(viewer.widgets[5].rect.move(12, 0).midleft)
    state, _ = SPITE.rules.start(3, SPITE.options, SPITE.seed)
    assert faces(viewer)[Place("stock")] == list(state.stock)
    assert faces(viewer)[Place("payoff", 1)][:-1] == list(state.players[1].face_down)
    before = driver.picture()
    driver.point(viewer.renderer.layout.spot(Place("stock")).centre)
    driver.wait(1)
    assert driver.picture().get_at((480, 400)) != before.get_at((480, 400))


@pytest.mark.parametrize(
    ("players", "shown"),
    [("easy human easy easy", {1}), ("human human easy easy", set()), ("phone easy easy easy", set())],
)
def test_an_unfinished_game_shows_no_more_than_its_table_would(driver, players, shown):
    viewer = view(driver, played(GameSetup.of("malilla", tuple(players.split())), moves=9))
    for _ in range(5):
        driver.click(viewer.widgets[5].rect.center)
        assert open_hands(viewer) == shown


def test_the_history_scrolls_through_the_games_latest_first_and_deletes_one_when_asked_twice(driver, words):
    paths = store(driver.context.household.games.folder, [played(MALILLA, moves=moves) for moves in range(2, 13)])
    for second, path in enumerate(paths):
        os.utime(path, (99 - second, 99 - second))  # As after restoring a backup.
    driver.context.change(profile=MALILLA.profiles[0])
    open_history(driver)
    assert [text for text in words() if text.endswith(" moves")][:8] == [f"{n} moves" for n in range(12, 4, -1)]
    assert "2 moves" not in words()
    for _ in range(8):
        driver.key(pygame.K_DOWN)
    driver.key(pygame.K_RETURN)
    driver.press("Delete")
    assert paths[2].exists()
    driver.press("Delete")
    driver.catch_up()
    assert (paths[2].exists(), driver.context.household.games.count()) == (False, 10)
    driver.key(pygame.K_RETURN)
    driver.press("Continue")
    assert len(driver.game.timeline) in (3, 4)


def test_the_results_give_the_deal_number_and_the_same_cards_from_another_seat(driver, words):
    state, _ = MALILLA.rules.start(4, {}, 18)
    driver.sit(MALILLA)
    driver.play_out()
    assert "Deal number 18" in words()
    for label in ("More…", "Same cards", "Ana's seat", "Play"):
        driver.press(label)
    table = driver.table
    assert (table.client.player, table.renderer.avatars[1].name, table.client.view.hand) == (1, "Ana", state.hands[1])
    assert table.live.assisted


def test_a_deal_number_can_be_typed_in_the_set_up(driver):
    driver.press("Play the family")
    driver.press("Set up", 1)
    driver.press("Numbered deal")
    driver.key(0, "n.º 1 8²")
    driver.press("Play")
    assert driver.game.setup.seed == 18


def test_the_statistics_page_shows_a_persons_games(driver, words):
    record = played(MALILLA)
    (path,) = store(driver.context.household.games.folder, [record])
    path.with_name("copy.json").write_bytes(path.read_bytes())
    driver.context.change(profile=MALILLA.profiles[0])
    driver.context.navigation.person()
    driver.press("Statistics")
    driver.catch_up()
    shown = words()
    row = shown.index("Easy bot")
    assert record.result.winners == (0, 2)
    assert shown[row : row + 10] == ["Easy bot", "100%", "1", "1", "0", "1", "1", "0", "1", "0"]


def test_the_statistics_open_on_whoever_is_playing_and_keep_namesakes_apart(driver, words):
    context = driver.context
    for profile in (Profile("a1", "Sam"), Profile("b2", "Sam")):
        context.household.profiles.save(profile)
    seats = tuple(context.household.seat(context.household.profiles.get(id)) for id in ("a1", "b2"))
    store(context.household.games.folder, [won(GameSetup("spite", seats, {"payoff": 5}))])
    context.change(profile="b2")
    context.navigation.person()
    driver.press("Statistics")
    driver.catch_up()
    assert {"Sam (2)", "0%"} <= set(words())
    driver.press("Someone else")
    driver.click(next(widget for widget in driver.top.widgets if not widget.is_chosen).rect.center)
    assert "100%" in words() and context.profile.id == "a1"


def test_a_page_of_someone_who_is_not_playing_offers_no_game_and_changes_nobody(driver, words):
    playing = driver.context.profile.id
    driver.context.household.profiles.save(Profile("b2", "Sam"))
    driver.context.navigation.person("b2")
    assert "Sam" in words() and not any(text.startswith("Next, try") for text in words())
    assert driver.context.profile.id == playing


def test_the_history_has_runs_and_daily_deals_and_its_filter_reaches_other_games(driver, words):
    household = driver.context.household
    driver.context.change(profile=MALILLA.profiles[0])
    store(household.games.folder, [played(GameSetup.of("spite", ("easy", "easy"), {"payoff": 5}))])
    (household.games.folder / "torn.json").write_text("{", encoding="utf-8")
    household.runs.keep(RunRecord("spite", (Seat("human", profile=MALILLA.profiles[0]),), score=1500, ending="lives"))
    household.daily_tries.keep(DailyTry(date(2026, 12, 24), played(MALILLA)).with_marks({"easy": -99}))
    open_history(driver)
    assert {"Arcade run", "1,500 points", "Daily deal", "24 Dec 2026", "Bronze"} <= set(words())
    assert "Toño · Lupe" not in words()
    driver.key(pygame.K_RETURN)
    assert driver.top.day == date(2026, 12, 24)
    driver.key(pygame.K_ESCAPE)
    choose_filter(driver, "bots")
    assert "Toño · Lupe" in words()
    choose_filter(driver, "refused")
    driver.press("torn.json won't open")
    assert "This game won't open" in words()


def test_the_history_gives_the_level_clock_and_rules_and_keeps_its_notes_beside_a_long_name(driver, words):
    setup = GameSetup.of("spite", ("human", "hard"), {"payoff": 10, "cutthroat": True}, (LONG_NAME,), clock="blitz")
    store(driver.context.household.games.folder, [replace(resigned(played(setup, moves=3)), helped=(0,))])
    open_history(driver, "everybody")
    assert {"Hard · Blitz clock · 10 cards · Cutthroat", "Maximiliano… resigned · Assisted"} <= set(words())


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_of_the_history_draws(driver, language):
    driver.context.change(language=language)
    pictures = [pygame.image.tobytes(driver.picture(), "RGB") for _ in history(driver)]
    assert len(set(pictures)) == len(pictures) == 13
