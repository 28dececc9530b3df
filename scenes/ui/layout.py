"""Boxes that measure and place themselves: text, pictures, rows, columns, grids and panels.

A page builds a tree of them afresh after every change. Each box says how wide it can be, and how tall it is at a width,
and its parent then gives it a rectangle. Text wraps, and a row whose boxes don't fit breaks into lines, so nothing is
ever shrunk or cut.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from pygame import FRect

from scenes.engine.canvas import LEADING, Canvas, rect_at
from scenes.engine.theme import BODY, CLEAR, GAP, INK, PARCHMENT, RADIUS, Colour, Style

Align = Literal["left", "centre", "right"]

_SHARES: dict[Align, float] = {"left": 0, "centre": 0.5, "right": 1}
_LONGEST_WORD = 8
"""A word that is wider than so many times its type's size, such as a long name, may be broken."""


class Widths(NamedTuple):
    """The least width that a box can do with, and the width at which nothing in it wraps."""

    least: float
    natural: float


class Box:
    """Takes up no room by itself. With `grow`, it takes that share of what is spare in its row or column."""

    children: list["Box"]

    def __init__(self, children: Iterable["Box | None"] = (), grow: float = 0, width: float = 0) -> None:
        """Leave out any child that is `None`. `width` is the least that it will take, and grows with large text."""
        self.children = [child for child in children if child]
        self.grow = grow
        self.rect = FRect()
        self._width = width
        self._widths: Widths | None = None
        self._heights: dict[float, float] = {}

    def widths(self, canvas: Canvas) -> Widths:
        if self._widths is None:
            self._widths = Widths(*(max(each, self._width * canvas.text_scale) for each in self.measure_widths(canvas)))
        return self._widths

    def height(self, canvas: Canvas, width: float) -> float:
        if (key := round(width, 2)) not in self._heights:
            self._heights[key] = self.measure_height(canvas, width)
        return self._heights[key]

    def measure_widths(self, canvas: Canvas) -> Widths:
        each = [child.widths(canvas) for child in self.children]
        return Widths(max((w.least for w in each), default=0), max((w.natural for w in each), default=0))

    def measure_height(self, canvas: Canvas, width: float) -> float:
        return max((child.height(canvas, width) for child in self.children), default=0)

    def place(self, canvas: Canvas, rect: FRect) -> None:
        """Take a rectangle, which is at least as tall as was measured for its width, and place the children in it."""
        self.rect = rect
        for child in self.children:
            child.place(canvas, rect)

    def draw(self, canvas: Canvas) -> None:
        for child in self.children:
            if canvas.shows(child.rect):
                child.draw(canvas)

    def walk(self) -> Iterator["Box"]:
        """Yield the box and all that is in it, in reading order."""
        yield self
        for child in self.children:
            yield from child.walk()


class Text(Box):
    """Shows words in one style, wrapped to its width."""

    def __init__(
        self, words: str, style: Style = BODY, colour: Colour = INK, align: Align = "left", grow: float = 0
    ) -> None:
        super().__init__(grow=grow)
        self.words = words
        self._style = style
        self._colour = colour
        self._share = _SHARES[align]

    def __bool__(self) -> bool:
        """Say whether there are words, since a parent leaves out a text that has none."""
        return bool(self.words)

    def measure_widths(self, canvas: Canvas) -> Widths:
        longest = max((canvas.width_of(word, self._style) for word in self.words.split()), default=0)
        natural = canvas.width_of(self.words, self._style)
        return Widths(min(longest, _LONGEST_WORD * canvas.size_of(self._style)) + 1, natural + 1)

    def measure_height(self, canvas: Canvas, width: float) -> float:
        return len(canvas.wrap(self.words, self._style, width)) * canvas.size_of(self._style) * LEADING

    def draw(self, canvas: Canvas) -> None:
        rect = self.rect
        lines = canvas.wrap(self.words, self._style, rect.w)
        pitch = canvas.size_of(self._style) * LEADING
        anchor = {0: "midleft", 0.5: "center", 1: "midright"}[self._share]
        for number, line in enumerate(lines):
            at = rect.x + rect.w * self._share, rect.centery + pitch * (number - (len(lines) - 1) / 2)
            canvas.text(line, at, self._style, self._colour, anchor)


