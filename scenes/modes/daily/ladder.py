"""Shows a result among the marks, as bars on one scale with the best at the top, and what each medal takes."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect

from game.core.phrases import Translator
from game.household.daily_tries import MARKS_NEEDED, MEDALS
from game.modes.daily.marks import MARK_LEVELS
from game.registry import Level
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.theme import BODY, CLEAR, COBALT, FADED, INK, LABEL, LEAF, MARIGOLD, NOTE, SAND, SMALL, TERRACOTTA
from scenes.sheets.medals import medal_picture
from scenes.ui.avatars import Avatar
from scenes.ui.figures import signed
from scenes.ui.layout import Box, Cell, Column, Grid, Panel, Picture, Row, Spoken, Text
from scenes.ui.widgets import icon, portrait

_SIGN = 32
_LIT = "#FFFDF6"
_BAR = "#BFA97F"


def ladder(
    say: Translator,
    marks: Mapping[Level, int],
    person: Avatar,
    result: int | None,
    grown: Callable[[], float] = lambda: 1,
) -> Box:
    """Return a row for each level and one for the person, with a tick for each mark that they reached.

    Without marks, the levels' figures are left blank. `grown` says how much of each bar shows yet.
    """
    rows: list[tuple[Level | None, int | None]] = [(None, result)]
    rows += [(level, marks.get(level)) for level in reversed(MARK_LEVELS)]
    rows.sort(key=lambda row: (row[1] is not None, row[1] or 0), reverse=True)
    figures = [0, *(figure for _, figure in rows if figure is not None)]
    lowest = min(figures)

    def draw_bar(level: Level | None, figure: int | None, canvas: Canvas, track: FRect) -> None:
        unit = track.w / max(8, max(figures) - lowest)
        zero = track.x - lowest * unit if max(figures) or not lowest else track.right
        if figure and (length := abs(figure) * unit * grown()) >= 1:
            bar = FRect(zero if figure > 0 else zero - length, track.centery - 7, length, 14)
            canvas.box(bar, _BAR if level else (COBALT if figure > 0 else TERRACOTTA), 3)
        canvas.box(rect_at((zero, track.centery), 2, track.h), FADED, 1)

    def row(level: Level | None, figure: int | None) -> Box:
        if level is None:
            sign = portrait(person, _SIGN)
        elif result is not None and figure is not None and result >= figure:
            sign = icon("tick", 24, LEAF)
        else:
            sign = Picture((8, 8), lambda canvas, rect: canvas.dot(rect.center, 8, SAND))
        words = ("…" if level else "–") if figure is None else signed(figure)
        cells = Row(
            Cell(sign, _SIGN),
            Cell(Text(say(f"level.{level}"), BODY) if level else Text(person.name, LABEL), 100, grow=1),
            Cell(Picture((0, 34), partial(draw_bar, level, figure), grow=1), 80, grow=1),
            Cell(Text(words, LABEL, FADED if figure is None else INK, "right"), 46),
            gap=8,
        )
        return Panel(cells, CLEAR if level else _LIT, CLEAR if level else MARIGOLD, (8, 4))

    return Column(*(row(*each) for each in rows), gap=0)


def medal_key(say: Translator) -> Box:
    """Return each medal beside the number of marks that it takes."""
    cells = []
    for medal in MEDALS:
        name = say(f"daily.{medal}")
        needs = say("daily.needs", count=MARKS_NEEDED[medal])
        words = Column(Text(name, SMALL), Text(needs, NOTE, FADED), gap=-3)
        cells.append(Spoken(f"{name}, {needs}", Row(medal_picture(medal, 32), words, gap=6, align="centre")))
    return Grid(cells, len(MEDALS), gap=4)
