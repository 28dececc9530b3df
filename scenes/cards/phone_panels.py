"""What a phone shows of a game besides the hand. The page draws piles and gauges, and knows no rules."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from game.core.cards import Card
from game.core.events import Place
from game.core.phrases import Translator
from scenes.engine.avatars import Avatar
from scenes.phones.gestures import pile_name

Json = dict[str, Any]

Panels = Callable[[Any, Translator, Sequence[Avatar]], Mapping[str, Sequence[Json]]]
"""From one seat's view: each zone of the page, under the name that the game's style sheet lays it out by."""


class Face(NamedTuple):
    card: Card
    name: str
    """For a screen reader."""


def faces(cards: Sequence[Card | None], say: Translator) -> list[Face]:
    return [_face(card, say.language, say.pack) for card in cards if card]


@cache
def _face(card: Card, language: str, pack: str) -> Face:
    return Face(card, Translator(language, pack).card(card))


def pile(place: Place, cards: Sequence[Face], label: str, **more: Any) -> Json:
    """`more` may give a `title`, a `note` on the card, a `colour`, the word in an `empty` well, or `aside` cards."""
    return {"pile": pile_name(place), "cards": cards, "label": label, **more}
