"""A table that can be played at: routes input to the controls, draws the game, and opens what goes on top of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from game.events import Outcome, Place, Scored
from game.phrases import Phrase, Speaker
from game.turns import Turns
from scenes.pads.seats import PadSeats
from scenes.pages.controls import ControlsSheet
from scenes.pages.last_trick import LastTrick
from scenes.pages.pause import Pause
from scenes.pages.reading import Log, Rules
from scenes.room import Room
from scenes.scoring import Scoring
from scenes.stack import Scene
from scenes.stage import timing
from scenes.stage.card_pictures import Look
from scenes.stage.sprites import CardSprite
from scenes.stage.table_map import TableMap
from scenes.stage.tweens import Tween
from scenes.table import guidance
from scenes.table.buttons import Buttons
from scenes.table.clock_faces import readings
from scenes.table.controls import Controls
from scenes.table.hint import Hint
from scenes.table.peek import Peek
from scenes.table.play import Play
from scenes.table.tableau import Tableau
from scenes.table.turn_signs import draw_rail
from scenes.ui.canvas import Canvas
from scenes.ui.inputs import Command, Input
from scenes.ui.portraits import Guest
from scenes.ui.theme import Colour

Actions = dict[str, Callable[[], None]]


class Table(Scene):
    """Saves nothing. A real game, a lesson and a second try at a move each add to it."""

    def __init__(self, room: Room, turns: Turns, table_map: TableMap | None = None, footer: float = 0) -> None:
        self.room, self.sitting, self.has_footer = room, turns.sitting, footer > 0
        self.tableau = Tableau(room, self.sitting, sum(map(len, turns.view(None).piles().values())), table_map, footer)
        self.board = self.tableau.board
        self.play = Play(room, turns, self.tableau, self._reach, lambda seat: self.tableau.turn_to(seat, self.draw))
        self.controls = Controls(room, self.play, self.board)
        self.hint = Hint(self.play, self.board)
        self._players = tuple(turns.players)
        self._peek = Peek(self.play, self.board, self.controls)
        self._clocks = readings(turns.clocks)
        self.buttons = Buttons(self.play, self.tableau, self.tools)
        self._close_up = Tween(timing.SHIFT)
        self._ending: tuple[Tween, Outcome] | None = None
        self.pads = PadSeats(room, self)

    @property
    def say(self) -> Speaker:
        return self.tableau.say

    @property
    def guests(self) -> Sequence[Guest]:
        return self.tableau.guests

    @property
    def look(self) -> Look:
        return self.tableau.look

    def tools(self) -> Actions:
        """The row of buttons, under the names of their commands and icons."""
        tools: Actions = {"hint": self.hint.ask} if self.play.hands.at_screen else {}
        if self.board.has_tricks:
            tools["last_trick"] = self._open_last_trick
        return tools | {"log": self._open_log, "pause": self.pause}

    def pause_entries(self) -> Actions:
        """What the pause menu offers besides its own, under the buttons' text keys."""
        return {"button.pads": self.pads.open_page} if self.pads.is_in_use else {}

    def prompt(self) -> tuple[Phrase, str] | None:
        """The words under the centre, and their tone."""
        return guidance.prompt(self.play, self.board, self.controls, self.hint)

    def prompts(self) -> dict[str, str]:
        return self.pads.prompts()

    def outlines(self) -> Mapping[CardSprite, Colour]:
        return guidance.outlines(self.board, self.controls, self.hint)

    def rings(self) -> Mapping[Place, Colour]:
        return guidance.rings(self.controls, self.hint)

    def score(self, scored: Scored) -> None:
        self.room.stack.push(Scoring(self.room, self.sitting, scored, self.guests, self.say))

    def finish(self, outcome: Outcome) -> None:
        """The last card has come to rest."""

    def leave(self) -> None:
        self.room.stack.unwind(keep=self.room.stack.scenes.index(self))

    def pause(self) -> None:
        game = self.sitting.game.name
        self.room.stack.push(Pause(self.room, game, self.board.shortcuts, self.pause_entries(), self.leave))

    def _cover(self) -> None:
        """At once, since nothing moves under a sheet, and whoever comes back to the screen may be someone else."""
        face_up = self.play.hands.face_up
        self.controls.drop()
        self.play.cover()
        if face_up != self.play.hands.face_up:
            self.controls.focus = None  # A card left lifted would tell where it came in the sorted hand.
            self.controls.update(0)
            self.play.piles.lay_out()

    def refresh(self) -> None:
        if self.tableau.refresh(replace(self.sitting, players=self._players)):
            self.controls.drop()

    def suspend(self) -> None:
        self._cover()
        self._peek.end()  # The sheet would be the one to hear of the release.
        self.controls.focus = self.controls.focus if self.controls.is_keyboard else None
        self.play.animator.effects.clear()
        self.buttons.release()

    def attend(self) -> None:
        self._follow_the_seating()

    def close(self) -> None:
        self.play.turns.close()
        self.hint.close()

    def handle(self, action: Input) -> None:
        if self.pads.handle(action) or self._peek.handle(action):
            return
        if not self.controls.is_dragging and self.buttons.handle(action):
            return
        match action:
            case Command("cancel" | "drop" as name):
                if not self.controls.drop() and name == "cancel":
                    self.buttons.handle(Command("pause"))
            case Command("rules"):
                self.room.stack.push(Rules(self.room, self.sitting.game.name))
            case Command("controls"):
                self.room.stack.push(ControlsSheet(self.room, self.board.shortcuts))
            case Command("pass") if self.board.pass_move and self.play.player is not None:
                self.play.attempt(self.board.pass_move)
            case _:
                self.controls.handle(action)

    def update(self, dt: float) -> bool:
        has_changed = self._follow_the_seating() | self.play.update(dt) | self.controls.update(dt)
        has_changed |= self.hint.update(self.say) | self._read_clocks() | self.pads.update(dt)
        self.buttons.update(dt)
        if guidance.inspected(self.play, self.controls):
            has_changed |= self._close_up.advance(dt * self.room.rate)
        else:
            self._close_up.elapsed = 0
        if self._ending and not self._ending[0].advance(dt * self.room.rate):
            outcome, self._ending = self._ending[1], None
            self.finish(outcome)
        return has_changed

    def draw(self, canvas: Canvas) -> None:
        self.tableau.draw_ground(canvas, self.prompt(), self._clocks)
        if len(self.play.people) > 1 and (seat := self.play.turn_shown) is not None:
            draw_rail(canvas, self.tableau.bounds, self.guests[seat].colour)
        self.draw_on_felt(canvas)
        self.tableau.draw_cards(canvas, self.outlines(), self.rings())
        self.hint.draw_order(canvas)
        self.buttons.draw(canvas, self.room.pads.in_use is not None)
        self.pads.draw(canvas)
        self.play.animator.effects.draw(canvas)
        if place := guidance.inspected(self.play, self.controls):
            self.tableau.draw_close_up(canvas, place, self._close_up.progress)

    def draw_on_felt(self, canvas: Canvas) -> None:
        """Over the table's own marks, and under its cards."""

    def _open_last_trick(self) -> None:
        self.room.stack.push(
            LastTrick(self.room, self.board.last_trick(self.play.piles.tabletop), self.guests, self.look)
        )

    def _open_log(self) -> None:
        self.room.stack.push(Log(self.room, self.play.log, self.say, self.guests))

    def _follow_the_seating(self) -> bool:
        if self._players == tuple(self.play.turns.players):
            return False
        self._players = tuple(self.play.turns.players)
        before, self.sitting = self.sitting, self.play.turns.sitting
        if before.at_screen != self.sitting.at_screen:
            self.play.seat_everyone()
        self.refresh()
        return True

    def _read_clocks(self) -> bool:
        before, self._clocks, seat = self._clocks, readings(self.play.turns.clocks), self.play.turns.turn
        if (
            before
            and seat is not None
            and seat in self.play.people
            and 0 < self._clocks[seat].seconds < before[seat].seconds
            and self._clocks[seat].is_low
        ):
            self.room.audio.play("count")
        return before != self._clocks

    def _reach(self, event: Scored | Outcome) -> None:
        if isinstance(event, Outcome):
            self._ending = Tween(timing.BEFORE_RESULTS), event
        else:
            self.score(event)
