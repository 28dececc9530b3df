"""Finding the game that Continue opens, behind the menu."""

from pathlib import Path

from game.saves.shelf import Browsing, Saved
from scenes.history.opening import resume
from scenes.room import Room
from scenes.stage import timing


class Latest:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.game: Saved | None = None
        self._browsing: Browsing | None = Browsing(room.shelf)
        self._unopened: set[Path] = set()

    def look_again(self) -> None:
        self._browsing = Browsing(self._room.shelf)

    def update(self) -> bool:
        """Says whether it has just finished looking."""
        if (browsing := self._browsing) is None:
            return False
        browsing.go_on(timing.BROWSE)
        games = (entry for entry in browsing.found if isinstance(entry, Saved) and entry.path not in self._unopened)
        found = next((game for game in games if not game.heading.result), None)
        browsing.found.clear()
        if found or browsing.is_done:
            self.game, self._browsing = found, None
        return self._browsing is None

    def open(self) -> None:
        """If it won't open, the one before it is offered instead."""
        assert self.game
        menu = self._room.stack.top
        resume(self._room, self.game.path)
        self._unopened = self._unopened | {self.game.path} if self._room.stack.top is menu else set()
        self.look_again()
