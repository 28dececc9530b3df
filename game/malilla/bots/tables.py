"""A fast copy of the rules, that plays one deal at each of many tables in lockstep."""

from dataclasses import dataclass, replace

import numpy as np

from game.malilla.bots.masks import BEATERS, BIT, PLAIN_SEVENS, SUIT, WHOLE_PACK, WORTH, Ints

PLAYS = 40
_STEPS = np.arange(4)[:, None]


@dataclass
class Tables:
    """Every array has the tables on its last axis. Seats are counted from the one to play, so partner is 2."""

    seven_ban: bool
    played: int
    seats: Ints
    """`hands`, `may_hold` and `has_led`, stacked so that they turn together."""
    turn: Ints
    led: Ints
    """The whole of the suit led, or nothing between tricks."""
    best: Ints
    best_place: Ints
    """How many cards of the trick came before the one that is winning it."""
    pot: Ints
    ahead: Ints
    """Side 0's points in finished tricks, less side 1's."""

    @classmethod
    def dealt(cls, hands: Ints, dealer: int, turned: Ints | int, seven_ban: bool) -> "Tables":
        """Before the first lead, from the hands of seats 0 to 3."""
        count, leader = hands.shape[1], (dealer + 1) % 4
        seats = np.zeros((3, 4, count), np.int64)
        seats[0] = np.roll(hands, -leader, axis=0)
        seats[1] = WHOLE_PACK
        seats[1, :3] ^= BIT[turned]
        return cls(seven_ban, 0, seats, np.full(count, leader), *np.zeros((5, count), np.int64))

    def __len__(self) -> int:
        return len(self.turn)

    @property
    def hands(self) -> Ints:
        hands: Ints = self.seats[0]
        return hands

    @property
    def may_hold(self) -> Ints:
        """The cards that neither the turned card nor a seat's own plays have ruled out of its hand."""
        cards: Ints = self.seats[1]
        return cards

    @property
    def has_led(self) -> Ints:
        suits: Ints = self.seats[2]
        return suits

    @property
    def place(self) -> int:
        """How many cards of this trick are on the table."""
        return self.played % 4

    @property
    def sign(self) -> Ints:
        """1 where side 0 is to play, and -1 where side 1 is."""
        return 1 - 2 * (self.turn & 1)

    def pick(self, which: Ints) -> "Tables":
        """Copies of the chosen tables, which may repeat."""
        arrays = {name: array.take(which, -1) for name, array in vars(self).items() if isinstance(array, np.ndarray)}
        return replace(self, **arrays)  # type: ignore[arg-type]

    def legal(self) -> Ints:
        hand: Ints = self.hands[0]
        if not self.place:
            return hand
        cards = _if_any(hand & self.led, hand)
        cards = _if_any(cards & self._owed(), cards)
        return _if_any(cards & ~self._banned(), cards)

    def play(self, cards: Ints) -> None:
        bits = BIT[cards]
        if self.place:
            self._learn_from(bits)
            takes_over = BEATERS[self.best] & bits != 0
            self.best = np.where(takes_over, cards, self.best)
            self.best_place = np.where(takes_over, self.place, self.best_place)
        else:
            self.led, self.best = SUIT[cards], cards
            self.has_led[0] |= self.led
        self.hands[0] &= ~bits
        self.pot = self.pot + WORTH[cards]
        self.played += 1
        if self.place:
            self.seats = self.seats.take((1, 2, 3, 0), axis=1)
            self.turn = (self.turn + 1) & 3
        else:
            self._gather_trick()

    def _owed(self) -> Ints:
        """The cards that beat an opponent who is winning."""
        cards: Ints = BEATERS[self.best] * ((self.place - self.best_place) & 1)
        return cards

    def _banned(self) -> Ints | int:
        if not self.seven_ban:
            return 0
        sevens: Ints = PLAIN_SEVENS & ~np.bitwise_or.reduce(self.has_led)
        return sevens

    def _learn_from(self, bits: Ints) -> None:
        follows, owed, banned = bits & self.led != 0, self._owed(), self._banned()
        lacks = np.where(bits & owed, 0, owed)
        lacks = np.where(follows, lacks & self.led, lacks | self.led)
        self.may_hold[0] &= np.where(bits & banned, banned, ~lacks)

    def _gather_trick(self) -> None:
        step, count = self.best_place + 1, len(self)
        self.turn = (self.turn + step) & 3
        self.ahead = self.ahead + (self.pot + 1) * self.sign
        self.seats = self.seats.reshape(3, -1).take(((_STEPS + step) & 3) * count + np.arange(count), axis=1)
        self.led, self.best, self.best_place, self.pot = np.zeros((4, count), np.int64)


def _if_any(cards: Ints, otherwise: Ints) -> Ints:
    return np.where(cards, cards, otherwise)
