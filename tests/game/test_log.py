"""The log in the player's folder."""

import errno
import logging
import os
import subprocess
import sys
from unittest import mock

import pytest

from game.core.files import CODE, LOG_BYTES, log_path

warn = logging.getLogger("game.example").warning


def run_another_copy(code):
    start = "import logging; from game.core.files import start_logging; start_logging()"
    done = subprocess.run([sys.executable, "-c", f"{start}; {code}"], cwd=CODE, capture_output=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def messages(path):
    return [line.partition(": ")[2] for line in path.read_text(encoding="utf-8").splitlines()]


def test_the_folder_is_made_by_the_first_warning(home):
    run_another_copy("logging.getLogger('game').info('nothing is wrong')")
    assert not home.exists()
    run_another_copy(r"logging.warning('To\xf1a \ud800')")
    assert messages(log_path()) == ["Toña \\ud800"]


def test_only_the_latest_two_files_are_kept(home):
    for letter in "abc":
        warn(letter * (LOG_BYTES * 2 // 3))
    assert {path.name: messages(path)[0][0] for path in home.iterdir()} == {
        "sobremesa.log.1": "b",
        "sobremesa.log": "c",
    }


def test_one_copy_follows_the_log_when_another_rotates_it(home):
    warn("a" * (LOG_BYTES - 100))
    run_another_copy("logging.warning('b' * 100)")
    warn("c")
    assert messages(log_path()) == ["b" * 100, "c"]


def test_a_log_that_windows_will_not_rename_is_added_to():
    warn("a" * (LOG_BYTES - 100))
    with mock.patch("os.rename", side_effect=PermissionError(errno.EACCES, "It is open in another program")):
        warn("b" * 100)
    assert [message[0] for message in messages(log_path())] == ["a", "b"]


@pytest.mark.parametrize("blocked", ["folder", "file"])
def test_a_log_that_cannot_be_opened_is_silent(home, blocked):
    home.touch() if blocked == "folder" else log_path().mkdir(parents=True)
    run_another_copy("logging.warning('lost')")


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="only Linux has a device that is always full")
def test_a_full_disk_is_silent_and_the_log_goes_on_after_it(home):
    home.mkdir()
    log_path().symlink_to("/dev/full")
    run_another_copy("logging.warning('lost')")
    warn("lost")
    log_path().unlink()
    warn("kept")
    assert messages(log_path()) == ["kept"]
