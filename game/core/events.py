"""What a move makes happen, and what of that a seat gets to see."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from game.core.cards import Card
from game.core.phrases import Phrase

Faces = tuple[Card | None, ...]
"""Cards as somebody sees them, bottom to top. `None` is a card face down."""

Facts = Mapping[str, Any]
"""Public knowledge that is not a pile. Every game has `turn` and `score`."""

EVERYONE = None
NOBODY = ()


class Place(NamedTuple):
    """Where a pile is: its kind, its owner if it has one, and its number among piles of that kind."""

    pile: str
    seat: int | None = None
    number: int = 0


STOCK = Place("stock")


class Moved(NamedTuple):
    """Cards went from one place to another, where the seats in `seen_by` see their faces."""

    action: str
    source: Place
    target: Place
    cards: Faces
    seen_by: tuple[int, ...] | None = EVERYONE


class Told(NamedTuple):
    """Facts changed, or there is news for the whole table, or both."""

    facts: Facts
    news: Phrase | None = None


class ScoreLine(NamedTuple):
    """One step of a sum, with a figure for each side. With `each`, the figures are so many cards' worth."""

    label: Phrase
    figures: tuple[int | None, ...]
    each: int = 0
    is_total: bool = False


class Scored(NamedTuple):
    """A deal, or a game within a match, is over, and this is its sum."""

    title: Phrase
    lines: tuple[ScoreLine, ...]
    verdict: Phrase
    margins: tuple[int, ...] = ()
    """How far each side came out ahead or behind, in a game where every deal has a margin."""


class Outcome(NamedTuple):
    """How it all ended. `winners` lists seats, and is empty after a draw; `score` has a figure for each side."""

    winners: tuple[int, ...]
    score: tuple[int, ...]
    honours: tuple[str, ...]
    how: Phrase


class Highlight(NamedTuple):
    """Something notable that a seat did in plain sight. Each game's `highlights` says which kinds it has."""

    kind: str
    seat: int
    size: int = 0
    other: int | None = None
    """The seat that it was done to, or for."""


Event = Moved | Told | Scored | Outcome


def ends_a_turn(event: Event) -> bool:
    return isinstance(event, Told) and "turn" in event.facts


def as_seen_by(seat: int | None, events: Iterable[Event]) -> list[Event]:
    """Return the events with every card that `seat` may not see turned face down. `None` is an onlooker."""
    return shown_to(() if seat is None else (seat,), events)


def shown_to(seats: Collection[int], events: Iterable[Event]) -> list[Event]:
    """Return the events as they are seen by several seats who show each other their cards."""
    return [
        event._replace(cards=(None,) * len(event.cards))
        if isinstance(event, Moved) and event.seen_by is not None and not any(s in seats for s in event.seen_by)
        else event
        for event in events
    ]


def gathered(piles: Mapping[Place, Faces]) -> list[Event]:
    """Return the events that take every card back to the stock, face down."""
    return [Moved("gather", place, STOCK, cards, NOBODY) for place, cards in piles.items() if cards and place != STOCK]
