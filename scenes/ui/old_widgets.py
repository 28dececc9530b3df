"""Buttons, choices and text fields. They hold no state: a page builds them afresh after every change."""
# mypy: ignore-errors

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from types import FunctionType
from typing import Any, Literal

from pygame import FRect, Vector2

from game.core.letters import printable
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
    NOTE,
    PAPER,
    RADIUS,
    SAND,
    TERRACOTTA,
    Colour,
)
from scenes.ui import widgets
from scenes.ui.avatars import Avatar, draw_portrait

Tone = Literal["main", "paper", "table", "offer"]

# For each tone: the fill, the fill under focus, the edge and the text.
_TONES: dict[Tone, tuple[Colour, Colour, Colour, Colour]] = {
    "main": (TERRACOTTA, theme.EMBER, CLEAR, PAPER),
    "paper": (theme.PARCHMENT, "#FFFDF6", SAND, INK),
    "table": (theme.SMOKE, "#4A2E22E0", theme.CHALK, PAPER),
    "offer": (COBALT, "#2F63C4", PAPER, PAPER),
}


def _draw_background(canvas: Canvas, rect: FRect, tone: Tone, has_focus: bool) -> Colour:
    """Draw a widget's box and focus ring, and return the colour for its text."""
    fill, lit, edge, ink = _TONES[tone]
    canvas.box(rect, lit if has_focus else fill, RADIUS, edge, 1)
    if has_focus:
        canvas.box(rect.inflate(6, 6), CLEAR, RADIUS + 3, theme.MARIGOLD, 3)
    return ink


@dataclass
class Button(widgets.Button):
    """Shows a label or an icon, and runs an action when pressed."""

    rect: FRect
    label: str
    action: Callable[[], object]
    tone: Tone = "paper"
    icon: str = ""
    style: theme.Style = LABEL
    spoken: str = ""
    """What speech says for it, if what is written on it would not be enough."""
    is_chosen: bool = False

    def draw(self, canvas: Canvas, has_focus: bool) -> None:
        ink = _draw_background(canvas, self.rect, self.tone, has_focus)
        if has_focus and self.tone == "main":
            canvas.box(self.rect, CLEAR, RADIUS, PAPER, 2)
        self.draw_face(canvas, ink)

    def draw_face(self, canvas: Canvas, ink: Colour) -> None:
        """Draw what is on the button."""
        if self.icon:
            canvas.put(shapes.icon(self.icon, canvas.px(self.rect.h * 0.66), ink), self.rect.center)
        else:
            canvas.text(self.label, self.rect.center, self.style, ink, widest=self.rect.w - 2 * GAP)


@dataclass(kw_only=True)
class PortraitButton(Button):
    """Shows a portrait: beside its label if the button is wide, and otherwise above it."""

    avatar: Avatar

    def draw_face(self, canvas: Canvas, ink: Colour) -> None:
        rect = self.rect
        if self.is_chosen:
            canvas.box(rect, CLEAR, RADIUS, COBALT, 4)
        if rect.w > 2 * rect.h:
            draw_portrait(canvas, self.avatar, rect.move(rect.h / 2 + 2, 0).midleft, rect.h - 8)
            canvas.text(self.label, rect.move(rect.h / 2 - 2, 0).center, self.style, ink, widest=rect.w - rect.h - GAP)
            return
        height = rect.h - 30 if self.label else rect.h
        draw_portrait(canvas, self.avatar, (rect.centerx, rect.y + height / 2 + 1), height - 16)
        canvas.text(self.label, (rect.centerx, rect.bottom - 21), self.style, ink, widest=rect.w - GAP)


@dataclass(kw_only=True)
class CardButton(Button):
    """Shows a label above a line or two that explain it."""

    about: str

    def draw_face(self, canvas: Canvas, ink: Colour) -> None:
        rect = self.rect
        widest = rect.w - 2 * GAP - 8
        if self.is_chosen:
            canvas.box(rect, CLEAR, RADIUS, COBALT, 4)
            canvas.put(shapes.icon("tick", canvas.px(24), COBALT), (rect.right - 24, rect.y + 21))
        canvas.text(self.label, (rect.x + GAP + 4, rect.y + 20), self.style, ink, "midleft", widest - 26)
        canvas.paragraph(self.about, (rect.x + GAP + 4, rect.y + 32), widest, NOTE, FADED if ink == INK else ink)


