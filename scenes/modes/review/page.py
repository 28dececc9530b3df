"""The review's sheet: the chart and the list grow while Expert works, and then each mistake can be tried again."""

from functools import partial

from pygame import FRect, Vector2

from game.core.cards import Card
from game.modes.puzzles.mistakes import keep_mistakes
from game.modes.review.client import ReviewClient
from game.modes.review.report import Finding, Report
from game.modes.review.retry import RetryMode
from game.records.record import Record
from scenes.cards.card_row import card_row
from scenes.engine.backdrop import backdrop
from scenes.engine.canvas import Canvas
from scenes.engine.inputs import Input, Pressed
from scenes.engine.theme import BODY, COBALT, FADED, GAP, HEADING, INK, LEAF, NOTE, PARCHMENT, SMALL, TERRACOTTA
from scenes.games.registry import any_table
from scenes.modes.review.chart import BADGE, Chart, draw_badge
from scenes.modes.review.state import ReviewState, percent, routes, why_in_words
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Cell, Column, Panel, Picture, Row, Spoken, Text
from scenes.ui.page import FooterButton, Page
from scenes.ui.widgets import Button, Choice, portrait

_CARD = 44
_MOST_CARDS = 6


class ReviewPage(Page):
    """Shows one seat's review of a game, and opens a table to try each mistake again."""

    is_overlay = False
    """The sheet all but fills the window, and with another scene's pictures as well the cache would overflow."""
    width = 1200
    is_tall = True

    def __init__(self, context: AppContext, record: Record, seat: int) -> None:
        self.context = context
        self._record = record
        self._client = ReviewClient(record.setup.rules)
        people = record.setup.people
        self._seats = people if seat in people else list(range(len(record.setup.seats)))
        self._reviews: dict[int, ReviewState] = {}
        self._turn_to(seat)
        super().__init__(context)
        self._focus_on_first_button()

    def _turn_to(self, seat: int) -> None:
        if seat not in self._reviews:
            self._reviews[seat] = ReviewState(self.context, Report(self._record, seat))
        self.review = self._reviews[seat]

    def _choose(self, seat: int) -> None:
        self._turn_to(seat)
        self.refresh()

    @property
    def is_working(self) -> bool:
        return not self.review.report.is_done and not self.review.report.failure

    @property
    def chart(self) -> Chart:
        """The chart, in all the space that the list leaves."""
        return Chart(self.review, self._plot.rect, self.context.canvas.text_scale)

    def header(self) -> Box:
        review = self.review
        whose = None
        if len(self._seats) > 1:
            whose = Choice(self.say("review.whose"), self._seats, review.report.seat, review.say.name, self._choose)
        return Row(
            portrait(review.avatars[review.report.seat], 44),
            Text(review.say("review.title"), HEADING),
            Cell(Text(review.say_of_the_game("chart"), BODY, FADED), 200, grow=1),
            whose and Cell(whose, 380),
        )

    def content(self) -> Box:
        report = self.review.report
        summary = Chart(self.review, FRect(), 1).summary() if report.is_done else ""
        self._plot = Picture((0, 180), self._draw_chart, summary, grow=1)
        self._tries: list[Button] = []
        cards = list(map(self._cards, report.costliest))
        rows = (self._row(index, some, max(map(len, cards))) for index, some in enumerate(cards))
        return Column(self._plot, *rows, self._praise() if report.is_done and not cards else None, gap=4)

    def footer(self) -> Box:
        report = self.review.report
        buttons: list[FooterButton] = [("review.cancel" if self.is_working else "button.close", self.back, "paper")]
        if report.failure:
            buttons.insert(0, ("review.carry_on", self._carry_on, "main"))
        elif report.is_done and any(finding.decision.at not in self.review.answered for finding in report.costliest):
            buttons.insert(0, ("review.answers", self._answer_all, "paper"))
        return Row(Cell(self._status(), 240, grow=1), self.buttons(*buttons), gap=2 * GAP)

    def _cards(self, finding: Finding) -> list[Card]:
        decision, appraisal = finding
        line = appraisal.better if decision.at in self.review.answered else decision.line
        return [route.card for route in routes(self.review.gestures, decision.view, line)][-_MOST_CARDS:]

    def _row(self, index: int, cards: list[Card], most_cards: int) -> Box:
        review = self.review
        say = review.say
        decision, appraisal = finding = review.report.costliest[index]
        is_answered = decision.at in review.answered
        if is_answered:
            first = review.as_advised(finding)
            second = why_in_words(say, finding, most=1)
        else:
            chance = percent(appraisal.chance)
            first = review.as_played(finding)
            second = say("review.fall", chance=chance, possible=min(100, chance + percent(appraisal.cost)))
        when = review.when(finding)
        cost = say("review.cost", share=percent(appraisal.cost))

        def draw_number(canvas: Canvas, rect: FRect) -> None:
            draw_badge(canvas, Vector2(rect.center), index + 1, review.answered.get(decision.at, False), False)

        button = None
        if not self.is_working:
            label = self.say("review.try")
            button = Button(label, partial(self._try, index), "main", spoken=f"{label}: {when}", padding=(GAP, 6))
            self._tries.append(button)
        words = Column(Text(first, SMALL, LEAF if is_answered else INK), Text(second, NOTE, FADED), gap=0)
        row = Row(
            Picture((BADGE, BADGE), draw_number, str(index + 1)),
            Cell(Column(Text(when, SMALL), Text(cost, SMALL, TERRACOTTA), gap=0), 150),
            card_row(cards, _CARD, review.card_style, LEAF if is_answered else "", most_cards),
            Cell(words, 200, grow=1),
            button,
        )
        return Panel(row, PARCHMENT + "A0", padding=(GAP, 4))

    def _praise(self) -> Box:
        record = self.review.record
        key = "review.cut_short" if record.made_by or record.resigned is not None else "review.flawless"
        key = key if self.review.report.findings else "review.no_choice"
        about = Text(self.review.say(f"{key}_about"), BODY, FADED, "centre")
        return Column(Text(self.review.say(key), HEADING, COBALT, "centre"), about, gap=4)

    def _status(self) -> Box | None:
        report = self.review.report
        say = self.review.say
        if self.is_working:
            words = say("review.working", done=len(report.findings), total=len(report.chosen))
            bar = Picture((0, 12), lambda canvas, rect: canvas.progress_bar(rect, report.progress, COBALT), grow=1)
            progress = Column(Text(words if report.chosen else say("review.starting"), SMALL), bar, gap=6)
            return Spoken(say("review.starting"), progress)
        if report.failure:
            return Text(say(report.failure), SMALL, TERRACOTTA)
        if report.findings:
            return Column(Text(self._summary(), SMALL), Text(say("review.fair"), NOTE, FADED), gap=0)
        return None

    def _focus_on_first_button(self) -> None:
        self.focus_on(next(widget for widget in self.widgets if isinstance(widget, Button)))

    def _try(self, index: int) -> None:
        self.focus_on(self._tries[index])
        self.context.navigation.open(RetryMode(self.review.report, self._client, index))

    def _carry_on(self) -> None:
        self.review.report.failure = None
        self.refresh()
        self._focus_on_first_button()

    def _answer_all(self) -> None:
        for finding in self.review.report.costliest:
            self.review.answered.setdefault(finding.decision.at, False)
        self.refresh()

    def refresh(self) -> None:
        self.review.refresh()
        super().refresh()

    def resume(self) -> None:
        self.refresh()

    def handle(self, action: Input) -> None:
        if isinstance(action, Pressed) and not self.is_working and self.scroller.rect.collidepoint(action.at):
            for index, badge in enumerate(self.chart.badges()):
                if badge.distance_to(action.at) < BADGE / 2:
                    self._try(index)
                    return
        super().handle(action)

    def update(self, dt: float) -> bool:
        if not self.review.report.advance(self._client):
            return False
        self.refresh()
        if not self.is_working:
            keep_mistakes(self.context.household, self.review.report)
            if not isinstance(self.focused, Choice):
                self._focus_on_first_button()
            self._pressed = None
        return True

    def close(self) -> None:
        self._client.close()

    def draw_sheet(self, canvas: Canvas) -> None:
        canvas.put(backdrop(any_table(), self.context.cloth(), canvas.pixels), canvas.bounds.topleft, "topleft")
        super().draw_sheet(canvas)

    def _draw_chart(self, canvas: Canvas, rect: FRect) -> None:
        self.chart.draw(canvas, next((i for i, button in enumerate(self._tries) if button is self.focused), None))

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
