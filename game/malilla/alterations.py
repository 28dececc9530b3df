"""What the arcade's snacks can do to the cards of Malilla. Nothing changes once a card has been led."""

from functools import partial

from game.core.cards import without
from game.core.events import Event, Moved
from game.core.rules import Alteration, AlterationChoice
from game.malilla.rules import State
from game.malilla.tricks import STRENGTH
from game.malilla.view import HANDS, View


def _before_the_lead(view: View) -> list[AlterationChoice]:
    assert view.seat is not None
    return [] if view.plays else [AlterationChoice(card, HANDS[view.seat], card) for card in view.hand]


def _swap(state: State, choice: AlterationChoice, wants_trump: bool) -> tuple[State, list[Event]]:
    """Exchange a card for the partner's best trump, or best plain card, or else for the best that they have.

    The leader and their partner are never the dealer, so the turned card stays where everyone knows it to be.
    """
    assert state.turn is not None
    pair = seat, partner = state.turn, (state.turn + 2) % 4
    hands = list(state.hands)
    taken = max(hands[partner], key=lambda card: ((card[1] == state.turned[1]) == wants_trump, STRENGTH[card]))
    hands[seat] = (*without(hands[seat], choice.card), taken)
    hands[partner] = (*without(hands[partner], taken), choice.card)
    events: list[Event] = [
        Moved("draw", HANDS[partner], HANDS[seat], (taken,), pair),
        Moved("draw", HANDS[seat], HANDS[partner], (choice.card,), pair),
        # Each of the two saw a card go into the other's hand, where it must now lie face down.
        *(Moved("shuffle", HANDS[each], HANDS[each], hands[each], (each,)) for each in pair),
    ]
    return state._replace(hands=tuple(hands)), events


ALTERATIONS = {
    "swap_for_trump": Alteration(_before_the_lead, partial(_swap, wants_trump=True)),
    "swap_for_plain": Alteration(_before_the_lead, partial(_swap, wants_trump=False)),
}
