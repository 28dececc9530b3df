"""What a seat can work out about the hidden hands: what is certain, which deals fit, and how likely each is."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.ai.arrays import Floats, Ints
from game.ai.sampling import pick
from game.core.cards import Card
from game.core.deadline import Deadline
from game.malilla.bots.batch import ABOVE, BEATERS, BIT, NUMBERS, RANKS, SUIT, WHOLE_PACK, Batch, mask_of, numbering
from game.malilla.bots.deals import Deals
from game.malilla.bots.network import (
    MEDIUMS_STYLE,
    OWN_STYLE,
    Choices,
    belief_features,
    load_networks,
    softmax,
    to_inputs,
)
from game.malilla.tricks import POINTS, winning
from game.malilla.view import View

PLAYS_WITHOUT_REPLAY = 4
"""Until more cards than this are played, the belief says all that a replay would."""
_STYLES = np.array([OWN_STYLE, OWN_STYLE, MEDIUMS_STYLE])
_TEMPERATURES = np.array([1, 3, 1], np.float32)
_SHARES = np.array([0.4, 0.35, 0.25])
"""A seat may follow the policy closely or loosely, or play like Medium. These are the ways, and how common."""
_LEAST_WEIGHT = 0.7
"""Of the mean. Lighter deals are mostly dropped, since they would cost a play-out and tell little."""
_RANDOM_SHARE = 0.05
_REPLAY_TRUST = 0.7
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
        self._played = [mask_of((card for by, card in view.plays if by == seat), view.trump) for seat in range(4)]
        self.unseen = WHOLE_PACK - self._hand - sum(self._played)

        # The policy never asks who holds an unseen card, so in this game one seat holds them all.
        self.game = self.from_first_lead(np.array([[self.unseen], [0], [0]]))
        for _, card in view.plays:
            self.game.play(np.array([self.number[card]]))

        self.layouts = int(self.deals().total)
        """How many deals fit."""
        if not self.layouts:  # Somebody broke the rules, so their plays prove nothing.
            self.game.may_hold[:] = WHOLE_PACK
            self.layouts = int(self.deals().total)

    def deals(self, odds: Floats | None = None) -> Deals:
        """Return the deals that fit. They are equally likely, unless each of the forty cards has odds for each seat."""
        is_unseen = BIT[NUMBERS] & self.unseen != 0
        allowed = BIT[NUMBERS, None] & self.game.may_hold[1:, 0] != 0
        sizes = [RANKS - self._played[(self.seat + step) % 4].bit_count() for step in (1, 2, 3)]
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


class Sample(NamedTuple):
    """Guesses at the hidden hands, each with a weight, and with a style in which each of seats 0 to 3 plays on."""

    batch: Batch
    weights: Floats
    styles: Ints


def sample_deals(known: Knowledge, count: int, rng: np.random.Generator, deadline: Deadline) -> Sample:
    """Draw that many deals from the belief, and keep those that best explain the plays so far.

    The policy misreads some players, so the weights go only part of the way from the belief to its view.
    """
    hands = known.likely_deals.draw(count, rng)
    if len(known.view.plays) <= PLAYS_WITHOUT_REPLAY:
        return Sample(known.with_hands(hands), np.ones(count), np.full((4, count), OWN_STYLE))
    likelihoods = _replay(known, hands, deadline)
    weights = (likelihoods.sum(axis=1).prod(axis=0) / known.likely_deals.chances(hands)) ** _REPLAY_TRUST
    kept, weights = resample(weights, _LEAST_WEIGHT * weights.mean(), rng)
    shares = (likelihoods / likelihoods.sum(axis=1, keepdims=True))[..., kept]
    styles = _STYLES[pick(shares.swapaxes(0, 1).reshape(len(_STYLES), -1), rng.random(4 * len(kept)))].reshape(4, -1)
    styles[known.seat] = OWN_STYLE
    return Sample(known.with_hands(hands[:, kept]), weights, styles)


def _replay(known: Knowledge, hands: Ints, deadline: Deadline) -> Floats:
    """Return, by seat, way of playing and guess at the hands, the chance that the seat plays that way and as it did."""
    batch = known.from_first_lead(hands)
    likelihoods: Floats = np.ones((4, 1, len(batch))) * _SHARES[:, None]
    for seat, card in known.view.plays:
        deadline.check()
        number = known.number[card]
        if seat != known.seat:
            legal = batch.legal()
            choices = Choices.of(batch, legal)
            logits = choices.logits(load_networks())[_STYLES] / _TEMPERATURES[:, None, None]
            odds = softmax(logits)[..., NUMBERS.searchsorted(number)]
            at_random = _RANDOM_SHARE / np.bitwise_count(legal[choices.games])
            likelihoods[seat][:, choices.games] *= (1 - _RANDOM_SHARE) * odds + at_random
        batch.play(np.full(len(batch), number))
    return likelihoods


def resample(weights: Floats, floor: float, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """Drop some of what weighs less than the floor, and raise the rest to it, which adds no bias.

    Returns where the kept ones are, and their new weights.
    """
    marks = np.floor(np.minimum(weights / floor, 1).cumsum() + rng.random())
    kept = np.flatnonzero(np.diff(marks, prepend=0))
    return kept, np.maximum(weights[kept], floor)
