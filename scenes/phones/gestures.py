"""All that a phone can say: which card was carried where. The table decides what move that is."""

from typing import NamedTuple

from game.core.cards import DECK, JOKER
from game.core.events import Place
from game.core.fields import read_json
from game.core.phrases import Phrase, phrase
from game.core.rules import Move, View
from scenes.cards.layout import GameLayout, Route


class Gesture(NamedTuple):
    revision: int
    """Of the position that the phone was showing."""
    source: str = ""
    """A pile's name. With none, the seat passes."""
    card: str = ""
    target: str = ""
    """With none, the card was tapped again, and goes wherever it can."""


def read_gesture(text: str) -> Gesture:
    fields = read_json(text.encode())
    revision, source = fields.get("revision").number(0, 2**53), fields.get("source", "").text()
    card = fields.get("card").card((*DECK, JOKER)) if source else ""
    return Gesture(revision, source, card, fields.get("target", "").text())


def pile_name(place: Place) -> str:
    return f"{place.pile}:{'' if place.seat is None else place.seat}:{place.number}"


def sources(layout: GameLayout, view: View) -> list[tuple[Place, str]]:
    """The cards that the seat can pick up."""
    assert view.seat is not None
    piles, hand = view.piles(), Place("hand", view.seat)
    tops = [(p, piles[p][-1]) for p in layout.places(view.seat) if layout.is_source(p, view.seat) and piles[p]]
    return [(place, card) for place, card in [*((hand, card) for card in piles[hand]), *tops] if card]


def meaning(gesture: Gesture, layout: GameLayout, view: View) -> Move | Phrase:
    """The move that a gesture stands for, legal or not, or why it stands for none."""
    assert view.seat is not None
    if not gesture.source:
        return layout.pass_move or phrase("refusal.no_such_move")
    held = {(pile_name(place), card): place for place, card in sources(layout, view)}
    if (source := held.get((gesture.source, gesture.card))) is None:
        return phrase("refusal.not_held")
    if not gesture.target:
        return layout.quick_move(view, source, gesture.card)
    target = {pile_name(place): place for place in layout.places(view.seat)}.get(gesture.target)
    return layout.move(Route(source, gesture.card, target)) if target else phrase("refusal.no_such_pile")
