"""A phone's browser: the Chromium that is on the PATH, with a touch screen of a phone's size."""

import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from playwright.sync_api import Browser, sync_playwright

from scenes.phones.gestures import Gesture

Size = tuple[int, int]

# What is left of the screen between the browser's bars.
UPRIGHT = (390, 664)
SIDEWAYS = (844, 340)
SMALL_UPRIGHT = (320, 490)
SMALL_SIDEWAYS = (568, 280)
SETTLING_MS = 500
"""For this long after a move, the page takes a tap on a pile for the second half of a double tap."""

_OFFLINE = (
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
SHOWS = "(selector) => !!document.querySelector(selector)?.checkVisibility()"
_SETTLED = """async (selector) => {
    while (document.querySelector(selector)?.closest(".settling")) await new Promise((then) => setTimeout(then, 10));
}"""
MIDDLE = """(selector) => {
    const element = document.querySelector(selector), box = element.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    if (!element.contains(document.elementFromPoint(x, y))) throw new Error(`${selector} is covered`);
    return [x, y];
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_OFFLINE)
        with closing(browser):
            yield browser


def spot(pile: str, card: str = "") -> str:
    """Return the selector of a pile, or of a card in the hand."""
    return f'[data-pile="{pile}"]' + (f':has([data-card="{card}"])' if card else "")


class Phone:
    """Works the phones' page in a real browser."""

    def __init__(self, browser: Browser, size: Size = UPRIGHT, density: float = 1, language: str = "en") -> None:
        self.page = browser.new_page(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=density,
            is_mobile=True,
            has_touch=True,
            locale=language,
        )

    def turn(self, size: Size) -> None:
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def shows(self, selector: str) -> bool:
        return bool(self.page.evaluate(SHOWS, selector))

    def middle(self, selector: str) -> tuple[float, float]:
        """Return the middle of an element, once it takes taps."""
        self.page.evaluate(_SETTLED, selector)
        x, y = self.page.evaluate(MIDDLE, selector)
        return x, y

    def tap(self, selector: str) -> None:
        self.page.touchscreen.tap(*self.middle(selector))

    def press(self, action: str) -> None:
        """Tap the button for an action: the one on the open sheet, if there is a sheet."""
        self.tap(f'{"dialog[open]" if self.shows("dialog[open]") else "main"} [data-action="{action}"]')

    def make(self, gesture: Gesture, pause: float = 0) -> None:
        """Tap the card, and `pause` seconds later the place where it goes."""
        if gesture.source:
            self.tap(spot(gesture.source, gesture.card))
            time.sleep(pause)
        self.tap(spot(gesture.target) if gesture.source else ".pass")

    def close(self) -> None:
        self.page.close()
