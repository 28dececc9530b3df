"""Measures the window at 1080p: its frames, its screens, its launch, and what it uses while it waits.

It needs a display of at least 1920x1080, such as that of `xvfb-run -s "-screen 0 1920x1080x24"`.
"""

import argparse
import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import pairwise, product
from multiprocessing import get_context
from operator import itemgetter
from pathlib import Path
from threading import Timer
from typing import Any, NamedTuple, TypeVar
from unittest.mock import patch

import psutil
import pygame

import scenes.app.launch  # noqa: F401  # Sets SDL up as the game does.
from game.core.files import CODE
from game.records.setup import GameSetup
from scenes.app.navigation import Navigator
from scenes.ui.context import AppContext, Navigation
from tools.benchmarks.harness import FRAME_MS, SIZE, Section, positive, table
from tools.benchmarks.household import make_large, make_small
from tools.benchmarks.plays import PLAYS, SIX, WAITS
from tools.driver import Driver
from tools.tours import all_tours

FRAMES = 900
"""Each mode is played for this many frames."""
TEN_YEARS = {"stored": 2000, "days": 700, "runs": 200}
"""The usual household has a year of play, which is a tenth of this."""
TOURS = all_tours()
HOUSEHOLDS = ("new", "large")
CLOCKS = {"wall": time.perf_counter, "processor": time.thread_time}

_PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_LAUNCHES = 5
_WAITING_SECONDS = 4
_BARE = """
import pygame, os
pygame.display.init()
window = pygame.Window(size=(1920, 1080))
window.get_surface().fill("green")
window.flip()
os._exit(0)
"""
_MENU = """
import os, scenes.cli, scenes.app.launch, scenes.app.window_place, pygame
class Window(pygame.Window):
    def flip(self):
        super().flip()
        os._exit(0)
pygame.Window = Window
scenes.app.window_place.default_size = lambda: (1920, 1080)
scenes.cli.main([])
"""

T = TypeVar("T")
Row = dict[str, Any]


class _Enough(Exception):
    """Stops a play that has had its frames."""


class Frame(NamedTuple):
    """Holds what one frame cost."""

    ms: float
    scene: str
    is_opening: bool
    """Whether it is the first of a screen that a press asked for. If so, `ms` includes making the screen."""


class Stopwatch:
    """Times each of a driver's frames. A tour may open a screen between frames, and that counts towards the next."""

    def __init__(self, driver: Driver, clock: str, most: int | None = None) -> None:
        self.frames: list[Frame] = []
        self._driver = driver
        self._clock = CLOCKS[clock]
        self._most = most
        self._seconds = 0.0
        self._is_timing = False
        self.shown = driver.top

    @contextmanager
    def running(self) -> Iterator[None]:
        app = self._driver.app
        frame = self._timed(app.frame)
        ways = [(Navigator, name) for name in vars(Navigation) if not name.startswith("_")]
        with ExitStack() as patches, suppress(_Enough):
            for owner, name in [*ways, (AppContext, "open")]:
                patches.enter_context(patch.object(owner, name, self._timed(getattr(owner, name))))
            patches.enter_context(patch.object(app, "frame", lambda dt: self._frame(frame, dt)))
            yield

    def _timed(self, work: Callable[..., T]) -> Callable[..., T]:
        def timed(*args: object, **kwargs: object) -> T:
            if self._is_timing:
                return work(*args, **kwargs)
            self._is_timing = True
            start = self._clock()
            try:
                return work(*args, **kwargs)
            finally:
                self._seconds += self._clock() - start
                self._is_timing = False

        return timed

    def _frame(self, frame: Callable[[float], None], dt: float) -> None:
        if self._driver.top is self.shown:
            self._seconds = 0
        was_asked = self._driver.top is not self.shown or pygame.event.peek(_PRESSES)
        frame(dt)
        top = self._driver.top
        self.frames.append(Frame(1000 * self._seconds, type(top).__name__, bool(was_asked) and top is not self.shown))
        self._seconds = 0
        self.shown = top
        if len(self.frames) == self._most:
            raise _Enough


@contextmanager
def _thinking() -> Iterator[None]:
    """Keep a core busy, like a bot that never stops thinking, since Medium answers at once."""
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as thinker:
        try:
            yield
        finally:
            thinker.kill()


@contextmanager
def _at_the_menu(dt: float = 1 / 60) -> Iterator[Driver]:
    """Open the game, and stay at the menu for as long as a quick player would."""
    with closing(Driver(SIZE)) as driver:
        assert driver.context.canvas.pixels == SIZE, "the display is too small"
        driver.wait(2)
        driver.dt = dt
        yield driver


