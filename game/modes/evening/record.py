"""An evening as it is kept: what each person did in each of its games."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Annotated, Literal, Self

from msgspec import Meta

from game.core.decoding import between, entries
from game.modes.career.measures import Measurer
from game.records.record import Record, now
from game.records.setup import ProfileId

MOST_GAMES = 500
LONGEST_BREAK = timedelta(hours=10)
"""An evening is over once nobody has finished a game for this long."""

_Small = Annotated[int, between(0, 99)]


@dataclass(frozen=True)
class Performance:
    """How one person did in one game."""

    profile: ProfileId
    side: _Small
    place: Annotated[int, between(1, 99)]
    points: _Small
    """One for a win, and one more for each of its honours."""
    measures: dict[str, Annotated[int, between(0, 10**6)]] = field(default_factory=dict)
    """Those of the game's `awards` that are above zero."""


@dataclass(frozen=True)
class EveningGame:
    """A finished game, as far as the tally and the awards need it. Bots are left out."""

    id: str
    game: str
    people: Annotated[tuple[Performance, ...], entries(0, 12)]

    @classmethod
    def of(cls, record: Record) -> Self:
        """Measure a finished game."""
        setup = record.setup
        measured = Measurer.of(record)
        outcome = measured.timeline.outcome
        assert outcome
        people = []
        for seat, profile in setup.profiles.items():
            placing = next(placing for placing in measured.placings if seat in placing.seats)
            points = 1 + len(outcome.honours) if seat in outcome.winners else 0
            measures = {name: count for name in setup.rules.awards if (count := measured.seats[seat][name])}
            people.append(Performance(profile, setup.sides.index(placing.seats), placing.place, points, measures))
        return cls(record.id, setup.game, tuple(people))

    def performance(self, profile: str) -> Performance | None:
        return next((each for each in self.people if each.profile == profile), None)


@dataclass(frozen=True)
class Evening:
    """The games that two or more people have finished since the last evening ended, in order."""

    version: Literal[1] = 1
    id: Annotated[str, Meta(pattern="^[0-9a-f]{1,32}$", description="hexadecimal digits")] = field(
        default_factory=lambda: secrets.token_hex(8)
    )
    last_played: datetime = field(default_factory=now)
    games: Annotated[tuple[EveningGame, ...], entries(0, MOST_GAMES)] = ()

    @property
    def is_over(self) -> bool:
        """Whether the next game begins a new evening, since this one was left long ago, or is full."""
        is_left = abs(now().timestamp() - self.last_played.timestamp()) > LONGEST_BREAK.total_seconds()
        return bool(self.games) and (is_left or len(self.games) >= MOST_GAMES)

    def has(self, game_id: str) -> bool:
        return any(game.id == game_id for game in self.games)

    def games_played(self, profile: str) -> int:
        return len([game for game in self.games if game.performance(profile)])
