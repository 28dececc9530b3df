"""The keyboard on the screen, with which a pad fills in a field."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect, Vector2

from scenes.cards.poses import columns
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.inputs import DIRECTIONS, Command, Input, Typed, around
from scenes.engine.theme import FIGURE, MARGIN
from scenes.ui.old_page import Page, centred
from scenes.ui.old_widgets import Button, Field, Widget

ALPHABETS = {
    "Abc": ("1234567890-'", "qwertyuiopáé", "asdfghjklñíó", "zxcvbnm.,_úü"),
    "Àçö": ("àâäãåąæçćčďđ", "èêëęěğìîïłńň", "òôöõőøœřśšşș", "ßťțùûůűýÿźżž"),
    "Абв": ("йцукенгшщзхъ", "фывапролджэё", "ячсмитьбюіїє", "ґўђјљњћџ-'.,"),
}
_DIGITS = ("123", "456", "789", "0")
_KEY = 52
_PITCH = 60
_TOP = 164


class Keyboard(Page):
    """Shows keys that type into the field that is in focus on the page below."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._alphabet = 0
        self._is_shifted = self._begins_a_word
        width = 420 if self.field.is_numeric else 12 * _PITCH + 2 * MARGIN + 8
        super().__init__(page.context, centred(width, _TOP + 5 * _PITCH + MARGIN), 0 if self.field.is_numeric else 24)

    @property
    def field(self) -> Field:
        assert isinstance(self._page.focused, Field)
        return self._page.focused

    @property
    def text_box(self) -> FRect:
        return rect_at((self.sheet.centerx, self.sheet.y + 116), min(400, self.sheet.w - 2 * MARGIN - 16), 48)

    @property
    def _begins_a_word(self) -> bool:
        return self.field.text[-1:] in ("", " ")

    def _tools(self) -> dict[str, tuple[str, Callable[[], None]]]:
        """Return the bottom row's labels and actions, under the commands that do the same."""
        names = list(ALPHABETS)
        for_letters: dict[str, tuple[str, Callable[[], None]]] = {
            "shift": (self.say("pad.small" if self._is_shifted else "pad.capitals"), self._shift),
            "next": (names[(self._alphabet + 1) % len(names)], partial(self._turn, 1)),
            "space": (self.say("pad.space"), partial(self._type, " ")),
        }
        tools = {} if self.field.is_numeric else for_letters
        return tools | {"erase": (self.say("pad.erase"), self._erase), "pause": (self.say("button.done"), self.back)}

    def build(self) -> list[Widget]:
        rows = _DIGITS if self.field.is_numeric else list(ALPHABETS.values())[self._alphabet]
        widgets: list[Widget] = [
            Button(key, letter, partial(self._type, letter), style=FIGURE)
            for number, row in enumerate(rows)
            for key, letter in zip(self._row(number, len(row)), map(self._cased, row), strict=True)
        ]
        tools = self._tools()
        for key, (name, (label, action)) in zip(self._row(len(rows), len(tools)), tools.items(), strict=True):
            widgets.append(Button(key, label, action, "main" if name == "pause" else "paper"))
        return widgets

    def _row(self, number: int, keys: int) -> list[FRect]:
        row = self.sheet.inflate(-2 * MARGIN - 8, 0).move_to(y=self.sheet.y + _TOP + number * _PITCH, h=_KEY)
        return [key.inflate(_KEY - _PITCH, 0) for key in columns(row, keys, row.w)]

    def prompts(self) -> dict[str, str]:
        tools = {name: label for name, (label, _) in self._tools().items()}
        return {"confirm": self.say("pad.type")} | tools

    def handle(self, action: Input) -> None:
        match action:
            case Typed(letters):
                self._type(letters)
            case Command(name) if name in DIRECTIONS:
                middles = [Vector2(widget.rect.center) for widget in self.widgets]
                self._focus = around(middles[self._focus], DIRECTIONS[name], middles)
            case Command(name) if name in self._tools():
                self.context.audio.play("tap")
                self._tools()[name][1]()
            case Command("previous"):
                self._turn(-1)
            case _:
                super().handle(action)

    def _cased(self, letter: str) -> str:
        return letter.upper() if self._is_shifted and len(letter.upper()) == 1 else letter

    def _type(self, letters: str) -> None:
        self.field.type(letters)
        self._is_shifted = self._begins_a_word
        self.refresh()

    def _erase(self) -> None:
        self.field.change(self.field.text[:-1])
        self._is_shifted = self._begins_a_word
        self.refresh()

    def _shift(self) -> None:
        self._is_shifted = not self._is_shifted
        self.refresh()

    def _turn(self, by: int) -> None:
        self._alphabet = (self._alphabet + by) % len(ALPHABETS)
        self.refresh()

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.say("pad.number" if self.field.is_numeric else "pad.name"))
        replace(self.field, rect=self.text_box).draw(canvas, has_focus=False, has_caret=True)
