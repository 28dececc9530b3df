"""A day's deal at the table."""

from functools import partial

from game.core.events import Outcome
from game.household.daily_tries import PLAYER, DailyTry
from game.live import commands
from game.live.connection import Connection
from game.modes.daily.mode import DailyMode
from scenes.engine.canvas import Canvas
from scenes.engine.theme import CLEAR, MARGIN, MARIGOLD, MIST, PAPER, SMALL, WOOD
from scenes.modes.daily.page import DailyPage
from scenes.modes.daily.results import DailyResults
from scenes.modes.daily.words import long_date
from scenes.sheets.confirm import Confirm
from scenes.table.guide import Actions, Guide
from scenes.table.scene import TableScene
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Panel, Row, Text


def daily_table(context: AppContext, live: Connection, mode: DailyMode) -> TableScene:
    return TableScene(context, live, make_guide=partial(DailyGuide, mode))


class DailyGuide(Guide):
    """Says under the table which deal this is and whether it counts, and leads to its results."""

    def __init__(self, mode: DailyMode, table: TableScene) -> None:
        super().__init__(table.client, table.controls)
        self._mode = mode
        self._table = table
        self._band = Box()

    def refresh(self) -> None:
        say = self.context.say
        canvas = self.context.canvas
        words = Row(
            Text(long_date(say, self._mode.day), SMALL, MARIGOLD),
            Text(say(f"daily_{self.live.setup.game}.aim"), SMALL, PAPER, "centre", grow=1),
            Text(say("daily.band_first" if self._mode.is_first_try else "daily.band_practice"), SMALL, MIST, "right"),
            gap=MARGIN,
        )
        self._band = Panel(words, CLEAR, padding=(MARGIN, 7))
        height = self._band.height(canvas, canvas.bounds.w)
        self._band.place(canvas, canvas.bounds.move_to(h=height, bottom=canvas.bounds.bottom))
        self._table.set_footer(height)

    def pause_entries(self) -> Actions:
        if not self._mode.is_first_try or self.live.turn is None:
            return {}
        return {"daily.give_up_yes": partial(self.context.open, Confirm, "daily.give_up", self._give_up)}

    def finish(self, outcome: Outcome) -> None:
        context = self.context
        record = self.live.finished_record()
        first = self._mode.first_try
        context.stack.unwind()
        context.open(DailyPage, first.game, first.day)
        context.open(
            DailyResults, first if self._mode.is_first_try else DailyTry(first.day, record), first, is_new=True
        )

    def draw_footer(self, canvas: Canvas) -> None:
        canvas.box(self._band.rect.inflate(4, 4).move(0, 1), WOOD, 0)
        self._band.draw(canvas)

    def _give_up(self) -> None:
        self.live.send(PLAYER, commands.GiveUp())
        self._table.sheets.close_all()
