"""The calendar's days and the household's rows, each a button that shows a first try."""

from dataclasses import dataclass

from pygame import FRect

from game.household.daily_tries import DailyTry
from scenes.engine.canvas import Canvas
from scenes.engine.theme import CLEAR, COBALT, FADED, GAP, INK, LABEL, NOTE, PAPER, RADIUS, SMALL, TERRACOTTA, Colour
from scenes.sheets.medals import draw_flame, draw_try
from scenes.ui.avatars import Avatar, draw_portrait
from scenes.ui.old_widgets import Button


def draw_day_number(canvas: Canvas, cell: FRect, number: int, colour: Colour) -> None:
    canvas.text(str(number), (cell.x + 16, cell.y + 15), SMALL, colour)


@dataclass(kw_only=True)
class DayButton(Button):
    """Shows a day of the month, and how its deal went. Its label says both in words."""

    number: int
    played: DailyTry | None
    is_today: bool
    is_chosen: bool

    def draw_face(self, canvas: Canvas, ink: Colour) -> None:
        rect = self.rect
        if self.is_chosen:
            canvas.box(rect, CLEAR, RADIUS, COBALT, 3)
        if self.is_today:
            canvas.dot((rect.x + 16, rect.y + 16), 23, TERRACOTTA)
        draw_day_number(canvas, rect, self.number, PAPER if self.is_today else INK)
        if self.played:
            draw_try(canvas, self.played, (rect.right - 20, rect.bottom - 20), 32)


@dataclass(kw_only=True)
class PersonButton(Button):
    """Shows one of the household, their streak, and how they did on the chosen day. Its label says it all in words."""

    avatar: Avatar
    played: DailyTry | None
    result: str
    streak: int
    is_chosen: bool

    def draw_face(self, canvas: Canvas, ink: Colour) -> None:
        rect = self.rect
        if self.is_chosen:
            canvas.box(rect, CLEAR, RADIUS, COBALT, 3)
        side = rect.h - 14
        draw_portrait(canvas, self.avatar, (rect.x + 8 + side / 2, rect.centery), side)
        right = rect.right - GAP
        if self.played:
            draw_try(canvas, self.played, (right - 16, rect.centery), 34)
            right -= 40
        style, colour = (LABEL, INK) if self.played else (NOTE, FADED)
        right -= canvas.text(self.result, (right, rect.centery), style, colour, "midright")
        left = rect.x + side + 18
        canvas.text(self.avatar.name, (left, rect.centery - 10), LABEL, INK, "midleft", right - left - 6)
        draw_flame(canvas, (left + 6, rect.centery + 12), 17, self.streak > 0)
        canvas.text(str(self.streak), (left + 18, rect.centery + 12), SMALL, FADED, "midleft")
