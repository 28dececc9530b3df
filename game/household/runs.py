"""The arcade's runs as they are kept, and the household's high scores."""

import json
import secrets
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta

from game.core.decoding import between, entries
from game.core.rules import Move
from game.household.database import Database
from game.household.profiles import Profile, Profiles
from game.records.record import Milliseconds, now
from game.records.setup import ProfileId, fresh_seed

MOST_ROUNDS = 1000
MOST_MOVES = 5000


@dataclass(frozen=True)
class RoundRecord:
    """What was done in one round."""

    moves: Annotated[tuple[Move, ...], entries(0, MOST_MOVES)] = ()
    times_ms: tuple[Milliseconds, ...] = ()
    """How long the player took over each of their own moves."""
    hints: Annotated[tuple[int, ...], entries(0, 100)] = ()
    """The moves, by index, that a hint was taken for."""
    treat: str = ""
    """What was chosen after it."""


@dataclass(frozen=True)
class RunRecord:
    """Everything that is saved of a run."""

    game: str
    profile: ProfileId
    name: str = ""
    seed: int = field(default_factory=fresh_seed)
    rounds: Annotated[tuple[RoundRecord, ...], entries(1, MOST_ROUNDS)] = (RoundRecord(),)
    thinking_ms: Milliseconds = 0
    """The time used so far on the move that the player has yet to make."""
    given_up: bool = False
    assisted: bool = False
    score: Annotated[int, between(0, 2**63 - 1)] = 0
    is_over: bool = False
    """These two are kept as they were earned, whatever a later release would make of the rounds."""
    id: Annotated[str, Meta(pattern="^[0-9a-f]{1,32}$", description="a run's id")] = field(
        default_factory=lambda: secrets.token_hex(8)
    )
    saved: datetime = field(default_factory=now)
    version: Literal[1] = 1


class HighScore(NamedTuple):
    """A finished, unassisted run."""

    id: str
    profile: str
    score: int
    rounds: int


class ListedRun(NamedTuple):
    """A run as a person's history lists it. Its time is when it was last played, as a timestamp."""

    time: float
    game: str
    score: int
    is_over: bool


class Runs:
    """Keeps each run as far as it has got."""

    def __init__(self, database: Database, profiles: Profiles) -> None:
        self._database = database
        self._profiles = profiles

    def keep(self, run: RunRecord) -> None:
        """Keep a run, unless the one that is kept under its id is over, or has got further."""
        self._database.write(lambda: self.add(run), replaces=("run", run.id, run.is_over))

    def add(self, run: RunRecord) -> bool:
        """Do as `keep` does, as part of a change, and say whether anything was new."""
        steps = sum(1 + len(each.moves) + len(each.hints) for each in run.rounds)
        progress = steps * 10**11 + run.thinking_ms
        query = "SELECT is_over, progress FROM runs WHERE id = ?"
        for is_over, kept in self._database.rows(tuple[bool, int], query, run.id):
            if is_over or (not run.is_over and progress <= kept):
                return False
        self._profiles.add(Profile(run.profile, run.name))
        facts = run.saved.timestamp(), run.score, len(run.rounds), progress, run.is_over, run.assisted
        row = run.id, run.game, run.profile, str(run.seed), *facts, json.dumps(msgspec.to_builtins(run)).encode()
        return self._database.insert("runs", *row, on_conflict="REPLACE")

    def get(self, id: str) -> RunRecord | None:
        return next(iter(self._where("id = ?", id)), None)

    def all(self) -> list[RunRecord]:
        return self._where("1 ORDER BY time")

    def listed(self, profile: str) -> list[ListedRun]:
        """Return a person's runs, the latest first."""
        query = "SELECT time, game, score, is_over FROM runs WHERE profile = ? ORDER BY time DESC"
        return self._database.rows(ListedRun, query, profile)

    def unfinished(self, game: str, profile: str) -> RunRecord | None:
        """Return a person's latest run that is not over."""
        condition = "game = ? AND is_over = 0 AND profile = ? ORDER BY time DESC LIMIT 1"
        return next(iter(self._where(condition, game, profile)), None)

    def last_game(self, profile: str) -> str:
        """Return the game of a person's latest run, or an empty string if they have none."""
        query = "SELECT game FROM runs WHERE profile = ? ORDER BY time DESC LIMIT 1"
        return next(iter(self._database.column(str, query, profile)), "")

    def has_seed(self, game: str, seed: int) -> bool:
        return bool(self._database.column(str, "SELECT id FROM runs WHERE game = ? AND seed = ?", game, str(seed)))

    def high_scores(self, game: str, count: int = -1) -> list[HighScore]:
        """Return the best runs, or all of them, the highest first. Of two with one score, the earlier comes first."""
        query = """SELECT id, profile, score, rounds FROM runs WHERE game = ? AND is_over = 1 AND is_assisted = 0
            ORDER BY score DESC, time LIMIT ?"""
        return self._database.rows(HighScore, query, game, count)

    def _where(self, condition: str, *values: object) -> list[RunRecord]:
        return self._database.documents(_decode, f"SELECT document FROM runs WHERE {condition}", *values)


def _decode(document: bytes) -> RunRecord:
    return msgspec.convert(json.loads(document), RunRecord)
