"""The evenings that have ended, each of which leads to its awards."""

from functools import partial

from game.modes.evening.tally import standings
from scenes.engine.theme import FADED, LABEL, NOTE
from scenes.modes.daily.words import long_date
from scenes.modes.evening.closing import AwardsPage
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Row, Text
from scenes.ui.page import Page
from scenes.ui.scrolling import LongList
from scenes.ui.widgets import Button, portrait


class PastEvenings(Page):
    """Lists the ended evenings, the latest first."""

    width = 720
    close_key = "button.back"

    def __init__(self, context: AppContext) -> None:
        self._evenings = [evening for evening in reversed(context.household.evenings.earlier()) if standings(evening)]
        super().__init__(context)

    def title(self) -> str:
        return self.say("evening.past")

    def content(self) -> Box:
        if not self._evenings:
            return Text(self.say("evening.none_past"), align="centre")
        return LongList(len(self._evenings), self._row)

    def _row(self, index: int) -> Box:
        evening = self._evenings[index]
        date = long_date(self.say, evening.last_played.astimezone().date())
        people = [self.context.avatar_of(line.profile) for line in standings(evening)]
        facts = self.say("evening.games", count=len(evening.games)), ", ".join(person.name for person in people)
        words = Column(Text(date, LABEL), Text(" · ".join(facts), NOTE, FADED), gap=0, grow=1)
        return Button(date, partial(self.context.open, AwardsPage, evening), face=Row(portrait(people[0], 44), words))
