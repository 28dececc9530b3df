"""The catalogue of puzzles, a person's rating, and the files that keep their progress and their mistakes."""

import json
import shutil
from contextlib import closing
from datetime import date, timedelta
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.core.errors import BadInput
from game.core.files import SEEDS
from game.core.phrases import Translator, phrase
from game.modes.puzzles.catalogue import Catalogue
from game.modes.puzzles.progress import FIRST_RATING, Progress, Try
from game.modes.puzzles.store import PuzzleStore
from game.modes.review.client import Appraisal
from game.modes.review.decisions import DecisionReader
from game.modes.review.report import Finding
from game.records.record import Record
from tests.game.test_review import CHAIN, MISSING, PAYING
from tests.support import SAMPLES, damage
from tools.prepared_games import prepared

GAMES = ("spite", "malilla")
TODAY = date(2027, 1, 10)
say = Translator("en")


def read(game, path=None):
    catalogue = Catalogue(game, path)
    list(catalogue.unread)
    return catalogue


def lines_of(game, count=4):
    return (SEEDS / "puzzles" / f"{game}.jsonl").read_bytes().splitlines()[:count]


def tried(puzzle, result):
    return Try(puzzle.id, puzzle.theme, puzzle.rating, result)


def a_mistake():
    record = Record(prepared(CHAIN, ("human", "medium")), tuple(MISSING))
    reader = DecisionReader(record, 0)
    reader.advance(len(record.moves))
    return record, Finding(reader.decisions[0], Appraisal(0, 0, tuple(PAYING), (phrase("puzzles.solved"),)))


@pytest.mark.parametrize("game", GAMES)
def test_every_shipped_puzzle_can_be_set_up(game):
    catalogue = read(game)
    assert catalogue.take_notice() is None
    assert len(catalogue.puzzles) >= 500
    assert not any(puzzle.solver().is_solved(()) for puzzle in catalogue.puzzles.values())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"id": "torn', "line 2: "),
        (b"\xff\x00", "line 2: "),
        (b"[" * 30_000, "line 2: "),
        (b'{"id": "a", "theme": "juggling", "rating": 500}', "line 2: there is no theme called 'juggling'"),
        (b'{"id": "a", "theme": "dig", "rating": -5}', "rating"),
        (lines_of("spite")[0], "line 2: its id is also that of line 1"),
    ],
    ids=["torn", "binary", "huge", "theme", "rating", "repeated"],
)
def test_a_damaged_line_is_named_and_skipped(tmp_path, line, cause):
    first, *rest = lines_of("spite")
    path = tmp_path / "spite.jsonl"
    path.write_bytes(b"\n".join([first, line, *rest]))
    catalogue = read("spite", path)
    assert len(catalogue.puzzles) == 4
    assert cause in say(catalogue.take_notice())
    assert catalogue.take_notice() is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_puzzle_file_that_was_saved_on_windows_reads_like_a_clean_one(tmp_path, encoding):
    path = tmp_path / "malilla.jsonl"
    path.write_bytes((b" \r\n".join(lines_of("malilla")) + b"\r\n\r\n").decode().encode(encoding))
    catalogue = read("malilla", path)
    assert list(catalogue.puzzles) == list(read("malilla").puzzles)[:4]
    assert catalogue.take_notice() is None


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=100)
@given(data=st.data())
def test_a_puzzle_with_any_value_damaged_is_refused_or_set_up(tmp_path_factory, game, data):
    path = tmp_path_factory.getbasetemp() / f"{game}.jsonl"
    path.write_text(json.dumps(damage(data, json.loads(lines_of(game)[0]))), encoding="utf-8")
    catalogue = read(game, path)
    for puzzle in list(catalogue.puzzles.values()):
        try:
            puzzle.solver().goal(())
        except BadInput as error:
            catalogue.skip(puzzle, error)
    assert bool(catalogue.puzzles) != bool(catalogue.take_notice())


@pytest.mark.parametrize("strength", [500, 1100, 1700])
def test_the_rating_finds_a_player_and_gives_them_new_puzzles_that_they_mostly_solve(strength):
    puzzles = list(read("spite").puzzles.values())
    rng = Random(strength)
    progress = Progress()
    for _ in range(120):
        puzzle = progress.next_puzzle(puzzles, "ana")
        is_solved = rng.random() < 1 / (1 + 10 ** ((puzzle.rating - strength) / 400))
        progress = Progress(tries=(*progress.tries, tried(puzzle, "solved" if is_solved else "missed")))
    assert sum(progress.ratings()[-30:]) / 30 == pytest.approx(strength, abs=200)
    assert len({each.id for each in progress.tries[:60]}) == 60
    assert sum(each.result == "solved" for each in progress.tries) > 40


