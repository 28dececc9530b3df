"""How near a pay-off card is: the cards that a chain up to it still lacks, for many positions at once."""

import numpy as np

from game.spite.bots.packing import TOP
from game.spite.bots.rings import Counts, Ints
from game.spite.stacks import KING, QUEEN

TOP_THREE = 0xFFF
FARTHEST = 8
"""The longest chain that is worked out: one byte of a 64-bit word for each length."""
LAYERS = np.array([np.arange(TOP_THREE + 1) >> shift & TOP for shift in (0, 4, 8)])
"""By a side stack's top three cards, their ranks from the top."""


def _supplies() -> Ints:
    """By pay-off rank and a side stack's top three cards, what the stack gives to a chain of each length.

    Byte `n` is for the chain of `n + 1` cards, and its bit `d` for the card `d + 1` below the pay-off card.
    """
    goals = np.arange(KING + 1)[:, None, None]
    ceiling = np.arange(1, FARTHEST + 1) + np.zeros((KING + 1, TOP_THREE + 1, 1), np.int8)
    given = np.zeros(ceiling.shape, np.uint8)
    for layer in LAYERS:
        rank = layer[None, :, None]
        below = (goals - rank) % QUEEN
        fits = (rank > 0) & (rank < KING) & (below > 0) & (below <= ceiling)
        given |= fits * (1 << below >> 1).astype(np.uint8)
        ceiling = np.where(fits, below - 1, ceiling * (rank == KING))
    return given.view(np.int64).ravel()


_SUPPLIES = _supplies()
_LENGTHS = np.arange(1, FARTHEST + 1, dtype=np.int8)[:, None]
_SPANS = ((1 << np.arange(1, FARTHEST + 1)) - 1).astype(np.uint8)[:, None]
_BITS = (1 << np.arange(FARTHEST)).astype(np.uint8)[:, None]
_FEW = np.arange(5, dtype=np.int8)[:, None]


def below(counts: Counts) -> Counts:
    """Of counts seen from a pay-off card, those of the ranks that a chain may need, going down."""
    return counts[: -FARTHEST - 1 : -1]


def gaps(goals: Ints, tops: Ints, hand: Counts | None = None) -> Counts:
    """For a chain of each length, how many cards neither the hand nor the side stacks supply, wild ones aside."""
    supplies = np.bitwise_or.reduce(_SUPPLIES.take(tops + goals * (TOP_THREE + 1)))
    supplied = np.ascontiguousarray(supplies.view(np.uint8).reshape(-1, FARTHEST).T)
    if hand is not None:
        supplied |= np.bitwise_or.reduce((below(hand) > 0) * _BITS) & _SPANS
    lacking: Counts = _LENGTHS - np.bitwise_count(supplied).view(np.int8)
    return lacking


def fewest(lacking: Counts, needs: Counts) -> Counts:
    """The gaps in the best chain from any of these centre stacks."""
    least: Counts = np.maximum(lacking, (below(needs) == 0) * np.int8(FARTHEST)).min(axis=0) * (needs[0] == 0)
    return least


def nearness(lacking: Counts, needs: Counts) -> list[np.ndarray]:
    """For the network: from the centre stacks as they may become, and as they are."""
    chances = (256 >> np.maximum(lacking, 0).astype(np.uint16)) * np.float32(1 / 256)
    by_stack = chances * below(needs)
    return [chances, fewest(lacking, needs) <= _FEW, by_stack.sum(axis=0, keepdims=True), by_stack[:4]]
