"""Who sits in a seat: a person here or on a phone, a built-in level, or `cmd:` and an outside bot's command."""

import re
import secrets
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from game.core.errors import BadInput, quoted
from game.core.options import Chosen
from game.core.rules import AnyGame
from game.registry import LEVELS

HUMAN = "human"
PHONE = "phone"
PEOPLE = (HUMAN, PHONE)
OUTSIDE = "cmd:"

# A comma inside quotes belongs to an outside bot's command.
_ENTRY = re.compile(r"""(?:"[^"]*"|'[^']*'|[^,])*""")


def read_players(text: str) -> tuple[str, ...]:
    players, at = [], 0
    while at <= len(text) and (entry := _ENTRY.match(text, at)):
        players.append(_read_player(entry[0].strip()))
        at = entry.end() + 1
    return tuple(players)


def _read_player(entry: str) -> str:
    if entry.lower().startswith(OUTSIDE):
        if command := entry[len(OUTSIDE) :].strip():
            return OUTSIDE + command
        raise BadInput(f"a {OUTSIDE} seat needs a command after the colon")
    if entry.lower() not in (*PEOPLE, *LEVELS):
        raise BadInput(f"a seat is {', '.join((*PEOPLE, *LEVELS))} or {OUTSIDE}COMMAND, not {quoted(entry)}")
    return entry.lower()


class Pace(NamedTuple):
    delay: float
    """Seconds before a bot's first move of a turn, at normal speed. Each further move in that turn waits less."""
    think_ms: int


PACES = {"brisk": Pace(0.35, 300), "steady": Pace(0.65, 1000), "thoughtful": Pace(1.2, 3000)}
HANDS = ("covered", "peek", "open")
"""The ways to treat hands at a screen that several people share."""
LONGEST_NAME = 40
DEAL_NUMBERS = range(-(2**63), 2**64)


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


@dataclass(frozen=True)
class GameSetup:
    game: AnyGame
    players: tuple[str, ...]
    options: Chosen = field(default_factory=dict)
    seed: int = field(default_factory=fresh_seed)
    pace: Pace = PACES["steady"]
    clock: str = "none"
    names: tuple[str, ...] = ()
    """A seat whose name is empty, or missing, goes by a default one."""
    hands: str = HANDS[0]

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player in PEOPLE]

    @property
    def at_screen(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player == HUMAN]

    def moved_along(self, seats: int) -> Self:
        """Everyone sits that many seats further round."""
        order = [(seat - seats) % len(self.players) for seat in range(len(self.players))]
        return replace(self, players=tuple(self.players[seat] for seat in order), names=tuple(map(self.name, order)))

    def name(self, seat: int) -> str:
        return self.names[seat].strip() if seat < len(self.names) else ""
