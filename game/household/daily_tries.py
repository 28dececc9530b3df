"""Each person's first try at each day's deal, with its medal, and the bots' games that set the marks."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import count, takewhile
from typing import Any, Literal, NamedTuple, Self, get_args

import msgspec

from game.core.rules import Move
from game.household.database import Database
from game.household.profiles import Profiles
from game.records.record import Record
from game.records.save_format import as_bytes, from_bytes
from game.registry import Level

PLAYER = 0
"""The person's seat."""

Medal = Literal["bronze", "silver", "gold"]
MEDALS: tuple[Medal, ...] = get_args(Medal)
MARKS_NEEDED: dict[Medal, int] = {"bronze": 1, "silver": 2, "gold": 4}
"""How many of the marks each medal must match or beat."""

BotMoves = Mapping[Level, tuple[Move, ...]]
"""The moves of each level's game of one deal."""


def margin(record: Record) -> int | None:
    """Return how far ahead the person's side finished, or `None` if the game was not played to its end."""
    if record.result is None or record.resigned is not None:
        return None
    own, *others = record.result.score
    return own - max(others)


def marks_reached(result: int, marks: Mapping[Level, int]) -> int:
    """Count the marks that a result matches or beats."""
    return len([mark for mark in marks.values() if result >= mark])


def medal_for(result: int, marks: Mapping[Level, int]) -> Medal | None:
    """Return the best medal that a result earns. Which levels set the marks that it reached doesn't matter."""
    return next((medal for medal in reversed(MEDALS) if marks_reached(result, marks) >= MARKS_NEEDED[medal]), None)


@dataclass(frozen=True)
class DailyTry:
    """One person's game of one date's deal."""

    day: date
    record: Record
    is_on_time: bool = True
    """Whether it was begun on its own day, as it must be to count in a streak."""
    marks: Mapping[Level, int] = field(default_factory=dict)
    medal: Medal | None = None
    """These two are added once the game is over and the marks are known, and never change after that."""

    @property
    def game(self) -> str:
        return self.record.setup.game

    @property
    def profile(self) -> str:
        return self.record.setup.profiles[PLAYER]

    @property
    def is_over(self) -> bool:
        return self.record.result is not None

    @property
    def result(self) -> int | None:
        """The margin of a game that was played to its end."""
        return margin(self.record)

    def with_marks(self, marks: Mapping[Level, int]) -> Self:
        return replace(self, marks=marks, medal=None if self.result is None else medal_for(self.result, marks))


class ListedTry(NamedTuple):
    """A first try as a person's history lists it. Its time is when it was last played, as a timestamp."""

    time: float
    game: str
    day: date
    is_over: bool


class DailyTries:
    """Keeps the first tries, and the bots' games of each deal that has been played."""

    def __init__(self, database: Database, profiles: Profiles) -> None:
        self._database = database
        self._profiles = profiles

    def get(self, game: str, day: date, profile: str) -> DailyTry | None:
        """Return a person's first try at a date, if they have begun it."""
        return next(iter(self._where("game = ? AND profile = ? AND day = ?", game, profile, day.isoformat())), None)

    def all(self) -> list[DailyTry]:
        return self._where("1")

    def listed(self, profile: str) -> list[ListedTry]:
        """Return a person's first tries, the latest first."""
        query = "SELECT time, game, day, is_over FROM daily_tries WHERE profile = ? ORDER BY time DESC"
        return self._database.rows(ListedTry, query, profile)

    def keep(self, played: DailyTry) -> None:
        """Keep a try, unless its person has another at that date, or this one as it was later."""
        self._database.write(lambda: self.add(played), replaces=("daily", played.record.id, played.is_over))

    def add(self, played: DailyTry) -> bool:
        """Do as `keep` does, as part of a change, and say whether anything was new."""
        record = played.record
        if kept := self.get(played.game, played.day, played.profile):
            is_the_same_game = kept.record.id == record.id and (not kept.is_over or kept.record.moves == record.moves)
            if _progress(played) <= _progress(kept) or (kept.is_over and not is_the_same_game):
                return False
            if not is_the_same_game and not played.is_over:
                return False
        self._profiles.adopt(record.setup.seats)
        whose = played.game, played.profile, played.day.isoformat()
        facts = record.id, played.is_over, played.is_on_time and played.result is not None, played.medal
        documents = record.saved.timestamp(), played.is_on_time, msgspec.json.encode(played.marks), as_bytes(record)
        return self._database.insert("daily_tries", *whose, *facts, *documents, on_conflict="REPLACE")

    def days(self, game: str, profile: str) -> set[date]:
        """Return the dates that a person has a first try at. After a wrong clock, some may be still to come."""
        return set(self._column(date, "day", game, profile))

    def medals(self, game: str, profile: str) -> dict[Medal, int]:
        """Count a person's medals of each kind."""
        won = self._column(Medal | None, "medal", game, profile)
        return {medal: won.count(medal) for medal in reversed(MEDALS)}

    def streak(self, game: str, profile: str, today: date) -> int:
        """Count the dates in a row, around today or up to yesterday, whose deals were begun on time and finished."""
        if (todays := self.get(game, today, profile)) and todays.is_over and todays.result is None:
            return 0
        days = {day.toordinal() for day in self._column(date, "day", game, profile, "AND is_in_streak")}
        now = today.toordinal()
        return len([*takewhile(days.__contains__, count(now - 1, -1)), *takewhile(days.__contains__, count(now))])

    def bot_moves(self, game: str, day: date, seed: int) -> BotMoves | None:
        """Return the levels' games of a deal, if they have been kept."""
        query = "SELECT document FROM daily_marks WHERE game = ? AND day = ? AND seed = ?"
        decode = msgspec.json.Decoder(dict[Level, tuple[Move, ...]]).decode
        return next(iter(self._database.documents(decode, query, game, day.isoformat(), str(seed))), None)

    def keep_bot_moves(self, game: str, day: date, seed: int, moves: BotMoves) -> None:
        row = game, day.isoformat(), str(seed), msgspec.json.encode(moves)
        self._database.write(lambda: self._database.insert("daily_marks", *row, on_conflict="REPLACE"))

    def _column(self, kind: object, name: str, game: str, profile: str, more: str = "") -> list[Any]:
        query = f"SELECT {name} FROM daily_tries WHERE game = ? AND profile = ? {more}"
        return self._database.column(kind, query, game, profile)

    def _where(self, condition: str, *values: object) -> list[DailyTry]:
        query = f"SELECT day, document, is_on_time, marks, medal FROM daily_tries WHERE {condition}"
        return self._database.documents(_decode, query, *values)


def _decode(day: str, document: bytes, is_on_time: int, marks: bytes, medal: object) -> DailyTry:
    known_marks = msgspec.json.decode(marks, type=dict[Level, int])
    won = msgspec.convert(medal, Medal) if medal else None
    return DailyTry(date.fromisoformat(day), from_bytes(document), bool(is_on_time), known_marks, won)


def _progress(played: DailyTry) -> tuple[bool, bool, int]:
    """Return a key that sorts the later state of a try last."""
    return played.is_over, bool(played.marks), len(played.record.moves)
