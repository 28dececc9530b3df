"""The table of a real game, which is saved after every move and can be taken back."""

from dataclasses import replace
from typing import TYPE_CHECKING

from game.core.errors import BadInput
from game.core.events import Outcome
from game.core.phrases import Phrase, phrase
from game.live.turn_manager import TurnManager
from game.records.autosaver import Autosaver
from game.records.record import Record
from game.records.setup import PHONE, GameSetup, fresh_seed
from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.inputs import Input
from scenes.engine.table_map import TableMap
from scenes.results import Results
from scenes.sheets.confirm import Confirm
from scenes.table.scene import Actions, TableScene

if TYPE_CHECKING:
    from scenes.phones.client import PhoneClient


class GameTable(TableScene):
    def __init__(
        self,
        context: AppContext,
        record: Record,
        table_map: TableMap | None = None,
        previous: "GameTable | None" = None,
        autosaver: Autosaver | None = None,
    ) -> None:
        """`previous` is the table that this one is a rematch of. A game that is resumed comes with its `autosaver`."""
        self.autosaver = autosaver or context.saves.begin(record)
        super().__init__(context, TurnManager(record), table_map)
        self._edition_kept = 0
        self.phones: PhoneClient | None = None
        if PHONE in self.setup.players:
            from scenes.phones import client

            try:
                self.phones = client.PhoneClient(context, self, previous.phones if previous else None)
            except BadInput:
                super().close()
                self.autosaver.close()
                raise
        if self.setup.people:
            context.mark_as_tried(self.setup.game.name)

    def tools(self) -> Actions:
        tools: Actions = {"redo": self.play.redo} if self.play.turns.can_redo else {}
        if self.play.hands.at_screen:
            tools["undo"] = self.play.undo
        return tools | super().tools()

    def pause_entries(self) -> Actions:
        return super().pause_entries() | ({"button.phones": self.phones.open_page} if self.phones else {})

    def prompt(self) -> tuple[Phrase, str] | None:
        return (self.phones.prompt() if self.phones else None) or super().prompt()

    def finish(self, outcome: Outcome) -> None:
        self.context.stack.push(
            Results(self.context, self.play.turns.record, outcome, self.avatars, self.say, self.rematch)
        )

    def rematch(self, setup: GameSetup | None = None) -> None:
        record = Record(setup or replace(self.setup, seed=fresh_seed()))
        self.context.stack.replace_all(GameTable(self.context, record, self.renderer.map, self))

    def update(self, dt: float) -> bool:
        self.play.turns.is_held = self.autosaver.is_behind
        has_changed = bool(self.phones and self.phones.update(dt)) | super().update(dt)
        self._keep()
        return has_changed

    def handle(self, action: Input) -> None:
        super().handle(action)
        self._keep()

    def leave(self) -> None:
        if self.autosaver.trouble:
            self.context.stack.push(Confirm(self.context, "saving.leave", super().leave))
        else:
            super().leave()

    def attend(self) -> None:
        if self.phones:
            self.phones.attend()
        super().attend()
        self._keep()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.phones:
            self.phones.draw(canvas)

    def close(self) -> None:
        if self.play.turns.clocks or self.autosaver.trouble:
            self._edition_kept = 0
        self._keep()
        self.autosaver.close()
        if self.phones:
            self.phones.close()
        super().close()

    def _keep(self) -> None:
        if self._edition_kept != self.play.turns.revision:
            self._edition_kept = self.play.turns.revision
            self.autosaver.keep(self.play.turns.record)
        if cause := self.autosaver.trouble:
            self.context.tell_once(phrase("saving.failed", cause=cause))
