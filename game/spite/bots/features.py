"""What Spite & Malice's networks are told of a position: one player's cards, the centre, and one rival's.

A position is a column of integers: an observation's piles, the stage of the turn, and one matchup. After the queen a
centre stack takes an ace again, so a card is described by its distance from a pay-off card or a centre stack, and not
by its own rank.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.ai.arrays import Bools, Floats, Ints
from game.spite.bots.batch import NATURAL, ONE, TOP, hand_sizes, ranks_present, unpack
from game.spite.stacks import HAND_SIZE, KING, QUEEN

HARD_FEATURES = 382
EXPERT_FEATURES = 453
"""Hard's features come first."""
RANK_FEATURES = 36
TURN_OVER, TO_DISCARD, PAID_OFF, TO_DRAW = range(4)
"""The stages at which a plan can stop."""
TOP_THREE = 0xFFF
_MAX_CHAIN = 8
"""The longest chain that is worked out: one byte of a 64-bit word for each length."""

_Rows = list[NDArray[Any]]

_RANKS_BY_DEPTH = np.array([np.arange(TOP_THREE + 1) >> shift & TOP for shift in (0, 4, 8)])
"""By a side stack's top three cards, their ranks from the top."""


def _chain_cards() -> Ints:
    """Return, by pay-off rank and a side stack's top three cards, what the stack gives to a chain of each length.

    Byte `n` is for the chain of `n + 1` cards, and its bit `d` for the card `d + 1` below the pay-off card.
    """
    payoffs = np.arange(KING + 1)[:, None, None]
    farthest = np.arange(1, _MAX_CHAIN + 1) + np.zeros((KING + 1, TOP_THREE + 1, 1), np.int8)
    given = np.zeros(farthest.shape, np.uint8)
    for rank in _RANKS_BY_DEPTH[:, None, :, None]:
        below = (payoffs - rank) % QUEEN
        fits = (rank > 0) & (rank < KING) & (below > 0) & (below <= farthest)
        given |= fits * (1 << below >> 1).astype(np.uint8)
        farthest = np.where(fits, below - 1, farthest * (rank == KING))
    return given.view(np.int64).ravel()


def _step_down(upper: Ints, lower: Ints) -> Ints:
    """Return how many ranks a card is below the one that it covers, or -1 unless both are natural."""
    return np.where((upper > 0) & (lower > 0) & (upper < KING) & (lower < KING), (lower - upper) % QUEEN, -1)


def _stack_patterns() -> Ints:
    """Return, by a side stack's top three cards, 16 flags for how it is built, packed so that stacks add up."""
    first, second, third = _RANKS_BY_DEPTH
    upper = _step_down(first, second)
    lower = _step_down(second, third)
    flags = [upper == gap for gap in (0, 1, 2, 3, 4, 11)] + [(upper > 4) & (upper < 8), (upper > 7) & (upper < 11)]
    flags += [lower == 0, lower == 1, lower == 2, lower > 2, (upper > 1) & (lower > 1), (upper > 1) & (lower == 0)]
    flags += [(first > 0) & (second == 0), first == 0]
    patterns: Ints = (1 << 4 * np.arange(16)) @ np.array(flags)
    return patterns


def _stack_roles() -> Ints:
    """Return, by a side stack's top three cards, counts of the card that has each of twelve roles, if one has.

    The top card's role is what it covers. The next two cards' are how soon a run could go on to them.
    """
    first, second, third = _RANKS_BY_DEPTH
    step = _step_down(first, second)
    upper = np.where(first == KING, 0, step)
    lower = np.where(second == KING, 0, _step_down(second, third))
    is_in_order = (upper >= 0) & (upper < 3) & (lower >= 0) & (lower < 3)
    roles = [ONE[first] * flag for flag in (second == 0, step == 0, step == 1, step == 2)]
    roles += [ONE[first] - sum(roles), *(ONE[second] * (upper.clip(max=4) == gap) for gap in range(5))]
    return np.stack([*roles, ONE[third] * is_in_order, ONE[third] * ~is_in_order], axis=1)


