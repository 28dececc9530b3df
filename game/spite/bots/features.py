"""What a network is told about a position, for many positions at once.

The ranks form a ring, so a card matters by its distance from a pay-off card or a centre stack, not by its own rank.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.spite.bots.chaining import LAYERS, TOP_THREE, fewest, gaps, nearness
from game.spite.bots.packing import NATURAL
from game.spite.bots.rings import ONES, Bools, Counts, Floats, Ints, Rings, depths, digits, rings, seen_from, turned
from game.spite.bots.search import PAID_OFF, STAGES, TO_DISCARD
from game.spite.stacks import HAND_SIZE, KING, QUEEN

COLUMNS = 20
"""A position is a row of integers: a `Stop`, then a `Duel`."""
BASIC, ALL = 359, 430
"""How many features Hard's network is given, and how many Expert's is."""
_SIDES = [3, 4, 5, 6, 14, 15, 16, 17]
_FEW = np.arange(6, dtype=np.int8)[:, None]
_HALF, _QUARTER = np.float32(0.5), np.float32(0.25)

Rows = list[NDArray[Any]]

# The tallies that describe a position. Side stacks are tallied by layer, from the top.
_HAND, _NEEDS, _UNSEEN, _GOAL, _FIRST, _SECOND, _THIRD, _THEIR_FIRST, _THEIR_SECOND, _THEIR_THIRD = range(10)
_FROM_MY_GOAL = [_NEEDS, _HAND, _FIRST, _SECOND, _THIRD, _THEIR_FIRST, _UNSEEN]
_FROM_THEIR_GOAL = [_NEEDS, _HAND, _FIRST, _SECOND, _THEIR_FIRST, _THEIR_SECOND, _THEIR_THIRD, _UNSEEN, _GOAL]
_NEIGHBOURS = np.array(
    [
        (lower, upper, gap % QUEEN)
        for lower, upper, steps in [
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
        for gap in steps
    ],
    np.uint16,
).T
"""Each counts the ranks in one tally that lie a given gap above a rank in another."""


def _step_down(upper: Ints, lower: Ints) -> Ints:
    """How many ranks a card is below the one that it covers; -1 unless both are natural."""
    return np.where((upper > 0) & (lower > 0) & (upper < KING) & (lower < KING), (lower - upper) % QUEEN, -1)


def _shapes() -> Ints:
    """By a side stack's top three cards, 16 marks of how well it is built, packed so that stacks add up."""
    first, second, third = LAYERS
    upper, lower = _step_down(first, second), _step_down(second, third)
    marks = [upper == gap for gap in (0, 1, 2, 3, 4, 11)] + [(upper > 4) & (upper < 8), (upper > 7) & (upper < 11)]
    marks += [lower == 0, lower == 1, lower == 2, lower > 2, (upper > 1) & (lower > 1), (upper > 1) & (lower == 0)]
    marks += [(first > 0) & (second == 0), first == 0]
    shapes: Ints = sum(mark.astype(np.int64) << 4 * i for i, mark in enumerate(marks))  # type: ignore[assignment]
    return shapes


_LAYERS, _SHAPES = ONES[LAYERS], _shapes()
_BREAKS = (_step_down(*LAYERS[:2]) > 1).astype(np.float32) + (_step_down(*LAYERS[1:]) > 1)


def features(positions: Ints, count: int) -> tuple[Floats, Bools]:
    """A column for each position; and whether its turn ends with a rival's last card in reach of the cards showing."""
    columns = np.ascontiguousarray(positions.T)
    hand, needs, to_draw = columns[:3]
    stage, goal, left, their_goal, their_left, their_hand_size, unseen = columns[7:14]
    paid = stage == PAID_OFF
    goal, left = goal * ~paid, left - paid
    sides = columns[_SIDES].reshape(2, 4, -1)
    tops = sides & TOP_THREE

    layers = _LAYERS.take(tops, axis=1).sum(axis=2)
    tallies = np.concatenate([[hand, needs, unseen, ONES[goal]], layers[:, 0], layers[:, 1]])
    wilds = (tallies >> 4 * QUEEN).astype(np.int8)
    tallies &= NATURAL
    ranks = rings(tallies)
    mine, theirs = seen_from(goal, tallies[_FROM_MY_GOAL]), seen_from(their_goal, tallies[_FROM_THEIR_GOAL])
    my_gaps, their_gaps = gaps(goal, tops[0], mine[1]), gaps(their_goal, tops[1]) - wilds[_THEIR_FIRST]
    my_wilds, has_goal = wilds[_HAND] + wilds[_FIRST], goal > 0

    breaks = (_BREAKS.take(sides >> 8 & TOP_THREE) + _BREAKS.take(sides >> 16 & TOP_THREE)).sum(axis=1)
    few, draws = _FEW[1:4], to_draw.astype(np.float32)
    rows: Rows = [
        *(*mine[:-1], mine[-1] * _QUARTER),
        *(*theirs[:-2], theirs[-2] * _QUARTER, theirs[-1]),
        *(wilds[:_UNSEEN], wilds[_UNSEEN] * _QUARTER, wilds[_UNSEEN + 1 :], wilds[_HAND] >= few[:2]),
        *(row * has_goal for row in nearness(my_gaps - my_wilds, mine[0]) + nearness(my_gaps, mine[0])[1:]),
        *nearness(their_gaps, theirs[0]),
        _neighbours(ranks) * _HALF,
        *digits(_SHAPES.take(tops).sum(axis=1), 16) * _HALF,
        *(depth * np.float32(0.2) for side in depths(sides) for depth in _in_order(*side)),
        breaks * 0.3,
        stage == np.array(STAGES)[:, None],
        (hand % 15).astype(np.int8) == _FEW,
        *(left == few, their_left == few),
        np.minimum(draws / (10 * few), 1),
        *(to_draw == 0, np.minimum(draws / 60, 1), their_goal == KING, their_hand_size / 5),
        *(np.minimum(left, 20) / 20, np.minimum(their_left, 20) / 20),
    ]
    if count == ALL:
        rows += _what_they_left(columns, their_gaps, theirs[0]) + _reach(ranks, my_wilds, wilds, their_goal)
    given_away = (fewest(their_gaps, theirs[0]) <= 0) & (their_left == 1) & (stage <= TO_DISCARD)
    return np.concatenate([row.reshape(-1, len(hand)) for row in rows], dtype=np.float32), given_away


