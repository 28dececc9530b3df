"""The list of lessons."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.registry import GAMES
from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.page import Page, centred
from scenes.engine.theme import BODY, FADED, INK, MARGIN, NOTE
from scenes.engine.widgets import Button, Widget

_PITCH = 76


class Lessons(Page):
    def __init__(self, context: AppContext, teach: Callable[[str, str], None]) -> None:
        """`teach` takes a game and one of its lessons."""
        self._teach, self._lessons = teach, [(game, name) for game, rules in GAMES.items() for name in rules.lessons]
        super().__init__(context, centred(800, 184 + _PITCH * len(self._lessons)))

    def _button(self, row: int) -> FRect:
        return FRect(self.sheet.x + MARGIN + 8, self.sheet.y + 100 + _PITCH * row, 200, 52)

    def build(self) -> list[Widget]:
        lessons = [
            Button(self._button(row), self.context.say(f"lesson.{name}"), partial(self._teach, game, name), "main")
            for row, (game, name) in enumerate(self._lessons)
        ]
        return [*lessons, *self.footer(("button.back", self.back, "paper"), centre=True)]

    def draw_contents(self, canvas: Canvas) -> None:
        say = self.context.say
        self.draw_title(canvas, say("button.lessons"))
        for row, (_, name) in enumerate(self._lessons):
            x, y = self._button(row).move(22, 0).midright
            widest = self.sheet.right - MARGIN - x
            canvas.text(say(f"lesson.{name}_about"), (x, y - 11), BODY, INK, "midleft", widest)
            canvas.text(say(f"lesson.{name}_length"), (x, y + 13), NOTE, FADED, "midleft", widest)
