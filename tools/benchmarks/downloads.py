"""A built copy's launch against that of the same game under Python: `python -m tools.benchmarks.downloads SYSTEM`.

Build it first, with `python -m tools.package SYSTEM`. The Windows one runs under Wine.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from statistics import median

from game.core.files import CODE
from tools import wine
from tools.benchmarks.window import compile_the_code
from tools.package.freeze import frozen_folder
from tools.package.project import NAME, WORK

RUNS = 15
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


def _compare(built: Command, python: Command, environment: Mapping[str, str]) -> None:
    commands = built, [*python, "-m", "scenes"]
    runs = [[_seconds_to_the_menu(command, environment) for command in commands] for _ in range(RUNS)]
    ours, baseline = map(median, zip(*runs, strict=True))
    print(f"launch to the menu: {ours:.2f} s, against {baseline:.2f} s under Python, {ours / baseline:.2f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=("linux", "windows"))
    system = parser.parse_args().system
    folder = frozen_folder(WORK / system)
    if system == "linux":
        compile_the_code()
        _compare([folder / NAME], [sys.executable], os.environ | {"PYTHONPATH": str(CODE)})
        return
    with wine.windows_python() as windows:
        # Wine's own start would otherwise be in every figure.
        subprocess.run(["wineserver", "--persistent"], env=windows.environment, check=True)
        windows.run_python("-m", "compileall", "-q", "game", "scenes", seconds=600)
        environment = windows.environment | {"PYTHONPATH": wine.windows_path(CODE)}
        _compare(["wine", folder / f"{NAME}.exe"], ["wine", wine.PYTHON / "python.exe"], environment)


if __name__ == "__main__":
    main()
