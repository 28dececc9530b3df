"""The settings page, with a preview of the table and cards as chosen."""

from functools import partial
from typing import Any

from pygame import FRect

from game.core.options import Value
from game.household.careers import rewards
from game.records.settings import OPTIONS
from scenes.cards.card_pictures import draw_card
from scenes.cards.poses import Pose
from scenes.engine import shapes
from scenes.engine.backdrop import backdrop
from scenes.engine.canvas import Canvas
from scenes.engine.theme import FADED, MARGIN, NOTE, ROW
from scenes.games.registry import any_table
from scenes.sheets.accessibility import AccessibilityPage
from scenes.sheets.rewards import reward_price
from scenes.ui.context import AppContext
from scenes.ui.old_page import Page, centred
from scenes.ui.old_widgets import Button, Choice, Widget

_LEFT = (
    "language",
    "effects",
    "music",
    "mute",
    "speed",
    "trick_pause",
    "one_click",
    "table_talk",
    "reduced_motion",
    "full_screen",
)
_RIGHT = ("fixed_seats", "table", "back", "pack", "four_colour")
_COLUMN = 460


class SettingsPage(Page):
    """Offers every setting, and applies each change at once."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, centred(1040, 664))

    def _row(self, column: int, row: int) -> FRect:
        x = self.sheet.right - MARGIN - _COLUMN if column else self.sheet.x + MARGIN + 8
        return FRect(x, self.sheet.y + 92 + row * (ROW + 8), _COLUMN, ROW)

    def build(self) -> list[Widget]:
        context = self.context
        offered = {option.name: list(option.offered) for option in OPTIONS}
        for reward in rewards():
            is_in_use = getattr(context.settings, reward.setting) == reward.value
            if reward not in context.household.results.unlocked and not is_in_use:
                offered[reward.setting].remove(reward.value)
        choices: list[Widget] = [
            Choice(
                self._row(column, row),
                self.say(f"setting.{name}"),
                offered[name],
                getattr(self.context.settings, name),
                None if name in ("effects", "music") else self._name,
                partial(self._choose, name),
                self.say(f"setting.{name}_about"),
            )
            for column, names in enumerate((_LEFT, _RIGHT))
            for row, name in enumerate(names)
        ]
        more = Button(self._row(1, len(_RIGHT)), self.say("speech.title"), partial(context.open, AccessibilityPage))
        return [*choices, more, *self.footer(("button.done", self.back, "main"))]

    def _name(self, value: Value) -> str:
        return self.say(f"value.{str(value).lower()}")

    def _choose(self, name: str, value: Any) -> None:
        self.context.change(**{name: value})

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.say("button.settings"))
        self.draw_about(canvas, 740)
        preview = self._row(1, len(_RIGHT) + 1).union(self._row(1, len(_LEFT) - 2))
        self._draw_next_reward(canvas, self._row(1, len(_LEFT) - 1))
        table = backdrop(any_table(), self.context.cloth(), (canvas.px(preview.w), canvas.px(preview.h)))
        canvas.put(table, preview.center)
        french = self.context.card_style("french")
        chosen = self.context.card_style("spanish")
        samples = ((None, french), ("5D", french), ("JC", french), ("QH", chosen), ("7S", chosen))
        for i, (card, card_style) in enumerate(samples):
            pose = Pose(preview.centerx + 78 * (i - 2), preview.centery + 2 * (i - 2) ** 2 - 4, 112, 3 * (i - 2))
            draw_card(canvas, card, pose, card_style)

    def _draw_next_reward(self, canvas: Canvas, row: FRect) -> None:
        for reward in self.context.household.results.next_rewards()[:1]:
            canvas.put(shapes.icon("lock", canvas.px(24), FADED), (row.x + 14, row.centery))
            canvas.text(self.say("reward.more"), (row.x + 36, row.y + 10), NOTE, FADED, "midleft", row.w - 36)
            words = self.say("reward.next", name=self._name(reward.value), price=reward_price(reward))
            canvas.text(words, (row.x + 36, row.y + 30), NOTE, FADED, "midleft", row.w - 36)
