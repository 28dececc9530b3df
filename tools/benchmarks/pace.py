"""How long a person waits between turns, on simulated time: `python -m tools.benchmarks.pace [LEVEL ...]`."""

import argparse
import statistics
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from typing import NamedTuple
from unittest.mock import patch

import pygame

from game.live.mode import Mode
from game.records.record import Record
from game.records.setup import PACES, GameSetup
from scenes.table.scene import TableScene
from tools.driver import Driver, fresh_start, waiting_for_bots

DT = 1 / 60
TABLES = {"2": ("spite", 2), "3": ("spite", 3), "4": ("spite", 4), "5": ("spite", 5), "6": ("spite", 6)}
TABLES["malilla"] = ("malilla", 4)


class Waits(NamedTuple):
    """Holds the seconds between a person's turns, and the seconds that each card that a bot played was in the air."""

    turns: list[float]
    flights: list[float]

    def __str__(self) -> str:
        return f"{statistics.median(self.turns):.1f} s (90% within {statistics.quantiles(self.turns, n=10)[-1]:.1f})"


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


def measure(driver: Driver, table: str, level: str, turns: int, pace: str = "steady", hurries: bool = False) -> Waits:
    """Play Medium's moves against that level, and time each wait from a turn's last move to the next still table."""
    game, seats = TABLES[table]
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=["medium", "hard", "expert"])
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=TABLES, help="Spite & Malice's by their seats")
    parser.add_argument("--turns", type=int, default=60, help="how many waits to time for each figure")
    parser.add_argument("--pace", choices=PACES, default="steady")
    chosen = parser.parse_args()
    # Nothing is drawn, since that would only make the run slower.
    with (
        fresh_start((320, 240), DT) as driver,
        waiting_for_bots(),
        patch.object(driver.context.stack, "draw", lambda canvas: None),
    ):
        for level in chosen.levels:
            for table in chosen.tables:
                run = (driver, table, level, chosen.turns, chosen.pace)
                ours = measure(*run)
                with unscaled():
                    baseline = measure(*run)
                print(
                    f"{level}, {TABLES[table][0]} for {TABLES[table][1]}: median {ours}, unscaled {baseline}, "
                    f"hurried {measure(*run, hurries=True)}; a card flies for {statistics.median(ours.flights):.2f} s, "
                    f"and for {min(ours.flights):.2f} s at least",
                    flush=True,
                )


if __name__ == "__main__":
    main()
