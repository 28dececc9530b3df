"""One person's puzzles in one game: their tries, their rating, and the mistakes that await them."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from random import Random
from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.core.decoding import between, entries
from game.core.phrases import Phrase
from game.modes.puzzles.catalogue import Puzzle, PuzzleId, Rating

FIRST_RATING = 700
LOWEST_RATING = 100
INTERVALS = (1, 3, 7, 14, 30)
"""The days until a mistake comes back, by how often it has been missed since."""
MOST_TRIES = 100_000

Result = Literal["solved", "nudged", "missed"]

_SCORES: dict[Result, float] = {"solved": 1, "nudged": 0.5, "missed": 0}
_FIRST_STEP = 200
_LEAST_STEP = 32
_EASIER_BY = 100
"""The next puzzle is rated about this far below the person, who should then solve two in three."""
_REPEAT_DISTANCE = 400
"""A puzzle that was tried before comes again only when no new one is within this much of the rating."""
_NEAREST = 16


class Try(Struct, frozen=True, gc=False):
    """How a puzzle went. It has the puzzle's rating and theme, so that a later release can change the puzzles."""

    id: PuzzleId
    theme: str
    rating: Rating
    result: Result


class Mistake(Struct, frozen=True):
    """A mistake that a review found."""

    game: Annotated[str, Meta(pattern="^[0-9a-f]{16}$", description="the name of a kept game")]
    at: Annotated[int, between(0, 10**6)]
    """How many moves of that game came before it."""
    seen: date
    """The day on which it was found, or last missed."""
    moves: Annotated[tuple[str, ...], entries(0, 200)] = ()
    """Expert's line. It is dropped, with the reasons, once the mistake has been put right."""
    why: Annotated[tuple[Phrase, ...], entries(0, 20)] = ()
    misses: Annotated[int, between(0, 10**6)] = 0

    def days_left(self, today: date) -> int:
        """Return how long it is until it comes back. One that was seen in the future, by a wrong clock, is due."""
        days = (today - self.seen).days
        return max(0, INTERVALS[min(self.misses, len(INTERVALS) - 1)] - days) if days >= 0 else 0


class Progress(Struct, frozen=True):
    """All that is stored of one person's puzzles in one game."""

    version: Literal[1] = 1
    tries: Annotated[tuple[Try, ...], entries(0, MOST_TRIES)] = ()
    mistakes: Annotated[tuple[Mistake, ...], entries(0, MOST_TRIES)] = ()

    def ratings(self) -> list[int]:
        """Return the Elo rating at first and after each try. Its steps shrink as the tries add up."""
        ratings: list[float] = [FIRST_RATING]
        for count, each in enumerate(self.tries, 1):
            expected = 1 / (1 + 10 ** ((each.rating - ratings[-1]) / 400))
            step = max(_LEAST_STEP, _FIRST_STEP / count**0.5)
            ratings.append(max(LOWEST_RATING, ratings[-1] + step * (_SCORES[each.result] - expected)))
        return list(map(round, ratings))

    @property
    def streak(self) -> int:
        """How many of the latest puzzles were solved in a row, with no help."""
        return next((i for i, each in enumerate(reversed(self.tries)) if each.result != "solved"), len(self.tries))

    @property
    def waiting(self) -> list[Mistake]:
        """The mistakes that have yet to be put right."""
        return [mistake for mistake in self.mistakes if mistake.moves]

    def due(self, today: date) -> list[Mistake]:
        return [mistake for mistake in self.waiting if not mistake.days_left(today)]

    def next_puzzle(self, puzzles: Iterable[Puzzle], profile: str) -> Puzzle | None:
        """Return a puzzle near the rating, on another theme than the last. It is the same one until it is tried."""
        wanted = self.ratings()[-1] - _EASIER_BY
        times = Counter(each.id for each in self.tries)
        by_distance = sorted(puzzles, key=lambda each: abs(each.rating - wanted) + _REPEAT_DISTANCE * times[each.id])
        nearest = by_distance[:_NEAREST]
        Random(f"{profile}/{len(self.tries)}").shuffle(nearest)
        last_themes = [each.theme for each in self.tries[-1:]]
        return min(nearest, key=lambda each: (times[each.id], each.theme in last_themes), default=None)
