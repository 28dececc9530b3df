"""A game as it is kept: its set-up, and the moves since."""

import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Literal, Self

from game.core.decoding import between
from game.core.events import Outcome
from game.core.rules import Move
from game.records.setup import GameSetup
from game.registry import Level

Substitute = Literal["clock", Level]
"""What made a move in place of the seat's own player."""
Milliseconds = Annotated[int, between(0, 10**10)]
LAST_FINISH_NUMBER = 10**12


@dataclass(frozen=True)
class Result:
    """Which seats won, each side's score, and the winners' honours."""

    winners: tuple[int, ...]
    score: tuple[Annotated[int, between(-(10**6), 10**6)], ...]
    honours: tuple[str, ...] = ()

    @classmethod
    def of(cls, outcome: Outcome | None) -> Self | None:
        return cls(outcome.winners, outcome.score, outcome.honours) if outcome else None


def now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Record:
    """Everything that is saved of a game. docs/stored_data.md describes each field."""

    setup: GameSetup
    moves: tuple[Move, ...] = ()
    made_by: dict[int, Substitute] = field(default_factory=dict)
    """The moves, by index, that the seat's own player did not make."""
    left_ms: tuple[Milliseconds, ...] = ()
    used_ms: tuple[tuple[Milliseconds, ...], ...] = ()
    """For each seat, the time used in each of its turns. Undo doesn't give it back."""
    played_ms: Milliseconds = 0
    """How long the game has been played for, without its pauses. A game from version 1 doesn't know."""
    helped: tuple[int, ...] = ()
    """The seats whose people took help, or had seen the cards."""
    bot_failed: bool = False
    """Whether another bot, or the clock, had to move for a bot."""
    may_be_left: bool = False
    """Whether it was begun in a release in which leaving cost nothing, so that nobody is asked to finish it."""
    finish_number: Annotated[int, between(0, LAST_FINISH_NUMBER)] = 0
    """Its place among the household's games in the order of finishing, which no clock can change, or 0 if unknown."""
    resigned: int | None = None
    out_of_time: bool = False
    """Whether the seat that `resigned` did so by running out of time on the sudden clock."""
    result: Result | None = None
    """It follows from the moves, and is kept so that thousands of games can be listed without replaying them."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    """It stays with the game, however the file is renamed or copied."""
    started: datetime = field(default_factory=now)
    saved: datetime = field(default_factory=now)

    @property
    def assisted(self) -> bool:
        return bool(self.helped) or self.bot_failed
