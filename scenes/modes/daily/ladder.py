"""Draws a result among the marks, as bars on one scale with the best at the top."""

from collections.abc import Mapping

from pygame import FRect

from game.core.phrases import Translator
from game.modes.daily.marks import MARK_LEVELS
from game.registry import Level
from scenes.engine import shapes
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.theme import BODY, COBALT, FADED, GAP, INK, LABEL, LEAF, MARIGOLD, SAND, TERRACOTTA
from scenes.modes.daily.words import signed
from scenes.ui.avatars import Avatar, draw_portrait

_NAME = 132
_FIGURE = 54
_LIT = "#FFFDF6"
_BAR = "#BFA97F"


def draw_ladder(
    canvas: Canvas,
    say: Translator,
    box: FRect,
    marks: Mapping[Level, int],
    person: Avatar,
    result: int | None,
    grown: float = 1,
) -> None:
    """Draw a row for each level and one for the person, with a tick for each mark that they reached.

    Without marks, the levels' figures are left blank. `grown` is how much of each bar shows yet.
    """
    rows: list[tuple[Level | None, int | None]] = [(None, result)]
    rows += [(level, marks.get(level)) for level in reversed(MARK_LEVELS)]
    rows.sort(key=lambda row: (row[1] is not None, row[1] or 0), reverse=True)
    figures = [0, *(figure for _, figure in rows if figure is not None)]
    lowest = min(figures)
    track = FRect(box.x + _NAME + GAP, box.y, box.w - _NAME - _FIGURE - 2 * GAP, box.h)
    unit = track.w / max(8, max(figures) - lowest)
    zero = track.x - lowest * unit if max(figures) or not lowest else track.right
    pitch = box.h / len(rows)
    for place, (level, figure) in enumerate(rows):
        row = FRect(box.x, box.y + place * pitch, box.w, pitch)
        sign = (row.x + 22, row.centery)
        if level is None:
            canvas.box(row.inflate(0, -2), _LIT, 10, MARIGOLD, 2)
            draw_portrait(canvas, person, sign, min(32, pitch - 10))
        elif result is not None and figure is not None and result >= figure:
            canvas.put(shapes.icon("tick", canvas.px(24), LEAF), sign)
        else:
            canvas.dot(sign, 8, SAND)
        name = say(f"level.{level}") if level else person.name
        canvas.text(name, (row.x + 44, row.centery), BODY if level else LABEL, INK, "midleft", _NAME - 38)
        words = ("…" if level else "–") if figure is None else signed(figure)
        canvas.text(words, row.move(-GAP, 0).midright, LABEL, FADED if figure is None else INK, "midright")
        if figure and (length := abs(figure) * unit * grown) >= 1:
            bar = FRect(zero if figure > 0 else zero - length, row.centery - 7, length, 14)
            canvas.box(bar, _BAR if level else (COBALT if figure > 0 else TERRACOTTA), 3)
    canvas.box(rect_at((zero, box.centery), 2, box.h - 12), FADED, 1)
