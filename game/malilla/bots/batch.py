"""The rules over numpy arrays, to play one deal in each of many games in step. Tests hold them to the rules core.

A card's number is 16 × suit + strength, with trumps always the first suit. A set of cards is a 64-bit mask, which is
also four 16-bit holdings, one for each suit.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from game.ai.arrays import Bools, Ints
from game.core.cards import SUITS, Card
from game.malilla.tricks import LOW_TO_HIGH, PACK, RANK_POINTS, STRENGTH

PLAYS = len(PACK)
RANKS = len(LOW_TO_HIGH)
TRUMPS = (1 << RANKS) - 1
"""The whole of the first suit."""
NUMBERS = np.array([16 * suit + strength for suit in range(4) for strength in range(RANKS)])
WHOLE_PACK = sum(1 << int(number) for number in NUMBERS)
_PLAIN_SEVENS = sum(1 << 16 * suit + RANKS - 1 for suit in (1, 2, 3))


def _by_card(values: Iterable[int]) -> Ints:
    table = np.zeros(64, np.int64)
    table[NUMBERS] = list(values)
    return table


BIT = _by_card(1 << NUMBERS)
SUIT = _by_card(TRUMPS << NUMBERS // 16 * 16)
ABOVE = SUIT & -2 * BIT
BEATERS = ABOVE | np.where(SUIT == TRUMPS, 0, TRUMPS)
"""The cards that would take a trick over from this one."""
_POINTS = _by_card(RANK_POINTS.get(rank, 0) for rank in LOW_TO_HIGH * 4)
BLANKS = int(BIT[_POINTS == 0].sum())
"""The cards that are worth nothing."""
_HEIGHT = np.array([1, 3, 3, 7, 15, 15])[_POINTS] << np.arange(64) // 16 * 16
"""In its suit's part of a mask, a bit for each of these that a card reaches: any card, jack, king and ace."""
_LOST, _FED, _THROWN = 4, 8, 12
_ARRAYS = ("seats", "turn", "led", "best", "winning", "trick_points", "lead")


@cache
def numbering(trump: str) -> dict[Card, int]:
    """Return each card's number in a deal with these trumps."""
    suits = sorted(SUITS, key=lambda suit: suit != trump)
    return {card: 16 * suits.index(card[1]) + STRENGTH[card] for card in PACK}


def mask_of(cards: Iterable[Card], trump: str) -> int:
    return sum(1 << numbering(trump)[card] for card in cards)


def holdings(masks: Ints) -> Ints:
    """Split each mask into its four suits, along a new last axis."""
    return np.ascontiguousarray(masks, "<i8").view("<u2").reshape(*masks.shape, 4)


def only_card(masks: Ints) -> Ints:
    """Return the number of the card in each mask that holds just one."""
    cards: Ints = np.bitwise_count(masks - 1).astype(np.int64)
    return cards


