"""An evening at the screen: saying who is here once, the tally between games, and the closing sheet."""

import json
from contextlib import closing

import pygame
import pytest

from game.core.phrases import LANGUAGES
from game.live.commands import Resign
from game.records.setup import GameSetup, Seat
from scenes.engine.inputs import Command, Pointed
from scenes.menu.main_menu import Menu
from scenes.menu.setup import SetupPage
from scenes.modes.evening.closing import ClosingSheet
from scenes.sheets.tally_strip import evening_of, tally_lines
from tests.support import SAMPLES
from tools.driver import Driver
from tools.tours.evening import NAMES, add_household, evening, finish_game


def names(driver):
    return [avatar.name for avatar in driver.table.renderer.avatars]


def begin(driver, *others, game="Malilla", preset="One deal"):
    add_household(driver)
    for label in ("Play together", *others, game, preset, "Play"):
        driver.press(label)


def play_one_deal(driver, people):
    add_household(driver, people)
    seats = [Seat("human", profile=profile) for profile in driver.context.household.profiles.all()]
    setup = GameSetup("malilla", (*seats, Seat("medium"), Seat("medium"))[:4], {"deals": 1}, seed=len(people))
    driver.context.navigation.play(setup, is_new_deal=True)
    finish_game(driver)


def tally(driver):
    return {
        line.avatar.name: line.points
        for line in tally_lines(driver.context, evening_of(driver.context, driver.table.live))
    }


def test_the_company_is_kept_across_games_rematches_and_restarts_and_playing_alone_is_one_click(driver, words):
    begin(driver, "Marta", "Sam")
    assert names(driver) == ["Ana", "Marta", "Sam", "Lupe"]
    assert driver.table.live.setup.options == {"cut": True, "deals": 1}
    finish_game(driver)
    first = tally(driver)
    driver.press("Rematch")
    finish_game(driver)
    assert tally(driver).keys() == {"Ana", "Marta", "Sam"} and sum(tally(driver).values()) >= sum(first.values())
    driver.press("Next game")
    assert "After 2 games" in words()
    driver.press("Play Spite & Malice")
    assert names(driver) == ["Ana", "Marta", "Sam"]
    driver.close()

    with closing(Driver()) as again:
        again.press("Play the family")
        again.press("Play", 1)
        assert names(again) == ["Ana", "Lupe", "Chuy", "Rosario"]
        again.context.navigation.menu()
        again.frames()
        again.press("Play together")
        again.press("Play Malilla")
        assert names(again) == ["Ana", "Marta", "Sam", "Lupe"] and again.table.live.setup.options["deals"] == 1


def test_new_partners_bring_in_whoever_sat_out(driver):
    begin(driver, *NAMES[1:])
    assert "Guadalupe" not in names(driver)
    finish_game(driver)
    driver.press("Next game")
    driver.press("New partners")
    assert "Guadalupe" in names(driver) and len(driver.context.settings.company) == 5


def test_someone_who_leaves_between_games_is_not_dealt_in_and_stays_on_the_tally(driver):
    begin(driver, "Marta", "Sam")
    finish_game(driver)
    for label in ("Next game", "Who is here", "Sam", "Back", "Play Spite & Malice"):
        driver.press(label)
    assert names(driver) == ["Ana", "Marta"]
    driver.play_out(moves=1)
    driver.table.live.send(0, Resign())
    assert not driver.await_turn()
    assert "Sam" in tally(driver)


def test_a_restart_counts_as_a_loss_on_the_tally(driver):
    begin(driver, "Marta", game="Spite & Malice", preset="Quick")
    driver.play_out(moves=1)
    driver.context.navigation.restart(0, is_new_deal=True)
    (game,) = driver.context.household.evenings.current.games
    assert [person.points for person in game.people] == [0, 1]


def test_ending_the_evening_twice_shows_one_closing_sheet_and_keeps_the_company(driver, words):
    begin(driver, "Marta")
    finish_game(driver)
    for _ in range(2):
        driver.table.live.choose("end_evening")
    driver.frames()
    driver.context.navigation.end_evening()
    driver.wait(8)
    assert [type(scene) for scene in driver.context.stack.scenes].count(ClosingSheet) == 1
    assert "What an evening!" in words() and driver.top.awards
    driver.press("Menu")
    driver.press("Play together")
    driver.press("Play")
    assert names(driver)[:2] == ["Ana", "Marta"] and not driver.context.household.evenings.current.games


