"""An evening's tally in one line, as the results, the phones and the closing sheet show it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.household.evenings import Evening
from game.live.connection import Connection
from game.modes.evening.tally import Award, standings
from scenes.engine.theme import COBALT, FIGURE, GAP, SMALL
from scenes.ui.avatars import Avatar
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Panel, Row, Spoken, Text
from scenes.ui.widgets import portrait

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
