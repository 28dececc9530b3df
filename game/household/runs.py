"""The arcade's runs as they are kept, the household's high scores, and what each person has found and unlocked.

A run holds facts: what was offered, held, scored and earned. Nothing in it is worked out again when it is read.
"""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Literal, NamedTuple, Self

import msgspec
from msgspec import Meta, Struct, field, structs

from game.core.cards import Card
from game.core.decoding import between, entries
from game.core.rules import Move
from game.household.database import Database
from game.household.profiles import Profile, Profiles
from game.records.record import now
from game.records.setup import Character, GameSetup, ProfileId, Seat, fresh_seed

HIGHEST_SCORE = 2**63 - 1
RunId = Annotated[str, Meta(pattern="^[0-9a-f]{1,32}$", description="a run's id")]
Board = Literal["timed", "untimed", "team", "untimed_team", "released"]
"""A table of high scores. Runs that were begun in version 0.1 are `released`."""
_PLAYED_IN = "instr(' ' || team || ' ', ' ' || ? || ' ')"


class Held(Struct, frozen=True):
    """A treat on the tray, or a snack beside it."""

    name: str
    sells_for: int = 1
    growth: int = 0


class Gain(Struct, frozen=True, omit_defaults=True):
    """What one step adds to the base and the multiplier, what it multiplies the multiplier by, and what it pays."""

    base: int = 0
    mult: float = 0
    times: float = 1
    money: int = 0
    seconds: int = 0


class Step(Struct, frozen=True):
    """One step in counting a play, with the base and the multiplier as it leaves them."""

    kind: Literal["play", "growth", "treat", "snack", "rule"]
    name: str
    gain: Gain
    base: int
    mult: float
    slot: int | None = None


class Count(Struct, frozen=True):
    """How one play was scored. Its points are its base times its multiplier."""

    position: int
    """How many moves had been made at the table, this one included."""
    card: Card
    cards: tuple[Card, ...]
    steps: tuple[Step, ...]
    base: int
    mult: float
    points: int


class Moment(Struct, frozen=True):
    """A run's best play, with the table that it was made at and the treats that were held."""

    count: Count
    place: int
    treats: tuple[Held, ...]


class Boss(Struct, frozen=True):
    """The relative who ends a course, and their house rule."""

    relative: Character
    rule: str


class Earning(Struct, frozen=True):
    """One line of the money that a table paid."""

    kind: Literal["table", "consolation", "spare", "excess", "interest", "treat"]
    money: int
    name: str = ""
    slot: int | None = None


class Ware(Struct, frozen=True):
    """A treat or a snack on the stall."""

    name: str
    price: int
    is_sold: bool = False


class TableRecord(Struct):
    """The table that is being played, or the one that has just ended."""

    setup: GameSetup
    place: int
    target: int
    boss: Boss | None = None
    moves: tuple[Move, ...] = ()
    points: int = 0
    counts: tuple[Count, ...] = ()
    tallies: dict[str, int] = {}
    """How many of its scoring plays have had each highlight."""
    boosts: tuple[tuple[str, float], ...] = ()
    """The snacks that will multiply the next scoring play, each with its factor."""
    thinking: float = 0
    """The seconds that have gone on the move that a person has yet to make, or else on their last one."""
    rival_seconds: dict[int, float] = {}
    hinted_at: int | None = None
    result: Literal["", "won", "short", "time"] = ""
    earnings: tuple[Earning, ...] = ()
    gone: tuple[str, ...] = ()
    """The treats that left the tray as it ended."""