def test_ending_the_evening_asks_first_and_its_awards_can_be_seen_again(driver, words):
    context = driver.context
    play_one_deal(driver, NAMES[:2])
    context.navigation.evening()
    driver.frames()
    driver.press("End the evening")
    assert "End the evening?" in words()
    driver.key(pygame.K_RETURN)
    assert context.household.evenings.current.games
    for _ in range(2):
        driver.press("End the evening")
    given_out = driver.top.awards
    assert given_out and not context.household.evenings.current.games
    play_one_deal(driver, NAMES[:3])
    context.navigation.evening()
    driver.frames()
    driver.press("Past evenings")
    driver.key(pygame.K_RETURN)
    assert driver.top.awards == given_out and context.household.evenings.current.games


def test_two_people_with_one_name_are_told_apart_alike_at_the_table_and_in_the_tally(driver):
    play_one_deal(driver, ("Ana", "Sam", "ana"))
    assert names(driver)[:3] == ["Ana", "Sam", "ana (2)"]
    assert tally(driver).keys() == {"Ana", "Sam", "ana (2)"}
    driver.context.navigation.evening()
    assert any("ana (2)" in line for line in driver.top.spoken_text())


def test_an_evening_that_was_left_open_closes_with_its_awards(home):
    home.mkdir(exist_ok=True)
    stored = json.loads((SAMPLES / "evening-1.json").read_bytes()) | {"last_played": "2020-01-01T00:00:00Z"}
    (home / "evening.json").write_text(json.dumps(stored), encoding="utf-8")
    with closing(Driver(dt=0.25)) as driver:
        driver.press("Play together")
        assert driver.top.awards[0].name == "champion"
        driver.wait(2)
        driver.key(pygame.K_ESCAPE)
        assert isinstance(driver.top, Menu)
        driver.press("Play together")
        assert isinstance(driver.top, SetupPage)


def test_people_in_a_line_up_of_version_1_become_the_company(home):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_bytes((SAMPLES / "settings-1.json").read_bytes())
    with closing(Driver()) as driver:
        driver.press("Jugar en grupo")
        driver.press("Jugar")
        setup = driver.table.live.setup
        assert names(driver) == ["Toña", "Lupe", "Мария"] and setup.seats[1].player == "easy"
        assert (setup.options, setup.clock, setup.hands) == ({"payoff": 10, "cutthroat": True}, "bank", "peek")


def test_a_game_from_the_command_line_leaves_the_company_alone(driver):
    begin(driver, "Marta")
    before = driver.context.settings.company
    driver.context.navigation.play(GameSetup.of("spite", ["human"] * 3))
    driver.frames()
    assert driver.context.settings.company == before


def test_a_removed_profile_leaves_the_company(driver):
    begin(driver, "Marta", "Sam")
    driver.context.navigation.menu()
    driver.context.household.profiles.set_removed(driver.context.settings.company[1].profile, True)
    driver.frames()
    for label in ("Play together", "Spite & Malice", "Play"):
        driver.press(label)
    assert names(driver) == ["Ana", "Sam"]


def test_picking_someone_who_is_seated_swaps_chairs(driver, words):
    add_household(driver)
    for label in ("Play together", "Marta", "Malilla", "Lupe", "A person", "Marta"):
        driver.press(label)
    assert any(line.startswith("Ana and Marta") for line in words())


def test_a_numbered_deal_is_not_cut(driver):
    for label, which in (("Play the family", 0), ("Set up", 1), ("Numbered deal", 0)):
        driver.press(label, which)
    driver.key(0, "42")
    driver.press("Play")
    assert (driver.game.setup.seed, driver.table.live.setup.options) == (42, {})


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_arrow_keys_reach_every_button_of_the_evenings_pages(driver, language):
    driver.context.change(language=language)
    for name in evening(driver):
        page = driver.top
        if name in ("evening-set-up", "evening-sitting-out", "evening-bot", "evening-tally"):
            assert reached_by_arrows(driver) == set(range(len(page.widgets))), name


def reached_by_arrows(driver):
    page = driver.top
    reached = {page.widgets.index(page.focused)}
    pending = list(reached)
    while pending:
        start = pending.pop()
        for direction in ("up", "down", "left", "right"):
            page.handle(Pointed(pygame.Vector2(page.widgets[start].rect.center)))
            page.handle(Command(direction))
            if (index := page.widgets.index(page.focused)) not in reached:
                reached.add(index)
                pending.append(index)
    return reached
