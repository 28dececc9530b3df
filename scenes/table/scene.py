"""The table: routes input to the controls, draws the game, and opens what goes on top of it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.events import Outcome, Scored
from game.sitting import Sitting, fresh_seed
from scenes.boards.board import Scenery
from scenes.boards.registry import BOARDS, table_for
from scenes.pages.controls import ControlsSheet
from scenes.pages.last_trick import LastTrick
from scenes.pages.pause import Pause
from scenes.pages.reading import Log, Rules
from scenes.results import Results
from scenes.room import Room
from scenes.scoring import Scoring
from scenes.stack import Scene
from scenes.stage import timing
from scenes.stage.backdrop import backdrop
from scenes.stage.effects import Dissolve
from scenes.stage.layout import fitted
from scenes.stage.table_map import TableMap
from scenes.stage.tweens import Tween
from scenes.table import guidance, hud
from scenes.table.buttons import Buttons
from scenes.table.clock_faces import readings
from scenes.table.controls import Controls
from scenes.table.hint import Hint
from scenes.table.play import Play
from scenes.ui.canvas import Canvas
from scenes.ui.inputs import Command, Input
from scenes.ui.portraits import guests


class Table(Scene):
    def __init__(
        self, room: Room, sitting: Sitting, names: Sequence[str] = (), table_map: TableMap | None = None
    ) -> None:
        self._room, self._sitting, self._names = room, sitting, names
        self._map = table_map or table_for(sitting.game, len(sitting.players))
        self.board = BOARDS[sitting.game.name](sitting)
        self.board.slots = fitted(self._map, room.canvas.bounds)
        self.play = Play(room, sitting, self.board, self._reach, self._turn_to)
        self.controls = Controls(room, self.play, self.board)
        self.hint = Hint(self.play, self.board)
        self._clocks = readings(self.play.turns.clocks)
        self.buttons = Buttons(self.play, self.board, self._tools())
        self._close_up = Tween(timing.SHIFT)
        self._ending: tuple[Tween, Outcome] | None = None
        self.refresh()

    def refresh(self) -> None:
        room, game = self._room, self._sitting.game
        self.look = room.look(game.pack)
        self._players = self.play.turns.players[:]
        self.guests = guests(game, self._players, self._names, room.say)
        self.say = room.speaker(self.look.pack, [guest.name for guest in self.guests])
        self.play.animator.say = self.buttons.say = self.say
        self.play.piles.is_calm = room.settings.reduced_motion
        if (slots := fitted(self._map, room.canvas.bounds)) != self.board.slots:
            self.controls.drop()
            self.board.slots = slots
            self.play.piles.lay_out()
            self.play.animator.effects.clear()

    def suspend(self) -> None:
        self.controls.drop()
        self.controls.focus = self.controls.focus if self.controls.is_keyboard else None
        self.play.animator.effects.clear()
        self.buttons.release()

    def close(self) -> None:
        self.play.turns.close()
        self.hint.close()

    def _tools(self) -> dict[str, Callable[[], None]]:
        room, board, push = self._room, self.board, self._room.stack.push

        def last_trick() -> None:
            push(LastTrick(room, board.last_trick(self.play.piles.tabletop) or [], self.guests, self.look))

        tools: dict[str, Callable[[], None]] = {"hint": self.hint.ask} if self.play.people else {}
        if board.last_trick(self.play.piles.tabletop) is not None:
            tools["last_trick"] = last_trick
        return tools | {
            "log": lambda: push(Log(room, self.play.log, self.say, self.guests)),
            "controls": lambda: push(ControlsSheet(room, board.shortcuts)),
            "pause": lambda: push(Pause(room, self._sitting.game.name, board.shortcuts)),
        }

    def handle(self, action: Input) -> None:
        if not self.controls.is_dragging and self.buttons.handle(action):
            return
        match action:
            case Command("cancel" | "drop" as name):
                if not self.controls.drop() and name == "cancel":
                    self.buttons.handle(Command("pause"))
            case Command("rules"):
                self._room.stack.push(Rules(self._room, self._sitting.game.name))
            case Command("pass") if self.board.pass_move and self.play.player is not None:
                self.play.attempt(self.board.pass_move)
            case _:
                self.controls.handle(action)

    def update(self, dt: float) -> bool:
        has_changed = self.play.update(dt) | self.controls.update(dt) | self.hint.update(self.say) | self._read_clocks()
        self.buttons.update(dt)
        if self._players != self.play.turns.players:
            self.refresh()
        if guidance.inspected(self.play, self.controls):
            has_changed |= self._close_up.advance(dt * self._room.rate)
        else:
            self._close_up.elapsed = 0
        if self._ending and not self._ending[0].advance(dt * self._room.rate):
            outcome, self._ending = self._ending[1], None
            self._room.stack.push(Results(self._room, self._sitting, outcome, self.guests, self.say, self._rematch))
        return has_changed

    def _read_clocks(self) -> bool:
        before, self._clocks, seat = self._clocks, readings(self.play.turns.clocks), self.play.player
        if (
            before
            and seat is not None
            and 0 < self._clocks[seat].seconds < before[seat].seconds
            and self._clocks[seat].is_low
        ):
            self._room.audio.play("count")
        return before != self._clocks

    def _reach(self, event: Scored | Outcome) -> None:
        if isinstance(event, Outcome):
            self._ending = Tween(timing.BEFORE_RESULTS), event
        else:
            self._room.stack.push(Scoring(self._room, self._sitting, event, self.guests, self.say))

    def _turn_to(self, seat: int) -> None:
        """The table dissolves into the same table seen from that seat."""
        self.play.animator.effects.clear()
        self.play.animator.effects.add(Dissolve(self._room.canvas.capture(self.draw)))
        self.board.bottom = seat
        self.play.piles.lay_out()

    def _rematch(self) -> None:
        self._room.stack.unwind()
        self._room.stack.push(Table(self._room, replace(self._sitting, seed=fresh_seed()), self._names, self._map))

    def draw(self, canvas: Canvas) -> None:
        board, play = self.board, self.play
        scenery = Scenery(canvas, play.piles, self.look, self.say, self.guests)
        canvas.put(backdrop(self._map, self._room.settings.table, canvas.pixels), canvas.bounds.topleft, "topleft")
        canvas.section("under", (play.piles.edition, scenery, self._clocks), partial(self._draw_ground, scenery))
        if prompt := guidance.prompt(play, board, self.controls, self.hint):
            hud.draw_prompt(canvas, board.slot("prompt").box, self.say(prompt[0]), prompt[1])
        outlines = guidance.outlines(board, self.controls, self.hint)
        play.piles.draw(canvas, self.look, outlines, partial(self._draw_labels, scenery))
        self.hint.draw_order(canvas)
        self.buttons.draw(canvas)
        play.animator.effects.draw(canvas)
        if place := guidance.inspected(play, self.controls):
            cards = [card for card in play.piles.tabletop.piles[place] if card]
            pile = board.spot(place).rect.union(play.piles.sprites[place][-1].home.rect).inflate(0, 36)
            hud.draw_close_up(scenery, cards, pile, self._close_up.progress)

    def _draw_ground(self, scenery: Scenery) -> None:
        hud.draw_mats(scenery.canvas, self.board, self.play.turn_shown)
        self.board.draw_under(scenery)
        hud.draw_plates(scenery, self.board, self.play.turn_shown, self._clocks)

    def _draw_labels(self, scenery: Scenery) -> None:
        hud.draw_rings(scenery, self.board, guidance.rings(self.controls, self.hint))
        scenery.canvas.section("over", (scenery.piles.edition, scenery), partial(self.board.draw_over, scenery))
