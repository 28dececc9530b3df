"""The pause menu."""

from collections.abc import Callable, Mapping, Sequence

from pygame import FRect

from scenes.pages.controls import ControlsSheet
from scenes.pages.page import Page, centred
from scenes.pages.reading import Rules
from scenes.pages.settings import SettingsPage
from scenes.room import Room
from scenes.ui.canvas import Canvas
from scenes.ui.widgets import Button, Widget


class Pause(Page):
    shortcut = "pause"

    def __init__(
        self,
        room: Room,
        game: str,
        shortcuts: Sequence[tuple[str, str]],
        extras: Mapping[str, Callable[[], None]],
        leave: Callable[[], None],
    ) -> None:
        self._game, self._shortcuts, self._extras, self._leave = game, shortcuts, extras, leave
        super().__init__(room, centred(380, 410 + 58 * len(extras)))

    def build(self) -> list[Widget]:
        room, push = self.room, self.room.stack.push
        actions: dict[str, Callable[[], None]] = {
            "button.resume": self.back,
            **self._extras,
            "button.rules": lambda: push(Rules(room, self._game)),
            "button.controls": lambda: push(ControlsSheet(room, self._shortcuts)),
            "button.settings": lambda: push(SettingsPage(room)),
            "button.leave": self._leave,
        }
        first = FRect(self.sheet.x + 50, self.sheet.y + 92, self.sheet.w - 100, 46)
        return [
            Button(first.move(0, 58 * i), room.say(key), action, "paper" if i else "main")
            for i, (key, action) in enumerate(actions.items())
        ]

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.room.say("title.paused"))
