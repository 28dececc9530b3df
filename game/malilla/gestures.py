"""What carrying a card means in Malilla."""

from game.core.cards import Card
from game.core.events import Place
from game.core.phrases import Phrase, phrase
from game.core.rules import Gestures, Move, Route, View, cuts, is_cut
from game.malilla.tricks import STRENGTH
from game.malilla.view import PLAYED

_SUIT_ORDER = "DSHC"


class MalillaGestures(Gestures):
    def places(self, seat: int) -> list[Place]:
        return [PLAYED[seat]]

    def hand_order(self, card: Card) -> tuple[int, ...]:
        return _SUIT_ORDER.index(card[1]), -STRENGTH[card]

    def route(self, view: View, move: Move) -> Route | None:
        return None if is_cut(move) else Route(Place("hand", view.seat), move, Place("played", view.seat))

    def is_automatic(self, view: View) -> bool:
        """Play only the last trick, since playing any other forced card at once would show that it was forced."""
        return bool(view.legal) and len(view.piles()[Place("hand", view.seat)]) == 1

    def prompt(self, view: View, selected: Place | None) -> Phrase:
        if cuts(view):
            return phrase("prompt.cut")
        if selected:
            return phrase("prompt.confirm")
        return phrase("prompt.follow" if any(view.piles()[place] for place in PLAYED) else "prompt.lead")
