"""The book of treats: those that have been found, and the deeds that unlock the rest."""

from functools import partial
from itertools import starmap

from game.modes.arcade.lobby import BookEntry, Lobby
from game.modes.arcade.treats import Snack
from scenes.engine.inputs import Input
from scenes.engine.theme import FADED, GAP, HEADING, LABEL, NOTE, SAND, Style
from scenes.engine.transcript import as_sentences
from scenes.modes.arcade.parts import about_treat, art, locked_art, translator
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Panel, Picture, Revealed, Row, Spoken, Text
from scenes.ui.page import Page
from scenes.ui.widgets import Button

_SIDE = 62
_ACROSS = 13
_PICTURES_A_SECOND = 100
_UNKNOWN = Style("serif", 40, is_fixed=True)


class Book(Page):
    """Shows every treat of a game, over the words for the one that has the focus."""

    width = 1180
    is_tall = True

    def __init__(self, context: AppContext, lobby: Lobby) -> None:
        self._rules = lobby.rules
        self._entries = sorted(lobby.book, key=lambda entry: (isinstance(entry.treat, Snack), entry.treat.build))
        self._open = self._entries[0]
        self._pictures_shown = 0
        super().__init__(context)

    def handle(self, action: Input) -> None:
        super().handle(action)
        if (place := self.widgets.index(self.focused)) < len(self._entries) and self._entries[place] != self._open:
            self._turn_to(self._entries[place])

    def update(self, dt: float) -> bool:
        """Fill the pages in over a few frames, since drawing every picture at once would keep the player waiting."""
        before, self._pictures_shown = self._pictures_shown, self._pictures_shown + 1 + int(dt * _PICTURES_A_SECOND)
        return before < len(self._entries)

    def header(self) -> Box:
        found = sum(entry.is_found for entry in self._entries)
        count = self.say("arcade.found", count=found, total=len(self._entries))
        return Row(Text(self.say("arcade.book"), HEADING, grow=1), Text(count, LABEL, FADED))

    def content(self) -> Box:
        return Grid(starmap(self._button, enumerate(self._entries)), _ACROSS, gap=6)

    def footer(self) -> Box:
        entry, say = self._open, translator(self.context, self._rules.game)
        if entry.is_found:
            words = about_treat(say, self._rules, self._rules.held(entry.treat.name))
        else:
            words = Column(*map(Text, self._words(entry), (LABEL, NOTE)), gap=0, centred=True, grow=1)
        page = Panel(Row(_picture(entry, 88), words), padding=(GAP, 4), grow=1)
        return Row(Spoken("", page), Button(self.say("button.close"), self.back, "main", width=150))

    def _words(self, entry: BookEntry) -> tuple[str, str]:
        say, treat = translator(self.context, self._rules.game), entry.treat
        if entry.is_locked and treat.deed:
            return say(treat.title), say("arcade_refusal.locked", deed=treat.deed.words)
        return (say(treat.title), say(treat.about)) if entry.is_found else (say("arcade.unfound"), say("arcade.look"))

    def _button(self, number: int, entry: BookEntry) -> Button:
        words = self._words(entry)
        turn = partial(self._turn_to, entry)
        face = Revealed(lambda: number < self._pictures_shown, _picture(entry, _SIDE))
        return Button(words[0], turn, face=face, spoken=as_sentences(words), padding=(4, 5))

    def _turn_to(self, entry: BookEntry) -> None:
        self._open = entry
        self.refresh()


def _picture(entry: BookEntry, side: float) -> Box:
    if entry.is_locked:
        return locked_art(entry.treat.name, side)
    if entry.is_found:
        return art(entry.treat.name, side)
    return Picture((side, side), lambda canvas, rect: canvas.text("?", rect.center, _UNKNOWN, SAND))
