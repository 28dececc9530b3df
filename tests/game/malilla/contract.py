"""What the contract tests need to know about Malilla."""

from game.core.cards import DECK
from game.malilla.tricks import PACK
from game.malilla.view import CUTS

HOUSE_RULES = [{}, {"seven_ban": False, "turned_points": False, "deals": 2}, {"cut": True}]


def pack(state):
    return PACK


def conceivable_moves(view):
    return (*DECK, *CUTS, "cut:40", "cut:-1")


def redealt(state, seat, rng):
    unseen = [card for i, hand in enumerate(state.hands) if i != seat for card in hand]
    rng.shuffle(unseen)
    hands = tuple(hand if i == seat else tuple(unseen.pop() for _ in hand) for i, hand in enumerate(state.hands))
    return state._replace(hands=hands, seed=state.seed + 1)
