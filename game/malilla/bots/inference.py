"""What a seat can work out about the hidden hands: what is certain, which deals fit, and how likely each is."""

from functools import cached_property, lru_cache

import numpy as np

from game.ai.arrays import Floats, Ints
from game.core.cards import Card
from game.malilla.bots.batch import (
    ABOVE,
    BEATERS,
    BIT,
    NUMBERS,
    PLAYS,
    RANKS,
    SUIT,
    WHOLE_PACK,
    Batch,
    mask_of,
    numbering,
)
from game.malilla.bots.deals import Deals
from game.malilla.bots.network import belief_features, load_networks, softmax, to_inputs
from game.malilla.tricks import POINTS, Trick, winning
from game.malilla.view import View

_BELIEF_TEMPERATURE = 1.15
"""The belief learned from the policy's own games, and is too sure about other players."""


class Knowledge:
    """What the seat to play is sure of. Others are counted in steps from it: 1 plays next, and 2 is partner."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view = view
        self.seat = view.seat
        self.number = numbering(view.trump)
        self._hand = mask_of(view.hand, view.trump)
        self.played = [mask_of((card for by, card in view.plays if by == seat), view.trump) for seat in range(4)]
        """The cards that each of seats 0 to 3 has played."""
        self.unseen = WHOLE_PACK - self._hand - sum(self.played)

        self.public_games = _public_games(view.dealer, view.turned, view.options.seven_ban, view.plays)
        """The game before each play and after the last, with each seat holding every card that it has not played."""
        self.game = with_movers_hand(self.public_games[-1], np.array([self._hand]))

        self.layouts = int(self.deals().total)
        """How many deals fit."""
        if not self.layouts:  # Somebody broke the rules, so their plays prove nothing.
            self.game.may_hold[:] = WHOLE_PACK
            self.layouts = int(self.deals().total)

    def deals(self, odds: Floats | None = None) -> Deals:
        """Return the deals that fit. They are equally likely, unless each of the forty cards has odds for each seat."""
        is_unseen = BIT[NUMBERS] & self.unseen != 0
        allowed = BIT[NUMBERS, None] & self.game.may_hold[1:, 0] != 0
        sizes = [RANKS - self.played[(self.seat + step) % 4].bit_count() for step in (1, 2, 3)]
        return Deals(BIT[NUMBERS[is_unseen]], (allowed * (1.0 if odds is None else odds))[is_unseen], sizes)

    @cached_property
    def likely_deals(self) -> Deals:
        """Return the deals that fit, each as likely as the belief network makes it."""
        plays = np.array([(self.number[card], seat) for seat, card in self.view.plays], np.int64).reshape(-1, 2, 1)
        rows = belief_features(self.game, plays[:, 0], plays[:, 1])
        logits = load_networks().belief.outputs(to_inputs(rows)).reshape(4, 3, RANKS).swapaxes(1, 2).reshape(-1, 3)
        return self.deals(softmax(logits / _BELIEF_TEMPERATURE).astype(float) + 1e-3)

    def with_hands(self, others: Ints) -> Batch:
        """Return the game as it stands, for each guess at what the other three hold."""
        batch = self.game.take(np.zeros(others.shape[1], np.int64))
        batch.hands[1:] = others
        return batch

    def may_hold(self, step: int, cards: int) -> bool:
        """Return whether that seat could hold any of the cards in a mask."""
        return bool(self.game.may_hold[step, 0] & self.unseen & cards)

    def suit(self, card: Card) -> int:
        """Return the mask of the card's whole suit."""
        return int(SUIT[self.number[card]])

    def is_master(self, card: Card) -> bool:
        """Return whether no higher card of its suit is unseen."""
        return not self.unseen & ABOVE[self.number[card]]

    def is_safe_from_rivals(self, card: Card) -> bool:
        """Return whether no opponent who has yet to play to this trick can hold a card that beats it."""
        to_come = [step for step in (1, 3) if step < 4 - len(self.view.trick)]
        return not any(self.may_hold(step, int(BEATERS[self.number[card]])) for step in to_come)

    def partner_is_winning(self) -> bool:
        return bool(self.view.trick) and winning(self.view.trick, self.view.trump)[0] == (self.seat + 2) % 4

    def partner_has_the_trick(self) -> bool:
        """Return whether partner is winning with a card that no opponent can beat."""
        return self.partner_is_winning() and self.is_safe_from_rivals(winning(self.view.trick, self.view.trump)[1])

    def sensible_cards(self) -> list[Card]:
        """Return the legal cards, less the trumps when partner has the trick and there is a safe discard.

        Such a trump does sometimes gain a little, but no partner forgives it.
        """
        plain = [card for card in self.view.legal if card[1] != self.view.trump]
        if self.partner_has_the_trick() and any(not (POINTS[card] and self.is_master(card)) for card in plain):
            return plain
        return list(self.view.legal)

    def are_alike(self, card: Card, other: Card) -> bool:
        """Return whether two cards are worth the same, in one suit, with no card between them that still matters."""
        live = self.unseen | mask_of((played for _, played in self.view.trick), self.view.trump)
        between = abs(BIT[self.number[card]] - BIT[self.number[other]])
        return card[1] == other[1] and POINTS[card] == POINTS[other] and not live & between


def with_movers_hand(public_games: Batch, hands: Ints) -> Batch:
    """Return the games with these hands for the seat to play. One other seat gets the rest, which the policy allows."""
    nothing = np.zeros_like(hands)
    games = public_games.take(np.arange(len(hands)))
    games.hands[:] = hands, np.bitwise_and.reduce(games.hands) & ~hands, nothing, nothing
    return games


@lru_cache(PLAYS)
def _public_games(dealer: int, turned: Card, seven_ban: bool, plays: Trick) -> tuple[Batch, ...]:
    """Return `Knowledge.public_games`, which nobody may change. The cache saves replaying a deal for each question."""
    number = numbering(turned[1])
    if not plays:
        return (Batch.dealt(np.full((4, 1), WHOLE_PACK), dealer, number[turned], seven_ban),)
    earlier = _public_games(dealer, turned, seven_ban, plays[:-1])
    game = earlier[-1].take(np.zeros(1, np.int64))
    game.play(np.array([number[plays[-1][1]]]))
    return *earlier, game
