"""The sheet that sets a finished game of a day's deal beside the marks."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.household.daily_tries import MARKS_NEEDED, MEDALS, PLAYER, DailyTry, marks_reached
from game.modes.daily.marks import deal_played
from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.effects import draw_garland
from scenes.engine.theme import BODY, FADED, GAP, INK, LABEL, NOTE, PARCHMENT, TITLE, Style
from scenes.engine.tweens import Tween, ease_out, spring
from scenes.modes.daily.expert import ExpertViewer
from scenes.modes.daily.ladder import ladder, medal_key
from scenes.modes.daily.words import long_date, result_in_words, share, try_in_words
from scenes.sheets.medals import draw_daily_medal, draw_try
from scenes.ui.context import AppContext
from scenes.ui.figures import signed
from scenes.ui.layout import Box, Column, Panel, Picture, Row, Text
from scenes.ui.page import EndPage, FooterButton

_MEDAL = 190
_RESULT = Style("serif", 76, is_fixed=True)


class DailyResults(EndPage):
    """Shows a result, its medal and the marks, and offers Expert's game, the review and the line to share."""

    width = 1000

    def __init__(self, context: AppContext, played: DailyTry, first: DailyTry | None, is_new: bool = False) -> None:
        """Show `played`, which is practice unless it is the person's `first` try. One that `is_new` has just ended."""
        self.played = played
        self._first = first
        self.is_practice = first is None or first.record.id != played.record.id
        self._is_unannounced = is_new
        self._is_copied = False
        self._arrival = Tween(timing.ARRIVAL)
        self.context = context
        self._fetch_marks()
        super().__init__(context)
        if not is_new:
            self._input_delay.finish()
        if not is_new or context.settings.reduced_motion:
            self._arrival.finish()

    def refresh(self) -> None:
        self._fetch_marks()
        super().refresh()

    def _fetch_marks(self) -> None:
        context = self.context
        marks = context.marks.known(self._first or self.played)
        self.played = replace(self.played, marks=marks) if self.is_practice else context.marks.settle(self.played)
        played = self.played
        self._experts = (context.marks.games(deal_played(played)) or {}).get("expert")
        self._failure = context.marks.failure(deal_played(played))

    def header(self) -> Box:
        game = self.say(f"{self.played.record.setup.game}.name")
        return Text(f"{game} · {long_date(self.say, self.played.day)}", LABEL, FADED, "centre")

    def content(self) -> Box:
        say = self.say
        played = self.played
        game = played.record.setup.game
        verdict = Column(
            Picture((_MEDAL + 14, _MEDAL + 14), self._draw_emblem),
            Text(self.headline(), TITLE, INK, "centre"),
            Text("" if played.result is None else result_in_words(say, game, played.result), LABEL, INK, "centre"),
            Text(self._note(), BODY, FADED, "centre"),
            gap=4,
            centred=True,
            grow=5,
            width=300,
        )
        person = self.context.avatar_of(played.profile)
        marks = Column(
            Text(self._comparison(), LABEL, INK, "centre"),
            Text(say(f"daily_{game}.measure"), NOTE, FADED, "centre"),
            ladder(say, played.marks, person, played.result, self._grown),
            medal_key(say),
            gap=8,
            centred=True,
        )
        return Row(verdict, Panel(marks, grow=7, width=400), gap=2 * GAP, fill=True)

    def footer(self) -> Box:
        context = self.context
        played = self.played
        buttons: list[FooterButton] = [("daily.calendar", self.back, "main")]
        if self._experts:
            watch = partial(context.open, ExpertViewer, played.record, self._experts)
            buttons.append(("daily.watch", watch, "paper"))
        elif self._failure:
            buttons.append(("daily.try_again", self._try_again, "offer"))
        if played.record.setup.rules.appraiser and played.result is not None:
            buttons.append(("button.review", partial(context.navigation.review, played.record, PLAYER), "paper"))
        if played.marks and played.result is not None and not self.is_practice:
            buttons.append(("daily.copied" if self._is_copied else "daily.share", self._share, "paper"))
        return self.buttons(*buttons)

    def back(self) -> None:
        self.context.stack.pop()

    def _try_again(self) -> None:
        self.context.marks.try_again()
        self.refresh()

    def _share(self) -> None:
        self._is_copied = share(self.context, self.played)
        self.refresh()

    def update(self, dt: float) -> bool:
        has_changed = super().update(dt)
        if not self.played.marks:
            return has_changed
        if self._is_unannounced:
            self._is_unannounced = False
            self._announce()
        return self._arrival.advance(dt * self.context.speed) or has_changed

    def _announce(self) -> None:
        if (medal := self.played.medal) and not self.is_practice:
            self.context.audio.play("high_score" if medal == "gold" else "win")
            self.throw_confetti(40 * MARKS_NEEDED[medal])
        elif self.played.result is not None:
            self.context.audio.play("win" if self.played.result > 0 else "lose")

    def headline(self) -> str:
        return self.say("daily.practice") if self.is_practice else try_in_words(self.say, self.played)

    def _comparison(self) -> str:
        played = self.played
        if not played.marks:
            return self.say(self._failure or "daily.working")
        if played.result is None:
            return self.say("daily.no_result")
        return self.say(f"daily.reached_{marks_reached(played.result, played.marks)}")

    def _note(self) -> str:
        """Return what counts instead of practice, or how far off the next medal was."""
        played = self.played
        if self.is_practice:
            first = self._first.result if self._first else None
            return self.say("daily.practice_note") if first is None else self.say("daily.stands", result=signed(first))
        if not played.marks or played.result is None or played.medal == MEDALS[-1]:
            return ""
        medal = MEDALS[MEDALS.index(played.medal) + 1 if played.medal else 0]
        short = sorted(played.marks.values())[MARKS_NEEDED[medal] - 1] - played.result
        return self.say(f"daily_{played.record.setup.game}.short", count=short, medal=self.say(f"daily.for_{medal}"))

    def _grown(self) -> float:
        return ease_out(self._arrival.progress) if self.played.marks else 1

    def draw_sheet(self, canvas: Canvas) -> None:
        super().draw_sheet(canvas)
        if self.played.medal and not self.is_practice:
            draw_garland(canvas, (self.sheet.x - 32, self.sheet.y - 62), self.sheet.w + 64, 14)

    def _draw_emblem(self, canvas: Canvas, rect: FRect) -> None:
        played = self.played
        at = rect.center
        canvas.dot(at, _MEDAL + 14, PARCHMENT)
        if played.result is None:
            draw_try(canvas, played, at, 130)
        elif self.is_practice or not played.medal:
            canvas.text(signed(played.result), at, _RESULT, INK)
        elif (side := 10 * round(_MEDAL / 10 * spring(self._arrival.progress, 2))) > 0:  # In steps, for the cache.
            draw_daily_medal(canvas, played.medal, (at[0], at[1] + 6), side, has_ribbons=True)
