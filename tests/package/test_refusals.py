"""What `python -m tools.package` says when it can't build."""

import sys

import pytest

from tools.package import __main__ as command


@pytest.fixture
def refusal(monkeypatch, capsys, tmp_path):
    def ask(system, platform):
        with monkeypatch.context() as patch:
            patch.setattr(command, "WORK", tmp_path / "build")
            patch.setattr(command, "DIST", tmp_path / "dist")
            patch.setattr(sys, "argv", ["package", system])
            patch.setattr(sys, "platform", platform)
            assert command.main() == 2
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return ask


@pytest.mark.parametrize(
    ("system", "platform", "cause"),
    [
        ("macos", "linux", "only on a Mac"),
        ("macos", "win32", "only on a Mac"),
        ("linux", "darwin", "only on Linux"),
        ("windows", "darwin", "only on Windows, or on Linux with Wine"),
    ],
)
def test_the_wrong_system_gets_one_line(refusal, system, platform, cause):
    assert cause in refusal(system, platform)


def test_a_missing_extra_is_named(refusal, monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    assert ".[package]" in refusal("linux", "linux")


def test_a_missing_nsis_is_named_before_anything_is_built(refusal, monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda name: name)
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    assert "needs NSIS" in refusal("windows", "linux")
