"""The moves that one seat's cards allow, and what each does to them, whoever's turn it is.

The view, the rules, the plain bots and the puzzles all ask here. `game.spite.bots.batch` is the one other copy.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from game.core.cards import JOKER, Card, Cards, without
from game.core.phrases import Phrase, phrase
from game.core.rules import Move
from game.spite.notation import PASS, ParsedMove, parse
from game.spite.options import Options
from game.spite.stacks import ACE, RANK, SIDE_STACKS, STANDS_FOR, loads, needs, next_need, replaced

# These are spelled once, since a search lists them in every position.
_HAND_NAMES = {card: f"hand:{card}" for card in RANK}
_SIDE_NAMES = [f"side:{number}" for number in range(SIDE_STACKS)]
_DISCARDS = {card: [f"{source} {stack}" for stack in _SIDE_NAMES] for card, source in _HAND_NAMES.items()}


class SeatCards(NamedTuple):
    """The cards that one seat has in sight, and the places where they can go."""

    options: Options
    hand: Cards
    side: tuple[Cards, ...]
    payoff: Cards
    """The face-up cards of the pay-off pile."""
    wanted: tuple[int, ...]
    """The rank that each centre stack needs."""
    rival_tops: tuple[Card | None, ...]
    """The top pay-off card of each seat, with `None` in this seat's place."""

    @staticmethod
    def at_table(
        options: Options, seat: int, hand: Cards, side: tuple[Cards, ...], payoffs: list[Cards], centre: Iterable[Cards]
    ) -> "SeatCards":
        """Return a seat's cards, given the face-up pay-off cards of every seat."""
        tops = [pile[-1] if pile and number != seat else None for number, pile in enumerate(payoffs)]
        return SeatCards(options, hand, side, payoffs[seat], tuple(map(needs, centre)), tuple(tops))

    def sources(self) -> dict[str, Card]:
        """Return the cards that could be moved, under their names in the notation."""
        sources = {"payoff": self.payoff[-1]} if self.payoff else {}
        for card in self.hand:
            sources[_HAND_NAMES[card]] = card
        for number, stack in enumerate(self.side):
            if stack:
                sources[_SIDE_NAMES[number]] = stack[-1]
        return sources

    def moves(self) -> tuple[Move, ...]:
        """Return every distinct move. Seeded bots choose by this order, so changing it changes their games."""
        return (*self.builds(range(len(self.wanted))), *self.loads(), *self.endings())

    def builds(self, stacks: Sequence[int]) -> list[Move]:
        """Return the plays to the centre stacks with those numbers."""
        wanted = self.wanted
        builds = []
        for source, card in self.sources().items():
            ranks = STANDS_FOR[card]
            for number in stacks:
                if wanted[number] in ranks:
                    builds.append(f"{source} centre:{number}")
        return builds

    def distinct_stacks(self) -> list[int]:
        """Return the number of the first centre stack with each need. A search can skip the others."""
        return [*map(self.wanted.index, dict.fromkeys(self.wanted))]

    def loads(self) -> list[Move]:
        """Return the plays to the rivals' pay-off piles."""
        if not self.options.cutthroat:
            return []
        return [
            f"{source} payoff:{seat}"
            for source, card in self.sources().items()
            if source not in _SIDE_NAMES
            for seat, top in enumerate(self.rival_tops)
            if top and loads(card, top)
        ]

    def endings(self) -> list[Move]:
        """Return the moves that end a turn: the discards or, with an empty hand, the pass."""
        if self.owes_an_ace():
            return []
        return [move for card in dict.fromkeys(self.hand) for move in _DISCARDS[card]] or [PASS]

    def owes_an_ace(self) -> bool:
        """Say whether `forced_aces` keeps the turn from ending."""
        return self.options.forced_aces and ACE in self.wanted and ACE in map(RANK.get, self.sources().values())

    def card_moved_by(self, step: ParsedMove) -> Card | None:
        """Return the card that a move would take, or `None` if the seat has no such card."""
        if step.source == "hand":
            return step.card if step.card in self.hand else None
        pile = self.payoff if step.source == "payoff" else self.side[step.stack]
        return pile[-1] if pile else None

    def card_of(self, move: Move) -> Card:
        """Return the card that one of `moves` takes. The move may not be the pass."""
        step = parse(move)
        card = step and self.card_moved_by(step)
        assert card
        return card

    def after(self, move: Move) -> "SeatCards":
        """Return the cards after one of their moves. Nothing is drawn, and no pay-off card is turned up."""
        if (step := parse(move)) is None:
            return self
        options, hand, side, payoff, wanted, rival_tops = self
        source, card, stack, target, number = step
        if source == "hand":
            hand = without(hand, card)
        elif source == "side":
            card, side = side[stack][-1], replaced(side, stack, side[stack][:-1])
        else:
            card, payoff = payoff[-1], payoff[:-1]
        if target == "centre":
            wanted = replaced(wanted, number, next_need(wanted[number]))
        elif target == "side":
            side = replaced(side, number, (*side[number], card))
        else:
            rival_tops = replaced(rival_tops, number, card)
        return SeatCards(options, hand, side, payoff, wanted, rival_tops)

    def after_line(self, line: Iterable[Move]) -> "SeatCards":
        """Return the cards after several moves."""
        return reduce(SeatCards.after, line, self)

    def refusal(self, move: Move) -> Phrase | None:
        """Return why a move is not among `moves`, or `None` if it is. Only the moves of its own kind are listed."""
        if move == PASS:
            return None if move in self.endings() else phrase("refusal.pass" if self.hand else "refusal.forced_ace")
        step = parse(move)
        if step is None:
            return phrase("refusal.no_such_move")
        card = self.card_moved_by(step)
        if card is None:
            return phrase("refusal.not_held")
        _, _, _, target, number = step
        if number >= len(self.wanted if target == "centre" else self.side if target == "side" else self.rival_tops):
            return phrase("refusal.no_such_pile")
        if target == "centre":
            return None if move in self.builds([number]) else phrase("refusal.needs", rank=self.wanted[number])
        if target == "payoff":
            return None if move in self.loads() else self._why_no_load(step, card)
        if move in self.endings():
            return None
        return phrase("refusal.forced_ace" if step.source == "hand" else f"refusal.{step.source}_to_side")

    def _why_no_load(self, step: ParsedMove, card: Card) -> Phrase:
        top = self.rival_tops[step.number]
        if top is None:
            return phrase("refusal.own_payoff")
        if not self.options.cutthroat:
            return phrase("refusal.no_loading")
        if step.source == "side":
            return phrase("refusal.side_load")
        return phrase("refusal.joker_load") if JOKER in (card, top) else phrase("refusal.load", card=top)
