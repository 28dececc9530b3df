"""How long the turn manager makes bots wait, and the moves that it makes for people."""

from contextlib import closing

import pytest

from game.bots.pool import BotPool
from game.live.commands import CloseScore, Redo, Undo
from game.live.live_game import LiveGame
from game.live.mode import Mode
from game.records.record import Record
from game.records.setup import GameSetup
from tests.game.live import live_game, malilla, play
from tests.game.spite.setups import player, table
from tools.prepared_games import played, prepared


@pytest.fixture(autouse=True)
def quick_bots(monkeypatch):
    monkeypatch.setattr(BotPool, "poll", lambda pool, player, view, seconds: view.legal[0])


def seconds_to_move(live, speed=1.0):
    before = len(live.timeline)
    for frame in range(1, 1000):
        live.update(0.01, speed)
        if len(live.timeline) > before:
            return frame / 100
    return None


def at_a_bots_turn(game, players, mode=None, **fields):
    setups = (GameSetup.of(game, players.split(), seed=seed, **fields) for seed in range(99))
    setup = next(setup for setup in setups if setup.rules.start(len(setup.seats), {}, setup.seed)[0].turn == 1)
    return closing(LiveGame(Record(setup), mode))


def at_the_last_trick(players, **fields):
    return closing(LiveGame(played(GameSetup.of("malilla", players.split(), seed=1, **fields), 36)))


@pytest.mark.parametrize(
    ("game", "players", "seconds"),
    [
        ("spite", "human easy", 0.65),
        ("malilla", "human easy easy easy", 0.65),
        ("spite", "human easy easy easy easy easy", 0.13),
        ("spite", "human easy human human human human", 0.65),
        ("spite", "easy easy easy easy", 0.65),
    ],
)
def test_the_sides_of_bots_that_a_person_waits_for_share_one_delay(game, players, seconds):
    with at_a_bots_turn(game, players) as live:
        assert seconds_to_move(live) == pytest.approx(seconds, abs=0.011)


def test_a_modes_own_delay_is_not_scaled_for_the_table():
    class Slow(Mode):
        def bot_delay(self, seat, usual):
            return 2.0

    with at_a_bots_turn("spite", "human easy easy easy", Slow()) as live:
        assert seconds_to_move(live) == pytest.approx(2, abs=0.011)


@pytest.mark.parametrize("speed", [0.6, 1, 4, 1e6])
def test_a_bots_clock_is_charged_its_delay_at_any_speed(speed):
    with at_a_bots_turn("malilla", "human easy easy easy", clock="bank") as live:
        seconds_to_move(live, speed)
        assert live.clocks.left[1] == pytest.approx(180 - 0.65 + 5, abs=0.02)


def test_hurrying_never_runs_a_persons_clock_faster():
    with malilla("human", "easy", "easy", "easy", clock="blitz") as live:
        live.update(2, speed=4)
        assert live.clocks.left[0] == 8


def test_expert_takes_its_whole_time_again_after_a_new_card_and_only_then():
    state = table(player("2D 9S", "9C AC"))
    with live_game(prepared(state, ("expert", "human"))) as live:
        seconds = [seconds_to_move(live, 1e6) for _ in range(3)]
        assert live.timeline.moves[:2] == ["payoff centre:0", "hand:2D centre:0"]
        assert seconds == pytest.approx([1.1, 1.1, 0.01], abs=0.011)


@pytest.mark.parametrize("players", ["human easy hard expert", "human phone human phone"])
def test_the_last_trick_plays_itself_as_each_seats_own_move_with_no_clock(players):
    with at_the_last_trick(players, clock="bank") as live:
        for _ in range(3):
            live.update(0.3)
            assert live.clocks.left[live.turn] == 180
            assert seconds_to_move(live) < 0.12
        live.update(999)
        assert (len(live.timeline), live.record.made_by, live.assisted, live.pause) == (40, {}, False, None)
        assert live.score


def test_no_earlier_forced_card_plays_itself():
    with malilla(*["human"] * 4) as live:
        forced = 0
        for _ in range(36):
            forced += len(live.view(live.turn).legal) == 1
            assert seconds_to_move(live, 1e6) is None
            play(live, live.turn)
        assert forced > 3


def test_the_last_trick_waits_for_a_person_among_scripted_seats():
    with at_the_last_trick("human scripted scripted scripted") as live:
        assert seconds_to_move(live) is None


@pytest.mark.parametrize("cards", [1, 4])
def test_undo_goes_back_past_the_last_trick_to_a_choice(cards):
    with at_the_last_trick("human easy easy easy") as live:
        for _ in range(cards):
            seconds_to_move(live)
        live.send(None, CloseScore())
        assert live.send(0, Undo()) is None
        assert seconds_to_move(live) is None
        assert len(live.view(0).legal) > 1
        assert (live.send(0, Redo()), len(live.timeline)) == (None, 36 + cards)


@pytest.mark.parametrize(("players", "seconds"), [("human expert", 1.0), ("human" + " expert" * 5, 0.2)])
def test_experts_share_one_thinking_time(monkeypatch, players, seconds):
    given = []
    monkeypatch.setattr(BotPool, "poll", lambda pool, player, view, seconds: given.append(seconds))
    with at_a_bots_turn("spite", players) as live:
        live.update(0.01)
    assert given == [pytest.approx(seconds)]
