"""What the network is told about a position, for many positions at once.

The ranks form a ring, so a card matters by its distance from a pay-off card or a centre stack, not by its own rank.
"""

import numpy as np
from numpy.typing import NDArray

from game.spite.stacks import KING, QUEEN
from game.spite.strong.packing import NATURAL, ONE, TOP
from game.spite.strong.search import PAID_OFF, STAGES, TO_DISCARD

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

COLUMNS = 18
"""A position is a row of integers: a `Stop`, then a `Duel`."""
_SIDES = [3, 4, 5, 6, 14, 15, 16, 17]
_TOP_THREE = 0xFFF
_FARTHEST = 8
"""The longest chain to a pay-off card that is worked out: one byte of a 64-bit word for each length."""
_EACH_RANK = NATURAL // 15
_ONE = np.array([*ONE, 0, 0])

# The tallies that describe a position. Side stacks are tallied by layer, from the top.
_HAND, _NEEDS, _UNSEEN, _GOAL, _FIRST, _SECOND, _THIRD, _THEIR_FIRST, _THEIR_SECOND, _THEIR_THIRD = range(10)
_FROM_MY_GOAL = [_NEEDS, _HAND, _FIRST, _SECOND, _THIRD, _THEIR_FIRST, _UNSEEN]
_FROM_THEIR_GOAL = [_NEEDS, _HAND, _FIRST, _SECOND, _THEIR_FIRST, _THEIR_SECOND, _THEIR_THIRD, _UNSEEN, _GOAL]
_NEIGHBOURS = np.array(
    [
        (lower, upper, gap % QUEEN)
        for lower, upper, gaps in [
            (_NEEDS, _NEEDS, (0, 1, 2)),
            (_NEEDS, _HAND, (-1, 0, 1, 2, 3)),
            (_NEEDS, _FIRST, (-1, 0, 1, 2, 3)),
            (_NEEDS, _SECOND, (0, 1, 2)),
            (_NEEDS, _THEIR_FIRST, (0, 1, 2)),
            (_HAND, _HAND, (0, 1, 2)),
            (_HAND, _FIRST, (-2, -1, 0, 1, 2)),
            (_HAND, _SECOND, (0, 1)),
            (_FIRST, _FIRST, (0, 1, 2)),
            (_FIRST, _SECOND, (0, 1)),
            (_FIRST, _THEIR_FIRST, (-1, 0, 1)),
            (_THEIR_FIRST, _THEIR_FIRST, (0, 1)),
        ]
        for gap in gaps
    ]
).T
"""Each counts the ranks in one tally that lie a given gap above a rank in another."""


def _layers() -> list[Ints]:
    codes = np.arange(_TOP_THREE + 1)
    return [codes >> shift & TOP for shift in (0, 4, 8)]


def _step_down(upper: Ints, lower: Ints) -> Ints:
    """How many ranks a card is below the one that it covers; -1 unless both are natural."""
    return np.where((upper > 0) & (lower > 0) & (upper < KING) & (lower < KING), (lower - upper) % QUEEN, -1)


def _shapes() -> Ints:
    """By a side stack's top three cards, 16 marks of how well it is built, packed so that stacks add up."""
    first, second, third = _layers()
    upper, lower = _step_down(first, second), _step_down(second, third)
    marks = [upper == gap for gap in (0, 1, 2, 3, 4, 11)] + [(upper > 4) & (upper < 8), (upper > 7) & (upper < 11)]
    marks += [lower == 0, lower == 1, lower == 2, lower > 2, (upper > 1) & (lower > 1), (upper > 1) & (lower == 0)]
    marks += [(first > 0) & (second == 0), first == 0]
    shapes: Ints = sum(mark.astype(np.int64) << 4 * i for i, mark in enumerate(marks))  # type: ignore[assignment]
    return shapes


def _supplies() -> Ints:
    """By pay-off rank and a side stack's top three cards, what the stack gives to a chain of each length.

    Byte `n` is for the chain of `n + 1` cards, and its bit `d` for the card `d + 1` below the pay-off card.
    """
    goals = np.arange(KING + 1)[:, None, None]
    ceiling = np.arange(1, _FARTHEST + 1) + np.zeros((KING + 1, _TOP_THREE + 1, 1), np.int8)
    given = np.zeros(ceiling.shape, np.uint8)
    for layer in _layers():
        rank = layer[None, :, None]
        below = (goals - rank) % QUEEN
        fits = (rank > 0) & (rank < KING) & (below > 0) & (below <= ceiling)
        given |= fits * (1 << below >> 1).astype(np.uint8)
        ceiling = np.where(fits, below - 1, ceiling * (rank == KING))
    return given.view(np.int64)[..., 0]


_LAYERS = _ONE[np.array(_layers())]
_SHAPES, _SUPPLIES = _shapes(), _supplies()
_BREAKS = (_step_down(*_layers()[:2]) > 1).astype(np.int64) + (_step_down(*_layers()[1:]) > 1)
_DIGITS = np.array([(byte & 15, byte >> 4) for byte in range(256)], np.float32).view(np.int64)[:, 0]
_LENGTHS = np.arange(1, _FARTHEST + 1, dtype=np.float32)[:, None]
_SPANS = ((1 << np.arange(1, _FARTHEST + 1)) - 1).astype(np.uint8)[:, None]
_BITS = (1 << np.arange(_FARTHEST)).astype(np.float32)


