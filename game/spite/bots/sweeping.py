"""`search.ways` and `search.endings` for thousands of tables at once, a card at a time."""

from typing import NamedTuple

import numpy as np

from game.spite.bots.packing import AFTER, ONE, TOP
from game.spite.bots.rings import EACH_RANK, ONES, Bools, Ints, digits, present
from game.spite.bots.search import HAND, PAID_OFF, PAYOFF, TO_DISCARD, TO_DRAW, TURN_OVER
from game.spite.stacks import ACE, KING, QUEEN, SIDE_STACKS

_WILD_FROM_HAND = PAYOFF + 1
_FITS = np.array([*ONE[:KING], EACH_RANK])
"""By rank, the needs that a card meets."""
_BUILT = np.array([ONE[following] - one for one, following in zip(ONE, AFTER, strict=False)])
"""By need, what meeting it does to the tally of needs."""
_MIX = np.random.default_rng(0).integers(1 << 62, size=16) | 1
_TABLE_BITS, _RANK_BITS = 44, 38


class Sweep(NamedTuple):
    """The ways found, as a tree with a node for each card played."""

    tables: Ints
    """For each stop, in order."""
    stops: Ints
    """A column for each."""
    ends: Ints
    """Each stop's node."""
    parents: Ints
    plays: Ints
    """A column for each node: source, rank and need. Node 0 is the root of all, with no card."""

    def plays_to(self, stops: Ints) -> list[Ints]:
        """Card by card. Shorter ways begin with columns of rank 0."""
        nodes, plays = self.ends[stops], []
        while nodes.any():
            plays.append(self.plays[:, nodes])
            nodes = self.parents[nodes]
        return plays[::-1]


def fingerprints(columns: Ints) -> Ints:
    """A number for each column, which tells it from the others all but surely, even by its top bits alone."""
    mixed: Ints = ((columns ^ columns >> 29) * _MIX[: len(columns), None]).sum(axis=0)
    return mixed


def sweep(layouts: Ints, goals: Ints, forced_aces: bool, width: int) -> Sweep:
    """From a column for each table. Of its ways of each length `width` go on: those on the fewest centre stacks."""
    tables, nodes = np.arange(len(goals)), np.zeros(len(goals), np.int64)
    found, is_paid = digits(layouts[1], QUEEN), np.zeros(len(goals), bool)
    levels, parents, plays, count = [], [nodes[:1]], [np.zeros((3, 1), np.int64)], 1
    while True:
        to_draw = (layouts[0] == 0) & (layouts[2] > 0) & (nodes > 0)
        fits, is_forced = _fits(layouts, goals[tables], forced_aces)
        fits *= ~(is_paid | to_draw)
        stages = np.where(is_paid, PAID_OFF, np.where(to_draw, TO_DRAW, TO_DISCARD))
        levels.append(np.vstack([tables, nodes, layouts, stages])[:, is_paid | to_draw | ~is_forced])
        if not fits.any():
            break
        origins, layouts, play = _play_each(layouts, fits, goals[tables])
        tables, is_paid = tables[origins], play[0] == PAYOFF
        touched = np.maximum(found.take(tables, axis=1) - digits(layouts[1], QUEEN), 0).sum(axis=0)
        ranking = np.where(is_paid, 0, 24 + 2 * touched - (layouts[0] >> 4 * QUEEN))
        kept = _distinct(tables, ranking, layouts, width)
        parents.append(nodes[origins[kept]])
        plays.append(play.take(kept, axis=1))
        tables, layouts, is_paid = tables[kept], layouts.take(kept, axis=1), is_paid[kept]
        nodes = np.arange(count, count := count + len(kept))
    stops = np.hstack(levels)
    stops = stops.take(stops[0].argsort(kind="stable"), axis=1)
    return Sweep(stops[0], stops[2:], stops[1], np.concatenate(parents), np.hstack(plays))


def _fits(layouts: Ints, goals: Ints, forced_aces: bool) -> tuple[Ints, Bools]:
    """By source, the needs that it may meet; and whether the turn must go on."""
    needs, held, tops = present(layouts[1]), present(layouts[0]), layouts[3:] & TOP
    fits = np.vstack([_FITS[tops], held, _FITS[goals], ~held * (layouts[0] >= ONE[KING])]) & needs
    is_forced = fits[PAYOFF] > 0
    fits[:PAYOFF] *= ~is_forced
    fits[_WILD_FROM_HAND] *= ~is_forced
    if forced_aces:
        is_forced |= needs & (held | (tops == ACE).any(axis=0)) & ONE[ACE] > 0
    return fits, is_forced


def _play_each(layouts: Ints, fits: Ints, goals: Ints) -> tuple[Ints, Ints, Ints]:
    """For every play, the layout that it is made in, the one that it leaves, and the play."""
    sources, origins = fits.nonzero()
    needs, which = digits(fits[sources, origins], QUEEN).view(bool).nonzero()
    sources, origins, needs = sources[which], origins[which], needs + 1
    after = layouts.take(origins, axis=1)
    ranks = np.where(sources == HAND, needs, np.where(sources == PAYOFF, goals[origins], KING))
    dug = np.flatnonzero(sources < SIDE_STACKS)
    piles = after[3 + sources[dug], dug]
    ranks[dug], after[3 + sources[dug], dug] = piles & TOP, piles >> 4
    sources[sources == _WILD_FROM_HAND] = HAND
    after[0] -= ONES[ranks] * (sources == HAND)
    after[1] += _BUILT[needs]
    after[2] += QUEEN * (needs == QUEEN)
    return origins, after, np.stack([sources, ranks, needs])


def _distinct(tables: Ints, ranking: Ints, layouts: Ints, width: int) -> Ints:
    """Of each table's distinct layouts, the first `width` by their ranking."""
    keys = tables << _TABLE_BITS | ranking << _RANK_BITS | fingerprints(layouts) >> 26 & (1 << _RANK_BITS) - 1
    keys, firsts = np.unique(keys, return_index=True)
    keys >>= _TABLE_BITS
    is_kept = np.ones(len(keys), bool)
    is_kept[width:] = keys[width:] != keys[:-width]
    return firsts[is_kept]


def sweep_endings(layouts: Ints) -> tuple[Ints, Ints, Ints]:
    """For each distinct discard: whose it is, in order; its rank and side stack; and its stop. A pass has rank 0."""
    sides = layouts[3:]
    is_new = np.stack([(sides[:number] != sides[number]).all(axis=0) for number in range(SIDE_STACKS)])
    choices = (digits(layouts[0] << 4, KING + 1) > 0)[:, None] & is_new
    choices[0, 0] = layouts[0] == 0
    origins, ranks, numbers = choices.transpose(2, 0, 1).nonzero()
    after, each = np.vstack([layouts.take(origins, axis=1), np.full(len(origins), TURN_OVER)]), np.arange(len(origins))
    after[0] -= ONES[ranks]
    after[3 + numbers, each] = after[3 + numbers, each] << 4 * (ranks > 0) | ranks
    return origins, np.stack([ranks, numbers]), after


def best_of_each(owners: Ints, scores: np.ndarray) -> Ints:
    """Where each owner's highest score is. The owners are 0, 1, 2 and so on, in order, each at least once."""
    starts = np.flatnonzero(np.diff(owners, prepend=-1))
    best = np.flatnonzero(scores == np.maximum.reduceat(scores, starts)[owners])
    return best[np.searchsorted(best, starts)]
