"""The end of a game: the winner or the draw, any honours, a look back, and a rematch."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.events import Outcome
from game.narration import verdict
from game.phrases import Speaker
from game.record import Record
from game.sitting import Sitting
from scenes.looking_back import row_above, ways_to_look_back
from scenes.pages.page import Page, centred
from scenes.room import Room
from scenes.stage import timing
from scenes.stage.effects import Confetti, Effects
from scenes.stage.tweens import Tween, spring
from scenes.ui.canvas import Canvas
from scenes.ui.garland import draw_garland
from scenes.ui.portraits import Guest, draw_side
from scenes.ui.theme import BODY, COBALT, FADED, HEADING, INK, MARGIN, NOTE, PAPER, ROSA, TITLE
from scenes.ui.widgets import Widget

_HONOUR_ROW = 66


class Results(Page):
    def __init__(
        self,
        room: Room,
        record: Record,
        outcome: Outcome,
        guests: Sequence[Guest],
        say: Speaker,
        rematch: Callable[[Sitting | None], None],
    ) -> None:
        self.outcome, self._record, self._guests, self._say, self._rematch = outcome, record, guests, say, rematch
        people = record.sitting.people
        self._is_happy = any(seat in people or not people for seat in outcome.winners)
        self._effects, self._arrival, self._applause = Effects(), Tween(timing.ARRIVAL), Tween(timing.APPLAUSE)
        if self._is_happy and not room.settings.reduced_motion:
            self._effects.add(Confetti(90 * (1 + len(outcome.honours))))
        for fanfare in (outcome.honours or ["win"]) if self._is_happy else ["lose"]:
            room.audio.play(fanfare)
        super().__init__(room, centred(660, 450 + _HONOUR_ROW * len(outcome.honours)))

    def build(self) -> list[Widget]:
        ways = ways_to_look_back(self.room, self._record, self._rematch)
        upper = self.footer(*((key, partial(way, self._record), "paper") for key, way in ways.items()), centre=True)
        rematch = partial(self._rematch, None)
        lower = self.footer(("button.rematch", rematch, "main"), ("button.menu", self.back, "paper"), centre=True)
        return [*lower, *row_above(upper)]

    def back(self) -> None:
        self.room.stack.unwind()

    def update(self, dt: float) -> bool:
        step = dt * self.room.rate
        return self._effects.update(step) | self._arrival.advance(step) | self._applause.advance(dt)

    @property
    def is_ready(self) -> bool:
        return self._applause.is_done

    def headline(self) -> str:
        winners = self.outcome.winners
        if len(self._record.sitting.people) == 1 and self._is_happy:
            return self._say("outcome.you", count=len(winners))
        return self._say(verdict(winners))

    def draw_behind(self, canvas: Canvas) -> None:
        self._effects.draw(canvas)

    def draw_contents(self, canvas: Canvas) -> None:
        sheet, say, outcome = self.sheet, self._say, self.outcome
        widest = sheet.w - 2 * MARGIN
        drop = 0 if self.room.settings.reduced_motion else 26 * (1 - spring(self._arrival.progress, 3))
        if self._is_happy:
            draw_garland(canvas, (sheet.x - 32, sheet.y - 62 - drop), sheet.w + 64, 24)
        shown = [self._guests[seat] for seat in outcome.winners] or self._guests
        draw_side(canvas, shown, (sheet.centerx, sheet.y + 104 - drop), 120 if outcome.winners else 80)
        canvas.text(self.headline(), (sheet.centerx, sheet.y + 204), TITLE, INK, widest=widest)
        canvas.text(say(outcome.how), (sheet.centerx, sheet.y + 252), BODY, INK, widest=widest)
        notes = [say("deal.named", number=self._record.sitting.seed)] + [
            say("history.assisted")
        ] * self._record.is_assisted
        canvas.text(" · ".join(notes), (sheet.centerx, sheet.y + 280), NOTE, FADED)
        for i, honour in enumerate(outcome.honours):
            ribbon = FRect(0, 0, 500, _HONOUR_ROW - 10).move_to(
                midtop=(sheet.centerx + drop * (-1) ** i, sheet.y + 306 + _HONOUR_ROW * i)
            )
            canvas.box(ribbon, (ROSA, COBALT)[i % 2], ribbon.h)
            width = canvas.text(say(f"honour.{honour}"), ribbon.move(28, 0).midleft, HEADING, PAPER, "midleft")
            about = say(f"honour.{honour}_about")
            canvas.text(about, ribbon.move(-28, 2).midright, BODY, PAPER, "midright", ribbon.w - width - 76)
