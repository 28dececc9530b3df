"""What speech says of a game's cards and score. It is made from one seat's view, and so knows no hidden card."""

from collections.abc import Iterable

from game.core.cards import Card
from game.core.events import Place
from game.core.phrases import Translator
from game.core.rules import Gestures, View


class Readings:
    """Words a view a part at a time, as lines. These serve any game, and a game may word its own better."""

    def __init__(self, view: View, gestures: Gestures, say: Translator, own: int) -> None:
        """Word a view for the person in the seat `own`. It is an onlooker's if their hand is not to be read."""
        self.own = own
        self.piles = view.piles()
        self.facts = view.facts()
        self.gestures = gestures
        self.say = say

    def cards(self, cards: Iterable[Card | None]) -> str:
        """Name the cards that are face up."""
        return ", ".join(self.say.card(card) for card in cards if card) or self.say("speech.no_cards")

    def hand(self, cards: Iterable[Card]) -> list[str]:
        """Name the cards of a hand, in the game's order."""
        return [self.cards(sorted(cards, key=self.gestures.hand_order))]

    def pile_name(self, place: Place) -> str:
        return self.say("speech.table") if place.seat is None else self.say.name(place.seat)

    def pile(self, place: Place) -> str:
        return f"{self.pile_name(place)}: {self.cards(self.piles[place][-1:])}"

    def centre(self) -> list[str]:
        return [self.pile(place) for place, cards in self.piles.items() if place.pile != "hand" and any(cards)]

    def trump(self) -> list[str]:
        return [self.say("speech.no_trump")]

    def seat(self, seat: int) -> list[str]:
        """Tell what everyone can see of a seat."""
        return [self.say("phone_seat.in_hand", count=len(self.piles[Place("hand", seat)]))]

    def score(self) -> list[str]:
        return [", ".join(map(str, self.facts["score"]))]
