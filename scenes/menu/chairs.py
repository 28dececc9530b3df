"""The set-up's chairs and the buttons above them, and the sheet on which a chair's bot is chosen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from game.core.phrases import catalogue
from game.records.setup import FAMILY, Seat
from game.registry import LEVELS
from scenes.cards.poses import columns
from scenes.engine import shapes
from scenes.engine.canvas import Canvas
from scenes.engine.theme import BODY, CLEAR, COBALT, GAP, INK, LEAF, MARGIN, NOTE, RADIUS, SMALL, Colour
from scenes.ui.context import AppContext
from scenes.ui.old_page import FooterButton, Page, centred
from scenes.ui.old_widgets import Button, PortraitButton, Widget


@dataclass
class IconButton(Button):
    """Shows an icon: beside its label if the button is wide, and otherwise above it."""

    def draw_face(self, canvas: Canvas, ink: Colour) -> None:
        rect = self.rect
        if rect.w > 2 * rect.h:
            width = canvas.text(self.label, rect.move(13, 0).center, SMALL, ink, widest=rect.w - 44)
            canvas.put(shapes.icon(self.icon, canvas.px(20), ink), (rect.centerx - width / 2 - 1, rect.centery))
        else:
            canvas.put(shapes.icon(self.icon, canvas.px(36), ink), rect.move(0, -12).center)
            canvas.text(self.label, (rect.centerx, rect.bottom - 19), SMALL, ink, widest=rect.w - 8)


@dataclass
class EmptyChair(Button):
    """Shows only an outline until it has the focus."""

    def draw(self, canvas: Canvas, has_focus: bool) -> None:
        if has_focus:
            super().draw(canvas, has_focus)
        else:
            canvas.box(self.rect, CLEAR, RADIUS, LEAF + "70", 2)
            self.draw_face(canvas, LEAF)

    def draw_face(self, canvas: Canvas, ink: Colour) -> None:
        canvas.put(shapes.icon("plus", canvas.px(40), ink), self.rect.move(0, -16).center)
        canvas.text(self.label, self.rect.move(0, 28).center, BODY, ink, widest=self.rect.w - GAP)


class BotPicker(Page):
    """Offers the members of the family, each with their habit, and the levels. Each choice takes effect at once."""

    is_grid = True

    def __init__(
        self, context: AppContext, game: str, bot: Seat, pick: Callable[[Seat], None], extras: Sequence[FooterButton]
    ) -> None:
        """Begin with `bot` chosen. The `extras` go in the footer."""
        self._game = game
        self._bot = bot
        self._pick = pick
        self._extras = extras
        super().__init__(context, centred(1020, 500), len(FAMILY) + LEVELS.index(bot.player))

    def build(self) -> list[Widget]:
        inner = self.sheet.inflate(-2 * MARGIN, 0)
        widgets: list[Widget] = []
        for member, cell in zip(FAMILY, columns(inner.move_to(y=inner.y + 92, h=146), len(FAMILY), 160), strict=True):
            (avatar,) = self.context.avatars((Seat("medium", character=member),))
            choose = partial(self._change, character=member)
            is_chosen = member == self._bot.character
            widgets.append(
                PortraitButton(cell.inflate(-GAP, 0), avatar.name, choose, avatar=avatar, is_chosen=is_chosen)
            )
        for level, cell in zip(LEVELS, columns(inner.move_to(y=inner.y + 304, h=46), len(LEVELS), 176), strict=True):
            choose = partial(self._change, player=level)
            tone: Any = "offer" if level == self._bot.player else "paper"
            widgets.append(
                Button(cell.inflate(-GAP, 0), self.say(f"level.{level}"), choose, tone, is_chosen=tone == "offer")
            )
        return widgets + self.footer(*self._extras, ("button.done", self.back, "main"), centre=True)

    def _change(self, **changes: Any) -> None:
        self._bot = replace(self._bot, **changes)
        self._pick(self._bot)
        self.refresh()

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.say("setup.which_bot"))
        habit = f"family.{self._bot.character}_{self._game}"
        if habit in catalogue(self.say.language):
            self.draw_centred(canvas, self.say(habit), 264, BODY, COBALT)
        self.draw_centred(canvas, self.say(f"player.{self._bot.player}_about"), 374, NOTE, INK)
