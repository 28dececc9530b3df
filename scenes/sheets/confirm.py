"""A question before something is lost."""

from collections.abc import Callable
from functools import partial

from scenes.engine.canvas import Canvas
from scenes.engine.theme import BODY, MARGIN
from scenes.ui.context import AppContext
from scenes.ui.page import FooterButton, Page, centred
from scenes.ui.widgets import Widget


class Confirm(Page):
    """Asks a question, and runs an action if the answer is yes."""

    def __init__(
        self,
        context: AppContext,
        /,
        question: str,
        action: Callable[[], object],
        safer: tuple[str, Callable[[], object]] | None = None,
        **details: str,
    ) -> None:
        """Ask the text with the key `question`. The keys of its note and its button add `_note` and `_yes`.

        A `safer` answer, with its text key, is offered first.
        """
        self._question = question
        self._action = action
        self._safer = safer
        self._details = details
        super().__init__(context, centred(680 if safer else 560, 264))

    def build(self) -> list[Widget]:
        confirm: FooterButton = (f"{self._question}_yes", partial(self._answer, self._action), "paper")
        if self._safer is None:
            return self.footer(("button.back", self.back, "main"), confirm, centre=True)
        safer: FooterButton = (self._safer[0], partial(self._answer, self._safer[1]), "main")
        return self.footer(safer, confirm, ("button.back", self.back, "paper"), centre=True)

    def _answer(self, action: Callable[[], object]) -> None:
        self.back()
        action()

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.say(self._question, **self._details))
        self.draw_note(canvas, self.say(f"{self._question}_note", **self._details), 88, self.sheet.w - 2 * MARGIN, BODY)
