"""The coach: her panel under the table, her words beside the score, and the sheets that end a lesson."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect

from game.core.events import Scored
from game.core.phrases import Translator
from game.modes.lessons.mode import LessonMode
from game.records.setup import GameSetup
from scenes.engine import theme, timing
from scenes.engine.canvas import LEADING, Canvas
from scenes.engine.inputs import DIRECTIONS, Command, Input, Pointed, Pressed, Released
from scenes.engine.prose import Run, lay_out
from scenes.engine.theme import BODY, FADED, GAP, INK, LABEL, LEAF, MARGIN, PAPER, SAND, TERRACOTTA, TINY, WIDTH, WOOD
from scenes.engine.tweens import Tween
from scenes.scoring import Scoring
from scenes.ui.avatars import Avatar, draw_portrait
from scenes.ui.context import AppContext
from scenes.ui.old_page import BUTTON, EndPage, Page, centred, draw_paper
from scenes.ui.old_widgets import Button, ButtonPointer, Widget

COACH = Avatar("Inés", "ines", "I", LEAF, "")
"""The coach has the name and portrait of a bot from a seat that no lesson uses."""


def speech(canvas: Canvas, words: str, ask: str, width: float) -> list[Run]:
    """Lay out what the coach explains, and under it what she asks for."""
    runs = lay_out(words, canvas, width)
    top = runs[-1].y + BODY.size * LEADING + 3
    lines = canvas.wrap(ask, LABEL, width)
    return runs + [Run(line, 0, top + i * LABEL.size * LEADING, LABEL, TERRACOTTA) for i, line in enumerate(lines)]


def depth(runs: list[Run]) -> float:
    return runs[-1].y - runs[0].y + BODY.size * LEADING


def draw_speech(canvas: Canvas, runs: list[Run], box: FRect, alpha: float = 1) -> None:
    """Draw the coach's words, centred vertically in the box."""
    top = box.centery - depth(runs) / 2 - runs[0].y
    for run in runs:
        if run.words.strip():
            canvas.text(run.words, (box.x + run.x, top + run.y), run.style, run.colour, "topleft", alpha=alpha)


BAND = 98
"""The panel is this deep. Any more, and in a 16:9 window the centre stacks would shrink to compact faces."""
_PORTRAIT = 76
_NEXT = 128
_SKIP = 96


class CoachPanel:
    """Shows the coach's words, the lesson's progress, and Next and Skip in a band under the table."""

    def __init__(self, context: AppContext, mode: LessonMode, skip: Callable[[], None]) -> None:
        self._context = context
        self._mode = mode
        self._skip = skip
        self.is_on_skip = False
        """Whether the arrow keys have brought the focus there."""
        self._pointer = ButtonPointer(context.stack.double_presses)
        self._shown = (mode.number, False)
        self._arrival = Tween(timing.DOUBLE_CLICK)

    @property
    def sheet(self) -> FRect:
        return FRect(GAP, self._context.canvas.bounds.bottom - BAND + 2, WIDTH - 2 * GAP, BAND - 8)

    @property
    def text_box(self) -> FRect:
        sheet = self.sheet
        left = _PORTRAIT + 2 * GAP + 4
        return FRect(sheet.x + left, sheet.y, sheet.w - left - _NEXT - _SKIP - 4 * GAP, sheet.h)

    @property
    def is_waiting(self) -> bool:
        """Whether the step waits for the learner to press Next."""
        return self._mode.step.is_for_reading

    @property
    def focus(self) -> str:
        """The button that `confirm` would press, unless that is for the table."""
        return "skip" if self.is_on_skip else "next" if self.is_waiting else ""

    def buttons(self) -> dict[str, Button]:
        skip = FRect(self.sheet.right - GAP - _SKIP, self.sheet.bottom - GAP - 42, _SKIP, 42)
        buttons = {"skip": Button(skip, self._context.say("coach.skip"), self._skip)}
        if self.is_waiting:
            rect = skip.move_to(w=_NEXT, right=skip.left - GAP)
            buttons["next"] = Button(rect, self._context.say("coach.next"), self._mode.next_step, "main")
        return buttons

    def handle(self, action: Input) -> bool:
        """Take an input, and say whether it was meant for the panel."""
        if isinstance(action, Pointed | Pressed | Released):
            self.is_on_skip = False
            return self._pointer.handle(action, self.buttons(), lambda name, _: self._press(name))
        match action:
            case Command("confirm") if self.focus:
                self._press(self.focus)
            case Command(name) if name in DIRECTIONS and self.focus:
                self.is_on_skip = name in ("right", "down")
            case Command("next" | "previous") if self.focus:
                self.is_on_skip = not self.is_on_skip
            case _:
                return False
        return True

    def words(self, say: Translator) -> tuple[str, str]:
        """Return what the coach explains, in Markdown, and what she asks for."""
        step = self._mode.lesson.steps[self._shown[0]]
        if self._mode.is_finished:
            return say("coach.over"), ""
        return say(step.words), say(step.ask) if step.ask else ""

    def release(self) -> None:
        self._pointer = ButtonPointer(self._context.stack.double_presses)
        self.is_on_skip = False

    def _press(self, name: str) -> None:
        # The rest of a double click must not carry off words that have only just come.
        if name == "skip" or self._arrival.is_done:
            self._context.audio.play("tap")
            self.buttons()[name].action()

    def update(self, dt: float) -> bool:
        before, self._shown = self._shown, (self._mode.number, self._mode.is_step_done)
        if before[0] != self._mode.number:
            self._arrival = Tween(timing.DOUBLE_CLICK)
        return self._arrival.advance(dt) or before != self._shown

    def draw(self, canvas: Canvas, say: Translator) -> None:
        buttons = self.buttons()
        focus = self._pointer.pointed_at if self._pointer.pointed_at in buttons and not self.is_on_skip else self.focus
        canvas.section("coach", (self._shown, self._arrival.progress, say), partial(self._draw_sheet, canvas, say))
        for name, button in buttons.items():
            button.draw(canvas, name == focus)

    def _draw_sheet(self, canvas: Canvas, say: Translator) -> None:
        sheet = self.sheet
        bounds = canvas.bounds
        canvas.box(FRect(bounds.left, bounds.bottom - BAND, bounds.w, BAND).inflate(4, 4).move(0, 1), WOOD, 0)
        canvas.box(sheet, PAPER, 16)
        draw_portrait(canvas, COACH, (sheet.x + GAP + _PORTRAIT / 2, sheet.centery), _PORTRAIT)
        runs = speech(canvas, *self.words(say), self.text_box.w)
        draw_speech(canvas, runs, self.text_box, self._arrival.progress)

        number, is_done = self._shown
        steps = len(self._mode.lesson.steps)
        steps_done = number + 1 if is_done else number
        track = FRect(sheet.right - 2 * GAP - _NEXT - _SKIP, sheet.y + 15, _NEXT + _SKIP - 50, 8)
        canvas.box(track, SAND, 4)
        canvas.box(track.move_to(w=max(track.h, track.w * steps_done / steps)), LEAF, 4)
        progress = say("coach.progress", step=number + 1, steps=steps)
        canvas.text(progress, (sheet.right - GAP - 2, track.centery), TINY, FADED, "midright")


