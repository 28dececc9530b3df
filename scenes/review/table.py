"""A mistake, back on the table as its player saw it: to be tried again, judged, and shown as Expert would play it."""

from collections.abc import Callable, Mapping

from game.core.events import Place
from game.core.phrases import Phrase
from game.core.rules import Line
from game.review.analyst import ReviewFailed
from game.review.findings import RIGHT
from game.review.retry import Retry
from scenes.cards.layout import Route
from scenes.cards.sprites import CardSprite
from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.inputs import Command, Input, Pointed, Pressed, Released
from scenes.engine.theme import EMBER, HINT, MARIGOLD, Colour
from scenes.engine.tweens import Tween
from scenes.review import coach
from scenes.review.coach import Coach, Remark
from scenes.review.state import ReviewState, why_in_words
from scenes.table.scene import Actions, TableScene

_POINTING = 0.7
"""Seconds that each card of the answer is pointed out before it moves. It is for reading, so no setting hurries it."""
_COLOURS = {"best": HINT, "good": HINT, "answer": HINT, "same": EMBER, "wrong": EMBER, "failed": EMBER}


class RetryTable(TableScene):
    def __init__(self, context: AppContext, review: ReviewState, index: int) -> None:
        self._review, self._index, self.finding = review, index, review.report.costliest[index]
        self._retry = Retry(review.record, self.finding.decision)
        self.stage = "asking"
        """Or `judging`, `failed`, `answer`, or one of the verdicts."""
        self._failure: Phrase | None = None
        self._pointing = Tween(_POINTING)
        super().__init__(context, self._retry, footer=coach.HEIGHT)
        self.coach = Coach(context, self._remark())
        self.refresh()

    def refresh(self) -> None:
        """The other seats look as they did in the game."""
        if self.renderer.refresh(self._review.record.setup):
            self.controls.drop()
        self._review.refresh()
        self.coach.remark = self._remark()
        self.coach.refresh()

    def tools(self) -> Actions:
        return {name: tool for name, tool in super().tools().items() if name not in ("hint", "pause")}

    def start_over(self) -> None:
        self._put_back()
        self._enter("asking")

    def show_the_answer(self) -> None:
        self._review.answered.setdefault(self.finding.decision.at, False)
        self._put_back()
        self._pointing = Tween(_POINTING)
        self._enter("answer")

    def _put_back(self) -> None:
        if self._retry.line:
            self.play.undo()

    def _next(self) -> None:
        self.context.stack.pop()
        self.context.stack.push(RetryTable(self.context, self._review, self._index + 1))

    def _enter(self, stage: str) -> None:
        self.stage = stage
        self.controls.drop()
        self.coach.tell(self._remark(), has_focus=stage not in ("asking", "judging"))

    def _remark(self) -> Remark:
        review, finding, stage, say = self._review, self.finding, self.stage, self._review.say
        place = say(
            "review.place", number=self._index + 1, count=len(review.report.costliest), when=review.when(finding)
        )
        if stage in (*RIGHT, "answer"):
            lines = review.as_advised(finding), why_in_words(say, finding)
        else:
            about = say(self._failure) if self._failure and stage == "failed" else review.say_of_the_game("task")
            lines = review.as_played(finding), about
        heading = place if stage == "asking" else say(f"review_verdict.{stage}")
        return Remark(heading, _COLOURS.get(stage, MARIGOLD), lines, self._options())

    def _options(self) -> list[tuple[str, Callable[[], None]]]:
        again, answer = ("review.try", self.start_over), ("review.answer", self.show_the_answer)
        onward = [("review.next", self._next)] * (self._index + 1 < len(self._review.report.costliest))
        back = "review.back", self.leave
        match self.stage:
            case "asking" if self._retry.line:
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

    def handle(self, action: Input) -> None:
        if self.pads.handle(action):
            return
        is_asking, is_holding = self.stage == "asking", self.controls.selected is not None
        match action:
            case Command("hint"):
                self.show_the_answer()
            case Command("undo"):
                self.start_over()
            case Command(name) if name in (*self.tools(), "rules", "controls"):
                super().handle(action)
            case Command("up") if is_asking and self.coach.has_focus:
                self.coach.has_focus = False
                super().handle(action)
            case Command("confirm") if self.stage == "judging":
                pass  # It is the end of the move, pressed once too often.
            case Command() if self.coach.has_focus or not is_asking:
                self.coach.handle(action)
            case Command("cancel" | "pause") if not is_holding:
                self._go_to_the_coach()
            case Command("down") if not is_holding:
                before = self.controls.focus
                super().handle(action)
                if self.controls.focus == before:
                    self._go_to_the_coach()
            case Pointed() | Pressed() | Released():
                self._point(action)
            case _ if is_asking:
                super().handle(action)

    def _go_to_the_coach(self) -> None:
        self.coach.has_focus = True

    def _point(self, action: Pointed | Pressed | Released) -> None:
        if self.stage == "asking":
            self.coach.has_focus = False
            super().handle(action)
        else:
            self.buttons.handle(action)
        self.coach.handle(action)

    def update(self, dt: float) -> bool:
        has_changed = super().update(dt) | self.coach.update(dt)
        if self.coach.has_focus or self.stage != "asking":
            self.controls.focus = None
        if self.stage == "asking" and self._retry.is_complete:
            self._enter("judging")
        elif self.stage == "asking" and self.coach.remark.options != self._options():
            self.coach.tell(self._remark(), has_focus=False)
        elif self.stage == "judging":
            has_changed |= self._judge()
        elif self.stage == "answer" and self._to_show() and self.play.animator.is_idle:
            has_changed = True
            if not self._pointing.advance(dt):
                self.play.attempt(self._to_show()[0])
                self._pointing = Tween(_POINTING)
        return has_changed

    def _judge(self) -> bool:
        decision, appraisal = self.finding
        try:
            verdict = self._review.analyst.verdict(decision, appraisal.better, self._retry.line)
        except ReviewFailed as failure:
            self._failure, verdict = failure.reason, "failed"
        if verdict is None:
            return False
        if verdict in RIGHT:
            self._review.answered.setdefault(decision.at, True)
        self.context.audio.play("rich" if verdict in RIGHT else "refuse")
        self._enter(verdict)
        return True

    def _to_show(self) -> Line:
        return () if self._retry.is_complete else self.finding.appraisal.better[len(self._retry.line) :]

    def _pointed_out(self) -> Route | None:
        if self.stage == "answer" and self._to_show() and self.play.animator.is_idle:
            return self.layout.route(self.play.view, self._to_show()[0])
        return None

    def prompt(self) -> tuple[Phrase, str] | None:
        return super().prompt() if self.stage == "asking" else None

    def prompts(self) -> dict[str, str]:
        if self.coach.has_focus or self.stage != "asking":
            return self.coach.prompts()
        prompts = {name: words for name, words in super().prompts().items() if name not in ("hint", "pause")}
        return {"cancel": self.say("review.options")} | prompts

    def outlines(self) -> Mapping[CardSprite, Colour]:
        if route := self._pointed_out():
            return {next(s for s in reversed(self.play.piles.sprites[route.source]) if s.face == route.card): HINT}
        return super().outlines() if self.stage == "asking" else {}

    def rings(self) -> Mapping[Place, Colour]:
        return {route.target: HINT} if (route := self._pointed_out()) else super().rings()

    def draw(self, canvas: Canvas) -> None:
        self.coach.draw(canvas)
        super().draw(canvas)
