"""Collects the licence of everything in a download, a folder for each project, under `licences/`."""

import hashlib
import io
import json
import re
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import tarfile
import tomllib
import urllib.request
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path, PurePosixPath

from game.core.errors import BadInput

FOLDER = "licences"

_NOTICE = re.compile(r"(^|/)(licen[cs]e|copying|notice|lgpl)", re.IGNORECASE)
_SQLITE_NOTICE = Path(__file__).with_name("sqlite_notice.txt")
"""SQLite has no licence, so not every copy of it comes with a file to take."""
_PYTHON_HOME = Path(sys.base_prefix)
_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))

Notices = dict[str, Path]
"""The files of one project, each under the name that it is to have in the download."""


def is_from_a_wheel(source: Path) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(source.parts)


def fetch_pygames(version: str, work: Path) -> None:
    """Add the licences of SDL and the other libraries in pygame-ce's wheels. Only its source archive has them."""
    # uv asks whichever package index this machine is set up to use.
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-deps", "--format", "pylock.toml", "-"]
    answer = subprocess.run(command, input=f"pygame-ce=={version}", stdout=subprocess.PIPE, text=True, timeout=600)
    if answer.returncode:
        raise BadInput("can't find pygame-ce's source archive, which holds its libraries' licences")
    source = tomllib.loads(answer.stdout)["packages"][0]["sdist"]
    try:
        with urllib.request.urlopen(source["url"], timeout=180) as response:
            content = response.read()
    except OSError as error:
        raise BadInput(
            f"can't fetch pygame-ce's source archive, which holds its libraries' licences: {error}"
        ) from None
    if hashlib.sha256(content).hexdigest() != source["hashes"]["sha256"]:
        raise BadInput("pygame-ce's source archive does not match its checksum")
    folder = work / FOLDER / "pygame-ce-libraries"
    folder.mkdir(parents=True)
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        for member in archive:
            path = PurePosixPath(member.name)
            if path.parts[1:-1] == ("docs", "licenses") and (file := archive.extractfile(member)):
                (folder / path.name).write_bytes(file.read())
    if not any(folder.iterdir()):
        raise BadInput("pygame-ce's source archive no longer has its libraries' licences in docs/licenses")


def gather(sources: Iterable[Path], work: Path) -> list[Path]:
    """Copy the licences of the projects that these files came from, and return every file in the folder."""
    files = {source.resolve() for source in sources}
    projects = {f"python-{sysconfig.get_python_version()}": _of_python()}
    projects[f"sqlite-{sqlite3.sqlite_version}"] = {"NOTICE.txt": _SQLITE_NOTICE}
    projects |= dict(_of_wheels(files))
    libraries = {file for file in files if not is_from_a_wheel(file) and file.suffix != ".py"}
    projects |= dict(_of_libraries({file for file in libraries if "sqlite3" not in file.name}))
    for project, notices in projects.items():
        if not notices:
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


def _of_libraries(libraries: set[Path]) -> Iterator[tuple[str, Notices]]:
    """Give the licences of the libraries that Python itself needs, from whichever package manager installed them."""
    left = set(libraries)
    for record in (_PYTHON_HOME / "conda-meta").glob("*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        held = left.intersection(_PYTHON_HOME.resolve() / name for name in package["files"])
        folder = Path(package.get("extracted_package_dir", "")) / "info" / "licenses"
        if held and package["name"] != "python":
            yield f"{package['name']}-{package['version']}", {path.name: path for path in folder.glob("*")}
        left -= held
    for library in sorted(left):
        if package := _debian_package(library):
            yield package, {path.name: path for path in Path("/usr/share/doc", package).glob("copyright")}
        elif not library.is_relative_to(_PYTHON_HOME.resolve()):  # Python's own licence covers what comes with it.
            print(f"tools.package: no licence was found for {library}; add it before you publish", file=sys.stderr)


def _debian_package(library: Path) -> str | None:
    if not shutil.which("dpkg-query"):
        return None
    # Debian may have recorded it under /lib, where it is now found under /usr/lib.
    pattern = "*" + library.as_posix().removeprefix("/usr")
    found = subprocess.run(["dpkg-query", "--search", pattern], capture_output=True, text=True)
    return found.stdout.partition(":")[0] or None