_CHAIN_CARDS = _chain_cards()
_CHAIN_LENGTHS = np.arange(1, _MAX_CHAIN + 1, dtype=np.int8)[:, None]
_CHAIN_MASKS = ((1 << np.arange(1, _MAX_CHAIN + 1)) - 1).astype(np.uint8)[:, None]
_BITS = (1 << np.arange(_MAX_CHAIN)).astype(np.uint8)[:, None]
_COUNTS_BY_DEPTH = ONE[_RANKS_BY_DEPTH]
_PATTERNS = _stack_patterns()
_ROLES = _stack_roles()
_BREAKS = (_step_down(*_RANKS_BY_DEPTH[:2]) > 1).astype(np.float32) + (_step_down(*_RANKS_BY_DEPTH[1:]) > 1)
_SMALL = np.arange(6, dtype=np.int8)[:, None]
_EITHER_WAY = np.array([[-1], [1]], np.int8)
_HALF = np.float32(0.5)
_QUARTER = np.float32(0.25)
_WITHOUT_EIGHTS = NATURAL // 15 * 7
"""Masks the bit that each count takes from its neighbour when all are halved by one shift."""
_ALL_RANKS = (1 << QUEEN) - 1

# The groups of cards that describe a position. Side stacks are grouped by depth, from the top.
_HAND, _NEEDS, _UNSEEN, _PAYOFF, _FIRST, _SECOND, _THIRD, _THEIR_FIRST, _THEIR_SECOND, _THEIR_THIRD = range(10)
_FROM_MY_PAYOFF = [_NEEDS, _HAND, _FIRST, _SECOND, _THIRD, _THEIR_FIRST, _UNSEEN]
_FROM_THEIR_PAYOFF = [_NEEDS, _HAND, _FIRST, _SECOND, _THEIR_FIRST, _THEIR_SECOND, _THEIR_THIRD, _UNSEEN, _PAYOFF]
_GAPS = {
    (_NEEDS, _NEEDS): (0, 1, 2),
    (_NEEDS, _HAND): (-1, 0, 1, 2, 3),
    (_NEEDS, _FIRST): (-1, 0, 1, 2, 3),
    (_NEEDS, _SECOND): (0, 1, 2),
    (_NEEDS, _THEIR_FIRST): (0, 1, 2),
    (_HAND, _HAND): (0, 1, 2),
    (_HAND, _FIRST): (-2, -1, 0, 1, 2),
    (_HAND, _SECOND): (0, 1),
    (_FIRST, _FIRST): (0, 1, 2),
    (_FIRST, _SECOND): (0, 1),
    (_FIRST, _THEIR_FIRST): (-1, 0, 1),
    (_THEIR_FIRST, _THEIR_FIRST): (0, 1),
}
"""Each gap makes a feature: how many ranks in the second group lie that far above a rank in the first."""
_PAIRS = np.array([(*groups, gap % QUEEN) for groups, gaps in _GAPS.items() for gap in gaps], np.uint16).T


