"""Times Hard's moves beside Medium's, on the same positions."""

import argparse
import time
from collections.abc import Iterator
from random import Random
from statistics import fmean

from game.core.options import Chosen
from game.core.rules import AnyGame, Move, View
from game.registry import GAMES, advise, load_bot
from tools.benchmarks.harness import Section, play, positive, table

TABLES: list[tuple[str, int, Chosen]] = [
    ("malilla", 4, {}),
    ("spite", 2, {}),
    ("spite", 2, {"cutthroat": True}),
    ("spite", 4, {"payoff": 10}),
    ("spite", 6, {"payoff": 10, "cutthroat": True}),
]
_SLOWEST = 10
"""So many of the slowest moves are timed again, since the first time may have included the computer's other work."""


def _milliseconds(game: AnyGame, level: str, view: View) -> float:
    began = time.perf_counter()
    advise(game, level, view, Random(0))
    return 1000 * (time.perf_counter() - began)


def _row(game: AnyGame, seats: int, options: Chosen, games: int) -> list[str]:
    def choose(view: View) -> Move:
        return advise(game, "hard", view, Random(0)).move

    steps = (step for seed in range(games) for step in play(game, game.start(seats, options, seed)[0], choose))
    views = [step.view for step in steps if len(step.view.legal) > 1]
    row = [", ".join([game.name, f"{seats} seats", *(f"{name}={value}".lower() for name, value in options.items())])]
    row.append(f"{len(views):,}")
    for level in ("medium", "hard"):
        load_bot(game, level)  # Loading a bot is no part of a move.
        times = [_milliseconds(game, level, view) for view in views]
        slowest = sorted(range(len(views)), key=times.__getitem__)[-_SLOWEST:]
        again = max(_milliseconds(game, level, views[number]) for number in slowest)
        row.append(f"{fmean(times):.1f}, {max(times):.0f}, {again:.0f}")
    return row


def _measure(args: argparse.Namespace) -> Iterator[str]:
    rows = [_row(GAMES[name], seats, options, args.games) for name, seats, options in TABLES]
    yield table(("Table", "Moves", "Baseline: Medium's mean, slowest, and slowest again", "Hard's"), rows)


SECTION = Section(
    "The bots' time for a move",
    """Hard plays {games} games against itself at each table, and both levels are timed on its unforced moves, in
milliseconds. The ten slowest are then timed again, which shows how much is the computer's noise. Expert is left out,
since it thinks for the time that it is given.""",
    _measure,
    lambda parser: parser.add_argument("--games", type=positive, default=5, help="at each table"),
)

if __name__ == "__main__":
    SECTION.main()
