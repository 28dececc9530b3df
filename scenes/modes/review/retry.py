"""A mistake, back on the table as its player saw it: to be tried again, judged, and shown as Expert would play it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.bots.worker_client import WorkerFailed
from game.core.phrases import Phrase
from game.core.rules import Line, Route
from game.live.live_game import LiveGame
from game.modes.review.client import RIGHT
from game.modes.review.report import Finding, explain
from game.modes.review.retry import RetryMode
from game.records.setup import GameSetup
from scenes.engine import timing
from scenes.engine.theme import EMBER, HINT, MARIGOLD
from scenes.engine.tweens import Tween
from scenes.modes.review.panel import HEIGHT, Option, PanelGuide, Remark
from scenes.modes.review.state import ReviewState, why_in_words
from scenes.table.scene import TableScene
from scenes.ui.context import AppContext

_COLOURS = {"best": HINT, "good": HINT, "answer": HINT, "same": EMBER, "wrong": EMBER, "failed": EMBER}


class Retry(NamedTuple):
    """A mistake to be tried again, and where its table leads."""

    finding: Finding
    heading: str
    """The text key of the heading, which is given `number`, `count` and `when`."""
    number: int
    total: int
    back: str
    """The text key of the button that leaves."""
    open_next: Callable[[], None] | None
    on_answer: Callable[[bool], object] = lambda is_right: None
    """This is told of each verdict, and of the answer being shown, which counts as a wrong one."""


def retry_table(context: AppContext, review: ReviewState, retry: Retry) -> TableScene:
    """Return a table on which a mistake is to be played again."""
    mode = RetryMode(retry.finding.decision)
    live = LiveGame(mode.record(review.record), mode)
    return TableScene(context, live, make_guide=partial(RetryGuide, mode, review, retry), footer=HEIGHT)


class RetryGuide(PanelGuide):
    """Asks for a second try, has Expert judge it, and shows the answer."""

    def __init__(self, mode: RetryMode, review: ReviewState, retry: Retry, table: TableScene) -> None:
        self._mode = mode
        self._review = review
        self._retry = retry
        self.finding = retry.finding
        self.stage = "asking"
        """It goes on to `judging`, and then to `failed`, `answer` or one of the verdicts."""
        self._failure: Phrase | None = None
        self._pointing = Tween(timing.POINTING)
        super().__init__(table)

    @property
    def is_asking(self) -> bool:
        return self.stage == "asking"

    @property
    def is_busy(self) -> bool:
        return self.stage == "judging"

    def shown_setup(self) -> GameSetup:
        return self._review.record.setup

    def refresh(self) -> None:
        self._review.refresh()
        super().refresh()

    def start_over(self) -> None:
        self._enter("asking", takes_back=True)

    def show_the_answer(self) -> None:
        self._review.answered.setdefault(self.finding.decision.at, False)
        self._retry.on_answer(False)
        self._pointing = Tween(timing.POINTING)
        self._enter("answer", takes_back=True)

    on_hint = show_the_answer
    on_undo = start_over

    def update(self, dt: float) -> bool:
        super().update(dt)
        if self.stage == "asking" and self.live.is_stopped:
            self._enter("judging")
        elif self.stage == "asking" and self.panel.remark.options != self._options():
            self.panel.show(self.remark(), has_focus=False)
        elif self.stage == "judging":
            return self._judge()
        elif self.stage == "answer" and self._to_show() and self.client.animator.is_idle:
            if not self._pointing.advance(dt):
                self.client.attempt(self._to_show()[0])
                self._pointing = Tween(timing.POINTING)
            return True
        return False

    def _next(self) -> None:
        self.context.stack.pop()
        if self._retry.open_next:
            self._retry.open_next()

    def _enter(self, stage: str, takes_back: bool = False) -> None:
        if takes_back and self._mode.line:
            self.client.undo()
        self.stage = stage
        self.controls.drop()
        self.panel.show(self.remark(), has_focus=stage not in ("asking", "judging"))

    def remark(self) -> Remark:
        review = self._review
        stage = self.stage
        say = self._review.say
        retry = self._retry
        place = say(retry.heading, number=retry.number, count=retry.total, when=review.when(self.finding))
        if stage in (*RIGHT, "answer"):
            lines = review.as_advised(self.finding), why_in_words(say, self.finding)
        else:
            about = say(self._failure) if self._failure and stage == "failed" else review.say_of_the_game("task")
            lines = review.as_played(self.finding), about
        heading = place if stage == "asking" else say(f"review_verdict.{stage}")
        return Remark(heading, _COLOURS.get(stage, MARIGOLD), lines, self._options())

    def _options(self) -> list[Option]:
        again = ("review.try", self.start_over)
        answer = ("review.answer", self.show_the_answer)
        onward = [("review.next", self._next)] if self._retry.open_next else []
        back = self._retry.back, self.context.stack.pop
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
        if verdict != "failed":
            self._retry.on_answer(verdict in RIGHT)
        self.context.audio.play("rich" if verdict in RIGHT else "refuse")
        self._enter(verdict)
        return True

    def _to_show(self) -> Line:
        """Return the moves of the answer that have yet to be shown."""
        return () if self.live.is_stopped else self.finding.appraisal.better[len(self._mode.line) :]

    def pointed_out(self) -> Route | None:
        if self.stage == "answer" and self._to_show() and self.client.animator.is_idle:
            return self.live.gestures.route(self.client.view, self._to_show()[0])
        return None
