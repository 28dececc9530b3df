"""Every mode runs in a session with no screen, and nothing that it keeps can be lost, repeated or overwritten."""

import errno
import json
import os
import subprocess
import sys
import zipfile
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from datetime import date
from itertools import count
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from game.core.errors import BadInput
from game.core.files import CODE
from game.household.careers import career
from game.household.household import Household
from game.household.puzzle_tries import Mistake
from game.household.runs import RunRecord
from game.live.commands import GiveUp, MakeMove, Pause, Reseat, Resign
from game.live.session import Session
from game.modes.arcade.lobby import give_up_run
from game.modes.arcade.mode import ArcadeMode
from game.modes.daily.marks import Marks
from game.modes.daily.mode import DailyMode
from game.modes.lessons.lesson import LEARNER
from game.modes.lessons.mode import LessonMode
from game.modes.ordinary import AlreadyOver, OrdinaryGame
from game.modes.puzzles.catalogue import Catalogue
from game.modes.puzzles.mistakes import MistakeMode
from game.modes.puzzles.mode import PuzzleMode
from game.modes.review.report import Report
from game.modes.review.retry import RetryMode
from game.records import autosaver
from game.records.autosaver import InUse
from game.records.save_format import read_record
from game.records.setup import GameSetup, Seat
from game.registry import GAMES, advise
from tests.game.arcade.runs import alone
from tests.game.daily import DAY, store_quick_marks
from tests.game.live import opened, play, run_until
from tests.game.test_puzzle_progress import a_mistake
from tests.game.test_review import PAYING
from tests.support import SAMPLES
from tools.prepared_games import played, store

PEOPLE = tuple(Seat("human", profile=f"{letter}0") for letter in "abcd")
TOGETHER = GameSetup("malilla", PEOPLE, {"deals": 1}, seed=3)
PRAISES = SimpleNamespace(verdict=lambda *asked: "best")
"""Stands in for the review's worker."""


def play_out(session):
    """Play the people's seats as Medium would, and take no time over it."""
    live = session.live
    while True:
        run_until(live, lambda: live.turn is None or (live.turn in live.setup.people and not live.score), dt=0.1)
        if live.turn is None:
            return session.keep_result()
        play(live, live.turn, advise(live.rules, "medium", live.view(live.turn), Random(0)).move)


def names(session):
    return [way.name for way in session.ways_on()]


def one_move_from_the_end(household):
    """Return the file of a game that lacks only its last move, and the whole game."""
    whole = played(TOGETHER)
    assert whole.result.winners
    (path,) = store(household.games.folder, [replace(whole, moves=whole.moves[:-1], result=None)])
    household.finish_jobs()
    return path, whole


def one_puzzle(game):
    """Return a catalogue that has just one puzzle, an easy one."""
    catalogue = Catalogue(game)
    for _ in catalogue.unread:
        puzzle = list(catalogue.puzzles.values())[-1]
        if puzzle.rating < 900:
            catalogue.unread, catalogue.puzzles = iter(()), {puzzle.id: puzzle}
            return catalogue
    raise AssertionError("no puzzle is easy")


def solve(session):
    """Make the right moves, and let no time pass after the last of them."""
    live, mode = session.live, session.mode
    while True:
        run_until(live, lambda: mode.best or mode.phase == "solved")
        if mode.phase == "solved":
            return
        play(live, live.turn, mode.best[0])


def outcomes(household, game):
    return [each.outcome for each in household.puzzle_tries.of(game, household.profile.id).tries]


def ordinary_game(household):
    setup = GameSetup("spite", (household.seat(), Seat("easy")), {"payoff": 5}, seed=1)
    with opened(household, OrdinaryGame(household, setup)) as session:
        assert not session.ways_on()
        play_out(session)
        household.finish_jobs()
        assert household.results.earned(read_record(session.mode.path)).keys() == {household.profile.id}
        assert names(session) == ["rematch"]
        return session.ways_on()


def career_table(household):
    table = career("spite").tables[0]
    with opened(household, OrdinaryGame(household, replace(table.setup("spite", household.seat()), seed=1))) as session:
        play_out(session)
        household.finish_jobs()
        assert [finished.table for _, finished in household.results.all()] == [table.name]
        assert names(session) == ["rematch"]
        return session.ways_on()


def evening(household):
    with opened(household, OrdinaryGame(household, TOGETHER)) as session:
        play_out(session)
        household.finish_jobs()
        assert [game.id for game in household.evenings.current.games] == [session.live.record.id]
        assert names(session)[:3] == ["rematch", "new_partners", "spite"] and names(session)[-1] == "end_evening"
        return session.ways_on()


