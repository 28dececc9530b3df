"""Another folder is added to the household, with nobody fused and nothing counted twice."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from threading import Event

import pytest
from msgspec import structs

from game.core.errors import BadInput
from game.household.importing import Import, import_with_notices
from game.household.old_files import OldFiles
from game.household.profiles import Profile
from game.household.puzzle_tries import PuzzleTry
from game.household.runs import RunRecord
from game.records.setup import Seat
from tests.game.arcade.runs import alone
from tests.game.household.support import (
    BETO,
    OLD_FIRST_ID,
    RELEASES,
    contents,
    finish,
    full_disk,
    is_killed,
    loss,
    notices,
    opened,
    order,
    shown,
    unfinished,
    unpack,
    win,
)
from tools.prepared_games import store


def add(home, folder):
    """Import a folder, which must be left as it was, and say whether anything was new."""
    before = contents(folder)
    with opened(home) as household:
        job = Import(household, folder)
        list(job.steps())
    assert home == folder or contents(folder) == before
    return job.summary.key == "importing.added"


def everything(folder):
    """What a copy of a folder shows, so that the folder itself is not brought up to date."""
    copy = shutil.copytree(folder, folder.with_name("copy"))
    with opened(copy) as household:
        seen = shown(household)
    shutil.rmtree(copy)
    return seen


def people(*folders):
    """Each person's figures, without the id and number that an import may change."""
    found = [each | {"id": "", "number": 0} for folder in folders for each in everything(folder)["profiles"]]
    return sorted(found, key=lambda each: (each["name"], each["games"]["spite"]["ratings"]))


def folder_of(release, folder):
    unpack("db119c4" if release == "this" else release, folder)
    if release == "this":
        with opened(folder) as household:
            finish(household, win(BETO))
        for name in ("runs", "daily", "profiles", "puzzles"):
            shutil.rmtree(folder / name)
    return folder


def as_old_first_person(record):
    return replace(record, setup=replace(record.setup, seats=(Seat("human"), *record.setup.seats[1:])))


@pytest.fixture
def other(tmp_path):
    return tmp_path / "other"


@pytest.mark.parametrize("release", [*RELEASES, "this"])
def test_a_folder_of_any_release_is_added_whole_and_only_once(home, other, release):
    truth = everything(folder_of(release, other))
    assert add(home, other)
    seen = everything(home)
    assert people(home) == people(other)
    assert [seen[name] for name in ("unlocked", "games_listed")] == [truth["unlocked"], truth["games_listed"]]
    assert seen["head_to_head"]["all_time"] == truth["head_to_head"]["all_time"]
    assert (add(home, other), everything(home)) == (False, seen)


@pytest.mark.parametrize("releases", [RELEASES, RELEASES[::-1]])
def test_first_people_who_share_the_old_id_stay_two_people_there_and_back_again(home, other, releases):
    both = people(folder_of(releases[0], home), folder_of(releases[1], other))
    assert (add(home, other), people(home), add(home, other)) == (True, both, False)
    assert (add(other, home), people(other)) == (True, both)
    assert (add(home, other), add(other, home)) == (False, False)


def test_two_unnamed_first_people_stay_two(home, other):
    store(home / "games", [as_old_first_person(win())])
    store(other / "games", [as_old_first_person(loss())])
    both = people(home, other)
    assert (add(home, other), people(home), len(both)) == (True, both, 2)


def test_people_whose_ids_came_from_one_name_stay_two_after_a_rename(home, other):
    for folder, game in ((home, win()), (other, loss())):
        setup = replace(game.setup, seats=(Seat("human", "Rosa"), Seat("medium")))
        store(folder / "games", [replace(game, setup=setup)])
    with opened(other) as household:
        household.profiles.save(Profile(setup.profiles[0], "Rosita"))
    both = people(home, other)
    assert (add(home, other), people(home)) == (True, both)


