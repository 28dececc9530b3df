"""Each person's tries at the puzzles, with their rating, and the mistakes that await them."""

import hashlib
from datetime import date
from itertools import accumulate
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct, structs

from game.core.decoding import between, entries
from game.core.phrases import Phrase
from game.household.database import Database
from game.records.record import Record
from game.records.save_format import as_bytes, from_bytes

FIRST_RATING = 700
LOWEST_RATING = 100
INTERVALS = (1, 3, 7, 14, 30)
"""The days until a mistake comes back, by how often it has been missed since."""

PuzzleOutcome = Literal["solved", "nudged", "missed"]

_SCORES: dict[PuzzleOutcome, float] = {"solved": 1, "nudged": 0.5, "missed": 0}
_FIRST_STEP = 200
_LEAST_STEP = 32
_ONE_MISTAKE = "WHERE game = ? AND profile = ? AND source = ? AND at = ?"


class PuzzleTry(NamedTuple):
    """How a puzzle went. It has the puzzle's theme and difficulty, so that a later release can change the puzzles."""

    id: str
    puzzle: str
    theme: str
    difficulty: int
    outcome: PuzzleOutcome
    change: float = 0
    """What it added to the person's rating. The household works it out."""


class Mistake(Struct, frozen=True):
    """A mistake that a review found."""

    game: Annotated[str, Meta(pattern="^[0-9a-f]{16}$")]
    """Names the game that it was made in."""
    at: Annotated[int, between(0, 10**6)]
    """How many moves of that game came before it."""
    seen: date
    """The day on which it was found, or last missed."""
    moves: Annotated[tuple[str, ...], entries(0, 200)] = ()
    """Expert's line. It is dropped, with the reasons, once the mistake has been put right."""
    why: Annotated[tuple[Phrase, ...], entries(0, 20)] = ()
    misses: Annotated[int, between(0, 10**6)] = 0

    @staticmethod
    def game_name(record: Record) -> str:
        return hashlib.sha256(record.id.encode(errors="replace")).hexdigest()[:16]

    def days_left(self, today: date) -> int:
        """Return how long it is until it comes back. One that was seen in the future, by a wrong clock, is due."""
        days = (today - self.seen).days
        return max(0, INTERVALS[min(self.misses, len(INTERVALS) - 1)] - days) if days >= 0 else 0


class PuzzleProgress(NamedTuple):
    """One person's tries and mistakes in one game, the oldest first."""

    tries: list[PuzzleTry]
    mistakes: list[Mistake]

    def ratings(self) -> list[int]:
        """Return the rating at first and after each try."""
        return list(map(round, accumulate((each.change for each in self.tries), initial=FIRST_RATING)))

    @property
    def streak(self) -> int:
        """How many of the latest puzzles were solved in a row, with no help."""
        return next((i for i, each in enumerate(reversed(self.tries)) if each.outcome != "solved"), len(self.tries))

    @property
    def waiting(self) -> list[Mistake]:
        """The mistakes that have yet to be put right."""
        return [mistake for mistake in self.mistakes if mistake.moves]

    def due(self, today: date) -> list[Mistake]:
        return [mistake for mistake in self.waiting if not mistake.days_left(today)]


def rating_change(tried: PuzzleTry, rating: float, earlier_tries: int) -> float:
    """Return what a try adds to an Elo rating. The steps shrink as the tries add up."""
    expected = 1 / (1 + 10 ** ((tried.difficulty - rating) / 400))
    step = max(_LEAST_STEP, _FIRST_STEP / (earlier_tries + 1) ** 0.5)
    return float(max(LOWEST_RATING - rating, step * (_SCORES[tried.outcome] - expected)))


class PuzzleTries:
    """Keeps everybody's tries and mistakes."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, game: str, profile: str) -> PuzzleProgress:
        whose = "WHERE game = ? AND profile = ? ORDER BY rowid"
        query = f"SELECT id, puzzle, theme, difficulty, outcome, change FROM puzzle_tries {whose}"
        decode = msgspec.json.Decoder(Mistake).decode
        mistakes = self._database.documents(decode, f"SELECT document FROM mistakes {whose}", game, profile)
        return PuzzleProgress(self._database.rows(PuzzleTry, query, game, profile), mistakes)

    def keep(self, game: str, profile: str, tried: PuzzleTry) -> None:
        """Rate a try and keep it, in place of any that has its id."""

        def change() -> None:
            earlier = "DELETE FROM puzzle_tries WHERE game = ? AND profile = ? AND id = ?"
            self._database.execute(earlier, game, profile, tried.id)
            query = "SELECT total(change), count(*) FROM puzzle_tries WHERE game = ? AND profile = ?"
            ((gained, count),) = self._database.rows(tuple[float, int], query, game, profile)
            self.add(game, profile, tried._replace(change=rating_change(tried, FIRST_RATING + gained, count)))

        self._database.write(change)

    def add(self, game: str, profile: str, tried: PuzzleTry) -> bool:
        """Add a try that has been rated, as part of a change, and say whether it was new."""
        return self._database.insert("puzzle_tries", game, profile, *tried)

    def add_mistake(self, game: str, profile: str, mistake: Mistake, record: Record | None) -> None:
        """Keep a mistake and the game that it was made in, unless an earlier review of that game has."""
        row = game, profile, mistake.game, mistake.at, msgspec.json.encode(mistake), record and as_bytes(record)
        self._database.write(lambda: self._database.insert("mistakes", *row))

    def game_of(self, game: str, profile: str, mistake: Mistake) -> Record | None:
        """Return the game that a mistake was made in, which is kept until it has been put right."""
        query = f"SELECT record FROM mistakes {_ONE_MISTAKE} AND record IS NOT NULL"
        return next(iter(self._database.documents(from_bytes, query, game, profile, mistake.game, mistake.at)), None)

    def answer(self, game: str, profile: str, mistake: Mistake, is_right: bool, today: date) -> None:
        """Put a mistake off for longer, or for good if it has been put right."""
        after = structs.replace(mistake, seen=today, misses=mistake.misses + 1)
        if is_right:
            after = Mistake(mistake.game, mistake.at, today, misses=mistake.misses)
        statement = f"UPDATE mistakes SET document = ?, record = CASE WHEN ? THEN NULL ELSE record END {_ONE_MISTAKE}"
        statement += " AND record IS NOT NULL"  # One that another window has put right stays so.
        values = msgspec.json.encode(after), is_right, game, profile, mistake.game, mistake.at
        self._database.write(lambda: self._database.execute(statement, *values))
