"""Finding the game that Continue opens, behind the menu."""

from pathlib import Path

from game.records.save_store import Saved, SaveScan
from scenes.engine import timing
from scenes.engine.context import AppContext
from scenes.history.opening import resume


class Latest:
    def __init__(self, context: AppContext) -> None:
        self._context = context
        self.game: Saved | None = None
        self._scan: SaveScan | None = SaveScan(context.saves)
        self._unopened: set[Path] = set()

    def look_again(self) -> None:
        self._scan = SaveScan(self._context.saves)

    def update(self) -> bool:
        """Says whether it has just finished looking."""
        if (scan := self._scan) is None:
            return False
        scan.go_on(timing.BROWSE)
        games = (entry for entry in scan.found if isinstance(entry, Saved) and entry.path not in self._unopened)
        found = next((game for game in games if not game.heading.result), None)
        scan.found.clear()
        if found or scan.is_done:
            self.game, self._scan = found, None
        return self._scan is None

    def open(self) -> None:
        """If it won't open, the one before it is offered instead."""
        assert self.game
        menu = self._context.stack.top
        resume(self._context, self.game.path)
        self._unopened = self._unopened | {self.game.path} if self._context.stack.top is menu else set()
        self.look_again()