def _megabytes() -> float:
    return psutil.Process().memory_info().rss / 1e6


def _play(name: str, clock: str) -> list[Row]:
    with _at_the_menu() as driver, _thinking():
        watch = Stopwatch(driver, clock, FRAMES)
        with watch.running():
            PLAYS[name](driver)
        costs = [frame.ms for frame in watch.frames if not frame.is_opening]
        late = sum(cost > FRAME_MS for cost in costs)
        return [{"worst_ms": max(costs), "frames": len(costs), "late": late, "mb": _megabytes()}]


def _tour(name: str, clock: str) -> list[Row]:
    with _at_the_menu(dt=0.25) as driver:
        watch = Stopwatch(driver, clock)
        canvas = driver.context.canvas
        paint = canvas.paint
        speck = pygame.Surface((1, 1))

        def paint_only_new_screens(surface: pygame.Surface) -> bool:
            """Spare the painting of the frames between screens, which is most of a tour's time."""
            if driver.top is watch.shown:
                paint(speck)
                return False
            canvas.forget_painting()
            return paint(surface)

        with watch.running(), patch.object(canvas, "paint", paint_only_new_screens):
            for _ in TOURS[name](driver):
                driver.frames()
    worst: dict[str, float] = {}
    for before, frame in pairwise([Frame(0, "", False), *watch.frames]):
        if frame.is_opening or frame.scene != before.scene:
            worst[frame.scene] = max(frame.ms, worst.get(frame.scene, 0))
    return [{"name": screen, "ms": ms} for screen, ms in worst.items()]


def _wait(name: str, clock: str) -> list[Row]:
    with _at_the_menu() as driver:
        WAITS[name](driver)
        driver.wait(5)
        timer = Timer(_WAITING_SECONDS, driver.app.stop)
        start, used = time.perf_counter(), time.process_time()
        timer.start()
        driver.app.run()
        return [{"share": (time.process_time() - used) / (time.perf_counter() - start)}]


def _play_and_resize(name: str, clock: str) -> list[Row]:
    readings = []
    with _at_the_menu(dt=0.5) as driver:
        for number in range(6):
            game, players = ("malilla", SIX[:4]) if number % 2 else ("spite", SIX)
            driver.sit(GameSetup.of(game, players, {"deals": 1} if number % 2 else {"payoff": 5}, seed=number))
            for step in range(2, -1, -1):
                driver.play_out(moves=1)
                driver.resize((SIZE[0] - step * (70 + number), SIZE[1] - step * 45))
            driver.play_out()
            readings.append(_megabytes())
    return [{"most_mb": max(readings), "mb_after_each": [round(mb) for mb in readings]}]


def compile_the_code() -> None:
    for package in ("game", "scenes", "tools"):
        compileall.compile_dir(CODE / package, quiet=1)  # As installing does.


def _seconds_to_run(program: str, clock: str) -> float:
    def now() -> float:
        return time.perf_counter() if clock == "wall" else sum(os.times()[2:4])

    start = now()
    subprocess.run([sys.executable, "-c", program], cwd=CODE, check=True, stdout=subprocess.DEVNULL)
    return now() - start


def _launch(name: str, clock: str) -> list[Row]:
    runs = [(_seconds_to_run(_BARE, clock), _seconds_to_run(_MENU, clock)) for _ in range(_LAUNCHES)]
    bare, menu = map(statistics.median, zip(*runs, strict=True))
    return [{"times": menu / bare, "seconds": menu, "bare_seconds": bare}]


class Part(NamedTuple):
    """Says how one part of the benchmark is measured and shown."""

    heading: str
    job: Callable[[str, str], list[Row]]
    """Measures one of `names` by a clock."""
    names: Collection[str]
    worst_by: str
    cell: str
    households: Sequence[str] = HOUSEHOLDS


PARTS = {
    "frames": Part(
        "Frames (aim: 99.9% within 16.7 ms, and none over 50)",
        _play,
        PLAYS,
        "worst_ms",
        "{worst_ms:.0f} ms at worst, {late} of {frames} late, {mb:.0f} MB",
    ),
    "screens": Part("From a press to a screen (aim: 100 ms)", _tour, TOURS, "ms", "{ms:.0f} ms"),
    "launch": Part(
        "Launch (aim: 2.5 times a bare window's)",
        _launch,
        ["to the menu"],
        "times",
        "{times:.1f} times: {seconds:.2f} s against {bare_seconds:.2f} s",
    ),
    "waiting": Part("Waiting for a person (aim: 2% of a core)", _wait, WAITS, "share", "{share:.1%} of a core"),
    "memory": Part(
        "Memory (aim: flat, and under 250 MB)",
        _play_and_resize,
        ["six games with resizes"],
        "most_mb",
        "{most_mb:.0f} MB at most, of {mb_after_each}",
        ["large"],
    ),
}


