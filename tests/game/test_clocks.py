"""Clocks run fairly, and when time runs out they do the least that the rules allow."""

from contextlib import closing

import pytest

from game.bots.pool import BotPool
from game.core.phrases import Translator
from game.live.commands import MakeMove, Redo, Resume, SetAbsence, Undo
from game.live.live_game import LiveGame
from game.modes.review.decisions import DecisionReader
from game.records.narration import transcript
from game.records.setup import GameSetup
from tests.game.live import live_game, malilla, news, play, run_until
from tests.game.malilla.setups import trick
from tests.game.spite.setups import player, table
from tests.game.stored import saved_and_read
from tests.support import outside_bot
from tools.prepared_games import prepared


def await_turn(live, seat=0):
    """The bots' clocks hardly run meanwhile."""
    run_until(live, lambda: live.turn in (seat, None), dt=1e-4)


def test_a_turns_clock_runs_only_while_the_table_is_settled_and_starts_afresh_each_turn():
    with malilla(*["human"] * 4, clock="blitz") as live:
        client = live.follow(lambda: True)
        live.update(60)
        client.is_busy = lambda: False
        live.update(4, speed=2)
        assert live.clocks.left == [6, 10, 10, 10]
        play(live, 0)
        assert live.clocks.left == [10] * 4


def test_a_bank_keeps_what_is_left_and_gains_the_increment():
    with malilla(*["human"] * 4, clock="bank") as live:
        live.update(20)
        play(live, 0)
        assert live.clocks.left == [165, 180, 180, 180]


@pytest.mark.parametrize(("absence", "left"), [("awaited", 10), ("dropped", 6), (None, 6)])
def test_a_clock_waits_only_for_a_phone_that_has_never_come(absence, left):
    with malilla(*["phone"] * 4, clock="blitz") as live:
        live.send(0, SetAbsence(absence))
        live.update(4)
        assert live.clocks.left[0] == left


@pytest.mark.parametrize(
    ("me", "options", "moves"),
    [
        (player("AD 2D 9S KH", "9C 3C"), {}, ["hand:9S side:0"]),
        (player("KH", "9C AC", side=["5S", "", "4S"]), {}, ["hand:KH side:1"]),
        (player("", "9C AC"), {}, ["pass"]),
        (player("AD 2D 9S", "9C 3C"), {"forced_aces": True}, ["hand:AD centre:0", "hand:9S side:0"]),
        (
            player("9S", "9C AC", side=["AH"]),
            {"forced_aces": True},
            ["side:0 centre:0", "payoff centre:1", "hand:9S side:0"],
        ),
    ],
)
def test_in_spite_the_clock_plays_only_the_aces_that_are_owed_and_then_ends_the_turn(me, options, moves):
    with live_game(prepared(table(me, stock="", **options), ("human", "human"), clock="blitz")) as live:
        live.update(9.9)
        assert not live.timeline.moves
        run_until(live, lambda: live.turn == 1)
        record = live.record
        assert (list(record.moves), record.assisted) == (moves, False)
        assert record.made_by == dict.fromkeys(range(len(moves)), "clock")


@pytest.mark.parametrize(
    ("played", "hand", "card"),
    [("", "7H 2D 3S 6C", "3S"), ("KH", "7H AH 3H", "AH"), ("2H", "7H JH 6H", "6H"), ("7H JD 2H", "KS 4S 2D", "4S")],
)
def test_in_malilla_the_clock_plays_the_cheapest_legal_card(played, hand, card):
    assert trick(played, hand).timeout_move() == card


def test_the_clock_says_what_it_played_at_the_table_and_in_the_record():
    with live_game(prepared(table(player("2D 9S")), ("human", "human"), clock="blitz")) as live:
        client = live.follow()
        live.update(10)
        assert list(map(Translator(names=["Ana", "Beto"]), news(client))) == [
            "Ana is out of time, so the clock discards the 9 of spades"
        ]
        lines = list(transcript(saved_and_read(live.record)))
        assert lines[-2].startswith("1. hand:9S side:0: Seat 0 is out of time") and "made by clock" in lines[-2]


def test_a_person_cannot_move_between_the_clocks_moves():
    state = table(player("AD 2D 9S"), forced_aces=True)
    with live_game(prepared(state, ("human", "human"), clock="blitz")) as live:
        live.update(10)
        assert live.send(0, MakeMove("hand:2D centre:0")).key == "refusal.out_of_time"