def arcade(household):
    record = RunRecord("malilla", alone(household.profile.id), seed=2)
    with opened(household, ArcadeMode(household, record)) as session:
        play_out(session)
        assert names(session) == ["next"]
        way = session.ways_on()[0]
    with opened(household, way.mode) as session:
        assert [session.live.send(0, command) for command in (Pause(), GiveUp())] == [None, None]
        assert session.live.turn is None and session.flush()
        (best,) = household.runs.high_scores("malilla")
        assert (best.id, best.score) == (record.id, session.mode.run.record.score)
        assert names(session) == ["again"]
        return session.ways_on()


def daily_deal(household):
    store_quick_marks()
    with opened(household, DailyMode(household, Marks(household), "spite", DAY)) as session:
        play_out(session)
        kept = household.daily_tries.get("spite", DAY, household.profile.id)
        assert kept.is_over and len(kept.marks) == 4 and kept.medal == session.mode.first_try.medal
        assert not names(session)  # Its results lead back to the day's page.
        return session.ways_on()


def lesson(household):
    with opened(household, LessonMode(household, "spite")) as session:
        live, mode = session.live, session.mode
        while live.turn is not None:
            if mode.step.is_for_reading:
                mode.next_step()
            elif mode.wanted():
                live.send(LEARNER, MakeMove(mode.wanted()[0]))
            else:
                live.update(9)
        session.update()
        assert household.settings.learned == ("spite",)
        assert names(session) == ["play", "cutthroat"]
        return session.ways_on()


def puzzle(household):
    with opened(household, PuzzleMode(household, one_puzzle("malilla"))) as session:
        solve(session)
        assert (outcomes(household, "malilla"), names(session)) == (["solved"], ["next"])
        return session.ways_on()


def retry(household):
    record, finding = a_mistake()
    report = Report(record, 0)
    report.findings += [finding, finding]
    with opened(household, RetryMode(report, PRAISES, 0)) as session:
        play(session.live, 0, *PAYING)
        assert (session.live.turn, session.mode.judge(), report.answered) == (None, "best", {0: True})
        assert names(session) == ["next"]
        return session.ways_on()


def mistake(household):
    record, _ = a_mistake()
    tries, whose = household.puzzle_tries, ("spite", household.profile.id)
    for name in ("0" * 16, "1" * 16):
        tries.add_mistake(*whose, Mistake(name, 0, date.min, PAYING), record)
    with opened(household, MistakeMode(household, "spite", PRAISES, tries.of(*whose).waiting)) as session:
        play(session.live, 0, *PAYING)
        assert (session.live.turn, session.mode.judge(), len(tries.of(*whose).waiting)) == (None, "best", 1)
        assert names(session) == ["next"]
        return session.ways_on()


MODES = (ordinary_game, career_table, evening, arcade, daily_deal, lesson, puzzle, retry, mistake)


@pytest.mark.parametrize("play_mode", MODES)
def test_a_mode_runs_to_its_end_keeps_its_result_and_offers_ways_on_that_open(household, play_mode):
    for way in play_mode(household):
        if way.mode:
            with opened(household, way.mode) as session:
                assert session.live.turn is not None
    assert not household.notices


