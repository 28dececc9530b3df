"""Hard plays the learned policy. Expert starts from it, and searches."""

import time
from random import Random

from game.cards import Card
from game.malilla.strong.knowledge import Knowledge
from game.malilla.strong.masks import NUMBERS
from game.malilla.strong.policy import Choices, learned
from game.malilla.strong.reasons import reason
from game.malilla.strong.search import Search
from game.malilla.view import View
from game.rules import Advice, Budget

_DEEPEST_DISLIKE = 8.0
"""The policy is hardly trained on cards that it likes less than this, so more is no further evidence."""


def hard(view: View, rng: Random, budget: Budget) -> Advice:
    known = Knowledge(view)
    card = next(iter(_candidates(known)))
    return Advice(card, reason(known, card))


def expert(view: View, rng: Random, budget: Budget) -> Advice:
    began = time.perf_counter()
    known = Knowledge(view)
    card = Search(learned(), known, _candidates(known), rng.getrandbits(64)).best(budget, began)
    return Advice(card, reason(known, card))


def _candidates(known: Knowledge) -> dict[Card, float]:
    """The sensible cards that differ, the policy's favourite first, each with how much less it is liked."""
    cards = known.sensible()
    if len(cards) == 1:
        return {cards[0]: 0}
    likings = Choices.at(known.table, known.table.legal()).likings(learned())[0]
    liking = {card: float(likings[NUMBERS.searchsorted(known.number[card])]) for card in cards}
    candidates: dict[Card, float] = {}
    for card in sorted(cards, key=liking.__getitem__, reverse=True):
        if not any(known.are_alike(card, other) for other in candidates):
            candidates[card] = max(liking[card] - max(liking.values()), -_DEEPEST_DISLIKE)
    return candidates
