"""Buttons, switches, choices and text fields. They hold no state: a page builds them afresh after every change."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from types import FunctionType
from typing import Any, Literal

from pygame import FRect, Vector2

from game.core.letters import cut, letters, printable
from scenes.engine import shapes, theme
from scenes.engine.canvas import Canvas
from scenes.engine.double_presses import DoublePressGuard
from scenes.engine.inputs import Input, Pointed, Pressed, Released
from scenes.engine.theme import (
    BODY,
    CLEAR,
    COBALT,
    FADED,
    GAP,
    INK,
    LABEL,
    LEAF,
    NOTE,
    PAPER,
    RADIUS,
    SAND,
    TERRACOTTA,
    Colour,
    Style,
)
from scenes.ui.avatars import Avatar, draw_portrait
from scenes.ui.layout import Box, Column, Panel, Picture, Row, Text

Tone = Literal["main", "paper", "table", "offer"]

# For each tone: the fill, the fill under focus, the edge and the text.
_TONES: dict[Tone, tuple[Colour, Colour, Colour, Colour]] = {
    "main": (TERRACOTTA, theme.EMBER, CLEAR, PAPER),
    "paper": (theme.PARCHMENT, "#FFFDF6", SAND, INK),
    "table": (theme.SMOKE, "#4A2E22E0", theme.CHALK, PAPER),
    "offer": (COBALT, "#2F63C4", PAPER, PAPER),
}
_PADDING = (GAP + 2, 10)
_ARROW = 18
_SLIM = (GAP - 4, 7)


def ink_of(tone: Tone) -> Colour:
    """Return the colour of the text on a widget of that tone."""
    return _TONES[tone][3]


def icon(name: str, side: float, colour: Colour = INK, is_filled: bool = False) -> Picture:
    return Picture(
        (side, side),
        lambda canvas, rect: canvas.put(shapes.icon(name, canvas.px(side), colour, is_filled), rect.center),
    )


def portrait(avatar: Avatar, side: float) -> Picture:
    return Picture((side, side), lambda canvas, rect: draw_portrait(canvas, avatar, rect.center, side))


def faces(avatars: Sequence[Avatar], side: float) -> Picture:
    """Return portraits in a row, each overlapping the next."""
    pitch = 0.74 * side

    def draw(canvas: Canvas, rect: FRect) -> None:
        for place, avatar in reversed(list(enumerate(avatars))):
            draw_portrait(canvas, avatar, (rect.x + side / 2 + place * pitch, rect.centery), side)

    return Picture((side + pitch * (len(avatars) - 1), side), draw)


class Widget(Panel):
    """Something that can have the focus. Its `label` names it, to speech and to tests."""

    def __init__(
        self,
        label: str,
        face: Box | None,
        tone: Tone = "paper",
        padding: tuple[float, float] = _PADDING,
        grow: float = 0,
        width: float = 0,
    ) -> None:
        super().__init__(face, CLEAR, CLEAR, padding, grow, width)
        self.label = label
        self.tone = tone
        self.has_focus = False

    def draw_frame(self, canvas: Canvas, rect: FRect) -> None:
        """Draw the widget's box and its focus ring."""
        fill, lit, edge, _ = _TONES[self.tone]
        canvas.box(rect, lit if self.has_focus else fill, RADIUS, edge, 1)
        if self.has_focus:
            canvas.box(rect.inflate(6, 6), CLEAR, RADIUS + 3, theme.MARIGOLD, 3)
            if self.tone == "main":
                canvas.box(rect, CLEAR, RADIUS, PAPER, 2)

    def draw(self, canvas: Canvas) -> None:
        self.draw_frame(canvas, self.rect)
        super().draw(canvas)


class Button(Widget):
    """Runs an action when it is pressed. It shows its label, or else any box as its `face`."""

    def __init__(
        self,
        label: str,
        action: Callable[[], object],
        tone: Tone = "paper",
        face: Box | None = None,
        *,
        style: Style = LABEL,
        spoken: str = "",
        is_chosen: bool = False,
        padding: tuple[float, float] = _PADDING,
        grow: float = 0,
        width: float = 0,
    ) -> None:
        """Make a button. Speech says what is written on it, unless `spoken` gives other words."""
        super().__init__(label, face or Text(label, style, ink_of(tone), "centre"), tone, padding, grow, width)
        self.action = action
        self.spoken = spoken
        self.is_chosen = is_chosen

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.is_chosen:
            canvas.box(self.rect, CLEAR, RADIUS, COBALT, 4)


class Switch(Button):
    """Turns something on or off, with a line that explains it."""

    def __init__(self, label: str, is_on: bool, change: Callable[[bool], object], about: str = "") -> None:
        words = Column(Text(label, LABEL), Text(about, NOTE, FADED), gap=0, centred=True, grow=1)
        super().__init__(
            label, lambda: change(not is_on), face=Row(words, Picture((52, 30), self._draw_knob)), padding=(GAP + 2, 7)
        )
        self.is_on = is_on
        self.about = about

    def _draw_knob(self, canvas: Canvas, track: FRect) -> None:
        canvas.box(track, LEAF if self.is_on else FADED, track.h)
        at = Vector2(track.midright if self.is_on else track.midleft).move_towards(track.center, track.h / 2)
        canvas.dot(at, track.h - 6, PAPER)
        if self.is_on:
            canvas.put(shapes.icon("tick", canvas.px(track.h - 12), LEAF), at)


