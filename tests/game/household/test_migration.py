"""A folder from an earlier release is brought into the database once, whole, and its files are kept."""

import json
import shutil
import subprocess
import tempfile
from datetime import date, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from game.core.files import CODE
from game.household import evenings, ratings
from game.household.careers import career
from game.household.profiles import Profile
from game.modes.daily.marks import MARK_LEVELS
from tests.game.household.support import (
    OLD_FIRST_ID,
    RELEASES,
    career_win,
    contents,
    finish,
    full_disk,
    is_killed,
    notices,
    opened,
    order,
    progress,
    shown,
    unpack,
)
from tests.support import SAMPLES, SOBREMESA, damage, torn

LEDGER = (SAMPLES / "progress-1.jsonl").read_bytes()
LUCIA = "8a81871c5123f7e7"


@pytest.fixture(autouse=True)
def on_the_day(monkeypatch):
    monkeypatch.setattr(evenings, "now", lambda: datetime.fromisoformat("2027-01-01T11:22:56+00:00"))


def old_folder(folder, release="db119c4"):
    """Unpack a release's folder, and return what should be shown of it."""
    truth = unpack(release, folder)
    if release == "db119c4":  # Ana deleted a win over Medium, which that release then left out of her statistics.
        truth["profiles"][3]["statistics"][5].update(games=2, wins=1, streak=1, best_streak=1)
        # That release also gave one person more than three of an evening's awards.
        del truth["evening"]["awards"][6:], truth["ended_evenings"][0]["awards"][4:7]
    return {name: value for name, value in truth.items() if name not in ("today", "now", "current_profile")}


def put(home, name, sample):
    (home / name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / sample, home / name)
    return home / name


def edit(path, target=None, **fields):
    (target or path).write_text(json.dumps(json.loads(path.read_bytes()) | fields), encoding="utf-8")


@pytest.mark.parametrize(("release", "current"), [("db119c4", OLD_FIRST_ID), ("cf96ddd", "ba87d7b640c615c4")])
def test_a_releases_folder_shows_what_it_did_and_keeps_its_files(home, release, current):
    truth, files = old_folder(home, release), contents(home)
    for _ in range(2):
        with opened(home) as household:
            assert shown(household) == truth
            assert (household.profile.id, notices(household)) == (current, [])
    assert contents(home).items() >= files.items()


def test_the_old_files_are_read_only_once(home):
    truth = old_folder(home)
    with opened(home):
        pass
    put(home, "profiles/a1.json", "profile-1.json")
    (home / "progress.jsonl").write_bytes(LEDGER)
    shutil.rmtree(home / "runs")
    with opened(home) as household:
        assert shown(household) == truth


def test_a_new_ladder_changes_no_rating_before_or_after_the_migration(home, monkeypatch):
    truth = old_folder(home)
    for share in (0.6, 0.99):
        ladder = dict.fromkeys(("medium", "hard", "expert"), share)
        monkeypatch.setattr(ratings, "career", lambda game, ladder=ladder: structs.replace(career(game), ladder=ladder))
        with opened(home) as household:
            assert shown(household) == truth


def test_each_person_is_offered_only_their_own_game_to_continue(home, launch):
    old_folder(home)
    games = launch().games
    offers = {id: games.to_continue(id) for id in (OLD_FIRST_ID, "0f19921a5d53ac28", LUCIA)}
    assert [game and game.summary.setup.profiles[0] for game in offers.values()] == [*list(offers)[:2], None]
    assert games.left_undecided(OLD_FIRST_ID, "malilla") is None


@pytest.mark.parametrize("room", [0, 4096, 100_000, 180_000])
def test_a_full_disk_in_the_middle_shows_everything_and_migrates_later(home, room):
    truth = old_folder(home)
    with full_disk(room), opened(home) as household:
        seen = shown(household)
    assert (seen, notices(household)) == (truth, ["household.unsaved"])
    with opened(home) as household:
        assert (shown(household), notices(household)) == (truth, [])


