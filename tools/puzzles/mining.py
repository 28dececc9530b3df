"""What the two games' miners share: the bots' games, a limit on work, and the choice among the puzzles found."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from game.core.deadline import Deadline, OutOfTime
from game.core.options import Chosen
from game.core.rules import AnyGame
from game.registry import advise
from tools.puzzles.rating import HIGHEST, LOWEST

Puzzle = dict[str, Any]
"""A line of a puzzle file."""

BAND_WIDTH = 200
PRACTISED = 1000
"""From this rating on, a practised player's habit must fail too, so that the first move is part of the difficulty."""


class WorkLimit(Deadline):
    """A deadline that counts positions in place of seconds, so that every machine mines the same puzzles."""

    def __init__(self, positions: int) -> None:
        super().__init__()
        self._left = positions

    def check(self) -> None:
        self._left -= 1
        if self._left < 0:
            raise OutOfTime


def bots_game(game: AnyGame, levels: Sequence[str], options: Chosen, rng: Random) -> Iterator[Any]:
    """Yield the state before each move of a game between bots."""
    state, _ = game.start(len(levels), options, rng.randrange(10**9))
    while state.turn is not None:
        yield state
        state, _ = game.apply(state, advise(game, levels[state.turn], state.view(state.turn), rng).move)


def puzzle_id(game: AnyGame, content: object) -> str:
    """Return the id for a puzzle's content, which must be given in a form that ignores the names of suits."""
    return f"{game.name}-{hashlib.sha256(repr(content).encode()).hexdigest()[:10]}"


def is_easy_to_guess(right: int, choices: int) -> bool:
    """Say whether the right first moves outnumber the wrong ones by more than one."""
    return right > choices - right + 1


def band(puzzle: Puzzle) -> int:
    """Return the lowest rating of the puzzle's band."""
    rating: int = min(puzzle["rating"], HIGHEST - 1)
    return rating - (rating - LOWEST) % BAND_WIDTH


def select(found: Iterable[Puzzle], count: int) -> list[Puzzle]:
    """Return that many different puzzles, easiest first, spread as evenly as can be over the bands and the themes."""
    waiting: dict[tuple[int, str], list[Puzzle]] = {}
    for puzzle in {puzzle["id"]: puzzle for puzzle in found}.values():
        waiting.setdefault((band(puzzle), puzzle["theme"]), []).append(puzzle)
    chosen: list[Puzzle] = []
    bands: Counter[int] = Counter()
    themes: Counter[str] = Counter()
    both: Counter[tuple[int, str]] = Counter()
    while len(chosen) < count and (groups := [group for group, puzzles in waiting.items() if puzzles]):
        group = min(groups, key=lambda group: (bands[group[0]] + themes[group[1]] + 3 * both[group], group))
        chosen.append(waiting[group].pop())
        bands[group[0]] += 1
        themes[group[1]] += 1
        both[group] += 1
    return sorted(chosen, key=lambda puzzle: (puzzle["rating"], puzzle["id"]))
