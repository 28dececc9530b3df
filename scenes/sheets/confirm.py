"""A question before something is lost."""

from collections.abc import Callable
from functools import partial

from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Text
from scenes.ui.page import FooterButton, Page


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
        super().__init__(context)

    def title(self) -> str:
        return self.say(self._question, **self._details)

    def content(self) -> Box:
        return Text(self.say(f"{self._question}_note", **self._details), align="centre")

    def footer(self) -> Box:
        confirm: FooterButton = (f"{self._question}_yes", partial(self._answer, self._action), "paper")
        if self._safer is None:
            return self.buttons(("button.back", self.back, "main"), confirm)
        safer: FooterButton = (self._safer[0], partial(self._answer, self._safer[1]), "main")
        return self.buttons(safer, confirm, ("button.back", self.back, "paper"))

    def _answer(self, action: Callable[[], object]) -> None:
        self.back()
        action()
