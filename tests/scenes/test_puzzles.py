"""Puzzles at the table, by mouse, keyboard and pad."""

import gc
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from unittest.mock import patch

import pygame
import pytest

from game.household.household import Household
from game.household.puzzle_tries import FIRST_RATING
from game.records.record import Record
from game.records.save_format import tidy_move
from scenes.menu.main_menu import Menu
from scenes.modes.puzzles.lobby import PuzzleLobby
from tests.game.test_review import CHAIN, MISSING, PAYING
from tests.scenes import test_pads
from tests.scenes.test_review import click, reviewed, verdict
from tools.driver import Driver
from tools.prepared_games import prepared
from tools.tours.puzzles import await_the_person, fail, guide_of, solve

plug = test_pads.plug
each_game = pytest.mark.parametrize("game", ["spite", "malilla"])


def opened(driver, game):
    driver.context.navigation.puzzles(game)
    lobby = driver.top
    driver.wait(1)
    driver.key(pygame.K_RETURN)
    await_the_person(driver)
    driver.wait(1)
    return lobby


def progress(lobby):
    lobby.refresh()
    return lobby.progress


def results(lobby):
    return [each.outcome for each in progress(lobby).tries]


def show(driver, lobby, puzzle):
    driver.context.stack.pop()
    with patch("game.modes.puzzles.mode.next_puzzle", return_value=puzzle):
        lobby.open_puzzle()
    await_the_person(driver)


@each_game
@pytest.mark.parametrize("by", ["tap", "drag", "keys"])
def test_a_solution_raises_the_rating_and_leads_to_another_puzzle(driver, words, game, by):
    lobby = opened(driver, game)
    first = guide_of(driver).puzzle
    solve(driver, by)
    assert "Solved!" in words()
    assert results(lobby) == ["solved"]
    assert progress(lobby).ratings()[-1] > FIRST_RATING
    driver.key(pygame.K_RETURN)
    assert guide_of(driver).puzzle != first
    assert len(driver.context.stack.scenes) == 3
    assert not list(driver.context.household.games.folder.glob("*.json"))


@each_game
def test_a_wrong_move_is_played_out_and_explained_and_can_be_taken_back(driver, words, game):
    lobby = opened(driver, game)
    guide = guide_of(driver)
    fail(driver)
    wrong_at = guide.mode.wrong_at
    assert {"That way falls short", "Out of reach"} <= set(words())
    assert driver.table.renderer.say(guide.mode.solver.why_failed(guide.mode.line)) in " ".join(words())
    click(driver, "Try again")
    assert len(guide.mode.line) == wrong_at
    solve(driver)
    assert "You got there!" in words()
    assert results(lobby) == ["missed"]


