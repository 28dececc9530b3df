"""What the policy is shown: the mover's own hand and public facts, as a row of bits for each suit it may play."""

from collections.abc import Iterable

import numpy as np

from game.malilla.bots.masks import ABOVE, BEATERS, BIT, RANKS, TRUMPS, Ints, holdings
from game.malilla.bots.tables import Tables

_SUIT_BYTES, _TABLE_BYTES = 10, 12
WIDTH = 8 * (_SUIT_BYTES + _TABLE_BYTES)


def _gauge(marks: Iterable[int]) -> Ints:
    """For each amount, a bit for every mark that it reaches."""
    return np.array([sum(1 << i for i, mark in enumerate(marks) if amount >= mark) for amount in range(41)], np.uint8)


_HOLDINGS = np.arange(1 << RANKS)
_LENGTH = np.bitwise_count(_HOLDINGS)
HONOURS = (_HOLDINGS >> 5 | _gauge((1, 2, 4))[_LENGTH] << 5).astype(np.uint8)
"""A holding in one byte: its five scoring cards, and roughly its length."""
DETAIL = (_HOLDINGS & 31 | _gauge((3, 5, 6))[_LENGTH] << 5).astype(np.uint8)
"""What `HONOURS` leaves out."""
POT = _gauge((1, 2, 3, 4, 5, 7, 9, 11))
_OUTRANKS = np.array([TRUMPS & -1 << int(holding).bit_length() for holding in _HOLDINGS], np.uint16)
_UP_TO_FOUR = _gauge((1, 2, 3, 4))
_TRICKS_GONE = _gauge(range(1, 9))


def describe(tables: Tables, table: Ints, suit: Ints) -> Ints:
    """A row of bytes for each pair of a table and a suit."""
    hands = tables.hands
    unseen = hands[1] | hands[2] | hands[3]  # Together they are public: all that is neither played nor held.
    winners = hands[0] & BEATERS[tables.best] if tables.place else hands[0]
    cards = holdings(np.vstack([hands[0], unseen, tables.may_hold[1:] & unseen, winners, tables.led, tables.has_led]))
    masters = cards[0] & _OUTRANKS.take(cards[1])
    where = 4 * table + suit
    in_suit = cards.reshape(len(cards), -1).take(where, axis=1)

    rows = np.empty((_SUIT_BYTES + _TABLE_BYTES, len(table)), np.uint8)
    rows[:6] = HONOURS.take(in_suit[:6])
    rows[6:8] = DETAIL.take(in_suit[:2])
    rows[8] = HONOURS.take(masters.take(where))
    rows[9] = flags(suit == 0, *(in_suit[6:] != 0))
    rows[_SUIT_BYTES:] = _describe_table(tables, unseen, cards, masters).take(table, axis=1)
    return np.ascontiguousarray(rows.T)


def _describe_table(tables: Tables, unseen: Ints, cards: Ints, masters: Ints) -> Ints:
    trumps, plain_masters = cards[:5, :, 0], _LENGTH.take(masters[:, 1:])
    can_follow = tables.may_hold[1:] & unseen & tables.led
    rows = np.zeros((_TABLE_BYTES, len(tables)), np.uint8)
    rows[:5] = HONOURS.take(trumps)
    rows[5:7] = DETAIL.take(trumps[:2])
    rows[7] = _TRICKS_GONE[tables.played // 4]
    rows[8] = _UP_TO_FOUR.take(plain_masters[:, 0] + plain_masters[:, 1] + plain_masters[:, 2])
    rows[8] |= 16 << tables.place
    if tables.place:
        rows[9] = POT.take(tables.pot)
        rows[10] = _UP_TO_FOUR.take(np.bitwise_count(unseen & tables.led))
        rows[10] |= _UP_TO_FOUR.take(np.bitwise_count(unseen & ABOVE[tables.best])) << 4
        rows[11] = flags(
            tables.best_place == tables.place - 2,
            BIT[tables.best] & TRUMPS != 0,
            tables.led == TRUMPS,
            *(can_follow == 0),
            *(can_follow[:2] & BEATERS[tables.best] != 0),
        )
    return rows


def flags(*facts: Ints) -> Ints:
    """Up to eight truths in a byte."""
    byte: Ints = (np.array(facts, np.uint8) << np.arange(len(facts), dtype=np.uint8)[:, None]).sum(0, np.uint8)
    return byte
