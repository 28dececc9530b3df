"""The pause menu, and the sheet on which a game is resigned or restarted."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.live import commands
from game.live.connection import Connection
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.theme import BODY, MARGIN, ROW, TERRACOTTA
from scenes.sheets.controls import ControlsSheet
from scenes.sheets.settings import SettingsPage
from scenes.sheets.text_pages import Rules
from scenes.table.guide import Actions
from scenes.ui.context import AppContext
from scenes.ui.old_page import FooterButton, Page, centred
from scenes.ui.old_widgets import Button, Choice, Widget

_PITCH = 58
_NOTE = 44


class PauseMenu(Page):
    """Offers the rules, the settings and the ways to leave, while a game is paused."""

    shortcut = "pause"

    def __init__(
        self, context: AppContext, live: Connection, shortcuts: Sequence[tuple[str, str]], first: Actions, last: Actions
    ) -> None:
        """Add the buttons in `first` after Resume, and those in `last` before Leave. Both are by text key."""
        # The screen's own pause begins only once this menu is open.
        self._note = {None: "", "idle": "title.idle", "asked": "title.phone_paused"}[live.pause]
        self._actions: Actions = {
            "button.resume": self.back,
            **first,
            "button.rules": partial(context.open, Rules, live.setup.game),
            "button.controls": partial(context.open, ControlsSheet, shortcuts),
            "button.settings": partial(context.open, SettingsPage),
            **last,
            "button.leave": context.navigation.menu,
        }
        self._top = 92 + _NOTE if self._note else 92
        super().__init__(context, centred(380, self._top + 28 + _PITCH * len(self._actions)))

    def build(self) -> list[Widget]:
        first = FRect(self.sheet.x + 50, self.sheet.y + self._top, self.sheet.w - 100, 46)
        return [
            Button(first.move(0, _PITCH * i), self.say(key), action, "paper" if i else "main")
            for i, (key, action) in enumerate(self._actions.items())
        ]

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.say("title.paused"))
        if self._note:
            self.draw_note(canvas, self.say(self._note), 76, 290, colour=TERRACOTTA)


class ResignSheet(Page):
    """Asks before a game is given up, and among several people, asks who is giving it up."""

    def __init__(self, context: AppContext, live: Connection, kind: str, to_table: Callable[[], None]) -> None:
        """Ask about `kind`, which is `resign` or `restart`. `to_table` closes this sheet and the pause menu."""
        self._live = live
        self._kind = kind
        self._to_table = to_table
        people = live.setup.people
        self._seat = live.turn if live.turn is not None and live.turn in people else people[0]
        self._asks_who = len(people) > 1 and live.has_begun
        super().__init__(context, centred(660, 310 if self._asks_who else 250))

    def build(self) -> list[Widget]:
        ways: Actions = {"button.resign": self._resign}
        if self._kind == "restart":
            ways = {"restart.new": partial(self._restart, True), "button.same_cards": partial(self._restart, False)}
        others: list[FooterButton] = [(key, action, "paper") for key, action in ways.items()]
        buttons = self.footer(("button.back", self.back, "main"), *others, centre=True)
        if not self._asks_who:
            return buttons
        say = self.context.translator(self._live.setup)
        row = rect_at((self.sheet.centerx, self.sheet.y + 190), 440, ROW)
        return [*buttons, Choice(row, say("resign.who"), self._live.setup.people, self._seat, say.name, self._choose)]

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.say(f"{self._kind}.title"))
        note = self.say(f"{self._kind}.note" if self._live.has_begun else "restart.not_begun")
        self.draw_note(canvas, note, 88, self.sheet.w - 4 * MARGIN, BODY)

    def _choose(self, seat: int) -> None:
        self._seat = seat
        self.refresh()

    def _resign(self) -> None:
        self._live.send(self._seat, commands.Resign())
        self._to_table()

    def _restart(self, is_new_deal: bool) -> None:
        self.context.navigation.restart(self._seat, is_new_deal)
