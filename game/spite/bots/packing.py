"""Cards packed into integers, four bits at a time, which both Python and numpy handle quickly.

Only ranks are kept: 1 to 12, `KING` for any wild card, and 0 for no card.
"""

from collections.abc import Iterable

from game.spite.stacks import KING, QUEEN

Tally = int
"""How many cards there are of each rank, the aces in the lowest four bits."""
Stack = int
"""A side stack's ranks, the top card in the lowest four bits."""

ONE = (0, *(1 << 4 * i for i in range(KING)))
"""The tally of one card, by its rank."""
ALL = tuple(15 * one for one in ONE)
"""The bits of a tally that count a rank."""
NATURAL = ONE[KING] - 1
TOP = 15
IN_SIGHT = (1 << 4 * 14) - 1
"""A turn is planned with the top 14 cards of each side stack, so that one more still fits in 64 bits."""
AFTER = (0, *(rank % QUEEN + 1 for rank in range(1, KING)))
"""What a centre stack needs next. A cleared stack takes an ace again, so the ranks form a ring."""


def tally(ranks: Iterable[int]) -> Tally:
    return sum([ONE[rank] for rank in ranks])


def stack(ranks: Iterable[int]) -> Stack:
    """From the bottom card to the top one."""
    packed = 0
    for rank in ranks:
        packed = packed << 4 | rank
    return packed


def ranks_in(cards: Tally) -> list[int]:
    """Each rank once, from the highest."""
    ranks = []
    while cards:
        rank = cards.bit_length() + 3 >> 2
        ranks.append(rank)
        cards &= ONE[rank] - 1
    return ranks


def count(cards: Tally, rank: int) -> int:
    return cards >> 4 * (rank - 1) & 15


def size(cards: Tally) -> int:
    """For fewer than 15 cards: in base 16, as in casting out nines, the remainder is the sum of the digits."""
    return cards % 15