class Picture(Box):
    """Keeps room for a drawing, and hands `draw` its rectangle. Speech says `spoken` for it, and nothing that it draws.

    With `grow` it gets all the room that it is given, as a chart wants. With `has_text` it grows with large text.
    """

    def __init__(
        self,
        size: tuple[float, float],
        draw: Callable[[Canvas, FRect], object],
        spoken: str = "",
        grow: float = 0,
        has_text: bool = False,
    ) -> None:
        super().__init__(grow=grow)
        self._size = size
        self._draw = draw
        self._spoken = spoken
        self._has_text = has_text

    def measure_widths(self, canvas: Canvas) -> Widths:
        return Widths(*[self._size[0] * (canvas.text_scale if self._has_text else 1)] * 2)

    def measure_height(self, canvas: Canvas, width: float) -> float:
        return self._size[1] * (canvas.text_scale if self._has_text else 1)

    def draw(self, canvas: Canvas) -> None:
        own = rect_at(self.rect.center, self.widths(canvas).least, self.height(canvas, 0))
        with canvas.spoken_as(self._spoken, self.rect.center):
            self._draw(canvas, self.rect if self.grow else own)


class Spoken(Box):
    """Has speech say other words, or none, for all that is in it."""

    def __init__(self, words: str, child: Box) -> None:
        super().__init__([child], child.grow)
        self._words = words

    def draw(self, canvas: Canvas) -> None:
        with canvas.spoken_as(self._words, self.rect.center):
            super().draw(canvas)


class Revealed(Box):
    """Keeps room for a box, and draws it only once `is_shown` says so."""

    def __init__(self, is_shown: Callable[[], object], child: Box) -> None:
        super().__init__([child], child.grow)
        self._is_shown = is_shown

    def draw(self, canvas: Canvas) -> None:
        if self._is_shown():
            super().draw(canvas)


class Cell(Box):
    """Gives a box one width, and its share of what is spare, whatever is in it, so that a table's columns line up."""

    def __init__(self, child: Box | None, width: float, grow: float = 0) -> None:
        super().__init__([child], grow, width)

    def measure_widths(self, canvas: Canvas) -> Widths:
        return Widths(0, 0)


class Panel(Box):
    """Puts padding and a rounded background around a box."""

    def __init__(
        self,
        child: Box | None,
        fill: Colour = PARCHMENT,
        edge: Colour = CLEAR,
        padding: tuple[float, float] = (GAP, GAP),
        grow: float = 0,
        width: float = 0,
    ) -> None:
        super().__init__([child], grow, width)
        self._fill = fill
        self._edge = edge
        self._padding = padding

    def measure_widths(self, canvas: Canvas) -> Widths:
        return Widths(*(each + 2 * self._padding[0] for each in super().measure_widths(canvas)))

    def measure_height(self, canvas: Canvas, width: float) -> float:
        return super().measure_height(canvas, width - 2 * self._padding[0]) + 2 * self._padding[1]

    def place(self, canvas: Canvas, rect: FRect) -> None:
        super().place(canvas, rect.inflate(-2 * self._padding[0], -2 * self._padding[1]))
        self.rect = rect

    def draw(self, canvas: Canvas) -> None:
        if self._fill != CLEAR or self._edge != CLEAR:
            canvas.box(self.rect, self._fill, RADIUS, self._edge, 0 if self._edge == CLEAR else 2)
        super().draw(canvas)


class Column(Box):
    """Stacks boxes, each at its full width. Spare height goes to any that grow, or below, or around if `centred`."""

    def __init__(
        self, *children: Box | None, gap: float = GAP, centred: bool = False, grow: float = 0, width: float = 0
    ) -> None:
        super().__init__(children, grow, width)
        self._gap = gap
        self._centred = centred

    def measure_height(self, canvas: Canvas, width: float) -> float:
        return sum(child.height(canvas, width) + self._gap for child in self.children) - self._gap * bool(self.children)

    def place(self, canvas: Canvas, rect: FRect) -> None:
        self.rect = rect
        spare = max(0, rect.h - self.height(canvas, rect.w))
        growth = sum(child.grow for child in self.children)
        top = rect.y + (spare / 2 if self._centred and not growth else 0)
        for child in self.children:
            height = child.height(canvas, rect.w) + (spare * child.grow / growth if growth else 0)
            child.place(canvas, FRect(rect.x, top, rect.w, height))
            top += height + self._gap


