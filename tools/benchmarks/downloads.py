"""Times a built copy's launch against that of the same game under Python."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import median

from game.core.files import CODE
from tools import wine
from tools.benchmarks.harness import Section, positive, table
from tools.benchmarks.window import compile_the_code
from tools.package.freeze import frozen_folder
from tools.package.project import NAME, WORK

Command = list[str | Path]


def _seconds_to_the_menu(command: Command, environment: Mapping[str, str]) -> float:
    """Return how long the first frame takes to come. SDL's dummy driver writes it to a file."""
    with tempfile.TemporaryDirectory() as folder:
        variables = {"SOBREMESA_HOME": "home", "SDL_VIDEO_DUMMY_SAVE_FRAMES": "1"}
        variables |= dict.fromkeys(("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"), "dummy")
        pipe = subprocess.PIPE
        start = time.perf_counter()
        with subprocess.Popen(
            command, cwd=folder, env={**environment, **variables}, stdin=pipe, stdout=pipe, stderr=pipe
        ) as game:
            try:
                while not any(Path(folder).glob("*.bmp")):
                    if game.poll() is not None:
                        raise RuntimeError(f"{command} ended before its first frame")
                    time.sleep(0.005)
                return time.perf_counter() - start
            finally:
                game.kill()


def _compare(built: Command, python: Command, environment: Mapping[str, str], runs: int) -> list[str]:
    commands = built, [*python, "-m", "scenes"]
    times = [[_seconds_to_the_menu(command, environment) for command in commands] for _ in range(runs)]
    return [f"{median(seconds):.2f} s" for seconds in zip(*times, strict=True)]


def _launches(system: str, runs: int) -> list[str]:
    folder = frozen_folder(WORK / system)
    if system == "linux":
        compile_the_code()
        return _compare([folder / NAME], [sys.executable], os.environ | {"PYTHONPATH": str(CODE)}, runs)
    with wine.windows_python() as windows:
        # Wine's own start would otherwise be in every figure.
        subprocess.run(["wineserver", "--persistent"], env=windows.environment, check=True)
        windows.run_python("-m", "compileall", "-q", "game", "scenes", seconds=600)
        environment = windows.environment | {"PYTHONPATH": wine.windows_path(CODE)}
        return _compare(["wine", folder / f"{NAME}.exe"], ["wine", wine.PYTHON / "python.exe"], environment, runs)


def _measure(args: argparse.Namespace) -> Iterator[str]:
    rows = [(system, *_launches(system, args.runs)) for system in args.systems]
    yield table(("Launch to the menu", "The download", "Baseline: under Python"), rows)


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--systems", nargs="+", choices=("linux", "windows"), default=["linux"])
    parser.add_argument("--runs", type=positive, default=15)


SECTION = Section(
    "The downloads",
    """The program that `python -m tools.package SYSTEM` has built is timed to its first frame, turn about with the same
game under Python, on SDL's dummy drivers. A figure is the median of {runs}. The one for Windows runs under Wine, where
opening each file is slow.""",
    _measure,
    _add_flags,
    is_long=True,
)

if __name__ == "__main__":
    SECTION.main()
