"""What a download is to hold, checked without building one."""

import ast
import sqlite3

from game.core.files import CODE
from tools.package import freeze, licences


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
