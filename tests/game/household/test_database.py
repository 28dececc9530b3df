"""The records outlast a damaged database, a full disk, and other copies of the program."""

import re
import shutil
import sqlite3
from contextlib import closing, nullcontext
from datetime import date
from random import Random
from types import SimpleNamespace

import pytest
from msgspec import structs

from game.core.errors import BadInput
from game.core.phrases import Translator
from game.household import backups, database
from game.household.backups import KEPT, list_backups
from game.household.profiles import Profile
from game.household.puzzle_tries import PuzzleTry
from game.household.runs import RunRecord
from tests.game.arcade.runs import alone
from tests.game.household.support import (
    BETO,
    contents,
    finish,
    full_disk,
    is_killed,
    loss,
    notices,
    opened,
    order,
    progress,
    shown,
    unfinished,
    unpack,
    win,
)
from tools.prepared_games import store

PAGE = 4096
SOLVED = PuzzleTry("1", "spite-1", "twins", 700, "solved")
DAMAGE = {
    "torn": lambda data: data[: len(data) // 2 + 9],
    "zeroed": lambda data: bytes(len(data)),
    "garbled": lambda data: data[: 20 * PAGE] + Random(1).randbytes(3 * PAGE) + data[23 * PAGE :],
    "another-programs": lambda data: data.replace(b"CREATE TABLE profiles", b"CREATE TABLE profilez"),
    "text": lambda data: b"hello",
}


@pytest.fixture
def path(home):
    return home / "household.db"


@pytest.fixture
def truth(home):
    """What a household shows whose backup lacks a rename and its latest game."""
    with opened(home) as household:
        finish(household, win(BETO))
        household.runs.keep(RunRecord("spite", alone("a1"), score=900, ending="lives"))
        household.puzzle_tries.keep("spite", "a1", SOLVED)
    shutil.copytree(home / "backups", home / "kept")
    with opened(home) as household:
        finish(household, win(BETO))
        truth = shown(household)
        household.profiles.save(Profile("a1", "Anita"))
    shutil.rmtree(home / "backups")
    (home / "kept").rename(home / "backups")
    return truth


def words(notice, language):
    return set(re.findall(r"[^\W\d]{3,}", re.sub(r"\S+\.db", "", Translator(language)(notice)))) - {
        "Sobremesa",
        "error",
    }


def told(household):
    """The notices in English, once it is known that their Spanish shares no word with that."""
    for notice in household.notices:
        assert not words(notice, "en") & words(notice, "es")
    return " ".join(map(Translator(), household.notices))


def on_day(monkeypatch, day):
    monkeypatch.setattr(backups, "date", SimpleNamespace(today=lambda: day))


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_set_aside_restored_and_topped_up(home, path, truth, damage):
    path.write_bytes(damaged := DAMAGE[damage](path.read_bytes()))
    with opened(home) as household:
        assert shown(household) == truth
        assert re.search(f"kept as household.damaged-1.db.*backup of {date.today()}.*may be missing", told(household))
    assert (home / "household.damaged-1.db").read_bytes()[PAGE:] == damaged[PAGE:]
    with opened(home) as household:
        assert (shown(household), notices(household)) == (truth, [])


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
def test_a_deleted_or_emptied_database_is_restored(path, truth, launch, lose):
    lose(path)
    household = launch()
    assert (shown(household), "empty or missing" in told(household), notices(launch())) == (truth, True, [])


def test_a_second_damaged_database_does_not_overwrite_the_first(home, path, truth):
    for text in ("one", "two"):
        path.write_text(text)
        with opened(home):
            pass
    assert [aside.read_text() for aside in sorted(home.glob("*.damaged-*"))] == ["one", "two"]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_backup_is_passed_over_for_the_one_before(home, path, truth, launch, damage):
    (home / "backups" / "household-2-1999-01-01.db").write_bytes(DAMAGE[damage](path.read_bytes()))
    path.write_text("damaged")
    household = launch()
    assert (shown(household), f"backup of {date.today()}" in told(household)) == (truth, True)


def test_with_no_sound_backup_the_saved_games_give_what_they_can(home, path, truth, launch):
    for file in (path, *home.glob("backups/*")):
        file.write_text("damaged")
    household = launch()
    assert (progress(household).streak, household.runs.all(), "no backup" in told(household)) == (2, [], True)


@pytest.mark.slow
def test_a_database_garbled_anywhere_is_read_or_restored(tmp_path):
    unpack("db119c4", sound := tmp_path / "sound")
    with opened(sound) as household:
        truth = shown(household)
    data, rng = (sound / "household.db").read_bytes(), Random(1)
    for at in range(0, len(data), PAGE):
        shutil.copytree(sound, home := tmp_path / str(at))
        for start in (at, at + PAGE - 300):
            (home / "household.db").write_bytes(data[:start] + rng.randbytes(200) + data[start + 200 :])
            with opened(home) as household:
                shown(household)
                household.finish_jobs()
                assert shown(household) == truth, start


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_bytes(b"damaged" * 999)])
def test_a_database_that_is_lost_during_play_keeps_the_order_of_games(home, path, truth, launch, damage):
    household = launch()
    before = order(household)
    try:
        damage(path)
    except PermissionError:
        pytest.skip("this system won't delete an open file")
    finish(household, last := loss())
    household.finish_jobs()
    assert order(household) == order(launch()) == [*before, last.id]


