"""Installs what is in dist/, away from the checkout: the Linux archive here, and the Windows installer under Wine."""

import os
import subprocess
import tarfile
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support import require
from tools.package.project import DIST, NAME, TITLE, VERSION
from tools.package.windows import INSTALLER
from tools.phones.table import until
from tools.wine import bare_windows, virtual_display, windows_path


@dataclass
class Installed:
    """A built copy, and how to start it."""

    program: Path
    launcher: list[str]
    environment: dict[str, str]
    name_of: Callable[[Path], str]
    """This returns a file's name as the program would write it."""

    @contextmanager
    def started(self, folder, *arguments, **variables):
        """Run it in that folder, with the player's files in `home` there unless a variable says otherwise."""
        environment = self.environment | {"SOBREMESA_HOME": self.name_of(folder / "home")} | variables
        command = [*self.launcher, self.program, *arguments]
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(command, cwd=folder, env=environment, text=True, **streams)
        with process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, folder, *arguments):
        """Return the exit status, the output and the errors of a command."""
        with self.started(folder, *arguments) as process:
            output, errors = process.communicate(timeout=180)
            return process.returncode, output, errors

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=60).stdout.strip()


def _download(pattern, system):
    found = list(DIST.glob(pattern))
    assert found, f"build it first, with `python -m tools.package {system}`"
    return found[0]


def _as_for_a_player(environment):
    return {name: value for name, value in environment.items() if not name.startswith(("PYTHON", "SDL_VIDEO", "WAYL"))}


@pytest.fixture(scope="module")
def on_linux(tmp_path_factory):
    require("Xvfb", "xdotool")
    folder = tmp_path_factory.mktemp("Juegos de Toña")
    with tarfile.open(_download(f"{NAME}-{VERSION}-linux-*.tar.gz", "linux")) as archive:
        archive.extractall(folder, filter="tar")
    with virtual_display() as display:
        environment = _as_for_a_player(os.environ) | {"DISPLAY": display}
        yield Installed(folder / f"{NAME}-{VERSION}" / NAME, [], environment, str)


@pytest.fixture(scope="module")
def wine():
    require("wine", "Xvfb", "xdotool", "micromamba")
    with bare_windows() as wine:
        yield wine


def user_folder(wine):
    return next(path for path in (wine.prefix / "drive_c" / "users").iterdir() if path.name != "Public")


def install(wine):
    """Run the installer with no questions, and return its exit status."""
    return wine.run(_download(INSTALLER, "windows"), "/S", seconds=300)


def uninstall(wine, program):
    # The uninstaller hands over to a copy of itself, and returns at once.
    assert wine.run(program.with_name("uninstall.exe"), "/S", seconds=120) == 0
    until(lambda: not program.parent.exists())


@pytest.fixture(scope="module")
def on_windows(wine):
    program = user_folder(wine) / "AppData" / "Local" / "Programs" / TITLE / f"{NAME}.exe"
    assert install(wine) == 0
    yield Installed(program, ["wine"], _as_for_a_player(wine.environment), windows_path)
    if program.exists():
        uninstall(wine, program)


@pytest.fixture(params=["linux", "windows"])
def copy(request):
    return request.getfixturevalue(f"on_{request.param}")
