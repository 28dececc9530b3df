"""What a seat knows in Spite & Malice, and whether it may move."""

from typing import NamedTuple

from game.core.cards import Card, Cards
from game.core.events import STOCK, Faces, Facts, Place
from game.core.phrases import Phrase, phrase
from game.core.racing import ANYONE
from game.core.rules import Move
from game.spite.moves import SeatCards
from game.spite.notation import PASS, ParsedMove
from game.spite.options import Options
from game.spite.stacks import ACE, KING, RANK

SET_ASIDE = Place("set_aside")


class PublicSeat(NamedTuple):
    """What everybody can see of one player."""

    payoff: Cards
    """The face-up cards: one, or more after loading."""
    payoff_size: int
    hand_size: int
    side: tuple[Cards, ...]


class View(NamedTuple):
    options: Options
    seat: int | None
    turn: int | None
    hand: Cards
    stock: int
    set_aside: Cards
    centre: tuple[Cards, ...]
    seats: tuple[PublicSeat, ...]
    passes: int
    score: tuple[int, ...]
    hands: tuple[Cards, ...] = ()
    """Every seat's hand, in a Scramble. That also has the last two, which `game.spite.scramble.State` describes."""
    rests: tuple[int, ...] = ()
    ms: int = 0

    @property
    def me(self) -> PublicSeat:
        assert self.seat is not None
        return self.seats[self.seat]

    @property
    def cards(self) -> SeatCards:
        """This seat's cards and the places where they can go, whether or not it is to play."""
        assert self.seat is not None
        payoffs = [seat.payoff for seat in self.seats]
        return SeatCards.at_table(self.options, self.seat, self.hand, self.me.side, payoffs, self.centre)

    @property
    def legal(self) -> tuple[Move, ...]:
        if self.turn == ANYONE:
            return () if self.why_waiting() else tuple([move for move in self.cards.moves() if move != PASS])
        return () if self.turn is None or self.turn != self.seat else self.cards.moves()

    def card_moved_by(self, step: ParsedMove) -> Card | None:
        return self.cards.card_moved_by(step)

    def why_waiting(self) -> Phrase | None:
        """Return why this seat may make no move at all now, or `None` if it may."""
        if self.turn is None:
            return phrase("refusal.over")
        if self.turn != ANYONE:
            return None if self.turn == self.seat else phrase("refusal.wait", seat=self.turn)
        if self.seat is None:
            return phrase("refusal.not_yours")
        return phrase("scramble.resting") if self.rests[self.seat] else None

    def refusal(self, move: Move) -> Phrase | None:
        if move == PASS and self.turn == ANYONE:
            return phrase("refusal.no_such_move")
        return self.why_waiting() or self.cards.refusal(move)

    def timeout_move(self) -> Move:
        """Return the least that the rules allow: an ace that is owed, or else a discard, or else a pass."""
        if self.cards.owes_an_ace():
            aces = [source for source, card in self.cards.sources().items() if RANK[card] == ACE]
            return f"{aces[-1]} centre:{self.centre.index(())}"  # The pay-off card is listed first, so it goes last.
        if not self.hand:
            return PASS
        card = max(self.hand, key=lambda card: RANK[card] % KING)  # A wild card goes last.
        return f"hand:{card} side:{self.me.side.index(min(self.me.side, key=len))}"

    def standings(self) -> list[tuple[int, int]]:
        """Rank the seats by their match score, and then by how few pay-off cards they have left."""
        return [(score, -seat.payoff_size) for score, seat in zip(self.score, self.seats, strict=True)]

    def piles(self) -> dict[Place, Faces]:
        piles: dict[Place, Faces] = {STOCK: (None,) * self.stock, SET_ASIDE: self.set_aside}
        piles |= {Place("centre", None, i): stack for i, stack in enumerate(self.centre)}
        for number, seat in enumerate(self.seats):
            piles[Place("hand", number)] = self.hand if number == self.seat else (None,) * seat.hand_size
            piles[Place("payoff", number)] = (None,) * (seat.payoff_size - len(seat.payoff)) + seat.payoff
            piles |= {Place("side", number, i): stack for i, stack in enumerate(seat.side)}
        return piles | {Place("hand", number): hand for number, hand in enumerate(self.hands)}

    def facts(self) -> Facts:
        facts = {"turn": self.turn, "score": self.score, "passes": self.passes}
        return facts | {"ms": self.ms, "rests": self.rests} if self.rests else facts
