"""Collects the licence of everything in a download, a folder for each project, under `licences/`."""

import json
import re
import shutil
import sqlite3
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from game.core.errors import BadInput
from tools.package import debian, wheel_libraries

FOLDER = "licences"

_NOTICE = re.compile(r"(^|/)(licen[cs]e|copying|notice|lgpl)", re.IGNORECASE)
_SQLITE_NOTICE = wheel_libraries.NOTICES / "sqlite.txt"
"""SQLite has no licence, so not every copy of it comes with a file to take."""
_PYTHON_HOME = Path(sys.base_prefix)
_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
_SHARED_PREFIXES = (Path("/usr"), Path("/usr/local"))
_SHORTEST_TEXT = 400
"""A file of fewer bytes than this only says where the licence is."""

Notices = dict[str, Path]
"""The files of one project, each under the name that it is to have in the download."""


def is_from_a_wheel(source: Path) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(source.parts)


def gather(sources: Iterable[Path], work: Path) -> list[Path]:
    """Copy the licences of the projects that these files came from, and return every file in the folder.

    Raises `BadInput` if any has none.
    """
    files = {source.resolve() for source in sources}
    projects = {f"python-{sysconfig.get_python_version()}": _of_python()}
    projects[f"sqlite-{sqlite3.sqlite_version}"] = {"NOTICE.txt": _SQLITE_NOTICE}
    projects |= dict(_of_wheels(files))
    projects |= dict(_of_libraries_in_wheels(filter(is_from_a_wheel, files), work))
    libraries = {file for file in files if not is_from_a_wheel(file) and file.suffix != ".py"}
    projects |= dict(_of_libraries({file for file in libraries if "sqlite3" not in file.name}))
    for project, notices in projects.items():
        if not any(source.stat().st_size >= _SHORTEST_TEXT for source in notices.values()):
            raise BadInput(f"{project} would be in the download, and no licence of it can be found")
        for name, source in notices.items():
            copy = work / FOLDER / project / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
    return sorted(path for path in (work / FOLDER).rglob("*") if path.is_file())


def _of_python() -> Notices:
    places = (_STANDARD_LIBRARY / "LICENSE.txt", _PYTHON_HOME / "LICENSE.txt", _PYTHON_HOME / "LICENSE_PYTHON.txt")
    return {place.name: place for place in places if place.is_file()}


def _of_wheels(files: set[Path]) -> Iterator[tuple[str, Notices]]:
    """Give the licences of each installed package that has one of these files, and of PyInstaller's launcher."""
    for package in metadata.distributions():
        root = Path(str(package.locate_file(""))).resolve()
        held = {path.as_posix(): root / path for path in package.files or ()}
        is_used = is_from_a_wheel(root) and not files.isdisjoint(held.values())
        if is_used or package.name.lower() == "pyinstaller":
            texts = [name for name in held if _NOTICE.search(name) and not name.endswith((".py", ".pyc"))]
            # Long paths fail on Windows, so the folder that every name begins with is left out.
            notices = {re.sub(r"^[^/]*/(licenses/)?", "", name): held[name] for name in texts}
            yield f"{package.name}-{package.version}", notices


def _of_libraries_in_wheels(files: Iterable[Path], work: Path) -> Iterator[tuple[str, Notices]]:
    for project in {project for file in files for project in wheel_libraries.projects_of(file.name)}:
        yield (
            f"libraries/{project}",
            {path.name: path for path in wheel_libraries.texts_folder(work, project).glob("*")},
        )


def _of_libraries(libraries: set[Path]) -> Iterator[tuple[str, Notices]]:
    """Give the licences of the libraries that Python itself needs, from whichever package manager installed them."""
    left = set(libraries)
    for record in (_PYTHON_HOME / "conda-meta").glob("*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        held = left.intersection(_PYTHON_HOME.resolve() / name for name in package["files"])
        folder = Path(package.get("extracted_package_dir", "")) / "info" / "licenses"
        if held and package["name"] != "python":
            yield (
                f"{package['name']}-{package['version']}",
                {path.name: path for path in folder.rglob("*") if path.is_file()},
            )
        left -= held
    for library in sorted(left):
        if package := debian.package_of(library):
            yield package, {path.name: path for path in debian.licence_files(package)}
        elif not _comes_with_python(library):
            yield str(library), {}


def _comes_with_python(library: Path) -> bool:
    """Say whether Python's own licence covers a file. A Python in /usr shares that folder with everything else."""
    if _PYTHON_HOME in _SHARED_PREFIXES:
        return "lib-dynload" in library.parts or library.name.startswith("libpython")
    return library.is_relative_to(_PYTHON_HOME.resolve())
