"""All that a phone can say: which card was carried where, or which button was pressed."""

from dataclasses import dataclass
from typing import Annotated, Literal

from game.core.cards import DECK, JOKER
from game.core.decoding import between, convert, read_json
from game.core.errors import BadInput
from game.core.phrases import Phrase, phrase
from game.core.racing import Press
from game.core.rules import Gestures, Move, Route, View, cuts
from scenes.cards.phone_panels import pile_name

Action = Literal["move", "hint", "undo", "redo", "pause", "resume", "resign", "continue", "offer", "prefer", "stand_up"]


@dataclass(frozen=True)
class Gesture:
    """One message from a phone."""

    revision: Annotated[int, between(0, 2**53)]
    """The revision of the position that the phone was showing."""
    source: str = ""
    """This names a pile. If it is empty, the seat passes, or cuts the pack."""
    card: str = ""
    target: str = ""
    """If this is empty, the card was tapped again, and goes wherever it can."""
    is_discard: bool = False
    """In a race, this says that a card with no target is to be discarded, and not played."""
    action: Action = "move"
    depth: Annotated[int, between(0, 999)] = 0
    """A cut lifts this many cards. With none, the pack is left as it is."""
    offer: str = ""
    """With the action `offer`, this names one of the page's choices."""
    language: str = ""
    """With the action `prefer`, this is the page's language. If it is not one of the game's, the table's is used."""
    wants_log: bool = False
    """With the action `prefer`, this says whether the page has the log open."""


def read_gesture(text: str) -> Gesture:
    """Return the gesture in a phone's message, or raise `BadInput`."""
    gesture = convert(read_json(text.encode()), Gesture)
    if gesture.source and gesture.card not in (*DECK, JOKER):
        raise BadInput("a gesture from a pile must name a card")
    return gesture


def to_move(gesture: Gesture, gestures: Gestures, view: View) -> Move | Phrase:
    """Return the move that a gesture stands for, legal or not, or the reason why it stands for none."""
    assert view.seat is not None
    if depths := cuts(view):
        if gesture.source:
            return phrase("refusal.cut_first")
        return depths[gesture.depth] if gesture.depth < len(depths) else phrase("refusal.no_such_move")
    if not gesture.source:
        return gestures.pass_move or phrase("refusal.no_such_move")
    if isinstance(press := to_press(gesture, gestures, view), Phrase):
        return press
    source, card, target, _ = press
    return gestures.move(Route(source, card, target)) if target else gestures.quick_move(view, source, card)


def to_press(gesture: Gesture, gestures: Gestures, view: View) -> Press | Phrase:
    """Return the card and the piles that a gesture names, or the reason why the seat has no such card or pile."""
    assert view.seat is not None
    held = {(pile_name(place), card): place for place, card in gestures.sources(view)}
    if (source := held.get((gesture.source, gesture.card))) is None:
        return phrase("refusal.not_held")
    target = {pile_name(place): place for place in gestures.places(view.seat)}.get(gesture.target)
    if gesture.target and not target:
        return phrase("refusal.no_such_pile")
    return Press(source, gesture.card, target, gesture.is_discard)
