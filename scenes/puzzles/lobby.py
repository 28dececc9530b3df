"""The page from which a game's puzzles are played."""

from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.page import Page, centred


class PuzzleLobby(Page):
    """Shows the person's puzzle rating, and offers their next puzzle."""

    def __init__(self, context: AppContext, game: str) -> None:
        self._game = game
        super().__init__(context, centred(880, 560))

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.say(f"{self._game}.name"))
