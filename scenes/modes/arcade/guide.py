"""An arcade round at the table."""

from functools import partial

from pygame import Vector2

from game.core.events import Outcome, Scored
from game.live import commands
from game.live.connection import Connection
from game.modes.arcade.mode import ArcadeMode
from game.modes.arcade.rules import PLAYER
from scenes.cards.marks import draw_chip
from scenes.engine import timing
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.theme import ALARM, DISPLAY, MARIGOLD, PAPER, SMALL, WOOD
from scenes.engine.tweens import Tween
from scenes.modes.arcade.between_rounds import BetweenRounds
from scenes.modes.arcade.lobby import Summary
from scenes.modes.arcade.scoreboard import BAND, NEARLY_OUT, SHORT_OF_TIME, Scoreboard
from scenes.sheets.confirm import Confirm
from scenes.table.guide import Actions, Guide, Prompt
from scenes.table.scene import TableScene
from scenes.ui.context import AppContext


def arcade_table(context: AppContext, live: Connection, mode: ArcadeMode) -> TableScene:
    return TableScene(context, live, make_guide=partial(ArcadeGuide, mode), footer=BAND)


class ArcadeGuide(Guide):
    """Adds the scoreboard to a table, and leads from a round to the next one or to the run's summary."""

    has_ending = False

    def __init__(self, mode: ArcadeMode, table: TableScene) -> None:
        super().__init__(table.client, table.controls)
        self._mode = mode
        self._table = table
        self.run = mode.run
        self.scoreboard = Scoreboard(self.context, self.run)
        self._is_round_over = bool(self.live.outcome)
        self._banner = ("round", Tween(timing.BANNER))
        self.client.holds_scores = False
        self._hurried: list[int] = []
        if self._is_round_over:
            self._banner[1].finish()
        else:
            self.context.audio.play("round")

    def prompt(self) -> Prompt | None:
        return None if self.scoreboard.covers_prompt else super().prompt()

    def spoken_text(self) -> list[str]:
        is_up = self.run.ending == "time"
        return [*self.scoreboard.in_words(), self.context.say("arcade.time_up") if is_up else ""]

    def pause_entries(self) -> Actions:
        return {"arcade.give_up_yes": partial(self.context.open, Confirm, "arcade.give_up", self._give_up)}

    def show_score(self, scored: Scored) -> None:
        """Show a deal's sum, unless the round is won. Then the sheet between rounds says all that matters."""
        if (outcome := self.live.outcome) and PLAYER in outcome.winners:
            self.client.resume()
        else:
            super().show_score(scored)

    def finish(self, outcome: Outcome) -> None:
        self._is_round_over = True

    def update(self, dt: float) -> bool:
        run = self.run
        awards, self._mode.awards = self._mode.awards, []
        prompt = self.client.layout.slot("prompt").box
        self.scoreboard.add(awards, Vector2(prompt.center))
        self.context.audio.set_tension(self._tension())
        if run.ending == "time" and self._banner[0] != "time_up":
            self._banner = ("time_up", Tween(timing.BANNER))
            self.context.audio.play("time_up")
        before, self._hurried = self._hurried, list(filter(run.is_hurried, run.rivals))
        has_changed = super().update(dt) | self.scoreboard.update(dt) | self._banner[1].advance(dt)
        if (self._is_round_over or self.live.is_stopped) and self.scoreboard.is_idle and self._banner[1].is_done:
            self.context.open(BetweenRounds if run.offer else Summary, self.live, run)
        return has_changed or before != self._hurried

    def suspend(self) -> None:
        super().suspend()
        self.scoreboard.settle()
        self._banner[1].finish()

    def draw_footer(self, canvas: Canvas) -> None:
        self.scoreboard.draw(canvas)

    def draw_over_cards(self, canvas: Canvas) -> None:
        super().draw_over_cards(canvas)
        say = self.context.say
        for seat in self._hurried:
            plate = self.client.layout.slot("name", seat).box
            draw_chip(canvas, say("arcade.hurried"), (plate.centerx, plate.bottom + 12), SMALL, ALARM, PAPER)
        self.scoreboard.draw_awards(canvas)
        name, tween = self._banner
        if not tween.is_done and (name == "time_up" or not self.client.is_players_turn or not self.live.is_settled):
            words = say(f"arcade.{name}", number=self.run.round.number)
            alpha = min(1, 8 * tween.progress, 5 * (1 - tween.progress))
            box = rect_at(self.client.renderer.bounds.center, canvas.width_of(words, DISPLAY) + 120, 130)
            canvas.box(box, WOOD, 65, ALARM if name == "time_up" else MARIGOLD, 5, alpha)
            canvas.text(words, box.center, DISPLAY, PAPER, alpha=alpha)

    def _tension(self) -> int:
        """Return how tight the music is, from 1 to 3."""
        left = self.run.seconds_left(PLAYER)
        if left < NEARLY_OUT + 5:
            return 3
        return 2 if left < SHORT_OF_TIME + 10 or self.run.standing.lives == 1 else 1

    def _give_up(self) -> None:
        self.live.send(PLAYER, commands.GiveUp())
        self._table.sheets.close_all()
