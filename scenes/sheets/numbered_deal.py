"""Playing a numbered deal, from any seat."""

import re
from dataclasses import replace

from game.records.setup import DEAL_NUMBERS, GameSetup
from scenes.engine.theme import FADED, INK, NOTE, SMALL
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Text
from scenes.ui.page import Page
from scenes.ui.widgets import Choice, Field, portrait

_DIGITS = len(str(DEAL_NUMBERS[-1]))


def typed_number(text: str, before: str) -> str:
    """Return the number in some typed text, or the one from before if that would be too long for a deal's."""
    number = ("-" if text.startswith("-") else "") + re.sub("[^0-9]", "", text)
    return number if number in ("", "-") or int(number) in DEAL_NUMBERS else before


class NumberedDeal(Page):
    """Asks for a deal's number and a seat, and starts that game."""

    width = 640

    def __init__(self, context: AppContext, setup: GameSetup, is_known: bool = True) -> None:
        """Fill in the set-up's own number if `is_known`, or else leave the field empty."""
        self._setup = setup
        self._number = str(setup.seed) if is_known else ""
        self._turned = 0
        super().__init__(context, focus=1 if is_known else 0)

    def title(self) -> str:
        return self.say("deal.title")

    def content(self) -> Box:
        say = self.say
        seats = len(self._setup.seats)
        first = next(iter(self._setup.people), 0)
        label = say("deal.seat_of", name=self.context.avatars(self._setup.seats)[first].name)
        numbers = [str((first + turns) % seats + 1) for turns in range(seats)]
        number = Field(self._number, say("deal.any"), _DIGITS, self._type, is_numeric=True)
        seated = (
            Column(
                Text(str(seat), SMALL, FADED, "centre"),
                portrait(each, 54),
                Text(each.name, SMALL, INK, "centre"),
                gap=2,
            )
            for seat, each in enumerate(self.context.avatars_at(self._setup.rotated(self._turned)), 1)
        )
        return Column(
            Text(say("deal.about"), NOTE, FADED, "centre"),
            Grid([Text(say("deal.number")), number], 2),
            Choice(label, range(seats), self._turned, lambda turns: numbers[turns], self._turn),
            Grid(seated, max(4, seats), align="centre"),
        )

    def footer(self) -> Box:
        return self.buttons(("button.back", self.back, "paper"), ("button.play", self._play, "main"))

    def _type(self, text: str) -> None:
        self._number = typed_number(text, self._number)
        self.refresh()

    def _turn(self, seats: int) -> None:
        self._turned = seats
        self.refresh()

    def _play(self) -> None:
        setup = replace(self._setup.rotated(self._turned), career_table="")
        self.back()
        if self._number == str(setup.seed):
            self.context.navigation.play(setup)
        elif self._number.strip("-"):
            self.context.navigation.play(setup.with_numbered_deal(int(self._number)))
        else:
            self.context.navigation.play(setup.with_new_deal(), is_new_deal=True)
