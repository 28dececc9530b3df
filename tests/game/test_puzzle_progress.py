"""The catalogue of puzzles, a person's rating, and the keeping of their tries and their mistakes."""

import json
from datetime import date, timedelta
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.core.errors import BadInput
from game.core.files import SEEDS
from game.core.phrases import Translator, phrase
from game.household.puzzle_tries import FIRST_RATING, Mistake, PuzzleProgress, PuzzleTry, rating_change
from game.live.session import Session
from game.modes.puzzles import mistakes
from game.modes.puzzles.catalogue import Catalogue
from game.modes.puzzles.mistakes import MistakeMode
from game.modes.puzzles.mode import next_puzzle
from game.modes.review.client import Appraisal
from game.modes.review.decisions import DecisionReader
from game.modes.review.report import Finding
from game.records.record import Record
from game.records.save_format import as_json
from tests.game.live import opened, play
from tests.game.stored import migrated, refused_files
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


def with_try(progress, puzzle, outcome):
    tried = PuzzleTry(str(len(progress.tries)), puzzle.id, puzzle.theme, puzzle.rating, outcome)
    change = rating_change(tried, progress.ratings()[-1], len(progress.tries))
    return PuzzleProgress([*progress.tries, tried._replace(change=change)], [])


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
def test_a_damaged_line_is_named_and_skipped(tmp_path, caplog, line, cause):
    first, *rest = lines_of("spite")
    path = tmp_path / "spite.jsonl"
    path.write_bytes(b"\n".join([first, line, *rest]))
    catalogue = read("spite", path)
    assert len(catalogue.puzzles) == 4
    assert "line 2 of spite.jsonl" in say(catalogue.take_notice()) and cause in caplog.text
    assert catalogue.take_notice() is None


def test_a_puzzle_file_that_was_saved_on_windows_reads_like_a_clean_one_if_it_is_utf_8(tmp_path):
    path = tmp_path / "malilla.jsonl"
    text = (b" \r\n".join(lines_of("malilla")) + b"\r\n\r\n").decode()
    path.write_bytes(text.encode("utf-8-sig"))
    catalogue = read("malilla", path)
    assert list(catalogue.puzzles) == list(read("malilla").puzzles)[:4]
    assert catalogue.take_notice() is None
    path.write_bytes(text.encode("utf-16"))
    assert read("malilla", path).take_notice().key == "puzzles.skipped"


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
    progress = PuzzleProgress([], [])
    for _ in range(120):
        puzzle = next_puzzle(progress, puzzles, "ana")
        is_solved = rng.random() < 1 / (1 + 10 ** ((puzzle.rating - strength) / 400))
        progress = with_try(progress, puzzle, "solved" if is_solved else "missed")
    assert sum(progress.ratings()[-30:]) / 30 == pytest.approx(strength, abs=200)
    assert len({each.puzzle for each in progress.tries[:60]}) == 60
    assert sum(each.outcome == "solved" for each in progress.tries) > 40


@pytest.mark.parametrize(("outcome", "change"), [("missed", -100), ("nudged", 0), ("solved", 100)])
def test_a_nudge_earns_less_than_a_solution_and_more_than_a_miss(household, outcome, change):
    household.puzzle_tries.keep("spite", "a1", PuzzleTry("1", "a", "dig", FIRST_RATING, outcome))
    assert household.puzzle_tries.of("spite", "a1").ratings() == [FIRST_RATING, FIRST_RATING + change]


def test_a_mistake_comes_back_at_growing_intervals_until_it_is_put_right(household, monkeypatch):
    record, finding = a_mistake()
    tries, whose = household.puzzle_tries, ("spite", household.profile.id)
    found = Mistake(Mistake.game_name(record), 0, TODAY, finding.appraisal.better, finding.appraisal.why)
    day = TODAY
    monkeypatch.setattr(mistakes, "date", SimpleNamespace(today=lambda: day))

    def answer(due, *verdicts):
        client = SimpleNamespace(verdict=lambda *asked, left=list(verdicts): left.pop(0))
        with opened(household, MistakeMode(household, "spite", client, due)) as session:
            assert (session.mode.report.record.moves, session.mode.finding) == (record.moves, finding)
            play(session.live, 0, *PAYING)
            assert tuple(session.mode.judge() for _ in verdicts) == verdicts

    for _ in range(2):
        tries.add_mistake(*whose, found, record)
    for interval in (1, 3, 7, 14, 30, 30):
        assert not tries.of(*whose).due(day + timedelta(interval - 1))
        day += timedelta(interval)
        (mistake,) = tries.of(*whose).due(day)
        answer([mistake], "wrong", "best")  # Too late: the first answer counts.
    (mistake,) = tries.of(*whose).due(TODAY)  # The clock has gone back.
    answer([mistake], "best")
    tries.add_mistake(*whose, found, record)
    assert not tries.of(*whose).waiting and tries.game_of(*whose, mistake) is None


def test_a_mistake_that_does_not_fit_its_game_is_refused_and_put_off(household):
    tries, whose = household.puzzle_tries, ("spite", household.profile.id)
    tries.add_mistake(*whose, Mistake("0" * 16, 0, date.today() - timedelta(1), PAYING[::-1]), a_mistake()[0])
    with pytest.raises(BadInput, match="illegal"):
        Session(household, MistakeMode(household, "spite", None, tries.of(*whose).due(date.today())))
    assert tries.of(*whose).waiting and not tries.of(*whose).due(date.today())


def test_the_sample_of_version_1_opens_whole(tmp_path):
    sample = (SAMPLES / "puzzles-1.json").read_bytes()
    games = {
        f"puzzles/spite-a1/{each['game']}.json": as_json(a_mistake()[0]) for each in json.loads(sample)["mistakes"]
    }
    stores = migrated(tmp_path, games | {"puzzles/spite-a1.json": sample})
    progress = stores.puzzle_tries.of("spite", "a1")
    assert not stores.notices
    assert [each.outcome for each in progress.tries] == ["solved", "missed", "nudged", "solved"]
    assert progress.ratings() == [700, 730, 608, 597, 656]
    assert progress.due(date(2027, 1, 11))[0].moves == tuple(PAYING)


@pytest.mark.parametrize("text", ['{"version": 1, "tries": [', '{"version": 2}'])
def test_a_damaged_or_newer_file_is_named_and_kept(tmp_path, text):
    assert refused_files(migrated(tmp_path, {"puzzles/spite-a1.json": text})) == ["spite-a1.json"]
    assert (tmp_path / "puzzles" / "spite-a1.json").read_text(encoding="utf-8") == text


def test_an_empty_file_of_puzzles_is_told_of(tmp_path):
    (tmp_path / "spite.jsonl").touch()
    catalogue = Catalogue("spite", tmp_path / "spite.jsonl")
    assert not list(catalogue.unread)
    assert "it is empty" in say(catalogue.take_notice())


def test_two_windows_both_keep_their_tries(household, other_window):
    household.puzzle_tries.keep("spite", "a1", PuzzleTry("1", "a", "dig", 500, "solved"))
    other_window.puzzle_tries.keep("spite", "a1", PuzzleTry("2", "b", "dig", 500, "missed"))
    assert [each.puzzle for each in household.puzzle_tries.of("spite", "a1").tries] == ["a", "b"]
