"""What the contract tests need to know about Malilla."""

from game.core.cards import DECK
from game.malilla.tricks import PACK

HOUSE_RULES = [{}, {"seven_ban": False, "turned_points": False, "deals": 2}]


def pack(state):
    return PACK


def conceivable_moves(view):
    return DECK


def redealt(state, seat, rng):
    unseen = [card for i, hand in enumerate(state.hands) if i != seat for card in hand]
    rng.shuffle(unseen)
    hands = tuple(hand if i == seat else tuple(unseen.pop() for _ in hand) for i, hand in enumerate(state.hands))
    return state._replace(hands=hands, seed=state.seed + 1)
