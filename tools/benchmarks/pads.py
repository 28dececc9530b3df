"""What the controller layer costs, at launch and at rest: `python -m tools.benchmarks.pads`."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from unittest.mock import patch

import pygame
from pygame._sdl2 import controller

import scenes.app.launch  # noqa: F401  # Sets SDL up as the game does.
from game.records.setup import GameSetup
from scenes.engine.pads import Pads
from tools.driver import Driver
from tools.virtual_pads import VirtualPad

ROUNDS = 3
SECONDS = 5

_LAUNCH = """
import os, time
began = time.perf_counter()
import scenes.cli, scenes.app.launch
from scenes.engine.pads import Pads
start = Pads.start

def timed(pads):
    shown = time.perf_counter()
    start(pads)
    print(shown - began, time.perf_counter() - shown, flush=True)
    os._exit(0)

Pads.start = timed
scenes.cli.main([])
"""


def launch() -> None:
    runs = [subprocess.check_output([sys.executable, "-c", _LAUNCH]).split() for _ in range(9)]
    shown, started = (1000 * statistics.median(float(run[i]) for run in runs) for i in (0, 1))
    print(f"the menu shows after {shown:.0f} ms, and the controller layer then takes {started:.0f} ms to start")


def _share_of_a_core(pads: int | None) -> float:
    """Measure the processor time at a table that waits for a person. `None` never starts the controller layer."""
    with ExitStack() as stack:
        stack.callback(pygame.joystick.quit)
        stack.callback(controller.quit)
        if pads is None:
            stack.enter_context(patch.object(Pads, "start", lambda pads: None))
        driver = stack.enter_context(closing(Driver()))
        driver.sit(GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=7))
        for pad in [stack.enter_context(closing(VirtualPad(driver.frames))) for _ in range(pads or 0)][:1]:
            pad.press("right")
        driver.await_turn()
        driver.wait(5)
        app = driver.app
        frame = driver.app.frame
        start = time.perf_counter()
        used = time.process_time()
        app.frame = lambda dt: frame(dt) if time.perf_counter() < start + SECONDS else app.stop()  # type: ignore[method-assign]
        app.run()
        return (time.process_time() - used) / (time.perf_counter() - start)


def idle() -> None:
    cases = {"without the controller layer": None, "with it, and no pad": 0, "with four virtual pads": 4}
    rounds = [[_share_of_a_core(pads) for pads in cases.values()] for _ in range(ROUNDS)]
    for name, shares in zip(cases, zip(*rounds, strict=True), strict=True):
        print(f"waiting for a person, {name}: {statistics.median(shares):.1%} of a core")


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["SOBREMESA_HOME"] = home
        launch()
        idle()
