"""The part of a page that scrolls, and the list that makes only the rows that are in view."""

from collections.abc import Callable

from pygame import FRect

from scenes.engine.canvas import Canvas
from scenes.engine.theme import PARCHMENT, SAND, TERRACOTTA
from scenes.ui.layout import Box

_BLEED = 6
"""The contents are cut off this far outside the view, which leaves room for a focus ring."""
_SAMPLE = 6


class LongList(Box):
    """Lists any number of rows, of any heights, making each as it comes into view. It must be a page's content."""

    def __init__(self, count: int, make_row: Callable[[int], Box], gap: float = 6) -> None:
        super().__init__()
        self._count = count
        self._make_row = make_row
        self._gap = gap
        self._rows: dict[int, Box] = {}

    def measure_height(self, canvas: Canvas, width: float) -> float:
        """Return the height of a short list, or else an estimate from its first rows."""
        sample = range(self._count if self._count <= 4 * _SAMPLE else _SAMPLE)
        total = sum(self._row(index).height(canvas, width) + self._gap for index in sample)
        return total * self._count / len(sample) - self._gap if sample else 0

    def show(self, canvas: Canvas, view: FRect, share: float) -> None:
        """Place the rows that are in view, and one more at each end, when the list is scrolled by that share.

        As with a scroll bar's thumb, the point that far along the list lies that far down the view. So both ends fit
        exactly, however wrong the estimate of its height.
        """
        self.rect = view
        self.children = []
        if not self._count:
            return

        def pitch(index: int) -> float:
            return self._row(index).height(canvas, view.w) + self._gap

        index = min(self._count - 1, int(share * self._count))
        top = view.y + share * (view.h + self._gap) - (share * self._count - index) * pitch(index)
        while index and top + pitch(index) > view.top:
            index -= 1
            top -= pitch(index)
        while index < self._count and (not self.children or self.children[-1].rect.top < view.bottom):
            self.children.append(self._row(index))
            self.children[-1].place(canvas, FRect(view.x, top, view.w, pitch(index) - self._gap))
            top += pitch(index)
            index += 1

    def _row(self, index: int) -> Box:
        if index not in self._rows:
            if len(self._rows) > 200:
                self._rows = {at: row for at, row in self._rows.items() if row in self.children}
            self._rows[index] = self._make_row(index)
        return self._rows[index]


class Scroller(Box):
    """Shows as much of a box as fits, from `offset` down, with a bar beside it if there is more."""

    def __init__(self, content: Box, offset: float) -> None:
        super().__init__([content], grow=1)
        self.content = content
        self.offset = offset
        self.hidden = 0.0
        """How much taller the contents are than the view."""

    def measure_height(self, canvas: Canvas, width: float) -> float:
        """Return nothing, since it makes do with whatever the rest of the page leaves."""
        return 0

    def place(self, canvas: Canvas, rect: FRect) -> None:
        self.rect = rect
        height = self.content.height(canvas, rect.w)
        self.hidden = height - rect.h if height > rect.h + 0.5 else 0
        self.offset = max(0, min(self.offset, self.hidden))
        if isinstance(self.content, LongList):
            self.content.show(canvas, rect, self.offset / self.hidden if self.hidden else 0)
        else:
            self.content.place(canvas, FRect(rect.x, rect.y - self.offset, rect.w, max(height, rect.h)))

    @property
    def bar(self) -> FRect:
        return FRect(self.rect.right + 9, self.rect.y, 8, self.rect.h)

    def draw(self, canvas: Canvas) -> None:
        if not self.hidden:
            super().draw(canvas)
            return
        canvas.clip = view = self.rect.inflate(2 * _BLEED, 2 * _BLEED)
        super().draw(canvas)
        canvas.clip = None
        for y, has_more in ((view.top, self.offset > 0), (view.bottom, self.offset < self.hidden)):
            if has_more:
                canvas.box(FRect(view.x, y - 1, view.w, 2), SAND, 0)
        bar = self.bar
        thumb = max(30, bar.h * bar.h / (bar.h + self.hidden))
        canvas.box(bar, PARCHMENT, 4)
        canvas.box(bar.move_to(y=bar.y + (bar.h - thumb) * self.offset / self.hidden, h=thumb), TERRACOTTA, 4)
