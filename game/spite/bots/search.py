"""A beam search through a turn, as far as the next unknown card, for one game or for thousands at once.

A *result* is where a sequence of plays stops: a column of an observation's piles, and then the stage of the turn.
"""

from typing import NamedTuple

import numpy as np

from game.ai.arrays import Bools, Floats, Ints
from game.spite.bots.batch import HAND, ONE, PAYOFF, TOP, Observation, by_rank, legal_builds, may_end_turn, unpack
from game.spite.bots.features import PAID_OFF, TO_DISCARD, TO_DRAW, TURN_OVER
from game.spite.bots.network import ValueModel, card_worth
from game.spite.stacks import KING, QUEEN, SIDE_STACKS

Build = tuple[int, int, int]
"""A card's source, its rank, and the rank that its centre stack needs."""
Discard = tuple[int, int]
"""A rank, or 0 for a pass, and the side stack that it goes on."""

_WILD_IN_HAND = PAYOFF + 1
_NEEDS_CHANGE = ONE[np.arange(KING) % QUEEN + 1] - ONE[:KING]
_HASH_FACTORS = np.random.default_rng(0).integers(1 << 62, size=32) | 1
_GAME_SHIFT = 44
_PRIORITY_SHIFT = 38


class Builds(NamedTuple):
    """The results that playing to the centre can lead to, in order of game and then of cards played."""

    games: Ints
    results: Ints
    nodes: Ints
    """Each result's place in a tree that has a node for each card played. Node 0 is the root, with no card."""
    parents: Ints
    plays: Ints

    def plays_to(self, results: Ints) -> list[Ints]:
        """Return the plays that lead to these results, as `Batch.play` takes them."""
        nodes = self.nodes[results]
        plays = []
        while nodes.any():
            plays.append(self.plays[:, nodes])
            nodes = self.parents[nodes]
        return plays[::-1]

    def sequence(self, result: int) -> list[Build]:
        """Return the plays that lead to one result."""
        return [tuple(play[:, 0].tolist()) for play in self.plays_to(np.array([result]))]


class Discards(NamedTuple):
    """The results that ending the turn can lead to, in order of game, and the discard that leads to each."""

    games: Ints
    results: Ints
    discards: Ints


class Plans(NamedTuple):
    """The plans of many games, in order of game and then best first, with a column for each `Plan`."""

    games: Ints
    values: Floats
    results: Ints
    builds: Ints
    """The result among the search's `Builds` that each plan plays to the centre."""
    discards: Ints

    def take(self, columns: Ints) -> "Plans":
        return Plans._make(array.take(columns, axis=-1) for array in self)

    def to_list(self, builds: Builds) -> list["Plan"]:
        """Return each column as a `Plan`, given the builds that these were found among."""
        plays = {build: builds.sequence(build) for build in set(self.builds)}
        columns = zip(self.values, self.results.T.tolist(), self.builds, self.discards.T.tolist(), strict=True)
        return [Plan(value, result, plays[build], tuple(discard)) for value, result, build, discard in columns]


class Plan(NamedTuple):
    """One way to the end of the turn, or to the next unknown card."""

    value: float
    """The lead in pay-off cards that would give the same chance of winning."""
    result: list[int]
    plays: list[Build]
    discard: Discard = (0, 0)
    gain: float = 0
    """How much of the value the plan network has added."""

    @property
    def stage(self) -> int:
        return self.result[-1]


