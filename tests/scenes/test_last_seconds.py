"""The countdown at the end of a person's clock, and a bot's running clock."""

from dataclasses import replace
from itertools import pairwise

import pytest

from game.records.record import Record
from game.records.setup import GameSetup
from tests.scenes.tables import open_unsaved
from tools.prepared_games import crowded_table, sweeping_win

TABLES = [sweeping_win(), crowded_table(), GameSetup.of("spite", ("human", "easy"), seed=11)]


def sit_until_five(driver, setup, footer=0):
    scene = open_unsaved(driver, Record(replace(setup, clock="blitz")), footer)
    driver.until(lambda: scene.guide.last_seconds.numeral)
    return scene


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_the_edge_is_red_and_pulses_once_a_second_unless_motion_is_reduced(driver, reduced_motion):
    driver.context.change(reduced_motion=reduced_motion)
    countdown = sit_until_five(driver, sweeping_win()).guide.last_seconds
    driver.dt = 0.1
    numerals = []
    reds = []
    while countdown.numeral:
        numerals.append(countdown.numeral)
        reds.append(driver.picture().get_at((2, 270)).r)
        driver.frames()
    assert list(dict.fromkeys(numerals)) == [5, 4, 3, 2, 1]
    assert len([1 for before, after in pairwise(reds) if after > before]) == (0 if reduced_motion else 4)
    assert (min(reds) if reduced_motion else max(reds)) > 200 > driver.picture().get_at((2, 270)).r


@pytest.mark.parametrize("footer", [0, 112])
@pytest.mark.parametrize("setup", TABLES)
def test_the_numeral_hides_no_card_that_a_move_needs(driver, setup, footer):
    scene = sit_until_five(driver, setup, footer)
    disc = scene.guide.last_seconds.disc
    needed = [scene.layout.area(place) for place in scene.layout.places if place.seat in (None, 0)]
    assert disc.collidelist([scene.layout.own_hand, *needed]) == -1
    assert scene.renderer.bounds.contains(disc)


def test_the_countdown_ends_with_the_move(driver):
    scene = sit_until_five(driver, sweeping_win())
    driver.make(driver.good_move())
    assert not scene.guide.last_seconds.numeral


def test_a_bots_clock_runs_in_tenths_on_its_turn(driver, words):
    driver.sit(replace(sweeping_win(), clock="blitz"))
    driver.play_out(moves=1)
    driver.dt = 0.05
    seen = set()
    driver.until(lambda: seen.update(words()) or driver.table.live.turn == 2)
    assert {"9.9", "9.7", "9.5", "0:10"} <= seen
