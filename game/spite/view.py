"""What a seat knows in Spite & Malice, and which moves it may make."""

from typing import NamedTuple

from game.core.cards import JOKER, Card, Cards
from game.core.events import STOCK, Faces, Facts, Place
from game.core.phrases import Phrase, phrase
from game.core.rules import Move
from game.spite.notation import PASS, Step, parse
from game.spite.options import Options
from game.spite.stacks import ACE, KING, RANK, SIDE_STACKS, fits, loads, needs

SET_ASIDE = Place("set_aside")


class Seat(NamedTuple):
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
    seats: tuple[Seat, ...]
    passes: int
    score: tuple[int, ...]

    @property
    def me(self) -> Seat:
        assert self.seat is not None
        return self.seats[self.seat]

    def sources(self) -> dict[str, Card]:
        """Return the cards that this seat could move, under their names in the notation."""
        me = self.me
        return (
            {"payoff": me.payoff[-1]}
            | {f"hand:{card}": card for card in self.hand}
            | {f"side:{i}": stack[-1] for i, stack in enumerate(me.side) if stack}
        )

    @property
    def legal(self) -> tuple[Move, ...]:
        if self.turn is None or self.turn != self.seat:
            return ()
        sources = self.sources()
        wanted = [needs(stack) for stack in self.centre]
        moves = [
            f"{source} centre:{i}"
            for source, card in sources.items()
            if (rank := RANK[card]) == KING or rank in wanted
            for i, need in enumerate(wanted)
            if rank in (KING, need)
        ]
        if self.options.cutthroat:
            moves += [
                f"{source} payoff:{i}"
                for source, card in sources.items()
                if not source.startswith("side")
                for i, rival in enumerate(self.seats)
                if i != self.seat and loads(card, rival.payoff[-1])
            ]
        if not self._owes_an_ace():
            endings = [f"hand:{card} side:{i}" for card in dict.fromkeys(self.hand) for i in range(SIDE_STACKS)]
            moves += endings or [PASS]
        return tuple(moves)

    def _owes_an_ace(self) -> bool:
        return self.options.forced_aces and not all(self.centre) and ACE in map(RANK.get, self.sources().values())

    def card_moved_by(self, step: Step) -> Card | None:
        if step.source == "hand":
            return step.card if step.card in self.hand else None
        pile = self.me.payoff if step.source == "payoff" else self.me.side[step.stack]
        return pile[-1] if pile else None

    def refusal(self, move: Move) -> Phrase | None:
        if self.turn is None:
            return phrase("refusal.over")
        if self.turn != self.seat:
            return phrase("refusal.wait", seat=self.turn)
        if move == PASS:
            return phrase("refusal.pass") if self.hand else self._ending_refusal()
        step = parse(move)
        if step is None:
            return phrase("refusal.no_such_move")
        card = self.card_moved_by(step)
        if card is None:
            return phrase("refusal.not_held")
        if step.number >= {"centre": len(self.centre), "side": SIDE_STACKS, "payoff": len(self.seats)}[step.target]:
            return phrase("refusal.no_such_pile")
        if step.target == "payoff":
            return self._load_refusal(step, card)
        if step.target == "side":
            return self._ending_refusal() if step.source == "hand" else phrase(f"refusal.{step.source}_to_side")
        stack = self.centre[step.number]
        return None if fits(card, stack) else phrase("refusal.needs", rank=needs(stack))

    def _ending_refusal(self) -> Phrase | None:
        return phrase("refusal.forced_ace") if self._owes_an_ace() else None

    def _load_refusal(self, step: Step, card: Card) -> Phrase | None:
        top = self.seats[step.number].payoff[-1]
        if step.number == self.seat:
            return phrase("refusal.own_payoff")
        if not self.options.cutthroat:
            return phrase("refusal.no_loading")
        if step.source == "side":
            return phrase("refusal.side_load")
        if JOKER in (card, top):
            return phrase("refusal.joker_load")
        return None if loads(card, top) else phrase("refusal.load", card=top)

    def timeout_move(self) -> Move:
        """Return the least that the rules allow: an ace that is owed, or else a discard, or else a pass."""
        if self._owes_an_ace():
            aces = [source for source, card in self.sources().items() if RANK[card] == ACE]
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
        return piles

    def facts(self) -> Facts:
        return {"turn": self.turn, "score": self.score, "passes": self.passes}