def _in_a_household(home: Path, job: Callable[[str, str], list[Row]], name: str, clock: str) -> list[Row]:
    os.environ["SOBREMESA_HOME"] = str(home)
    return job(name, clock)


def _make_the_large_household(home: Path) -> None:
    make_small(home)
    make_large(home, **TEN_YEARS)
    environment = os.environ | {"SOBREMESA_HOME": str(home)}
    command = [sys.executable, "-m", "scenes", "records"]  # It counts the games into the database.
    subprocess.run(command, cwd=CODE, env=environment, check=True, stdout=subprocess.DEVNULL)


def _rows(part: Part, homes: dict[str, Path], args: argparse.Namespace, failures: list[str]) -> Iterator[Row]:
    """Measure one part in each household. A play or a tour that stops on an error is added to `failures`."""
    names = [name for name in part.names if not args.only or name in args.only]
    for household, name in product([each for each in homes if each in part.households], names):
        # Each has a process and a folder of its own, so that nothing is left in a cache for it.
        with tempfile.TemporaryDirectory() as copy, ProcessPoolExecutor(1, get_context("spawn")) as process:
            shutil.copytree(homes[household], copy, dirs_exist_ok=True)
            job = process.submit(_in_a_household, Path(copy), part.job, name, args.clock)
            if error := job.exception():
                failures.append(f"{name}, in the {household} household: {error!r}")
            else:
                yield from ({"name": name, "household": household} | row for row in job.result())


def _table(part: Part, rows: list[Row], households: Sequence[str], most: int) -> str:
    """Lay a part's rows out worst first, with a column for each household. A screen gets its slowest opening."""
    cells: dict[str, dict[str, str]] = defaultdict(dict)
    for row in sorted(rows, key=itemgetter(part.worst_by), reverse=True):
        cells[row["name"]].setdefault(row["household"], part.cell.format_map(row))
    heading = part.heading if len(cells) <= most else f"{part.heading}: the worst {most} of {len(cells)}"
    lines = [(name, *(row.get(household, "") for household in households)) for name, row in cells.items()]
    return table((heading, *(f"A {household} household" for household in households)), lines[:most])


def _measure(args: argparse.Namespace) -> Iterator[str]:
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    compile_the_code()
    failures: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        homes = {household: Path(folder, household) for household in args.household}
        for home in homes.values():
            home.mkdir()
        if "large" in homes:
            _make_the_large_household(homes["large"])
        for part in map(PARTS.__getitem__, args.part):
            if not (rows := list(_rows(part, homes, args, failures))):
                continue
            yield _table(part, rows, [each for each in homes if each in part.households], args.worst)
            if part is PARTS["frames"]:
                frames, late = (sum(row[count] for row in rows) for count in ("frames", "late"))
                yield f"In all, {1 - late / frames:.2%} of {frames:,} frames are within {FRAME_MS:.1f} ms."
    if failures:
        raise RuntimeError("\n".join(["These stopped on an error:", *failures]))


def _add_flags(parser: argparse.ArgumentParser) -> None:
    names = list(dict.fromkeys(name for part in PARTS.values() for name in part.names))
    parser.add_argument("--part", nargs="+", choices=PARTS, default=list(PARTS), help="by default, all")
    parser.add_argument("--household", nargs="+", choices=HOUSEHOLDS, default=["large"], help="both take twice as long")
    parser.add_argument("--only", nargs="+", choices=names, default=(), metavar="NAME", help=", ".join(names))
    parser.add_argument("--clock", choices=CLOCKS, default="wall", help="a busy machine alters processor time less")
    parser.add_argument("--worst", type=positive, default=16, help="how many rows a table may have")


SECTION = Section(
    "The window",
    f"""Every mode is played for up to {FRAMES} frames at 1080p, while another process keeps a core busy as a thinking
bot would. Every screen of the tours is timed from the press that opens it to its first frame. Each has a fresh process.
A large household has {TEN_YEARS["stored"]:,} games, {TEN_YEARS["days"]} days of both daily deals and
{TEN_YEARS["runs"]} arcade runs. A launch is the median of {_LAUNCHES}, beside a bare pygame window. Times are by the
{{clock}} clock, and the sound goes to SDL's dummy driver.""",
    _measure,
    _add_flags,
)

if __name__ == "__main__":
    SECTION.main()
