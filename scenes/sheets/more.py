"""What the results offer beyond their three buttons."""

from collections.abc import Callable
from functools import partial

from game.household.careers import table_of
from game.records.record import Record
from scenes.sheets.looking_back import ways_to_look_back
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column
from scenes.ui.page import Page
from scenes.ui.widgets import Button


class MoreSheet(Page):
    """Offers the menu, the tally or the career, and the ways to look back at a game. Choosing one closes it."""

    width = 380

    def __init__(self, context: AppContext, record: Record) -> None:
        self._record = record
        super().__init__(context)

    def header(self) -> None:
        return None

    def content(self) -> Box:
        navigation = self.context.navigation
        record = self._record
        ways: dict[str, Callable[[], object]] = {"button.menu": navigation.menu}
        if record.setup.race and len(record.setup.people) > 1:  # After any other shared game, it is the main button.
            ways["evening.tally"] = navigation.evening
        if table_of(record.setup):
            ways["button.career"] = partial(navigation.career, record.setup.game)
        ways |= {key: partial(way, record) for key, way in ways_to_look_back(self.context, record).items()}
        return Column(*(Button(self.say(key), partial(self._choose, way)) for key, way in ways.items()), gap=8)

    def footer(self) -> Box:
        return Button(self.say("button.back"), self.back, "main")

    def _choose(self, way: Callable[[], object]) -> None:
        self.back()
        way()
