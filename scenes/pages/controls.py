"""The sheet of controls."""

from collections.abc import Sequence

from pygame import FRect

from scenes.pages.page import Page, centred
from scenes.room import Room
from scenes.ui.canvas import Canvas
from scenes.ui.theme import BODY, INK, MARGIN, PARCHMENT, SAND, SMALL
from scenes.ui.widgets import Widget

_BEFORE = ("tap", "tap_again", "drag", "hover", "arrows", "enter", "tab")
_AFTER = ("hint", "escape", "log", "sheets", "window")
_ROW = 36


class ControlsSheet(Page):
    shortcut = "controls"

    def __init__(self, room: Room, shortcuts: Sequence[tuple[str, str]]) -> None:
        before, after = ([(f"keys.{name}", f"does.{name}") for name in names] for names in (_BEFORE, _AFTER))
        self._rows = [*before, *shortcuts, *after]
        super().__init__(room, centred(820, 176 + _ROW * len(self._rows)))

    def build(self) -> list[Widget]:
        return self.footer(("button.close", self.back, "main"), centre=True)

    def draw_contents(self, canvas: Canvas) -> None:
        say = self.room.say
        self.draw_title(canvas, say("button.controls"))
        for i, (keys, does) in enumerate(self._rows):
            cap = FRect(self.sheet.x + MARGIN + 8, self.sheet.y + 88 + _ROW * i, 190, _ROW - 8)
            canvas.box(cap, PARCHMENT, 7, SAND, 1)
            canvas.text(say(keys), cap.center, SMALL, INK, widest=cap.w - 12)
            canvas.text(
                say(does), (cap.right + 18, cap.centery), BODY, INK, "midleft", self.sheet.right - cap.right - 50
            )
