"""The career's pages and table, the rewards in the settings, and the results."""

from contextlib import closing
from dataclasses import replace
from itertools import count

import pygame
import pytest

from game.core.phrases import LANGUAGES
from game.household.careers import career
from game.household.finished_game import FinishedGame
from game.household.measures import Measurer
from game.records.settings import BACKS
from game.records.setup import GameSetup, Seat
from game.records.timeline import Timeline
from scenes.modes.career.page import CareerPage
from tests.scenes import test_pads
from tools.driver import Driver
from tools.prepared_games import played, store
from tools.tours.career import careers, resigned, results, show_results, won

plug = test_pads.plug
TABLES = career("spite").tables


def progress(driver):
    driver.catch_up()
    return driver.context.household.results.of(driver.context.profile.id).games["spite"]


def win_at(driver, table):
    return won(table.setup("spite", driver.context.household.seat()))


def stars_of(record):
    return FinishedGame.of(record, Measurer(Timeline(record)).catch_up()).stars


def open_career(driver):
    driver.context.navigation.career("spite")
    progress(driver)
    return driver.top


def test_the_last_move_of_a_saved_career_game_earns_its_stars_and_leads_to_the_next_table(driver, words, sounds):
    record = win_at(driver, TABLES[1])
    unfinished = replace(record, moves=record.moves[:-1], result=None)
    _, path = store(driver.context.household.games.folder, [win_at(driver, TABLES[0]), unfinished])
    driver.resume(path)
    driver.await_turn()
    assert {"On the patio", "Win the game", "Complete 2 centre stacks"} <= set(words())
    driver.make(record.moves[-1])
    assert not driver.await_turn()
    progress(driver)
    driver.wait(4)
    assert {"New!", "2 in a row", "Paid off", "Card back: Sarape", "Next: The cousins"} <= set(words())
    assert "star" in sounds
    driver.key(pygame.K_RETURN)
    assert isinstance(driver.top, CareerPage) and driver.top.table == TABLES[2]
    driver.key(pygame.K_RETURN)
    assert len(driver.table.live.setup.seats) == 3


def test_the_suggested_game_starts_from_a_table_of_another_size(driver):
    record = played(
        GameSetup("spite", TABLES[2].setup("spite", driver.context.household.seat()).seats, {"payoff": 5}, seed=1)
    )
    driver.resume(*store(driver.context.household.games.folder, [played(record.setup, len(record.moves) - 1)]))
    driver.play_out()
    progress(driver)
    driver.press("Take them on")
    assert (len(driver.table.live.setup.seats), driver.table.live.setup.options) == (2, {"payoff": 10})


def test_beating_lupe_at_medium_leads_to_a_stronger_rival_and_the_rest_is_a_step_away(driver, words):
    seats = (driver.context.household.seat(), Seat("medium", character="lupe"))
    page = show_results(driver, won(GameSetup("spite", seats, career("spite").quick)))
    assert [widget.label for widget in page.widgets] == ["Take them on", "Rematch", "More…"]
    assert {"Next, try Chuy (Hard)", "You won, so here is a stronger rival"} <= set(words())
    driver.press("More…")
    assert [widget.label for widget in driver.top.widgets] == ["Menu", "Review", "Watch again", "Same cards", "Back"]
    driver.press("Back")
    driver.press("Take them on")
    assert driver.table.live.setup.seats[1] == Seat("hard", character="chuy")


def test_a_lost_table_leads_to_another_with_a_star_left(driver):
    seat = driver.context.household.seat()
    games = (played(replace(TABLES[0].setup("spite", seat), seed=seed)) for seed in count())
    while not progress(driver).stars:
        if (game := next(games)).result.winners == (0,) and len(stars_of(game)) < 3:
            store(driver.context.household.games.folder, [game])
    show_results(driver, resigned(played(TABLES[1].setup("spite", seat), moves=4)))
    assert driver.top.focused.label == "Rematch"
    driver.press("Next table")
    assert driver.top.table == TABLES[0]


def test_the_band_under_a_table_follows_the_size_of_its_text(driver):
    driver.context.navigation.play(TABLES[0].setup("spite", driver.context.household.seat()))
    table = driver.table
    usual = table.renderer.footer
    driver.context.change(large_text=True)
    assert table.renderer.footer > usual > 0


