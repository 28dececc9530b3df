"""The step behind the set-up: every house rule, the clock, the bots' pace, and how hands are shown."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from game.core.options import Option, Value, changed, value_name
from game.core.rules import AnyGame
from game.records.settings import LineUp
from game.records.setup import CLOCKS, HANDS, PACES
from scenes.engine.canvas import Canvas
from scenes.engine.theme import MARGIN, ROW, SUBHEADING, TERRACOTTA
from scenes.ui.context import AppContext
from scenes.ui.old_page import Page, centred
from scenes.ui.old_widgets import Choice, Widget

_COLUMN = 500
_PITCH = 44
_TABLE: dict[str, Sequence[str]] = {"clock": CLOCKS, "pace": tuple(PACES), "hands": HANDS}


class MoreRules(Page):
    """Edits all of a line-up but its seats, and hands on each change."""

    def __init__(self, context: AppContext, game: AnyGame, line_up: LineUp, change: Callable[[LineUp], None]) -> None:
        self._game = game
        self._line_up = line_up
        self._on_change = change
        self._table_rows = 2
        self._rule_rows = -(-len(game.options) // 2)
        super().__init__(context, centred(1120, 290 + (self._table_rows + self._rule_rows) * _PITCH))

    def _cell(self, number: int, rows: int, top: float) -> FRect:
        """Return a choice's place in a group that fills two columns of so many rows, from `top` units down."""
        column, row = divmod(number, rows)
        x = self.sheet.right - MARGIN - 8 - _COLUMN if column else self.sheet.x + MARGIN + 8
        return FRect(x, self.sheet.y + top + row * _PITCH, _COLUMN, ROW - 2)

    @property
    def _rules_top(self) -> float:
        return 184 + self._table_rows * _PITCH

    def build(self) -> list[Widget]:
        say = self.say
        widgets: list[Widget] = []
        for number, (what, values) in enumerate(_TABLE.items()):
            value = getattr(self._line_up, what)
            name = partial(self._name_of, what)
            cell = self._cell(number, self._table_rows, 128)
            about = say(f"{what}.{value}_about")
            widgets.append(Choice(cell, say(f"setup.{what}"), values, value, name, partial(self._set, what), about))
        for number, option in enumerate(self._game.options):
            value = self._line_up.options.get(option.name, option.default)
            key = f"{self._game.name}.{option.name}"
            cell = self._cell(number, self._rule_rows, self._rules_top)
            pick = partial(self._set_option, option)
            name = partial(self._name_of_option, option)
            widgets.append(Choice(cell, say(key), option.offered, value, name, pick, say(f"{key}_about")))
        return widgets + self.footer(("button.done", self.back, "main"))

    def _name_of(self, what: str, value: str) -> str:
        return self.say(f"{what}.{value}")

    def _name_of_option(self, option: Option, value: Value) -> str:
        return self.say(value_name(self._game.name, option.name, value))

    def _set(self, what: str, value: Any) -> None:
        self._line_up = replace(self._line_up, **{what: value})
        self._on_change(self._line_up)
        self.refresh()

    def _set_option(self, option: Option, value: Value) -> None:
        defaults = {option.name: option.default for option in self._game.options}
        self._set("options", changed(self._game.options, {**defaults, **self._line_up.options, option.name: value}))

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.say(f"{self._game.name}.name"))
        for heading, top in (("manners", 128), ("house_rules", self._rules_top)):
            at = (self.sheet.x + MARGIN + 8, self.sheet.y + top - 22)
            canvas.text(self.say(f"setup.{heading}"), at, SUBHEADING, TERRACOTTA, "midleft")
        self.draw_about(canvas, 820)