def test_two_copies_set_a_damaged_database_aside_once(home, path, truth, launch):
    path.write_bytes(DAMAGE["garbled"](path.read_bytes()))
    copies = [launch(catches_up=False), launch(catches_up=False)]
    for household in copies:
        household.finish_jobs()
        finish(household, win())
    assert (len(list(home.glob("*.damaged-*"))), len(order(launch()))) == (1, 4)


def test_a_newer_database_is_left_as_it_is_and_games_played_meanwhile_count_later(home, path, truth):
    def set_version(version):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(f"PRAGMA user_version = {version}")

    set_version(2)
    before = contents(home)
    with opened(home) as household:
        finish(household, game := win())
        assert (notices(household), "newer" in told(household)) == (["household.newer"], True)
    assert contents(home).items() >= {name: data for name, data in before.items() if name.suffix != ".log"}.items()
    set_version(1)
    with opened(home) as household:
        assert order(household)[2:] == [game.id]


def test_a_newer_releases_backup_is_never_replaced(home, path, truth):
    (backup,) = home.glob("backups/*")
    with closing(sqlite3.connect(backup)) as connection:
        connection.execute("PRAGMA user_version = 2")
    before = backup.read_bytes()
    path.unlink()
    with opened(home):
        pass
    assert backup.read_bytes() == before


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
@pytest.mark.parametrize("is_locked_first", [True, False])
def test_a_locked_database_is_written_once_it_is_let_go(path, truth, launch, monkeypatch, lock, is_locked_first):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.01)
    household = None if is_locked_first else launch()
    with closing(sqlite3.connect(path)) as other:
        other.execute(f"BEGIN {lock}")
        household = household or launch()
        finish(household, game := win())
        household.finish_jobs()
        assert (progress(household).streak, household.flush(), "another window" in told(household)) == (3, False, True)
    assert (household.flush(), notices(household)) == (True, ["household.unsaved", "household.saved"])
    later = launch(catches_up=False)
    assert (order(later)[2:], later.profiles.get("a1").name) == ([game.id], "Anita")


def test_a_database_that_may_only_be_read_shows_everything_and_is_not_called_damaged(home, path, truth, monkeypatch):
    data, connect = path.read_bytes(), database._connect
    # SQLite opens a file in this way when its permissions forbid writing, which they never do to an administrator.
    monkeypatch.setattr(database, "_connect", lambda path, mode="": connect(path, "ro"))
    with opened(home) as household:
        finish(household, win())
        assert (progress(household).streak, notices(household)) == (3, ["household.unsaved"])
        assert (household.profiles.get("a1").name, "permission" in told(household)) == ("Anita", True)
    assert path.read_bytes() == data


def test_a_folder_that_cannot_be_made_is_told_of_once_and_written_when_it_can_be(home, launch):
    home.write_text("in the way")
    household = launch()
    for id in "12":
        household.puzzle_tries.keep("spite", "a1", SOLVED._replace(id=id))
    assert notices(household) == ["household.unsaved"]
    home.unlink()
    assert (household.flush(), launch().puzzle_tries.of("spite", "a1").streak) == (True, 2)


@pytest.mark.parametrize("name", ["a?b#c%41", "Íñigo 😀"])
def test_a_folder_may_have_any_name(tmp_path, name):
    try:
        (folder := tmp_path / name).mkdir()
    except OSError:
        pytest.skip("this system has no such names")
    with opened(folder) as household:
        finish(household, win())
    assert (notices(household), len(list(folder.glob("**/*.db")))) == ([], 2)


def test_a_few_backups_are_kept_and_the_latest_is_restored_whatever_the_clock_said(home, path, monkeypatch):
    days = [date(2027, 1, day) for day in (1, 2, 3, 3, 4)] + [date(2099, 1, 1), date(2027, 1, 5), date(1970, 1, 1)]
    for number, day in enumerate(days):
        on_day(monkeypatch, day)
        with opened(home) as household:
            household.profiles.save(Profile("a1", str(number)))
    assert [backup.day for backup in list_backups(home)] == [str(day) for day in days[::-1][:KEPT]]
    assert len(list(home.glob("backups/*"))) == KEPT
    path.unlink()
    with opened(home) as household:
        assert household.profiles.get("a1").name == "7"


def test_a_launch_that_changes_nothing_pushes_no_backup_out(home, truth, monkeypatch):
    with opened(home):
        pass
    before = contents(home / "backups")
    on_day(monkeypatch, date(2099, 1, 1))
    with opened(home):
        pass
    assert contents(home / "backups") == before


