"""A day's deal at the table."""

from functools import partial

from pygame import FRect

from game.core.events import Outcome
from game.household.daily_tries import PLAYER, DailyTry
from game.live import commands
from game.live.connection import Connection
from game.modes.daily.mode import DailyMode
from scenes.engine.canvas import Canvas
from scenes.engine.theme import MARGIN, MARIGOLD, MIST, PAPER, SMALL, WIDTH, WOOD
from scenes.modes.daily.page import DailyPage
from scenes.modes.daily.results import DailyResults
from scenes.modes.daily.words import long_date
from scenes.sheets.confirm import Confirm
from scenes.table.guide import Actions, Guide
from scenes.table.scene import TableScene
from scenes.ui.context import AppContext

BAND = 36


def daily_table(context: AppContext, live: Connection, mode: DailyMode) -> TableScene:
    return TableScene(context, live, make_guide=partial(DailyGuide, mode), footer=BAND)


class DailyGuide(Guide):
    """Says under the table which deal this is and whether it counts, and leads to its results."""

    def __init__(self, mode: DailyMode, table: TableScene) -> None:
        super().__init__(table.client, table.controls)
        self._mode = mode
        self._table = table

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
        say = self.context.say
        bounds = canvas.bounds
        canvas.box(FRect(bounds.left, bounds.bottom - BAND, bounds.w, BAND).inflate(4, 4).move(0, 1), WOOD, 0)
        strip = FRect(MARGIN, bounds.bottom - BAND, WIDTH - 2 * MARGIN, BAND)
        canvas.text(long_date(say, self._mode.day), strip.midleft, SMALL, MARIGOLD, "midleft", 290)
        canvas.text(say(f"daily_{self.live.setup.game}.aim"), strip.center, SMALL, PAPER, widest=600)
        key = "daily.band_first" if self._mode.is_first_try else "daily.band_practice"
        canvas.text(say(key), strip.midright, SMALL, MIST, "midright", 290)

    def _give_up(self) -> None:
        self.live.send(PLAYER, commands.GiveUp())
        self._table.sheets.close_all()
