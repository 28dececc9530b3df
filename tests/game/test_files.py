"""Writing files so that they survive a power failure."""

import errno
import os
import stat
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.core import files
from game.core.files import CODE, home, set_aside, write_atomically

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows can't open a folder, as the other systems do here")


@pytest.fixture
def disk(monkeypatch, tmp_path):
    """Records each flush: how it was asked for, of what, and the saved text at that moment."""
    disk = SimpleNamespace(path=tmp_path / "save.json", draft=tmp_path / "save.tmp", flushes=[], refusal=None)
    disk.path.write_text("old")

    def note(how, descriptor):
        what = "folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file"
        disk.flushes.append((how, what, disk.path.read_text()))

    def fcntl(descriptor, command):
        if disk.refusal:
            raise OSError(disk.refusal, os.strerror(disk.refusal))
        note(command, descriptor)

    monkeypatch.setattr(os, "fsync", lambda descriptor: note("fsync", descriptor))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
    return disk


def pretend(monkeypatch, platform):
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform=platform))


@pytest.mark.parametrize(
    ("platform", "flushes"),
    [
        ("darwin", [("full", "file", "old"), ("full", "folder", "new")]),
        ("linux", [("fsync", "file", "old"), ("fsync", "folder", "new")]),
        ("win32", [("fsync", "file", "old")]),
    ],
)
def test_the_text_reaches_the_disk_before_the_rename_and_the_name_after_it(disk, monkeypatch, platform, flushes):
    pretend(monkeypatch, platform)
    write_atomically(disk.path, "new", disk.draft)
    assert disk.flushes == flushes


def test_a_mac_s_disk_with_no_full_flush_gets_a_plain_one_and_the_log_says_so_once(disk, monkeypatch):
    pretend(monkeypatch, "darwin")
    disk.refusal = errno.ENOTSUP
    write_atomically(disk.path, "new", disk.draft)
    assert disk.flushes == [("fsync", "file", "old"), ("fsync", "folder", "new")]
    assert (home() / "sobremesa.log").read_text().count("F_FULLFSYNC failed") == 1


def test_a_full_flush_that_fails_leaves_the_old_file(disk, monkeypatch):
    pretend(monkeypatch, "darwin")
    disk.refusal = errno.EIO
    with pytest.raises(OSError, match="Input/output"):
        write_atomically(disk.path, "new", disk.draft)
    assert (disk.path.read_text(), disk.draft.exists()) == ("old", False)


def test_a_folder_that_cannot_be_flushed_fails_no_save(disk, monkeypatch):
    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")

    pretend(monkeypatch, "linux")
    monkeypatch.setattr(os, "fsync", fsync)
    write_atomically(disk.path, "new", disk.draft)
    assert disk.path.read_text() == "new"
    assert "flushing a folder failed" in (home() / "sobremesa.log").read_text()


@pytest.mark.parametrize(("held_for", "text"), [(0.95, "new"), (1.05, "old")])
def test_a_file_that_a_virus_scanner_holds_is_waited_for_a_second(disk, monkeypatch, held_for, text):
    waits, replace = [], Path.replace

    def replace_once_free(source, target):
        if sum(waits) < held_for:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(files, "time", SimpleNamespace(sleep=waits.append))
    monkeypatch.setattr(Path, "replace", replace_once_free)
    with pytest.raises(PermissionError) if text == "old" else nullcontext():
        write_atomically(disk.path, "new", disk.draft)
    assert (disk.path.read_text(), disk.draft.exists()) == (text, False)


def test_setting_aside_overwrites_no_earlier_copy_and_leaves_nothing_if_it_fails(tmp_path):
    path = tmp_path / "household.db"
    for number, text in enumerate(("first", "second"), 1):
        path.write_text(text)
        assert set_aside(path) == tmp_path / f"household.damaged-{number}.db"
    with pytest.raises(FileNotFoundError):
        set_aside(path)
    assert [each.read_text() for each in sorted(tmp_path.iterdir())] == ["first", "second"]


def test_no_other_module_flushes_in_its_own_way():
    sources = [path for package in ("game", "scenes") for path in (CODE / package).rglob("*.py")]
    assert [path for path in sources if "fsync(" in path.read_text(encoding="utf-8")] == [CODE / "game/core/files.py"]