@dataclass
class Choice(widgets.Choice):
    """Shows a label, and a value that steps through a list. With no `name` for its values, it shows a level."""

    rect: FRect
    label: str
    values: Sequence[Any]
    value: Any
    name: Callable[[Any], str] | None
    choose: Callable[[Any], object]
    about: str = ""

    @property
    def value_box(self) -> FRect:
        width = self.rect.w * 0.52 if self.label else self.rect.w
        return FRect(self.rect.right - width, self.rect.y, width, self.rect.h)

    def step(self, by: int) -> None:
        index = self.values.index(self.value) + by if self.value in self.values else 0
        self.choose(self.values[index % len(self.values) if self.name else max(0, min(index, len(self.values) - 1))])

    def press(self, at: Vector2) -> None:
        bar = self._bar
        if self.name is None and bar.left <= at.x < bar.right:
            self.choose(self.values[1 + int((at.x - bar.left) / bar.w * (len(self.values) - 1))])
        else:
            self.step(-1 if self.value_box.left <= at.x < bar.left + (GAP if self.name else 0) else 1)

    @property
    def _bar(self) -> FRect:
        return self.value_box.inflate(-64, 14 - self.rect.h)

    def draw(self, canvas: Canvas, has_focus: bool) -> None:
        box = self.value_box
        bar = self._bar
        if self.label:
            canvas.text(self.label, self.rect.midleft, BODY, INK, "midleft", box.left - self.rect.left - GAP)
        _draw_background(canvas, box, "paper", has_focus)
        for side, x in (("left", box.left + 16), ("right", box.right - 16)):
            canvas.put(shapes.icon(side, canvas.px(18), TERRACOTTA), (x, box.centery))
        if self.name:
            canvas.text(self.name(self.value), box.center, LABEL, INK, widest=bar.w + 6)
            return
        pitch = bar.w / (len(self.values) - 1)
        for i, level in enumerate(self.values[1:]):
            segment = FRect(bar.x + i * pitch + 1.5, bar.y, pitch - 3, bar.h)
            canvas.box(segment, COBALT if level <= self.value else SAND, 3)


@dataclass
class Field(widgets.Field):
    """Shows a line of text that the player can type into."""

    rect: FRect
    text: str
    placeholder: str
    longest: int
    change: Callable[[str], object]
    about: str = ""
    is_numeric: bool = False
    """Whether a pad is offered only digits for it."""
    composing: str = ""
    """What an input method holds, which is shown underlined after the text."""

    def type(self, letters: str) -> None:
        self.change((self.text + printable(letters)).lstrip()[: self.longest])

    def draw(self, canvas: Canvas, has_focus: bool, has_caret: bool = False) -> None:
        _draw_background(canvas, self.rect, "paper", has_focus)
        has_caret |= has_focus
        start = Vector2(self.rect.midleft) + (GAP, 0)
        widest = self.rect.w - 2 * GAP
        text = self.text + self.composing if has_focus else self.text
        ink = FADED + "90" if has_caret and not text else INK
        width = canvas.text(text or self.placeholder, start, LABEL, ink, "midleft", widest)
        if text != self.text:
            length = min(width, canvas.width_of(self.composing, LABEL))
            canvas.box(FRect(start.x + width - length, start.y + 11, length, 2), INK, 0)
        if has_caret:
            canvas.box(FRect(start.x + (width + 1 if text else -3), start.y - 11, 2, 22), TERRACOTTA, 1)


Widget = Button | Choice | Field


def identity(widget: Widget) -> object:
    """Return a value that stays equal when a page builds the same widget afresh, and differs for any other."""
    if isinstance(widget, Button):
        return widget.label, _comparable(widget.action)
    return _comparable(widget.choose if isinstance(widget, Choice) else widget.change)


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