class RunRecord(Struct):
    """Everything that is saved of a run. Play replaces its collections, and never changes one in place."""

    game: str
    people: Annotated[tuple[Seat, ...], entries(1, 6)]
    seed: int = field(default_factory=fresh_seed)
    stake: int = 0
    tray: str = ""
    """The tray that it was begun with."""
    is_timed: bool = True
    is_released: bool = False
    assisted: bool = False
    place: int = 0
    """How many tables have been won, which is also the number of the one to win next, from 0."""
    tables_dealt: int = 0
    score: Annotated[int, between(0, HIGHEST_SCORE)] = 0
    money: int = 0
    lives: int = 0
    hints: int = 0
    seconds: float = 0
    treats: tuple[Held, ...] = ()
    snacks: tuple[Held, ...] = ()
    bosses: tuple[Boss, ...] = ()
    """The boss of each course that has been announced."""
    table: TableRecord | None = None
    wares: tuple[Ware, ...] = ()
    restocks: int = 0
    """How often this stall has been asked for others."""
    best: Moment | None = None
    found: tuple[str, ...] = ()
    unlocked: tuple[str, ...] = ()
    """The treats and trays that its deeds have opened."""
    is_won: bool = False
    ending: Literal["", "lives", "given_up"] = ""
    revision: int = 0
    """It goes up with every change, so that an earlier copy never replaces a later one."""
    id: RunId = field(default_factory=lambda: secrets.token_hex(8))
    saved: datetime = field(default_factory=now)

    @property
    def is_over(self) -> bool:
        return bool(self.ending)

    @property
    def profiles(self) -> list[str]:
        return [seat.profile for seat in self.people]

    @property
    def board(self) -> Board:
        if self.is_released:
            return "released"
        if len(self.people) > 1:
            return "team" if self.is_timed else "untimed_team"
        return "timed" if self.is_timed else "untimed"

    def copy(self) -> Self:
        """Return the run as it is now, which later play leaves alone."""
        return structs.replace(self, table=self.table and structs.replace(self.table))

    def with_ids(self, ids: Mapping[str, str]) -> Self:
        """Return the run with the ids that its people have in another household."""
        return structs.replace(self, people=tuple(replace(seat, profile=ids[seat.profile]) for seat in self.people))


class _ReleasedRound(Struct):
    moves: tuple[Move, ...] = ()
    treat: str = ""


class ReleasedRun(Struct):
    """What is read of a run's file from version 0.1."""

    game: str
    profile: ProfileId
    seed: int
    rounds: Annotated[tuple[_ReleasedRound, ...], entries(1, 1000)]
    id: RunId
    saved: datetime
    name: str = ""
    assisted: bool = False
    given_up: bool = False
    score: Annotated[int, between(0, HIGHEST_SCORE)] = 0
    is_over: bool = False
    version: Literal[1] = 1

    def as_record(self) -> RunRecord:
        """Return a run with this one's score and treats, which has yet to deal a table for the round that it was in."""
        return RunRecord(
            self.game,
            (Seat("human", self.name, profile=self.profile),),
            self.seed,
            is_released=True,
            assisted=self.assisted,
            place=len(self.rounds) - 1,
            score=self.score,
            treats=tuple(Held(each.treat) for each in self.rounds if each.treat),
            ending="given_up" if self.given_up else "lives" if self.is_over else "",
            revision=sum(1 + len(each.moves) for each in self.rounds),
            id=self.id,
            saved=self.saved,
        )


class HighScore(NamedTuple):
    """An unassisted run that is over, or has won the meal and may yet go on."""

    id: str
    team: str
    score: int
    tables: int
    """How many tables it won. For a released run, they are the rounds before its last."""
    stake: int
    is_won: bool

    @property
    def profiles(self) -> list[str]:
        return self.team.split()


class Finds(NamedTuple):
    """What some people have between them, from all their runs."""

    found: frozenset[str] = frozenset()
    """The treats that they have seen on a stall or a tray, which are in their book."""
    unlocked: frozenset[str] = frozenset()


