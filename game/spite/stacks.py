"""Which cards go on which piles."""

from collections.abc import Iterable
from typing import TypeVar

from game.core.cards import DECK, JOKER, RANKS, Card, Cards

HAND_SIZE = 5
SIDE_STACKS = 4
ACE, QUEEN, KING = 1, 12, 13

RANK = {card: RANKS.index(card[0]) + 1 for card in DECK} | {JOKER: KING}
"""Each card's rank, with the ace low. A joker ranks with a king, and both are wild in the centre."""
STANDS_FOR = {card: frozenset(range(ACE, KING) if rank == KING else [rank]) for card, rank in RANK.items()}
"""The ranks that each card can be played as in the centre."""

T = TypeVar("T")


def is_wild(card: Card) -> bool:
    return RANK[card] == KING


def needs(stack: Cards) -> int:
    """Return the rank that a centre stack takes next."""
    return len(stack) + 1


def next_need(need: int) -> int:
    """Return the rank that a centre stack takes after that one. A stack that reaches the queen starts again."""
    return need % QUEEN + 1


def fits(card: Card, stack: Cards) -> bool:
    return needs(stack) in STANDS_FOR[card]


def gap(rank: int, wanted: Iterable[int]) -> int:
    """Return how many cards must go on the nearest of some stacks before that rank fits. A wild card always does."""
    return 0 if rank == KING else min([(rank - need) % QUEEN for need in wanted])


def loads(card: Card, top: Card) -> bool:
    """Say whether Cutthroat lets `card` be put on an opponent's pay-off card."""
    return JOKER not in (card, top) and card[1] == top[1] and abs(RANK[card] - RANK[top]) == 1


def replaced(piles: tuple[T, ...], number: int, pile: T) -> tuple[T, ...]:
    """Return the piles with another in the place of the one that has that number."""
    changed = [*piles]
    changed[number] = pile
    return tuple(changed)
