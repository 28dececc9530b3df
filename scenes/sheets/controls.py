"""The sheet of controls, for the mouse and keyboard or for a pad."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from scenes.engine import glyphs
from scenes.engine.canvas import Canvas
from scenes.engine.theme import GAP, PARCHMENT, SMALL
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Panel, Picture, Row, Text
from scenes.ui.page import Page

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


def key_row(keys: Box, does: str) -> Row:
    """Return a key's cap beside what it does."""
    return Row(Panel(keys, PARCHMENT, padding=(GAP / 2, 1), width=210), Text(does, grow=1))


class ControlsSheet(Page):
    """Lists what each key or each of a pad's buttons does, with the game's own shortcuts among them."""

    shortcut = "controls"
    width = 940
    is_tall = True

    def __init__(self, context: AppContext, shortcuts: Sequence[tuple[str, str]]) -> None:
        before, after = ([(f"keys.{name}", f"does.{name}") for name in names] for names in (_BEFORE, _AFTER))
        self._rows = [*before, *shortcuts, *after]
        own = [(name, does) for keys, does in shortcuts if glyphs.controls_for(name := keys.removeprefix("keys."))]
        self._pad_rows = [*_PAD_BEFORE.items(), *own, *_PAD_AFTER.items()]
        self._shows_pad = context.pads.in_use is not None
        super().__init__(context, focus=-1)

    def title(self) -> str:
        return self.say("button.controls")

    def content(self) -> Box:
        rows = self._pad_rows if self._shows_pad else self._rows
        return Column(*(key_row(self._cap(keys), self.say(does)) for keys, does in rows), gap=3, centred=True)

    def footer(self) -> Box:
        other = "pad.other_sheet" if self._shows_pad else "pad.sheet"
        return self.buttons((other, self._turn_over, "paper"), ("button.close", self.back, "main"))

    def _cap(self, keys: str) -> Box:
        if self._shows_pad:
            return Picture((0, 28), partial(self._draw_glyphs, keys), has_text=True)
        return Text(self.say(keys), SMALL, align="centre")

    def _draw_glyphs(self, commands: str, canvas: Canvas, rect: FRect) -> None:
        glyphs.draw_glyphs(canvas, commands, self.context.pads.make, rect.center, rect.h - 2)

    def _turn_over(self) -> None:
        self._shows_pad = not self._shows_pad
        self.refresh()
