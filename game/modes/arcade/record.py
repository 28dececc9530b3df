"""A run as it is kept: its seed, and what was done in each round. Everything else follows from these."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta

from game.core.decoding import entries
from game.core.rules import Move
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
    """Everything that is saved of a run. docs/arcade.md describes each field."""

    game: str
    profile: ProfileId
    name: str = ""
    seed: int = field(default_factory=fresh_seed)
    rounds: Annotated[tuple[RoundRecord, ...], entries(1, MOST_ROUNDS)] = (RoundRecord(),)
    thinking_ms: Milliseconds = 0
    """The time used so far on the move that the player has yet to make."""
    given_up: bool = False
    assisted: bool = False
    score: int = 0
    is_over: bool = False
    """These two follow from the rounds, and are kept so that runs can be sorted without replaying them all."""
    id: Annotated[str, Meta(pattern="^[0-9a-f]{1,32}$", description="a run's id")] = field(
        default_factory=lambda: secrets.token_hex(8)
    )
    saved: datetime = field(default_factory=now)
    version: Literal[1] = 1
