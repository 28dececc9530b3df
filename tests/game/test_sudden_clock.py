"""On the sudden clock a seat that runs out loses, and bots spend their time by what everyone can see."""

import json
from contextlib import closing
from dataclasses import replace

import pytest

from game.core.errors import BadInput
from game.live.clocks import time_control
from game.live.commands import MakeMove, Undo
from game.live.live_game import LiveGame
from game.live.mode import Mode
from game.live.tempo import HURRIED_LOSS
from game.live.turn_manager import TurnManager, tempo_of
from game.modes.ordinary import OrdinaryGame
from game.records.narration import transcript
from game.records.record import Record
from game.records.save_format import as_json, read_record
from game.records.setup import GameSetup, Seat
from game.registry import GAMES
from tests.game.live import live_game, malilla, opened, play, run_until
from tests.game.spite.setups import player, table
from tests.game.stored import saved_and_read
from tools.prepared_games import prepared

DISCARD = "hand:9S side:0"


class FirstMoves(Mode):
    """Its bots need no worker."""

    bot_move = staticmethod(lambda view: view.legal[0])


def against(bot="easy", hand="TD 2C"):
    return prepared(table(player("AD 9S QD"), player(hand, "8C 8C")), ("human", bot), clock="sudden")


@pytest.mark.parametrize(("game", "preset"), [(game, preset) for game in GAMES for preset in GAMES[game].presets])
def test_no_bank_is_over_three_minutes(game, preset):
    setup = GameSetup.of(game, ["easy"] * 4, GAMES[game].presets[preset], clock="sudden")
    control = time_control(setup)
    assert 0 < control.increment < control.seconds <= 180


def test_a_turn_adds_a_little_but_never_more_than_the_bank_began_with():
    with malilla(*["human"] * 4, clock="sudden") as live:
        bank, increment, _ = live.clocks.control
        live.update(10)
        play(live, 0)
        play(live, 1)
        assert live.clocks.left == [bank - 10 + increment, bank, bank, bank]


def test_a_person_who_runs_out_loses_for_their_side_and_no_move_is_made_for_them():
    with malilla(*["human"] * 4, clock="sudden") as live:
        move = live.view(0).legal[0]
        live.update(180)
        record = saved_and_read(live.record)
        assert live.send(0, MakeMove(move)).key == "refusal.over"
    assert (record.moves, record.resigned, record.out_of_time, record.result.winners) == ((), 0, True, (1, 3))
    assert "Seat 0 ran out of time" in list(transcript(record))


def test_a_win_on_time_is_rated_and_not_assisted(household):
    with opened(household, OrdinaryGame(household, against(), True)) as session:
        live = session.live
        live.clocks.left[1] = 0.01
        play(live, 0, DISCARD)
        run_until(live, lambda: live.turn is None)
        session.keep_result()
        record = live.record
    household.finish_jobs()
    (earned,) = household.results.earned(record).values()
    assert (record.resigned, record.result.winners, record.assisted, earned.streak) == (1, (0,), False, 1)
    assert earned.rating[1] > earned.rating[0]


def test_nothing_can_be_undone():
    with live_game(against()) as live:
        play(live, 0, "hand:AD centre:0")
        assert (live.can_undo(0), live.send(0, Undo()).key) == (False, "refusal.not_here")


def test_what_a_kill_leaves_on_the_disk_gives_back_less_than_a_second(household):
    mode = OrdinaryGame(household, against(), True)
    with opened(household, mode) as session:
        play(session.live, 0, "hand:AD centre:0")
        for _ in range(55):
            session.live.update(0.1)
        session.flush()
        with closing(LiveGame(read_record(mode.path))) as resumed:
            assert 0 <= resumed.clocks.left[0] - session.live.clocks.left[0] <= 1


def test_reopening_a_game_again_and_again_costs_a_bot_nothing_more():
    with live_game(against()) as live:
        play(live, 0, DISCARD)
        live.update(0.2)
        bank = live.clocks.control.seconds
        assert live.clocks.left[1] < bank == live.record.left_ms[1] / 1000


@pytest.mark.parametrize("speed", [0.6, 4])
def test_a_bots_time_depends_on_neither_its_cards_nor_the_speed(speed):
    left = []
    for hand, pace in (("TD TH", 1), ("AS 2C 3C KH", speed)):
        turns = TurnManager(Record(replace(against(hand=hand), seed=5), moves=(DISCARD,)), FirstMoves())
        while not turns.update(0.1, is_settled=True, speed=pace, runs_clock=True):
            pass
        left.append(turns.clocks.left[1])
    assert left[0] == pytest.approx(left[1]) and left[0] < turns.clocks.control.seconds


@pytest.mark.parametrize(("left_ms", "strength"), [(100_000, 1100), (5000, 1100 - HURRIED_LOSS)])
def test_a_bot_that_is_short_of_time_plays_worse(left_ms, strength):
    setup = replace(against(), seats=(Seat("human"), Seat("easy", strength=1100)))
    turns = TurnManager(Record(setup, moves=(DISCARD,), left_ms=(100_000, left_ms)), FirstMoves())
    assert turns.bots.strengths[1] == strength


def test_a_bot_hurries_as_it_gets_short_and_a_persons_partner_never_runs_out():
    setup = GameSetup.of("malilla", ("human", *["easy"] * 3), clock="sudden")
    rival, partner = tempo_of(setup, 1), tempo_of(setup, 2)
    for position in range(50):
        assert rival.seconds(position, True, 2) < 0.7 * rival.seconds(position, True, 60)
        assert partner.seconds(position, True, 0.5) < 0.5


def test_a_file_cannot_claim_a_fallen_flag_without_the_clock(tmp_path):
    data = json.loads(as_json(Record(replace(against(), clock="bank"), resigned=1))) | {"out_of_time": True}
    (path := tmp_path / "game.json").write_text(json.dumps(data), encoding="utf-8")
    with pytest.raises(BadInput, match="out_of_time needs the sudden clock"):
        read_record(path)
