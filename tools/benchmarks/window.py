"""Frames, idling, memory and launch in a real 1080p window: `python -m tools.benchmarks.window [PART ...]`."""

import argparse
import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial

import psutil
import pygame

import scenes.app.launch  # noqa: F401  # Sets SDL up as the game does.
from game.core.files import CODE
from game.modes.arcade.mode import ArcadeMode, new_run
from game.records.setup import GameSetup
from scenes.engine import pictures
from scenes.modes.arcade.lobby import Summary
from tools.driver import Driver
from tools.tours.arcade import play_round

SIZE = (1920, 1080)
BUDGET = 1000 / 60
FRAMES = 3600
SIX = ("human", *["medium"] * 5)

_BARE = """
import pygame, os
pygame.display.init()
window = pygame.Window(size=(1920, 1080))
window.get_surface().fill("green")
window.flip()
os._exit(0)
"""
MENU = """
import os, sys, scenes.cli, scenes.app.launch, scenes.app.window as app
app.window_place.default_size = lambda: (1920, 1080)
app.App.run = lambda self: (self.frame(0), os._exit(0))
scenes.cli.main([])
"""


class _Enough(Exception):
    pass


@contextmanager
def _thinking() -> Iterator[None]:
    """Keep a core busy, like a bot that never stops thinking, since Medium answers at once."""
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as thinker:
        try:
            yield
        finally:
            thinker.kill()


def _play_a_game(setup: GameSetup, driver: Driver) -> None:
    driver.sit(setup)
    driver.play_out(by="drag")


def _start_a_run(game: str, driver: Driver) -> None:
    household = driver.context.household
    driver.context.navigation.open(ArcadeMode(household, new_run(household, game, household.profile, seed=7)))


def _play_a_run(game: str, driver: Driver) -> None:
    _start_a_run(game, driver)
    while not isinstance(driver.top, Summary):
        play_round(driver, 0.5)
        if not isinstance(driver.top, Summary):
            driver.key(pygame.K_RETURN)


def _frame_costs(play: Callable[[Driver], None], is_naive: bool) -> list[tuple[float, bool]]:
    """Return each frame's milliseconds from the first of the deal on, and whether any card was moving in it."""
    costs: list[tuple[float, bool]] = []
    with closing(Driver(SIZE)) as driver, _thinking():
        frame = driver.app.frame
        canvas = driver.context.canvas

        def timed(dt: float) -> None:
            if is_naive:
                pictures.cached_briefly.empty(SIZE)
                driver.app.repaint()
            start = time.perf_counter()
            frame(dt)
            costs.append((1000 * (time.perf_counter() - start), driver.table.client.piles.is_travelling))
            if len(costs) == FRAMES:
                raise _Enough

        assert canvas.pixels == SIZE
        driver.wait(1)
        driver.app.frame = timed  # type: ignore[method-assign]
        try:
            play(driver)
        except _Enough:
            return costs
    raise RuntimeError("the game ended too soon")


def frames() -> None:
    plays = {
        "spite, 6 seats": partial(_play_a_game, GameSetup.of("spite", SIX, seed=7)),
        "malilla": partial(_play_a_game, GameSetup.of("malilla", SIX[:4], seed=7)),
        **{f"{game}, arcade": partial(_play_a_run, game) for game in ("spite", "malilla")},
    }
    for title, play in plays.items():
        ours, naive = (_frame_costs(play, is_naive) for is_naive in (False, True))
        costs = sorted(cost for cost, _ in ours)
        print(
            f"{title}: {sum(cost <= BUDGET for cost in costs) / len(costs):.2%} of {FRAMES} "
            f"frames fit the budget (99th percentile {costs[int(0.99 * len(costs))]:.1f} ms, worst {costs[-1]:.1f} ms)"
        )
        for name, counts in (("all frames", (False, True)), ("frames with cards moving", (True,))):
            mean, base = (statistics.mean(c for c, moving in run if moving in counts) for run in (ours, naive))
            print(f"  {name}: mean {mean:.2f} ms against {base:.2f} ms redrawn naively, a share of {mean / base:.2f}")


def idle() -> None:
    for title, is_arcade in (("waiting for a person, music playing", False), ("the same in the arcade", True)):
        print(f"{title}: {_idle_share(is_arcade):.1%} of a core")


def _idle_share(is_arcade: bool) -> float:
    with closing(Driver(SIZE)) as driver:
        _start_a_run("spite", driver) if is_arcade else driver.sit(GameSetup.of("spite", SIX, seed=7))
        driver.play_out(moves=3)
        driver.await_turn()
        driver.wait(5)
        frame = driver.app.frame
        start = time.perf_counter()
        used = time.process_time()
        driver.app.frame = lambda dt: frame(dt) if time.perf_counter() < start + 15 else driver.app.stop()  # type: ignore[method-assign]
        driver.app.run()
        return (time.process_time() - used) / (time.perf_counter() - start)


def memory() -> None:
    process = psutil.Process()
    readings = []
    with closing(Driver(SIZE, dt=0.1)) as driver:
        for number in range(10):
            game, players = ("malilla", SIX[:4]) if number % 2 else ("spite", SIX)
            driver.sit(GameSetup.of(game, players, {} if number % 2 else {"payoff": 10}, seed=number))
            for step in range(4, -1, -1):
                driver.play_out(moves=1)
                driver.resize((SIZE[0] - step * (70 + number), SIZE[1] - step * 45))
            driver.play_out()
            readings.append(process.memory_info().rss / 1e6)
        print("MB after each of ten games, with five resizes in each:", *(f"{mb:.0f}" for mb in readings))
        readings = []
        driver.after_frame = lambda: readings.append(process.memory_info().rss / 1e6)
        for game in ("spite", "malilla"):
            _play_a_run(game, driver)
    print(f"MB in any frame of two arcade runs after those: {min(readings):.0f} to {max(readings):.0f}")


def seconds_to_run(program: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", program], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def compile_the_code() -> None:
    for package in ("game", "scenes"):
        compileall.compile_dir(CODE / package, quiet=1)  # As installing does.


def launch() -> None:
    compile_the_code()
    runs = [(seconds_to_run(_BARE), seconds_to_run(MENU)) for _ in range(9)]
    bare, menu = map(statistics.median, zip(*runs, strict=True))
    print(f"launch to the menu: {menu:.2f} s, against {bare:.2f} s for a bare window, {menu / bare:.1f} times")


PARTS: dict[str, Callable[[], None]] = {part.__name__: part for part in (launch, frames, idle, memory)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default, all")
    parts = parser.parse_args().parts or list(PARTS)
    for name in sorted(set(parts) - PARTS.keys()):
        parser.error(f"there is no part called {name!r}")
    if len(parts) == 1:
        with tempfile.TemporaryDirectory() as home:
            os.environ["SOBREMESA_HOME"] = home
            PARTS[parts[0]]()
    else:
        for name in parts:  # Each in a fresh process, as a player's game is.
            subprocess.run([sys.executable, "-m", "tools.benchmarks.window", name], check=True)


if __name__ == "__main__":
    main()
