"""The two learned networks, and the features that they are given: a row of bits for each suit.

The *policy* chooses a card, and sees only the mover's hand and public facts. The *critic* predicts the points still to
come from all four hands, and is only ever shown sampled deals.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.ai.arrays import Bools, Floats, Ints
from game.ai.network import WEIGHTS, Network, read_weights, write_weights
from game.malilla.bots.batch import ABOVE, BEATERS, BIT, NUMBERS, PLAYS, RANKS, TRUMPS, Batch, holdings, only_card

WEIGHTS_FILE = WEIGHTS / "malilla.npz"
POLICY_BYTES = 22
CRITIC_BYTES = 15
_SUIT_BYTES = 10
"""How many of the policy's bytes are about the suit. The rest are about the game as a whole."""
_CHUNK = 512
"""How many rows are worked on at once, so that they stay in the processor's cache."""
_ILLEGAL = -1e4
_LEGAL_ONLY = np.where(np.arange(1 << RANKS)[:, None] >> np.arange(RANKS) & 1, 0, _ILLEGAL).astype(np.float32)


class Networks(NamedTuple):
    policy: Network
    critic: Network
    """It is trained only on positions between tricks."""

    def save(self, path: Path) -> None:
        write_weights(path, self.policy.to_arrays("policy") | self.critic.to_arrays("critic"))


@cache
def load_networks(path: Path = WEIGHTS_FILE) -> Networks:
    arrays = read_weights(path)
    return Networks._make(Network.from_arrays(arrays, name) for name in Networks._fields)


def to_inputs(rows: Ints) -> Floats:
    """Unpack rows of bytes into a network's inputs, one for each bit."""
    return np.unpackbits(np.asarray(rows, np.uint8)).reshape(-1, 8 * rows.shape[-1]).astype(np.float32)


def _outputs(network: Network, rows: Ints) -> Floats:
    outputs = np.empty((len(rows), len(network.biases[-1])), np.float32)
    for start in range(0, len(rows), _CHUNK):
        outputs[start : start + _CHUNK] = network.activations(to_inputs(rows[start : start + _CHUNK]))[-1]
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
        return cls(free, slots, by_suit[slots], _policy_features(batch, free[slots >> 2], slots & 3))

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


def sum_suits(outputs: Floats) -> Floats:
    """Return the margin still to come for the mover's side. The critic values each suit alone, in fours of points."""
    return outputs.reshape(-1, 4) @ np.full(4, 4, np.float32)


def critic_values(critic: Network, rows: Ints) -> Floats:
    """Return the margin still to come for the mover's side, from `critic_features`."""
    return sum_suits(_outputs(critic, rows.reshape(-1, CRITIC_BYTES)))


def predict_margins(critic: Network, batch: Batch) -> Floats:
    """Return side 0's likely margin at the end of the deal."""
    margins: Floats = batch.lead / 2 + batch.sign * critic_values(critic, critic_features(batch))
    return margins


def _thresholds(levels: Iterable[int]) -> Ints:
    """Return, for each amount, a byte with a bit for every level that it reaches."""
    return np.array([sum(1 << i for i, low in enumerate(levels) if amount >= low) for amount in range(41)], np.uint8)


_HOLDINGS = np.arange(1 << RANKS)
_LENGTH = np.bitwise_count(_HOLDINGS)
_HONOURS = (_HOLDINGS >> 5 | _thresholds((1, 2, 4))[_LENGTH] << 5).astype(np.uint8)
"""A holding in one byte: its five scoring cards, and roughly its length."""
_DETAIL = (_HOLDINGS & 31 | _thresholds((3, 5, 6))[_LENGTH] << 5).astype(np.uint8)
"""What `_HONOURS` leaves out."""
_TRICK_POINTS = _thresholds((1, 2, 3, 4, 5, 7, 9, 11))
_OUTRANKS = np.array([TRUMPS & -1 << int(holding).bit_length() for holding in _HOLDINGS], np.uint16)
_UP_TO_FOUR = _thresholds((1, 2, 3, 4))
_STAGE = _thresholds((12, 24))
_TRICKS_GONE = _thresholds(range(1, 9))


