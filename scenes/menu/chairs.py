"""The row of levels, the empty chair, and the sheet on which a chair's bot is chosen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from pygame import FRect

from game.core.phrases import Translator, catalogue
from game.household.household import Household
from game.modes.evening.seating import Seating
from game.records.setup import FAMILY, Character, Seat
from game.registry import LEVELS, Level
from scenes.engine.canvas import Canvas
from scenes.engine.theme import BODY, CLEAR, COBALT, INK, LEAF, NOTE, RADIUS
from scenes.sheets.profiles import portrait_button
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Row, Text
from scenes.ui.page import FooterButton, Page
from scenes.ui.widgets import Button, icon

LevelChoice = Literal[Level, "dial"]
LEVEL_CHOICES: tuple[LevelChoice, ...] = (*LEVELS, "dial")


def choice_of(bot: Seat) -> str:
    """Return which of the `LEVEL_CHOICES` a bot has."""
    return "dial" if bot.strength else bot.player


def with_choice(household: Household, game: str, bot: Seat, choice: LevelChoice, seats: Sequence[Seat]) -> Seat:
    """Return a bot at a named level, or at that of the people in these seats."""
    if choice == "dial":
        return household.at_their_level(game, bot, seats)
    return replace(bot, player=choice, strength=0)


def level_buttons(say: Translator, chosen: str, choose: Callable[[LevelChoice], object]) -> Box:
    """Return a row with a button for each level, and one for the people's own."""
    buttons = (
        Button(
            say("player.dial" if level == "dial" else f"level.{level}"),
            partial(choose, level),
            "offer" if level == chosen else "paper",
            is_chosen=level == chosen,
            width=118,
        )
        for level in LEVEL_CHOICES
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
        self,
        context: AppContext,
        seating: Seating,
        number: int,
        pick: Callable[[Seat], None],
        extras: Sequence[FooterButton],
    ) -> None:
        """Begin with the bot that has the chair of that number. The `extras` go in the footer."""
        self._game = seating.game
        self._seats = seating.seats
        self._bot = seating.seats[number]
        self._pick = pick
        self._extras = extras
        super().__init__(context, len(FAMILY) + LEVEL_CHOICES.index(choice_of(self._bot)))

    def title(self) -> str:
        return self.say("setup.which_bot")

    def content(self) -> Box:
        say = self.say
        members = []
        for member in FAMILY:
            (avatar,) = self.context.avatars((Seat("medium", character=member),))
            choose = partial(self._choose_member, member)
            members.append(portrait_button(avatar, choose, 96, is_chosen=member == self._bot.character))
        habit = f"family.{self._bot.character}_{self._game}"
        strength = self._bot.strength
        about = say("strength.about", strength=strength) if strength else say(f"player.{self._bot.player}_about")
        return Column(
            Grid(members, len(members)),
            Text(say(habit) if habit in catalogue(say.language) else "", BODY, COBALT, "centre"),
            level_buttons(say, choice_of(self._bot), self._choose_level),
            Text(about, NOTE, INK, "centre"),
        )

    def footer(self) -> Box:
        return self.buttons(*self._extras, ("button.done", self.back, "main"))

    def _choose_level(self, choice: LevelChoice) -> None:
        self._change(with_choice(self.context.household, self._game, self._bot, choice, self._seats))

    def _choose_member(self, member: Character) -> None:
        self._change(replace(self._bot, character=member))

    def _change(self, bot: Seat) -> None:
        self._bot = bot
        self._pick(self._bot)
        self.refresh()
