"""What a phone shows of a game besides the hand. The page draws piles and gauges, and knows no rules."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from game.core.cards import Card
from game.core.events import Place
from game.core.phrases import Translator

Json = dict[str, Any]


class Face(NamedTuple):
    """Holds a card, and its name for a screen reader."""

    card: Card
    name: str


def faces(cards: Sequence[Card | None], say: Translator) -> list[Face]:
    return [_face(card, say.language, say.pack) for card in cards if card]


@cache
def _face(card: Card, language: str, pack: str) -> Face:
    return Face(card, Translator(language, pack).card(card))


def pile_name(place: Place) -> str:
    """Return the name by which a phone knows a pile."""
    return f"{place.pile}:{'' if place.seat is None else place.seat}:{place.number}"


def pile(place: Place, cards: Sequence[Face], label: str, **more: Any) -> Json:
    """Return a pile for the page to draw.

    `more` may give a `title`, a `note` on the card, a `colour`, the word in an `empty` well, or `aside` cards.
    """
    return {"pile": pile_name(place), "cards": cards, "label": label, **more}
