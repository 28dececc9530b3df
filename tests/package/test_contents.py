"""What a download is to hold, checked without building one."""

import ast
import sqlite3
import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement

from game.core.errors import BadInput
from game.core.files import CODE
from tools.package import freeze, licences, linux, wheel_libraries


def test_nothing_that_the_game_imports_is_left_out():
    imported = set()
    for path in (path for package in ("game", "scenes") for path in (CODE / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    assert "sqlite3" in imported
    assert not {name for name in imported for unused in freeze._UNUSED_MODULES if f"{name}.".startswith(f"{unused}.")}


def test_sqlite_s_notice_is_included_wherever_its_library_came_from(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(licences, "_of_wheels", lambda files: ())
    notice = tmp_path / licences.FOLDER / f"sqlite-{sqlite3.sqlite_version}" / "NOTICE.txt"
    assert notice in licences.gather([tmp_path / "sqlite3.dll"], tmp_path)
    assert "public domain" in notice.read_text(encoding="utf-8")
    assert not capsys.readouterr().err


@pytest.fixture
def gather(tmp_path, monkeypatch):
    """Gives a way to gather the licences for one file, with no wheel's own."""
    monkeypatch.setattr(licences, "_of_wheels", lambda files: ())
    return lambda name: licences.gather([tmp_path / name], tmp_path)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("site-packages/pygame_ce.libs/libnew-0123abcd.so.1.2", "libnew-0123abcd.so.1.2"),
        ("site-packages/pygame/New.DLL", "New.DLL"),
        ("site-packages/pygame/.dylibs/libnew.1.dylib", "libnew.1.dylib"),
        ("site-packages/prismatoid.libs/libglib-2-1eb48d3f.0.so.0.8800.1", "libglib"),
        ("opt/libstray.so.3", "libstray.so.3"),
    ],
    ids=["new on Linux", "new on Windows", "new on a Mac", "known but not fetched", "from no package"],
)
def test_a_library_with_no_licence_text_fails_the_build(gather, file, cause):
    with pytest.raises(BadInput, match=f"{cause} would be in the download"):
        gather(file)


def test_a_fetched_text_is_included_unless_it_only_points_elsewhere(gather, tmp_path):
    text = wheel_libraries.texts_folder(tmp_path, "libsndfile") / "COPYING"
    text.parent.mkdir(parents=True)
    text.write_text("Please see the file LICENCE.", encoding="utf-8")
    library = "site-packages/pygame_ce.libs/libsndfile-b31f7dcd.so.1.0.37"
    with pytest.raises(BadInput, match="libsndfile"):
        gather(library)
    text.write_text("The terms. " * 100, encoding="utf-8")
    assert tmp_path / licences.FOLDER / "libraries" / "libsndfile" / "COPYING" in gather(library)


def test_every_library_in_the_installed_wheels_has_a_known_licence():
    files = [file.name for name in ("pygame-ce", "numpy") for file in metadata.files(name)]
    assert {"sdl2", "harfbuzz"} <= {project for name in files for project in wheel_libraries.projects_of(name)}


def test_the_oldest_glibc_is_the_newest_that_any_needed_file_asks_for(tmp_path):
    asked = {"sobremesa": 14, "files/libpython3.11.so.1.0": 28, "files/a.abi3.so": 3, "prismatoid.libs/libgio.so.0": 34}
    for name, minor in asked.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(f"\0GLIBC_2.2.5\0GLIBC_2.{minor}\0".encode())
    assert linux.oldest_glibc(tmp_path) == "2.28"


@pytest.mark.parametrize(
    ("platform", "machine", "is_installed"),
    [
        ("win32", "AMD64", True),
        ("win32", "ARM64", True),
        ("darwin", "arm64", True),
        ("darwin", "x86_64", True),
        ("win32", "x86", False),
        ("linux", "x86_64", False),
        ("linux", "armv7l", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_prismatoid_is_required_only_where_it_has_a_wheel(platform, machine, is_installed):
    needed = tomllib.loads((CODE / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    (prismatoid,) = [each for each in map(Requirement, needed) if each.name == "prismatoid"]
    assert prismatoid.marker.evaluate({"sys_platform": platform, "platform_machine": machine}) == is_installed
