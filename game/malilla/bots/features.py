"""What Malilla's networks are told of a position: rows of bytes, in which every bit is one input."""

from collections.abc import Iterable

import numpy as np

from game.ai.arrays import Bools, Ints
from game.malilla.bots.batch import ABOVE, BEATERS, BIT, PLAYS, RANKS, TRUMPS, Batch, holdings
from game.malilla.tricks import LOW_TO_HIGH, RANK_POINTS

SUIT_BYTES = 19
GAME_BYTES = 27
CRITIC_BYTES = 13
_WAYS = 7
"""A card is led, or it takes the trick over or is left to a rival or to partner, in the suit led or in another."""
PLAY_BYTES = 2 * 3 * _WAYS


def _thresholds(levels: Iterable[int]) -> Ints:
    """Return, for each amount, a byte with a bit for every level that it reaches."""
    amounts = np.arange(61)
    return np.array(sum((amounts >= low) << i for i, low in enumerate(levels)), np.uint8)


def _relative_ranks() -> Ints:
    """Return which of a suit's five best cards are in a holding, and roughly its length. See `_standing`."""
    owners = np.zeros(1, np.uint8)
    lengths = np.zeros(1, np.uint8)
    for _ in range(RANKS):
        owners = np.concatenate([owners, owners >> 1, owners >> 1 | 16])
        lengths = np.concatenate([lengths, lengths, lengths + 1])
    table: Ints = owners | _thresholds((3, 5, 6))[lengths] << 5
    return table


