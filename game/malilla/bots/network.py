"""Malilla's learned networks.

The *policy* chooses a card, and sees only the mover's hand and public facts. The *critic* predicts the points still to
come from all four hands, and is only ever shown sampled deals.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.ai.arrays import Floats, Ints
from game.ai.network import WEIGHTS, Network, read_weights
from game.malilla.bots.batch import NUMBERS, PLAYS, RANKS, Batch, holdings, only_card
from game.malilla.bots.features import CRITIC_BYTES, critic_features, policy_features

WEIGHTS_FILE = WEIGHTS / "malilla.npz"
POINTS_AN_OUTPUT = 8
"""The critic learns best with outputs of about 1."""
_CHUNK = 512
"""How many rows are worked on at once, so that they stay in the processor's cache."""
_ILLEGAL = -1e4
_LEGAL_ONLY = np.where(np.arange(1 << RANKS)[:, None] >> np.arange(RANKS) & 1, 0, _ILLEGAL).astype(np.float32)


class Networks(NamedTuple):
    policy: Network
    suit_critic: Network
    """It describes one suit to the critic, which is given the trumps' description and the sum of the others'."""
    critic: Network


@cache
def load_networks(path: Path = WEIGHTS_FILE) -> Networks:
    arrays = read_weights(path)
    return Networks._make(Network.from_arrays(arrays, name) for name in Networks._fields)


def _to_inputs(rows: Ints) -> Floats:
    """Unpack rows of bytes into a network's inputs, one for each bit."""
    return np.unpackbits(np.asarray(rows, np.uint8)).reshape(-1, 8 * rows.shape[-1]).astype(np.float32)


def _outputs(network: Network, rows: Ints) -> Floats:
    outputs = np.empty((len(rows), len(network.biases[-1])), np.float32)
    for start in range(0, len(rows), _CHUNK):
        outputs[start : start + _CHUNK] = network.outputs(_to_inputs(rows[start : start + _CHUNK]))
    return outputs


class Choices(NamedTuple):
    """The games where the mover has more than one legal card, and a row for each suit that it may play there."""

    games: Ints
    slots: Ints
    """For each row, 4 × its place in `games` + its suit."""
    legal: Ints
    rows: Ints

    @classmethod
    def of(cls, batch: Batch, legal: Ints) -> "Choices":
        free = np.flatnonzero(legal & legal - 1)
        by_suit = holdings(legal[free]).ravel()
        slots = np.flatnonzero(by_suit)
        return cls(free, slots, by_suit[slots], policy_features(batch, free[slots >> 2], slots & 3))

    def by_card(self, outputs: Floats) -> Floats:
        """Return a logit for each of the forty cards in each game, from the policy's outputs."""
        logits = np.full((4 * len(self.games), RANKS), _ILLEGAL, np.float32)
        logits[self.slots] = outputs + _LEGAL_ONLY.take(self.legal, axis=0)
        return logits.reshape(-1, len(NUMBERS))

    def logits(self, policy: Network) -> Floats:
        """Return the policy's logit for each of the forty cards in each game."""
        return self.by_card(_outputs(policy, self.rows))


def softmax(logits: Floats) -> Floats:
    odds: Floats = np.exp(logits - logits.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def policy_cards(policy: Network, batch: Batch) -> Ints:
    """Return the policy's favourite card in each game."""
    legal = batch.legal()
    cards = only_card(legal)
    if batch.played < PLAYS - 4:
        choices = Choices.of(batch, legal)
        cards[choices.games] = NUMBERS[choices.logits(policy).argmax(axis=1)]
    return cards


def predict_margins(networks: Networks, batch: Batch) -> Floats:
    """Return side 0's likely margin at the end of the deal."""
    rows = critic_features(batch).reshape(-1, CRITIC_BYTES)
    suits = np.maximum(_outputs(networks.suit_critic, rows), 0).reshape(4, len(batch), -1)
    to_come = networks.critic.outputs(np.hstack([suits[0], suits[1] + suits[2] + suits[3]]))[:, 0]
    margins: Floats = batch.lead / 2 + batch.sign * POINTS_AN_OUTPUT * to_come
    return margins