@contextmanager
def other_program(source, *arguments):
    """Run code with this file's names, and give its output. It is killed afterwards, with no chance to tidy up."""
    command = [sys.executable, "-c", f"from {__name__} import *\n{source}", *map(str, arguments)]
    with subprocess.Popen(command, cwd=CODE, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as program:
        try:
            yield program.stdout
        finally:
            program.kill()


@pytest.mark.slow
def test_no_mode_needs_pygame_or_a_scene(tmp_path):
    source = """
import os
for play_mode in MODES:
    os.environ["SOBREMESA_HOME"] = os.path.join(sys.argv[1], play_mode.__name__)
    with closing(Household()) as household:
        play_mode(household)
print(sorted({"game", "pygame", "scenes"} & sys.modules.keys()))
"""
    with other_program(source, tmp_path) as output:
        assert output.readline().strip() == "['game']"


def test_the_first_way_on_that_is_chosen_stands_until_it_is_taken(household):
    with opened(household, OrdinaryGame(household, TOGETHER)) as session:
        assert not session.choose("rematch")
        play_out(session)
        assert [session.choose(name) for name in ("nowhere", "new_partners", "rematch")] == [False, True, False]
        assert (session.take_choice().name, session.take_choice()) == ("new_partners", None)


def test_a_games_file_is_written_before_the_one_transaction_that_counts_it(household):
    path, whole = one_move_from_the_end(household)
    commits = []

    def watch(statement):
        if statement == "BEGIN IMMEDIATE":
            commits.append((read_record(path).result, set()))
        if statement.startswith("INSERT"):
            commits[-1][1].add(statement.split("INTO ")[1].split()[0])

    with opened(household, OrdinaryGame(household, path)) as session:
        household.database._connection.set_trace_callback(watch)
        play_out(session)
        ((result, tables),) = commits
    assert result == whole.result
    assert tables >= {"games", "results", "ratings", "evening_games"}


def test_a_finished_games_file_is_not_written_again(household):
    with opened(household, OrdinaryGame(household, TOGETHER)) as session:
        play_out(session)
        written = session.mode.path.read_bytes()
        session.live.send(0, Reseat("phone"))
    assert session.mode.path.read_bytes() == written


def test_a_game_that_was_counted_though_its_last_move_was_never_saved_cannot_be_played_on(household, monkeypatch):
    path, whole = one_move_from_the_end(household)

    def fail(path, record):
        raise OSError(errno.ENOSPC, "full")

    with monkeypatch.context() as patch, opened(household, OrdinaryGame(household, path)) as session:
        patch.setattr(household.games, "write", fail)
        play_out(session)
    assert read_record(path).result is None and household.results.has(whole.id)
    assert not household.games.unfinished()
    with pytest.raises(BadInput, match="has been counted"):
        Session(household, OrdinaryGame(household, path))


def finish_and_stop_at(path, stop):
    """Make a game's last move, and stand still before that step of keeping it: a statement, a sync or a rename."""
    household = Household()
    household.finish_jobs()
    session = Session(household, OrdinaryGame(household, Path(path)))
    steps = count()

    def step(name):
        if not name.startswith(("SELECT", "PRAGMA", "--")) and next(steps) == stop:
            print("stopped", flush=True)
            input()

    def stepping(function):
        return lambda *arguments: (step("before"), function(*arguments), step("after"))[1]

    os.fsync, os.replace = stepping(os.fsync), stepping(os.replace)
    autosaver.MAX_WAIT = 600
    household.database._connection.set_trace_callback(step)
    play_out(session)
    print("done", flush=True)
    input()


@pytest.mark.slow
def test_after_a_kill_at_any_step_a_game_has_one_winner_and_is_counted_once(tmp_path, monkeypatch):
    seen = set()
    stops = [*range(8), *range(8, 999, 6)]  # All those around the file, and a spread of the transaction's.
    for stop in stops:
        monkeypatch.setenv("SOBREMESA_HOME", str(tmp_path / str(stop)))
        with closing(Household()) as household:
            path, whole = one_move_from_the_end(household)
        with other_program("finish_and_stop_at(sys.argv[1], int(sys.argv[2]))", path, stop) as output:
            said = output.readline().strip()
        assert said in ("stopped", "done")
        with closing(Household()) as household:
            was_counted, has_ended = household.results.has(whole.id), bool(read_record(path).result)
            seen.add((has_ended, was_counted))
            assert bool(household.evenings.current.games) == was_counted
            refusal = pytest.raises(AlreadyOver) if has_ended else nullcontext()
            with refusal, opened(household, OrdinaryGame(household, path)) as session:
                session.live.send(whole.result.winners[0], Resign())
            household.finish_jobs()
            winners = read_record(path).result.winners
            assert (winners == whole.result.winners) == has_ended
            ((_, counted),) = household.results.all()
            assert tuple(seat for seat in range(4) if counted.seats[seat].outcome == "win") == winners
            assert len(household.evenings.current.games) == len(household.results.rating_history("a0", "malilla")) == 1
        if said == "done":
            break
    assert seen == {(False, False), (True, False), (True, True)}


def with_a_bank(household):
    path = next(iter(household.games.folder.glob("*.json")), None)
    return OrdinaryGame(household, path or replace(TOGETHER, clock="bank"))


def in_the_arcade(household):
    return ArcadeMode(household, RunRecord("spite", alone("a0"), seed=2, id="1"))


def think(session):
    """Let twenty seconds and a bit of a person's time pass in frames, and return their seat and their clock."""
    live = session.live
    if not live.has_begun:
        play(live, live.turn)
    for _ in range(1255):
        live.update(1 / 60)
    assert session.flush()  # In real time, the disk would long since have had the last save that was asked for.
    return live.turn, live.clocks.left[live.turn]


@pytest.mark.slow
@pytest.mark.parametrize("mode_for", [with_a_bank, in_the_arcade])
def test_a_kill_gives_back_no_more_than_about_a_second(mode_for):
    source = f"""
household = Household()
session = Session(household, {mode_for.__name__}(household))
print(json.dumps(think(session)), flush=True)
input()
"""
    with other_program(source) as output:
        seat, left = json.loads(output.readline())
    with closing(Household()) as household, opened(household, mode_for(household)) as session:
        clocks = session.live.clocks
        assert left < clocks.control.seconds - 10
        assert -0.01 <= clocks.left[seat] - left <= 1.1


def at_the_daily_deal(household):
    household.change_settings(profile="a0")
    return DailyMode(household, Marks(household), "spite", DAY)


@pytest.mark.parametrize("mode_for", [with_a_bank, in_the_arcade, at_the_daily_deal])
def test_a_second_window_is_kept_out_and_then_goes_on_from_where_the_first_left(household, other_window, mode_for):
    with opened(household, mode_for(household)) as first:
        play(first.live, first.live.turn)
        first.flush()
        waiting = mode_for(other_window)
        with pytest.raises(InUse):
            Session(other_window, waiting)
        run_until(first.live, lambda: first.live.turn in first.live.setup.people, dt=1e-6)
        play(first.live, first.live.turn)
    with opened(other_window, waiting) as second:
        assert second.live.timeline.moves == first.live.timeline.moves


def test_a_run_that_another_window_is_playing_is_not_given_up(household, other_window):
    with opened(household, in_the_arcade(household)) as session:
        session.flush()
        give_up_run(other_window, other_window.runs.get("1"))
        assert not household.runs.get("1").is_over


def test_a_stale_run_cannot_overwrite_a_finished_one(household, other_window):
    record = RunRecord("malilla", alone("a0"), seed=2)
    with opened(household, ArcadeMode(household, record)) as session:
        play_out(session)
        stale, way = session.mode.run.record, session.ways_on()[0]
    give_up_run(other_window, record)
    finished = other_window.runs.get(record.id)
    assert finished.is_over and finished.score == stale.score
    household.runs.keep(stale)
    give_up_run(household, record)
    for mode in (ArcadeMode(household, stale), way.mode):
        with opened(household, mode) as session:
            session.live.update(1)
            assert session.live.turn is None
    assert household.runs.all() == [finished]


def test_the_released_unfinished_runs_go_on_with_the_scores_that_they_had(home):
    with zipfile.ZipFile(SAMPLES / "household-db119c4.zip") as sample:
        sample.extractall(home)
    runs = [json.loads(path.read_bytes()) for path in (home / "runs").glob("*.json")]
    unfinished = [run for run in runs if not run["is_over"]]
    assert {run["game"] for run in unfinished} == {"spite", "malilla"}
    with closing(Household()) as household:
        for was in unfinished:
            with opened(
                household, ArcadeMode(household, household.runs.unfinished(was["game"], was["profile"]))
            ) as session:
                run = session.mode.run
                assert (run.record.score, run.record.place + 1, run.phase) == (
                    was["score"],
                    len(was["rounds"]),
                    "table",
                )
                play_out(session)
                assert names(session)
            assert household.runs.get(was["id"]).score == run.record.score > was["score"]


@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.solver])
@pytest.mark.parametrize(
    ("deeds", "kept"),
    [
        ("", []),
        ("solve", ["solved"]),
        ("nudge", ["missed"]),
        ("nudge solve", ["nudged"]),
        ("nudge nudge solve", ["missed"]),
        ("answer", ["missed"]),
        ("err", ["missed"]),
    ],
)
def test_a_puzzles_result_is_kept_however_early_the_player_leaves(household, game, deeds, kept):
    with opened(household, PuzzleMode(household, one_puzzle(game))) as session:
        live, mode = session.live, session.mode

        def err():
            while True:
                run_until(live, lambda: mode.best)
                wrong = [move for move in live.view(live.turn).legal if move not in mode.best]
                play(live, live.turn, *(wrong or mode.best)[:1])
                if wrong:
                    return

        for deed in deeds.split():
            {"solve": lambda: solve(session), "nudge": mode.nudge, "answer": mode.show_answer, "err": err}[deed]()
        if deeds != "err":  # Only a wrong move needs judging, so the rest would outlast a kill.
            assert outcomes(household, game) == kept
    assert outcomes(household, game) == kept