_ASIDE = 340


class CoachedScoring(Scoring):
    """Shows the score with the coach's explanation beside it."""

    def __init__(self, context: AppContext, setup: GameSetup, scored: Scored, words: str) -> None:
        super().__init__(context, setup, scored)
        self._words = words
        self.sheet.x += (_ASIDE + MARGIN) / 2
        self.refresh()

    def spoken_text(self) -> list[str]:
        return [*super().spoken_text(), self._words.replace("**", "")]

    def draw_behind(self, canvas: Canvas) -> None:
        runs = speech(canvas, self._words, "", _ASIDE - 2 * MARGIN)
        aside = FRect(0, 0, _ASIDE, depth(runs) + 176).move_to(midright=self.sheet.move(-MARGIN, 0).midleft)
        draw_paper(canvas, aside)
        draw_portrait(canvas, COACH, (aside.centerx, aside.y + 78), 100)
        draw_speech(canvas, runs, FRect(aside.x + MARGIN, aside.y + 144, 0, depth(runs)))


class LessonExit(Page):
    """Shows the coach's last words, and where to go from here. `choices` are under their buttons' text keys."""

    def __init__(
        self, context: AppContext, title: str, words: str, choices: Mapping[str, Callable[[], object]]
    ) -> None:
        self._title = title
        self._words = words
        self._choices = choices
        super().__init__(context, centred(max(660, (BUTTON[0] + 14) * len(choices) + 2 * MARGIN), 290))

    def build(self) -> list[Widget]:
        first, *others = self._choices.items()
        return self.footer((*first, "main"), *((key, action, "paper") for key, action in others), centre=True)

    def draw_contents(self, canvas: Canvas) -> None:
        sheet = self.sheet
        draw_portrait(canvas, COACH, (sheet.x + MARGIN + 76, sheet.y + 112), 136)
        box = FRect(sheet.x + MARGIN + 172, 0, sheet.w - 2 * MARGIN - 180, 0)
        runs = speech(canvas, self._words, "", box.w)
        top = sheet.y + 112 - (depth(runs) + 48) / 2
        canvas.text(self._title, (box.x, top + 18), theme.HEADING, INK, "midleft", box.w)
        draw_speech(canvas, runs, box.move_to(y=top + 48, h=depth(runs)))


class LessonComplete(LessonExit, EndPage):
    """Congratulates the learner at the end of a lesson."""

    def __init__(self, context: AppContext, words: str, choices: Mapping[str, Callable[[], object]]) -> None:
        super().__init__(context, context.say("coach.done_title"), words, choices)
        self.throw_confetti(90)
        context.audio.play("win")
