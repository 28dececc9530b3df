"""The coach: her panel under the table, her words beside the score, and the sheets that end a lesson."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect

from game.core.events import Scored
from game.core.phrases import Translator
from game.modes.lessons.lesson import LessonStep
from game.modes.lessons.mode import LessonMode
from game.records.setup import GameSetup
from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.inputs import DIRECTIONS, Command, Input, Pointed, Pressed, Released
from scenes.engine.theme import CLEAR, FADED, GAP, HEADING, LABEL, LEAF, PAPER, TERRACOTTA, TINY, WIDTH, WOOD
from scenes.engine.tweens import Tween
from scenes.scoring import Scoring
from scenes.sheets.text_pages import Paragraph
from scenes.ui.avatars import Avatar
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Cell, Column, Panel, Picture, Row, Text
from scenes.ui.page import EndPage, Page
from scenes.ui.widgets import Button, ButtonPointer, portrait

COACH = Avatar("Inés", "ines", "I", LEAF, "")
"""The coach has the name and portrait of a bot from a seat that no lesson uses."""


_PORTRAIT = 76
_PADDING = 7
"""With this, three lines make a band 98 deep. Any more, and in a 16:9 window the centre stacks get compact faces."""
_RIM = 4


class CoachPanel:
    """Shows the coach's words, the lesson's progress, and Next and Skip in a band under the table."""

    def __init__(self, context: AppContext, mode: LessonMode, skip: Callable[[], None]) -> None:
        self._context = context
        self._mode = mode
        self._skip = skip
        self.is_on_skip = False
        """Whether the arrow keys have brought the focus there."""
        self._pointer = ButtonPointer(context.stack.double_presses)
        self._shown = (mode.number, False, False)
        self._arrival = Tween(timing.DOUBLE_CLICK)
        self._say = context.say
        self.sheet = FRect()
        self._buttons: dict[str, Button] = {}
        self._speech = self._root = Box()

    @property
    def band(self) -> FRect:
        """The foot of the window, which the table leaves free."""
        return self.sheet.inflate(self._context.canvas.bounds.w - self.sheet.w, 2 * _RIM)

    def refresh(self, say: Translator) -> None:
        """Take the height of the lesson's longest step, so that the table stays still from one step to the next."""
        self._say = say
        canvas = self._context.canvas
        width = WIDTH - 2 * GAP
        height = max(self._build(*self._words_of(step), True).height(canvas, width) for step in self._mode.lesson.steps)
        self.sheet = FRect(GAP, canvas.bounds.bottom - _RIM - height, width, height)
        self._lay_out()

    @property
    def is_waiting(self) -> bool:
        """Whether the step waits for the learner to press Next."""
        return self._mode.step.is_for_reading

    @property
    def focus(self) -> str:
        """The button that `confirm` would press, unless that is for the table."""
        return "skip" if self.is_on_skip else "next" if self.is_waiting else ""

    def buttons(self) -> dict[str, Button]:
        if self.is_waiting != ("next" in self._buttons):  # The lesson has moved on since the last frame.
            self._lay_out()
        return self._buttons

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

    def words(self) -> tuple[str, str]:
        """Return what the coach explains, in Markdown, and what she asks for."""
        if self._mode.is_finished:
            return self._say("coach.over"), ""
        return self._words_of(self._mode.lesson.steps[self._shown[0]])

    def _words_of(self, step: LessonStep) -> tuple[str, str]:
        return self._say(step.words), self._say(step.ask) if step.ask else ""

    def release(self) -> None:
        self._pointer = ButtonPointer(self._context.stack.double_presses)
        self.is_on_skip = False

    def _press(self, name: str) -> None:
        # The rest of a double click must not carry off words that have only just come.
        if name == "skip" or self._arrival.is_done:
            self._context.audio.play("tap")
            self.buttons()[name].action()

    def update(self, dt: float) -> bool:
        before, self._shown = self._shown, (self._mode.number, self._mode.is_step_done, self._mode.is_finished)
        if before[0] != self._mode.number:
            self._arrival = Tween(timing.DOUBLE_CLICK)
        if before != self._shown:
            self._lay_out()
        return self._arrival.advance(dt) or before != self._shown

    def draw(self, canvas: Canvas) -> None:
        buttons = self.buttons()
        focus = self._pointer.pointed_at if self._pointer.pointed_at in buttons and not self.is_on_skip else self.focus
        for name, button in buttons.items():
            button.has_focus = name == focus
        canvas.section("coach", (self._root, self._arrival.progress, focus), partial(self._draw_sheet, canvas))

    def _draw_sheet(self, canvas: Canvas) -> None:
        canvas.box(self.band.inflate(4, 4).move(0, 1), WOOD, 0)
        canvas.box(self.sheet, PAPER, 16)
        self._root.draw(canvas)
        canvas.box(self._speech.rect.inflate(4, 4), PAPER, 0, alpha=1 - self._arrival.progress)  # The words fade in.

    def _lay_out(self) -> None:
        self._root = self._build(*self.words(), self.is_waiting)
        self._root.place(self._context.canvas, self.sheet)

    def _build(self, explained: str, asked: str, has_next: bool) -> Box:
        say = self._say
        number, is_done, _ = self._shown
        steps = len(self._mode.lesson.steps)
        share = (number + is_done) / steps
        bar = Picture((0, 8), lambda canvas, rect: canvas.progress_bar(rect, share, LEAF), grow=1)
        progress = Row(bar, Text(say("coach.progress", step=number + 1, steps=steps), TINY, FADED))
        self._buttons = {"skip": Button(say("coach.skip"), self._skip, width=96)}
        if has_next:
            self._buttons["next"] = Button(say("coach.next"), self._mode.next_step, "main", grow=1)
        buttons = Row(self._buttons.get("next"), self._buttons["skip"], gap=8, align="right")
        self._speech = Column(Paragraph(explained), Text(asked, LABEL, TERRACOTTA), gap=0, centred=True)
        # With large text the buttons go one above the other, which leaves the width to the words.
        controls = Cell(Column(progress, buttons, gap=8), 116 if self._context.canvas.is_large_text else 232)
        row = Row(portrait(COACH, _PORTRAIT), Cell(self._speech, 0, grow=1), controls)
        return Panel(row, CLEAR, padding=(GAP, _PADDING))


