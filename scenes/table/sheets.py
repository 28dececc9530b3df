"""Keeps the sheets over a table in step with its live game, which a phone can pause, resume or take past a score."""

from collections.abc import Callable

from game.core.events import Outcome
from game.live import commands
from scenes.engine.stack import Scene
from scenes.table.client import TableClient


class TableSheets:
    """Pauses the game while a sheet is open, and opens and closes sheets as other clients change the game."""

    def __init__(self, table: Scene, client: TableClient, open_pause_menu: Callable[[], None]) -> None:
        self._table = table
        self._client = client
        self._live = client.live
        self._stack = client.context.stack
        self._open_pause_menu = open_pause_menu
        self._score_sheet: Scene | None = None
        self._has_paused = False
        """Whether a sheet has paused the game. A score's sheet doesn't, since play has stopped anyway."""

    def close_all(self) -> None:
        """Close everything that is open over the table."""
        self._close_above(self._table)

    def note_score_sheet(self) -> None:
        """Take the sheet that has just opened, if one has, as the score's."""
        self._score_sheet = None if self._stack.top is self._table else self._stack.top

    def on_cover(self) -> None:
        if not self._client.is_at_stop and not self._live.is_stopped:
            self._pause()

    def on_uncover(self) -> None:
        self._score_sheet = None
        self._has_paused = False
        self._client.resume()

    def follow_the_game(self) -> bool:
        """Catch up with the other clients while the table is covered, and say whether a sheet came or went."""
        if isinstance(self._client.stop, Outcome) or (self._live.is_stopped and not self._has_paused):
            return False
        top = self._stack.top
        if top is self._score_sheet:
            self._follow_under_the_score()
        elif not self._has_paused:
            self._pause()
        elif not self._live.pause:
            self._close_above(self._score_sheet or self._table)
        return top is not self._stack.top

    def _follow_under_the_score(self) -> None:
        if self._has_paused:
            self._has_paused = False
            self._live.send(None, commands.Resume())
        if self._live.pause:
            self._open_pause_menu()
            self._pause()
        elif self._live.score != self._client.stop:
            self.close_all()

    def _pause(self) -> None:
        self._has_paused = True
        self._live.send(None, commands.Pause())

    def _close_above(self, scene: Scene) -> None:
        self._stack.unwind(keep=self._stack.scenes.index(scene) + 1)
