"""A mistake, back on the table as its player saw it: to be tried again, judged, and shown as Expert would play it."""

from functools import partial

from game.core.rules import Moves, Route
from game.live.connection import Connection
from game.modes.puzzles.mistakes import MistakeMode
from game.modes.review.client import RIGHT
from game.modes.review.retry import RetryMode
from game.records.setup import GameSetup
from scenes.engine import timing
from scenes.engine.theme import EMBER, HINT, MARIGOLD
from scenes.engine.tweens import Tween
from scenes.modes.review.panel import PanelButton, PanelGuide, PanelRemark
from scenes.modes.review.state import ReviewState, why_in_words
from scenes.table.scene import TableScene
from scenes.ui.context import AppContext

_COLOURS = {"best": HINT, "good": HINT, "answer": HINT, "same": EMBER, "wrong": EMBER, "failed": EMBER}


def retry_table(context: AppContext, live: Connection, mode: RetryMode) -> TableScene:
    return TableScene(context, live, make_guide=partial(RetryGuide, mode))


class RetryGuide(PanelGuide):
    """Asks for a second try, has Expert judge it, and shows the answer."""

    def __init__(self, mode: RetryMode, table: TableScene) -> None:
        self._mode = mode
        self._review = ReviewState(table.context, mode.report)
        self._is_a_puzzle = isinstance(mode, MistakeMode)
        self.finding = mode.finding
        self.stage = "asking"
        """It goes on to `judging`, and then to `failed`, `answer` or one of the verdicts."""
        self._onward: list[PanelButton] = [
            (way.label.key, partial(table.live.choose, way.name)) for way in table.live.ways_on()
        ]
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
        self._mode.show_answer()
        self._pointing = Tween(timing.POINTING)
        self._enter("answer", takes_back=True)

    on_hint = show_the_answer
    on_undo = start_over

    def update(self, dt: float) -> bool:
        super().update(dt)
        if self.stage == "asking" and self.live.is_stopped:
            self._enter("judging")
        elif self.stage == "asking" and self.panel.remark.options != self._options():
            self.show_remark(has_focus=False)
        elif self.stage == "judging":
            return self._judge()
        elif self.stage == "answer" and self._to_show() and self.client.animator.is_idle:
            if not self._pointing.advance(dt):
                self.client.attempt(self._to_show()[0])
                self._pointing = Tween(timing.POINTING)
            return True
        return False

    def _enter(self, stage: str, takes_back: bool = False) -> None:
        if takes_back and self._mode.line:
            self.client.undo()
        self.stage = stage
        self.controls.drop()
        self.show_remark(has_focus=stage not in ("asking", "judging"))

    def remark(self) -> PanelRemark:
        review = self._review
        stage = self.stage
        say = self._review.say
        mode = self._mode
        key = "puzzles.mistake" if self._is_a_puzzle else "review.place"
        place = say(key, number=mode.number, count=mode.total, when=review.when(self.finding))
        if stage in (*RIGHT, "answer"):
            lines = review.as_advised(self.finding), why_in_words(say, self.finding)
        else:
            about = say(mode.failure) if mode.failure and stage == "failed" else review.say_of_the_game("task")
            lines = review.as_played(self.finding), about
        heading = place if stage == "asking" else say(f"review_verdict.{stage}")
        return PanelRemark(heading, _COLOURS.get(stage, MARIGOLD), lines, self._options())

    def _options(self) -> list[PanelButton]:
        again = ("review.try", self.start_over)
        answer = ("review.answer", self.show_the_answer)
        onward = self._onward
        back = "button.back" if self._is_a_puzzle else "review.back", self.context.stack.pop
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
        if (verdict := self._mode.judge()) is None:
            return False
        self.context.audio.play("rich" if verdict in RIGHT else "refuse")
        self._enter(verdict)
        return True

    def _to_show(self) -> Moves:
        """Return the moves of the answer that have yet to be shown."""
        return () if self.live.is_stopped else self.finding.appraisal.better[len(self._mode.line) :]

    def pointed_out(self) -> Route | None:
        if self.stage == "answer" and self._to_show() and self.client.animator.is_idle:
            return self.live.gestures.route(self.client.view, self._to_show()[0])
        return None
