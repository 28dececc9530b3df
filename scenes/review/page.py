"""The review's sheet: the chart and the list grow while Expert works, and then each mistake can be tried again."""

from functools import partial

from pygame import FRect

from game.record import Record
from game.review.analyst import Analyst
from scenes.boards.registry import any_table
from scenes.pages.page import BUTTON, Page, centred, draw_paper
from scenes.review import rows
from scenes.review.chart import BADGE, Chart
from scenes.review.study import Study
from scenes.review.table import RetryTable
from scenes.room import Room
from scenes.stage.backdrop import backdrop
from scenes.ui.canvas import Canvas
from scenes.ui.inputs import Input, Pressed
from scenes.ui.portraits import draw_portrait
from scenes.ui.theme import BODY, COBALT, FADED, GAP, HEADING, INK, MARGIN, NOTE, ROW, SAND, SMALL, TERRACOTTA
from scenes.ui.widgets import Button, Choice, Widget

_FOOTER = 84


class Review(Page):
    is_overlay = False
    """The sheet all but fills the window, and with another scene's pictures as well the cache would overflow."""

    def __init__(self, room: Room, record: Record, seat: int) -> None:
        self.room, self._record, self._analyst = room, record, Analyst(record.sitting.game)
        people = record.sitting.people
        self._seats = people if seat in people else list(range(len(record.sitting.players)))
        self._studies: dict[int, Study] = {}
        sheet = centred(1200, 660)
        self._inner = sheet.inflate(-2 * MARGIN, 0)
        self._turn_to(seat)
        super().__init__(room, sheet)

    def _turn_to(self, seat: int) -> None:
        if seat not in self._studies:
            self._studies[seat] = Study(self.room, self._record, seat, self._analyst)
        self.study = self._studies[seat]

    def _choose(self, seat: int) -> None:
        self._turn_to(seat)
        self.refresh()
        self._focus = next(i for i, widget in enumerate(self.widgets) if isinstance(widget, Choice))

    @property
    def is_working(self) -> bool:
        return not self.study.report.is_done and not self.study.report.failure

    def _row(self, index: int) -> FRect:
        """The list rests on the footer, and has room for two rows at least."""
        from_the_foot = max(2, len(self.study.report.costliest)) - index
        return FRect(
            self._inner.x, self.sheet.bottom - _FOOTER - from_the_foot * rows.HEIGHT, self._inner.w, rows.HEIGHT
        )

    @property
    def chart(self) -> Chart:
        """It has all the room that the list leaves."""
        top = self.sheet.y + 116
        return Chart(self.study, FRect(self._inner.x + 44, top, self._inner.w - 46, self._row(0).top - 28 - top))

    def build(self) -> list[Widget]:
        """The rows' buttons come first, so that a row and its button have the same index."""
        report, say = self.study.report, self.room.say
        widgets: list[Widget] = []
        for i in range(0 if self.is_working else len(report.costliest)):
            rect = FRect(0, 0, rows.BUTTON, 36).move_to(midright=self._row(i).move(-8, 0).midright)
            widgets.append(Button(rect, say("review.try"), partial(self._try, i), "main"))
        if self.is_working:
            widgets += self.footer(("review.cancel", self.back, "paper"))
        elif report.failure:
            widgets += self.footer(("review.carry_on", self._carry_on, "main"), ("button.close", self.back, "paper"))
        elif any(finding.decision.at not in self.study.answered for finding in report.costliest):
            widgets += self.footer(("review.answers", self._answer_all, "paper"), ("button.close", self.back, "paper"))
        else:
            widgets += self.footer(("button.close", self.back, "paper"))
        if len(self._seats) > 1:
            rect = FRect(0, 0, 400, ROW).move_to(topright=(self._inner.right, self.sheet.y + 28))
            widgets.append(
                Choice(rect, say("review.whose"), self._seats, report.seat, self.study.say.name, self._choose)
            )
        return widgets

    def _try(self, index: int) -> None:
        self._focus = index
        self.room.stack.push(RetryTable(self.room, self.study, index))

    def _carry_on(self) -> None:
        self.study.report.failure = None
        self.refresh()
        self._focus = 0

    def _answer_all(self) -> None:
        for finding in self.study.report.costliest:
            self.study.answered.setdefault(finding.decision.at, False)
        self.refresh()

    def refresh(self) -> None:
        self.study.refresh()
        super().refresh()

    def handle(self, action: Input) -> None:
        if isinstance(action, Pressed) and not self.is_working:
            for index, badge in enumerate(self.chart.badges()):
                if badge.distance_to(action.at) < BADGE / 2:
                    self._try(index)
                    return
        super().handle(action)

    def update(self, dt: float) -> bool:
        has_changed = self.study.report.advance(self._analyst)
        if has_changed and not self.is_working:
            was_choosing = isinstance(self.focused, Choice)
            self.refresh()
            self._focus, self._pressed = len(self.widgets) - 1 if was_choosing else 0, None
        return has_changed

    def close(self) -> None:
        self._analyst.close()

    def draw_contents(self, canvas: Canvas) -> None:
        study, inner, top = self.study, self._inner, self.sheet.y + 48
        canvas.put(backdrop(any_table(), self.room.settings.table, canvas.pixels), canvas.bounds.topleft, "topleft")
        draw_paper(canvas, self.sheet)
        costliest = study.report.costliest
        focus = self._focus if not self.is_working and self._focus < len(costliest) else None
        draw_portrait(canvas, study.guests[study.report.seat], (inner.x + 22, top), 44)
        left = inner.x + 44 + GAP
        left += canvas.text(study.say("review.title"), (left, top), HEADING, INK, "midleft") + 2 * GAP
        canvas.text(study.say_of_the_game("chart"), (left, top + 4), BODY, FADED, "midleft", inner.right - 420 - left)
        self.chart.draw(canvas, focus)
        rows.draw_rows(canvas, study, self._row(0), focus)
        if study.report.is_done and not costliest:
            self._draw_praise(canvas)
        self._draw_status(canvas)

    def _draw_praise(self, canvas: Canvas) -> None:
        say, middle = self.study.say, self._row(0)
        key = "review.flawless" if self.study.report.findings else "review.no_choice"
        canvas.text(say(key), middle.move(0, 6).center, HEADING, COBALT)
        canvas.text(say(f"{key}_about"), self._row(1).move(0, -6).center, BODY, FADED, widest=middle.w)

    def _draw_status(self, canvas: Canvas) -> None:
        report, say = self.study.report, self.study.say
        buttons = [w.rect for w in self.widgets if w.rect.top > self.sheet.bottom - _FOOTER]
        room = FRect(self._inner.x, buttons[0].y, buttons[0].x - self._inner.x - 2 * GAP, BUTTON[1])
        if self.is_working:
            words = say("review.working", done=len(report.findings), total=len(report.chosen))
            canvas.text(words if report.chosen else say("review.starting"), room.topleft, SMALL, INK, "topleft")
            bar = FRect(room.x, room.bottom - 16, room.w, 12)
            canvas.box(bar, SAND)
            canvas.box(bar.move_to(w=bar.h + (bar.w - bar.h) * report.progress), COBALT)
        elif report.failure:
            canvas.paragraph(say(report.failure), room.topleft, room.w, SMALL, TERRACOTTA)
        elif report.findings:
            canvas.text(self._summary(), room.topleft, SMALL, INK, "topleft", room.w)
            canvas.text(say("review.fair"), room.bottomleft, NOTE, FADED, "bottomleft", room.w)

    def _summary(self) -> str:
        report, say = self.study.report, self.study.say
        seen, mistakes, made = len(report.findings), len(report.mistakes), len(report.reading.decisions)
        parts = [
            say("review.decisions", count=seen) if seen == made else say("review.sampled", count=seen, total=made),
            say("review.mistakes", count=mistakes) if mistakes else say("review.no_mistakes"),
        ]
        if mistakes > len(report.costliest):
            parts.append(say("review.costliest", count=len(report.costliest)))
        if solved := sum(self.study.answered.values()):
            parts.append(say("review.solved", count=solved))
        return " · ".join(parts)