def find_builds(observation: Observation, width: int, has_played: bool = False) -> Builds:
    """Search each game's turn, keeping `width` sequences of each length: those on the fewest centre stacks.

    The pay-off card is played as soon as it fits, unless it leads up to one of a rival's last cards. A wild card from
    the hand never stands in for a natural one beside it. If the player `has_played`, an empty hand is about to draw.
    """
    piles, matchups, forced_aces = observation
    games = np.arange(piles.shape[1])
    nodes = np.zeros_like(games)
    has_paid = np.zeros(len(games), bool)
    needs_before = unpack(piles[1], QUEEN)
    may_hold = leads_to_a_last_card(matchups)
    found = []
    parents = [nodes[:1]]
    plays: list[Ints] = [np.zeros((3, 1), np.int64)]
    while True:
        payoffs = matchups[0, 0, games]
        must_draw = (piles[0] == 0) & (piles[2] > 0) & (has_played | (nodes > 0))
        builds = legal_builds(piles, payoffs) * ~(has_paid | must_draw)
        must_pay = (builds[PAYOFF] > 0) & ~may_hold[games]
        builds[:PAYOFF] *= ~must_pay
        builds[_WILD_IN_HAND] &= ~builds[HAND] * ~must_pay
        stages = np.where(has_paid, PAID_OFF, np.where(must_draw, TO_DRAW, TO_DISCARD))
        may_stop = ~must_pay
        if forced_aces.any():
            may_stop &= has_paid | must_draw | may_end_turn(piles, payoffs, forced_aces[games])
        found.append(np.concatenate([[games, nodes], piles, [stages]])[:, may_stop])
        if not builds.any():
            break
        origins, piles, play = _expand(piles, builds, payoffs)
        games = games[origins]
        stacks_changed = np.maximum(needs_before.take(games, axis=1) - unpack(piles[1], QUEEN), 0).sum(axis=0)
        priorities = np.where(play[0] == PAYOFF, 0, 24 + 2 * stacks_changed - (piles[0] >> 4 * QUEEN))
        kept = _first_distinct(games, priorities, piles, width)
        games = games[kept]
        piles = piles.take(kept, axis=1)
        has_paid = play[0, kept] == PAYOFF
        plays.append(play.take(kept, axis=1))
        parents.append(nodes[origins[kept]])
        nodes = nodes[-1] + 1 + np.arange(len(kept))
    columns = np.hstack(found)
    columns = columns.take(columns[0].argsort(kind="stable"), axis=1)
    return Builds(columns[0], columns[2:], columns[1], np.concatenate(parents), np.hstack(plays))


def leads_to_a_last_card(matchups: Ints) -> Bools:
    """Return whether the pay-off card is just below that of a rival who has one or two left, and won't win."""
    rank, size, their_rank, their_size = matchups[:, :4].transpose(1, 0, 2)
    is_below = ((their_rank - rank - 1) % QUEEN < 3) & (rank < KING) & (their_rank < KING)
    return np.asarray((is_below & (their_size <= 2) & (size > 1)).any(axis=0))


def _expand(piles: Ints, builds: Ints, payoffs: Ints) -> tuple[Ints, Ints, Ints]:
    """Make every one of the builds. Return the column that each was made in, the piles that it leaves, and the play."""
    sources, origins = builds.nonzero()
    needs, which = unpack(builds[sources, origins], QUEEN).view(bool).nonzero()
    needs = needs + 1
    sources = sources[which]
    origins = origins[which]
    after = piles.take(origins, axis=1)
    ranks = np.where(sources == HAND, needs, np.where(sources == PAYOFF, payoffs[origins], KING))
    from_side = np.flatnonzero(sources < SIDE_STACKS)
    ranks[from_side] = after[3 + sources[from_side], from_side] & TOP
    after[3 + sources[from_side], from_side] >>= 4
    sources[sources == _WILD_IN_HAND] = HAND
    after[0] -= ONE[ranks] * (sources == HAND)
    after[1] += _NEEDS_CHANGE[needs]
    after[2] += QUEEN * (needs == QUEEN)
    return origins, after, np.array([sources, ranks, needs])


def _first_distinct(games: Ints, priorities: Ints, piles: Ints, width: int) -> Ints:
    """Return the columns of each game's first `width` distinct piles, lowest priority number first."""
    keys = games << _GAME_SHIFT | priorities << _PRIORITY_SHIFT | hash_columns(piles) >> 26 & (1 << _PRIORITY_SHIFT) - 1
    firsts = np.unique(keys, return_index=True)[1]
    is_kept = np.ones(len(firsts), bool)
    is_kept[width:] = games[firsts[width:]] != games[firsts[:-width]]
    return firsts[is_kept]


def hash_columns(columns: Ints) -> Ints:
    """Return a number for each column that tells it from the others all but surely, even by its top bits alone."""
    hashes: Ints = ((columns ^ columns >> 29) * _HASH_FACTORS[: len(columns), None]).sum(axis=0)
    return hashes


