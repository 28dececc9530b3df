"""Times Hard's moves beside Medium's, on the same positions: `python -m tools.benchmarks.move_times`."""

import argparse
import time
from random import Random
from statistics import fmean
from typing import Any

from game.core.options import Chosen
from game.core.rules import AnyGame, Move
from game.registry import GAMES, advise

TABLES: list[tuple[str, int, Chosen]] = [
    ("malilla", 4, {}),
    ("spite", 2, {}),
    ("spite", 2, {"cutthroat": True}),
    ("spite", 4, {"payoff": 10}),
    ("spite", 6, {"payoff": 10, "cutthroat": True}),
]
_SLOWEST = 10
"""So many of the slowest moves are timed again, since the first time may have included the computer's other work."""


def timed(game: AnyGame, level: str, view: Any) -> tuple[float, Move]:
    """Return how many milliseconds a level takes over a move, and the move."""
    began = time.perf_counter()
    move = advise(game, level, view, Random(0)).move
    return 1000 * (time.perf_counter() - began), move


def measure(game: AnyGame, seats: int, options: Chosen, games: int) -> str:
    """Have Hard play some games against itself, and describe the times of the moves that were not forced."""
    views = []
    times: dict[str, list[float]] = {"medium": [], "hard": []}
    state, _ = game.start(seats, options, 0)
    for level in times:  # Loading a bot is no part of a move.
        timed(game, level, game.view(state, state.turn))
    for seed in range(games):
        state, _ = game.start(seats, options, seed)
        while state.turn is not None:
            view = game.view(state, state.turn)
            hards, move = timed(game, "hard", view)
            if len(view.legal) > 1:
                views.append(view)
                times["hard"].append(hards)
                times["medium"].append(timed(game, "medium", view)[0])
            state, _ = game.apply(state, move)
    parts = [f"{len(views)} moves"]
    for level, taken in times.items():
        slowest = sorted(range(len(views)), key=taken.__getitem__)[-_SLOWEST:]
        again = max(timed(game, level, views[i])[0] for i in slowest)
        parts.append(f"{level} mean {fmean(taken):.1f} ms, slowest {max(taken):.0f}, and {again:.0f} timed again")
    return "; ".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="at each table")
    args = parser.parse_args()
    for name, seats, options in TABLES:
        print(f"{name}, {seats} seats, {options}: {measure(GAMES[name], seats, options, args.games)}", flush=True)


if __name__ == "__main__":
    main()
