"""Playing a numbered deal, from any seat."""

import re
from dataclasses import replace

from pygame import FRect

from game.records.setup import DEAL_NUMBERS, GameSetup
from scenes.cards.poses import columns
from scenes.engine.canvas import Canvas
from scenes.engine.theme import BODY, FADED, INK, MARGIN, ROW, SMALL
from scenes.ui.avatars import draw_portrait
from scenes.ui.context import AppContext
from scenes.ui.old_page import Page, centred
from scenes.ui.old_widgets import Choice, Field, Widget

_DIGITS = len(str(DEAL_NUMBERS[-1]))


class NumberedDeal(Page):
    """Asks for a deal's number and a seat, and starts that game."""

    def __init__(self, context: AppContext, setup: GameSetup, is_known: bool = True) -> None:
        """Fill in the set-up's own number if `is_known`, or else leave the field empty."""
        self._setup = setup
        self._number = str(setup.seed) if is_known else ""
        self._turned = 0
        super().__init__(context, centred(640, 460), focus=1 if is_known else 0)

    def _row(self, row: int) -> FRect:
        return FRect(self.sheet.x + 2 * MARGIN, self.sheet.y + 140 + row * (ROW + 12), self.sheet.w - 4 * MARGIN, ROW)

    def build(self) -> list[Widget]:
        seats = len(self._setup.seats)
        first = next(iter(self._setup.people), 0)
        label = self.say("deal.seat_of", name=self.context.avatars(self._setup.seats)[first].name)
        numbers = [str((first + turns) % seats + 1) for turns in range(seats)]
        seat = Choice(self._row(1), label, range(seats), self._turned, lambda turns: numbers[turns], self._turn)
        box = seat.value_box.move_to(y=self._row(0).y)
        number = Field(box, self._number, self.say("deal.any"), _DIGITS, self._type, is_numeric=True)
        footer = self.footer(("button.back", self.back, "paper"), ("button.play", self._play, "main"), centre=True)
        return [number, seat, *footer]

    def _type(self, text: str) -> None:
        number = ("-" if text.startswith("-") else "") + re.sub("[^0-9]", "", text)
        if number in ("", "-") or int(number) in DEAL_NUMBERS:
            self._number = number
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

    def draw_contents(self, canvas: Canvas) -> None:
        setup = self._setup.rotated(self._turned)
        self.draw_title(canvas, self.say("deal.title"))
        self.draw_note(canvas, self.say("deal.about"), 78, self._row(0).w)
        canvas.text(self.say("deal.number"), self._row(0).midleft, BODY, INK, "midleft")
        seated = self.context.avatars_at(setup)
        for seat, (avatar, cell) in enumerate(zip(seated, columns(self._row(2), len(seated), 110), strict=True)):
            canvas.text(str(seat + 1), (cell.centerx, cell.y + 16), SMALL, FADED)
            draw_portrait(canvas, avatar, (cell.centerx, cell.y + 56), 54)
            canvas.text(avatar.name, (cell.centerx, cell.y + 98), SMALL, INK, widest=cell.w - 6)