class Row(Box):
    """Sets boxes side by side, and starts another line where their least widths don't fit.

    Boxes that grow share what the others leave. Each box is centred in its line's height, unless they all `fill` it.
    """

    def __init__(
        self,
        *children: Box | None,
        gap: float = GAP,
        align: Align = "left",
        fill: bool = False,
        grow: float = 0,
        width: float = 0,
    ) -> None:
        super().__init__(children, grow, width)
        self._gap = gap
        self._share = _SHARES[align]
        self._fill = fill

    def measure_widths(self, canvas: Canvas) -> Widths:
        gaps = self._gap * max(0, len(self.children) - 1)
        each = [child.widths(canvas) for child in self.children]
        return Widths(gaps + sum(w.least for w in each), gaps + sum(w.natural for w in each))

    def measure_height(self, canvas: Canvas, width: float) -> float:
        heights = [max(child.height(canvas, w) for child, w in line) for line in self._lines(canvas, width)]
        return sum(heights) + self._gap * max(0, len(heights) - 1)

    def place(self, canvas: Canvas, rect: FRect) -> None:
        self.rect = rect
        lines = self._lines(canvas, rect.w)
        spare = max(0, rect.h - self.height(canvas, rect.w)) / max(1, len(lines))
        top = rect.y
        for line in lines:
            tallest = max(child.height(canvas, width) for child, width in line) + spare
            left = rect.x + self._share * (rect.w + self._gap - sum(width + self._gap for _, width in line))
            for child, width in line:
                height = tallest if self._fill else child.height(canvas, width)
                child.place(canvas, FRect(left, top + (tallest - height) / 2, width, height))
                left += width + self._gap
            top += tallest + self._gap

    def _lines(self, canvas: Canvas, width: float) -> list[list[tuple[Box, float]]]:
        """Return each line's boxes, with their widths."""
        lines: list[list[Box]] = []
        left = 0.0
        for child in self.children:
            least = child.widths(canvas).least
            if not lines or least > left + 0.01:
                lines.append([])
                left = width
            lines[-1].append(child)
            left -= least + self._gap
        return [list(zip(line, self._share_out(canvas, line, width), strict=True)) for line in lines]

    def _share_out(self, canvas: Canvas, line: list[Box], width: float) -> list[float]:
        room = width - self._gap * (len(line) - 1)
        least = [min(room, child.widths(canvas).least) for child in line]
        wanted = [child.widths(canvas).natural - low for child, low in zip(line, least, strict=True)]
        spare = max(0, room - sum(least))
        if (
            sum(more for child, more in zip(line, wanted, strict=True) if not child.grow) <= spare / 2
            or sum(wanted) <= spare
        ):
            widths = [low + (0 if child.grow else more) for child, low, more in zip(line, least, wanted, strict=True)]
        else:  # Everything that can wrap gives way, in proportion to how much it would have liked.
            return [low + spare * more / sum(wanted) for low, more in zip(least, wanted, strict=True)]
        growing = sorted((i for i, child in enumerate(line) if child.grow), key=lambda i: -least[i] / line[i].grow)
        left = room - sum(each for each, child in zip(widths, line, strict=True) if not child.grow)
        for place, i in enumerate(growing):
            widths[i] = max(least[i], left * line[i].grow / sum(line[j].grow for j in growing[place:]))
            left -= widths[i]
        return widths


class Grid(Row):
    """Sets boxes in equal columns: as many as `columns`, or fewer where their least widths don't fit."""

    def __init__(
        self, children: Iterable[Box | None], columns: int, gap: float = GAP, align: Align = "left", grow: float = 0
    ) -> None:
        super().__init__(*children, gap=gap, align=align, fill=True, grow=grow)
        self._columns = columns

    def measure_widths(self, canvas: Canvas) -> Widths:
        least, natural = Box.measure_widths(self, canvas)
        return Widths(least, (natural + self._gap) * self._columns - self._gap)

    def _lines(self, canvas: Canvas, width: float) -> list[list[tuple[Box, float]]]:
        fitting = int((width + self._gap + 0.01) // (self.widths(canvas).least + self._gap))
        count = max(1, min(self._columns, fitting))
        cell = (width + self._gap) / count - self._gap
        return [[(child, cell) for child in self.children[i : i + count]] for i in range(0, len(self.children), count)]


class TableRow(Row):
    """Sets boxes side by side in widths that go only by `shares`, so that rows with the same shares line up."""

    def __init__(self, shares: Sequence[float], *children: Box, gap: float = GAP, fill: bool = False) -> None:
        """Leave the last cells empty if there are fewer boxes than shares."""
        super().__init__(*(child or Box() for child in children), gap=gap, fill=fill)
        self._shares = shares

    def _lines(self, canvas: Canvas, width: float) -> list[list[tuple[Box, float]]]:
        unit = (width - self._gap * (len(self._shares) - 1)) / sum(self._shares)
        return [[(child, share * unit) for child, share in zip(self.children, self._shares, strict=False)]]
