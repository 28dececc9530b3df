"""A question before something is lost."""

from collections.abc import Callable

from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.page import Page, centred
from scenes.engine.theme import BODY, FADED, MARGIN
from scenes.engine.widgets import Widget


class Confirm(Page):
    def __init__(self, context: AppContext, question: str, action: Callable[[], object]) -> None:
        """`question` is a text key, with others beside it that end in `_note` and `_yes`."""
        self._question, self._action = question, action
        super().__init__(context, centred(520, 240))

    def build(self) -> list[Widget]:
        return self.footer(
            ("button.back", self.back, "main"), (f"{self._question}_yes", self._go, "paper"), centre=True
        )

    def _go(self) -> None:
        self.back()
        self._action()

    def draw_contents(self, canvas: Canvas) -> None:
        say, sheet = self.context.say, self.sheet
        self.draw_title(canvas, say(self._question))
        note = say(f"{self._question}_note")
        canvas.paragraph(note, (sheet.centerx, sheet.y + 88), sheet.w - 2 * MARGIN, BODY, FADED, "midtop")