def find_discards(piles: Ints) -> Discards:
    """Return every distinct discard in each game, or with an empty hand the pass."""
    sides = piles[3:]
    is_distinct = np.array([(sides[:number] != sides[number]).all(axis=0) for number in range(SIDE_STACKS)])
    choices = (by_rank(piles[0]) > 0)[:, None] & is_distinct
    choices[0, 0] = piles[0] == 0
    games, ranks, stacks = choices.transpose(2, 0, 1).nonzero()
    results = np.vstack([piles.take(games, axis=1), np.full(len(games), TURN_OVER)])
    each = np.arange(len(games))
    results[0] -= ONE[ranks]
    results[3 + stacks, each] = results[3 + stacks, each] << 4 * (ranks > 0) | ranks
    return Discards(games, results, np.array([ranks, stacks]))


def find_chain(observation: Observation, min_stock: int, width: int) -> list[Build]:
    """Return the fewest plays that pay off in one game, whatever is drawn on the way, or none.

    The hand may be emptied only if there are `min_stock` cards to draw.
    """
    piles = observation.piles.copy()
    may_draw = piles[2, 0] >= min_stock
    if may_draw:
        piles[2] = -1000  # With nothing to draw, the search goes on past an empty hand.
    builds = find_builds(Observation(piles, observation.matchups, np.zeros(1, bool)), width)
    chains = np.flatnonzero((builds.results[-1] == PAID_OFF) & (may_draw | (builds.results[0] > 0)))
    return builds.sequence(chains[0]) if len(chains) else []


def evaluate(model: ValueModel, found: Builds | Discards, observation: Observation) -> Floats:
    """Return the log-odds of winning from each result."""
    return model.log_odds(found.results, observation.matchups.take(found.games, axis=-1))


def log_odds_a_card(observation: Observation) -> Floats:
    """Return, for each game, what a pay-off card is worth against the rival who is nearest to winning."""
    return card_worth(observation.matchups[0, 1], observation.matchups[:, 3].min(axis=0))


def best_of_each(games: Ints, values: Floats) -> Ints:
    """Return where each game's highest value is. The games are 0, 1, 2 and so on, in order, each at least once."""
    starts = np.flatnonzero(np.diff(games, prepend=-1))
    best = np.flatnonzero(values == np.maximum.reduceat(values, starts)[games])
    return best[np.searchsorted(best, starts)]


def best_log_odds(model: ValueModel, observation: Observation, width: int, has_played: bool = False) -> Floats:
    """Return the log-odds of winning after each game's best builds, without trying the discards."""
    builds = find_builds(observation, width, has_played)
    values = evaluate(model, builds, observation)
    return values[best_of_each(builds.games, values)]


def top_of_each(games: Ints, values: Floats, count: int) -> Ints:
    """Return where each game's `count` highest values are, in order of game and then best first."""
    order = np.lexsort((-values, games))
    return order[np.arange(len(order)) - np.searchsorted(games[order], games[order]) < count]


def find_plans(model: ValueModel, observation: Observation, builds: Builds, count: int, discards: int) -> Plans:
    """Return each game's `count` best builds, each with up to `discards` of its best discards."""
    values = evaluate(model, builds, observation)
    best = top_of_each(builds.games, values, count)
    ending = best[builds.results[-1, best] == TO_DISCARD]
    best = best[builds.results[-1, best] != TO_DISCARD]
    plans = Plans(builds.games[best], values[best], builds.results[:, best], best, np.zeros((2, len(best)), np.int64))
    if len(ending):
        found = find_discards(builds.results[:-1, ending])
        values = evaluate(model, found, observation.take(builds.games[ending]))
        made = ending[found.games]
        ended = Plans(builds.games[made], values, found.results, made, found.discards)
        ended = ended.take(top_of_each(found.games, values, discards))
        plans = Plans._make(np.hstack(columns) for columns in zip(plans, ended, strict=True))
    plans = plans._replace(values=plans.values / log_odds_a_card(observation)[plans.games])
    return plans.take(np.lexsort((-plans.values, plans.games)))


def best_plans(model: ValueModel, observation: Observation, width: int, count: int, discards: int) -> list[Plan]:
    """Return the plans that `find_plans` finds in one game, best first."""
    builds = find_builds(observation, width)
    return find_plans(model, observation, builds, count, discards).to_list(builds)