def features(positions: Ints, count: int) -> tuple[Floats, Bools]:
    """Return a row of features for each position, and whether it leaves a rival's last card in reach for certain."""
    positions = np.ascontiguousarray(positions)
    hand, needs, to_draw = positions[:3]
    stage, payoff, size, their_payoff, their_size, their_hand_size, unseen = positions[7:14]
    place, seats, covered, their_covered, is_cutthroat, can_load = unpack(positions[19], 6)
    paid = stage == PAID_OFF
    payoff = np.where(paid, covered, payoff)
    size = size - paid
    sides = np.array([positions[3:7], positions[14:18]])
    tops = sides & TOP_THREE

    by_depth = _COUNTS_BY_DEPTH.take(tops, axis=1).sum(axis=2)
    groups = np.concatenate([[hand, needs, unseen, ONE[payoff]], by_depth[:, 0], by_depth[:, 1]])
    wilds = (groups >> 4 * QUEEN).astype(np.int8)
    groups &= NATURAL
    ranks = _rank_sets(groups)
    mine = counts_from(payoff, groups[_FROM_MY_PAYOFF])
    theirs = counts_from(their_payoff, groups[_FROM_THEIR_PAYOFF])
    my_missing = missing_cards(payoff, tops[0], mine[1])
    their_missing = missing_cards(their_payoff, tops[1]) - wilds[_THEIR_FIRST]
    my_wilds = wilds[_HAND] + wilds[_FIRST]
    my_nearness = _nearness(my_missing - my_wilds, mine[0]) + _nearness(my_missing, mine[0])[1:]
    their_gap = fewest_missing(their_missing, theirs[0])
    depths = np.bitwise_count(ranks_present(sides)).view(np.int8)
    draws = to_draw.astype(np.float32)
    rows: _Rows = [
        *(*mine[:-1], mine[-1] * _QUARTER),
        *(*theirs[:-2], theirs[-2] * _QUARTER, theirs[-1]),
        *(wilds[:_UNSEEN], wilds[_UNSEEN] * _QUARTER, wilds[_UNSEEN + 1 :], wilds[_HAND] >= _SMALL[1:3]),
        *(row * (payoff > 0) for row in my_nearness),
        *_nearness(their_missing, theirs[0]),
        _neighbours(ranks) * _HALF,
        *unpack(_PATTERNS.take(tops).sum(axis=1), 16) * _HALF,
        *(depth * np.float32(0.2) for side in depths for depth in _sorted_four(*side)),
        (_BREAKS.take(sides >> 8 & TOP_THREE) + _BREAKS.take(sides >> 16 & TOP_THREE)).sum(axis=1) * 0.3,
        stage == _SMALL[:4],
        hand_sizes(hand).astype(np.int8) == _SMALL,
        *(size == _SMALL[1:4], their_size == _SMALL[1:4], np.minimum(draws / (10 * _SMALL[1:4]), 1)),
        *(to_draw == 0, np.minimum(draws / 60, 1), their_payoff == KING, their_hand_size / 5),
        *(np.minimum(size, 20) / 20, np.minimum(their_size, 20) / 20),
        *(place == _SMALL[2:], place == seats - 1, seats > _SMALL[2:], is_cutthroat, can_load, can_load * paid),
        *(covered * paid > 0, (covered - payoff) * (covered > 0) == _EITHER_WAY),
        *((their_covered - their_payoff) * (their_covered > 0) == _EITHER_WAY, their_covered == KING),
        *(their_size == _SMALL[4:], size == _SMALL[4:], (their_gap <= 0) & (their_size == 1)),
    ]
    if count == EXPERT_FEATURES:
        rows += _centre_changes(positions, their_missing, theirs[0]) + _reach(ranks, my_wilds, wilds, their_payoff)
    is_exposed = (their_gap <= 0) & (their_size == 1) & (stage <= TO_DISCARD)
    return np.concatenate([row.reshape(-1, len(hand)) for row in rows], dtype=np.float32).T, is_exposed


def rank_features(positions: Ints) -> Ints:
    """Return, by natural rank and position, a row that counts where the cards of that rank lie.

    The first three say whether it is the player's pay-off rank, the rival's, and one that the centre needs.
    """
    hand, needs = positions[:2]
    stage, payoff, _, their_payoff, _, _, unseen = positions[7:14]
    covered, their_covered = unpack(positions[19], 4)[2:]
    paid = stage == PAID_OFF
    sides = np.array([positions[3:7], positions[14:18]])
    groups = [
        [
            ONE[np.where(paid, covered, payoff)],
            ONE[their_payoff],
            ranks_present(needs),
            needs,
            ranks_present(hand),
            hand,
        ],
        [unseen >> 1 & _WITHOUT_EIGHTS, ONE[covered * ~paid], ONE[their_covered], ranks_present(positions[18])],
        *_ROLES[sides & TOP_THREE].sum(axis=1).swapaxes(1, 2),
        (ONE[sides >> 12 & TOP] + ONE[sides >> 16 & TOP]).sum(axis=1),
    ]
    return unpack(np.concatenate(groups), QUEEN).transpose(1, 2, 0)