@pytest.mark.parametrize("seed", range(3))
def test_someone_who_touches_nothing_pays_nothing_off_and_the_review_blames_them_for_nothing(seed):
    with live_game(GameSetup.of("spite", ("human", "easy"), {"payoff": 5}, seed=seed, clock="blitz")) as live:
        for _ in range(25):
            live.send(None, Resume())
            await_turn(live)
            live.update(10)
        reader = DecisionReader(live.record, 0)
        reader.advance(len(live.timeline))
        assert (live.view(0).me.payoff_size, reader.decisions) == (5, [])
        assert len(live.record.made_by) > 2


@pytest.mark.parametrize(
    ("players", "pause"),
    [("human easy easy easy", "idle"), ("phone easy easy easy", None), ("human easy human easy", None)],
)
def test_only_a_lone_player_at_the_screen_is_waited_for_after_two_timeouts_in_a_row(players, pause):
    with malilla(*players.split(), clock="blitz") as live:
        pauses = []
        for is_idle in (True, False, True, True):
            while live.turn != 0:
                play(live, 2) if live.turn == 2 and not live.is_bots_turn else live.update(1e-4, speed=1e9)
            live.update(10) if is_idle else play(live, 0)
            pauses.append(live.pause)
        assert pauses == [None, None, None, pause]


def test_time_that_was_used_stays_used_through_undo_redo_and_a_save():
    with malilla("human", "easy", "easy", "easy", clock="blitz") as live:
        live.update(9)
        play(live, 0)
        await_turn(live)
        live.update(3)
        live.send(0, Undo())
        assert live.clocks.left[0] == pytest.approx(1, abs=0.01)
        live.send(0, Redo())
        assert live.clocks.left[0] == pytest.approx(7, abs=0.01)
        record = saved_and_read(live.record)
    with closing(LiveGame(record)) as live:
        live.send(0, Undo())
        assert live.clocks.left[0] == pytest.approx(1, abs=0.01)
        play(live, 0)
        assert live.clocks.left[0] == pytest.approx(7, abs=0.01)


@pytest.mark.parametrize("clock", ["blitz", "bank"])
def test_the_clocks_move_cannot_be_taken_back(clock):
    with malilla("human", "easy", "easy", "easy", clock=clock) as live:
        live.update(180)
        assert (live.send(0, Undo()).key, len(live.timeline)) == ("undo.out_of_time", 1)


def test_undo_takes_back_a_banks_increment_and_redo_gives_it_again():
    with malilla("human", "easy", "easy", "easy", clock="bank") as live:
        live.update(20)
        play(live, 0)
        live.send(0, Undo())
        assert live.clocks.left[0] == 160
        live.send(0, Redo())
        assert live.clocks.left[0] == 165


def test_bots_play_under_the_same_clock(tmp_path):
    with malilla(outside_bot(tmp_path, "time.sleep(99)"), "human", "human", "human", clock="blitz") as live:
        client = live.follow()
        live.update(11)
        *_, replaced, timed_out = news(client)
        assert (live.turn, timed_out.key, live.assisted) == (1, "news.time_up", True)
        assert "porque el bot se quedó sin tiempo" in Translator("es")(replaced)


def test_a_bot_thinks_for_no_longer_than_its_clock_affords(monkeypatch):
    allowed = []
    monkeypatch.setattr(BotPool, "poll", lambda pool, player, view, seconds: allowed.append(seconds))
    with malilla(*["expert"] * 4, clock="blitz", delay_ms=0, think_ms=60_000) as live:
        live.update(0)
    assert allowed == [2.5]


def test_the_clock_runs_while_an_undo_or_a_redo_is_being_shown():
    with malilla("human", "easy", "easy", "easy", clock="blitz") as live:
        play(live, 0)
        await_turn(live)
        live.follow(lambda: True)
        for command in (Undo(), Redo()):
            live.send(0, command)
            live.update(3)
            assert live.clocks.left[0] == pytest.approx(7, abs=0.01)


def test_the_log_tells_of_the_clocks_move_once():
    with malilla(*["human"] * 4, clock="blitz") as live:
        before = len(live.log)
        live.update(10)
        assert [line.key for line in live.log][before:] == ["news.time_up"]
