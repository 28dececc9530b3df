"""The sheet of controls, for the mouse and keyboard or for a pad."""

from collections.abc import Sequence

from pygame import FRect

from scenes.engine import glyphs
from scenes.engine.canvas import Canvas
from scenes.engine.theme import BODY, INK, MARGIN, PARCHMENT, SAND, SMALL
from scenes.ui.context import AppContext
from scenes.ui.old_page import Page, centred
from scenes.ui.old_widgets import Widget

_BEFORE = ("tap", "tap_again", "drag", "hover", "arrows", "enter", "tab", "peek", "arrange", "hurry")
_AFTER = ("hint", "undo", "escape", "log", "sheets", "window")
_PAD_BEFORE = {
    "left right up down": "pad_does.arrows",
    "confirm": "pad_does.confirm",
    "cancel": "pad_does.cancel",
    "previous next": "does.tab",
    "peek": "does.peek",
    "move_left move_right": "pad_does.arrange",
    "sort": "pad_does.sort",
}
_PAD_AFTER = {
    "hint": "does.hint",
    "undo": "pad_does.undo",
    "redo": "pad_does.redo",
    "log": "does.log",
    "page_up page_down": "pad_does.page",
    "pause": "pad_does.pause",
}
ROW_PITCH = 29


def draw_key_row(canvas: Canvas, sheet: FRect, y: float, pitch: float, keys: str, does: str) -> FRect:
    """Draw a key's cap and what it does, `y` units down a sheet's list, and return the cap's box."""
    cap = FRect(sheet.x + MARGIN + 8, sheet.y + 80 + y, 190, pitch - 5)
    canvas.box(cap, PARCHMENT, 7, SAND, 1)
    canvas.text(keys, cap.center, SMALL, INK, widest=cap.w - 12)
    canvas.text(does, (cap.right + 18, cap.centery), BODY, INK, "midleft", sheet.right - cap.right - 50)
    return cap


class ControlsSheet(Page):
    """Lists what each key or each of a pad's buttons does, with the game's own shortcuts among them."""

    shortcut = "controls"

    def __init__(self, context: AppContext, shortcuts: Sequence[tuple[str, str]]) -> None:
        before, after = ([(f"keys.{name}", f"does.{name}") for name in names] for names in (_BEFORE, _AFTER))
        self._rows = [*before, *shortcuts, *after]
        own = [(name, does) for keys, does in shortcuts if glyphs.controls_for(name := keys.removeprefix("keys."))]
        self._pad_rows = [*_PAD_BEFORE.items(), *own, *_PAD_AFTER.items()]
        self._shows_pad = context.pads.in_use is not None
        super().__init__(context, centred(860, 162 + ROW_PITCH * len(self._rows)), focus=-1)

    def build(self) -> list[Widget]:
        other = "pad.other_sheet" if self._shows_pad else "pad.sheet"
        return self.footer((other, self._turn_over, "paper"), ("button.close", self.back, "main"), centre=True)

    def _turn_over(self) -> None:
        self._shows_pad = not self._shows_pad
        self.refresh()

    def draw_contents(self, canvas: Canvas) -> None:
        rows = self._pad_rows if self._shows_pad else self._rows
        pitch = ROW_PITCH * len(self._rows) // len(rows)
        self.draw_title(canvas, self.say("button.controls"))
        for i, (keys, does) in enumerate(rows):
            cap = draw_key_row(
                canvas, self.sheet, pitch * i, pitch, "" if self._shows_pad else self.say(keys), self.say(does)
            )
            if self._shows_pad:
                glyphs.draw_glyphs(canvas, keys, self.context.pads.make, cap.center, 27)
