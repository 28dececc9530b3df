"""Who sits down to play what, and how fast."""

import secrets
from dataclasses import dataclass, field
from typing import NamedTuple

from game.options import Chosen
from game.players import HUMAN
from game.rules import AnyGame


class Pace(NamedTuple):
    delay: float
    """Seconds before a bot's first move of a turn, at normal speed. Each further move in that turn waits less."""
    think_ms: int


PACES = {"brisk": Pace(0.35, 300), "steady": Pace(0.65, 1000), "thoughtful": Pace(1.2, 3000)}


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


@dataclass(frozen=True)
class Sitting:
    game: AnyGame
    players: tuple[str, ...]
    options: Chosen = field(default_factory=dict)
    seed: int = field(default_factory=fresh_seed)
    pace: Pace = PACES["steady"]
    clock: str = "none"

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player == HUMAN]
