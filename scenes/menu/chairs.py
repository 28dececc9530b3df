"""The row of levels, the empty chair, and the sheet on which a chair's bot is chosen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from game.core.phrases import Translator, catalogue
from game.records.setup import FAMILY, Seat
from game.registry import LEVELS, Level
from scenes.engine.canvas import Canvas
from scenes.engine.theme import BODY, CLEAR, COBALT, INK, LEAF, NOTE, RADIUS
from scenes.sheets.profiles import portrait_button
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Row, Text
from scenes.ui.page import FooterButton, Page
from scenes.ui.widgets import Button, icon


def level_buttons(say: Translator, chosen: str, choose: Callable[[Level], object]) -> Box:
    """Return a button for each level, in a row."""
    buttons = (
        Button(
            say(f"level.{level}"),
            partial(choose, level),
            "offer" if level == chosen else "paper",
            is_chosen=level == chosen,
            width=136,
        )
        for level in LEVELS
    )
    return Row(*buttons, align="centre", fill=True)


class EmptyChair(Button):
    """Shows only an outline until it has the focus."""

    def __init__(self, label: str, action: Callable[[], object]) -> None:
        face = Column(icon("plus", 40, LEAF), Text(label, BODY, LEAF, "centre"), gap=4, centred=True)
        super().__init__(label, action, face=face, padding=(6, 6))

    def draw_frame(self, canvas: Canvas, rect: FRect) -> None:
        if self.has_focus:
            super().draw_frame(canvas, rect)
        else:
            canvas.box(rect, CLEAR, RADIUS, LEAF + "70", 2)


class BotPicker(Page):
    """Offers the members of the family, each with their habit, and the levels. Each choice takes effect at once."""

    width = 1020

    def __init__(
        self, context: AppContext, game: str, bot: Seat, pick: Callable[[Seat], None], extras: Sequence[FooterButton]
    ) -> None:
        """Begin with `bot` chosen. The `extras` go in the footer."""
        self._game = game
        self._bot = bot
        self._pick = pick
        self._extras = extras
        super().__init__(context, len(FAMILY) + LEVELS.index(bot.player))

    def title(self) -> str:
        return self.say("setup.which_bot")

    def content(self) -> Box:
        say = self.say
        members = []
        for member in FAMILY:
            (avatar,) = self.context.avatars((Seat("medium", character=member),))
            choose = partial(self._change, character=member)
            members.append(portrait_button(avatar, choose, 96, is_chosen=member == self._bot.character))
        habit = f"family.{self._bot.character}_{self._game}"
        return Column(
            Grid(members, len(members)),
            Text(say(habit) if habit in catalogue(say.language) else "", BODY, COBALT, "centre"),
            level_buttons(say, self._bot.player, self._choose_level),
            Text(say(f"player.{self._bot.player}_about"), NOTE, INK, "centre"),
        )

    def footer(self) -> Box:
        return self.buttons(*self._extras, ("button.done", self.back, "main"))

    def _choose_level(self, level: Level) -> None:
        self._change(player=level)

    def _change(self, **changes: Any) -> None:
        self._bot = replace(self._bot, **changes)
        self._pick(self._bot)
        self.refresh()
