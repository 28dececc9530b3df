"""The pause menu."""

from collections.abc import Callable, Mapping, Sequence

from pygame import FRect

from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.page import Page, centred
from scenes.engine.widgets import Button, Widget
from scenes.sheets.controls import ControlsSheet
from scenes.sheets.settings import SettingsPage
from scenes.sheets.text_pages import Rules


class Pause(Page):
    shortcut = "pause"

    def __init__(
        self,
        context: AppContext,
        game: str,
        shortcuts: Sequence[tuple[str, str]],
        extras: Mapping[str, Callable[[], None]],
        leave: Callable[[], None],
    ) -> None:
        self._game, self._shortcuts, self._extras, self._leave = game, shortcuts, extras, leave
        super().__init__(context, centred(380, 410 + 58 * len(extras)))

    def build(self) -> list[Widget]:
        context, push = self.context, self.context.stack.push
        actions: dict[str, Callable[[], None]] = {
            "button.resume": self.back,
            **self._extras,
            "button.rules": lambda: push(Rules(context, self._game)),
            "button.controls": lambda: push(ControlsSheet(context, self._shortcuts)),
            "button.settings": lambda: push(SettingsPage(context)),
            "button.leave": self._leave,
        }
        first = FRect(self.sheet.x + 50, self.sheet.y + 92, self.sheet.w - 100, 46)
        return [
            Button(first.move(0, 58 * i), context.say(key), action, "paper" if i else "main")
            for i, (key, action) in enumerate(actions.items())
        ]

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.context.say("title.paused"))