def test_a_disk_that_has_room_again_is_migrated_to_at_once(home, launch):
    truth = old_folder(home)
    with full_disk(50_000):
        household = launch()
    assert household.flush()
    assert shown(launch(catches_up=False)) == truth


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES)
def test_a_kill_anywhere_in_the_migration_loses_nothing(tmp_path, release):
    moments = [("CREATE", 9), ("VACUUM", 1), *(("COMMIT", n) for n in (1, 2, 3))]
    kills = 0
    for word, number in (*moments, *(("INSERT", n) for n in range(1, 330, 29))):
        truth = old_folder(home := tmp_path / f"{word}{number}", release)
        kills += is_killed(home, word, number, "records")
        with opened(home) as household:
            assert (shown(household), notices(household)) == (truth, [])
    assert kills >= 8


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES)
def test_copies_that_start_at_once_migrate_it_once(home, launch, release):
    truth = old_folder(home, release)
    copies = [subprocess.Popen([*SOBREMESA, "records"], cwd=CODE, stdout=subprocess.PIPE) for _ in range(3)]
    assert len({copy.communicate()[0] for copy in copies}) == 1
    assert [copy.returncode for copy in copies] == [0] * 3
    assert shown(launch()) == truth


def test_a_macs_side_files_are_passed_over(home, launch):
    truth = old_folder(home)
    for path in list(home.rglob("*.json")):
        path.with_name(f"._{path.name}").write_bytes(b"\0\5\26\7\0\2\0\0Mac OS X")
    household = launch()
    assert (shown(household), notices(household)) == (truth, [])


@pytest.mark.parametrize("lost", ["runs", "daily"])
def test_a_damaged_profile_with_only_arcade_or_daily_results_keeps_its_name(home, launch, lost):
    old_folder(home)
    (home / "profiles" / f"{LUCIA}.json").write_text("{")
    shutil.rmtree(home / lost)
    household = launch()
    assert (household.profiles.get(LUCIA).name, notices(household)) == ("Lucía", ["household.old_file"])


def test_an_unknown_game_in_an_evening_is_told_of_and_costs_nothing_else(home, launch):
    truth = old_folder(home)
    path = home / "evening.json"
    path.write_bytes(path.read_bytes().replace(b'"spite"', b'"canasta"'))
    household = launch()
    assert notices(household) == ["household.old_file"]
    assert [shown(household)[name] for name in ("profiles", "ended_evenings")] == [
        truth["profiles"],
        truth["ended_evenings"],
    ]


@pytest.mark.parametrize("name", ["a-copy.json", "z-copy.json"])
@pytest.mark.parametrize("finished_one", [0, 1])
def test_of_two_copies_of_a_run_the_finished_one_is_kept(home, launch, name, finished_one):
    paths = [put(home, f"runs/{each}", "run-1-spite.json") for each in ("spite-run.json", name)]
    edit(paths[finished_one], is_over=True, score=80_000)
    runs = launch().runs
    assert ([run.score for run in runs.high_scores("spite", "released")], runs.unfinished("spite", "a1")) == (
        [80_000],
        None,
    )


def test_version_1_of_each_file_opens_whole(home, launch):
    put(home, "profiles/a1.json", "profile-1.json")
    put(home, "evening.json", "evening-1.json")
    put(home, "daily/spite-2027-01-06-a1.json", "daily-try-1.json")
    put(home, "daily/marks/spite-2027-01-06.json", "daily-marks-1.json")
    put(home, "puzzles/spite-a1.json", "puzzles-1.json")
    put(home, "puzzles/spite-a1/d8d9854f7f0e136c.json", "game-2-resigned.json")
    put(home, "runs/spite-1.json", "run-1-spite.json")
    edit(put(home, "runs/malilla-2.json", "run-1-malilla.json"), id="2")
    household, day = launch(), date(2027, 1, 6)
    assert (household.profiles.get("a1"), notices(household)) == (Profile("a1", "Toña", "face-03"), [])
    assert [[person.points for person in game.people] for game in household.evenings.current.games] == [[1, 0], [2, 0]]
    tried = household.daily_tries.get("spite", day, "a1")
    assert (tried.marks, tried.record.played_ms) == ({"easy": -10, "medium": -11, "hard": -8, "expert": 6}, 412_000)
    assert tuple(household.daily_tries.bot_moves("spite", day, 280924491386023)) == MARK_LEVELS
    puzzles = household.puzzle_tries.of("spite", "a1")
    assert [each.outcome for each in puzzles.tries] == ["solved", "missed", "nudged", "solved"]
    assert household.puzzle_tries.game_of("spite", "a1", *puzzles.waiting).resigned == 0
    assert [household.runs.unfinished(game, "a1").score for game in ("spite", "malilla")] == [73_370, 24_780]


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_of_the_settings_opens(home, launch, version):
    stored = json.loads(put(home, "settings.json", f"settings-{version}.json").read_bytes())
    household = launch()
    assert (household.settings.back, household.settings.effects) == (stored["back"], stored["effects"])
    assert notices(household) == []