def is_against_next(positions: Ints) -> Bools:
    """Return whether each position's rival is the next to play."""
    is_next: Bools = positions[19] & TOP == 1
    return is_next


def counts_from(payoffs: Ints, counts: Ints) -> Ints:
    """Unpack counts from the pay-off card's rank up, round to the rank just below it. All are 0 if it has no rank."""
    shift = 4 * np.maximum(payoffs - 1, 0)
    kept = NATURAL * ((payoffs > 0) & (payoffs < KING))
    return unpack((counts >> shift | counts << 4 * QUEEN - shift) & kept, QUEEN)


def missing_cards(payoffs: Ints, tops: Ints, hand: Ints | None = None) -> Ints:
    """Return, for a chain of each length, how many natural cards neither the hand nor the side stacks supply."""
    from_sides = np.bitwise_or.reduce(_CHAIN_CARDS.take(tops + payoffs * (TOP_THREE + 1)))
    supplied = np.ascontiguousarray(from_sides.view(np.uint8).reshape(-1, _MAX_CHAIN).T)
    if hand is not None:
        supplied |= np.bitwise_or.reduce((_below(hand) > 0) * _BITS) & _CHAIN_MASKS
    missing: Ints = _CHAIN_LENGTHS - np.bitwise_count(supplied).view(np.int8)
    return missing


def fewest_missing(missing: Ints, needs: Ints) -> Ints:
    """Return how many cards are missing from the best chain that starts at one of these centre stacks."""
    fewest: Ints = np.maximum(missing, (_below(needs) == 0) * np.int8(_MAX_CHAIN)).min(axis=0) * (needs[0] == 0)
    return fewest


def _below(counts: Ints) -> Ints:
    """Return the rows of `counts_from` that a chain may need, going down from the pay-off card."""
    return counts[: -_MAX_CHAIN - 1 : -1]


def _nearness(missing: Ints, needs: Ints) -> _Rows:
    """Describe how near a pay-off card is, from the centre stacks as they may become and as they are."""
    chances = (256 >> np.maximum(missing, 0).astype(np.uint16)) * np.float32(1 / 256)
    by_stack = chances * _below(needs)
    return [chances, fewest_missing(missing, needs) <= _SMALL[:5], by_stack.sum(axis=0), by_stack[:4]]


def _rank_sets(counts: Ints) -> Ints:
    """Return a 12-bit set of the natural ranks that are present."""
    bits = ranks_present(counts & NATURAL)
    bits = (bits | bits >> 3) & 0x030303030303
    bits = (bits | bits >> 6) & 0x000F000F000F
    return ((bits | bits >> 12 | bits >> 24) & _ALL_RANKS).astype(np.uint16)


def _rotated(ranks: Ints, steps: Ints | int = QUEEN - 1) -> Ints:
    """Move every rank in a set down by some steps, wrapping round. The default moves each one rank up."""
    return np.asarray((ranks >> steps | ranks << QUEEN - steps) & _ALL_RANKS, np.uint16)


def _sorted_four(a: Ints, b: Ints, c: Ints, d: Ints) -> list[Ints]:
    """Sort four arrays element by element, which is far quicker than `np.sort` on so short an axis."""
    lows = (np.minimum(a, b), np.minimum(c, d))
    highs = (np.maximum(a, b), np.maximum(c, d))
    middle = (np.maximum(*lows), np.minimum(*highs))
    return [np.minimum(*lows), np.minimum(*middle), np.maximum(*middle), np.maximum(*highs)]


