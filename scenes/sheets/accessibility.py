"""The sheet of the keys that speech adds."""

from scenes.engine.theme import SMALL
from scenes.sheets.controls import key_row
from scenes.ui.layout import Box, Column, Text
from scenes.ui.page import Page

_KEYS = (
    *("move", "choose", "discard", "back", "hand", "centre", "own", "trump", "rivals", "score", "turn", "plays"),
    *("tools", "aloud", "screen", "lines", "repeat", "speech"),
)


class SpeechKeys(Page):
    """Lists all the keys that a game without sight needs."""

    shortcut = "controls"
    width = 980

    def title(self) -> str:
        return self.say("speech.keys")

    def content(self) -> Box:
        rows = (
            key_row(Text(self.say(f"speech_keys.{name}"), SMALL, align="centre"), self.say(f"speech_does.{name}"))
            for name in _KEYS
        )
        return Column(*rows, gap=3)
