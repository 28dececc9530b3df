"""Rates a puzzle by how often weaker solvers get through it."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import Any, NamedTuple

from game.core.deadline import Deadline
from game.core.puzzles import Solver
from game.core.rules import AnyGame, Move, Moves

LOWEST = 400
HIGHEST = 2200
TRIES = 12


class WeakSolver(NamedTuple):
    """A way to choose moves that is not exact."""

    rating: int
    """It is assumed, and sets the scale."""
    choose: Callable[[Any, Random], Move]
    """Takes the game's state, with every card in it."""


def rate(game: AnyGame, solver: Solver, panel: Sequence[WeakSolver], rng: Random) -> int:
    """Return the rating at which the panel would be expected to solve the puzzle as often as it does."""

    @cache
    def state(line: Moves) -> Any:
        assert game.read_start
        return game.apply(state(line[:-1]), line[-1])[0] if line else game.read_start(solver.start, solver.options, 0)

    @cache
    def answers(line: Moves) -> tuple[Move | None, Moves]:
        return solver.reply(line, Deadline()), solver.best(line, Deadline())

    def gets_through(weak: WeakSolver) -> bool:
        line: Moves = ()
        while not solver.is_solved(line):
            reply, best = answers(line)
            move = reply or weak.choose(state(line), rng)
            if not reply and move not in best:
                return False
            line = (*line, move)
        return True

    solved = len([weak for weak in panel for _ in range(TRIES) if gets_through(weak)]) / TRIES
    return min(range(LOWEST, HIGHEST + 1, 10), key=lambda rating: abs(_expected(panel, rating) - solved))


def _expected(panel: Sequence[WeakSolver], rating: int) -> float:
    """Return how many of the panel should solve a puzzle with that rating, by Elo's formula."""
    return sum(1 / (1 + 10 ** ((rating - weak.rating) / 400)) for weak in panel)
