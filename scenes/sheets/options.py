"""What the settings and the house rules share: a choice that shows its options, and a line that explains each."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from pygame import FRect, Vector2

from scenes.engine.theme import BODY, CLEAR, COBALT, FADED, INK, NOTE, PAPER, SMALL, SUBHEADING, TERRACOTTA
from scenes.ui.layout import Box, Column, Panel, Revealed, Row, Spoken, Text
from scenes.ui.page import Page
from scenes.ui.widgets import Button, Choice, Switch

_Explained = TypeVar("_Explained", Choice, Switch)


class ChoiceStrip(Choice):
    """Shows all its values side by side, under its label, with the chosen one marked."""

    def __init__(
        self,
        label: str,
        values: Sequence[Any],
        value: Any,
        name: Callable[[Any], str],
        choose: Callable[[Any], object],
        picture: Callable[[Any], Box] | None = None,
        locked: Sequence[Box] = (),
    ) -> None:
        """Show each value's name, or else its `picture`. The `locked` pictures follow, and can't be chosen."""
        super().__init__(label, values, value, name, choose)
        self.cells = [
            Panel(
                picture(each) if picture else Text(name(each), SMALL, PAPER if each == value else INK, "centre"),
                COBALT if each == value else CLEAR,
                padding=(5, 5),
                grow=1,
            )
            for each in values
        ]
        row = Row(*self.cells, *(Panel(each, CLEAR, padding=(5, 5), grow=1) for each in locked), gap=0, fill=True)
        self._strip = Panel(row, CLEAR, padding=(2, 2))
        heading = Text(f"{label}: {name(value)}" if picture else label, BODY)
        self.children = [Column(Box(grow=1), heading, self._strip, gap=1)]  # Neighbours' strips line up at the foot.

    @property
    def value_box(self) -> FRect:
        return self._strip.rect

    def press(self, at: Vector2) -> None:
        for value, cell in zip(self.values, self.cells, strict=True):
            if cell.rect.inflate(0, 6).collidepoint(at):
                self.choose(value)


def explained(widget: _Explained, about: str) -> _Explained:
    """Give a widget words that speech says, and that an `OptionsPage` shows while it has the focus."""
    widget.about = about
    return widget


def group(heading: str, *boxes: Box) -> Box:
    return Column(Text(heading, SUBHEADING, TERRACOTTA), *boxes, gap=4)


class OptionsPage(Page):
    """Has a footer that explains the focused choice or switch. It has room for the longest, so that nothing moves."""

    def footer(self) -> Box:
        widgets = (box for box in self.scroller.content.walk() if isinstance(box, Choice | Switch))
        abouts = (Revealed(partial(getattr, each, "has_focus"), Text(each.about, NOTE, FADED)) for each in widgets)
        return Row(Spoken("", Box(abouts, grow=1)), Button(self.say("button.done"), self.back, "main", width=150))
