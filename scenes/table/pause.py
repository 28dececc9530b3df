"""The pause menu, and the sheet on which a game is resigned or restarted."""

from collections.abc import Callable, Sequence
from functools import partial

from game.live import commands
from game.live.connection import Connection
from scenes.engine.theme import NOTE, TERRACOTTA
from scenes.sheets.controls import ControlsSheet
from scenes.sheets.settings import SettingsPage
from scenes.sheets.text_pages import Rules
from scenes.table.guide import Actions
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Text
from scenes.ui.page import FooterButton, Page
from scenes.ui.widgets import Button, Choice


class PauseMenu(Page):
    """Offers the rules, the settings and the ways to leave, while a game is paused."""

    shortcut = "pause"
    width = 380

    def __init__(
        self, context: AppContext, live: Connection, shortcuts: Sequence[tuple[str, str]], first: Actions, last: Actions
    ) -> None:
        """Add the buttons in `first` after Resume, and those in `last` before Leave. Both are by text key."""
        # The screen's own pause begins only once this menu is open.
        self._note = {None: "", "idle": "title.idle", "asked": "title.phone_paused"}[live.pause]
        self._pauser = "" if live.paused_by is None else context.translator(live.setup).name(live.paused_by)
        self._actions: Actions = {
            "button.resume": self.back,
            **first,
            "button.rules": partial(context.open, Rules, live.setup.title),
            "button.controls": partial(context.open, ControlsSheet, shortcuts),
            "button.settings": partial(context.open, SettingsPage),
            **last,
            "button.leave": context.navigation.menu,
        }
        super().__init__(context)

    def title(self) -> str:
        return self.say("title.paused")

    def content(self) -> Box:
        key = "phones.paused_by" if self._pauser else self._note
        note = Text(self.say(key, name=self._pauser), NOTE, TERRACOTTA, "centre") if self._note else None
        ways = enumerate(self._actions.items())
        return Column(note, *(Button(self.say(key), action, "paper" if i else "main") for i, (key, action) in ways))

    def footer(self) -> None:
        return None


class ResignSheet(Page):
    """Asks before a game is given up, and among several people, asks who is giving it up."""

    width = 660

    def __init__(self, context: AppContext, live: Connection, kind: str, to_table: Callable[[], None]) -> None:
        """Ask about `kind`, which is `resign` or `restart`. `to_table` closes this sheet and the pause menu."""
        self._live = live
        self._kind = kind
        self._to_table = to_table
        people = live.setup.people
        self._seat = live.turn if live.turn is not None and live.turn in people else people[0]
        self._asks_who = len(people) > 1 and live.has_begun
        super().__init__(context, focus=int(self._asks_who))

    def title(self) -> str:
        return self.say(f"{self._kind}.title")

    def content(self) -> Box:
        say = self.context.translator(self._live.setup)
        note = say(f"{self._kind}.note" if self._live.has_begun else "restart.not_begun")
        who = Choice(say("resign.who"), self._live.setup.people, self._seat, say.name, self._choose)
        return Column(Text(note, align="centre"), who if self._asks_who else None)

    def footer(self) -> Box:
        ways: Actions = {"button.resign": self._resign}
        if self._kind == "restart":
            ways = {"restart.new": partial(self._restart, True), "button.same_cards": partial(self._restart, False)}
        others: list[FooterButton] = [(key, action, "paper") for key, action in ways.items()]
        return self.buttons(("button.back", self.back, "main"), *others)

    def _choose(self, seat: int) -> None:
        self._seat = seat
        self.refresh()

    def _resign(self) -> None:
        self._live.send(self._seat, commands.Resign())
        self._to_table()

    def _restart(self, is_new_deal: bool) -> None:
        self.context.navigation.restart(self._seat, is_new_deal)
