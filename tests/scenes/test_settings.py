import errno
import json
import os
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pygame
import pytest
from filelock import FileLock
from hypothesis import given
from hypothesis import strategies as st

from game.core.phrases import Translator
from game.records.settings import OPTIONS, LineUp, Member, Settings, SettingsFile
from game.records.setup import Seat, profile_ids
from scenes.sheets.settings import SettingsPage
from scenes.ui.context import system_language
from scenes.ui.widgets import Choice
from tests.support import SAMPLES, damage, torn
from tools.driver import Driver

SAMPLE = (SAMPLES / "settings-1.json").read_text(encoding="utf-8")
STORED = Settings(
    *(3, 0, True, "fast", "long", True, "french", True, "auto", "agave", "cloth", True, "es"),
    shared_line_ups={
        "spite": LineUp(
            ("human", "easy", "human"),
            ("Toña", "", "Мария"),
            {"payoff": 10, "cutthroat": True},
            "brisk",
            "bank",
            "peek",
        )
    },
    company=tuple(Member(profile_ids([Seat("human", name)])[0]) for name in ("Toña", "Мария")),
    tried=("malilla",),
    fixed_seats=False,
    profile=profile_ids([Seat("human", "Toña")])[0],
)


def store(home, data):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_bytes(data if isinstance(data, bytes) else data.encode())


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE,
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace('"fast"', '" FAST "').replace('"music"', '"Music"').replace("3,", '"3",').replace("0,", "0.0,"),
    ],
    ids=["clean", "windows", "utf-16", "typed"],
)
def test_version_1_opens_whole_however_it_was_saved(home, data):
    store(home, data)
    assert SettingsFile().load() == (STORED, None)


def test_version_2_opens_whole_and_is_written_back_the_same(home):
    sample = (SAMPLES / "settings-2.json").read_text(encoding="utf-8")
    store(home, sample)
    settings, notice = SettingsFile().load()
    assert (notice, settings.one_click, settings.table_talk, settings.learned) == (None, True, False, ("spite",))
    assert [seat.profile or seat.character for seat in settings.shared_line_ups["spite"].seats] == ["a1", "ines", "b2"]
    assert settings.company == (Member("a1"), Member("b2", "phone"))
    (home / "settings.json").unlink()
    SettingsFile().save(settings)
    written = (home / "settings.json").read_text(encoding="utf-8")
    assert written.replace(',\n      "strengths": []', "") == sample


@pytest.mark.parametrize("is_fixed", [False, True])
def test_seats_stay_put_in_new_settings_and_as_they_were_in_old_ones(home, is_fixed):
    assert SettingsFile().load()[0].fixed_seats
    store(home, f'{{"version": 2, "fixed_seats": {str(is_fixed).lower()}}}')
    assert SettingsFile().load()[0].fixed_seats == is_fixed


def test_settings_are_kept_between_runs(home):
    assert SettingsFile().load() == (Settings(), None)
    SettingsFile().save(STORED)
    assert SettingsFile().load() == (STORED, None)
    assert [path.name for path in home.iterdir() if path.is_file()] == ["settings.json"]


@pytest.mark.parametrize(
    "data",
    ["", SAMPLE[:99], SAMPLE.replace("fast", "warp"), SAMPLE.replace('"easy"', '"cmd:x"'), " " * 300_000, b"\xff\0"],
    ids=len,
)
def test_a_damaged_file_is_set_aside_with_a_notice_and_the_game_starts(home, data):
    for number in (1, 2):
        store(home, data)
        original = (home / "settings.json").read_bytes()
        with closing(Driver((640, 360))) as driver:
            assert driver.context.settings == Settings()
            assert f"settings.damaged-{number}.json" in driver.context.say(driver.context.notices[0])
        assert (home / f"settings.damaged-{number}.json").read_bytes() == original


def test_two_running_copies_keep_each_others_changes():
    line_up = LineUp(("human", "hard"), ("Ana", ""))
    with closing(Driver((640, 360))) as one, closing(Driver((640, 360))) as other:
        one.context.change(music=1, line_ups={"spite": line_up})
        one.context.household.mark_as_tried("spite")
        other.context.change(language="es")
        other.context.household.mark_as_tried("malilla")
        for button in ("family", "set_up"):
            other.press(other.context.say(f"button.{button}"))
        other.key(pygame.K_ESCAPE)
        one.context.change(mute=True)
    kept = Settings(music=1, mute=True, language="es", line_ups={"spite": line_up}, tried=("spite", "malilla"))
    assert SettingsFile().load() == (replace(kept, profile=other.context.profile.id), None)


def test_one_page_has_every_setting_without_scrolling_and_only_the_volumes_have_arrows(driver):
    driver.context.open(SettingsPage)
    labels = {widget.label for widget in driver.top.widgets}
    assert labels >= {driver.context.say(f"setting.{option.name}") for option in OPTIONS}
    assert [widget.label for widget in driver.top.widgets if type(widget) is Choice] == ["Effects", "Music"]
    assert not driver.top.scroller.hidden


def test_one_click_picks_an_option_or_a_picture_but_not_a_locked_one(driver, words):
    def widget(label):
        return next(each for each in driver.top.widgets if each.label == label)

    driver.context.open(SettingsPage)
    for label, index in (("Trick pause", 2), ("Card back", 1), ("Table", 1), ("Malilla's pack", 0)):
        driver.click(widget(label).cells[index].rect.center)
    driver.click(widget("Card back").value_box.move(-20, 0).midright)
    kept = SettingsFile().load()[0]
    assert (kept.trick_pause, kept.back, kept.table, kept.pack) == ("long", "papel", "cloth", "french")
    assert "The design on the back of the cards." in words() and "What the cards are played on." not in words()


