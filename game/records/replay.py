"""The frames at which a replay can stand still, and what is on the table in each."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from game.core.events import Event, Moved, Scored, shown_to
from game.core.visible_state import VisibleState
from game.records.timeline import Timeline

UNITS = ("move", "turn", "trick", "deal")

Viewpoint = Collection[int] | None
"""The seats whose hands are face up, or `None` for every card on the table."""


class Frame(NamedTuple):
    """A moment at which a replay can stop."""

    at: int
    shown: int
    """How many of the events that led to position `at` have happened. A finished trick isn't swept yet."""
    units: tuple[str, ...]
    """The kinds of step that stop here."""


class Replay:
    """Steps through a timeline by move, turn, trick or deal."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.frames = [frame for at in range(len(timeline) + 1) for frame in self._frames(at)]
        counts = {unit: sum(unit in frame.units for frame in self.frames[1:]) for unit in UNITS}
        self.units = [unit for unit in UNITS if unit == "move" or 0 < counts[unit] < counts["move"]]
        """The kinds of step that mean something in this game."""

    def step(self, index: int, unit: str, direction: int) -> int:
        """Return the next frame of that unit in that direction, or else the last frame there is."""
        way = range(index + 1, len(self.frames)) if direction > 0 else range(index - 1, -1, -1)
        return next((i for i in way if unit in self.frames[i].units), way[-1] if way else index)

    def events(self, index: int, viewpoint: Viewpoint) -> list[Event]:
        """Return what happens between the frame before this one and this one."""
        at, shown, _ = self.frames[index]
        events = self.timeline.events(at)[:shown]
        if index:
            before = self.frames[index - 1]
            events = (
                events[before.shown :] if before.at == at else self.timeline.events(at - 1)[before.shown :] + events
            )
        return events if viewpoint is None else shown_to(viewpoint, events)

    def visible(self, index: int, viewpoint: Viewpoint) -> VisibleState:
        """Return what is on the table in a frame."""
        at, shown, _ = self.frames[index]
        events = self.timeline.events(at)
        at, events = (at, []) if shown == len(events) else (at - 1, events[:shown])
        visible = self.timeline.all_face_up(at) if viewpoint is None else self.timeline.visible(at, viewpoint)
        for event in events if viewpoint is None else shown_to(viewpoint, events):
            visible.follow(event)
        return visible

    def _frames(self, at: int) -> Iterator[Frame]:
        events = self.timeline.events(at)
        units: tuple[str, ...] = ("move", "turn") if self.timeline.begins_turn(at) else ("move",)
        sweep = next((i for i, e in enumerate(events) if isinstance(e, Moved) and e.action == "trick"), None)
        score = next((i for i, event in enumerate(events) if isinstance(event, Scored)), None)
        if sweep is not None:
            units += ("trick",)
        yield Frame(at, sweep or score or len(events), units)
        if score is not None:
            yield Frame(at, len(events), (*units, "deal"))
