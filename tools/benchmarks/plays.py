"""Plays each mode as a person would, and leaves the game waiting in several places, for the window's benchmark."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from functools import partial

import pygame

from game.household.careers import career
from game.household.runs import RunRecord
from game.modes.daily.mode import DailyMode
from game.modes.ordinary import OrdinaryGame
from game.records.setup import GameSetup
from game.registry import GAMES
from tools.driver import Driver
from tools.prepared_games import played, store, sweeping_win
from tools.tours import lessons, puzzles, scramble
from tools.tours.arcade import nearly_won, take_up

SIX = ("human", *["medium"] * 5)
SPITE = GameSetup.of("spite", SIX, seed=7)
MALILLA = GameSetup.of("malilla", SIX[:4], seed=7)


def _play_on(driver: Driver) -> None:
    """Drag good moves at the open table, and press Enter on every sheet, until the benchmark has had enough."""
    while True:
        client = driver.table.client
        driver.wait(0.4)
        if driver.top is not driver.table or client.awaited is not None:
            driver.wait(2)
            driver.key(pygame.K_RETURN)
        elif client.is_players_turn and client.animator.is_idle:
            driver.make(driver.good_move(), "drag")


def _game(setup: GameSetup, driver: Driver) -> None:
    driver.sit(setup)
    _play_on(driver)


def _ending(setup: GameSetup, driver: Driver) -> None:
    """Play the last move of a game, and watch all that follows it."""
    household = driver.context.household
    record = played(replace(setup, seats=(household.seat(), *setup.seats[1:])))
    (path,) = store(household.games.folder, [replace(record, moves=record.moves[:-1], result=None)])
    mode = OrdinaryGame(household, path)
    mode.bot_move = lambda view: record.moves[-1]
    driver.context.navigation.open(mode)
    while driver.await_turn():
        driver.make(record.moves[-1])
    driver.wait(4)


def _start_a_run(game: str, driver: Driver) -> None:
    take_up(driver, RunRecord(game, (driver.context.household.seat(),), seed=7))


def _arcade(game: str, driver: Driver) -> None:
    _start_a_run(game, driver)
    _play_on(driver)


def _catching_fire(game: str, driver: Driver) -> None:
    """Pass a boss's target with a full tray, and go on through the bill to the stall."""
    take_up(driver, nearly_won(driver, game, 5, short=1500))
    _play_on(driver)


def _daily(driver: Driver) -> None:
    context = driver.context
    context.navigation.open(DailyMode(context.household, context.marks, "malilla", date(2026, 1, 1)))
    _play_on(driver)


def _career(driver: Driver) -> None:
    setup = career("spite").tables[0].setup("spite", driver.context.household.seat())
    _game(replace(setup, seed=7), driver)


def _race(driver: Driver) -> None:
    """Race on both halves of the keyboard and the mouse against Expert, far faster than any family does."""
    table = scramble.sit_down(driver, GameSetup.of("spite", (*["human"] * 3, "expert"), seed=7).as_race())
    for key in (pygame.K_w, pygame.K_UP):
        driver.key(key)
    driver.click(table.layout.slot("mat", 2).box.center)
    scramble.await_start(driver)
    scramble.race_for(driver, 600, gap=0.5)


def _toured(tour: Callable[[Driver], Iterator[str]], driver: Driver) -> None:
    for _ in tour(driver):
        driver.frames()


def _await_a_turn(driver: Driver) -> None:
    driver.until(lambda: driver.top is not driver.table or driver.table.client.is_players_turn)


def _at_a_table(driver: Driver) -> None:
    driver.sit(SPITE)
    driver.await_turn()


def _in_the_arcade(driver: Driver) -> None:
    _start_a_run("spite", driver)
    _await_a_turn(driver)


PLAYS: dict[str, Callable[[Driver], None]] = {
    "spite": partial(_game, SPITE),
    "malilla": partial(_game, MALILLA),
    "spite-ending": partial(_ending, GameSetup.of("spite", ("human", "easy"), {"payoff": 5}, seed=7)),
    "capote": partial(_ending, sweeping_win()),
    **{f"{game}-arcade": partial(_arcade, game) for game in GAMES},
    **{f"{game}-arcade-boss": partial(_catching_fire, game) for game in GAMES},
    "scramble": _race,
    "scramble-series": partial(_toured, scramble.scramble_series),
    "daily": _daily,
    "career": _career,
    "puzzles": partial(_toured, puzzles.puzzles),
    "lessons": partial(_toured, lessons.lessons),
}
"""Each plays on until it ends, or until a frame raises an exception to stop it."""
WAITS: dict[str, Callable[[Driver], None]] = {"menu": lambda _: None, "table": _at_a_table, "arcade": _in_the_arcade}
