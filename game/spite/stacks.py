"""Which cards go on which piles."""

from game.core.cards import DECK, JOKER, RANKS, Card, Cards

HAND_SIZE = 5
SIDE_STACKS = 4
ACE, QUEEN, KING = 1, 12, 13

RANK = {card: RANKS.index(card[0]) + 1 for card in DECK} | {JOKER: KING}
"""Each card's rank, with the ace low. A joker ranks with a king, and both are wild in the centre."""


def is_wild(card: Card) -> bool:
    return RANK[card] == KING


def needs(stack: Cards) -> int:
    """Return the rank that a centre stack takes next."""
    return len(stack) + 1


def fits(card: Card, stack: Cards) -> bool:
    return RANK[card] in (KING, len(stack) + 1)


def loads(card: Card, top: Card) -> bool:
    """Say whether Cutthroat lets `card` be put on an opponent's pay-off card."""
    return JOKER not in (card, top) and card[1] == top[1] and abs(RANK[card] - RANK[top]) == 1