def test_a_newer_file_is_left_alone(home):
    store(home, '{"version": 3, "speed": "warp"}')
    file = SettingsFile()
    assert file.load()[1].key == "notice.settings_newer"
    file.save(STORED)
    assert json.loads(file.path.read_text())["version"] == 3


def test_a_folder_that_cannot_be_written_gives_one_notice_for_the_records_and_one_for_the_settings(home):
    home.write_text("a file in the folder's place")
    with closing(Driver((640, 360))) as driver:
        driver.context.change(music=1)
        driver.context.change(music=2)
        assert ([notice.key for notice in driver.context.notices], driver.context.settings.music) == (
            ["household.unsaved", "notice.settings_unsaved"],
            2,
        )


@pytest.mark.parametrize(
    ("data", "said", "logged"),
    [
        (SAMPLE.replace("fast", "warp"), "su contenido está dañado", "option speed must be"),
        (SAMPLE.encode("cp1252", "ignore"), "no está guardado como texto UTF-8", "not UTF-8 text"),
        (" " * 300_000, "es demasiado grande", "the JSON is longer"),
    ],
    ids=["wrong", "ansi", "huge"],
)
def test_the_cause_is_told_in_spanish_and_its_details_are_logged(home, data, said, logged):
    store(home, data)
    assert f"({said})" in Translator("es")(SettingsFile().load()[1])
    assert f"settings.damaged-1.json: {logged}" in (home / "sobremesa.log").read_text(encoding="utf-8")


def full_disk():
    return mock.patch("game.core.files.sync", side_effect=OSError(errno.ENOSPC, "No space left on device"))


def test_each_spell_of_a_full_disk_gives_one_notice_and_loses_nothing():
    file = SettingsFile()
    with full_disk():
        assert "(el disco está lleno)" in Translator("es")(file.save(Settings(music=1)))
        assert [file.save(Settings(music=2)), file.flush()] == [None, None]
    assert file.save(Settings(music=2, mute=True)) is None
    assert SettingsFile().load()[0] == Settings(music=2, mute=True)
    with full_disk():
        assert file.save(Settings(music=3)).key == "notice.settings_unsaved"
    assert file.flush() is None
    assert SettingsFile().load()[0] == Settings(music=3)


def test_a_change_that_nobody_asked_for_fails_silently_and_is_kept_later():
    file = SettingsFile()
    with full_disk():
        assert [file.save(Settings(tried=("spite",)), is_asked_for=False), file.flush()] == [None, None]
    file.flush()
    assert SettingsFile().load()[0].tried == ("spite",)


def test_with_nothing_waiting_a_flush_leaves_the_disk_alone(home):
    file = SettingsFile()
    file.save(Settings(music=1))
    with full_disk():
        file.save(Settings(music=2))
        file.save(Settings(music=1))
    home.rename(home.with_name("elsewhere"))
    assert (file.flush(), home.exists()) == (None, False)


def test_a_change_that_met_another_copy_s_lock_is_written_over_that_copy_s_changes(home, monkeypatch):
    monkeypatch.setattr("game.records.settings._LOCK_SECONDS", 0)
    file = SettingsFile()
    with FileLock(home / "locks" / "settings.lock"):
        assert "(another window is using it)" in Translator()(file.save(Settings(music=1)))
    SettingsFile().save(Settings(mute=True))
    file.flush()
    assert SettingsFile().load()[0] == Settings(music=1, mute=True)


def test_a_file_that_cannot_be_read_for_a_while_keeps_its_values_and_takes_the_changes(home):
    SettingsFile().save(Settings(mute=True))
    file = SettingsFile()
    with mock.patch.object(Path, "open", side_effect=PermissionError(errno.EACCES, "Permission denied")):
        assert "(no hay permiso)" in Translator("es")(file.load()[1])
        assert file.save(Settings(music=1)) is None
    file.flush()
    assert SettingsFile().load()[0] == Settings(music=1, mute=True)


def test_a_speed_from_the_command_line_is_not_saved():
    with closing(Driver((640, 360), speed="instant")) as driver:
        driver.context.change(mute=True)
        assert (driver.context.settings.speed, SettingsFile().load()[0].speed) == ("instant", "normal")


@pytest.mark.parametrize(
    ("lang", "language"), [("es_MX.UTF-8", "es"), ("en_GB.UTF-8", "en"), ("de_DE", "en"), ("C", "en")]
)
def test_the_language_follows_the_system_at_first(monkeypatch, lang, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", lang)
    monkeypatch.setattr("pygame.system.get_pref_locales", list)
    assert system_language() == language


@given(st.data())
def test_no_damage_stops_the_game_or_loses_the_file(data):
    stored = json.loads(SAMPLE)
    damage(data, stored)
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, SOBREMESA_HOME=home):
        store(Path(home), json.dumps(stored))
        assert isinstance(SettingsFile().load()[0], Settings)
        assert [path.read_text() for path in Path(home).glob("settings*")] == [json.dumps(stored)]


@given(st.data())
def test_settings_with_their_bytes_torn_open_or_are_kept_with_a_notice(data):
    content = torn(data, SAMPLE.encode())
    with tempfile.TemporaryDirectory() as folder:
        file = SettingsFile()
        file.path = Path(folder) / "settings.json"
        file.path.write_bytes(content)
        settings, notice = file.load()
        assert notice is None or settings == Settings()
        assert [path.read_bytes() for path in Path(folder).iterdir()] == [content]
