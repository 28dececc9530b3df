"""The tables that are to come, course by course, with each boss and their house rule."""

from itertools import groupby

from game.modes.arcade.rules import TABLES_A_COURSE
from game.modes.arcade.view import TableAhead, course_title
from game.modes.arcade.words import figure
from scenes.engine.theme import CLEAR, FADED, INK, LABEL, LEAF, MARIGOLD, PAPER, SMALL, SUBHEADING
from scenes.modes.arcade.client import RunClient
from scenes.modes.arcade.parts import about_rule, relative
from scenes.ui.layout import Box, Column, Grid, Panel, Row, Spoken, Text
from scenes.ui.widgets import icon, portrait


def courses(client: RunClient) -> list[Box]:
    """Return a panel for this course and one for the next."""
    grouped = groupby(client.run.ahead(), lambda table: table.place // TABLES_A_COURSE)
    return [_course(client, list(tables)) for _, tables in grouped]


def courses_won(client: RunClient) -> list[Box]:
    """Return a line for each of the meal's courses that is behind the people, with the boss whom they beat."""
    run = client.run
    beaten = () if run.is_won else run.bosses[: run.place // TABLES_A_COURSE]
    lines = (
        Row(
            Text(client.say(course_title(course * TABLES_A_COURSE)), LABEL, FADED, grow=1),
            icon("tick", 24, LEAF),
            portrait(relative(client.context, boss.relative, "cross"), 34),
        )
        for course, boss in enumerate(beaten)
    )
    return [Spoken("", Panel(line, padding=(10, 3))) for line in lines]


def _course(client: RunClient, tables: list[TableAhead]) -> Box:
    say = client.say
    won: list[Box] = [icon("tick", 22, FADED) for _ in range(TABLES_A_COURSE - len(tables))]
    targets = Grid([*won, *(_target(client, table) for table in tables)], TABLES_A_COURSE, gap=4)
    title = Text(say(course_title(tables[0].place)), SUBHEADING, grow=1)
    if not (rule := tables[-1].rule):
        return Panel(Column(title, targets, gap=4), padding=(10, 8))
    boss = relative(client.context, rule.relative)
    head = Row(title, Spoken(say("arcade.boss", name=boss.name), Text(boss.name, LABEL)), portrait(boss, 38), gap=6)
    return Panel(Column(head, targets, about_rule(say, rule), gap=4), padding=(10, 8))


def _target(client: RunClient, table: TableAhead) -> Box:
    is_next = table.place == client.run.place
    words = client.say("arcade.target_of", number=table.place % TABLES_A_COURSE + 1, target=figure(table.target))
    chip = Panel(Text(figure(table.target), SMALL, INK, "centre"), MARIGOLD if is_next else PAPER, CLEAR, (4, 3))
    return Spoken(words, chip)
