"""The review's sheet: the chart and the list grow while Expert works, and then each mistake can be tried again."""

from functools import partial

from pygame import FRect, Vector2

from game.core.cards import Card
from game.modes.puzzles.mistakes import keep_mistakes
from game.modes.review.client import ReviewClient
from game.modes.review.report import Finding, Report
from game.modes.review.retry import RetryMode
from game.records.record import Record
from scenes.cards.card_pictures import draw_card
from scenes.cards.faces import ASPECT
from scenes.cards.poses import Pose, compact
from scenes.engine import theme
from scenes.engine.backdrop import backdrop
from scenes.engine.canvas import Canvas
from scenes.engine.inputs import Input, Pressed
from scenes.engine.theme import BODY, COBALT, FADED, GAP, HEADING, INK, LEAF, MARGIN, NOTE, ROW, SAND, SMALL, TERRACOTTA
from scenes.games.registry import any_table
from scenes.modes.review.chart import BADGE, Chart, draw_badge
from scenes.modes.review.state import ReviewState, percent, routes, why_in_words
from scenes.ui.avatars import draw_portrait
from scenes.ui.context import AppContext
from scenes.ui.old_page import BUTTON, Page, centred, draw_paper
from scenes.ui.old_widgets import Button, Choice, Widget

_ROW_HEIGHT = 54
_TRY_WIDTH = 140
_WHEN = 160
_CARDS = 170
_CARD = 44
_MOST_CARDS = 6


def _draw_rows(canvas: Canvas, review: ReviewState, first: FRect, focus: int | None) -> None:
    most = max((len(_cards(review, finding)) for finding in review.report.costliest), default=0)
    for i, finding in enumerate(review.report.costliest):
        row = first.move(0, i * _ROW_HEIGHT)
        canvas.box(row.inflate(0, -4), theme.PARCHMENT + ("" if i == focus else "70"))
        _draw_row(canvas, review, row, i + 1, finding, min(_CARDS, most * (_CARD * ASPECT + 2)))


def _cards(review: ReviewState, finding: Finding) -> list[Card]:
    decision, appraisal = finding
    line = appraisal.better if decision.at in review.answered else decision.line
    return [route.card for route in routes(review.gestures, decision.view, line)][-_MOST_CARDS:]


def _draw_row(canvas: Canvas, review: ReviewState, row: FRect, number: int, finding: Finding, for_cards: float) -> None:
    decision, appraisal = finding
    is_answered = decision.at in review.answered
    badge = Vector2(row.x + GAP + BADGE / 2, row.centery)
    draw_badge(canvas, badge, number, review.answered.get(decision.at, False), False)

    left = row.x + BADGE + 2 * GAP
    upper = row.centery - 10
    lower = row.centery + 10
    canvas.text(review.when(finding), (left, upper), SMALL, INK, "midleft", _WHEN - GAP)
    cost = review.say("review.cost", share=percent(appraisal.cost))
    canvas.text(cost, (left, lower), SMALL, TERRACOTTA, "midleft", _WHEN - GAP)

    left += _WHEN
    cards = _cards(review, finding)
    width = _CARD * ASPECT
    step = min(width + 2, (for_cards - width) / max(1, len(cards) - 1))
    for i, card in enumerate(cards):
        pose = Pose(left + width / 2 + i * step, row.centery, _CARD)
        pose = compact(pose) if review.card_style.pack == "french" else pose
        draw_card(canvas, card, pose, review.card_style, LEAF if is_answered else "")

    left += for_cards + 1.5 * GAP
    widest = row.right - _TRY_WIDTH - 2 * GAP - left
    if is_answered:
        first = review.as_advised(finding)
        second = why_in_words(review.say, finding, most=1)
    else:
        chance = percent(appraisal.chance)
        possible = chance + percent(appraisal.cost)
        first = review.as_played(finding)
        second = review.say("review.fall", chance=chance, possible=min(100, possible))
    canvas.text(first, (left, upper), SMALL, LEAF if is_answered else INK, "midleft", widest)
    canvas.text(second, (left, lower), NOTE, FADED, "midleft", widest)