def features(positions: Ints) -> tuple[Floats, NDArray[np.bool_]]:
    """A column for each position; and whether its turn ends with a rival's last card in reach of the cards showing."""
    columns = np.ascontiguousarray(positions.T)
    hand, needs, to_draw = columns[:3]
    stage, goal, left, their_goal, their_left, their_hand_size, unseen = columns[7:14]
    paid = stage == PAID_OFF
    goal, left = goal * ~paid, left - paid
    sides = columns[_SIDES].reshape(2, 4, -1)
    tops = sides & _TOP_THREE

    layers = _LAYERS.take(tops, axis=1).sum(axis=2)
    tallies = np.concatenate([[hand, needs, unseen, _ONE[goal]], layers[:, 0], layers[:, 1]])
    wilds = (tallies >> 4 * QUEEN).astype(np.float32)
    tallies &= NATURAL
    mine, theirs = _seen_from(goal, tallies[_FROM_MY_GOAL]), _seen_from(their_goal, tallies[_FROM_THEIR_GOAL])
    mine[-1] *= 0.25
    theirs[-2] *= 0.25

    held = (_BITS @ np.minimum(mine[1, : -_FARTHEST - 1 : -1], 1)).astype(np.uint8)
    my_gaps, their_gaps = _gaps(goal, tops[0], held), _gaps(their_goal, tops[1], np.zeros_like(held))
    my_chains, _ = _chains(my_gaps - wilds[_HAND] - wilds[_FIRST], mine[0])
    natural_chains, _ = _chains(my_gaps, mine[0])
    their_chains, fewest = _chains(their_gaps - wilds[_THEIR_FIRST], theirs[0])
    wilds[_UNSEEN] *= 0.25

    depths = np.sort((np.frexp(sides)[1] + 3) >> 2, axis=1).reshape(8, -1)
    breaks = (_BREAKS[sides >> 8 & _TOP_THREE] + _BREAKS[sides >> 16 & _TOP_THREE]).sum(axis=1)
    few = np.arange(1, 4)[:, None]
    parts = [
        mine.reshape(-1, len(hand)),
        theirs.reshape(-1, len(hand)),
        wilds,
        wilds[_HAND] >= few[:2],
        my_chains * (goal > 0),
        natural_chains[_FARTHEST:] * (goal > 0),
        their_chains,
        _neighbours(tallies),
        _digits(_SHAPES[tops].sum(axis=1), 8).reshape(-1, len(hand)) * 0.5,
        depths * 0.2,
        breaks * 0.3,
        stage == np.array(STAGES)[:, None],
        hand % 15 == np.arange(6)[:, None],
        left == few,
        their_left == few,
        np.minimum(to_draw, 10 * few) / (10 * few),
        [to_draw == 0, np.minimum(to_draw, 60) / 60, their_goal == KING, their_hand_size / 5],
        [np.minimum(left, 20) / 20, np.minimum(their_left, 20) / 20],
    ]
    given_away = (fewest <= 0) & (their_left == 1) & (stage <= TO_DISCARD)
    return np.concatenate(parts, dtype=np.float32), given_away


def _turned(tallies: Ints, ranks: Ints | int) -> Ints:
    """Every card moved down the ring by a number of ranks."""
    return (tallies >> 4 * ranks | tallies << 4 * (QUEEN - ranks)) & NATURAL


def _digits(packed: Ints, length: int) -> Floats:
    """The counts in the lowest `length` bytes, by tally, count and position."""
    octets = np.ascontiguousarray(packed, "<i8").view(np.uint8).reshape(*packed.shape, 8)[..., :length]
    return np.ascontiguousarray(_DIGITS.take(octets).view(np.float32).transpose(0, 2, 1))


def _seen_from(goal: Ints, tallies: Ints) -> Floats:
    """Counts from the pay-off card's rank up, so that the last is of the rank just below it. None if it has no rank."""
    return _digits(_turned(tallies, (goal - 1) % QUEEN) * (goal % KING > 0), QUEEN // 2)


def _gaps(goal: Ints, tops: Ints, held: NDArray[np.uint8]) -> Floats:
    """For a chain of each length to the pay-off card, how many cards neither the hand nor the side stacks supply."""
    supplied = np.bitwise_or.reduce(_SUPPLIES[goal, tops]).view(np.uint8).reshape(-1, _FARTHEST).T
    gaps: Floats = _LENGTHS - np.bitwise_count(supplied | held & _SPANS)
    return gaps


def _chains(gaps: Floats, needs: Floats) -> tuple[Floats, Floats]:
    """How near the pay-off card is, from the centre stacks as they are and as they may become; and the fewest gaps."""
    gaps = np.maximum(gaps, 0)
    chances, stacks = np.exp2(-gaps), needs[: -_FARTHEST - 1 : -1]
    fewest = np.where(stacks > 0, gaps, _FARTHEST).min(axis=0) * (needs[0] == 0)
    parts = [chances, fewest <= np.arange(5)[:, None], (chances * stacks).sum(axis=0)[None], chances[:4] * stacks[:4]]
    return np.concatenate(parts, dtype=np.float32), fewest


def _neighbours(tallies: Ints) -> Floats:
    """How the cards lie in relation to one another, and how far runs from the centre stacks could go."""
    present = (tallies | tallies >> 1 | tallies >> 2) & _EACH_RANK
    lower, upper, gaps = _NEIGHBOURS
    pairs = present[lower] & _turned(present[upper], gaps[:, None])
    at_hand = present[[_FIRST, _THEIR_FIRST]]
    at_hand[0] |= present[_HAND]
    runs = at_hand & present[_NEEDS]
    at_hand |= present[[_SECOND, _THEIR_SECOND]]
    for _ in range(4):
        runs |= _turned(runs, QUEEN - 1) & at_hand
    stuck = present[_HAND] & ~runs[0]
    counts: Floats = np.bitwise_count(np.concatenate([pairs, runs, stuck[None]])) * np.float32(0.5)
    return counts
