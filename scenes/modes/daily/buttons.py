"""The calendar's days and the household's rows, each a button that shows a first try."""

from collections.abc import Callable

from pygame import FRect

from game.household.daily_tries import DailyTry
from scenes.engine.canvas import Canvas
from scenes.engine.theme import CLEAR, FADED, INK, LABEL, NOTE, PAPER, PARCHMENT, RADIUS, SMALL, TERRACOTTA, Colour
from scenes.sheets.medals import draw_try, flame_picture, try_picture
from scenes.ui.avatars import Avatar
from scenes.ui.layout import Box, Cell, Column, Picture, Row, Spoken, Text
from scenes.ui.widgets import Button, portrait

DAY = 58
"""The side of a day's square."""
_TO_COME = "#B9A888"


def _draw_number(canvas: Canvas, cell: FRect, number: int, colour: Colour, ground: Colour = CLEAR) -> None:
    side = 23 * canvas.text_scale
    at = cell.x + 4 + side / 2, cell.y + 4 + side / 2
    if ground != CLEAR:
        canvas.dot(at, side, ground)
    canvas.text(str(number), at, SMALL, colour)


def day_to_come(number: int) -> Box:
    """Return the square of a day whose deal can't be played yet."""

    def draw(canvas: Canvas, cell: FRect) -> None:
        canvas.box(cell, CLEAR, RADIUS, PARCHMENT, 1.5)
        _draw_number(canvas, cell, number, _TO_COME)

    return Picture((DAY, DAY), draw)


class DayButton(Button):
    """Shows a day of the month, and how its deal went. Its label says both in words."""

    def __init__(
        self,
        label: str,
        action: Callable[[], object],
        number: int,
        played: DailyTry | None,
        is_today: bool,
        is_chosen: bool,
    ) -> None:
        def draw(canvas: Canvas, cell: FRect) -> None:
            _draw_number(canvas, cell, number, *((PAPER, TERRACOTTA) if is_today else (INK, CLEAR)))
            if played:
                side = 26 if canvas.is_large_text else 32
                draw_try(canvas, played, (cell.right - 3 - side / 2, cell.bottom - 3 - side / 2), side)

        super().__init__(label, action, face=Picture((DAY, DAY), draw), is_chosen=is_chosen, padding=(0, 0))


class PersonButton(Button):
    """Shows one of the household, their streak, and how they did on the chosen day. Its label says it all in words."""

    def __init__(
        self,
        label: str,
        action: Callable[[], object],
        avatar: Avatar,
        played: DailyTry | None,
        result: str,
        streak: int,
        is_chosen: bool,
    ) -> None:
        days = Row(flame_picture(17, streak > 0), Text(str(streak), SMALL, FADED), gap=2)
        face = Row(
            portrait(avatar, 42),
            Cell(Column(Text(avatar.name, LABEL), days, gap=-3), 60, grow=1),
            Text(result, LABEL) if played else Cell(Text(result, NOTE, FADED, "right"), 72),
            try_picture(played, 34) if played else None,
            gap=7,
        )
        super().__init__(label, action, face=Spoken(label, face), is_chosen=is_chosen, padding=(9, 5))