def test_a_nudge_earns_less_than_a_solution_and_more_than_a_miss():
    after = [
        Progress(tries=(Try("a", "dig", FIRST_RATING, result),)).ratings()[-1]
        for result in ("missed", "nudged", "solved")
    ]
    assert after == [FIRST_RATING - 100, FIRST_RATING, FIRST_RATING + 100]


def test_a_mistake_comes_back_at_growing_intervals_until_it_is_put_right(home):
    record, finding = a_mistake()
    day = TODAY
    with closing(PuzzleStore("spite", "ana")) as store:
        store.add_mistakes(record, [finding], day)
        store.add_mistakes(record, [finding], day)
    for interval in (1, 3, 7, 14, 30, 30):
        with closing(PuzzleStore("spite", "ana")) as store:
            assert not store.progress.due(day + timedelta(interval - 1))
            day += timedelta(interval)
            (mistake,) = store.progress.due(day)
            kept, found = store.open_mistake(mistake)
            assert (kept.moves, found) == (record.moves, finding)
            store.record_retry(mistake, False, day)
            store.record_retry(mistake, True, day)  # Too late: the first answer counts.
    with closing(PuzzleStore("spite", "ana")) as store:
        (mistake,) = store.progress.due(TODAY)  # The clock has gone back.
        store.record_retry(mistake, True, day)
        store.add_mistakes(record, [finding], day)
        assert not store.progress.waiting
    assert not list((home / "puzzles" / "spite-ana").iterdir())


def test_a_mistake_whose_game_is_lost_is_named_and_put_off(home):
    record, finding = a_mistake()
    with closing(PuzzleStore("spite", "ana")) as store:
        store.add_mistakes(record, [finding], date.today() - timedelta(1))
        next((home / "puzzles" / "spite-ana").iterdir()).write_text("{", encoding="utf-8")
        assert store.open_mistake(store.progress.waiting[0]) is None
        assert "A mistake was put off" in say(store.take_notices()[0])
        assert not store.progress.due(date.today())


def test_the_sample_of_version_1_opens_whole(home):
    (home / "puzzles").mkdir(parents=True)
    shutil.copy(SAMPLES / "puzzles-1.json", home / "puzzles" / "spite-ana.json")
    with closing(PuzzleStore("spite", "ana")) as store:
        assert not store.take_notices()
        assert [each.result for each in store.progress.tries] == ["solved", "missed", "nudged", "solved"]
        assert store.progress.ratings() == [700, 730, 608, 597, 656]
        assert store.progress.due(date(2027, 1, 11))[0].moves == tuple(PAYING)


@pytest.mark.parametrize(
    ("text", "kept_as"), [('{"version": 1, "tries": [', "spite-ana.damaged-1"), ('{"version": 2}', "spite-ana.json")]
)
def test_a_damaged_or_newer_file_is_named_and_kept(home, text, kept_as):
    (home / "puzzles").mkdir(parents=True)
    (home / "puzzles" / "spite-ana.json").write_text(text, encoding="utf-8")
    with closing(PuzzleStore("spite", "ana")) as store:
        store.record_try(0, Try("a", "dig", 500, "solved"))
        assert kept_as in say(store.take_notices()[0])
    assert (home / "puzzles" / kept_as).read_text(encoding="utf-8") == text


def test_an_empty_file_of_puzzles_is_told_of(tmp_path):
    (tmp_path / "spite.jsonl").touch()
    catalogue = Catalogue("spite", tmp_path / "spite.jsonl")
    assert not list(catalogue.unread)
    assert "it is empty" in say(catalogue.take_notice())


def test_a_second_window_says_so_and_overwrites_nothing():
    with closing(PuzzleStore("spite", "ana")) as first, closing(PuzzleStore("spite", "ana")) as second:
        first.record_try(0, Try("a", "dig", 500, "solved"))
        second.record_try(0, Try("b", "dig", 500, "missed"))
        assert "another window" in say(second.take_notices()[0])
    with closing(PuzzleStore("spite", "ana")) as store:
        assert [each.id for each in store.progress.tries] == ["a"]
