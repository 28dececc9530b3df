"""The sheet that sets a finished game of a day's deal beside the marks."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.household.daily_tries import MARKS_NEEDED, MEDALS, PLAYER, DailyTry, marks_reached
from game.modes.daily.marks import deal_played
from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.effects import draw_garland
from scenes.engine.theme import BODY, FADED, GAP, INK, LABEL, MARGIN, NOTE, PARCHMENT, SAND, SMALL, TITLE, Style
from scenes.engine.tweens import Tween, ease_out, spring
from scenes.modes.daily.expert import ExpertViewer
from scenes.modes.daily.ladder import draw_ladder
from scenes.modes.daily.words import long_date, result_in_words, share, signed, try_in_words
from scenes.sheets.medals import draw_daily_medal, draw_try
from scenes.ui.context import AppContext
from scenes.ui.old_page import EndPage, FooterButton, centred
from scenes.ui.old_widgets import Widget

_LEFT = 380
_MEDAL = 190
_RESULT = Style("serif", 76)


class DailyResults(EndPage):
    """Shows a result, its medal and the marks, and offers Expert's game, the review and the line to share."""

    def __init__(self, context: AppContext, played: DailyTry, first: DailyTry | None, is_new: bool = False) -> None:
        """Show `played`, which is practice unless it is the person's `first` try. One that `is_new` has just ended."""
        self.played = played
        self._first = first
        self.is_practice = first is None or first.record.id != played.record.id
        self._is_unannounced = is_new
        self._is_copied = False
        self._arrival = Tween(timing.ARRIVAL)
        super().__init__(context, centred(1000, 560))
        if not is_new:
            self._input_delay.finish()
        if not is_new or context.settings.reduced_motion:
            self._arrival.finish()

    def build(self) -> list[Widget]:
        context = self.context
        marks = context.marks.known(self._first or self.played)
        self.played = replace(self.played, marks=marks) if self.is_practice else context.marks.settle(self.played)
        played = self.played
        self._experts = (context.marks.games(deal_played(played)) or {}).get("expert")
        self._failure = context.marks.failure(deal_played(played))
        buttons: list[FooterButton] = [("daily.calendar", self.back, "main")]
        if self._experts:
            watch = partial(context.open, ExpertViewer, played.record, self._experts)
            buttons.append(("daily.watch", watch, "paper"))
        elif self._failure:
            buttons.append(("daily.try_again", self._try_again, "offer"))
        if played.record.setup.rules.appraiser and played.result is not None:
            buttons.append(("button.review", partial(context.navigation.review, played.record, PLAYER), "paper"))
        if marks and played.result is not None and not self.is_practice:
            buttons.append(("daily.copied" if self._is_copied else "daily.share", self._share, "paper"))
        return self.footer(*buttons, centre=True)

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

    def draw_contents(self, canvas: Canvas) -> None:
        say = self.say
        sheet = self.sheet
        played = self.played
        game = played.record.setup.game
        if played.medal and not self.is_practice:
            draw_garland(canvas, (sheet.x - 32, sheet.y - 54), sheet.w + 64, 14)
        self.draw_centred(canvas, f"{say(f'{game}.name')} · {long_date(say, played.day)}", 54, LABEL, FADED)
        left = FRect(sheet.x + MARGIN, sheet.y + 88, _LEFT, 376)
        self._draw_emblem(canvas, (left.centerx, left.y + 104))
        canvas.text(self.headline(), (left.centerx, left.y + 238), TITLE, INK, widest=left.w)
        if played.result is not None:
            canvas.text(result_in_words(say, game, played.result), (left.centerx, left.y + 288), LABEL, INK)
        canvas.paragraph(self._note(), (left.centerx, left.y + 310), left.w - 2 * GAP, BODY, FADED, "midtop")

        right = FRect(left.right + 2 * GAP, left.y, sheet.right - MARGIN - left.right - 2 * GAP, left.h)
        canvas.box(right, PARCHMENT, 14)
        widest = right.w - 2 * GAP
        canvas.text(self._comparison(), (right.centerx, right.y + 28), LABEL, INK, widest=widest)
        canvas.text(say(f"daily_{game}.measure"), (right.centerx, right.y + 53), NOTE, FADED, widest=widest)
        person = self.context.avatar_of(played.profile)
        rows = FRect(right.x + GAP, right.y + 74, widest, 245)
        grown = ease_out(self._arrival.progress) if played.marks else 1
        draw_ladder(canvas, say, rows, played.marks, person, played.result, grown)
        canvas.box(FRect(rows.x, rows.bottom + 8, rows.w, 1.5), SAND, 0)
        draw_medal_key(canvas, self.context, FRect(rows.x, rows.bottom + 12, rows.w, 40))

    def _draw_emblem(self, canvas: Canvas, at: tuple[float, float]) -> None:
        played = self.played
        canvas.dot(at, _MEDAL + 14, PARCHMENT)
        if played.result is None:
            draw_try(canvas, played, at, 130)
        elif self.is_practice or not played.medal:
            canvas.text(signed(played.result), at, _RESULT, INK)
        elif (side := 10 * round(_MEDAL / 10 * spring(self._arrival.progress, 2))) > 0:  # In steps, for the cache.
            draw_daily_medal(canvas, played.medal, (at[0], at[1] + 6), side, has_ribbons=True)


def draw_medal_key(canvas: Canvas, context: AppContext, row: FRect) -> None:
    """Draw each medal beside the number of marks that it takes."""
    width = row.w / len(MEDALS)
    for i, medal in enumerate(MEDALS):
        words = context.say("daily.needs", count=MARKS_NEEDED[medal])
        left = row.x + width * (i + 0.5) - 46
        draw_daily_medal(canvas, medal, (left + 16, row.centery), 32)
        canvas.text(context.say(f"daily.{medal}"), (left + 39, row.centery - 9), SMALL, INK, "midleft")
        canvas.text(words, (left + 39, row.centery + 9), NOTE, FADED, "midleft")
