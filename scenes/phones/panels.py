"""What a phone shows of a game besides the hand. The page draws piles and gauges, and knows no rules."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from game.cards import Card
from game.events import Place
from game.phrases import Speaker
from scenes.phones.gestures import pile_name
from scenes.ui.portraits import Guest

Json = dict[str, Any]

Panels = Callable[[Any, Speaker, Sequence[Guest]], Mapping[str, Sequence[Json]]]
"""From one seat's view: each zone of the page, under the name that the game's style sheet lays it out by."""


class Face(NamedTuple):
    card: Card
    name: str
    """For a screen reader."""


def faces(cards: Sequence[Card | None], say: Speaker) -> list[Face]:
    return [_face(card, say.language, say.pack) for card in cards if card]


@cache
def _face(card: Card, language: str, pack: str) -> Face:
    return Face(card, Speaker(language, pack).card(card))


def pile(place: Place, cards: Sequence[Face], label: str, **more: Any) -> Json:
    """`more` may give a `title`, a `note` on the card, a `colour`, the word in an `empty` well, or `aside` cards."""
    return {"pile": pile_name(place), "cards": cards, "label": label, **more}
