"""The sheet of a race's controls, with a column for each kind of device."""

from functools import partial

from pygame import FRect

from scenes.engine import glyphs
from scenes.engine.canvas import Canvas
from scenes.engine.devices import Device
from scenes.engine.theme import CLEAR, FADED, GAP, LABEL, NOTE, PARCHMENT, TERRACOTTA
from scenes.modes.scramble.marks import ACTIONS, key_name
from scenes.ui.layout import Box, Column, Panel, Picture, TableRow, Text
from scenes.ui.page import Page

_DEVICES: tuple[Device, ...] = ("wasd", "arrows", "mouse")
_PAD = {"move": "left right up down", **ACTIONS, "aim": "previous next"}
_SHARES = (1, 1, 1, 1, 1)


class KeysSheet(Page):
    """Lists how each device moves its cursor, plays, discards and aims."""

    shortcut = "controls"
    width = 900

    def title(self) -> str:
        return self.say("button.controls")

    def content(self) -> Box:
        say = self.say
        names = (Text(say(f"scramble_keys.{name}"), LABEL, TERRACOTTA, "centre") for name in ("pad", *_DEVICES))
        rows = [Panel(TableRow(_SHARES, Box(), *names), CLEAR, padding=(GAP, 4))]
        for action, commands in _PAD.items():
            pad = Picture((0, 28), partial(self._draw_glyphs, commands), has_text=True)
            keys = (Text(key_name(say, device, action), align="centre") for device in _DEVICES)
            row = TableRow(_SHARES, Text(say(f"scramble_keys.{action}"), LABEL), pad, *keys)
            rows.append(Panel(row, PARCHMENT, padding=(GAP, 6)))
        return Column(*rows, Text(say("scramble_keys.about"), NOTE, FADED), gap=6)

    def _draw_glyphs(self, commands: str, canvas: Canvas, rect: FRect) -> None:
        glyphs.draw_glyphs(canvas, commands, self.context.pads.make, rect.center, rect.h - 2)