def test_version_1_of_the_database_opens_whole(home, tmp_path, launch):
    truth = old_folder(home)
    for path in home.iterdir():
        if path.name != "games":
            shutil.move(path, tmp_path)
    shutil.unpack_archive(SAMPLES / "database-1.zip", home)
    household = launch()
    assert (shown(household), notices(household)) == (truth, [])


@pytest.mark.parametrize(
    "data",
    [LEDGER, b"\xef\xbb\xbf" + LEDGER.replace(b"\n", b"\r\n\r\n"), LEDGER.upper().replace(b"TRUE", b"true")[:-1]],
    ids=["clean", "windows", "capitals"],
)
def test_the_old_results_open_whole_and_can_be_added_to(home, launch, data):
    home.mkdir()
    (home / "progress.jsonl").write_bytes(data)
    household = launch()
    person = household.results.of("a1")
    assert ([each.star_count for each in person.games.values()], notices(household)) == ([3, 3], [])
    assert {"first_win", "both_games"} <= person.honours.keys()
    finish(household, career_win(1))
    assert len(order(launch())) == 4


@pytest.mark.parametrize(
    ("spoiled", "counted", "cause"),
    [
        (LEDGER.replace(b'"place":1', b'"place":3', 1), 2, "fault.damaged"),
        (LEDGER[:-30], 2, "fault.damaged"),
        (LEDGER + b'{"version": 2, "anything": []}', 3, "fault.newer"),
    ],
    ids=["a-digit", "torn", "newer"],
)
def test_a_bad_old_result_is_told_of_and_costs_only_itself(home, launch, spoiled, counted, cause):
    home.mkdir()
    (home / "progress.jsonl").write_bytes(spoiled)
    household = launch()
    assert (len(order(household)), notices(household)) == (counted, ["household.old_file"])
    assert cause in repr(household.notices)
    assert (home / "progress.jsonl").read_bytes() == spoiled


def test_lost_old_results_are_made_up_from_the_saved_games(home, launch):
    old_folder(home)
    (home / "progress.jsonl").write_bytes(b"")
    assert progress(launch(), OLD_FIRST_ID).star_count == 5


OLD_FILES = {
    "profiles/a1.json": "profile-1.json",
    "evening.json": "evening-1.json",
    "daily/try.json": "daily-try-1.json",
    "daily/marks/spite-2027-01-06.json": "daily-marks-1.json",
    "puzzles/spite-a1.json": "puzzles-1.json",
    "runs/run.json": "run-1-malilla.json",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", OLD_FILES)
@given(is_torn=st.booleans(), data=st.data())
def test_a_damaged_old_file_costs_nothing_else(name, is_torn, data):
    with tempfile.TemporaryDirectory() as folder:
        put(Path(folder), "progress.jsonl", "progress-1.jsonl")
        path = put(Path(folder), name, OLD_FILES[name])
        damage(data, document := json.loads(path.read_bytes()))
        path.write_bytes(torn(data, path.read_bytes()) if is_torn else json.dumps(document).encode())
        with opened(folder) as household:
            shown(household)
            assert (len(order(household)), set(notices(household)) - {"household.old_file"}) == (3, set())
