"""What carrying a card means in Malilla."""

from game.core.cards import Card
from game.core.events import Place
from game.core.phrases import Phrase, phrase
from game.core.rules import Gestures, Move, Route, View, cuts, is_cut
from game.malilla.tricks import STRENGTH, beats, open_trick, winning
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
        facts = view.facts()
        if not (trick := open_trick(facts["plays"])):
            return phrase("prompt.lead")
        led = trick[0][1][1]
        trump = facts["turned"][1]
        leader, best = winning(trick, trump)
        must_win = (leader - facts["turn"]) % 2 and all(beats(card, best, trump) for card in view.legal)
        suits = {card[1] for card in view.legal}
        if suits == {led}:
            return phrase("prompt.beat" if must_win else "prompt.follow_suit", suit=led)
        return phrase("prompt.trump" if must_win and suits == {trump} else "prompt.follow")
