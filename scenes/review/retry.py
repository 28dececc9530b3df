"""A mistake, back on the table as its player saw it: to be tried again, judged, and shown as Expert would play it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.bots.worker_client import WorkerFailed
from game.core.events import Place
from game.core.phrases import Phrase
from game.core.rules import Line, Route
from game.live.live_game import LiveGame
from game.records.setup import GameSetup
from game.review.client import RIGHT
from game.review.report import explain
from game.review.retry import RetryMode
from scenes.cards.sprites import CardSprite
from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.inputs import Command, Input, Pointed, Pressed, Released
from scenes.engine.page import Page
from scenes.engine.theme import EMBER, GAP, HINT, LABEL, MARGIN, MARIGOLD, NOTE, PAPER, ROW, SMALL, WIDTH, WOOD, Colour
from scenes.engine.tweens import Tween
from scenes.engine.widgets import Button, Widget
from scenes.review.state import ReviewState, why_in_words
from scenes.table.guide import Guide, Prompt
from scenes.table.scene import TableScene

HEIGHT = 112
_BUTTON = 148


class Remark(NamedTuple):
    """Holds what the panel under the table says, and the buttons that it offers."""

    heading: str
    colour: Colour
    lines: tuple[str, str]
    options: Sequence[tuple[str, Callable[[], None]]]
    """The buttons' text keys, and what they do."""


class RemarkPanel(Page):
    """Shows a remark in the band under the table. It is part of the table, and never on the stack itself."""

    is_overlay = False

    def __init__(self, context: AppContext, remark: Remark) -> None:
        self.remark = remark
        self.has_focus = False
        self._is_pointed_at = False
        self._input_delay = Tween(timing.DOUBLE_CLICK)
        """The second half of a double click on Next must not fall on the answer's button."""
        super().__init__(context, FRect())

    def show(self, remark: Remark, has_focus: bool) -> None:
        self.remark = remark
        self.has_focus = has_focus
        self._focus = 0
        self._pressed = None
        self._is_pointed_at = False
        self.refresh()

    def build(self) -> list[Widget]:
        whole = self.context.canvas.bounds
        options = self.remark.options
        self.sheet = FRect(whole.x, whole.bottom - HEIGHT, whole.w, HEIGHT)
        left = WIDTH - MARGIN + GAP - len(options) * (_BUTTON + GAP)
        first = FRect(left, self.sheet.y + 28, _BUTTON, ROW + 4)
        step = _BUTTON + GAP
        return [Button(first.move(i * step, 0), self.say(key), action) for i, (key, action) in enumerate(options)]

    def handle(self, action: Input) -> None:
        if isinstance(action, Pointed | Pressed | Released):
            self._is_pointed_at = any(widget.rect.collidepoint(action.at) for widget in self.widgets)
        if self._input_delay.is_done or not isinstance(action, Pressed):
            super().handle(action)

    def update(self, dt: float) -> bool:
        self._input_delay.advance(dt)
        return False

    def draw(self, canvas: Canvas) -> None:
        self.draw_contents(canvas)
        for widget in self.widgets:
            widget.draw(canvas, widget is self.focused and (self.has_focus or self._is_pointed_at))

    def draw_contents(self, canvas: Canvas) -> None:
        band = self.sheet
        heading, colour, lines, _ = self.remark
        canvas.box(band.inflate(8, 8).move(0, 3), WOOD, 0)
        canvas.box(band.inflate(8, 0).move_to(h=3, top=band.top - 1), colour, 0)
        widest = self.widgets[0].rect.left - MARGIN - GAP
        canvas.text(heading, (MARGIN, band.y + 21), LABEL, colour, "midleft", widest)
        canvas.text(lines[0], (MARGIN, band.y + 44), SMALL, PAPER, "midleft", widest)
        canvas.paragraph(lines[1], (MARGIN, band.y + 54), widest, NOTE, PAPER)


_COLOURS = {"best": HINT, "good": HINT, "answer": HINT, "same": EMBER, "wrong": EMBER, "failed": EMBER}


def retry_table(context: AppContext, review: ReviewState, index: int) -> TableScene:
    """Return a table on which one of the costliest mistakes is to be played again."""
    mode = RetryMode(review.report.costliest[index].decision)
    live = LiveGame(mode.record(review.record), mode)
    return TableScene(context, live, make_guide=partial(RetryGuide, mode, review, index), footer=HEIGHT)


