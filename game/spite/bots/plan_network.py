"""A network that foretells how far play-outs would change the values of a position's best plans.

It sees the twelve ranks as a ring, and treats each alike, so what it learns of one run of cards holds for every other.
It is too slow to be asked about every result of a search, so it is asked about the finished plans alone.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.ai.arrays import Floats, Ints
from game.ai.network import WEIGHTS, Network, read_weights, relu
from game.spite.bots.batch import Observation
from game.spite.bots.features import EXPERT_FEATURES, features, rank_features
from game.spite.bots.network import ValueModel, to_chance, to_positions
from game.spite.bots.search import Plan, Plans, find_builds, find_plans, log_odds_a_card

PLAN_WEIGHTS_FILE = WEIGHTS / "spite_plans.npz"
WINDOWS = ((-2, -1, 0, 1, 2), (-4, -2, 0, 2, 4), (-2, -1, 0, 1, 2))
"""For each layer round the ring, the neighbours that a rank hears from."""
MARKED = 3
"""The ring is summed up at the ranks that so many of the first `rank_features` mark, and over all ranks."""
_MAX_DEFICIT = 0.7
_MIN_SUSPENSE = 0.03


class PlanNetwork(NamedTuple):
    """The parts of the network, in the order in which they are used."""

    whole: Network
    """It reads the features that Expert's network does."""
    to_ranks: Network
    ranks: Network
    ring_0: Network
    ring_1: Network
    ring_2: Network
    summary: Network
    gain: Network

    def outputs(self, positions: Ints) -> Floats:
        """Return what each position would gain, in pay-off cards. Only those of one game can be compared."""
        by_rank = rank_features(positions).astype(np.float32, order="C")
        whole = relu(self.whole.outputs(features(positions, EXPERT_FEATURES)[0]))
        ring = relu(self.ranks.outputs(by_rank) + self.to_ranks.outputs(whole))
        for layer, window in zip((self.ring_0, self.ring_1, self.ring_2), WINDOWS, strict=True):
            ring += relu(layer.outputs(np.concatenate([np.roll(ring, -step, axis=0) for step in window], axis=2)))
        marked = by_rank[..., :MARKED].transpose(1, 2, 0) @ ring.swapaxes(0, 1)
        summary = self.summary.outputs(np.hstack([whole, marked.reshape(len(whole), -1), ring.mean(axis=0)]))
        return self.gain.outputs(relu(summary))[:, 0]


@cache
def load_plan_network(path: Path = PLAN_WEIGHTS_FILE) -> PlanNetwork:
    arrays = read_weights(path)
    return PlanNetwork._make(Network.from_arrays(arrays, name) for name in PlanNetwork._fields)


def contenders(observation: Observation, plans: Plans) -> Ints:
    """Return where the plans are that vie to be the best in a game that is still open. The network knows no others."""
    best = plans.values[np.searchsorted(plans.games, plans.games)]
    chances = to_chance(best * log_odds_a_card(observation)[plans.games])
    is_close = (plans.values > best - _MAX_DEFICIT) & (chances * (1 - chances) > _MIN_SUSPENSE)
    return np.flatnonzero(is_close & (np.bincount(plans.games, is_close)[plans.games] > 1))


def foretold_gains(model: ValueModel, observation: Observation, plans: Plans) -> Floats:
    """Return how many pay-off cards the network adds to each plan. Those of one game add up to nothing."""
    gains = np.zeros(len(plans.games))
    if len(close := contenders(observation, plans)):
        games, results = plans.games[close], plans.results[:, close]
        matchups = observation.matchups[..., games]
        by_rival = load_plan_network().outputs(to_positions(results, matchups)).reshape(-1, len(close))
        gains[close] = (model.rivals_shares(results, matchups) * by_rival).sum(axis=0)
        gains[close] -= np.bincount(games, gains[close])[games] / np.bincount(games)[games]
    return gains


def adjusted_plans(model: ValueModel, observation: Observation, width: int, count: int, discards: int) -> list[Plan]:
    """Return one game's `best_plans`, best first, with what the network foretells added to each contender."""
    builds = find_builds(observation, width)
    plans = find_plans(model, observation, builds, count, discards)
    pairs = zip(plans.to_list(builds), foretold_gains(model, observation, plans), strict=True)
    adjusted = [plan._replace(value=plan.value + gain, gain=gain) for plan, gain in pairs]
    return sorted(adjusted, key=lambda plan: plan.value, reverse=True)
