"""The careers, honours and rewards, as the files in `seeds/career/` define them."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, TypeVar

from msgspec import Struct

from game.core.decoding import convert
from game.core.files import SEEDS
from game.core.phrases import Phrase, phrase
from game.records.setup import Character, Clock, GameSetup, Seat
from game.registry import GAMES, Level

T = TypeVar("T")
Measures = Mapping[str, int]
"""What one seat did in one game. A measure that is left out is zero."""

PLAYER = 0
"""The seat of the person at a career's table."""
_FOLDER = SEEDS / "career"


class Goal(Struct, frozen=True, forbid_unknown_fields=True):
    """What earns a star: reaching `least` of a measure, or else winning with at `most` so much of it."""

    measure: str
    least: int = 0
    most: int = 0

    @property
    def words(self) -> Phrase:
        return phrase(f"goal.{self.measure}", count=self.least or self.most)

    def is_met(self, measures: Measures) -> bool:
        figure = measures.get(self.measure, 0)
        return figure >= self.least if self.least else figure <= self.most and "win" in measures


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """One table of a career. It opens once the one before it is won and the player has `stars_needed`."""

    name: str
    bots: tuple[tuple[Character, Level], ...]
    """Who sits after the player, in order of play. The first is the host."""
    extra_goals: tuple[Goal, Goal]
    options: dict[str, Any] = {}
    clock: Clock = "none"
    stars_needed: int = 0

    @property
    def goals(self) -> tuple[Goal, ...]:
        return (Goal("win", least=1), *self.extra_goals)

    def setup(self, game: str, player: Seat) -> GameSetup:
        """Return a new deal at this table."""
        seats = (player, *(Seat(level, character=member) for member, level in self.bots))
        return GameSetup(game, seats, self.options, clock=self.clock, career_table=self.name)


class Honour(Struct, frozen=True, forbid_unknown_fields=True):
    """A feat. It takes `count` games that reach all the measures in `least`, or so many different `of` among them."""

    name: str
    least: dict[str, int] = {}
    count: int = 1
    of: Literal["games", "rivals", "tables", "kinds"] = "games"

    @property
    def title(self) -> Phrase:
        return phrase(f"honours.{self.name}")

    @property
    def about(self) -> Phrase:
        """What it takes. The words have the count, and each least measure, as blanks."""
        return phrase(f"honours.{self.name}_about", count=self.count, **self.least)


class Reward(Struct, frozen=True, forbid_unknown_fields=True):
    """A value of a setting that one person unlocks for the household, with `count` stars or honours."""

    setting: Literal["back", "table"]
    value: str
    count: int
    of: Literal["stars", "honours"]

    @property
    def name(self) -> str:
        return f"{self.setting}/{self.value}"


class Career(Struct, frozen=True, forbid_unknown_fields=True):
    """All that the household knows of one game. The defaults are those of a game that has no file."""

    tables: tuple[Table, ...] = ()
    honours: tuple[Honour, ...] = ()
    ladder: dict[Level, float] = {}
    """How often each level beats the one before it, from Medium up."""
    quick: dict[str, Any] = {}
    """The options of a short game."""
    best: str = ""
    """The highlight whose largest size the results tell of."""
    goal_pile: str = ""
    """The pile that players try to empty. Where no deal was scored, its size gives the placings."""


class _Shared(Struct, forbid_unknown_fields=True):
    honours: tuple[Honour, ...]
    rewards: tuple[Reward, ...]


def _read(name: str, kind: type[T]) -> T:
    return convert(tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8")), kind, name)


def has_career(game: str) -> bool:
    """Say whether a game has a career, without reading it."""
    return (_FOLDER / f"{game}.toml").is_file()


@cache
def career(game: str) -> Career:
    return _read(game, Career) if has_career(game) else Career()


@cache
def _shared() -> _Shared:
    return _read("shared", _Shared)


def rewards() -> tuple[Reward, ...]:
    return _shared().rewards


def honours(game: str | None = None) -> tuple[Honour, ...]:
    """Return the honours that can be earned in that game, or by default in any."""
    return (*_shared().honours, *(honour for name in ([game] if game else GAMES) for honour in career(name).honours))


def table_of(setup: GameSetup) -> Table | None:
    """Return the career's table that a set-up names, if it has that table's players and rules."""
    if not setup.career_table or setup.people != [PLAYER] or setup.start:
        return None
    for table in career(setup.game).tables:
        usual = table.setup(setup.game, setup.seats[PLAYER])
        if all(getattr(usual, name) == getattr(setup, name) for name in ("career_table", "seats", "options", "clock")):
            return table
    return None
