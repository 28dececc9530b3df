import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psutil
import pytest

from game.bots import worker_client
from game.bots.arena import ArenaRunner, ArenaSetup, results
from game.bots.child_process import ChildProcess
from game.bots.standings import standings, wilson
from game.core.errors import BadInput
from game.core.events import Scored
from game.records.setup import read_players
from game.registry import GAMES
from tests.support import outside_bot

DIARIST = """
for line in sys.stdin:
    message = json.loads(line)
    with open(sys.argv[0] + ".log", "a") as log:
        print(json.dumps([os.getpid(), message]), file=log)
    if "legal" in message:
        print(json.dumps({"move": message["legal"][0]}), flush=True)
"""


def report(game, players, games, jobs=1, **options):
    arena = ArenaSetup(game, tuple(players), options, 1, 0)
    return standings(arena, results(arena, games, jobs))


def running_bots(folder):
    return [p for p in psutil.process_iter(["cmdline"]) if str(folder / "bot.py") in (p.info["cmdline"] or [])]


def test_each_shuffle_is_played_once_for_each_rotation_so_equal_bots_come_out_level():
    assert report("spite", ["medium"] * 3, 9, payoff=5)["wins"] == [3, 3, 3]
    assert report("malilla", ["medium"] * 4, 10)["wins"] == [5, 5, 5, 5]


def test_it_plays_exactly_as_many_games_as_asked():
    played = report("spite", ["random", "easy"], 5, payoff=5)
    assert played["games"] == played["draws"] + sum(played["wins"]) == 5


def test_jobs_do_not_change_the_result():
    players = ["random", "easy", "medium", "easy"]
    assert report("malilla", players, 20, jobs=2) == report("malilla", players, 20)


@pytest.mark.parametrize(("game", "seats"), [("spite", 1), ("malilla", 2)])
def test_wins_are_counted_for_the_entry_wherever_it_sat(game, seats):
    played = report(game, ["easy", "medium"] * seats, 60)
    assert played["intervals"][0][1] < 0.5 < played["intervals"][1][0]


def test_the_interval_is_wilsons():
    assert wilson(50, 100) == (0.4038, 0.5962)
    assert wilson(0, 10) == (0.0, 0.2775)


def test_an_outside_bot_is_started_once_asked_for_every_move_and_told_each_result(tmp_path):
    report("malilla", [outside_bot(tmp_path, DIARIST), "easy", "easy", "easy"], 2)
    pids, messages = zip(*map(json.loads, (tmp_path / "bot.py.log").read_text().splitlines()), strict=True)
    positions, endings = [m for m in messages if "legal" in m], [m for m in messages if "result" in m]
    assert len(set(pids)) == 1
    assert not psutil.pid_exists(pids[0])
    assert [len(position["hand"]) for position in positions[:10]] == list(range(10, 0, -1))
    assert {position["seat"] for position in positions} == {0, 3}
    assert set(positions[0]) == {
        "game",
        "options",
        "seat",
        "dealer",
        "turned",
        "score",
        "held",
        "hand",
        "plays",
        "legal",
    }
    assert [set(ending["result"]) for ending in endings] == [{"winners", "score", "honours"}] * 2
    assert messages[-1] is endings[-1]


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1 / 0", "stopped without answering: .*ZeroDivisionError"),
        ("""print('{"move": "9H"}', flush=True); time.sleep(99)""", "illegal move '9H': You don't have that card"),
        ("print('hello', flush=True); time.sleep(99)", "answered 'hello': not JSON"),
        ("print('{}', flush=True)", "missing required field `move`"),
        ("while True: sys.stdout.write('x' * 9999)", "longer than 200,000"),
    ],
)
def test_a_bot_that_dies_or_answers_illegally_stops_the_arena(tmp_path, source, cause, jobs):
    with pytest.raises(BadInput, match=cause):
        report("malilla", [outside_bot(tmp_path, source), "easy", "easy", "easy"], 50, jobs)
    assert not running_bots(tmp_path)


def test_closing_the_arena_waits_for_a_failed_bot_that_another_thread_is_ending(tmp_path, monkeypatch):
    is_ending, is_awaited, close = threading.Event(), threading.Event(), ChildProcess.close

    class WatchedLock:
        """Tells when a thread has to wait for it."""

        def __init__(self):
            self._lock = threading.Lock()

        def __enter__(self):
            if not self._lock.acquire(blocking=False):
                is_awaited.set()
                self._lock.acquire()

        def __exit__(self, *error):
            self._lock.release()

    def close_slowly(process, grace):
        is_ending.set()
        is_awaited.wait(30)
        close(process, grace)

    monkeypatch.setattr(ChildProcess, "close", close_slowly)
    bot = outside_bot(tmp_path, "print('hello', flush=True); time.sleep(99)")
    runner = ArenaRunner(ArenaSetup("spite", (bot, "easy"), {}, 1, 0))
    runner._bots[0]._closing = WatchedLock()
    with ThreadPoolExecutor() as pool:
        game = pool.submit(runner.play, 0)
        assert is_ending.wait(30)
        runner.close()
        assert not running_bots(tmp_path)
    assert "not JSON" in str(game.exception())


def test_a_bot_that_overruns_stops_the_arena(tmp_path, monkeypatch):
    monkeypatch.setattr(worker_client, "START_SECONDS", 0)
    monkeypatch.setattr(worker_client, "GRACE_SECONDS", 0.1)
    with pytest.raises(BadInput, match="overran its time"):
        report("spite", [outside_bot(tmp_path, "time.sleep(99)"), "easy"], 1)


def test_a_bot_that_does_not_exist_is_named():
    with pytest.raises(BadInput, match=r"'cmd:no-such-program' would not start"):
        report("spite", ["cmd:no-such-program", "easy"], 1)


def test_a_match_in_which_nobody_ever_scores_is_drawn_after_twenty_games(monkeypatch):
    spite, scores = GAMES["spite"], []

    def apply(state, move):
        state, events = spite.apply(state, move)
        scores.extend(state.score for event in events if isinstance(event, Scored))
        return state, events

    monkeypatch.setitem(GAMES, "spite", replace(spite, apply=apply))
    assert report("spite", ["random", "random"], 1, target=50)["draws"] == 1
    assert scores == [(0, 0)] * 20


def test_seats_are_split_at_commas_outside_quotes():
    assert read_players(' Easy ,cmd:bot --weights "1,2",HUMAN') == ("easy", 'cmd:bot --weights "1,2"', "human")
