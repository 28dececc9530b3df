"""The sheet that explains all that the band shows, for keys, pads and speech as well as the mouse."""

from collections.abc import Callable, Iterator
from functools import partial

from pygame import FRect

from game.modes.arcade.view import table_title
from scenes.engine.theme import FADED, GAP, NOTE
from scenes.modes.arcade.band import CLOCK, GOAL, PURSE, RULE
from scenes.modes.arcade.client import RunClient
from scenes.modes.arcade.explanations import explanation, play_values
from scenes.modes.arcade.meal import courses
from scenes.modes.arcade.parts import about_treat, art, working
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Panel, Row, Text
from scenes.ui.page import Page
from scenes.ui.widgets import Button, Choice

_PAGES = ("tray", "plays", "meal")


class TraySheet(Page):
    """Shows the treats and the snacks, the sum of each play, or the tables that are to come."""

    shortcut = "tray"
    width = 1000

    def __init__(self, context: AppContext, client: RunClient, eat: Callable[[int], None], page: str = "tray") -> None:
        """`eat` is given a snack's slot, and closes the sheet."""
        self._client = client
        self._eat = eat
        self._page = page
        self._play = len(client.run.counts) - 1
        super().__init__(context, len(_PAGES) if client.run.snacks and page == "tray" else _PAGES.index(page))

    def header(self) -> Box:
        def tab(page: str) -> Button:
            is_open = page == self._page
            label = self.say(f"arcade_sheet.{page}")
            return Button(label, partial(self._turn_to, page), "offer" if is_open else "paper", is_chosen=is_open)

        return Grid(map(tab, _PAGES), len(_PAGES))

    def place_sheet(self, room: FRect, width: float, height: float) -> FRect:
        """Hang the sheet from one height, so that its tabs stay where they are."""
        return FRect(0, 0, width, height).move_to(midtop=room.midtop)

    def spoken_text(self) -> list[str]:
        return [self.say(table_title(self._client.run.table_place)), *super().spoken_text()]

    def content(self) -> Box:
        client = self._client
        if self._page == "plays":
            sides = [self._plays(), play_values(client)]
        elif self._page == "meal":
            sides = courses(client)
        else:
            standing = (explanation(client, part) for part in (RULE, GOAL, CLOCK, PURSE))
            sides = [Column(*self._tray(), gap=8), Column(*(Panel(each) for each in standing if each), gap=8)]
        return Grid((Column(side, width=300) for side in sides), 2, gap=2 * GAP)

    def _tray(self) -> Iterator[Box]:
        run, say = self._client.run, self._client.say
        for slot, held in enumerate(run.snacks):
            snack = run.rules.treat(held.name)
            eat = Button(
                say("arcade.eat"), partial(self._eat, slot), "offer", spoken=say("arcade.eat_it", name=snack.title)
            )
            yield Row(art(snack.name, 56), about_treat(say, run.rules, held), eat)
        for slot, held in enumerate(run.treats):
            yield Row(art(run.rules.treat(held.name).name, 56), explanation(self._client, ("treat", slot)))
        yield Text(say("arcade.order" if run.treats else "arcade_band.no_treat"), NOTE, FADED)

    def _plays(self) -> Box:
        run, say = self._client.run, self._client.say
        if not run.counts:
            return Text(say("arcade.no_plays"), NOTE, FADED)

        def name(number: int) -> str:
            return say("arcade.play", number=number + 1, card=run.counts[number].card)

        which = Choice("", range(len(run.counts)), self._play, name, self._show_play)
        return Column(which, Panel(working(say, run.rules, run.counts[self._play])))

    def _turn_to(self, page: str) -> None:
        self._page = page
        self.scroller.offset = 0
        self.refresh()

    def _show_play(self, number: int) -> None:
        self._play = number
        self.refresh()
