"""The learned chance of winning from a position, which is kept as log-odds.

A network is asked about one rival at a time, and gives the lead in pay-off cards that the player can expect to gain on
them. With the lead that they have, that makes the odds of losing to that rival, and those odds add up.
"""

from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from game.ai.arrays import Floats, Ints
from game.ai.network import WEIGHTS, Function, Network, read_weights
from game.core.deadline import Deadline
from game.spite.bots.features import PAID_OFF, features, is_against_next

WEIGHTS_FILE = WEIGHTS / "spite.npz"
CERTAIN = 12.0
"""The log-odds of a game that is won."""
_NEARLY_CERTAIN = 8.0
_EXPOSED = 0.7
"""The network counts on those in between to block a later rival's last card, so leaving it in reach costs this more."""
_HARDS_SHARE = 0.4
"""How much Hard's network counts in Expert's blend."""
_CHUNK = 1024
"""How many positions are valued at once: enough to keep numpy busy, and few enough to stay in the processor's cache."""


class ValueModel(NamedTuple):
    """What is learned for one level."""

    network: Function
    hold_odds: Floats
    """For each of `lookahead.card_kinds`, how much likelier than chance a player is to have kept it in hand."""
    deadline: Deadline = Deadline()
    """It is checked as positions are valued, which is where a search spends its time."""

    def log_odds(self, results: Ints, matchups: Ints) -> Floats:
        """Return the log-odds of winning from each result of a search, given a column of every matchup for each."""
        duels = self._by_rival(results, matchups)
        log_odds: Floats = -np.logaddexp.reduce(-duels) if len(matchups) > 1 else duels[0]
        return log_odds

    def rivals_shares(self, results: Ints, matchups: Ints) -> Floats:
        """Return, by rival and result, that rival's share of the chance of losing."""
        odds = np.exp(-self._by_rival(results, matchups))
        shares: Floats = odds / odds.sum(axis=0)
        return shares

    def _by_rival(self, results: Ints, matchups: Ints) -> Floats:
        positions = to_positions(results, matchups)
        starts = range(0, positions.shape[1], _CHUNK)
        duels = np.concatenate([self._duels(positions[:, start : start + _CHUNK]) for start in starts])
        return duels.reshape(len(matchups), -1)

    def _duels(self, positions: Ints) -> Floats:
        self.deadline.check()
        inputs, is_exposed = features(positions, self.network.inputs)
        size, their_size = pile_sizes(positions)
        duels = card_worth(size, their_size) * (their_size - size + self.network.outputs(inputs)[:, 0])
        duels -= _EXPOSED * is_exposed
        is_lost = is_exposed & is_against_next(positions)
        # What is certain is not left to the network, which only orders the ways of losing.
        duels = np.where(is_lost, 0.02 * duels - _NEARLY_CERTAIN, np.minimum(duels, _NEARLY_CERTAIN))
        return np.where(size, duels, CERTAIN)


class Blend(NamedTuple):
    """Expert's network and Hard's together. Their errors differ, so a mean of the two is nearer than either."""

    expert: Function
    hard: Function

    @property
    def inputs(self) -> int:
        return self.expert.inputs

    def outputs(self, inputs: Floats) -> Floats:
        hards = self.hard.outputs(inputs[:, : self.hard.inputs])
        return (1 - _HARDS_SHARE) * self.expert.outputs(inputs) + _HARDS_SHARE * hards


@cache
def load_model(level: Literal["hard", "expert"], path: Path = WEIGHTS_FILE) -> ValueModel:
    arrays = read_weights(path)
    hard = Network.from_arrays(arrays, "hard")
    network = hard if level == "hard" else Blend(Network.from_arrays(arrays, "expert"), hard)
    return ValueModel(network, arrays["hold_odds"])


def to_positions(results: Ints, matchups: Ints) -> Ints:
    """Return a position for each result against the next player, then for each against the one after, and so on."""
    return np.hstack([np.vstack([results, matchup]) for matchup in matchups])


def pile_sizes(positions: Ints) -> tuple[Ints, Ints]:
    """Return how many pay-off cards the player and the rival have left."""
    return positions[9] - (positions[7] == PAID_OFF), positions[11]


def card_worth(size: Ints, their_size: Ints) -> Floats:
    """Return what a lead of one card adds to the log-odds. It is more when there are fewer left to be lucky with."""
    worth: Floats = 0.85 / np.sqrt(np.maximum(size + their_size, 1))
    return worth


def to_chance(log_odds: Floats) -> Floats:
    chance: Floats = 1 / (1 + np.exp(-log_odds))
    return chance
