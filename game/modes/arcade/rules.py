"""One game's arcade, as `seeds/arcade/GAME.toml` describes it: its rounds, and what earns points and time."""

import hashlib
import tomllib
from functools import cache
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct

from game.core.cards import shuffled
from game.core.files import SEEDS
from game.records.setup import FAMILY, GameSetup, Seat
from game.registry import GAMES, Level

PLAYER = 0
"""The person's seat."""
THINK_MS = 300
"""Expert's thinking time, which fits within the shortest delay."""


class Reward(Struct, frozen=True, forbid_unknown_fields=True):
    """What one kind of highlight is worth."""

    kind: str
    by: Literal["player", "side", "rival"] = "side"
    least: int = 0
    """The smallest size of highlight that counts."""
    points: int = 0
    points_per_size: int = 0
    seconds: float = 0
    steps: int = 0
    """How far it moves the multiplier, up or down."""
    forfeit: float = 0
    """The share of the score that each unit of its size takes away."""


class Stage(Struct, frozen=True, forbid_unknown_fields=True):
    """The rivals after so many wins."""

    level: Level
    delay: float
    """The seconds that a bot takes over the first move of a turn."""
    clock: float
    """The seconds that each rival starts a round with."""
    seconds_share: float
    """How much of a reward's seconds the player still gets."""


class Twist(Struct, frozen=True, forbid_unknown_fields=True):
    """What is different about one round."""

    options: dict[str, Any] = {}
    seats: int = 0
    partner: Level = "medium"


class Round(NamedTuple):
    """One round of a run, as it is announced."""

    number: int
    stage: Stage
    twist: str
    setup: GameSetup


class ArcadeRules(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of one game's file."""

    game: str
    options: dict[str, Any]
    bank: float
    """The seconds that a run starts with. Only a treat can raise the bank above this."""
    refill: float
    """The share of the player's thinking time that goes to each rival's clock."""
    win_points: int
    margin_points: int
    win_seconds: float
    loss_steps: int
    """What a lost round takes from the multiplier."""
    quick_moves: int
    """This many quick moves in a row are a step for the multiplier."""
    honours: tuple[Reward, ...]
    """What a win's honours pay, or a `shutout`, which leaves the rivals on nothing. Their size is its margin."""
    headline: str
    """The kind of highlight whose largest is told in a run's summary."""
    rewards: tuple[Reward, ...]
    stages: tuple[Stage, ...]
    twists: dict[str, Twist]

    def round(self, seed: int, number: int, wins: int, player: Seat) -> Round:
        """Return a run's round, counted from 1. The first has no twist, and the rest go through them all."""
        lap, place = divmod(number - 2, len(self.twists))
        name = shuffled(self.twists, seed, lap)[place] if number > 1 else ""
        twist = self.twists.get(name, Twist())
        stage = self.stages[min(wins, len(self.stages) - 1)]
        rules = GAMES[self.game]
        count = twist.seats or rules.seat_counts[0]
        own_side = next(side for side in rules.sides(count) if PLAYER in side)
        family: Any = shuffled(FAMILY, seed)
        bots = (
            Seat(twist.partner if seat in own_side else stage.level, character=family[(number + seat) % len(family)])
            for seat in range(1, count)
        )
        deal = int.from_bytes(hashlib.sha256(f"{seed}/{number}".encode()).digest()[:6])
        setup = GameSetup(self.game, (player, *bots), self.options | twist.options, deal, think_ms=THINK_MS)
        return Round(number, stage, name, setup)


def has_arcade(game: str) -> bool:
    return (SEEDS / "arcade" / f"{game}.toml").exists()


@cache
def arcade_rules(game: str) -> ArcadeRules:
    data = tomllib.loads((SEEDS / "arcade" / f"{game}.toml").read_text(encoding="utf-8"))
    return msgspec.convert(data | {"game": game}, ArcadeRules)