class Choice(Widget):
    """Shows a label, and a value that steps through a list. With no `name` for its values, it shows a level."""

    def __init__(
        self,
        label: str,
        values: Sequence[Any],
        value: Any,
        name: Callable[[Any], str] | None,
        choose: Callable[[Any], object],
        about: str = "",
        grow: float = 0,
        width: float = 0,
    ) -> None:
        self.values = values
        self.value = value
        self.name = name
        self.choose = choose
        self.about = about
        self._shown: Box = (
            Text(name(value), LABEL, INK, "centre", 1) if name else Picture((90, 25), self._draw_level, grow=1)
        )
        arrows = Row(icon("left", _ARROW, TERRACOTTA), self._shown, icon("right", _ARROW, TERRACOTTA), gap=4)
        self._stepper = Panel(arrows, CLEAR, padding=_SLIM, grow=1)
        words = Column(Text(label, BODY), Text(about, NOTE, FADED), gap=0, grow=1) if label else None
        super().__init__(label, Row(words, self._stepper), padding=(0, 0), grow=grow, width=width)

    @property
    def value_box(self) -> FRect:
        return self._stepper.rect

    def step(self, by: int) -> None:
        index = self.values.index(self.value) + by if self.value in self.values else 0
        self.choose(self.values[index % len(self.values) if self.name else max(0, min(index, len(self.values) - 1))])

    def press(self, at: Vector2) -> None:
        bar = self._shown.rect
        if self.name is None and bar.left <= at.x < bar.right:
            self.choose(self.values[1 + int((at.x - bar.left) / bar.w * (len(self.values) - 1))])
        else:
            self.step(-1 if at.x < bar.left + (GAP if self.name else 0) else 1)

    def draw_frame(self, canvas: Canvas, rect: FRect) -> None:
        super().draw_frame(canvas, self.value_box)

    def _draw_level(self, canvas: Canvas, bar: FRect) -> None:
        pitch = bar.w / (len(self.values) - 1)
        for i, level in enumerate(self.values[1:]):
            segment = FRect(bar.x + i * pitch + 1.5, bar.centery - 7, pitch - 3, 14)
            canvas.box(segment, COBALT if level <= self.value else SAND, 3)


class Field(Widget):
    """Shows a line of text that the player can type into. Text that is too long for it slides off to the left."""

    def __init__(
        self,
        text: str,
        placeholder: str,
        longest: int,
        change: Callable[[str], object],
        is_numeric: bool = False,
        grow: float = 0,
        width: float = 240,
    ) -> None:
        """Make a field. If it `is_numeric`, a pad is offered only digits for it."""
        super().__init__(placeholder, Picture((0, 26), self._draw_text, grow=1, has_text=True), grow=grow, width=width)
        self.text = text
        self.longest = longest
        self.change = change
        self.is_numeric = is_numeric
        self.composing = ""
        """What an input method holds, which is shown underlined after the text."""

    def type(self, text: str) -> None:
        self.change(cut((self.text + printable(text)).lstrip(), self.longest))

    def erase(self) -> None:
        self.change("".join(letters(self.text)[:-1]))

    def _draw_text(self, canvas: Canvas, rect: FRect) -> None:
        composing = self.composing if self.has_focus else ""
        text = self.text + composing
        while text and canvas.width_of(text, LABEL) > rect.w - 4:
            text = "".join(letters(text)[1:])
        width = canvas.text(text or self.label, rect.midleft, LABEL, INK if text else FADED + "B0", "midleft")
        if composing:
            length = min(width, canvas.width_of(composing, LABEL))
            canvas.box(FRect(rect.x + width - length, rect.bottom - 2, length, 2), INK, 0)
        if self.has_focus:
            canvas.box(FRect(rect.x + (width + 1 if text else -3), rect.y + 2, 2, rect.h - 4), TERRACOTTA, 1)


def identity(widget: Widget) -> object:
    """Return a value that stays equal when a page builds the same widget afresh, and differs for any other."""
    match widget:
        case Button():
            return widget.label, _comparable(widget.action)
        case Choice():
            return _comparable(widget.choose)
    assert isinstance(widget, Field)
    return _comparable(widget.change)


def _comparable(value: object) -> object:
    """Return an action in a form that can be compared, since no two partials or lambdas are equal."""
    if isinstance(value, partial):
        return [_comparable(part) for part in (value.func, *value.args, *value.keywords.values())]
    return value.__code__ if isinstance(value, FunctionType) else value


@dataclass
class ButtonPointer:
    """Follows the pointer over named buttons that lie on the table, outside any page."""

    double_presses: DoublePressGuard
    pointed_at: str = ""
    pressed: str = ""

    def handle(self, action: Input, buttons: Mapping[str, Button], click: Callable[[str, Vector2], object]) -> bool:
        """Call `click` when a press is released on the same button, and say whether the action was part of a press."""
        if not isinstance(action, Pointed | Pressed | Released):
            return False
        self.pointed_at = next((name for name, button in buttons.items() if button.rect.collidepoint(action.at)), "")
        if isinstance(action, Pressed) and self.pointed_at:
            self.pressed = self.pointed_at
            return True
        if isinstance(action, Released) and self.pressed:
            pressed, self.pressed = self.pressed, ""
            if pressed == self.pointed_at and self.double_presses.allows(identity(buttons[pressed])):
                click(pressed, action.at)
            return True
        return False
