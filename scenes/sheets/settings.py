"""The settings page."""

from functools import partial
from typing import Any

from pygame import FRect, Surface

from game.core.options import Value
from game.household.careers import rewards
from game.records.settings import OPTIONS
from scenes.cards.card_pictures import draw_card
from scenes.cards.poses import Pose
from scenes.engine import shapes
from scenes.engine.backdrop import backdrop
from scenes.engine.canvas import Canvas
from scenes.engine.pictures import cached
from scenes.engine.theme import FADED, GAP, MARGIN, NOTE, PAPER, SMALL
from scenes.games.registry import any_table
from scenes.sheets.accessibility import SpeechKeys
from scenes.sheets.options import ChoiceStrip, OptionsPage, explained, group
from scenes.sheets.rewards import reward_price
from scenes.ui.layout import Box, Column, Grid, Picture, Row, Text
from scenes.ui.widgets import Button, Choice, Switch

_GROUPS = {
    "sound": ("effects", "music", "mute"),
    "screen": ("language", "full_screen"),
    "play": ("speed", "trick_pause", "card_points", "one_click", "table_talk", "fixed_seats"),
    "sight": ("speech", "large_text", "high_contrast", "reduced_motion", "four_colour"),
}
_PICTURED = ("table", "back", "pack")
_VOLUMES = ("effects", "music")
_OFFERED = {option.name: option.offered for option in OPTIONS}
_SAMPLE = 56
"""The height of the picture of a card or a cloth."""


@cached
def _corner_of(cloth: str, side: int) -> Surface:
    """Return a cloth's corner, which has both its border and its field."""
    return backdrop(any_table(), cloth, (side * 16 // 3, side * 3)).subsurface(0, 0, side, side).copy()


class SettingsPage(OptionsPage):
    """Offers every setting, in groups, and applies each change at once."""

    width = 1240
    padding = (MARGIN, 18)

    def title(self) -> str:
        return self.say("button.settings")

    def content(self) -> Box:
        say = self.say
        sound, screen, play, sight = (
            group(say(f"setting_group.{name}"), *map(self._widget, names)) for name, names in _GROUPS.items()
        )
        keys = Button(say("speech.keys"), partial(self.context.open, SpeechKeys), style=SMALL)
        # Sight comes first, so that its switches stay in view when large text moves everything else.
        groups = [Column(sight, keys, gap=6), Column(sound, screen, width=270), play]
        pictures = Row(*map(self._pictures, _PICTURED), gap=2 * GAP, fill=True)
        return Column(Grid(groups, len(groups), gap=2 * GAP), pictures, self._next_reward(), gap=6)

    def _widget(self, name: str) -> Box:
        label = self.say(f"setting.{name}")
        about = self.say(f"setting.{name}_about")
        value = getattr(self.context.settings, name)
        choose = partial(self._choose, name)
        if isinstance(value, bool):
            return explained(Switch(label, value, choose), about)
        if name in _VOLUMES:
            return explained(Choice(label, _OFFERED[name], value, None, choose), about)
        return explained(ChoiceStrip(label, _OFFERED[name], value, self._name, choose), about)

    def _pictures(self, name: str) -> Box:
        """Return a choice among pictures. Those that the household has yet to earn come last, with a lock."""
        value = getattr(self.context.settings, name)
        unlocked = self.context.household.results.unlocked
        locked = [each.value for each in rewards() if each.setting == name and each not in unlocked]
        values = [each for each in _OFFERED[name] if each == value or each not in locked]

        def picture(each: Any) -> Box:
            width = _SAMPLE if name == "table" else _SAMPLE * 0.72
            return Picture((width, _SAMPLE), partial(self._draw_sample, name, each, each not in values))

        pictures = [picture(each) for each in locked if each != value]
        choose = partial(self._choose, name)
        options = ChoiceStrip(self.say(f"setting.{name}"), values, value, self._name, choose, picture, pictures)
        options.grow = len(_OFFERED[name]) + 1
        return explained(options, self.say(f"setting.{name}_about"))

    def _draw_sample(self, name: str, value: str, is_locked: bool, canvas: Canvas, rect: FRect) -> None:
        pose = Pose(rect.centerx, rect.centery, rect.h)
        style = self.context.card_style("french")
        if name == "table":
            canvas.put(_corner_of(value, canvas.px(rect.h)), rect.center)
        elif name == "back":
            draw_card(canvas, None, pose, style._replace(back=value))
        else:
            draw_card(canvas, "JC", pose, style._replace(pack=value))
        if is_locked:
            canvas.box(rect, PAPER + "80", 0)
            canvas.dot(rect.center, 28, FADED, PAPER, 2)
            canvas.put(shapes.icon("lock", canvas.px(17), PAPER), rect.center)

    def _next_reward(self) -> Box | None:
        for reward in self.context.household.results.next_rewards():
            words = self.say("reward.next", name=self._name(reward.value), price=reward_price(reward))
            return Text(f"{self.say('reward.more')} {words}", NOTE, FADED)
        return None

    def _name(self, value: Value) -> str:
        return self.say(f"value.{value}")

    def _choose(self, name: str, value: Any) -> None:
        self.context.change(**{name: value})
