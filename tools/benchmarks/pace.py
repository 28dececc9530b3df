"""Measures how long a person waits between turns, on simulated time."""

import argparse
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from statistics import median
from typing import NamedTuple
from unittest.mock import patch

import pygame

from game.live.mode import Mode
from game.records.record import Record
from game.records.setup import PACES, GameSetup
from game.registry import LEVELS
from scenes.table.scene import TableScene
from tools.benchmarks.harness import Section, percentile, positive, table
from tools.driver import Driver, fresh_start, waiting_for_bots

DT = 1 / 60
TABLES = {"2": ("spite", 2), "3": ("spite", 3), "4": ("spite", 4), "5": ("spite", 5), "6": ("spite", 6)}
TABLES["malilla"] = ("malilla", 4)


class Waits(NamedTuple):
    """Holds the seconds between a person's turns, and the seconds that each card that a bot played was in the air."""

    turns: list[float]
    flights: list[float]


class _UnsavedGame(Mode):
    """Keeps nothing, or the bots would wait in simulated time for a real disk."""

    def __init__(self, setup: GameSetup) -> None:
        self._setup = setup

    def begin(self) -> Record:
        return Record(self._setup)


@contextmanager
def unscaled() -> Iterator[None]:
    """Give every table the pace of a table for two."""
    with ExitStack() as patches:
        for module in ("game.live.turn_manager", "scenes.table.client"):
            patches.enter_context(patch(f"{module}.bot_sides", return_value=1))
        yield


def measure(driver: Driver, name: str, level: str, turns: int, pace: str = "steady", hurries: bool = False) -> Waits:
    """Play Medium's moves against that level, and time each wait from a turn's last move to the next still table."""
    game, seats = TABLES[name]
    delay_ms, think_ms = PACES[pace]
    waits = Waits([], [])
    seeds = count()
    while len(waits.turns) < turns:
        setup = GameSetup.of(
            game, ("human", *[level] * (seats - 1)), seed=next(seeds), delay_ms=delay_ms, think_ms=think_ms
        )
        driver.context.navigation.open(_UnsavedGame(setup))
        scene = driver.table
        driver.await_turn()
        while len(waits.turns) < turns and scene.live.turn is not None and not scene.live.score:
            scene.client.attempt(driver.good_move())
            if not scene.live.is_in_mid_turn:
                _time_a_wait(driver, scene, waits, hurries)
            else:
                driver.await_turn()
    return waits


def _time_a_wait(driver: Driver, scene: TableScene, waits: Waits, hurries: bool) -> None:
    client = scene.client
    in_the_air: dict[object, int] = {}
    if hurries:
        driver.key(pygame.K_SPACE)
    for frame in count(1):
        driver.frames()
        if scene.live.turn is None or scene.live.score:
            return
        played = (card for place in scene.layout.places for card in client.piles.sprites[place][-1:])
        flying = {card for card in played if card.is_above_piles}
        waits.flights.extend(DT * (frame - in_the_air.pop(card)) for card in in_the_air.keys() - flying)
        in_the_air = dict.fromkeys(flying, frame) | in_the_air
        if client.is_players_turn and client.animator.is_idle:
            waits.turns.append(DT * frame)
            return


def _row(driver: Driver, name: str, level: str, args: argparse.Namespace) -> list[str]:
    run = (driver, name, level, args.turns, args.pace)
    ours = measure(*run)
    with unscaled():
        baseline = measure(*run)
    hurried = measure(*run, hurries=True)
    waits = (median(baseline.turns), median(ours.turns), percentile(ours.turns, 90), median(hurried.turns))
    flights = f"{median(ours.flights):.2f}, {min(ours.flights):.2f}"
    return ["{}, {} seats".format(*TABLES[name]), level, *(f"{wait:.1f}" for wait in waits), flights]


def _measure(args: argparse.Namespace) -> Iterator[str]:
    # Nothing is drawn, since that would only make the run slower.
    with (
        fresh_start((320, 240), DT) as driver,
        waiting_for_bots(),
        patch.object(driver.context.stack, "draw", lambda canvas: None),
    ):
        rows = [_row(driver, name, level, args) for level in args.levels for name in args.tables]
    headings = ("Table", "Bots", "Baseline", "Wait", "90% are within", "Hurried", "A card's flight: median, least")
    yield table(headings, rows)


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=["medium"])
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=["2", "6", "malilla"], help="Spite's by seats")
    parser.add_argument("--turns", type=positive, default=40, help="how many waits to time for each figure")
    parser.add_argument("--pace", choices=PACES, default="steady")


SECTION = Section(
    "The wait between turns",
    """Medium's moves are played at the real table on simulated time, at the {pace} pace. A wait runs from the last move
of a turn until the cards are still and it is the person's turn again. Each figure is the median of {turns} waits, in
seconds. The baseline gives every table the pace of a table for two.""",
    _measure,
    _add_flags,
)

if __name__ == "__main__":
    SECTION.main()