def test_a_locked_table_shows_its_goals_and_its_lock_but_cannot_be_played(driver, words):
    page = open_career(driver)
    for _ in range(3):
        driver.click(page.widgets[4].rect.center)
    driver.key(pygame.K_RETURN)
    assert driver.top is page
    assert {"Complete 3 centre stacks", "Win table 4 first"} <= set(words())


def test_the_pointer_can_cross_other_tables_on_its_way_to_play(driver):
    page = open_career(driver)
    driver.point(page.widgets[9].rect.center)
    driver.press("Play")
    assert driver.table.live.setup.career_table == TABLES[0].name


def test_a_pad_reaches_the_honours_the_rating_and_the_suggested_game(driver, plug):
    pad = plug()
    store(driver.context.household.games.folder, [win_at(driver, TABLES[0])])
    page = open_career(driver)
    pad.press("up")
    assert page.table == TABLES[0]
    pad.choose("Honours")
    pad.press("b")
    pad.choose("Ratings")
    pad.press("down", "a")
    assert [seat.player for seat in driver.table.live.setup.seats] == ["human", "medium"]


def test_a_hint_at_a_career_table_warns_first(driver, words):
    driver.context.navigation.play(
        replace(TABLES[0].setup("spite", driver.context.household.seat()), seed=1), is_new_deal=True
    )
    driver.await_turn()
    driver.key(pygame.K_h)
    assert not driver.table.live.assisted
    assert "A hint gives up this game's stars. Ask again to take it" in words()
    driver.ask_for_a_hint()
    assert "This game is assisted, so it earns no stars" in words()


def test_undo_takes_back_progress_towards_a_goal(driver, words):
    driver.context.navigation.play(
        replace(TABLES[0].setup("spite", driver.context.household.seat()), seed=1), is_new_deal=True
    )
    while "2 / 5" not in words():
        driver.play_out(moves=1)
        driver.await_turn()
    driver.key(pygame.K_u)
    driver.await_turn()
    assert "2 / 5" not in words()


def test_restarting_is_one_rated_loss_which_deleting_does_not_take_back(driver):
    driver.context.navigation.play(
        replace(TABLES[0].setup("spite", driver.context.household.seat()), seed=1), is_new_deal=True
    )
    driver.play_out(moves=1)
    path = driver.session.mode.path
    driver.context.navigation.restart(0, is_new_deal=True)
    assert driver.table.live.setup.career_table == TABLES[0].name
    driver.context.household.delete(path, 0)
    assert not path.exists()
    driver.context.navigation.menu()
    open_career(driver)
    ((_, rating),) = driver.context.household.results.rating_history(driver.context.profile.id, "spite")
    assert rating < 950


def test_the_settings_offer_what_anyone_in_the_household_has_unlocked(driver, words):
    def backs():
        return next(widget.values for widget in driver.top.widgets if widget.label == "Card back")

    driver.press("Settings")
    assert (backs(), "Next, at 4 stars: Sarape." in " ".join(words())) == (list(BACKS[:3]), True)
    sister = replace(driver.context.household.seat(), profile="b2")
    store(driver.context.household.games.folder, [won(table.setup("spite", sister)) for table in TABLES[:2]])
    progress(driver)
    assert backs() == [*BACKS[:3], "sarape"]


def test_damage_is_told(home):
    home.mkdir(exist_ok=True)
    (home / "household.db").write_text("Not a database. " * 99, encoding="utf-8")
    with closing(Driver((640, 360))) as driver:
        assert "Your records were damaged" in driver.context.say(driver.context.notices[0])


def test_the_results_place_every_seat_and_give_the_figures(driver, words):
    record = played(GameSetup.of("spite", ("human", *["medium"] * 5), seed=2))
    page = show_results(driver, record)
    assert [label for _, label in page.figures()] == ["Margin", "Time", "Best chain · Player 1", "Moves"]
    minutes, seconds = divmod(round(driver.game.record.played_ms / 1000), 60)
    assert {"Paid off", "3 left", "17 left", "3 cards", f"{minutes}:{seconds:02}", "6"} <= set(words())


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("tour", [careers, results])
def test_every_screen_draws(driver, language, tour):
    driver.context.change(language=language, reduced_motion=language == "es")
    pictures = []
    for _ in tour(driver):
        driver.frames()
        pictures.append(pygame.image.tobytes(driver.picture(), "RGB"))
    assert len(set(pictures)) == len(pictures)