class RetryGuide(Guide):
    """Asks for a second try, has Expert judge it, and shows the answer."""

    buttons = frozenset({"last_trick", "log"})

    def __init__(self, mode: RetryMode, review: ReviewState, index: int, table: TableScene) -> None:
        super().__init__(table.client, table.controls)
        self._mode = mode
        self._review = review
        self._index = index
        self._table = table
        self.finding = review.report.costliest[index]
        self.stage = "asking"
        """It goes on to `judging`, and then to `failed`, `answer` or one of the verdicts."""
        self._failure: Phrase | None = None
        self._pointing = Tween(timing.POINTING)
        self.panel = RemarkPanel(self.context, self._remark())

    def shown_setup(self) -> GameSetup:
        return self._review.record.setup

    def refresh(self) -> None:
        self._review.refresh()
        self.panel.remark = self._remark()
        self.panel.refresh()

    def start_over(self) -> None:
        self._enter("asking", takes_back=True)

    def show_the_answer(self) -> None:
        self._review.answered.setdefault(self.finding.decision.at, False)
        self._pointing = Tween(timing.POINTING)
        self._enter("answer", takes_back=True)

    def outlines(self) -> Mapping[CardSprite, Colour]:
        if route := self._pointed_out():
            return {next(s for s in reversed(self.client.piles.sprites[route.source]) if s.face == route.card): HINT}
        return super().outlines() if self.stage == "asking" else {}

    def rings(self) -> Mapping[Place, Colour]:
        return {route.target: HINT} if (route := self._pointed_out()) else super().rings()

    def prompt(self) -> Prompt | None:
        return super().prompt() if self.stage == "asking" else None

    def pad_prompts(self, usual: dict[str, str]) -> dict[str, str]:
        if self.panel.has_focus or self.stage != "asking":
            return self.panel.prompts()
        return {"cancel": self.context.say("review.options")} | usual

    def handle(self, action: Input, usual: Callable[[Input], None]) -> None:
        is_asking = self.stage == "asking"
        is_holding = self.controls.selected is not None
        match action:
            case Command("hint"):
                self.show_the_answer()
            case Command("undo"):
                self.start_over()
            case Command(name) if name in (*self._table.tools(), "rules", "controls"):
                usual(action)
            case Command("up") if is_asking and self.panel.has_focus:
                self.panel.has_focus = False
                usual(action)
            case Command("confirm") if self.stage == "judging":
                pass  # It is the end of the move, pressed once too often.
            case Command() if self.panel.has_focus or not is_asking:
                self.panel.handle(action)
            case Command("cancel" | "pause") if not is_holding:
                self.panel.has_focus = True
            case Command("down") if not is_holding:
                before = self.controls.focus
                usual(action)
                self.panel.has_focus = self.controls.focus == before
            case Pointed() | Pressed() | Released() if is_asking:
                self.panel.has_focus = False
                usual(action)
                self.panel.handle(action)
            case Pointed() | Pressed() | Released():
                self._table.buttons.handle(action)
                self.panel.handle(action)
            case _ if is_asking:
                usual(action)

    def update(self, dt: float) -> bool:
        self.panel.update(dt)
        if self.panel.has_focus or self.stage != "asking":
            self.controls.focus = None
        if self.stage == "asking" and self.live.is_stopped:
            self._enter("judging")
        elif self.stage == "asking" and self.panel.remark.options != self._options():
            self.panel.show(self._remark(), has_focus=False)
        elif self.stage == "judging":
            return self._judge()
        elif self.stage == "answer" and self._to_show() and self.client.animator.is_idle:
            if not self._pointing.advance(dt):
                self.client.attempt(self._to_show()[0])
                self._pointing = Tween(timing.POINTING)
            return True
        return False

    def draw_footer(self, canvas: Canvas) -> None:
        self.panel.draw(canvas)

    def _next(self) -> None:
        self.context.stack.pop()
        self.context.open(retry_table, self._review, self._index + 1)

    def _enter(self, stage: str, takes_back: bool = False) -> None:
        if takes_back and self._mode.line:
            self.client.undo()
        self.stage = stage
        self.controls.drop()
        self.panel.show(self._remark(), has_focus=stage not in ("asking", "judging"))

    def _remark(self) -> Remark:
        review = self._review
        stage = self.stage
        say = self._review.say
        count = len(review.report.costliest)
        place = say("review.place", number=self._index + 1, count=count, when=review.when(self.finding))
        if stage in (*RIGHT, "answer"):
            lines = review.as_advised(self.finding), why_in_words(say, self.finding)
        else:
            about = say(self._failure) if self._failure and stage == "failed" else review.say_of_the_game("task")
            lines = review.as_played(self.finding), about
        heading = place if stage == "asking" else say(f"review_verdict.{stage}")
        return Remark(heading, _COLOURS.get(stage, MARIGOLD), lines, self._options())

    def _options(self) -> list[tuple[str, Callable[[], None]]]:
        again = ("review.try", self.start_over)
        answer = ("review.answer", self.show_the_answer)
        onward = [("review.next", self._next)] if self._index + 1 < len(self._review.report.costliest) else []
        back = "review.back", self.context.stack.pop
        match self.stage:
            case "asking" if self._mode.line:
                return [("review.start_over", self.start_over), answer, back]
            case "asking":
                return [answer, back]
            case "judging":
                return [back]
            case "best":
                return [*onward, back]
            case "good":
                return [*onward, answer, back]
            case "answer":
                return [*onward, back, again]
        return [again, answer, back]

    def _judge(self) -> bool:
        decision, appraisal = self.finding
        try:
            verdict = self._review.client.verdict(decision, appraisal.better, self._mode.line)
        except WorkerFailed as failure:
            self._failure = explain(failure)
            verdict = "failed"
        if verdict is None:
            return False
        if verdict in RIGHT:
            self._review.answered.setdefault(decision.at, True)
        self.context.audio.play("rich" if verdict in RIGHT else "refuse")
        self._enter(verdict)
        return True

    def _to_show(self) -> Line:
        """Return the moves of the answer that have yet to be shown."""
        return () if self.live.is_stopped else self.finding.appraisal.better[len(self._mode.line) :]

    def _pointed_out(self) -> Route | None:
        if self.stage == "answer" and self._to_show() and self.client.animator.is_idle:
            return self.live.gestures.route(self.client.view, self._to_show()[0])
        return None
