"""Runs Windows programs on Linux. `python -m tools.wine [PYTEST ARGUMENT ...]` runs the tests on Windows Python.

It needs Wine, Xvfb and micromamba, and the `package` extra. What it installs stays in the user's cache folder.
"""

import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import platformdirs
from filelock import FileLock

from game.core.errors import BadInput
from game.core.files import CODE

PYTHON_VERSION = "3.12"
CACHE = platformdirs.user_cache_path("sobremesa-wine")
PYTHON = CACHE / "python"
PACKAGES = PYTHON / "Lib" / "site-packages"
TESTS_SECONDS = 3 * 3600

# The first three would offer downloads or change the desktop's menus, and the debugger's dialog would wait for ever.
_LEFT_OUT = "mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d"
# With CI set, a test that lacks a Linux tool would fail. With no bytecode kept, each start of Python takes seconds.
_NOT_INHERITED = ("CI", "PYTHONDONTWRITEBYTECODE", "WAYLAND_DISPLAY")


def windows_path(path: Path) -> str:
    """Return the name that a Windows program under Wine has for a file."""
    return "Z:" + str(path.resolve()).replace("/", "\\")


class Wine:
    """Runs programs in one Wine prefix, on a display of its own."""

    def __init__(self, prefix: Path, display: str) -> None:
        self.prefix = prefix
        inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
        self.environment = inherited | {
            "DISPLAY": display,
            "LANG": "C.UTF-8",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _LEFT_OUT,
            "WINEPREFIX": str(prefix),
        }

    def run(self, *words: str | Path, seconds: float) -> int:
        """Run a program in the checkout, and return its exit status. Raises `BadInput` if it takes too long."""
        command = ["wine", *words]
        pipe = subprocess.PIPE
        # Windows Python can't start under Wine if its output is a file, so the output goes through a pipe.
        process = subprocess.Popen(
            command, cwd=CODE, env=self.environment, stdin=subprocess.DEVNULL, stdout=pipe, stderr=subprocess.STDOUT
        )
        relay = threading.Thread(target=_relay, args=(process.stdout,), daemon=True)
        relay.start()
        try:
            return process.wait(seconds)
        except subprocess.TimeoutExpired:
            process.kill()
            raise BadInput(f"{Path(words[0]).name} was still running under Wine after {seconds:g} seconds") from None
        finally:
            relay.join(1)  # Wine's own services may hold the pipe open.

    def run_python(self, *arguments: str, seconds: float) -> int:
        """Run Windows Python, and return its exit status."""
        return self.run(PYTHON / "python.exe", *arguments, seconds=seconds)

    def close(self) -> None:
        """End every program in this prefix."""
        for flag in ("--kill", "--wait"):
            subprocess.run(["wineserver", flag], env=self.environment, timeout=60)


def _relay(pipe: IO[bytes]) -> None:
    with pipe:
        while chunk := os.read(pipe.fileno(), 4096):
            sys.stdout.buffer.write(chunk)
            sys.stdout.flush()


@contextmanager
def virtual_display() -> Iterator[str]:
    """Run an X server that nobody sees, and give its name."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        try:
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()


@contextmanager
def bare_windows() -> Iterator[Wine]:
    """Give a Wine that acts as Windows 10, with no Python on its path. A second caller waits for the first."""
    if sys.platform != "linux":
        raise BadInput("Wine is used only on Linux")
    if missing := [tool for tool in ("wine", "wineserver", "Xvfb", "micromamba") if not shutil.which(tool)]:
        raise BadInput(f"running Windows programs needs {', '.join(missing)}")
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "lock"), virtual_display() as display:
        wine = Wine(CACHE / "prefix", display)
        try:
            if not (CACHE / "ready").exists():
                _install_python()
                _make_prefix(wine)
                (CACHE / "ready").touch()
            wine.environment["WINEDLLOVERRIDES"] += ";ucrtbase=n,b"
            yield wine
        finally:
            wine.close()


@contextmanager
def windows_python() -> Iterator[Wine]:
    """Give a Wine whose Python has this checkout installed, with the `test` and `package` extras."""
    with bare_windows() as wine:
        # pip would read each dependency's conditions for Linux, and uv reads them for the system that it is told.
        target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION]
        target += ["--python", sys.executable, "--target", str(PACKAGES)]
        _install([sys.executable, "-m", "uv", "pip", "install", "--quiet", *target, "-e", f"{CODE}[test,package]"])
        wine.environment["WINEPATH"] = f"{windows_path(PYTHON)};{windows_path(PYTHON / 'Library' / 'bin')}"
        yield wine


def _install(command: list[str]) -> None:
    if subprocess.run(command, timeout=900).returncode:
        raise BadInput("Windows Python or its packages could not be installed")


def _install_python() -> None:
    shutil.rmtree(PYTHON, ignore_errors=True)
    source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    _install(["micromamba", "create", "--quiet", "--yes", "--prefix", str(PYTHON), *source, f"python={PYTHON_VERSION}"])
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # Only its case tells it from Lib.
    # Both of these call functions that Wine 8 lacks, and Python does without them.
    (PYTHON / "DLLs" / "_wmi.pyd").unlink()
    (PACKAGES / "wine.pth").write_text("import _winapi; vars(_winapi).pop('CopyFile2', None)\n", encoding="utf-8")


def _make_prefix(wine: Wine) -> None:
    shutil.rmtree(wine.prefix, ignore_errors=True)
    if wine.run("wineboot", "--init", seconds=600) or wine.run("winecfg", "-v", "win10", seconds=120):
        raise BadInput(f"Wine could not set up {wine.prefix}")
    wine.close()
    # Windows 10 comes with this C library. Wine 8's own lacks functions that numpy calls.
    library = wine.prefix / "drive_c" / "windows" / "system32" / "ucrtbase.dll"
    library.unlink()
    shutil.copy(PYTHON / library.name, library)


def main() -> int:
    """Run pytest on the slow tests and the rest alike, and return its exit status."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    arguments = ["-m", "not download", "-p", "no:cacheprovider", *sys.argv[1:]]
    try:
        with windows_python() as wine:
            return wine.run_python("-m", "pytest", *arguments, seconds=TESTS_SECONDS)
    except BadInput as error:
        print(f"tools.wine: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
