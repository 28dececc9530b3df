import time
from contextlib import closing
from dataclasses import replace

import psutil
import pytest

from game.bots import protocol
from game.bots.pool import BotPool
from game.core.events import Moved, Told
from game.core.phrases import Translator
from game.core.rules import IllegalMove
from game.live.turn_manager import TurnManager
from game.records.record import Record
from game.records.setup import PACES, GameSetup, Pace
from game.registry import GAMES
from tests.game.spite.setups import player, table
from tests.support import outside_bot
from tools.prepared_games import prepared


def sitting_down(*players, **rest):
    """Malilla, with seat 0 to lead."""
    seed = next(seed for seed in range(99) if GAMES["malilla"].start(4, {}, seed)[0].turn == 0)
    return closing(TurnManager(Record(GameSetup(GAMES["malilla"], players, seed=seed, **rest))))


def run_until(turns, is_so):
    for _ in range(30_000):
        if is_so():
            return
        turns.update(9, is_settled=True)
        time.sleep(0.001)
    pytest.fail("the bots never got there")


def workers():
    return [
        p for p in psutil.Process().children() if p.status() != psutil.STATUS_ZOMBIE and "game.worker" in p.cmdline()
    ]


def test_a_person_moves_only_on_their_turn_and_only_legally():
    with sitting_down("human", "human", "easy", "easy") as turns:
        before = turns.view(0)
        for seat, move in ((1, turns.view(1).hand[0]), (0, turns.view(1).hand[0])):
            with pytest.raises(IllegalMove):
                turns.play(seat, move)
        assert turns.view(0) == before
        turns.play(0, before.hand[0])
        assert turns.turn == 1


def test_a_bots_move_waits_for_the_cards_to_settle_and_then_for_its_delay():
    with sitting_down("medium", "medium", "human", "human") as turns:
        run_until(turns, lambda: turns.turn == 1)
        for dt, is_settled in [(9, False)] * 100 + [(PACES["steady"].delay / 101, True)] * 100:
            turns.update(dt, is_settled)
            time.sleep(0.001)
        assert turns.turn == 1
        run_until(turns, lambda: turns.turn == 2)


def test_bots_think_in_one_other_process_which_ends_with_the_table():
    with sitting_down("random", "easy", "medium", "human") as turns:
        run_until(turns, lambda: turns.turn == 3)
        assert len(workers()) == 1
    assert not workers()


def test_the_same_seed_gives_the_same_game_between_bots():
    games = []
    for _ in range(2):
        with sitting_down("random", "easy", "medium", "random") as turns:
            run_until(turns, lambda turns=turns: turns.turn is None)
            games.append(turns.take_events([]))
    assert games[0] == games[1]
    assert not any(any(e.cards) for e in games[0] if isinstance(e, Moved) and e.target.pile == "hand")


def test_play_goes_on_when_the_worker_dies():
    with sitting_down(*["medium"] * 4) as turns:
        run_until(turns, lambda: turns.turn == 1)
        (first,) = workers()
        first.kill()
        run_until(turns, lambda: turns.turn is None)
        assert len(workers()) == 1


@pytest.mark.parametrize("source", ["sys.exit(1)", """print('{"move": "9H"}', flush=True); time.sleep(99)"""])
def test_a_built_in_bot_takes_over_from_a_failed_outside_one_and_says_so(tmp_path, source):
    with sitting_down(outside_bot(tmp_path, source), "easy", "easy", "easy") as turns:
        run_until(turns, lambda: turns.turn is None)
        news = [Translator(pack="spanish")(e.news) for e in turns.take_events([]) if isinstance(e, Told) and e.news]
        assert sum(words.startswith("A built-in bot takes over for seat 0, because the bot") for words in news) == 1
        assert turns.players[0] == "medium"


def test_play_goes_on_when_the_worker_hangs(monkeypatch):
    with sitting_down(*["medium"] * 4, pace=Pace(0, 0)) as turns:
        run_until(turns, lambda: turns.turn == 1)
        (first,) = workers()
        first.suspend()
        with monkeypatch.context() as patch:
            patch.setattr(protocol, "GRACE_SECONDS", 0.05)
            run_until(turns, lambda: turns.turn == 2)
        run_until(turns, lambda: turns.turn == 3)
        assert (first.is_running(), len(workers())) == (False, 1)


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_forced_card_takes_a_bot_as_long_as_a_choice(monkeypatch, level):
    """Here a forced move is answered at once, and any other only when the thinking time is up."""
    frames, thinking = {True: set(), False: set()}, {"hard": 5, "expert": 100}[level]

    def consult(bench, seat, view, seconds):
        return view.legal[0] if len(view.legal) == 1 or waited >= thinking else None

    monkeypatch.setattr(BotPool, "consult", consult)
    with sitting_down(*[level] * 4) as turns:
        for _ in range(39):
            waited, before = 0, turns.view(turns.turn)
            while turns.view(before.seat) == before:
                waited += 1
                turns.update(0.01, is_settled=True, rate=1e6)
            frames[len(before.legal) == 1].add(waited)
    assert frames[True] == frames[False]
    assert len(frames[True]) == 1


def test_a_turns_clock_runs_only_while_the_table_is_settled_and_starts_afresh_each_turn():
    with sitting_down(*["human"] * 4, clock="blitz") as turns:
        turns.update(60, is_settled=False)
        turns.update(4, is_settled=True, rate=2)
        assert turns.clocks.left == [6, 10, 10, 10]
        turns.play(0, turns.view(0).legal[0])
        assert turns.clocks.left == [10] * 4


def test_a_bank_keeps_what_is_left_and_gains_the_increment():
    with sitting_down(*["human"] * 4, clock="bank") as turns:
        turns.update(20, is_settled=True)
        turns.play(0, turns.view(0).legal[0])
        assert turns.clocks.left == [165, 180, 180, 180]


def test_when_time_runs_out_the_turn_is_played_to_its_end_and_the_table_is_told_once():
    state = table(player("AD 2D 9S", "9C 3C"))
    with closing(TurnManager(Record(replace(prepared("spite", state, ("human", "human")), clock="blitz")))) as turns:
        turns.update(9.9, is_settled=True)
        assert turns.view(0) == state.view(0)
        run_until(turns, lambda: turns.turn == 1)
        news = [event.news.key for event in turns.take_events([0]) if isinstance(event, Told) and event.news]
        assert (news, turns.view(0).me.payoff) == (["news.time_up"], ("9C",))


def test_bots_play_under_the_same_clock(tmp_path):
    with sitting_down(outside_bot(tmp_path, "time.sleep(99)"), "human", "human", "human", clock="blitz") as turns:
        turns.update(11, is_settled=True)
        news = [event.news.key for event in turns.take_events([0]) if isinstance(event, Told) and event.news]
        assert (turns.turn, news[-2:]) == (1, ["news.time_up", "news.stand_in"])


def test_a_bot_thinks_for_no_longer_than_its_clock_affords(monkeypatch):
    allowed = []
    monkeypatch.setattr(BotPool, "consult", lambda bench, seat, view, seconds: allowed.append(seconds))
    with sitting_down(*["expert"] * 4, clock="blitz", pace=Pace(0, 60_000)) as turns:
        turns.update(0, is_settled=True)
    assert allowed == [2.5]