@dataclass
class Batch:
    """Each array has the games on its last axis. Seats are counted from the one to play, so partner is 2."""

    seven_ban: bool
    played: int
    seats: Ints
    """`hands`, `has_led`, `may_hold` and `history`, stacked so that they rotate together."""
    turn: Ints
    led: Ints
    """The whole of the suit led, or nothing between tricks."""
    best: Ints
    """The card that is winning the trick."""
    winning: Ints
    """The seat that is winning the trick, or 0 between tricks."""
    trick_points: Ints
    lead: Ints
    """Side 0's points in finished tricks, less side 1's."""

    @classmethod
    def dealt(cls, hands: Ints, dealer: int, turned: Ints | int, seven_ban: bool) -> "Batch":
        """Return the games before their first lead, from the hands of seats 0 to 3."""
        count = hands.shape[1]
        leader = (dealer + 1) % 4
        seats = np.zeros((4, 4, count), np.int64)
        seats[0] = np.roll(hands, -leader, axis=0)
        seats[2] = WHOLE_PACK
        seats[2, :3] ^= BIT[turned]
        return cls(seven_ban, 0, seats, np.full(count, leader), *np.zeros((5, count), np.int64))

    @classmethod
    def join(cls, batches: Sequence["Batch"]) -> "Batch":
        """Return all of these games. Unless they are in step, they can be looked at but not played on."""
        arrays = {name: np.concatenate([vars(batch)[name] for batch in batches], -1) for name in _ARRAYS}
        return cls(batches[0].seven_ban, batches[0].played, **arrays)

    def __len__(self) -> int:
        return len(self.turn)

    @property
    def hands(self) -> Ints:
        hands: Ints = self.seats[0]
        return hands

    @property
    def may_hold(self) -> Ints:
        """Return the cards that neither the turned card nor a seat's own plays have ruled out of its hand."""
        cards: Ints = self.seats[2]
        return cards

    @property
    def has_led(self) -> Ints:
        """Return the suits that each seat has led, as masks."""
        suits: Ints = self.seats[1]
        return suits

    @property
    def history(self) -> Ints:
        """Return how high a card of each suit each seat has led, lost to a rival, fed to its partner and thrown away.

        Each of those has four bits of the suit's sixteen.
        """
        heights: Ints = self.seats[3]
        return heights

    @property
    def place(self) -> int:
        """Return how many cards of this trick are on the table."""
        return self.played % 4

    @property
    def sign(self) -> Ints:
        """Return 1 where side 0 is to play, and -1 where side 1 is."""
        return 1 - 2 * (self.turn & 1)

    def take(self, games: Ints) -> "Batch":
        """Return copies of the chosen games, which may repeat."""
        return Batch(self.seven_ban, self.played, **{name: vars(self)[name].take(games, -1) for name in _ARRAYS})

    def without_history(self) -> "Batch":
        """Return the games with only what the rules need, which are quicker to play but mean nothing to a network."""
        return replace(self, seats=self.seats[:2])

    def after_each(self, cards: list[int]) -> "Batch":
        """Return a copy of all the games for each of the cards, with that card played."""
        batch = self.take(np.tile(np.arange(len(self)), len(cards)))
        batch.play(np.repeat(cards, len(self)))
        return batch

    def legal(self) -> Ints:
        """Return the mask of the legal cards in each game."""
        hand: Ints = self.hands[0]
        if not self.led.any():
            return hand
        cards = _if_any(hand & self.led, hand)
        cards = _if_any(cards & self._beating(), cards)
        return _if_any(cards & ~(self._banned() * (self.led != 0)), cards)

    def play(self, cards: Ints) -> None:
        """Play a card, by its number, in each game."""
        bits = BIT[cards]
        takes_over = BEATERS[self.best] & bits != 0
        if len(self.seats) > 2:
            self._record(cards, takes_over)
        if self.place:
            self.best = np.where(takes_over, cards, self.best)
            self.winning = self.winning * ~takes_over
        else:
            self.led = SUIT[cards]
            self.best = cards
            self.has_led[0] |= self.led
        self.hands[0] &= ~bits
        self.trick_points = self.trick_points + _POINTS[cards]
        self.played += 1
        if self.place:
            self.seats = self.seats.take((1, 2, 3, 0), axis=1)
            self.turn = (self.turn + 1) & 3
            self.winning = (self.winning - 1) & 3
        else:
            self._gather_trick()

    def _beating(self) -> Ints:
        """Return the cards that beat an opponent who is winning."""
        cards: Ints = BEATERS[self.best] * (self.winning & 1)
        return cards

    def _banned(self) -> Ints | int:
        if not self.seven_ban:
            return 0
        sevens: Ints = _PLAIN_SEVENS & ~np.bitwise_or.reduce(self.has_led)
        return sevens

    def _record(self, cards: Ints, takes_over: Bools) -> None:
        """Add the cards to the mover's history, and rule out of its hand those that would have made them illegal."""
        if not self.place:
            self.history[0] |= _HEIGHT[cards]
            return
        bits = BIT[cards]
        follows = bits & self.led != 0
        to_partner = self.winning == 2
        how = np.where(follows, np.where(to_partner, _FED, _LOST), _THROWN)
        self.history[0] |= _HEIGHT[cards] * (to_partner | ~takes_over) << how
        beating = self._beating()
        banned = self._banned()
        lacks = np.where(bits & beating, 0, beating)
        lacks = np.where(follows, lacks & self.led, lacks | self.led)
        self.may_hold[0] &= np.where(bits & banned, banned, ~lacks)

    def _gather_trick(self) -> None:
        step = self.winning
        count = len(self)
        self.turn = (self.turn + step) & 3
        self.lead = self.lead + (self.trick_points + 1) * self.sign
        order = (np.arange(4)[:, None] + step) & 3
        self.seats = self.seats.reshape(len(self.seats), -1).take(order * count + np.arange(count), axis=1)
        self.led, self.best, self.winning, self.trick_points = np.zeros((4, count), np.int64)


def _if_any(cards: Ints, otherwise: Ints) -> Ints:
    return np.where(cards, cards, otherwise)