class ListedRun(NamedTuple):
    """A run as a person's history lists it. Its time is when it was last played, as a timestamp."""

    time: float
    game: str
    score: int
    is_over: bool
    id: str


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
        progress = run.tables_dealt * 10**11 + run.revision
        query = "SELECT is_over, progress FROM runs WHERE id = ?"
        for is_over, kept in self._database.rows(tuple[bool, int], query, run.id):
            if is_over or (not run.is_over and progress <= kept):
                return False
        for seat in run.people:
            self._profiles.add(Profile(seat.profile, seat.name))
            for kind, names in (("found", run.found), ("unlocked", run.unlocked)):
                for name in names:
                    self._database.insert("run_finds", seat.profile, kind, name)
        who = run.id, run.game, run.profiles[0], str(run.seed), _team(run.profiles), run.board, run.saved.timestamp()
        facts = run.score, run.place, run.stake, run.is_won, progress, run.is_over, run.assisted
        document = json.dumps(msgspec.to_builtins(run)).encode()
        return self._database.insert("runs", *who, *facts, document, on_conflict="REPLACE")

    def get(self, id: str) -> RunRecord | None:
        return next(iter(self._where("id = ?", id)), None)

    def all(self) -> list[RunRecord]:
        return self._where("1 ORDER BY time")

    def listed(self, profile: str) -> list[ListedRun]:
        """Return a person's runs, alone or in a team, the latest first."""
        query = f"SELECT time, game, score, is_over, id FROM runs WHERE {_PLAYED_IN} ORDER BY time DESC"
        return self._database.rows(ListedRun, query, profile)

    def latest(self, game: str, profile: str) -> RunRecord | None:
        """Return the run of a game that a person last played in."""
        latest = f"SELECT id FROM runs WHERE game = ? AND {_PLAYED_IN} ORDER BY time DESC LIMIT 1"
        return next(iter(self._where(f"id = ({latest})", game, profile)), None)

    def has_finished(self, game: str, profile: str) -> bool:
        """Say whether a person has played a run of a game to its end, other than a released one."""
        query = f"SELECT id FROM runs WHERE game = ? AND is_over = 1 AND board != 'released' AND {_PLAYED_IN} LIMIT 1"
        return bool(self._database.column(str, query, game, profile))

    def unfinished(self, game: str, *profiles: str) -> RunRecord | None:
        """Return the latest run that is not over, of one person alone or of just that team."""
        condition = "game = ? AND is_over = 0 AND team = ? ORDER BY time DESC LIMIT 1"
        return next(iter(self._where(condition, game, _team(profiles))), None)

    def last_game(self, profile: str) -> str:
        """Return the game of a person's latest run, or an empty string if they have none."""
        return next((run.game for run in self.listed(profile)), "")

    def has_seed(self, game: str, seed: int) -> bool:
        return bool(self._database.column(str, "SELECT id FROM runs WHERE game = ? AND seed = ?", game, str(seed)))

    def high_scores(self, game: str, board: Board = "timed", count: int = -1) -> list[HighScore]:
        """Return a board's best runs, the highest first. Of two with one score, the earlier comes first."""
        query = """SELECT id, team, score, tables, stake, is_won FROM runs
            WHERE game = ? AND (is_over OR is_won) AND NOT is_assisted AND board = ?
            ORDER BY score DESC, time LIMIT ?"""
        return self._database.rows(HighScore, query, game, board, count)

    def scores_of(self, game: str, profile: str) -> list[int]:
        """Return the score of every finished, unassisted run that a person played in, the highest first."""
        query = "SELECT team, score FROM runs WHERE game = ? AND is_over = 1 AND is_assisted = 0 ORDER BY score DESC"
        return [score for team, score in self._database.rows(tuple[str, int], query, game) if profile in team.split()]

    def stakes_won(self, game: str, profiles: Sequence[str]) -> int:
        """Count the stakes up to the highest that any of these people has won."""
        won = self._database.rows(tuple[str, int], "SELECT team, stake FROM runs WHERE game = ? AND is_won", game)
        return max((stake + 1 for team, stake in won if set(team.split()) & set(profiles)), default=0)

    def finds(self, profiles: Sequence[str]) -> Finds:
        query = "SELECT name FROM run_finds WHERE profile = ? AND kind = ?"
        column = self._database.column
        return Finds(*(frozenset(n for id in profiles for n in column(str, query, id, kind)) for kind in Finds._fields))

    def _where(self, condition: str, *values: object) -> list[RunRecord]:
        return self._database.documents(_decode, f"SELECT document FROM runs WHERE {condition}", *values)


def _team(profiles: Sequence[str]) -> str:
    return " ".join(sorted(profiles))


def _decode(document: bytes) -> RunRecord:
    return msgspec.convert(json.loads(document), RunRecord, str_keys=True)
