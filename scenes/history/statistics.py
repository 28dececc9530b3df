"""The statistics on a person's page: their results by game and opponent."""

from collections.abc import Mapping

from pygame import FRect

from game.core.phrases import Translator
from game.household.statistics import OPPOSITION, Category, Figures
from game.registry import GAMES
from scenes.engine.canvas import Canvas
from scenes.engine.theme import BODY, CLEAR, FADED, GAP, INK, LABEL, LEAF, NOTE, SMALL, SUBHEADING, TERRACOTTA
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Panel, Picture, Row, Spoken, TableRow, Text

_COLUMNS = ("games", "wins", "draws", "streak", "best_streak", "unfinished")
_LABEL_SHARE = 1.8
_BAR_SHARE = 1.4


def statistics_tables(context: AppContext, figures: Mapping[Category, Figures], is_assisted: bool) -> Box:
    """Return a table for each game that has figures, of the assisted games or of the others."""
    say = context.say
    shares = (_LABEL_SHARE, _BAR_SHARE, *[1] * (len(_COLUMNS) + max(len(game.honours) for game in GAMES.values())))
    tables: list[Box] = []
    for game in GAMES.values():
        categories = (Category(game.name, against, is_assisted) for against in OPPOSITION)
        rows = [_cells(say, at.against, figures[at], game.honours) for at in categories if at in figures]
        name = Text(say(f"{game.name}.name"), SUBHEADING, TERRACOTTA)
        titles = (
            Spoken("", Text(say(f"statistics.{each}"), SMALL, FADED, "centre")) for each in (*_COLUMNS, *game.honours)
        )
        head = Panel(TableRow(shares, name, Box(), *titles, gap=2), CLEAR, padding=(GAP, 0))
        if rows:
            tables.append(
                Column(head, *(Panel(TableRow(shares, *row, gap=2), padding=(GAP, 4)) for row in rows), gap=4)
            )
    none = Text(say("statistics.counting" if context.household.backlog else "statistics.none"), BODY, FADED, "centre")
    return Column(Column(*tables or [none], gap=GAP + 6, grow=1), Text(say("statistics.about"), NOTE, FADED))


def _cells(say: Translator, against: str, figures: Figures, honours: tuple[str, ...]) -> list[Box]:
    share = figures.wins / max(1, figures.games)

    def draw_bar(canvas: Canvas, rect: FRect) -> None:
        canvas.progress_bar(rect, share, LEAF)

    percentage = Column(Text(f"{share:.0%}" if figures.games else "–", SMALL, FADED), width=42)
    shown = {name: getattr(figures, name) for name in _COLUMNS} | {name: figures.honours[name] for name in honours}
    return [
        Text(say("statistics.people" if against == "people" else f"player.{against}")),
        Row(Picture((0, 8), draw_bar, grow=1), percentage, gap=8),
        *(
            Spoken(
                f"{say(f'statistics.{name}')} {figure}", Text(str(figure), LABEL, INK if figure else FADED, "centre")
            )
            for name, figure in shown.items()
        ),
    ]
