"""The notation for a move: `SOURCE TARGET`, or `pass`."""

import re
from functools import lru_cache
from typing import NamedTuple

from game.core.cards import Card
from game.core.rules import Move

PASS: Move = "pass"

_NOTATION = re.compile(r"(?:hand:(?P<card>\w\w)|side:(?P<stack>[0-3])|payoff) (?P<to>centre|side|payoff):(?P<n>[0-9])")


class ParsedMove(NamedTuple):
    """A move taken apart. `card` goes with the source `hand`, and `stack` with the source `side`."""

    source: str
    card: Card
    stack: int
    target: str
    number: int


@lru_cache(maxsize=2048)
def parse(move: Move) -> ParsedMove | None:
    """Take a move apart. Returns `None` for a pass, or for text that is no move."""
    parts = _NOTATION.fullmatch(move)
    if not parts:
        return None
    source = "hand" if parts["card"] else "side" if parts["stack"] else "payoff"
    return ParsedMove(source, parts["card"] or "", int(parts["stack"] or 0), parts["to"], int(parts["n"]))
