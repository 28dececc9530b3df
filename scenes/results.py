"""The end of a game: the winner or the draw, any honours, a look back, and a rematch."""

from functools import partial

from pygame import FRect

from game.core.events import Outcome
from game.records.narration import verdict
from game.records.record import Record
from scenes.engine import timing
from scenes.engine.avatars import draw_side
from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.effects import Confetti, Effects
from scenes.engine.garland import draw_garland
from scenes.engine.page import Page, centred
from scenes.engine.theme import BODY, COBALT, FADED, HEADING, INK, MARGIN, NOTE, PAPER, ROSA, TITLE
from scenes.engine.tweens import Tween, spring
from scenes.engine.widgets import Widget
from scenes.sheets.looking_back import ways_to_look_back

_HONOUR_ROW = 66


class Results(Page):
    def __init__(self, context: AppContext, record: Record, outcome: Outcome) -> None:
        self.outcome = outcome
        self._record = record
        self._avatars = context.avatars(record.setup.seats)
        self._say = context.translator(record.setup)
        people = record.setup.people
        self._is_happy = any(seat in people or not people for seat in outcome.winners)
        self._effects, self._arrival, self._applause = Effects(), Tween(timing.ARRIVAL), Tween(timing.APPLAUSE)
        if self._is_happy and not context.settings.reduced_motion:
            self._effects.add(Confetti(90 * (1 + len(outcome.honours))))
        for fanfare in (outcome.honours or ["win"]) if self._is_happy else ["lose"]:
            context.audio.play(fanfare)
        super().__init__(context, centred(660, 450 + _HONOUR_ROW * len(outcome.honours)))

    def build(self) -> list[Widget]:
        ways = ways_to_look_back(self.context, self._record)
        upper = self.upper_footer(*((key, partial(way, self._record), "paper") for key, way in ways.items()))
        lower = self.footer(("button.rematch", self._rematch, "main"), ("button.menu", self.back, "paper"), centre=True)
        return [*lower, *upper]

    def back(self) -> None:
        self.context.navigation.menu()

    def _rematch(self) -> None:
        self.context.navigation.play(self._record.setup.with_new_deal(), is_new_deal=True)

    def update(self, dt: float) -> bool:
        step = dt * self.context.speed
        return self._effects.update(step) | self._arrival.advance(step) | self._applause.advance(dt)

    @property
    def is_ready(self) -> bool:
        return self._applause.is_done

    def headline(self) -> str:
        winners = self.outcome.winners
        if len(self._record.setup.people) == 1 and self._is_happy:
            return self._say("outcome.you", count=len(winners))
        return self._say(verdict(winners))

    def draw_behind(self, canvas: Canvas) -> None:
        self._effects.draw(canvas)

    def draw_contents(self, canvas: Canvas) -> None:
        sheet, say, outcome = self.sheet, self._say, self.outcome
        widest = sheet.w - 2 * MARGIN
        drop = 0 if self.context.settings.reduced_motion else 26 * (1 - spring(self._arrival.progress, 3))
        if self._is_happy:
            draw_garland(canvas, (sheet.x - 32, sheet.y - 62 - drop), sheet.w + 64, 24)
        shown = [self._avatars[seat] for seat in outcome.winners] or self._avatars
        draw_side(canvas, shown, (sheet.centerx, sheet.y + 104 - drop), 120 if outcome.winners else 80)
        canvas.text(self.headline(), (sheet.centerx, sheet.y + 204), TITLE, INK, widest=widest)
        canvas.text(say(outcome.how), (sheet.centerx, sheet.y + 252), BODY, INK, widest=widest)
        notes = [say("deal.named", number=self._record.setup.seed)]
        notes += [say("history.assisted")] if self._record.assisted else []
        canvas.text(" · ".join(notes), (sheet.centerx, sheet.y + 280), NOTE, FADED)
        for i, honour in enumerate(outcome.honours):
            ribbon = FRect(0, 0, 500, _HONOUR_ROW - 10).move_to(
                midtop=(sheet.centerx + drop * (-1) ** i, sheet.y + 306 + _HONOUR_ROW * i)
            )
            canvas.box(ribbon, (ROSA, COBALT)[i % 2], ribbon.h)
            width = canvas.text(say(f"honour.{honour}"), ribbon.move(28, 0).midleft, HEADING, PAPER, "midleft")
            about = say(f"honour.{honour}_about")
            canvas.text(about, ribbon.move(-28, 2).midright, BODY, PAPER, "midright", ribbon.w - width - 76)
