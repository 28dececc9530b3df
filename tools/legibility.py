"""Finds the text on a screen that is clipped, off the window, or drawn over other text."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from pygame import FRect, Rect, Surface

from scenes.engine.canvas import Canvas, Piece, Point
from scenes.engine.glyphs import draw_strip
from scenes.engine.theme import BODY, INK, Colour, Style
from scenes.ui.layout import Box, Picture, Text
from scenes.ui.page import Page
from tools.driver import Driver


class _Line(NamedTuple):
    words: str
    ink: FRect
    """The part of its box that letters fill."""
    faults: list[str]


class _Inspector(Canvas):
    """Takes a scene's drawing like the real canvas, and keeps each line of text with what is wrong with it."""

    def __init__(self, canvas: Canvas) -> None:
        self.__dict__.update(canvas.__dict__)
        self.lines: list[_Line] = []

    def section(self, name: Hashable, state: object, draw: Callable[[], None]) -> None:
        draw()

    def scatter(self, pieces: Iterable[Piece], area: Rect) -> None:
        pass

    def stamp(self, picture: Surface, whole: Rect, first_row: int, alpha: float) -> None:
        pass

    def dim(self) -> None:
        self.lines.clear()

    def text(
        self,
        words: str,
        at: Point,
        style: Style = BODY,
        colour: Colour = INK,
        anchor: str = "center",
        alpha: float = 1.0,
    ) -> float:
        width = self.width_of(words, style)
        size = self.size_of(style)
        box = FRect(0, 0, width, 1.26 * size).move_to(**{anchor: at})
        ink = box.inflate(-2, -0.5 * size)
        faults = []
        if self.clip and (ink.left < self.clip.left or ink.right > self.clip.right):
            faults.append("is clipped at the side")
        if not self.clip and not self.bounds.contains(ink):
            faults.append("is off the window")
        ink = ink.clip(self.clip) if self.clip else ink
        if words.strip() and ink and alpha > 0.5:
            self.lines.append(_Line(words, ink, faults))
        return box.w


def text_faults(driver: Driver) -> list[str]:
    """Describe what is wrong with the text on the screen as it is now."""
    inspector = _Inspector(driver.context.canvas)
    driver.context.stack.draw(inspector)
    if (pads := driver.context.pads).in_use:
        draw_strip(inspector, driver.top.prompts(), pads.make, driver.top.has_footer)
    faults = [f"{line.words!r} {fault}" for line in inspector.lines for fault in line.faults]
    for one, other in combinations(inspector.lines, 2):
        if one.ink.colliderect(other.ink) and one.words != other.words:  # The same words again are a shadow.
            faults.append(f"{one.words!r} overlaps {other.words!r}")
    if isinstance(page := driver.top, Page):
        faults += _spills(page.root, page.sheet)
        if page.scroller.hidden and page.scroller.rect.h < 120:
            faults.append("the header and the footer leave too little room to scroll in")
    return faults


def _spills(box: Box, within: FRect) -> Iterator[str]:
    """Yield a fault for each text or picture that sticks out of a box that holds it, sideways."""
    if isinstance(box, Text | Picture) and (box.rect.left < within.left - 1 or box.rect.right > within.right + 1):
        yield f"{getattr(box, 'words', 'a picture')!r} sticks out of its box"
    for child in box.children:
        yield from _spills(child, box.rect)
