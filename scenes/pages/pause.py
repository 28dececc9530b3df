"""The pause menu."""

from collections.abc import Callable, Sequence

from pygame import FRect

from scenes.pages.controls import ControlsSheet
from scenes.pages.page import Page, centred
from scenes.pages.reading import Rules
from scenes.pages.settings import SettingsPage
from scenes.room import Room
from scenes.ui.canvas import Canvas
from scenes.ui.theme import BODY, FADED
from scenes.ui.widgets import Button, Widget


class Pause(Page):
    shortcut = "pause"

    def __init__(self, room: Room, game: str, shortcuts: Sequence[tuple[str, str]]) -> None:
        self._game, self._shortcuts = game, shortcuts
        super().__init__(room, centred(380, 410))

    def build(self) -> list[Widget]:
        room, push = self.room, self.room.stack.push
        actions: dict[str, Callable[[], None]] = {
            "resume": self.back,
            "rules": lambda: push(Rules(room, self._game)),
            "controls": lambda: push(ControlsSheet(room, self._shortcuts)),
            "settings": lambda: push(SettingsPage(room)),
            "leave": lambda: push(Leave(room)),
        }
        first = FRect(self.sheet.x + 50, self.sheet.y + 92, self.sheet.w - 100, 46)
        return [
            Button(first.move(0, 58 * i), room.say(f"button.{name}"), action, "paper" if i else "main")
            for i, (name, action) in enumerate(actions.items())
        ]

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.room.say("title.paused"))


class Leave(Page):
    def __init__(self, room: Room) -> None:
        super().__init__(room, centred(480, 220))

    def build(self) -> list[Widget]:
        return self.footer(
            ("button.stay", self.back, "main"), ("button.leave", self.room.stack.unwind, "paper"), centre=True
        )

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.room.say("title.leave"))
        canvas.text(self.room.say("title.leave_note"), (self.sheet.centerx, self.sheet.y + 100), BODY, FADED)
