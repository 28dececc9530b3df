"""What the contract tests need to know about High Card."""

from game.core.cards import DECK

HOUSE_RULES = [{}]


def pack(state):
    return DECK


def conceivable_moves(view):
    return DECK


def redealt(state, seat, rng):
    unseen = [*state.stock, *state.hands[1 - seat]]
    rng.shuffle(unseen)
    hands = tuple(hand if i == seat else tuple(unseen.pop() for _ in hand) for i, hand in enumerate(state.hands))
    return state._replace(hands=hands, stock=tuple(unseen), seed=state.seed + 1)
