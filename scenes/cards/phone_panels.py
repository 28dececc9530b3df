"""What a phone shows of a game besides the hand. The page draws piles, gauges and facts, and knows no rules."""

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
    """Return the cards that are face up."""
    return [_face(card, say.language, say.pack) for card in cards if card]


@cache
def _face(card: Card, language: str, pack: str) -> Face:
    return Face(card, Translator(language, pack).card(card))


def pile_name(place: Place) -> str:
    """Return the name by which a phone knows a pile."""
    return f"{place.pile}:{'' if place.seat is None else place.seat}:{place.number}"


def pile(place: Place, cards: Sequence[Face], label: str, **more: Any) -> Json:
    """Return a pile for the page to draw. Of several cards, all are shown. `more` may give any of these:

    - `name`: all that a screen reader says of it. By default that is its title, top card, label and note.
    - `title` above it, a `note` on its card, the word in an `empty` well, a suit's `sign`, and a `colour`.
    - `is_static`, if no card ever goes from it or to it by this seat's hand, and `is_past`, if its card is faded.
    - `owner`, if it stands for a player, and `aside`, a list of their other stacks as (top card, depth).
    - `opens`, the `close_up` that a tap shows when it is no move. A pile with none opens its zone's first.
    """
    return {"pile": pile_name(place), "cards": cards, "label": label, **more}


def owner(seat: int, hand_size: int | None, has_turn: bool, badge: str = "") -> Json:
    """Return what is shown of a player beside their pile. The page adds their clock."""
    return {"seat": seat, "hand_size": hand_size, "has_turn": has_turn, "badge": badge}


def close_up(title: str, about: Sequence[str], rows: Sequence[tuple[str, Sequence[Face]]]) -> Json:
    """Return a sheet that spreads piles out, each under its label and with its top card first."""
    return {"title": title, "about": about, "rows": [{"label": label, "cards": cards[::-1]} for label, cards in rows]}


def fact(text: str) -> Json:
    """Return a few words about the game. Those in the zone called `facts` go under the seat's name."""
    return {"fact": text}
