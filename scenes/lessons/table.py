"""The table as a lesson has it. Nothing that is played here is saved, so nothing counts in the statistics."""

from collections.abc import Callable, Mapping
from functools import partial

from game.core.errors import BadInput, quoted
from game.core.events import Outcome, Place, Scored
from game.core.phrases import Phrase, phrase
from game.lessons.lesson import LEARNER, Lesson
from game.lessons.mode import LessonTurns, Nudge
from game.lessons.reader import FOLDER, read_lesson
from game.records.setup import HUMAN
from scenes.cards.card_pictures import SHADED
from scenes.cards.sprites import CardSprite
from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.inputs import Command, Input
from scenes.engine.theme import FOCUS, HINT, Colour
from scenes.games.malilla.charts import CHARTS
from scenes.games.registry import LAYOUTS
from scenes.lessons import LESSONS
from scenes.lessons.panel import BAND, Panel
from scenes.lessons.pointers import Pointers
from scenes.lessons.sheets import CoachedScoring, LessonComplete, LessonExit
from scenes.table.scene import Actions, TableScene
from scenes.table.spots import Spot

Then = Callable[[str], object] | None


def sit_down(context: AppContext, name: str, then: Then) -> None:
    try:
        lesson = read_lesson(FOLDER / f"{name}.toml")
        _check_what_it_shows(lesson)
    except BadInput as error:
        context.notices.append(phrase("notice.as_said", words=str(error)))
        return
    context.stack.replace_all(LessonTable(context, lesson, then))


def _check_what_it_shows(lesson: Lesson) -> None:
    slots = LAYOUTS[lesson.game.name].slot_names(lesson.seats)
    for number, step in enumerate(lesson.steps):
        if unknown := [mark for mark in step.marks if mark not in slots] + list({step.chart} - {"", *CHARTS}):
            raise BadInput(f"lesson {lesson.name}: steps[{number}] shows {quoted(unknown[0])}, which the table lacks")


class LessonTable(TableScene):
    def __init__(self, context: AppContext, lesson: Lesson, then: Then) -> None:
        line_up = context.settings.line_up(lesson.game.name)
        names = (name for player, name in zip(line_up.players, line_up.names, strict=True) if player == HUMAN)
        self.turns, self._then = LessonTurns(lesson, next(names, "")), then
        super().__init__(context, self.turns, footer=BAND)
        self.panel = Panel(context, self.turns, self.skip)
        self.hint = self.pointers = Pointers(self, self.turns)
        self._put_by: Spot | None = None

    def tools(self) -> Actions:
        return {name: action for name, action in super().tools().items() if name != "hint"}

    def pause_entries(self) -> Actions:
        return {"coach.skip_lesson": self.skip} | super().pause_entries()

    def prompts(self) -> dict[str, str]:
        if focus := self.panel.focus:
            return {"confirm": self.panel.buttons()[focus].label, "pause": self.say("pad.pause")}
        return super().prompts()

    def prompt(self) -> tuple[Phrase, str] | None:
        """The coach says what to do, so the table only says how, and why not. That stays until the next try."""
        misstep, notice, is_choosing = self.turns.misstep, self.play.notice, self.controls.selected is not None
        if misstep and not is_choosing and (not notice or notice.words == misstep.reason):
            return misstep.reason, "hint" if isinstance(misstep, Nudge) else "warning"
        if notice or self.turns.step.is_free:
            return super().prompt()
        if self.turns.step.is_for_reading or self.turns.is_step_done:
            return None
        return super().prompt() if is_choosing or not self.play.is_players_turn else None

    def outlines(self) -> Mapping[CardSprite, Colour]:
        """Only the coach's cards stand out. Shading would give away a refusal that the learner is to run into."""
        marks, step, selected = super().outlines(), self.turns.step, self.controls.selected
        if step.is_free:
            return marks
        kept = (HINT, FOCUS) if step.refused else (HINT, FOCUS, SHADED)
        return {card: mark for card, mark in marks.items() if mark in kept or (selected and card is selected.card)}

    def rings(self) -> Mapping[Place, Colour]:
        usual = super().rings()
        if not self.pointers.routes and not self.turns.step.chart:
            return usual
        marks = dict.fromkeys(self.pointers.targets(), HINT)
        return marks | {p: FOCUS for p in usual if usual[p] == FOCUS and (p in marks or self.controls.is_keyboard)}

    def score(self, scored: Scored) -> None:
        words = self.say(f"lesson_{self.turns.lesson.name}.scoring", count=scored.margins[LEARNER])
        self.context.stack.push(CoachedScoring(self, scored, words))

    def finish(self, outcome: Outcome) -> None:
        lesson, choices = self.turns.lesson, self._real_game()
        series = LESSONS[lesson.game.name]
        for name in series[series.index(lesson.name) + 1 :][:1]:
            choices[f"lesson_{name}.offer"] = partial(sit_down, self.context, name, self._then)
        summary = self.say(f"lesson_{lesson.name}.summary")
        self.context.stack.push(LessonComplete(self.context, summary, choices | {"button.menu": self.leave}))

    def skip(self) -> None:
        stack, say = self.context.stack, self.context.say
        stack.unwind(keep=stack.scenes.index(self) + 1)
        choices = self._real_game() | {"button.menu": self.leave, "coach.keep_on": stack.pop}
        stack.push(LessonExit(self.context, say("coach.skip_title"), say("coach.skip_note"), choices))

    def _real_game(self) -> Actions:
        def play() -> None:
            self.leave()
            if self._then:
                self._then(self.turns.lesson.name)

        return {"coach.play": play} if self._then else {}

    def suspend(self) -> None:
        super().suspend()
        self.panel.release()

    def handle(self, action: Input) -> None:
        if self.pads.handle(action) or (not self.controls.is_dragging and self.panel.handle(action)):
            return
        focus, selected = self.controls.focus, self.controls.selected
        super().handle(action)
        if action == Command("down") and focus and self.controls.focus == focus and not selected:
            self.panel.is_on_skip = True
        if self.turns.step.refused:
            self._lead_into_the_refusal(action)

    def _lead_into_the_refusal(self, action: Input) -> None:
        """The controls steer clear of an illegal card: Tab passes it by, and choosing it warns before any try."""
        controls, selected = self.controls, self.controls.selected
        if action in (Command("next"), Command("previous")) and not selected:
            marked = (spot for spot in controls.spots.hand() if spot.card in self.pointers.cards())
            controls.focus = next(marked, controls.focus)
        elif selected and not controls.is_dragging and selected.card.face in self.turns.step.refused:
            controls.drop()
            self.play.attempt(selected.card.face)

    def update(self, dt: float) -> bool:
        has_changed = super().update(dt) | self.panel.update(dt) | self.pointers.advance(dt)
        self._share_the_focus()
        return has_changed

    def _share_the_focus(self) -> None:
        """While the panel has it, the table's is put by."""
        controls = self.controls
        if self.panel.focus and controls.is_keyboard:
            self._put_by, controls.focus = controls.focus or self._put_by, None
        elif self._put_by:
            self._put_by, controls.focus = None, controls.focus or self._put_by

    def draw(self, canvas: Canvas) -> None:
        self.panel.draw(canvas, self.say)
        super().draw(canvas)
        self.pointers.draw_arrows(canvas)

    def draw_on_felt(self, canvas: Canvas) -> None:
        step = self.turns.step
        if not self.turns.is_step_done and self.play.animator.has_caught_up:
            self.pointers.draw_frames(canvas)
            if step.chart:
                CHARTS[step.chart](self.renderer.drawing(canvas), self.layout)
