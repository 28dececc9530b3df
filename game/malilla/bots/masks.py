"""Cards as numbers and sets of cards as bit masks, with trumps always the first suit.

A card's number is 16 × suit + strength, so a 64-bit mask is also four 16-bit holdings, one a suit.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.cards import SUITS, Card
from game.malilla.tricks import LOW_TO_HIGH, PACK, RANK_POINTS, STRENGTH

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]

RANKS = len(LOW_TO_HIGH)
TRUMPS = (1 << RANKS) - 1
"""The whole of the first suit."""
NUMBERS = np.array([16 * suit + strength for suit in range(4) for strength in range(RANKS)])
WHOLE_PACK = sum(1 << int(number) for number in NUMBERS)
PLAIN_SEVENS = sum(1 << 16 * suit + RANKS - 1 for suit in (1, 2, 3))


def _by_card(values: Iterable[int]) -> Ints:
    table = np.zeros(64, np.int64)
    table[NUMBERS] = list(values)
    return table


BIT = _by_card(1 << NUMBERS)
SUIT = _by_card(TRUMPS << NUMBERS // 16 * 16)
ABOVE = SUIT & -2 * BIT
BEATERS = ABOVE | np.where(SUIT == TRUMPS, 0, TRUMPS)
"""The cards that would take a trick over from this one."""
WORTH = _by_card(RANK_POINTS.get(rank, 0) for rank in LOW_TO_HIGH * 4)


@cache
def numbering(trump: str) -> dict[Card, int]:
    suits = sorted(SUITS, key=lambda suit: suit != trump)
    return {card: 16 * suits.index(card[1]) + STRENGTH[card] for card in PACK}


def mask_of(cards: Iterable[Card], trump: str) -> int:
    return sum(1 << numbering(trump)[card] for card in cards)


def holdings(masks: Ints) -> Ints:
    """Splits each mask into its four suits, along a new last axis."""
    return np.ascontiguousarray(masks, "<i8").view("<u2").reshape(*masks.shape, 4)


def only_card(masks: Ints) -> Ints:
    """The number of the card in each mask that holds just one."""
    cards: Ints = np.bitwise_count(masks - 1).astype(np.int64)
    return cards
