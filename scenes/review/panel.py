"""The band under a table where a move is tried again: what Expert has to say, and what to do next."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import FRect

from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.inputs import Input, Pointed, Pressed, Released
from scenes.engine.page import Page
from scenes.engine.theme import GAP, LABEL, MARGIN, NOTE, PAPER, ROW, SMALL, WIDTH, WOOD, Colour
from scenes.engine.tweens import Tween
from scenes.engine.widgets import Button, Widget

HEIGHT = 112
_BUTTON = 148


class Remark(NamedTuple):
    heading: str
    colour: Colour
    lines: tuple[str, str]
    options: Sequence[tuple[str, Callable[[], None]]]
    """The buttons' text keys, and what they do."""


class RemarkPanel(Page):
    """Part of the table, and never on the stack itself."""

    is_overlay = False

    def __init__(self, context: AppContext, remark: Remark) -> None:
        self.remark, self.has_focus, self._is_pointed_at = remark, False, False
        self._newness = Tween(timing.DOUBLE_CLICK)
        """The second half of a double click on Next must not fall on the answer's button."""
        super().__init__(context, FRect())

    def tell(self, remark: Remark, has_focus: bool) -> None:
        self.remark, self.has_focus, self._focus, self._pressed = remark, has_focus, 0, None
        self._is_pointed_at = False
        self.refresh()

    def build(self) -> list[Widget]:
        whole, options = self.context.canvas.bounds, self.remark.options
        self.sheet = FRect(whole.x, whole.bottom - HEIGHT, whole.w, HEIGHT)
        left = WIDTH - MARGIN + GAP - len(options) * (_BUTTON + GAP)
        return [
            Button(
                FRect(left + i * (_BUTTON + GAP), self.sheet.y + 28, _BUTTON, ROW + 4), self.context.say(key), action
            )
            for i, (key, action) in enumerate(options)
        ]

    def handle(self, action: Input) -> None:
        if isinstance(action, Pointed | Pressed | Released):
            self._is_pointed_at = any(widget.rect.collidepoint(action.at) for widget in self.widgets)
        if self._newness.is_done or not isinstance(action, Pressed):
            super().handle(action)

    def update(self, dt: float) -> bool:
        self._newness.advance(dt)
        return False

    def draw(self, canvas: Canvas) -> None:
        self.draw_contents(canvas)
        for widget in self.widgets:
            widget.draw(canvas, widget is self.focused and (self.has_focus or self._is_pointed_at))

    def draw_contents(self, canvas: Canvas) -> None:
        band, (heading, colour, lines, _) = self.sheet, self.remark
        canvas.box(band.inflate(8, 8).move(0, 3), WOOD, 0)
        canvas.box(band.inflate(8, 0).move_to(h=3, top=band.top - 1), colour, 0)
        widest = self.widgets[0].rect.left - MARGIN - GAP
        canvas.text(heading, (MARGIN, band.y + 21), LABEL, colour, "midleft", widest)
        canvas.text(lines[0], (MARGIN, band.y + 44), SMALL, PAPER, "midleft", widest)
        canvas.paragraph(lines[1], (MARGIN, band.y + 54), widest, NOTE, PAPER)
