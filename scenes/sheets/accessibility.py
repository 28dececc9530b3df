"""The settings for weak sight or none, and the sheet of the keys that speech adds."""

from functools import partial

from pygame import FRect

from scenes.engine.canvas import Canvas
from scenes.engine.theme import BODY, MARGIN, ROW
from scenes.sheets.controls import ROW_PITCH, draw_key_row
from scenes.ui.context import AppContext
from scenes.ui.old_page import Page, centred
from scenes.ui.old_widgets import Choice, Widget

_SETTINGS = ("speech", "large_text", "high_contrast")
_KEYS = (
    *("move", "choose", "discard", "back", "hand", "centre", "own", "trump", "rivals", "score", "turn", "plays"),
    *("tools", "aloud", "screen", "lines", "repeat", "speech"),
)


class AccessibilityPage(Page):
    """Offers speech, large text and high contrast, and applies each change at once."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, centred(680, 460))

    def build(self) -> list[Widget]:
        first = FRect(self.sheet.x + MARGIN + 8, self.sheet.y + 96, self.sheet.w - 2 * MARGIN - 16, ROW + 6)
        choices: list[Widget] = [
            Choice(
                first.move(0, row * (first.h + 10)),
                self.say(f"setting.{name}"),
                (False, True),
                getattr(self.context.settings, name),
                lambda value: self.say("value.true" if value else "value.false"),
                partial(self._choose, name),
                self.say(f"setting.{name}_about"),
            )
            for row, name in enumerate(_SETTINGS)
        ]
        keys = partial(self.context.open, SpeechKeys)
        return choices + self.footer(("speech.keys", keys, "paper"), ("button.done", self.back, "main"), centre=True)

    def _choose(self, name: str, value: bool) -> None:
        self.context.change(True, **{name: value})

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.say("speech.title"))
        if isinstance(self.focused, Choice):
            self.draw_note(canvas, self.focused.about, 274, self.sheet.w - 2 * MARGIN - 16, BODY)


class SpeechKeys(Page):
    """Lists all the keys that a game without sight needs."""

    shortcut = "controls"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, centred(940, 162 + ROW_PITCH * len(_KEYS)))

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.say("speech.keys"))
        for i, name in enumerate(_KEYS):
            keys = self.say(f"speech_keys.{name}")
            draw_key_row(canvas, self.sheet, i * ROW_PITCH, ROW_PITCH, keys, self.say(f"speech_does.{name}"))
