"""The table: it routes input to the controls, draws a live game, and opens the sheets that go on top of it."""

from collections.abc import Callable
from functools import partial

from game.core.events import Outcome, Scored
from game.live.connection import Connection
from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.effects import Effects
from scenes.engine.inputs import Command, Input, Pressed
from scenes.engine.stack import Scene
from scenes.engine.table_map import TableMap
from scenes.engine.tweens import Tween
from scenes.sheets.controls import ControlsSheet
from scenes.sheets.last_trick import LastTrick
from scenes.sheets.text_pages import Log, Rules
from scenes.table import hud
from scenes.table.buttons import Buttons
from scenes.table.client import TableClient
from scenes.table.controls import Controls
from scenes.table.cut import Cut
from scenes.table.ending import Ending, Finale, finale_for
from scenes.table.guide import Actions, Guide
from scenes.table.pads import PadSeats
from scenes.table.pause import PauseMenu, ResignSheet
from scenes.table.peek import Peek
from scenes.table.renderer import TableRenderer
from scenes.table.sheets import TableSheets
from scenes.table.talk import TableTalk
from scenes.ui.context import AppContext


class TableScene(Scene):
    """Shows a live game of any mode."""

    def __init__(
        self,
        context: AppContext,
        live: Connection,
        table_map: TableMap | None = None,
        make_guide: Callable[["TableScene"], Guide] | None = None,
    ) -> None:
        """Set the table up. A mode's own guide may draw in a band at the foot of the window."""
        self.context = context
        self.live = live
        self.pause_entries: Actions = {}
        """Further buttons for the pause menu, under their text keys."""
        self.on_close: Callable[[], None] = lambda: None
        self.renderer = TableRenderer(context, live.as_played, live.pack_size, table_map)
        self.layout = self.renderer.layout
        self.layout.bottom = next(iter(live.open_hands), self.layout.bottom)
        turn_to = partial(self.renderer.turn_to, draw=self.draw)
        self.client = TableClient(live, self.renderer, self._on_stop, turn_to)
        self.talk = TableTalk(live, self.renderer)
        self.controls = Controls(self.client)
        self.buttons = Buttons(self.client, self.tools)
        self.guide = make_guide(self) if make_guide else Guide(self.client, self.controls)
        self.pads = PadSeats(self.guide, self.buttons)
        self.cut = Cut(self.client)
        self.sheets = TableSheets(self, self.client, self.pause)
        self._peek = Peek(self.client, self.controls)
        self._players = live.players
        self._absences = dict(live.absences)
        self._clocks = self._plates_clocks()
        self._offers: tuple[int | None, ...] = ()
        self._close_up = Tween(timing.SHIFT)
        self.ending: Ending | None = None
        self._after_ending: Callable[[], None] = lambda: None
        self._has_celebrated = False
        self._finishing: tuple[Tween, Outcome] | None = None
        self._is_under_a_sheet = False
        self.refresh()

    def set_footer(self, height: float) -> None:
        """Make the band at the foot of the window that deep, and fit the table into the rest."""
        if height != self.renderer.footer:
            self.has_footer = True
            self.renderer.footer = height
            self.refresh()

    def tools(self) -> Actions:
        """Return the row of buttons, under the names of their commands and icons."""
        for_people = self.live.tools if self.client.hands.at_screen else ()
        offers = {
            "redo": (self.client.redo, self.live.can_redo),
            "undo": (self.client.undo, "undo" in for_people),
            "hint": (self.client.ask_hint, "hint" in for_people),
            "last_trick": (self._open_last_trick, self.layout.has_tricks),
            "log": (self._open_log, True),
            "pause": (self.pause, True),
        }
        return {name: tool for name, (tool, is_offered) in offers.items() if is_offered and name in self.guide.buttons}

    def prompts(self) -> dict[str, str]:
        if self.ending:
            return {"confirm": self.context.say("moment.skip")}
        return self.cut.pad_prompts() if self.cut.is_at_screen else self.guide.pad_prompts(self.pads.prompts())

    def spoken_text(self) -> list[str]:
        say = self.renderer.say
        title = say("speech.table_of", game=say(f"{self.live.setup.game}.name"), seats=range(len(self.live.players)))
        return [title, *self.guide.spoken_text()]

    def play_ending(self, finale: Finale, then: Callable[[], None]) -> None:
        """Stop the table for an ending, and call `then` once it is over or skipped. Instant speed skips it."""
        if self.context.settings.speed == "instant":
            self.context.audio.play(finale.fanfare)
            then()
            return
        self.controls.drop()
        self.talk.show_result(finale.winners)
        self.ending = Ending(finale, self.live, self.renderer, self._draw_table)
        self._after_ending = then

    def pause(self) -> None:
        """Open the pause menu."""
        live = self.live
        entries = self.guide.pause_entries()
        if self.pads.is_in_use:
            entries["button.pads"] = self.pads.open_page
        entries |= self.pause_entries
        ways_out: Actions = {}
        if "resign" in live.tools and live.setup.people and live.turn is not None:
            for kind in ("restart", "resign") if live.has_begun else ("restart",):
                sheet = ResignSheet(self.context, live, kind, self.sheets.close_all)
                ways_out[f"button.{kind}"] = partial(self.context.stack.push, sheet)
        self.context.open(PauseMenu, live, self._shortcuts, entries, ways_out)

    def refresh(self) -> None:
        if self.renderer.refresh(self.guide.shown_setup(), self.guide.roles()):
            self.controls.drop()
        self.talk.refresh()
        self.guide.refresh()

    def suspend(self) -> None:
        self._is_under_a_sheet = True
        self.sheets.on_cover()
        self._cover()
        self._peek.end()  # The sheet would be the one to hear of the release.
        self.controls.focus = self.controls.focus if self.controls.is_keyboard else None
        self.client.animator.effects.clear()
        self.talk.clear()
        self.buttons.release()
        self.guide.suspend()

    def resume(self) -> None:
        self._is_under_a_sheet = False
        if self.client.is_at_stop:  # Presses meant for the score's sheet may still be coming.
            self.client.hands.stray_presses.note(Command("confirm"))
        self.sheets.on_uncover()

    def close(self) -> None:
        self.context.audio.set_closeness(0)
        self.on_close()

    def handle(self, action: Input) -> None:
        if self.ending:
            if self.ending.can_be_skipped and isinstance(action, Pressed | Command) and action != Command("peek_end"):
                self._end_the_ending()
        elif not self.pads.handle(action):
            self.guide.handle(action, self._handle)
            self.client.hands.stray_presses.note(action)

    def update_while_covered(self) -> bool:
        return self.sheets.follow_the_game()

    def update(self, dt: float) -> bool:
        if self.ending:
            self.client.animator.effects.update(dt * self.context.speed)
            if not self.ending.update(dt):  # Sped up, it would flash.
                self._end_the_ending()
            return True
        self.context.audio.set_closeness(self.layout.closeness(self.client.piles.visible))
        has_changed = self._follow_the_seating()
        if self._should_pause():
            self.pause()
            return True
        self.live.update(dt, self.client.speed)
        has_changed |= self.cut.update(dt) | self._read_the_offer()
        has_changed |= self.client.update(dt) | self.controls.update(dt) | self._read_clocks() | self.pads.update(dt)
        has_changed |= self.talk.update(dt)
        if self.controls.inspected():
            has_changed |= self._close_up.advance(dt * self.context.speed)
        else:
            self._close_up.elapsed = 0
        if self._finishing and not self._finishing[0].advance(dt * self.context.speed):
            _, outcome = self._finishing
            self._finishing = None
            self.guide.finish(outcome)
        return has_changed | self.guide.update(dt)

    def draw(self, canvas: Canvas) -> None:
        if self.ending:
            self.ending.draw(canvas)
            self.client.animator.effects.draw(canvas)
        else:
            self._draw_table(canvas, self.client.animator.effects)

    def _draw_table(self, canvas: Canvas, effects: Effects | None = None) -> None:
        renderer = self.renderer
        guide = self.guide
        is_hidden = self._is_under_a_sheet and self.live.hides_cards
        guide.draw_footer(canvas)
        prompt = guide.prompt() if self.cut.seat is None else self.cut.prompt()
        in_its_place = self.buttons.in_the_prompts_place
        renderer.draw_ground(canvas, None if is_hidden or in_its_place else prompt, self._clocks, self.talk.expressions)
        seat = self.cut.seat if self.client.hands.is_cutting and not self.live.score else self.client.turn_shown
        if len(self.client.people) > 1 and seat is not None:
            hud.draw_turn_border(canvas, renderer.bounds, self.renderer.avatars[seat].colour)
        if is_hidden:
            renderer.draw_backs(canvas)
            return
        guide.draw_under_cards(canvas)
        renderer.draw_cards(canvas, guide.outlines(), guide.rings())
        self.cut.draw(canvas)
        self.talk.draw(canvas)
        guide.draw_over_cards(canvas)
        self.buttons.draw(canvas, self.context.pads.in_use is not None)
        if in_its_place and prompt and prompt[1] == "warning":
            box = self.layout.slot("prompt").box.move_to(bottom=in_its_place.top - 4)
            hud.draw_prompt(canvas, box, renderer.say(prompt[0]), prompt[1], grows_up=True)
        self.pads.draw(canvas)
        if effects:
            effects.draw(canvas)
        if place := self.controls.inspected():
            renderer.draw_close_up(canvas, place, self._close_up.progress)
        for seat, absence in self.live.absences.items():
            hud.draw_absence(renderer.drawing(canvas), self.layout, seat, absence)

    @property
    def _shortcuts(self) -> tuple[tuple[str, str], ...]:
        return self.layout.shortcuts + self.guide.shortcuts

    def _read_the_offer(self) -> bool:
        """Say whether an offer to take a discard back or to draw has come or gone, as it can while nothing moves."""
        before, self._offers = self._offers, (self.client.discarder, self.client.hands.drawer)
        return before != self._offers

    def _handle(self, action: Input) -> None:
        if self.cut.handle(action):
            return
        if self._peek.handle(action) or (not self.controls.is_dragging and self.buttons.handle(action)):
            return
        pass_move = self.live.gestures.pass_move
        match action:
            case Command("cancel" | "drop" as name):
                if not self.controls.drop() and name == "cancel":
                    self.buttons.handle(Command("pause"))
            case Command("rules"):
                self.context.open(Rules, self.live.setup.game)
            case Command("controls"):
                self.context.open(ControlsSheet, self._shortcuts)
            case Command("pass") if pass_move and self.client.player is not None:
                self.client.attempt(pass_move)
            case _:
                self.controls.handle(action)

    def _should_pause(self) -> bool:
        """Say whether a phone has paused the game, or the player has been idle or has left the window."""
        if self.live.pause == "asked":
            return True
        if self.live.pause == "idle":
            return self.client.animator.is_idle  # So that the clock's card is seen to land.
        is_elsewhere = bool(self.live.clocks) and not self.context.has_focus and not self.context.pads.in_use
        is_unattended = (self.context.is_minimised or is_elsewhere) and "phone" not in self.live.players
        return is_unattended and self.live.turn is not None and "pause" in self.guide.buttons

    def _cover(self) -> None:
        """Cover a hand at once, since nothing moves under a sheet, and whoever comes back may be someone else."""
        face_up = self.client.hands.face_up
        self.controls.drop()
        self.client.cover()
        if face_up != self.client.hands.face_up:
            self.controls.focus = None  # A card left lifted would tell where it came in the sorted hand.
            self.controls.update(0)
            self.client.piles.lay_out()

    def _open_last_trick(self) -> None:
        trick = self.layout.last_trick(self.client.piles.visible)
        self.context.open(LastTrick, trick, self.renderer.drawing(self.context.canvas))

    def _open_log(self) -> None:
        self.context.open(Log, self.live.log, self.renderer.say, self.renderer.avatars)

    def _follow_the_seating(self) -> bool:
        """Catch up with who plays each seat and who is away, and say whether either has changed."""
        if self._players == self.live.players and self._absences == self.live.absences:
            return False
        self._players = self.live.players
        self._absences = dict(self.live.absences)
        if self.client.hands.at_screen != self.live.setup.seats_of("human"):
            self.client.seat_everyone()
        self.refresh()
        return True

    def _read_clocks(self) -> bool:
        """Read the clocks, and say whether any reads differently."""
        before, self._clocks = self._clocks, self._plates_clocks()
        return before != self._clocks

    def _plates_clocks(self) -> tuple[hud.ClockReading, ...]:
        return hud.clock_readings(self.live.clocks) if self.guide.has_clocks_on_plates else ()

    def _on_stop(self, event: Scored | Outcome) -> None:
        """Play the ending at the first stop after the game's last card, so that it comes before any sheet."""
        if (outcome := self.live.outcome) and self.guide.has_ending and not self._has_celebrated:
            self._has_celebrated = True
            self.play_ending(finale_for(self.live, outcome, self.renderer.say), partial(self._go_on_from, event))
        else:
            self._go_on_from(event)

    def _go_on_from(self, event: Scored | Outcome) -> None:
        if isinstance(event, Outcome):
            pause = Tween(timing.BEFORE_RESULTS)
            if self._has_celebrated:
                pause.finish()
            self._finishing = pause, event
        elif event == self.live.score:
            self.guide.show_score(event)
            self.sheets.note_score_sheet()
        else:  # A phone closed the score during the ending.
            self.client.resume()

    def _end_the_ending(self) -> None:
        self.ending = None
        self._after_ending()
