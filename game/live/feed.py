"""The changes in a live game that one client has yet to show."""

from collections import deque
from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from game.core.events import Event, shown_to


class Change(NamedTuple):
    """Something that happened. After a `jump`, a client starts again from the current position."""

    kind: Literal["person", "automatic", "jump"]
    events: list[Event]


class Feed:
    """Queues changes, and hands them out with every card face down that the client's seats may not see."""

    def __init__(self, is_busy: Callable[[], bool], may_see: Callable[[int], bool]) -> None:
        self.is_busy = is_busy
        """While any client is still showing earlier changes, the clocks and the bots' delays wait."""
        self._may_see = may_see
        self._changes: deque[Change] = deque()

    @property
    def has_changes(self) -> bool:
        return bool(self._changes)

    def add(self, change: Change) -> None:
        self._changes.append(change)

    def clear(self) -> None:
        self._changes.clear()

    def next_change(self, seats: Collection[int]) -> Change | None:
        """Return the oldest change as these seats see it together, if there is one."""
        if not self._changes:
            return None
        kind, events = self._changes.popleft()
        return Change(kind, shown_to(list(filter(self._may_see, seats)), events))
