"""The step behind the set-up: every house rule, the clock, the bots' pace, and how hands are shown."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from game.core.options import Option, Value, changed, value_name
from game.core.rules import AnyGame
from game.records.settings import LineUp
from game.records.setup import CLOCKS, HANDS, PACES
from scenes.engine.theme import GAP
from scenes.sheets.options import ChoiceStrip, OptionsPage, explained, group
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid
from scenes.ui.widgets import Choice, Switch

_MOST_OPTIONS = 4
"""A rule with more values than this is stepped through."""
_TABLE: dict[str, Sequence[str]] = {"clock": CLOCKS, "pace": tuple(PACES), "hands": HANDS}


class MoreRules(OptionsPage):
    """Edits all of a line-up but its seats, and hands on each change."""

    width = 1180

    def __init__(self, context: AppContext, game: AnyGame, line_up: LineUp, change: Callable[[LineUp], None]) -> None:
        self._game = game
        self._line_up = line_up
        self._on_change = change
        super().__init__(context)

    def title(self) -> str:
        return self.say(f"{self._game.name}.name")

    def content(self) -> Box:
        rules = [self._rule(option) for option in self._game.options]
        choices = [rule for rule in rules if isinstance(rule, Choice)]
        shown = [rule for rule in choices if isinstance(rule, ChoiceStrip)] or choices
        others = sorted((rule for rule in rules if rule not in shown), key=lambda rule: isinstance(rule, Switch))
        columns = [Column(*each, gap=6, width=300) for each in (others, shown) if each]
        clock, *others = map(self._table_choice, _TABLE)
        table = group(self.say("setup.manners"), clock, Grid(others, 2, 2 * GAP))
        return Column(table, group(self.say("setup.house_rules"), Grid(columns, 2, 2 * GAP)) if rules else None)

    def _table_choice(self, what: str) -> Box:
        value = getattr(self._line_up, what)
        name = partial(self._name_of, what)
        options = ChoiceStrip(self.say(f"setup.{what}"), _TABLE[what], value, name, partial(self._set, what))
        return explained(options, self.say(f"{what}.{value}_about"))

    def _rule(self, option: Option) -> Box:
        key = f"{self._game.name}.{option.name}"
        about = self.say(f"{key}_about")
        value = self._line_up.options.get(option.name, option.default)
        pick = partial(self._set_option, option)
        name = partial(self._name_of_option, option)
        if isinstance(value, bool) and name(True) == self.say("value.true"):
            return explained(Switch(self.say(key), value, pick), about)
        kind = ChoiceStrip if len(option.offered) <= _MOST_OPTIONS else Choice
        return explained(kind(self.say(key), option.offered, value, name, pick), about)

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
