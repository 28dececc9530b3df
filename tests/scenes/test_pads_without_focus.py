"""Pads while a real window, on a virtual X server, has lost the focus or is minimised."""

import subprocess
import sys

import pygame
import pytest

from game.core.files import CODE
from scenes.engine.inputs import Command
from scenes.engine.stack import Scene
from tests.scenes.test_real_window import display, eventually, x11, xdotool  # noqa: F401
from tools.driver import Driver
from tools.pad_player import PadPlayer

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("x11")]


def play():
    """Press buttons as the focus comes and goes, and print the commands that arrive at each stage."""
    driver = Driver((960, 540))
    window = driver.app.window
    heard = []

    class Listener(Scene):
        def handle(self, action):
            if isinstance(action, Command):
                heard.append(action.name)

    def wait_for(is_so):
        eventually(lambda: driver.frames() or is_so())
        driver.frames()

    def report(stage):
        print(f"{stage}:", *heard)
        heard.clear()

    driver.context.stack.push(Listener())
    used = PadPlayer(driver, "xbox")
    unused = PadPlayer(driver, "playstation")
    xdotool("windowfocus", "--sync", window.handle)
    wait_for(lambda: window.focused)
    used.press("a")
    report("focused")

    xdotool("windowfocus", xdotool("search", "--maxdepth", 0, "--name", ""))
    wait_for(lambda: not window.focused)
    used.press("b")
    unused.press("x")
    used.unplug()
    used.plug()
    used.hold("rt")
    report("behind")

    xdotool("windowunmap", "--sync", window.handle)
    wait_for(lambda: driver.context.is_minimised)
    used.release("rt")
    used.press("a", "down")
    report("minimised")

    xdotool("windowmap", "--sync", window.handle, "windowfocus", "--sync", window.handle)
    wait_for(lambda: window.focused)
    unused.press("x")
    report("focused again")
    driver.close()
    pygame.quit()


@pytest.mark.parametrize(
    ("allowed", "without_focus"),
    [(None, ["behind: cancel peek", "minimised: peek_end"]), ("0", ["behind:", "minimised:"])],
    ids=["by default", "switched off"],
)
def test_a_pad_in_use_works_behind_another_window_but_not_when_minimised(monkeypatch, allowed, without_focus):
    monkeypatch.delenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", raising=False)
    if allowed:
        monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", allowed)
    # This process has its windows on the dummy driver.
    command = [sys.executable, "-c", f"from {__name__} import play; play()"]
    done = subprocess.run(command, cwd=CODE, capture_output=True, text=True, timeout=120)
    assert done.stdout.splitlines()[-4:] == ["focused: confirm", *without_focus, "focused again: hint"], done.stderr
