"""A discard that can still be taken back, since the next player has neither seen new cards nor moved."""

from dataclasses import dataclass, field

from game.core.events import Event, Moved
from game.records.timeline import Timeline

GRACE_SECONDS = 2.5
"""A hand that is always in view gets its new cards this long after a discard, at normal speed."""


@dataclass
class OpenDiscard:
    """Holds the last move of the game for as long as it may be taken back."""

    seat: int
    at: int
    """The position that it was made in."""
    withheld: list[Event] = field(default_factory=list)
    """What followed the discard, if that would show the next player their draw. Clients get it after the grace."""
    grace: float = GRACE_SECONDS
    seconds: float = 0.0
    """The time since the discard. Taking it back costs the seat's clock this much."""


def is_discard(timeline: Timeline, at: int) -> bool:
    """Say whether the move made in that position was a discard."""
    gestures = timeline.setup.gestures
    route = gestures.route(timeline.view(at, timeline.turn(at)), timeline.moves[at])
    return route is not None and not gestures.is_play(route)


def split_after_card(events: list[Event]) -> tuple[list[Event], list[Event]]:
    """Return a move's events as far as its own card, and those that follow."""
    after = next(i + 1 for i, event in enumerate(events) if isinstance(event, Moved))
    return events[:after], events[after:]
