"""A day's deal at the table."""

from dataclasses import replace
from datetime import date
from functools import partial

from pygame import FRect

from game.core.events import Outcome
from game.modes.daily.deal import deal_of
from game.modes.daily.mode import DailyMode, FirstTryMode, start
from game.modes.daily.tries import Try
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


def daily_table(context: AppContext, game: str, day: date) -> TableScene:
    """Return the table of a date's deal for the person who is playing. Raises `InUse` if another window has it."""
    deal = deal_of(game, day)
    setup = context.at_usual_pace(deal.with_player(context.seat()))
    live = start(deal._replace(setup=setup), context.tries)
    assert isinstance(live.mode, DailyMode)
    context.profiles.adopt([setup.seats])
    if not live.timeline:
        context.saves.mark_as_seen(setup)  # An ordinary game with this deal's number would be assisted.
    context.marks.try_again()
    context.marks.games(live.mode.deal)  # They are worked out while the person plays.
    return TableScene(context, live, make_guide=partial(DailyGuide, live.mode), footer=BAND)


class DailyGuide(Guide):
    """Says under the table which deal this is and whether it counts, and leads to its results."""

    def __init__(self, mode: DailyMode, table: TableScene) -> None:
        super().__init__(table.client, table.controls)
        self._mode = mode
        self._table = table

    def pause_entries(self) -> Actions:
        if not isinstance(self._mode, FirstTryMode) or self.live.turn is None:
            return {}
        return {"daily.give_up_yes": partial(self.context.open, Confirm, "daily.give_up", self._give_up)}

    def finish(self, outcome: Outcome) -> None:
        context = self.context
        played = Try(self._mode.deal.day, self.live.record)
        game = played.record.setup.game
        context.stack.unwind()  # First, since the table has the try's file locked.
        if played.result is not None:
            context.mark_as_tried(game)
        context.open(DailyPage, game, played.day)
        first = context.tries.get(game, played.day, played.profile)
        if first and first.record.id == played.record.id:
            played = replace(played, marks=first.marks)
        context.open(DailyResults, played, first, is_new=True)

    def draw_footer(self, canvas: Canvas) -> None:
        say = self.context.say
        bounds = canvas.bounds
        canvas.box(FRect(bounds.left, bounds.bottom - BAND, bounds.w, BAND).inflate(4, 4).move(0, 1), WOOD, 0)
        strip = FRect(MARGIN, bounds.bottom - BAND, WIDTH - 2 * MARGIN, BAND)
        canvas.text(long_date(say, self._mode.deal.day), strip.midleft, SMALL, MARIGOLD, "midleft", 290)
        canvas.text(say(f"daily_{self.live.setup.game}.aim"), strip.center, SMALL, PAPER, widest=600)
        key = "daily.band_first" if isinstance(self._mode, FirstTryMode) else "daily.band_practice"
        canvas.text(say(key), strip.midright, SMALL, MIST, "midright", 290)

    def _give_up(self) -> None:
        assert isinstance(self._mode, FirstTryMode)
        self._mode.give_up(self.live)
        self._table.sheets.close_all()
