"""Malilla's learned networks.

The *policy* chooses a card, in its own style or in Medium's, and the *belief* says who probably holds each unseen one.
Both see only the mover's hand and public facts. The *critic* predicts the points still to come from all four hands,
and is only ever shown sampled deals.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.ai.arrays import Floats, Ints
from game.ai.network import WEIGHTS, Network, read_weights, relu
from game.core.deadline import Deadline
from game.malilla.bots.batch import NUMBERS, PLAYS, RANKS, Batch, holdings, only_card
from game.malilla.bots.features import critic_features, play_features, policy_features
from game.malilla.bots.solver import SOLVED_FROM, best_margins

WEIGHTS_FILE = WEIGHTS / "malilla.npz"
POINTS_AN_OUTPUT = 8
"""The critic learns best with outputs of about 1."""
POINTS_A_LOGIT = 0.12
"""The policy learns to put a card one logit behind another if it is worth this much less."""
STYLES = OWN_STYLE, MEDIUMS_STYLE = range(2)
"""The policy also learns to foretell Medium's card, which stands for play by rules of thumb."""
ILLEGAL = -1e4
"""The logit of a card that may not be played."""
_CHUNK = 256
"""How many games are worked on at once, so that they stay in the processor's cache."""
_NO_DEADLINE = Deadline()
_LEGAL_ONLY = np.where(np.arange(1 << RANKS)[:, None] >> np.arange(RANKS) & 1, 0, ILLEGAL).astype(np.float32)


class Networks(NamedTuple):
    """The three learned functions, in their parts. The plain suits are alike, so they share their weights."""

    plain_suit: Network
    """It describes one plain suit. `game` is given the sum of the three, beside its own features."""
    game: Network
    suit: Network
    policy: Network
    """From the sum of what `game` and `suit` give, it makes a logit for each style and card of that suit."""
    belief: Network
    suit_critic: Network
    """It describes one suit to the critic, which is given the trumps' description and the sum of the others'."""
    critic: Network


@cache
def load_networks(path: Path = WEIGHTS_FILE) -> Networks:
    arrays = read_weights(path)
    return Networks._make(Network.from_arrays(arrays, name) for name in Networks._fields)


def to_inputs(rows: Ints) -> Floats:
    """Unpack rows of bytes into a network's inputs, one for each bit."""
    return np.unpackbits(np.asarray(rows, np.uint8)).reshape(-1, 8 * rows.shape[-1]).astype(np.float32)


class Choices(NamedTuple):
    """The games where the mover has more than one legal card: those cards by suit, and the policy's features."""

    games: Ints
    legal: Ints
    suit_rows: Ints
    game_rows: Ints

    @classmethod
    def of(cls, batch: Batch, legal: Ints) -> "Choices":
        free = np.flatnonzero(legal & legal - 1)
        return cls(free, holdings(legal[free]), *policy_features(batch.take(free)))

    def logits(self, networks: Networks, deadline: Deadline = _NO_DEADLINE) -> Floats:
        """Return the policy's logit for each style, each game and each of the forty cards."""
        logits = np.full((len(STYLES), 4 * len(self.games), RANKS), ILLEGAL, np.float32)
        for start in range(0, len(self.games), _CHUNK):
            deadline.check()
            legal, suit_rows, game_rows = (part[start : start + _CHUNK] for part in self[1:])
            slots = np.flatnonzero(legal)
            plain = relu(networks.plain_suit.outputs(to_inputs(suit_rows[:, 1:].swapaxes(0, 1))))
            whole = np.hstack([to_inputs(game_rows), plain.reshape(3, len(legal), -1).sum(axis=0)])
            layer = networks.suit.outputs(to_inputs(suit_rows[slots >> 2, slots & 3]))
            layer += networks.game.outputs(whole).take(slots >> 2, axis=0)
            outputs = networks.policy.outputs(relu(layer)).reshape(len(slots), -1, RANKS).swapaxes(0, 1)
            logits[:, 4 * start + slots] = outputs + _LEGAL_ONLY[legal.take(slots)]
        return logits.reshape(len(STYLES), -1, len(NUMBERS))

    def in_movers_style(self, logits: Floats, turn: Ints, styles: Ints) -> Floats:
        """Return each game's logits in the style of the seat to play, given the styles of seats 0 to 3."""
        return logits[styles[turn[self.games], self.games], np.arange(len(self.games))]


def softmax(logits: Floats) -> Floats:
    odds: Floats = np.exp(logits - logits.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


def policy_cards(networks: Networks, batch: Batch, styles: Ints | None = None, likings: Floats | None = None) -> Ints:
    """Return the policy's favourite card in each game, once any `likings` are added to the forty logits.

    It plays in its own style, unless `styles` gives one for each of seats 0 to 3 in each game.
    """
    legal = batch.legal()
    cards = only_card(legal)
    if batch.played < PLAYS - 4:
        choices = Choices.of(batch, legal)
        by_style = choices.logits(networks)
        logits = by_style[OWN_STYLE] if styles is None else choices.in_movers_style(by_style, batch.turn, styles)
        if likings is not None:
            logits += likings[choices.games]
        cards[choices.games] = NUMBERS[logits.argmax(axis=1)]
    return cards


def belief_features(batch: Batch, cards: Ints, seats: Ints) -> Ints:
    """Return the belief's row for each game and suit. `cards` has a row for each play so far, made by `seats`."""
    suit_rows, game_rows = policy_features(batch)
    return np.dstack([suit_rows, game_rows[:, None].repeat(4, axis=1), play_features(cards, seats - batch.turn & 3)])


def predict_margins(networks: Networks, batch: Batch, deadline: Deadline = _NO_DEADLINE) -> Floats:
    """Return side 0's likely margin at the end of the deal. An ending is solved, or else it must be between tricks."""
    if batch.played >= SOLVED_FROM:
        return best_margins(batch, deadline)
    margins: Floats = batch.lead / 2
    rows = critic_features(batch)
    for start in range(0, len(batch), _CHUNK):
        some = slice(start, start + _CHUNK)
        suits = relu(networks.suit_critic.outputs(to_inputs(rows[:, some])))
        trumps, *plain = suits.reshape(4, -1, suits.shape[1])
        to_come = networks.critic.outputs(np.hstack([trumps, plain[0] + plain[1] + plain[2]]))[:, 0]
        margins[some] += batch.sign[some] * POINTS_AN_OUTPUT * to_come
    return margins