def test_a_household_that_is_never_closed_is_backed_up_at_each_launch(path, launch):
    for name in ("Ana", "Anita"):
        launch().profiles.save(Profile("a1", name))
        launch()
        with closing(sqlite3.connect(list_backups(path.parent)[0].path)) as backup:
            assert backup.execute("SELECT name FROM profiles").fetchall() == [(name,)]


def test_a_backup_that_fails_leaves_the_last_one_and_what_a_kill_left_is_cleared(home, truth, launch):
    household, before = launch(), contents(home / "backups")
    finish(household, win())
    with full_disk(PAGE):
        household.database.back_up()
    assert contents(home / "backups") == before
    (home / "backups" / "household-1-2020-01-01.77.tmp").write_text("half")
    household.database.back_up()
    assert contents(home / "backups").keys() == before.keys()


@pytest.mark.parametrize("room", [0, 2 * PAGE])
def test_what_happens_while_the_disk_is_full_for_a_moment_is_kept(truth, launch, room):
    household = launch()
    with full_disk(room):
        household.evenings.end()
        household.puzzle_tries.keep("spite", "a1", SOLVED._replace(id="2"))
        household.runs.keep(RunRecord("spite", alone("a1"), score=50, ending="lives"))
        household.profiles.set_removed("b2", True)
        household.change_settings(music=1)
        seen, is_flushed = shown(household), household.flush()
    assert (is_flushed, household.flush(), bool(told(household))) == (False, True, True)
    later = launch()
    assert (shown(later), later.settings.music) == (seen, 1)
    assert (len(later.evenings.earlier()), later.puzzle_tries.of("spite", "a1").streak) == (1, 2)
    assert (len(later.runs.all()), len(later.profiles.removed())) == (2, 1)


def test_unsaved_changes_are_tried_again_with_nobody_asking(truth, launch, monkeypatch):
    monkeypatch.setattr(database, "RETRY_SECONDS", 0)
    household = launch(catches_up=False)
    with full_disk():
        household.evenings.end()
        household.change_settings(music=1)
    household.advance(0)
    assert (len(launch().evenings.earlier()), launch().settings.music) == (1, 1)


@pytest.mark.parametrize("game", [win, unfinished])
def test_a_game_is_not_deleted_until_its_result_is_on_the_disk(home, launch, game):
    household = launch()
    (path,) = store(home / "games", [game()])
    with full_disk(), pytest.raises(BadInput):
        household.delete(path, 0)
    assert path.exists()
    household.delete(path, 0)
    assert (path.exists(), progress(launch()).rated_games) == (False, 1)


@pytest.mark.slow
@pytest.mark.parametrize(("word", "number"), [("BEGIN", 2), ("COMMIT", 2), *(("INSERT", n) for n in range(1, 40, 4))])
def test_a_kill_while_a_game_is_counted_leaves_it_to_be_counted_once_and_whole(home, tmp_path, truth, word, number):
    store(home / "games", [win(BETO, finish_number=3), win(BETO, finish_number=4)])
    shutil.copytree(home, tmp_path / "spared")
    assert is_killed(home, word, number, "records")
    with opened(home) as household, opened(tmp_path / "spared") as spared:
        assert (shown(household), notices(household)) == (shown(spared), [])


@pytest.mark.parametrize("is_full", [False, True])
def test_a_second_window_writes_no_old_name_over_a_renamed_profile(home, truth, launch, is_full):
    ours, theirs = launch(), launch()
    assert theirs.profiles.get("b2").name == "Beto"
    store(home / "games", [win(BETO)])
    with full_disk() if is_full else nullcontext():
        theirs.refresh()
        theirs.finish_jobs()
        theirs.profiles.set_removed("b2", True)
    ours.profiles.save(Profile("b2", "Roberto"))
    finish(theirs, win(BETO))
    theirs.flush()
    assert launch().profiles.get("b2") == Profile("b2", "Roberto", number=2, is_removed=True)


def test_a_removed_profile_comes_back_with_its_records(truth, launch):
    household = launch()
    before = shown(household)
    household.profiles.set_removed("a1", True)
    assert [profile.id for profile in launch().profiles.offered()] == ["b2"]
    household.profiles.set_removed("a1", False)
    assert shown(launch()) == before


def test_a_stale_copy_of_a_run_never_overwrites_a_later_one(launch):
    ours, theirs, run = launch(), launch(), RunRecord("spite", alone("a1"))
    for later in (structs.replace(run, tables_dealt=2), structs.replace(run, ending="lives", score=5)):
        ours.runs.keep(later)
        theirs.runs.keep(structs.replace(run, revision=9))
        assert launch().runs.all() == [later]


def test_two_windows_on_a_new_folder_have_one_first_person(launch):
    assert launch(catches_up=False).profile.id == launch(catches_up=False).profile.id


def test_each_computers_first_person_has_an_id_of_their_own(tmp_path):
    with opened(tmp_path / "one") as one, opened(tmp_path / "other") as other:
        assert one.profile.id != other.profile.id
