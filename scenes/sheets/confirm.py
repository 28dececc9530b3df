"""A question before something is lost."""

from collections.abc import Callable

from scenes.engine.canvas import Canvas
from scenes.engine.theme import BODY, MARGIN
from scenes.ui.context import AppContext
from scenes.ui.page import FooterButton, Page, centred
from scenes.ui.widgets import Widget


class Confirm(Page):
    """Asks a question, and runs an action if the answer is yes."""

    def __init__(self, context: AppContext, /, question: str, action: Callable[[], object], **details: str) -> None:
        """Ask the text with the key `question`. The keys of its note and its button add `_note` and `_yes`."""
        self._question = question
        self._action = action
        self._details = details
        super().__init__(context, centred(520, 240))

    def build(self) -> list[Widget]:
        confirm: FooterButton = (f"{self._question}_yes", self._confirm, "paper")
        return self.footer(("button.back", self.back, "main"), confirm, centre=True)

    def _confirm(self) -> None:
        self.back()
        self._action()

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.say(self._question, **self._details))
        self.draw_note(canvas, self.say(f"{self._question}_note"), 88, self.sheet.w - 2 * MARGIN, BODY)
