"""Works the game with a virtual pad alone, looking at the screen to see where the focus is."""

from collections.abc import Callable
from functools import partial

from game.core.rules import Move
from scenes.sheets.pad_keyboard import Keyboard
from scenes.ui.page import Page
from scenes.ui.widgets import Field, Widget
from tools.driver import Driver
from tools.virtual_pads import VirtualPad


class PadPlayer(VirtualPad):
    """Works the game through a virtual pad alone."""

    def __init__(self, driver: Driver, model: str = "xbox") -> None:
        super().__init__(driver.frames, model)
        self._driver = driver

    def press(self, *controls: str) -> None:
        for control in controls:
            self._driver.patiently(partial(super().press, control))

    def press_until(self, control: str, is_so: Callable[[], object], most: int = 70) -> None:
        for _ in range(most):
            if is_so():
                return
            self.press(control)
        raise LookupError(f"{most} presses of {control} did not get there")

    def go_to(self, is_wanted: Callable[[Widget], object]) -> None:
        page = self._driver.top
        assert isinstance(page, Page)
        self.press_until("rb", lambda: is_wanted(page.focused))

    def choose(self, label: str) -> None:
        self.go_to(lambda widget: not isinstance(widget, Field) and widget.label == label)
        self.press("a")

    def type(self, text: str) -> None:
        """Type on the keyboard that is on the screen."""
        for letter in text:
            if letter == " ":
                self.press("y")
            else:
                self._type(letter)

    def make(self, move: Move) -> None:
        table = self._driver.table
        route = table.layout.gestures.route(table.client.view, move)
        if route is None:
            self.press("y")
            return
        card = self._driver.card_at(route) if route.source.pile == "hand" else None
        self.press_until("rb", lambda: table.controls.focus == (route.source, card))
        self.press("a")
        if not table.client.is_one_click:
            self.press_until("rb", lambda: table.controls.focus == (route.target, None))
            self.press("a")

    def _type(self, letter: str) -> None:
        page = self._driver.top
        assert isinstance(page, Keyboard)

        def keys() -> dict[str, Widget]:
            return {key.label: key for key in page.widgets if not isinstance(key, Field)}

        self.press_until("rb", lambda: letter in keys() or letter.swapcase() in keys(), 3)
        self.press_until("lt", lambda: letter in keys(), 2)
        self.press_until("down", lambda: page.focused.rect.y == keys()[letter].rect.y)
        self.press_until("right", lambda: page.focused is keys()[letter])
        self.press("a")