@pytest.mark.parametrize("release", [*RELEASES, "this"])
def test_a_stale_copy_of_ones_own_folder_adds_nothing_and_a_later_one_brings_it_level(home, other, release):
    shutil.copytree(folder_of(release, home), other)
    with opened(home) as household:
        household.resign(household.games.to_continue(OLD_FIRST_ID).path, 0)
        finish(household, as_old_first_person(win(BETO)))
        run = household.runs.unfinished("spite", OLD_FIRST_ID) or RunRecord("spite", alone(OLD_FIRST_ID))
        household.runs.keep(structs.replace(run, ending="lives"))
        household.puzzle_tries.keep("spite", OLD_FIRST_ID, PuzzleTry("new", "spite-1", "twins", 700, "solved"))
    later = everything(home)
    assert (add(home, other), add(home, home), everything(home)) == (False, False, later)
    assert (add(other, home), people(other)) == (True, people(home))
    assert everything(other)["games_listed"] == later["games_listed"]


@pytest.mark.parametrize("game", [win, unfinished])
def test_a_stale_copy_brings_back_no_game_that_was_deleted(home, other, game):
    (path,) = store(home / "games", [game()])
    shutil.copytree(home, other)
    with opened(home) as household:
        household.delete(path, 0)
    assert (add(home, other), list(home.glob("games/*"))) == (False, [])


def test_an_import_tells_how_far_it_has_got_and_leaves_only_its_summary(other, launch):
    store(other / "games", [win() for _ in range(4)])
    household = launch()
    told = [list(household.notices) for _ in import_with_notices(household, other)]
    assert list(dict.fromkeys(notice.details.get("percent") for (notice,) in told)) == [None, 20, 50, 70]
    assert notices(household) == ["importing.added"]


def test_an_import_goes_on_yielding_while_the_old_files_are_read(other, launch, monkeypatch):
    store(other / "games", [win()])
    own = launch()
    has_begun, may_end = Event(), Event()
    monkeypatch.setattr(OldFiles, "add_all", lambda files: (has_begun.set(), may_end.wait(5), has_begun.clear()))
    for _ in Import(own, other).steps():
        if has_begun.is_set():
            may_end.set()
    assert may_end.is_set()


def test_imported_games_keep_their_place_in_the_order_if_the_database_is_lost(home, other):
    for folder in (home, other):
        with opened(folder) as household:
            for game in (win(), loss(), win()):
                finish(household, game)
    add(home, other)
    with opened(home) as household:
        before = order(household)
    (home / "household.db").unlink()
    shutil.rmtree(home / "backups")
    with opened(home) as household:
        assert order(household) == before


@pytest.mark.slow
@pytest.mark.parametrize("has_own", [False, True])
def test_an_import_that_is_killed_anywhere_is_finished_by_the_next(tmp_path, other, has_own):
    folders = [folder_of("db119c4", other)] + [folder_of("cf96ddd", tmp_path / "own")] * has_own
    truth = people(*folders)
    moments = [("COMMIT", number) for number in (2, 3, 4, 5, 6, 7, 9, 15)] + [("INSERT", 60), ("INSERT", 200)]
    for word, number in moments:
        home = tmp_path / f"{word}{number}"
        with opened(folder_of("cf96ddd", home) if has_own else home):
            pass
        assert is_killed(home, word, number, "import", other)
        add(home, other)
        assert people(home) == truth, (word, number)


def test_an_import_onto_a_full_disk_says_so_and_can_be_done_again(home, other):
    truth = people(folder_of("db119c4", other))
    with opened(home) as household, full_disk(), pytest.raises(BadInput, match="can't be written"):
        list(Import(household, other).steps())
    add(home, other)
    assert people(home) == truth


def test_a_damaged_folder_is_added_from_its_backup_with_a_notice(home, other, launch):
    truth = people(folder_of("this", other))
    (other / "household.db").write_text("damaged")
    (other / "games" / "bad.json").write_text("{")
    before, household = contents(other), launch()
    list(Import(household, other).steps())
    assert (notices(household), contents(other), people(home)) == (["importing.there"] * 2, before, truth)


def test_a_newer_folder_is_refused(home, other):
    with closing(sqlite3.connect(folder_of("this", other) / "household.db")) as connection:
        connection.execute("PRAGMA user_version = 2")
    with pytest.raises(BadInput, match="newer"):
        add(home, other)
    assert people(home) == []
