"""A game as it is kept: who sat down to what, and the moves since. The deal's seed gives all the rest."""

import secrets
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import NamedTuple, Self

from game.core.events import Outcome
from game.core.rules import Move
from game.records.setup import GameSetup


class Result(NamedTuple):
    winners: tuple[int, ...]
    score: tuple[int, ...]
    honours: tuple[str, ...]


def now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Record:
    setup: GameSetup
    moves: tuple[Move, ...] = ()
    clocks: tuple[float, ...] = ()
    """The seconds that each seat has left, in a game with a clock."""
    is_assisted: bool = False
    result: Result | None = None
    """Follows from the moves. It is kept so that thousands of games can be listed without playing them through."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    """Stays with the game, however its file is renamed or copied."""
    started: datetime = field(default_factory=now)
    saved: datetime = field(default_factory=now)

    def ending_in(self, outcome: Outcome | None) -> Self:
        return replace(self, result=Result(outcome.winners, outcome.score, outcome.honours) if outcome else None)
