"""All that a phone can say: which card was carried where. The game decides what move that is."""

from dataclasses import dataclass
from typing import Annotated

from game.core.cards import DECK, JOKER
from game.core.decoding import between, convert, read_json
from game.core.errors import BadInput
from game.core.phrases import Phrase, phrase
from game.core.rules import Gestures, Move, Route, View
from scenes.cards.phone_panels import pile_name


@dataclass(frozen=True)
class Gesture:
    """One message from a phone."""

    revision: Annotated[int, between(0, 2**53)]
    """The revision of the position that the phone was showing."""
    source: str = ""
    """This names a pile. If it is empty, the seat passes."""
    card: str = ""
    target: str = ""
    """If this is empty, the card was tapped again, and goes wherever it can."""


def read_gesture(text: str) -> Gesture:
    """Return the gesture in a phone's message, or raise `BadInput`."""
    gesture = convert(read_json(text.encode()), Gesture)
    if gesture.source and gesture.card not in (*DECK, JOKER):
        raise BadInput("a gesture from a pile must name a card")
    return gesture


def to_move(gesture: Gesture, gestures: Gestures, view: View) -> Move | Phrase:
    """Return the move that a gesture stands for, legal or not, or the reason why it stands for none."""
    assert view.seat is not None
    if not gesture.source:
        return gestures.pass_move or phrase("refusal.no_such_move")
    held = {(pile_name(place), card): place for place, card in gestures.sources(view)}
    if (source := held.get((gesture.source, gesture.card))) is None:
        return phrase("refusal.not_held")
    if not gesture.target:
        return gestures.quick_move(view, source, gesture.card)
    target = {pile_name(place): place for place in gestures.places(view.seat)}.get(gesture.target)
    return gestures.move(Route(source, gesture.card, target)) if target else phrase("refusal.no_such_pile")
