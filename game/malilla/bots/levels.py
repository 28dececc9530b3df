"""Hard plays the learned policy, and searches a little in the last tricks. Expert searches all the time it has."""

import time
from random import Random

from game.core.cards import Card
from game.core.rules import Advice, Budget
from game.malilla.bots.knowledge import Knowledge
from game.malilla.bots.masks import NUMBERS
from game.malilla.bots.network import learned
from game.malilla.bots.policy import Choices
from game.malilla.bots.reasons import reason
from game.malilla.bots.search import Search
from game.malilla.view import View

_ENDGAME = 3
"""The tricks in which Hard searches."""
_DEEPEST_DISLIKE = 8.0
"""The policy is hardly trained on cards that it likes less than this, so more is no further evidence."""


def hard(view: View, rng: Random, budget: Budget) -> Advice:
    if len(view.hand) <= _ENDGAME:
        return expert(view, rng, Budget(rounds=1))
    known = Knowledge(view)
    card = next(iter(_candidates(known)))
    return Advice(card, reason(known, card))


def expert(view: View, rng: Random, budget: Budget) -> Advice:
    began = time.perf_counter()
    known = Knowledge(view)
    card = Search(learned(), known, _candidates(known), budget, rng.getrandbits(64)).best(began)
    return Advice(card, reason(known, card))


def _candidates(known: Knowledge) -> dict[Card, float]:
    """The sensible cards that differ, the policy's favourite first, each with how much less it is liked."""
    cards = known.sensible()
    if len(cards) == 1:
        return {cards[0]: 0}
    likings = Choices.at(known.table, known.table.legal()).likings(learned().policy)[0]
    liking = {card: float(likings[NUMBERS.searchsorted(known.number[card])]) for card in cards}
    candidates: dict[Card, float] = {}
    for card in sorted(cards, key=liking.__getitem__, reverse=True):
        if not any(known.are_alike(card, other) for other in candidates):
            candidates[card] = max(liking[card] - max(liking.values()), -_DEEPEST_DISLIKE)
    return candidates