_HOLDINGS = np.arange(1 << RANKS)
_CARDS = _HOLDINGS[:, None] >> np.arange(RANKS) & 1
_LENGTH = np.bitwise_count(_HOLDINGS)
_POINTS = (_CARDS @ [RANK_POINTS.get(rank, 0) for rank in LOW_TO_HIGH]).astype(np.uint8)
_IN_BASE_THREE = (_CARDS @ 3 ** np.arange(RANKS)).astype(np.uint16)
_RELATIVE_RANKS = _relative_ranks()
_HONOURS = (_HOLDINGS >> 5 | _thresholds((1, 2, 4))[_LENGTH] << 5).astype(np.uint8)
"""A holding in one byte: its five scoring cards, and roughly its length."""
_DETAIL = (_HOLDINGS & 31 | _thresholds((3, 5, 6))[_LENGTH] << 5).astype(np.uint8)
"""What `_HONOURS` leaves out."""
_TRICK_POINTS = _thresholds((1, 2, 3, 4, 5, 7, 9, 11))
_HAND_POINTS = _thresholds((2, 5, 9, 14))
_UNSEEN_POINTS = _thresholds((5, 11, 18, 26))
_OUTRANKS = np.array([TRUMPS & -1 << int(holding).bit_length() for holding in _HOLDINGS], np.uint16)
_UP_TO_FOUR = _thresholds((1, 2, 3, 4))
_STAGE = _thresholds((8, 16, 24, 28, 32))
_TRICKS_GONE = _thresholds(range(1, 9))
_OTHERS_SIZES = np.array([RANKS - (np.arange(PLAYS) + step) // 4 for step in (1, 2, 3)], np.float32)
_TENTHS = _thresholds((3, 6, 9, 12, 16, 21, 28, 36))


def policy_features(batch: Batch) -> tuple[Ints, Ints]:
    """Return a row for each game and suit, and one for each game, from the mover's hand and public facts alone."""
    hands = batch.hands
    unseen = hands[1] | hands[2] | hands[3]  # Together they are public: all that is neither played nor held.
    played = PLAYS - np.bitwise_count(hands[0] | unseen)  # The games need not be in step.
    winners = np.where(batch.led, hands[0] & BEATERS[batch.best], hands[0])
    masks = [hands[0], unseen, batch.may_hold[1:] & unseen, winners, batch.led, batch.has_led, batch.history[1:]]
    cards = holdings(np.vstack(masks))
    lengths = _likely_lengths(played, cards)

    rows = np.empty((SUIT_BYTES, len(batch), 4), np.uint8)
    rows[:6] = _HONOURS.take(cards[:6])
    rows[6:8] = _DETAIL.take(cards[:2])
    rows[8] = _standing(cards[0], cards[0] | cards[1])
    rows[9] = _flags(*(cards[6:11].reshape(5, -1) != 0)).reshape(-1, 4) << 1
    rows[9, :, 0] |= 1
    rows[10:13] = cards[11:] & 255
    rows[13:16] = cards[11:] >> 8
    rows[16:] = lengths.transpose(0, 2, 1)
    whole = _game_features(batch, played, unseen, cards, lengths)
    return np.ascontiguousarray(rows.transpose(1, 2, 0)), np.ascontiguousarray(whole.T)


def _likely_lengths(played: Ints, cards: Ints) -> Ints:
    """Describe, by other seat and suit, how many cards it probably has. Who lacks one suit has more of the rest."""
    unseen, *possible = np.ascontiguousarray(_LENGTH.take(cards[1:5]).transpose(0, 2, 1), np.float32)
    sizes = _OTHERS_SIZES.take(played, axis=1)
    shares = np.array(possible) + np.float32(1e-3)
    for _ in range(3):
        shares *= unseen / (shares.sum(axis=0) + np.float32(1e-6))
        shares *= sizes[:, None] / (shares.sum(axis=1, keepdims=True) + np.float32(1e-6))
    lengths: Ints = _TENTHS.take((10 * shares).astype(np.intp), mode="clip")
    return lengths


def _game_features(batch: Batch, played: Ints, unseen: Ints, cards: Ints, likely_lengths: Ints) -> Ints:
    trumps = cards[:, :, 0]
    plain = np.ascontiguousarray(cards[:5, :, 1:].transpose(0, 2, 1))
    masters = _LENGTH.take(plain[0] & _OUTRANKS.take(plain[1]))
    lengths = _LENGTH.take(plain[0])
    points = _POINTS.take(plain[:2]).sum(axis=1, dtype=np.uint8)
    is_void = plain[2:] == 0
    rows = np.zeros((GAME_BYTES, len(batch)), np.uint8)
    rows[:5] = _HONOURS.take(trumps[:5])
    rows[5:7] = _DETAIL.take(trumps[:2])
    rows[7] = _standing(trumps[0], trumps[0] | trumps[1])
    rows[8:11] = trumps[11:] & 255
    rows[11] = _TRICKS_GONE.take(played >> 2)
    rows[12] = _UP_TO_FOUR.take(masters[0] + masters[1] + masters[2]) | 16 << (played & 3)
    rows[13] = _HAND_POINTS.take(points[0]) | _UNSEEN_POINTS.take(points[1]) << 4
    rows[14] = _flags(*is_void.any(axis=1), *(is_void & (lengths > 0)).any(axis=1), *(lengths.min(axis=0) < [[1], [2]]))
    rows[21:24] = likely_lengths[:, 0]
    if (is_in_a_trick := batch.led != 0).any():
        can_follow = batch.may_hold[1:] & unseen & batch.led
        rows[15] = _TRICK_POINTS.take(batch.trick_points)
        rows[16] = _UP_TO_FOUR.take(np.bitwise_count(unseen & batch.led))
        rows[16] |= _UP_TO_FOUR.take(np.bitwise_count(unseen & ABOVE[batch.best])) << 4
        rows[17] = _flags(
            batch.winning == 2,
            BIT[batch.best] & TRUMPS != 0,
            batch.led == TRUMPS,
            *(can_follow == 0),
            *(can_follow[:2] & BEATERS[batch.best] != 0),
        )
        led_suit = np.bitwise_count(batch.led ^ batch.led - 1) - 1
        rows[18] = _HONOURS.take(unseen >> led_suit & TRUMPS)
        rows[19:21] = batch.history[1:3] >> led_suit & 255
        rows[24:] = likely_lengths[:, led_suit >> 4, np.arange(len(batch))]
        rows[15:21] *= is_in_a_trick
        rows[24:] *= is_in_a_trick
    return rows


def play_features(cards: Ints, seats: Ints) -> Ints:
    """Return a row for each game and suit: which of its cards each other seat has played, and in what way.

    `cards` has a row for each play so far, and `seats` says who made it, in steps from the seat to play.
    """
    ways = np.zeros_like(cards)
    best = cards[::4].copy()
    best_places = np.zeros_like(best)
    for place in (1, 2, 3):
        played = cards[place::4]
        tricks = slice(len(played))
        takes_over = BEATERS[best[tricks]] & BIT[played] != 0
        is_partners = best_places[tricks] == place - 2
        ways[place::4] = np.where(takes_over, 1, 2 + is_partners) + 3 * (played >> 4 != cards[::4][tricks] >> 4)
        best[tricks] = np.where(takes_over, played, best[tricks])
        best_places[tricks] = np.where(takes_over, place, best_places[tricks])
    masks = np.zeros((cards.shape[1], 4 * _WAYS), np.int64)
    np.add.at(masks, (np.arange(cards.shape[1]), _WAYS * seats + ways), BIT[cards])
    by_suit = holdings(masks[:, _WAYS:]).transpose(0, 2, 1)
    # The bits that a suit's ten cards leave say how often the seat has played that way in any suit.
    by_suit = by_suit | _UP_TO_FOUR.take(np.bitwise_count(masks[:, None, _WAYS:])).astype("<u2") << RANKS
    return np.ascontiguousarray(by_suit, "<u2").view(np.uint8)


def critic_features(batch: Batch) -> Ints:
    """Return a row of bytes for each suit and game, from all four hands, between tricks."""
    hands = np.ascontiguousarray(holdings(batch.hands).transpose(0, 2, 1))
    rows = np.zeros((CRITIC_BYTES, 4, len(batch)), np.uint8)
    rows[:4] = _HONOURS.take(hands)
    rows[4:8] = _standing(hands, hands[0] | hands[1] | hands[2] | hands[3])
    rows[8:12] = _UP_TO_FOUR.take(_LENGTH.take(hands[:, :1])) | rows[4:8, :1] >> 1 << 4
    rows[12] = _STAGE[batch.played] << 3
    rows[12, 0] |= 1
    return np.ascontiguousarray(rows.transpose(1, 2, 0))


def _standing(held: Ints, remaining: Ints) -> Ints:
    """Describe holdings by how they rank among the cards of their suit that remain, theirs included."""
    return _RELATIVE_RANKS.take(_IN_BASE_THREE.take(held) + _IN_BASE_THREE.take(remaining))


def _flags(*facts: Bools) -> Ints:
    """Pack up to eight facts into a byte."""
    byte: Ints = (np.array(facts, np.uint8) << np.arange(len(facts), dtype=np.uint8)[:, None]).sum(0, np.uint8)
    return byte