_FOOTER = 84


class ReviewPage(Page):
    """Shows one seat's review of a game, and opens a table to try each mistake again."""

    is_overlay = False
    """The sheet all but fills the window, and with another scene's pictures as well the cache would overflow."""

    def __init__(self, context: AppContext, record: Record, seat: int) -> None:
        self.context = context
        self._record = record
        self._client = ReviewClient(record.setup.rules)
        people = record.setup.people
        self._seats = people if seat in people else list(range(len(record.setup.seats)))
        self._reviews: dict[int, ReviewState] = {}
        sheet = centred(1200, 660)
        self._inner = sheet.inflate(-2 * MARGIN, 0)
        self._turn_to(seat)
        super().__init__(context, sheet)

    def _turn_to(self, seat: int) -> None:
        if seat not in self._reviews:
            self._reviews[seat] = ReviewState(self.context, Report(self._record, seat))
        self.review = self._reviews[seat]

    def _choose(self, seat: int) -> None:
        self._turn_to(seat)
        self.refresh()
        self._focus = next(i for i, widget in enumerate(self.widgets) if isinstance(widget, Choice))

    @property
    def is_working(self) -> bool:
        return not self.review.report.is_done and not self.review.report.failure

    def _row(self, index: int) -> FRect:
        """Return a row of the list, which rests on the footer and has space for at least two."""
        rows_below = max(2, len(self.review.report.costliest)) - index
        return self._inner.move_to(y=self.sheet.bottom - _FOOTER - rows_below * _ROW_HEIGHT, h=_ROW_HEIGHT)

    @property
    def chart(self) -> Chart:
        """The chart, in all the space that the list leaves."""
        top = self.sheet.y + 116
        return Chart(self.review, FRect(self._inner.x + 44, top, self._inner.w - 46, self._row(0).top - 28 - top))

    def build(self) -> list[Widget]:
        """Return the widgets with the rows' buttons first, so that a row and its button have the same index."""
        report = self.review.report
        widgets: list[Widget] = []
        for i in range(0 if self.is_working else len(report.costliest)):
            rect = FRect(0, 0, _TRY_WIDTH, 36).move_to(midright=self._row(i).move(-8, 0).midright)
            spoken = f"{self.say('review.try')}: {self.review.when(report.costliest[i])}"
            widgets.append(Button(rect, self.say("review.try"), partial(self._try, i), "main", spoken=spoken))
        if self.is_working:
            widgets += self.footer(("review.cancel", self.back, "paper"))
        elif report.failure:
            widgets += self.footer(("review.carry_on", self._carry_on, "main"), ("button.close", self.back, "paper"))
        elif any(finding.decision.at not in self.review.answered for finding in report.costliest):
            widgets += self.footer(("review.answers", self._answer_all, "paper"), ("button.close", self.back, "paper"))
        else:
            widgets += self.footer(("button.close", self.back, "paper"))
        if len(self._seats) > 1:
            rect = FRect(0, 0, 400, ROW).move_to(topright=(self._inner.right, self.sheet.y + 28))
            whose = Choice(rect, self.say("review.whose"), self._seats, report.seat, self.review.say.name, self._choose)
            widgets.append(whose)
        return widgets

    def _try(self, index: int) -> None:
        self._focus = index
        self.context.navigation.open(RetryMode(self.review.report, self._client, index))

    def _carry_on(self) -> None:
        self.review.report.failure = None
        self.refresh()
        self._focus = 0

    def _answer_all(self) -> None:
        for finding in self.review.report.costliest:
            self.review.answered.setdefault(finding.decision.at, False)
        self.refresh()

    def refresh(self) -> None:
        self.review.refresh()
        super().refresh()

    def handle(self, action: Input) -> None:
        if isinstance(action, Pressed) and not self.is_working:
            for index, badge in enumerate(self.chart.badges()):
                if badge.distance_to(action.at) < BADGE / 2:
                    self._try(index)
                    return
        super().handle(action)

    def update(self, dt: float) -> bool:
        has_changed = self.review.report.advance(self._client)
        if has_changed and not self.is_working:
            keep_mistakes(self.context.household, self.review.report)
            was_choosing = isinstance(self.focused, Choice)
            self.refresh()
            self._focus = len(self.widgets) - 1 if was_choosing else 0
            self._pressed = None
        return has_changed

    def close(self) -> None:
        self._client.close()

    def draw_contents(self, canvas: Canvas) -> None:
        review = self.review
        inner = self._inner
        top = self.sheet.y + 48
        canvas.put(backdrop(any_table(), self.context.cloth(), canvas.pixels), canvas.bounds.topleft, "topleft")
        draw_paper(canvas, self.sheet)
        focus = self._focus if not self.is_working and self._focus < len(review.report.costliest) else None
        draw_portrait(canvas, review.avatars[review.report.seat], (inner.x + 22, top), 44)
        left = inner.x + 44 + GAP
        left += canvas.text(review.say("review.title"), (left, top), HEADING, INK, "midleft") + 2 * GAP
        canvas.text(review.say_of_the_game("chart"), (left, top + 4), BODY, FADED, "midleft", inner.right - 420 - left)
        with canvas.spoken_as(""):
            self.chart.draw(canvas, focus)
        _draw_rows(canvas, review, self._row(0), focus)
        if review.report.is_done and not review.report.costliest:
            self._draw_no_mistakes(canvas)
        self._draw_status(canvas)

    def _draw_no_mistakes(self, canvas: Canvas) -> None:
        middle = self._row(0)
        record = self.review.record
        key = "review.cut_short" if record.made_by or record.resigned is not None else "review.flawless"
        key = key if self.review.report.findings else "review.no_choice"
        canvas.text(self.review.say(key), middle.move(0, 6).center, HEADING, COBALT)
        canvas.text(self.review.say(f"{key}_about"), self._row(1).move(0, -6).center, BODY, FADED, widest=middle.w)

    def _draw_status(self, canvas: Canvas) -> None:
        report = self.review.report
        say = self.review.say
        buttons = [w.rect for w in self.widgets if w.rect.top > self.sheet.bottom - _FOOTER]
        space = FRect(self._inner.x, buttons[0].y, buttons[0].x - self._inner.x - 2 * GAP, BUTTON[1])
        if self.is_working:
            words = say("review.working", done=len(report.findings), total=len(report.chosen))
            with canvas.spoken_as(say("review.starting"), space.topleft):
                canvas.text(words if report.chosen else say("review.starting"), space.topleft, SMALL, INK, "topleft")
            bar = FRect(space.x, space.bottom - 16, space.w, 12)
            canvas.box(bar, SAND)
            canvas.box(bar.move_to(w=bar.h + (bar.w - bar.h) * report.progress), COBALT)
        elif report.failure:
            canvas.paragraph(say(report.failure), space.topleft, space.w, SMALL, TERRACOTTA)
        elif report.findings:
            canvas.text(self._summary(), space.topleft, SMALL, INK, "topleft", space.w)
            canvas.text(say("review.fair"), space.bottomleft, NOTE, FADED, "bottomleft", space.w)

    def _summary(self) -> str:
        report = self.review.report
        say = self.review.say
        seen = len(report.findings)
        mistakes = len(report.mistakes)
        made = len(report.reader.decisions)
        parts = [
            say("review.decisions", count=seen) if seen == made else say("review.sampled", count=seen, total=made),
            say("review.mistakes", count=mistakes) if mistakes else say("review.no_mistakes"),
        ]
        if mistakes > len(report.costliest):
            parts.append(say("review.costliest", count=len(report.costliest)))
        if solved := sum(self.review.answered.values()):
            parts.append(say("review.solved", count=solved))
        return " · ".join(parts)
