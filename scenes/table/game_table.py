"""The table of a real game, which is saved after every move and can be taken back."""

from dataclasses import replace
from typing import TYPE_CHECKING

from game.errors import BadInput
from game.events import Outcome
from game.phrases import Phrase, phrase
from game.players import PHONE
from game.record import Record
from game.saves.keeper import Keeper
from game.sitting import Sitting, fresh_seed
from game.turns import Turns
from scenes.pages.confirm import Confirm
from scenes.results import Results
from scenes.room import Room
from scenes.stage.table_map import TableMap
from scenes.table.scene import Actions, Table
from scenes.ui.canvas import Canvas
from scenes.ui.inputs import Input

if TYPE_CHECKING:
    from scenes.phones.seats import PhoneSeats


class GameTable(Table):
    def __init__(
        self,
        room: Room,
        record: Record,
        table_map: TableMap | None = None,
        previous: "GameTable | None" = None,
        keeper: Keeper | None = None,
    ) -> None:
        """`previous` is the table that this one is a rematch of. A game that is resumed comes with its `keeper`."""
        self.keeper = keeper or room.shelf.begin(record)
        super().__init__(room, Turns(record), table_map)
        self._edition_kept = 0
        self.phones: PhoneSeats | None = None
        if PHONE in self.sitting.players:
            from scenes.phones import seats  # Brings a web server, which is slow to import.

            try:
                self.phones = seats.PhoneSeats(room, self, previous.phones if previous else None)
            except BadInput:
                super().close()
                self.keeper.close()
                raise
        if self.sitting.people:
            room.mark_as_tried(self.sitting.game.name)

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
        self.room.stack.push(Results(self.room, self.play.turns.record, outcome, self.guests, self.say, self.rematch))

    def rematch(self, sitting: Sitting | None = None) -> None:
        record = Record(sitting or replace(self.sitting, seed=fresh_seed()))
        self.room.stack.replace_all(GameTable(self.room, record, self.tableau.map, self))

    def update(self, dt: float) -> bool:
        self.play.turns.is_held = self.keeper.is_behind
        has_changed = bool(self.phones and self.phones.update(dt)) | super().update(dt)
        self._keep()
        return has_changed

    def handle(self, action: Input) -> None:
        super().handle(action)
        self._keep()

    def leave(self) -> None:
        if self.keeper.trouble:
            self.room.stack.push(Confirm(self.room, "saving.leave", super().leave))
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
        if self.play.turns.clocks or self.keeper.trouble:
            self._edition_kept = 0
        self._keep()
        self.keeper.close()
        if self.phones:
            self.phones.close()
        super().close()

    def _keep(self) -> None:
        if self._edition_kept != self.play.turns.edition:
            self._edition_kept = self.play.turns.edition
            self.keeper.keep(self.play.turns.record)
        if cause := self.keeper.trouble:
            self.room.tell_once(phrase("saving.failed", cause=cause))
