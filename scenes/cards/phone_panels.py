"""What a phone shows of a game besides the hand. The page draws piles, gauges and facts, and knows no rules."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from game.core.cards import Card
from game.core.events import Place
from game.core.phrases import Translator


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


class Owner(Struct):
    """What is shown of a player beside their pile. The page adds their clock."""

    seat: int
    hand_size: int | None
    has_turn: bool
    badge: str = ""


class SpreadPile(Struct):
    """One pile of a close-up, with its top card first."""

    label: str
    cards: Sequence[Face]


class CloseUp(Struct):
    """A sheet that spreads piles out."""

    title: str
    about: Sequence[str]
    rows: Sequence[SpreadPile]


class Pile(Struct, tag="pile"):
    """A pile for the page to draw. Of several cards, all are shown."""

    pile: str
    cards: Sequence[Face]
    label: str
    name: str = ""
    """This is all that a screen reader says of it. By default that is its title, top card, label and note."""
    title: str = ""
    note: str = ""
    """This lies on its card."""
    empty: str = ""
    """This is written in its well while it has no card."""
    sign: str = ""
    """This suit's sign goes before the label."""
    colour: str = ""
    is_static: bool = False
    """Whether no card ever goes from it or to it by this seat's hand."""
    is_past: bool = False
    """Whether its card is faded."""
    owner: Owner | None = None
    aside: Sequence[tuple[Face | None, int]] = ()
    """These are its owner's other stacks, each as its top card and its depth."""
    opens: CloseUp | None = None
    """A tap that is no move shows this. A pile with none opens its zone's first."""


class Gauge(Struct, tag="gauge"):
    """A side's score, on its way to a goal. `name` is what a screen reader says of it."""

    label: str
    name: str
    figure: int
    goal: int
    note: str
    colour: str


class Fact(Struct, tag="fact"):
    """A few words about the game. Those in the zone called `facts` go under the seat's name."""

    fact: str


class OpenHand(Struct, tag="open_hand"):
    """A teammate's cards. `name` is what a screen reader says of them."""

    label: str
    name: str
    colour: str
    cards: Sequence[Face]


ZoneItem = Pile | Gauge | Fact | OpenHand


def close_up(title: str, about: Sequence[str], rows: Sequence[tuple[str, Sequence[Face]]]) -> CloseUp:
    """Return a sheet that spreads piles out, each under its label and with its top card first."""
    return CloseUp(title, about, [SpreadPile(label, cards[::-1]) for label, cards in rows])
