"""Progress counts each game once, and outlasts kills, deletions, other running copies and damage."""

import json
import os
import shutil
import tempfile
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from unittest import mock

import pytest
from game.modes.career.progress import Progress
from game.records.save_store import SaveStore
from hypothesis import given, settings
from hypothesis import strategies as st

from game.household.careers import career
from game.records.record import Result
from game.records.setup import Seat
from tests.support import SAMPLES, torn
from tools.prepared_games import store
from tools.tours.career import resigned, won

ANA = Seat("human", "Ana", profile="a1")
GAMES = [
    replace(won(table.setup("spite", ANA)), id=f"game{day}", saved=datetime(2027, 1, day, tzinfo=UTC))
    for day, table in enumerate(career("spite").tables[:3], 1)
]
SAMPLE = (SAMPLES / "progress-1.jsonl").read_bytes()


def finish(progress):
    while not progress.is_complete:
        progress.advance(1)
    return progress


def launch():
    return finish(Progress(SaveStore()))


def notices(progress):
    return [notice.key for notice in progress.notices]


def counted(games):
    progress = launch()
    for game in games:
        progress.count(game)
    return finish(progress)


def test_stored_games_count_as_they_would_have_when_played_in_any_order(home):
    truth = counted(reversed(GAMES)).of("a1")
    shutil.rmtree(home)
    store(home / "games", GAMES)
    assert launch().of("a1") == truth == launch().of("a1")
    assert (truth.games["spite"].streak, len((home / "progress.jsonl").read_bytes().splitlines())) == (3, 3)


def test_work_comes_in_small_steps_and_a_kill_at_any_of_them_loses_nothing(home):
    store(home / "games", GAMES)
    for steps in (1, 5, 40, 120, 200):
        progress = Progress(SaveStore())
        for _ in range(steps):
            progress.advance(0)
        assert not progress.is_complete or steps > 100
    assert len(launch().of("a1").games["spite"].ratings) == 3


def test_a_copied_game_counts_once_as_it_first_ended(home):
    (path,) = store(home / "games", GAMES[:1])
    shutil.copy(path, path.with_name("copy.json"))
    progress = launch()
    other_ending = resigned(replace(GAMES[0], moves=GAMES[0].moves[:4]))
    progress.count(other_ending)
    assert (len(finish(progress).household.entries), progress.earned(other_ending)) == (1, {})
    assert progress.earned(GAMES[0])["a1"].stars == (0, 1, 2)


def test_two_running_copies_agree(home):
    ours, theirs = launch(), launch()
    ours.count(GAMES[0])
    theirs.count(GAMES[0])
    theirs.count(GAMES[1])
    ours.count(GAMES[2])
    theirs.refresh()
    assert finish(ours).of("a1") == finish(theirs).of("a1") == launch().of("a1")
    assert len(ours.household.entries) == 3


def test_a_game_deleted_before_its_turn_to_be_counted_still_counts(home):
    (path,) = store(home / "games", GAMES[:1])
    Progress(SaveStore()).keep(path)
    path.unlink()
    assert launch().stars("a1", "spite") == 3


def test_a_file_that_claims_a_win_or_breaks_the_rules_earns_nothing(home):
    claimed = replace(GAMES[0], moves=GAMES[0].moves[:5], result=Result((0,), (5, 0)))
    store(home / "games", [claimed, replace(GAMES[1], moves=GAMES[1].moves[::-1])])
    assert not launch().household.entries


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE,
        b"\xef\xbb\xbf" + SAMPLE.replace(b"\n", b"\r\n\r\n"),
        SAMPLE.decode().encode("utf-16"),
        SAMPLE.upper().replace(b"TRUE", b"true")[:-1],
    ],
    ids=["clean", "windows", "utf-16", "capitals"],
)
def test_version_1_opens_whole_and_can_be_added_to(home, data):
    home.mkdir()
    (home / "progress.jsonl").write_bytes(data)
    progress = launch()
    person = progress.of("a1")
    assert (progress.stars("a1", "spite"), progress.stars("a1", "malilla"), notices(progress)) == (3, 3, [])
    assert {"first_win", "both_games"} <= person.honours.keys()
    progress.count(GAMES[1])
    assert (len(launch().household.entries), notices(launch())) == (len(SAMPLE.splitlines()) + 1, [])


@settings(max_examples=40)
@given(st.data())
def test_a_damaged_file_is_mended_from_the_saved_games(data):
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, SOBREMESA_HOME=folder):
        path = Path(folder, "progress.jsonl")
        store(Path(folder, "games"), GAMES)
        truth = launch().of("a1")
        path.write_bytes(torn(data, path.read_bytes()))
        assert launch().of("a1") == truth
        assert "ledger.damaged" not in notices(launch())


def test_one_changed_digit_is_noticed_and_costs_only_its_own_deleted_game(home):
    counted(GAMES)
    path = home / "progress.jsonl"
    damaged = path.read_bytes().replace(b'"place":1', b'"place":3', 1)
    path.write_bytes(damaged)
    progress = launch()
    assert (notices(progress), len(progress.household.entries)) == (["ledger.damaged"], 2)
    assert (home / "progress.damaged-1.jsonl").read_bytes() == damaged


def test_an_emptied_file_is_told_of_once(home):
    counted(GAMES)
    (home / "progress.jsonl").write_bytes(b"")
    assert (notices(launch()), notices(launch())) == (["ledger.damaged"], [])


def test_a_later_releases_lines_are_kept(home):
    home.mkdir()
    later = json.dumps({"version": 2, "anything": []}).encode()
    (home / "progress.jsonl").write_bytes(later + b"\n{torn")
    assert notices(launch()) == ["ledger.newer", "ledger.damaged"]
    assert (home / "progress.jsonl").read_bytes() == later + b"\n"


def test_progress_that_cannot_be_written_is_told_once_and_written_when_it_can_be(home):
    (home / "progress.jsonl").mkdir(parents=True)
    progress = counted(GAMES)
    assert (notices(progress).count("ledger.unsaved"), len(progress.household.entries)) == (1, 3)
    (home / "progress.jsonl").rmdir()
    progress.refresh()
    assert finish(progress).of("a1") == launch().of("a1")