def _in_order(a: Counts, b: Counts, c: Counts, d: Counts) -> list[Counts]:
    """Far quicker than sorting each position's four."""
    a, b, c, d = np.minimum(a, b), np.maximum(a, b), np.minimum(c, d), np.maximum(c, d)
    a, c, b, d = np.minimum(a, c), np.maximum(a, c), np.minimum(b, d), np.maximum(b, d)
    return [a, np.minimum(b, c), np.maximum(b, c), d]


def _neighbours(ranks: Rings) -> NDArray[np.uint8]:
    """How the cards lie in relation to one another, and how far runs from the centre stacks could go."""
    lower, upper, steps = _NEIGHBOURS
    pairs = ranks[lower] & turned(ranks[upper], steps[:, None])
    at_hand = ranks[[_FIRST, _THEIR_FIRST]]
    at_hand[0] |= ranks[_HAND]
    runs = at_hand & ranks[_NEEDS]
    at_hand |= ranks[[_SECOND, _THEIR_SECOND]]
    for _ in range(4):
        runs |= turned(runs, QUEEN - 1) & at_hand
    stuck = ranks[_HAND] & ~runs[0]
    counts: NDArray[np.uint8] = np.bitwise_count(np.concatenate([pairs, runs, stuck[None]]))
    return counts


def _what_they_left(columns: Ints, their_gaps: Counts, needs: Counts) -> Rows:
    """A rival who could have paid off would have, so a stack is less of a danger if they left it as it is."""
    their_goal, _, their_hand_size = columns[10:13]
    found, is_disturbed = seen_from(their_goal, columns[18]), columns[19] > 0
    new = ((needs > 0) & (found == 0)).view(np.int8)
    was, now, from_new = (fewest(their_gaps, stacks) for stacks in (found, needs, new))
    theirs_kept = (their_hand_size >= _FEW[1:HAND_SIZE]) * _HALF
    opened = (from_new <= _FEW[:4]) * (their_hand_size.astype(np.float32) / 4)
    frame = (was <= _FEW[:3]) & (now >= was) & (now <= _FEW[:3])
    return [
        *(new[[0, -1, -2, -3, -4]], was <= _FEW[:4], from_new <= _FEW[:4], now < was, theirs_kept, is_disturbed),
        *(opened, frame, frame * ~is_disturbed * theirs_kept.sum(axis=0), (now < was) & (now <= _FEW[1:4])),
    ]


def _reach(ranks: Rings, my_wilds: Counts, wilds: Counts, their_goal: Ints) -> Rows:
    """Which ranks each player could bring the centre to with the cards showing, and with one or two more wild ones."""
    near = ranks[[_FIRST, _THEIR_FIRST]]
    near[0] |= ranks[_HAND]
    usable = near | ranks[[_SECOND, _THEIR_SECOND]]
    reached = ranks[_NEEDS] | turned(ranks[_NEEDS] & near, QUEEN - 1)
    by_wilds = []
    for _ in range(5):
        for _ in range(4):
            reached = reached | turned(reached & usable, QUEEN - 1)
        by_wilds.append(reached)
        reached = reached | turned(reached, QUEEN - 1)
    held, table = np.stack([my_wilds, wilds[_THEIR_FIRST]]), np.stack(by_wilds)
    reach = table[:3] | table[1:4] * (held > 0) | table[2:] * (held > 1)
    blocked = np.stack([rings(ONES[their_goal]), ranks[_GOAL]])
    passed = turned(blocked, QUEEN - 1)
    return [
        np.bitwise_count(np.concatenate([table[:1], reach])) * _QUARTER,
        np.bitwise_count(np.stack([near, usable])) * _QUARTER,
        np.bitwise_count(ranks[_HAND] & ~np.stack([table[0, 0], *reach[:, 0]])) * _HALF,
        np.bitwise_count(ranks[_FIRST] & ~reach[:2, 0]) * _HALF,
        np.bitwise_count(reach[0, 0] & ~reach[:2, 1]) * _QUARTER,
        *(blocked & reach > 0, passed & reach > 0, (blocked & ranks[_NEEDS] > 0) & (blocked & near > 0)),
        *(my_wilds > _FEW[:4], np.bitwise_count(ranks[_HAND] & ranks[_THEIR_FIRST]) * _HALF),
    ]
