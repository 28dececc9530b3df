"""An evening's tally in one line, as the results, the phones and the closing sheet show it."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.household.evenings import Evening
from game.live.connection import Connection
from game.modes.evening.tally import Award, standings
from scenes.cards.poses import columns
from scenes.engine.canvas import Canvas
from scenes.engine.theme import COBALT, FIGURE, GAP, INK, SMALL
from scenes.ui.avatars import Avatar, draw_portrait
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Panel, Row, Spoken, Text
from scenes.ui.widgets import portrait

_MOST = 8
_MOST_ACROSS = 6


class TallyLine(NamedTuple):
    """One person's place and points."""

    place: int
    avatar: Avatar
    points: int


def evening_of(context: AppContext, live: Connection) -> Evening | None:
    """Return the evening that a finished game was part of, if several people played it."""
    evenings = context.household.evenings
    return (evenings.ended or evenings.current) if len(live.setup.people) > 1 else None


def tally_lines(context: AppContext, evening: Evening) -> list[TallyLine]:
    return [TallyLine(place, context.avatar_of(profile), points) for place, profile, points in standings(evening)]


def winners_names(context: AppContext, award: Award) -> str:
    """Return the names of an award's winners, joined in a way that suits either language."""
    return " · ".join(context.avatar_of(profile).name for profile in award.profiles)


def tally_strip(lines: Sequence[TallyLine], grow: float = 0) -> Box:
    """Return a strip with each person's face, name and points, which takes more lines where it must."""

    def person(line: TallyLine) -> Box:
        words = Column(Text(line.avatar.name, SMALL), Text(str(line.points), FIGURE, COBALT), gap=-4, grow=1)
        return Spoken(f"{line.avatar.name}: {line.points}", Row(portrait(line.avatar, 44), words, gap=8, width=120))

    people = Grid(map(person, lines), _MOST_ACROSS, align="centre")
    return Panel(people, COBALT + "1C", padding=(GAP, 6), grow=grow)


def draw_tally(canvas: Canvas, lines: Sequence[TallyLine], strip: FRect, spare: float = 0) -> None:
    """Draw each person's face, name and points, leaving `spare` units free at the strip's right."""
    canvas.box(strip, COBALT + "1C", 12)
    lines = lines[:_MOST]
    for line, cell in zip(
        lines, columns(strip.move_to(w=strip.w - spare).inflate(-16, 0), len(lines), 170), strict=True
    ):
        draw_portrait(canvas, line.avatar, (cell.x + 24, cell.centery), 44)
        with canvas.spoken_as(f"{line.avatar.name}: {line.points}", cell.center):
            canvas.text(line.avatar.name, (cell.x + 52, cell.centery - 14), SMALL, INK, "midleft", cell.w - 54)
            canvas.text(str(line.points), (cell.x + 52, cell.centery + 11), FIGURE, COBALT, "midleft")
