from contextlib import closing

import pygame
import pytest

from tools.driver import Driver, waiting_for_bots
from tools.listener import listening


class BlindPlayer:
    """Presses keys and listens. It has no other way to know what the game is doing."""

    def __init__(self, driver, heard):
        self._driver = driver
        self._heard = heard

    def press(self, *names):
        """Return what was said in answer to these keys."""
        for name in names:
            self._driver.key(pygame.key.key_code(name))
            self._driver.frames()
        return self._heard()

    def wait_for(self, *wanted, heard=""):
        """Listen until one of those is said, and return all that was."""
        for _ in range(20_000):
            if any(words in heard for words in wanted):
                return heard
            self._driver.frames()
            heard += " " + self._heard()
        raise AssertionError(f"none of {wanted} was said, after: {heard[-500:]}")

    def tab_to(self, words, most=40):
        for _ in range(most):
            if words in (heard := self.press("tab")):
                return heard
        raise AssertionError(f"Tab never reached {words}")


@pytest.fixture
def listener():
    with listening() as listener:
        yield listener


@pytest.fixture
def driver():
    with closing(Driver((480, 270), dt=0.2)) as driver, waiting_for_bots():
        driver.context.stack.draw = lambda canvas: None  # Nobody is looking, and drawing is half of a test's time.
        yield driver


@pytest.fixture
def player(driver, listener):
    """Someone who has just turned speech on at the menu."""
    player = BlindPlayer(driver, listener.take)
    player.press("f2")
    return player