class CoachedScoring(Scoring):
    """Shows the score with the coach's explanation beside it."""

    def __init__(self, context: AppContext, setup: GameSetup, scored: Scored, words: str) -> None:
        self._words = words
        super().__init__(context, setup, scored)

    def spoken_text(self) -> list[str]:
        return [*super().spoken_text(), self._words.replace("**", "")]

    def aside(self) -> Box:
        return Column(portrait(COACH, 100), Paragraph(self._words))


class LessonExit(Page):
    """Shows the coach's last words, and where to go from here. `choices` are under their buttons' text keys."""

    width = 800

    def __init__(
        self, context: AppContext, title: str, words: str, choices: Mapping[str, Callable[[], object]]
    ) -> None:
        self._title = title
        self._words = words
        self._choices = choices
        super().__init__(context)

    def content(self) -> Box:
        words = Column(Text(self._title, HEADING), Paragraph(self._words), gap=6)
        return Row(portrait(COACH, 136), Cell(words, 0, grow=1), gap=2 * GAP)

    def footer(self) -> Box:
        first, *others = self._choices.items()
        return self.buttons((*first, "main"), *((key, action, "paper") for key, action in others))


class LessonComplete(LessonExit, EndPage):
    """Congratulates the learner at the end of a lesson."""

    def __init__(self, context: AppContext, words: str, choices: Mapping[str, Callable[[], object]]) -> None:
        super().__init__(context, context.say("coach.done_title"), words, choices)
        self.throw_confetti(90)
        context.audio.play("win")
