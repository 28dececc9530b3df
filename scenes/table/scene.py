"""A table that can be played at: routes input to the controls, draws the game, and opens what goes on top of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from game.core.events import Outcome, Place, Scored
from game.core.phrases import Phrase, Translator
from game.live.turn_manager import TurnManager
from scenes.cards.card_pictures import CardStyle
from scenes.cards.sprites import CardSprite
from scenes.engine import timing
from scenes.engine.avatars import Avatar
from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.inputs import Command, Input
from scenes.engine.stack import Scene
from scenes.engine.table_map import TableMap
from scenes.engine.theme import Colour
from scenes.engine.tweens import Tween
from scenes.scoring import Scoring
from scenes.sheets.controls import ControlsSheet
from scenes.sheets.last_trick import LastTrick
from scenes.sheets.pause import Pause
from scenes.sheets.text_pages import Log, Rules
from scenes.table import guidance
from scenes.table.buttons import Buttons
from scenes.table.client import TableClient
from scenes.table.controls import Controls
from scenes.table.hint import Hint
from scenes.table.hud import clock_readings, draw_rail
from scenes.table.pads import PadSeats
from scenes.table.peek import Peek
from scenes.table.renderer import TableRenderer

Actions = dict[str, Callable[[], None]]


class TableScene(Scene):
    """Saves nothing. A real game, a lesson and a second try at a move each add to it."""

    def __init__(
        self, context: AppContext, turns: TurnManager, table_map: TableMap | None = None, footer: float = 0
    ) -> None:
        self.context, self.setup, self.has_footer = context, turns.setup, footer > 0
        self.renderer = TableRenderer(
            context, self.setup, sum(map(len, turns.view(None).piles().values())), table_map, footer
        )
        self.layout = self.renderer.layout
        self.play = TableClient(
            context, turns, self.renderer, self._reach, lambda seat: self.renderer.turn_to(seat, self.draw)
        )
        self.controls = Controls(context, self.play, self.layout)
        self.hint = Hint(self.play, self.layout)
        self._players = tuple(turns.players)
        self._peek = Peek(self.play, self.layout, self.controls)
        self._clocks = clock_readings(turns.clocks)
        self.buttons = Buttons(self.play, self.renderer, self.tools)
        self._close_up = Tween(timing.SHIFT)
        self._ending: tuple[Tween, Outcome] | None = None
        self.pads = PadSeats(context, self)

    @property
    def say(self) -> Translator:
        return self.renderer.say

    @property
    def avatars(self) -> Sequence[Avatar]:
        return self.renderer.avatars

    @property
    def card_style(self) -> CardStyle:
        return self.renderer.card_style

    def tools(self) -> Actions:
        """The row of buttons, under the names of their commands and icons."""
        tools: Actions = {"hint": self.hint.ask} if self.play.hands.at_screen else {}
        if self.layout.has_tricks:
            tools["last_trick"] = self._open_last_trick
        return tools | {"log": self._open_log, "pause": self.pause}

    def pause_entries(self) -> Actions:
        """What the pause menu offers besides its own, under the buttons' text keys."""
        return {"button.pads": self.pads.open_page} if self.pads.is_in_use else {}

    def prompt(self) -> tuple[Phrase, str] | None:
        """The words under the centre, and their tone."""
        return guidance.prompt(self.play, self.layout, self.controls, self.hint)

    def prompts(self) -> dict[str, str]:
        return self.pads.prompts()

    def outlines(self) -> Mapping[CardSprite, Colour]:
        return guidance.outlines(self.layout, self.controls, self.hint)

    def rings(self) -> Mapping[Place, Colour]:
        return guidance.rings(self.controls, self.hint)

    def score(self, scored: Scored) -> None:
        self.context.stack.push(Scoring(self.context, self.setup, scored, self.avatars, self.say))

    def finish(self, outcome: Outcome) -> None:
        """The last card has come to rest."""

    def leave(self) -> None:
        self.context.stack.unwind(keep=self.context.stack.scenes.index(self))

    def pause(self) -> None:
        game = self.setup.game.name
        self.context.stack.push(Pause(self.context, game, self.layout.shortcuts, self.pause_entries(), self.leave))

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
        if self.renderer.refresh(replace(self.setup, players=self._players)):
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
                self.context.stack.push(Rules(self.context, self.setup.game.name))
            case Command("controls"):
                self.context.stack.push(ControlsSheet(self.context, self.layout.shortcuts))
            case Command("pass") if self.layout.pass_move and self.play.player is not None:
                self.play.attempt(self.layout.pass_move)
            case _:
                self.controls.handle(action)

    def update(self, dt: float) -> bool:
        has_changed = self._follow_the_seating() | self.play.update(dt) | self.controls.update(dt)
        has_changed |= self.hint.update(self.say) | self._read_clocks() | self.pads.update(dt)
        self.buttons.update(dt)
        if guidance.inspected(self.play, self.controls):
            has_changed |= self._close_up.advance(dt * self.context.rate)
        else:
            self._close_up.elapsed = 0
        if self._ending and not self._ending[0].advance(dt * self.context.rate):
            outcome, self._ending = self._ending[1], None
            self.finish(outcome)
        return has_changed

    def draw(self, canvas: Canvas) -> None:
        self.renderer.draw_ground(canvas, self.prompt(), self._clocks)
        if len(self.play.people) > 1 and (seat := self.play.turn_shown) is not None:
            draw_rail(canvas, self.renderer.bounds, self.avatars[seat].colour)
        self.draw_on_felt(canvas)
        self.renderer.draw_cards(canvas, self.outlines(), self.rings())
        self.hint.draw_order(canvas)
        self.buttons.draw(canvas, self.context.pads.in_use is not None)
        self.pads.draw(canvas)
        self.play.animator.effects.draw(canvas)
        if place := guidance.inspected(self.play, self.controls):
            self.renderer.draw_close_up(canvas, place, self._close_up.progress)

    def draw_on_felt(self, canvas: Canvas) -> None:
        """Over the table's own marks, and under its cards."""

    def _open_last_trick(self) -> None:
        self.context.stack.push(
            LastTrick(self.context, self.layout.last_trick(self.play.piles.visible), self.avatars, self.card_style)
        )

    def _open_log(self) -> None:
        self.context.stack.push(Log(self.context, self.play.log, self.say, self.avatars))

    def _follow_the_seating(self) -> bool:
        if self._players == tuple(self.play.turns.players):
            return False
        self._players = tuple(self.play.turns.players)
        before, self.setup = self.setup, self.play.turns.setup
        if before.at_screen != self.setup.at_screen:
            self.play.seat_everyone()
        self.refresh()
        return True

    def _read_clocks(self) -> bool:
        before, self._clocks, seat = self._clocks, clock_readings(self.play.turns.clocks), self.play.turns.turn
        if (
            before
            and seat is not None
            and seat in self.play.people
            and 0 < self._clocks[seat].seconds < before[seat].seconds
            and self._clocks[seat].is_low
        ):
            self.context.audio.play("count")
        return before != self._clocks

    def _reach(self, event: Scored | Outcome) -> None:
        if isinstance(event, Outcome):
            self._ending = Tween(timing.BEFORE_RESULTS), event
        else:
            self.score(event)