@each_game
def test_every_first_move_is_judged_as_the_file_says(driver, game):
    lobby = opened(driver, game)
    puzzles = sorted(lobby.catalogue.puzzles.values(), key=lambda each: each.rating)
    puzzle = next(each for each in puzzles[len(puzzles) // 2 :] if len(each.data["best"]) > 1)
    show(driver, lobby, puzzle)
    guide = guide_of(driver)
    kept = []
    for move in guide.client.view.legal:
        guide.client.attempt(move)
        driver.frames(2)
        kept += [move] if guide.mode.wrong_at is None else []
        guide.try_again()
        await_the_person(driver)
    assert sorted(kept) == sorted(map(tidy_move, puzzle.data["best"]))


@each_game
def test_a_nudge_gives_the_idea_and_a_second_one_the_card(driver, words, game):
    lobby = opened(driver, game)
    guide = guide_of(driver)
    click(driver, "Nudge")
    assert driver.context.say(f"puzzle_theme.{guide.puzzle.theme}") in words()
    assert not guide.marked_cards()
    solve(driver)
    driver.key(pygame.K_RETURN)
    await_the_person(driver)
    for _ in range(2):
        driver.key(pygame.K_h)
    assert guide_of(driver).marked_cards() == [driver.card_at(guide_of(driver).pointed_out())]
    solve(driver)
    assert results(lobby) == ["nudged", "missed"]


@each_game
@pytest.mark.parametrize("fails_first", [False, True])
def test_the_answer_is_played_out_and_playing_it_again_earns_nothing(driver, words, game, fails_first):
    lobby = opened(driver, game)
    if fails_first:
        fail(driver)
    click(driver, "Show answer")
    driver.until(lambda: guide_of(driver).phase == "solved")
    assert "That is the way" in words()
    driver.wait(1)
    click(driver, "Play it again")
    assert not guide_of(driver).mode.line
    solve(driver)
    assert results(lobby) == ["missed"]


@each_game
def test_leaving_changes_neither_the_puzzle_nor_a_miss(driver, game):
    opened(driver, game)
    puzzle = guide_of(driver).puzzle
    driver.context.stack.unwind()
    opened(driver, game)
    assert guide_of(driver).puzzle == puzzle
    driver.key(pygame.K_h)
    driver.context.stack.unwind()
    assert results(opened(driver, game)) == ["missed"]


@each_game
def test_a_pad_alone_goes_through_a_puzzle_and_back(driver, plug, game):
    pad = plug()
    driver.context.navigation.puzzles(game)
    driver.frames()
    lobby = driver.top
    pad.choose("Next puzzle")
    while await_the_person(driver):
        driver.wait(1)
        pad.make(guide_of(driver).mode.best[0])
    assert results(lobby) == ["solved"]
    pad.press("b", "b")
    assert isinstance(driver.top, Menu)


@pytest.mark.slow
@each_game
@pytest.mark.parametrize("language", ["en", "es"])
def test_puzzles_of_every_difficulty_fail_and_are_solved_with_no_card_lost(driver, words, game, language):
    driver.context.change(language=language)
    lobby = opened(driver, game)
    puzzles = sorted(lobby.catalogue.puzzles.values(), key=lambda each: each.rating)
    for puzzle in puzzles[language == "es" :: len(puzzles) // 4]:
        show(driver, lobby, puzzle)
        fail(driver)
        assert driver.context.say("puzzles.failed") in words()
        driver.key(pygame.K_u)
        solve(driver)
        assert driver.context.say("puzzles.missed") in words()


def test_what_was_loaded_stays_out_of_the_collector_s_way_after_the_puzzles(driver):
    driver.until(gc.get_freeze_count)
    driver.context.navigation.puzzles("spite")
    driver.context.stack.unwind()
    assert gc.get_freeze_count()


def test_a_result_survives_a_kill():
    program = """
import os, pygame
from tools.driver import Driver
from tools.tours.puzzles import solve
driver = Driver((640, 360), dt=0.2)
driver.context.navigation.puzzles("malilla")
driver.wait(1)
driver.key(pygame.K_RETURN)
solve(driver)
os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", program], timeout=60, check=False).returncode == 9
    with closing(Driver((640, 360), dt=0.2)) as driver:
        assert results(opened(driver, "malilla")) == ["solved"]


def test_a_reviewed_mistake_comes_back_the_next_day_until_it_is_put_right(driver, words, monkeypatch):
    profile = driver.context.profile.id
    setup = prepared(CHAIN, ("human", "medium"))
    setup = replace(setup, seats=(driver.context.household.seat(), setup.seats[1]))
    reviewed(driver, Record(setup, tuple(MISSING)))
    driver.context.stack.unwind()
    driver.context.navigation.puzzles("spite")
    assert "The next one comes back tomorrow." in words()
    assert "My mistakes" not in words()

    class Tomorrow(date):
        @classmethod
        def today(cls):
            return date.today() + timedelta(1)

    monkeypatch.setattr("scenes.modes.puzzles.lobby.date", Tomorrow)
    driver.top.resume()
    driver.press("My mistakes")
    for move in PAYING:
        driver.wait(1)
        driver.make(move)
    assert verdict(driver) == "best"
    click(driver, "Back")
    assert isinstance(driver.top, PuzzleLobby)
    assert "You have put them all right." in " ".join(words())
    driver.context.stack.unwind()
    with closing(Household()) as household:
        kept = household.puzzle_tries.of("spite", profile)
    assert (len(kept.mistakes), kept.waiting) == (1, [])
