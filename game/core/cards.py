"""Cards are their own notation: a rank and a suit, as in `7H`, or `JK` for a joker."""

import hashlib
import struct
from collections.abc import Iterable

Card = str
Cards = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
JOKER: Card = "JK"
DECK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)


def shuffled(cards: Iterable[Card], *seed: int) -> Cards:
    """Shuffle by Fisher-Yates, fed by a hash, so that a seed means the same cards on any Python, for good."""
    pile = list(cards)
    noise = hashlib.shake_128("/".join(map(str, seed)).encode()).digest(8 * len(pile))
    for i, (number,) in enumerate(struct.iter_unpack("<Q", noise)):
        j = number % (i + 1)
        pile[i], pile[j] = pile[j], pile[i]
    return tuple(pile)


def without(cards: Cards, card: Card) -> Cards:
    """Return the cards less one copy of `card`."""
    i = cards.index(card)
    return cards[:i] + cards[i + 1 :]
