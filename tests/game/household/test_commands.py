"""`sobremesa records` and `sobremesa import`."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.game.household.support import OLD_FIRST_ID, contents, finish, opened, unpack, win
from tests.support import run

FIGURES = ("rating", "streak", "stars", "arcade_scores", "medals", "puzzle_rating")


def figures(report):
    return {
        (each["id"], each["name"], game): [each["games"][game][name] for name in FIGURES]
        for each in report["profiles"]
        for game in ("spite", "malilla")
    }


def test_records_prints_what_the_screens_showed_without_pygame(home, monkeypatch):
    truth = unpack("db119c4", home)
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = run("records", "--json")
    assert figures(json.loads(done.stdout)) == figures(truth)
    assert ("game.household" in done.stderr, "pygame" in done.stderr) == (True, False)


def test_records_in_words_can_be_printed_in_any_encoding(home, monkeypatch):
    unpack("db119c4", home)
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    lines = run("records").stdout.splitlines()
    assert lines[lines.index("Ana") + 1] == (
        "  Spite & Malice: rating 1143, streak 1, stars 5, best run 5,685, "
        "gold 1, silver 2, bronze 0, puzzle rating 749"
    )
    assert {"Marta (removed)", r"Luc\xeda"} <= set(lines)


def test_an_empty_household_has_no_records():
    assert run("records", "--json").stdout == '{"profiles": []}\n'


def test_records_tells_of_damage_on_standard_error(home):
    with opened(home) as household:
        finish(household, win())
    (home / "household.db").write_text("damaged")
    done = run("records", "--json")
    assert (done.returncode, json.loads(done.stdout)["profiles"][0]["games"]["spite"]["streak"]) == (0, 1)
    assert (done.stderr.count("\n"), "household.damaged-1.db" in done.stderr) == (1, True)


def test_records_refuses_a_newer_database_in_one_line(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "household.db")) as connection:
        connection.execute("PRAGMA user_version = 2")
    done = run("records")
    assert (done.returncode, done.stdout, done.stderr.count("\n"), "newer" in done.stderr) == (2, "", 1, True)


def test_import_says_what_it_added_without_pygame(home, tmp_path, monkeypatch):
    unpack("db119c4", other := tmp_path / "other")
    before = contents(other)
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = run("import", other)
    assert done.stdout == (
        "Added 4 people, 19 results, 20 saved games, 10 arcade runs, 14 daily deals, 10 puzzles, 2 evenings.\n"
    )
    assert ("game.household" in done.stderr, "pygame" in done.stderr) == (True, False)
    assert (run("import", other).stdout, contents(other)) == ("There was nothing new to add.\n", before)
    with opened(home) as household:
        assert household.profile.id == OLD_FIRST_ID


@pytest.mark.parametrize(
    ("name", "cause"), [("none", "can't be read"), ("file", "not a player's"), ("empty", "not a player's")]
)
def test_import_refuses_a_bad_folder_in_one_line(tmp_path, name, cause):
    (tmp_path / "file").touch()
    (tmp_path / "empty").mkdir()
    done = run("import", tmp_path / name)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert (cause in done.stderr, name in done.stderr) == (True, True)
