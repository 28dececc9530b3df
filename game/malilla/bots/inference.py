"""What a seat can work out about the hidden hands: what is certain, which deals fit, and how likely each is."""

import math
from collections.abc import Sequence

import numpy as np

from game.ai.arrays import Floats, Ints
from game.ai.network import Network
from game.core.cards import Card
from game.core.deadline import Deadline
from game.malilla.bots.batch import ABOVE, BEATERS, BIT, NUMBERS, SUIT, WHOLE_PACK, Batch, mask_of, numbering
from game.malilla.bots.network import Choices, softmax
from game.malilla.tricks import POINTS, winning
from game.malilla.view import View

# Others don't play just as the policy does, so its logits are softened, and any legal card may be played at random.
_TEMPERATURE = 2.0
_RANDOM_SHARE = 0.1
_SMALL_BATCH = 24
"""So few games cost no more to play than one."""
_GOLDEN_RATIO = (5**0.5 - 1) / 2


class Deals:
    """Numbers every way to share the unseen cards among three hands of known sizes, so that none is drawn twice."""

    def __init__(self, unseen: int, may_hold: Sequence[int], sizes: Sequence[int]) -> None:
        self._bits = [bit for bit in BIT[NUMBERS].tolist() if bit & unseen]
        self._allowed = [[1 if bit & cards else 0 for cards in may_hold] for bit in self._bits]
        self._unseen = unseen
        # ways[i, a + 1, b + 1] counts the ways to deal card i and those after it, a to the first hand, b to the second.
        self._ways = np.zeros((len(self._bits) + 1, sizes[0] + 2, sizes[1] + 2), np.int64)
        self._ways[-1, 1, 1] = 1
        for i, (first, second, third) in reversed(list(enumerate(self._allowed))):
            rest = self._ways[i + 1]
            self._ways[i, 1:, 1:] = first * rest[:-1, 1:] + second * rest[1:, :-1] + third * rest[1:, 1:]
        self.count = int(self._ways[0, -1, -1])
        self._stride = max(1, int(self.count * _GOLDEN_RATIO))
        while self.count and math.gcd(self._stride, self.count) > 1:
            self._stride += 1

    def draw(self, start: int, count: int) -> Ints:
        """Return the three hands of `count` deals, from `start` in a scattered order that visits each once."""
        numbers = (start * self._stride % self.count + self._stride * np.arange(count)) % self.count
        hands = np.zeros((3, count), np.int64)
        row = self._ways.shape[2]
        cells = np.full(count, self._ways[0].size - 1)  # In `_ways`, by how many cards the hands still lack.
        for bit, (first, second, _), rest in zip(self._bits, self._allowed, self._ways[1:], strict=True):
            with_first = first * rest.take(cells - row)
            with_second = second * rest.take(cells - 1)
            to_first = numbers < with_first
            numbers -= with_first * ~to_first
            to_second = ~to_first & (numbers < with_second)
            numbers -= with_second * ~(to_first | to_second)
            hands[0] += bit * to_first
            hands[1] += bit * to_second
            cells -= row * to_first + to_second
        hands[2] = self._unseen - hands[0] - hands[1]
        return hands


class Knowledge:
    """What the seat to play is sure of. Others are counted in steps from it: 1 plays next, and 2 is partner."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view = view
        self.seat = view.seat
        self.number = numbering(view.trump)
        self._hand = mask_of(view.hand, view.trump)
        self._played = [mask_of((card for by, card in view.plays if by == seat), view.trump) for seat in range(4)]
        self.unseen = WHOLE_PACK - self._hand - sum(self._played)

        # The policy never asks who holds an unseen card, so in this game one seat holds them all.
        self.game = self.from_first_lead(np.array([[self.unseen], [0], [0]]))
        for _, card in view.plays:
            self.game.play(np.array([self.number[card]]))

        sizes = [10 - self._played[(self.seat + step) % 4].bit_count() for step in (1, 2, 3)]
        self.deals = Deals(self.unseen, self.game.may_hold[1:, 0].tolist(), sizes)
        if not self.deals.count:  # Somebody broke the rules, so their plays prove nothing.
            self.game.may_hold[:] = WHOLE_PACK
            self.deals = Deals(self.unseen, [WHOLE_PACK] * 3, sizes)

    def from_first_lead(self, others: Ints) -> Batch:
        """Return the deal before its first lead, for each guess at what the other three hold now."""
        now = np.vstack([np.full(others.shape[1], self._hand), others])
        hands = np.roll(now, self.seat, axis=0) | np.array(self._played)[:, None]
        return Batch.dealt(hands, self.view.dealer, self.number[self.view.turned], self.view.options.seven_ban)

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


def weigh_deals(
    policy: Network, known: Knowledge, hands: Ints, rng: np.random.Generator, deadline: Deadline
) -> tuple[Batch, Floats]:
    """Replay the deal for each guess at the hands. Return the games, weighted by how well they explain the plays."""
    batch = known.from_first_lead(hands)
    weights: Floats = np.ones(len(batch))
    for seat, card in known.view.plays:
        deadline.check()
        number = known.number[card]
        if seat != known.seat:
            legal = batch.legal()
            choices = Choices.of(batch, legal)
            odds = softmax(choices.logits(policy) / _TEMPERATURE)[:, NUMBERS.searchsorted(number)]
            at_random = _RANDOM_SHARE / np.bitwise_count(legal[choices.games])
            weights[choices.games] *= (1 - _RANDOM_SHARE) * odds + at_random
        batch.play(np.full(len(batch), number))
        if not batch.place and len(batch) > _SMALL_BATCH:
            batch, weights = resample(batch, weights, 0.5 * weights.sum() / hands.shape[1], rng)
    return batch, weights


def resample(batch: Batch, weights: Floats, floor: float, rng: np.random.Generator) -> tuple[Batch, Floats]:
    """Drop some of the games that weigh less than the floor, and raise the rest to it, which adds no bias."""
    marks = np.floor(np.minimum(weights / floor, 1).cumsum() + rng.random())
    kept = np.flatnonzero(np.diff(marks, prepend=0))
    return batch.take(kept), np.maximum(weights[kept], floor)
