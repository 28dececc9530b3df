"""A person's try at a day's deal: its result, its medal, and its file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Annotated, Literal, get_args

import msgspec

from game.core.decoding import between, check_length, convert
from game.core.errors import BadInput, quoted
from game.modes.daily.deal import OPPONENTS, PLAYER, Deal, margin
from game.modes.daily.marks import MARK_LEVELS
from game.records import save_format
from game.records.record import Record, Result
from game.records.timeline import Timeline
from game.registry import Level

Medal = Literal["bronze", "silver", "gold"]
MEDALS: tuple[Medal, ...] = get_args(Medal)
MARKS_NEEDED: dict[Medal, int] = {"bronze": 1, "silver": 2, "gold": 4}
"""How many of the marks each medal must match or beat. Stored tries go by these, so a change needs a new version."""
VERSION = 1


def marks_reached(result: int, marks: Mapping[Level, int]) -> int:
    """Count the marks that a result matches or beats."""
    return len([mark for mark in marks.values() if result >= mark])


def medal_for(result: int, marks: Mapping[Level, int]) -> Medal | None:
    """Return the best medal that a result earns. Which levels set the marks that it reached doesn't matter."""
    return next((medal for medal in reversed(MEDALS) if marks_reached(result, marks) >= MARKS_NEEDED[medal]), None)


@dataclass(frozen=True)
class Try:
    """One person's game of one date's deal."""

    day: date
    record: Record
    marks: Mapping[Level, int] = field(default_factory=dict)
    """They are added once the game is over and they are known, and never change after that."""

    @property
    def deal(self) -> Deal:
        return Deal(self.day, self.record.setup)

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

    @property
    def medal(self) -> Medal | None:
        return None if self.result is None else medal_for(self.result, self.marks)


class _Daily(msgspec.Struct):
    """The field that a try's file has besides those of a saved game."""

    version: Annotated[int, between(1, 10**9)]
    date: date
    marks: dict[Level, Annotated[int, between(-(10**6), 10**6)]] = {}


def as_json(played: Try) -> str:
    """Return the text of a try's file."""
    daily = _Daily(VERSION, played.day, dict(played.marks))
    return save_format.as_json(played.record, daily=msgspec.to_builtins(daily))


def read_try(path: Path) -> Try:
    """Read a file, or raise `BadInput`. Its moves are left as they are written, for `checked` to judge."""
    data = save_format.read_fields(path)
    record, moves = save_format.summary_of(data)
    version = convert(data.get("daily"), dict[str, object], "daily").get("version")
    if isinstance(version, int) and version > VERSION:
        raise save_format.TooNew(f"it is from a newer Sobremesa: its version is {quoted(version)}")
    daily = convert(data["daily"], _Daily, "daily")
    if daily.marks:
        check_length("marks", len(daily.marks), len(MARK_LEVELS), len(MARK_LEVELS))
    person, *bots = (seat.player for seat in record.setup.seats)
    if person != "human" or set(bots) != {OPPONENTS}:
        raise BadInput(f"seats must be human and then {OPPONENTS}")
    marks = {level: daily.marks[level] for level in MARK_LEVELS if daily.marks}
    return Try(daily.date, replace(record, moves=tuple(moves)), marks)


def checked(played: Try) -> Try:
    """Return a try from a file with its moves tidied. Raises `BadInput` unless they lead to its result."""
    record = replace(played.record, moves=tuple(map(save_format.tidy_move, played.record.moves)))
    if Result.of(Timeline(record).outcome) != record.result:
        raise BadInput("its result does not follow from its moves")
    return replace(played, record=record)
