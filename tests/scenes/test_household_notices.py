"""Dropping a folder on the window, and what the window says when the household's files are in trouble."""

import re
import shutil
import sqlite3
from contextlib import closing

import pygame
import pytest

from game.core.phrases import Translator
from game.household.profiles import Profile
from tests.scenes.disk import full_disk
from tests.support import SAMPLES
from tools.driver import Driver

ENGLISH = re.compile(r"\b(the|is|it|its|was|not|from|newer|file|line|of|expected|got|missing|space|disk)\b", re.I)


def drop(driver, path):
    """Return what the window then has to say."""
    driver.context.notices.clear()
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(path)))
    driver.app.frame(0)
    while not driver.context.household.is_idle:
        driver.app.frame(0)
    return [driver.context.say(notice) for notice in driver.context.notices]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_dropped_folder_is_imported_once_and_left_as_it_is(driver, words, tmp_path):
    shutil.unpack_archive(SAMPLES / "household-db119c4.zip", other := tmp_path / "other")
    before = contents(other)
    (told,) = drop(driver, other)
    assert told.startswith("Added 4 people, ") and told in " ".join(words())
    assert driver.context.household.games.count() == len(list(other.glob("games/*.json")))
    assert drop(driver, other) == ["There was nothing new to add."]
    assert contents(other) == before


@pytest.mark.parametrize("name", ["photos", "photos/cat.png"])
def test_a_dropped_file_or_a_wrong_folder_says_why_it_is_not_imported(driver, tmp_path, name):
    (tmp_path / "photos").mkdir()
    (tmp_path / "photos" / "cat.png").touch()
    (told,) = drop(driver, tmp_path / name)
    assert told.startswith((tmp_path / name).name) and "it is not a folder of Sobremesa's records" in told
    assert not driver.context.household.profiles.all()


def assert_is_spanish(notices):
    said = [Translator("es")(notice) for notice in notices]
    assert said and not [words for words in said if ENGLISH.search(words)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("settings.json", "{"),
        ("settings.json", '{"version": 99}'),
        ("household.db", "Nada. " * 999),
        ("profiles/a1.json", '{"name": 5}'),
        ("profiles/a1.json", '{"version": 99}'),
        ("progress.jsonl", '{"version": 1, "id'),
        ("evening.json", "[]"),
        ("runs/spite-a1.json", ""),
    ],
    ids=lambda value: value[:16],
)
def test_a_notice_of_a_bad_file_holds_no_english(home, name, content):
    (home / name).parent.mkdir(parents=True, exist_ok=True)
    (home / name).write_text(content, encoding="utf-8")
    with closing(Driver((320, 240))) as driver:
        assert_is_spanish(driver.context.notices)


def test_a_notice_of_a_newer_database_holds_no_english(home):
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / "household.db")) as database:
        database.execute("PRAGMA user_version = 99")
    with closing(Driver((320, 240))) as driver:
        assert_is_spanish(driver.context.notices)


def test_notices_of_games_that_will_not_open_a_full_disk_and_a_failed_import_hold_no_english(driver, home):
    drop(driver, home / "nada")
    (home / "games").mkdir()
    for number, content in enumerate(('{"version": 99}', '{"version": 1, "mov', "")):
        (path := home / "games" / f"{number}.json").write_text(content, encoding="utf-8")
        driver.resume(path)
    with full_disk():
        driver.context.save_profile(Profile("b2", "Sam"))
        driver.context.change(music=1)
    assert len(driver.context.notices) == 6
    assert_is_spanish(driver.context.notices)
