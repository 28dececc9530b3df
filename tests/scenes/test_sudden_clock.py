"""The sudden clock and a rival at your level, from the menu to the results."""

import pygame
import pytest

from scenes.engine import timing
from scenes.history.words import details, variant
from scenes.menu.family import FamilyPage
from scenes.results import ResultsPage
from tests.game.spite.setups import player, table
from tools.listener import listening
from tools.prepared_games import prepared


def sit(driver):
    setup = prepared(table(player("9S QD")), ("human", "easy"), clock="sudden")
    scene = driver.sit(setup, ("Ana",))
    driver.await_turn()
    return scene


def test_both_clocks_are_in_the_band_and_a_short_one_shows_tenths(driver, words):
    sit(driver)
    driver.dt = 0
    driver.game.clocks.left[:] = [8.25, 21]
    driver.frames()
    assert {"8.3", "0:21", "Hurrying"} <= set(words())


@pytest.mark.parametrize("is_calm", [False, True])
def test_a_bots_flag_rings_outlasts_late_presses_and_is_told_in_the_results_and_the_history(
    driver, words, sounds, is_calm
):
    driver.context.change(reduced_motion=is_calm)
    scene = sit(driver)
    driver.game.clocks.left[1] = 0.2
    driver.make("hand:9S side:0")
    driver.until(lambda: scene.ending)
    driver.wait(1)
    driver.key(pygame.K_RETURN)
    assert scene.ending and "time_up" in sounds
    driver.wait(timing.FALLEN_FLAG)
    driver.key(pygame.K_RETURN)
    driver.until(lambda: isinstance(driver.top, ResultsPage) and driver.top.is_ready)
    assert {"Lupe ran out of time", "Out of time"} <= set(words())
    driver.context.stack.unwind()
    driver.catch_up()
    (saved,) = driver.context.household.games.all()
    say = driver.context.translator(saved.summary.setup)
    assert details(say, saved) == "Lupe ran out of time"
    assert variant(say, saved.summary.setup).startswith("Easy · Sudden death")


def test_speech_gives_the_terms_and_warns_of_a_rivals_last_seconds(driver):
    with listening() as listener:
        driver.context.change(speech=True)
        sit(driver)
        assert "Sudden death. Each player has 180 seconds" in listener.take()
        driver.game.clocks.left[1] = 10.4
        driver.dt = 0.1
        driver.make("hand:9S side:0")
        driver.until(lambda: driver.game.clocks.left[1] < 9.9)
        assert "Lupe has 10 seconds left" in listener.take()


def test_at_my_level_shows_its_strength_before_the_deal_and_a_named_level_ends_it(driver, words):
    context = driver.context
    context.open(FamilyPage)
    driver.press("At my level")
    assert "Lupe · Strength 950" in words()
    driver.press("Play")
    assert driver.game.setup.seats[1].strength == 950 and "Strength 950" in words()
    context.stack.unwind()
    context.open(FamilyPage)
    driver.press("Hard")
    assert {(seat.player, seat.strength) for seat in context.household.line_up("malilla").seats[1:]} == {("hard", 0)}
