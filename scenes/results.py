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
from scenes.engine.effects import draw_garland
from scenes.engine.page import EndPage, centred
from scenes.engine.theme import BODY, COBALT, FADED, HEADING, NOTE, PAPER, ROSA, TITLE
from scenes.engine.tweens import Tween, spring
from scenes.engine.widgets import Widget
from scenes.sheets.looking_back import ways_to_look_back

_HONOUR_ROW = 66


class Results(EndPage):
    """Announces how a game ended, and offers a rematch and the ways to look back at it."""

    def __init__(self, context: AppContext, record: Record, outcome: Outcome) -> None:
        self.outcome = outcome
        self._record = record
        self._avatars = context.avatars(record.setup.seats)
        self._say = context.translator(record.setup)
        people = record.setup.people
        self._is_happy = any(seat in people or not people for seat in outcome.winners)
        self._arrival = Tween(timing.ARRIVAL)
        for fanfare in (outcome.honours or ["win"]) if self._is_happy else ["lose"]:
            context.audio.play(fanfare)
        super().__init__(context, centred(660, 450 + _HONOUR_ROW * len(outcome.honours)))
        if self._is_happy:
            self.throw_confetti(90 * (1 + len(outcome.honours)))

    def build(self) -> list[Widget]:
        ways = ways_to_look_back(self.context, self._record)
        upper = self.upper_footer(*((key, partial(way, self._record), "paper") for key, way in ways.items()))
        lower = self.footer(("button.rematch", self._rematch, "main"), ("button.menu", self.back, "paper"), centre=True)
        return [*lower, *upper]

    def _rematch(self) -> None:
        self.context.navigation.play(self._record.setup.with_new_deal(), is_new_deal=True)

    def update(self, dt: float) -> bool:
        return super().update(dt) | self._arrival.advance(dt * self.context.speed)

    def headline(self) -> str:
        if len(self._record.setup.people) == 1 and self._is_happy:
            return self._say("outcome.you", count=len(self.outcome.winners))
        return self._say(verdict(self.outcome.winners))

    def draw_contents(self, canvas: Canvas) -> None:
        sheet = self.sheet
        say = self._say

        drop = 0 if self.context.settings.reduced_motion else 26 * (1 - spring(self._arrival.progress, 3))
        if self._is_happy:
            draw_garland(canvas, (sheet.x - 32, sheet.y - 62 - drop), sheet.w + 64, 24)
        shown = [self._avatars[seat] for seat in self.outcome.winners] or self._avatars
        draw_side(canvas, shown, (sheet.centerx, sheet.y + 104 - drop), 120 if self.outcome.winners else 80)
        self.draw_centred(canvas, self.headline(), 204, TITLE)
        self.draw_centred(canvas, say(self.outcome.how), 252)
        notes = [say("deal.named", number=self._record.setup.seed)]
        notes += [say("history.assisted")] if self._record.assisted else []
        canvas.text(" · ".join(notes), (sheet.centerx, sheet.y + 280), NOTE, FADED)
        for i, honour in enumerate(self.outcome.honours):
            top = (sheet.centerx + drop * (-1) ** i, sheet.y + 306 + _HONOUR_ROW * i)
            ribbon = FRect(0, 0, 500, _HONOUR_ROW - 10).move_to(midtop=top)
            canvas.box(ribbon, (ROSA, COBALT)[i % 2], ribbon.h)
            width = canvas.text(say(f"honour.{honour}"), ribbon.move(28, 0).midleft, HEADING, PAPER, "midleft")
            about = say(f"honour.{honour}_about")
            canvas.text(about, ribbon.move(-28, 2).midright, BODY, PAPER, "midright", ribbon.w - width - 76)
