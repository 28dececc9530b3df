"""Spite & Malice's house rules and presets."""

from typing import Any, NamedTuple

from game.core.cards import DECK, JOKER, Cards
from game.core.options import Chosen, Option, one_of

SEAT_COUNTS = range(2, 7)
MAX_TARGET = 1000


class Options(NamedTuple):
    payoff: int = 20
    centre: int = 0
    """Zero leaves it to the number of players."""
    jokers: bool = False
    cutthroat: bool = False
    recycle: str = "later"
    empty_stock: str = "play_on"
    stalemate: str = "draw"
    forced_aces: bool = False
    target: int = 0

    def centre_stacks(self, seats: int) -> int:
        return self.centre or max(4, seats + 1)

    def pack(self, seats: int) -> Cards:
        return ((*DECK, JOKER, JOKER) if self.jokers else DECK) * seats


def options_from(chosen: Chosen) -> Options:
    """Fill in the defaults around the options that were chosen."""
    values: dict[str, Any] = dict(chosen)
    return Options(**values)


OPTIONS = (
    Option("payoff", 20, range(5, 31), (10, 13, 20, 26, 30)),
    Option("centre", 0, range(3, 8), (0, 3, 4, 5, 6, 7)),
    one_of("jokers", False, True),
    one_of("cutthroat", False, True),
    one_of("recycle", "later", "now"),
    one_of("empty_stock", "play_on", "draw"),
    one_of("stalemate", "draw", "fewest"),
    one_of("forced_aces", False, True),
    Option("target", 0, range(MAX_TARGET + 1), (0, 50)),
)

PRESETS: dict[str, Chosen] = {
    "standard": {},
    "quick": {"payoff": 10},
    "long": {"payoff": 30, "stalemate": "fewest"},
    "classic": {"jokers": True, "recycle": "now", "empty_stock": "draw"},
    "cutthroat": {"cutthroat": True},
    "three_stacks": {"centre": 3, "recycle": "now", "empty_stock": "draw", "stalemate": "fewest", "target": 50},
}
