"""What the seat to play can be sure of, and which of its cards are worth thinking about."""

import numpy as np

from game.core.cards import Card
from game.malilla.bots.deals import Deals
from game.malilla.bots.masks import ABOVE, BEATERS, BIT, SUIT, WHOLE_PACK, Ints, mask_of, numbering
from game.malilla.bots.tables import Tables
from game.malilla.tricks import POINTS, winning
from game.malilla.view import View


class Knowledge:
    """Other seats are counted in steps from this one: 1 plays next, 2 is partner, and 3 played before."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view, self.seat, self.number = view, view.seat, numbering(view.trump)
        self._hand = mask_of(view.hand, view.trump)
        self._played = [mask_of((card for by, card in view.plays if by == seat), view.trump) for seat in range(4)]
        self.unseen = WHOLE_PACK - self._hand - sum(self._played)

        # The policy never asks who holds an unseen card, so at this table one seat holds them all.
        self.table = self.from_the_start(np.array([[self.unseen], [0], [0]]))
        for _, card in view.plays:
            self.table.play(np.array([self.number[card]]))

        sizes = [10 - self._played[(self.seat + step) % 4].bit_count() for step in (1, 2, 3)]
        self.deals = Deals(self.unseen, self.table.may_hold[1:, 0].tolist(), sizes)
        if not self.deals.count:  # Somebody broke the rules, so their plays prove nothing.
            self.table.may_hold[:] = WHOLE_PACK
            self.deals = Deals(self.unseen, [WHOLE_PACK] * 3, sizes)

    def from_the_start(self, others: Ints) -> Tables:
        """The deal before its first lead, for each guess at what the other three hold now."""
        now = np.vstack([np.full(others.shape[1], self._hand), others])
        hands = np.roll(now, self.seat, axis=0) | np.array(self._played)[:, None]
        return Tables.dealt(hands, self.view.dealer, self.number[self.view.turned], self.view.options.seven_ban)

    def may_hold(self, step: int, cards: int) -> bool:
        return bool(self.table.may_hold[step, 0] & self.unseen & cards)

    def suit(self, card: Card) -> int:
        return int(SUIT[self.number[card]])

    def is_master(self, card: Card) -> bool:
        return not self.unseen & ABOVE[self.number[card]]

    def is_safe_from_rivals(self, card: Card) -> bool:
        """Whether no opponent who has yet to play to this trick can hold a card that beats it."""
        to_come = [step for step in (1, 3) if step < 4 - len(self.view.trick)]
        return not any(self.may_hold(step, int(BEATERS[self.number[card]])) for step in to_come)

    def partner_is_winning(self) -> bool:
        return bool(self.view.trick) and winning(self.view.trick, self.view.trump)[0] == (self.seat + 2) % 4

    def partner_has_the_trick(self) -> bool:
        return self.partner_is_winning() and self.is_safe_from_rivals(winning(self.view.trick, self.view.trump)[1])

    def sensible(self) -> list[Card]:
        """The legal cards, less the trumps when partner has the trick and there is a safe discard.

        Such a trump does sometimes gain a little, but no partner forgives it.
        """
        plain = [card for card in self.view.legal if card[1] != self.view.trump]
        if self.partner_has_the_trick() and any(not (POINTS[card] and self.is_master(card)) for card in plain):
            return plain
        return list(self.view.legal)

    def are_alike(self, card: Card, other: Card) -> bool:
        """Whether two cards are worth the same, in one suit, with no card between them that still matters."""
        live = self.unseen | mask_of((played for _, played in self.view.trick), self.view.trump)
        between = abs(BIT[self.number[card]] - BIT[self.number[other]])
        return card[1] == other[1] and POINTS[card] == POINTS[other] and not live & between