def _neighbours(ranks: Ints) -> Ints:
    """Describe how the cards lie in relation to one another, and how far runs from the centre stacks could go."""
    lower, upper, gaps = _PAIRS
    pairs = ranks[lower] & _rotated(ranks[upper], gaps[:, None])
    usable = ranks[[_FIRST, _THEIR_FIRST]]
    usable[0] |= ranks[_HAND]
    runs = usable & ranks[_NEEDS]
    usable |= ranks[[_SECOND, _THEIR_SECOND]]
    for _ in range(4):
        runs |= _rotated(runs) & usable
    counts: Ints = np.bitwise_count(np.vstack([pairs, runs, ranks[_HAND] & ~runs[0]]))
    return counts


def _centre_changes(positions: Ints, their_missing: Ints, needs: Ints) -> _Rows:
    """Describe which stacks the turn has changed, since a rival who could have paid off from the others would have."""
    their_payoff, _, their_hand_size = positions[10:13]
    old = counts_from(their_payoff, positions[18])
    may_have_changed = positions[20] > 0
    new = ((needs > 0) & (old == 0)).view(np.int8)
    was, now, from_new = (fewest_missing(their_missing, stacks) for stacks in (old, needs, new))
    held = (their_hand_size >= _SMALL[1:HAND_SIZE]) * _HALF
    opened = (from_new <= _SMALL[:4]) * (their_hand_size.astype(np.float32) / 4)
    still_near = (was <= _SMALL[:3]) & (now >= was) & (now <= _SMALL[:3])
    return [
        *(new[[0, -1, -2, -3, -4]], was <= _SMALL[:4], from_new <= _SMALL[:4], now < was, held, may_have_changed),
        *(opened, still_near, still_near * ~may_have_changed * held.sum(axis=0), (now < was) & (now <= _SMALL[1:4])),
    ]


def _reach(ranks: Ints, my_wilds: Ints, wilds: Ints, their_payoff: Ints) -> _Rows:
    """Describe the ranks that each player could bring the centre to, with the cards showing and with more wild ones."""
    near = ranks[[_FIRST, _THEIR_FIRST]]
    near[0] |= ranks[_HAND]
    usable = near | ranks[[_SECOND, _THEIR_SECOND]]
    reached = ranks[_NEEDS] | _rotated(ranks[_NEEDS] & near)
    by_wilds = np.empty((5, *reached.shape), np.uint16)
    for spent in range(5):
        for _ in range(4):
            reached |= _rotated(reached & usable)
        by_wilds[spent] = reached
        reached |= _rotated(reached)
    held = np.array([my_wilds, wilds[_THEIR_FIRST]])
    reach = by_wilds[:3] | by_wilds[1:4] * (held > 0) | by_wilds[2:] * (held > 1)
    to_block = np.array([_rank_sets(ONE[their_payoff]), ranks[_PAYOFF]])
    return [
        np.bitwise_count(np.concatenate([by_wilds[:1], reach])) * _QUARTER,
        np.bitwise_count(np.array([near, usable])) * _QUARTER,
        np.bitwise_count(ranks[_HAND] & ~np.array([by_wilds[0, 0], *reach[:, 0]])) * _HALF,
        np.bitwise_count(ranks[_FIRST] & ~reach[:2, 0]) * _HALF,
        np.bitwise_count(reach[0, 0] & ~reach[:2, 1]) * _QUARTER,
        *(to_block & reach > 0, _rotated(to_block) & reach > 0, (to_block & ranks[_NEEDS] > 0) & (to_block & near > 0)),
        *(my_wilds > _SMALL[:4], np.bitwise_count(ranks[_HAND] & ranks[_THEIR_FIRST]) * _HALF),
    ]