def _policy_features(batch: Batch, games: Ints, suits: Ints) -> Ints:
    """Return a row of bytes for each pair of a game and a suit."""
    hands = batch.hands
    unseen = hands[1] | hands[2] | hands[3]  # Together they are public: all that is neither played nor held.
    winners = hands[0] & BEATERS[batch.best] if batch.place else hands[0]
    cards = holdings(np.vstack([hands[0], unseen, batch.may_hold[1:] & unseen, winners, batch.led, batch.has_led]))
    masters = cards[0] & _OUTRANKS.take(cards[1])
    where = 4 * games + suits
    in_suit = cards.reshape(len(cards), -1).take(where, axis=1)

    rows = np.empty((POLICY_BYTES, len(games)), np.uint8)
    rows[:6] = _HONOURS.take(in_suit[:6])
    rows[6:8] = _DETAIL.take(in_suit[:2])
    rows[8] = _HONOURS.take(masters.take(where))
    rows[9] = _flags(suits == 0, *(in_suit[6:] != 0))
    rows[_SUIT_BYTES:] = _game_features(batch, unseen, cards, masters).take(games, axis=1)
    return np.ascontiguousarray(rows.T)


def _game_features(batch: Batch, unseen: Ints, cards: Ints, masters: Ints) -> Ints:
    trumps = cards[:5, :, 0]
    plain_masters = _LENGTH.take(masters[:, 1:])
    can_follow = batch.may_hold[1:] & unseen & batch.led
    rows = np.zeros((POLICY_BYTES - _SUIT_BYTES, len(batch)), np.uint8)
    rows[:5] = _HONOURS.take(trumps)
    rows[5:7] = _DETAIL.take(trumps[:2])
    rows[7] = _TRICKS_GONE[batch.played // 4]
    rows[8] = _UP_TO_FOUR.take(plain_masters[:, 0] + plain_masters[:, 1] + plain_masters[:, 2])
    rows[8] |= 16 << batch.place
    if batch.place:
        rows[9] = _TRICK_POINTS.take(batch.trick_points)
        rows[10] = _UP_TO_FOUR.take(np.bitwise_count(unseen & batch.led))
        rows[10] |= _UP_TO_FOUR.take(np.bitwise_count(unseen & ABOVE[batch.best])) << 4
        rows[11] = _flags(
            batch.best_place == batch.place - 2,
            BIT[batch.best] & TRUMPS != 0,
            batch.led == TRUMPS,
            *(can_follow == 0),
            *(can_follow[:2] & BEATERS[batch.best] != 0),
        )
    return rows


def _flags(*facts: Bools) -> Ints:
    """Pack up to eight facts into a byte."""
    byte: Ints = (np.array(facts, np.uint8) << np.arange(len(facts), dtype=np.uint8)[:, None]).sum(0, np.uint8)
    return byte


def critic_features(batch: Batch) -> Ints:
    """Return a row of bytes for each game and suit."""
    hands = holdings(batch.hands)
    best = holdings(BIT[batch.best] * (batch.place > 0))
    trick = _flags(batch.best_place == batch.place - 2, best[:, 0] != 0, batch.hands[1] & batch.led != 0)
    stage = (1 << batch.place) >> 1 | int(_STAGE[batch.played]) << 3
    rows = np.empty((CRITIC_BYTES, len(batch), 4), np.uint8)
    rows[:4] = _HONOURS.take(hands)
    rows[4:8] = _DETAIL.take(hands)
    rows[8:12] = rows[:4, :, :1]
    rows[12] = _HONOURS.take(best) & 63 | (holdings(batch.led) != 0) << 6 | (np.arange(4) == 0) << 7
    rows[13] = _TRICK_POINTS.take(batch.trick_points)[:, None]
    rows[14] = (trick << 5 | stage)[:, None]
    return np.ascontiguousarray(rows.transpose(1, 2, 0))
