"""The keyboard on the screen, with which a pad fills in a field."""

from collections.abc import Callable
from functools import partial

from pygame import FRect, Vector2

from scenes.engine.canvas import Canvas
from scenes.engine.inputs import DIRECTIONS, Command, Input, Typed, around
from scenes.engine.theme import FIGURE, HEADING
from scenes.ui.layout import Box, Column, Grid, Picture, Text
from scenes.ui.page import Page
from scenes.ui.widgets import Button, Field

ALPHABETS = {
    "Abc": ("1234567890-'", "qwertyuiopáé", "asdfghjklñíó", "zxcvbnm.,_úü"),
    "Àçö": ("àâäãåąæçćčďđ", "èêëęěğìîïłńň", "òôöõőøœřśšşș", "ßťțùûůűýÿźżž"),
    "Абв": ("йцукенгшщзхъ", "фывапролджэё", "ячсмитьбюіїє", "ґўђјљњћџ-'.,"),
}
_DIGITS = ("123", "456", "789", "0")
_KEY_GAP = 8


class Keyboard(Page):
    """Shows keys that type into the field that is in focus on the page below."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._alphabet = 0
        self._is_shifted = self._begins_a_word
        self.width = 420 if self.field.is_numeric else 790
        super().__init__(page.context, 0 if self.field.is_numeric else 24)

    @property
    def field(self) -> Field:
        assert isinstance(self._page.focused, Field)
        return self._page.focused

    @property
    def text_box(self) -> FRect:
        return self._line.rect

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

    def header(self) -> Box:
        self._line = Picture((340, 48), self._draw_field, has_text=True)
        title = self.say("pad.number" if self.field.is_numeric else "pad.name")
        return Column(Text(title, HEADING, align="centre"), self._line)

    def content(self) -> Box:
        rows = _DIGITS if self.field.is_numeric else list(ALPHABETS.values())[self._alphabet]
        keys = [[self._key(self._cased(letter)) for letter in row] for row in rows]
        tools = self._tools().items()
        keys.append([Button(label, action, "main" if name == "pause" else "paper") for name, (label, action) in tools])
        return Column(*(Grid(row, len(row), _KEY_GAP) for row in keys), gap=_KEY_GAP)

    def footer(self) -> None:
        return None

    def refresh(self) -> None:
        """Keep the focus in its place, wherever its letter is in another alphabet."""
        focus = self._focus
        super().refresh()
        self.focus_on(self.widgets[focus])

    def _key(self, letter: str) -> Button:
        return Button(letter, partial(self._type, letter), style=FIGURE, padding=(4, 8))

    def prompts(self) -> dict[str, str]:
        tools = {name: label for name, (label, _) in self._tools().items()}
        return {"confirm": self.say("pad.type")} | tools

    def handle(self, action: Input) -> None:
        match action:
            case Typed(letters):
                self._type(letters)
            case Command(name) if name in DIRECTIONS:
                middles = [Vector2(widget.rect.center) for widget in self.widgets]
                self.focus_on(self.widgets[around(middles[self._focus], DIRECTIONS[name], middles)])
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
        self.field.erase()
        self._is_shifted = self._begins_a_word
        self.refresh()

    def _shift(self) -> None:
        self._is_shifted = not self._is_shifted
        self.refresh()

    def _turn(self, by: int) -> None:
        self._alphabet = (self._alphabet + by) % len(ALPHABETS)
        self.refresh()

    def _draw_field(self, canvas: Canvas, rect: FRect) -> None:
        field = self.field
        shown = Field(field.text, field.label, field.longest, field.change)
        shown.has_focus = True
        shown.place(canvas, rect)
        shown.draw(canvas)
