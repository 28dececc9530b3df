"""Looking back through a game, and taking it back."""

from contextlib import closing

import pytest

from game.core.events import Place
from game.live.turn_manager import TurnManager
from game.records.record import Record
from game.records.replay import Replay
from game.records.setup import GameSetup, Pace
from game.records.timeline import Timeline
from game.registry import GAMES
from tests.game.spite.setups import player, say, table
from tests.game.test_turns import run_until, sitting_down
from tests.support import outside_bot
from tools.prepared_games import played, prepared

SETUPS = [
    GameSetup(GAMES["malilla"], ("easy",) * 4, seed=3),
    GameSetup(GAMES["spite"], ("easy",) * 3, {"payoff": 5, "cutthroat": True, "target": 15}, seed=3),
]
each_game = pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: setup.game.name)


def piles(visible):
    return {place: pile for place, pile in visible.piles.items() if pile}


def sorted_hands(visible):
    return {p: sorted(pile, key=str) if p.pile == "hand" else pile for p, pile in piles(visible).items()}


@each_game
def test_every_position_is_the_same_in_any_order_and_after_a_rewind(setup):
    moves, timeline, views = played(setup).moves, Timeline(setup), []
    for move in moves:
        views.append(timeline.view(len(timeline), 1))
        timeline.make(move)
    assert [timeline.view(at, 1) for at in reversed(range(len(moves)))] == views[::-1]
    for to in (101, 100, 99, 0):
        timeline.rewind(to)
        for move in moves[to:]:
            timeline.make(move)
        assert [timeline.view(at, 1) for at in range(len(moves))] == views


@each_game
@pytest.mark.parametrize("sight", [(), (1,), None])
def test_a_replays_events_lead_from_each_still_to_the_next(setup, viewpoint):
    replay = Replay(Timeline(setup, played(setup).moves))
    visible = replay.visible(0, viewpoint)
    for index in range(1, len(replay.frames)):
        for event in replay.events(index, viewpoint):
            visible.follow(event)
        assert sorted_hands(visible) == sorted_hands(replay.visible(index, viewpoint))
    assert all(map(all, visible.piles.values())) == (viewpoint is None)


def test_a_replay_steps_by_whole_tricks_and_stops_with_all_four_cards_down():
    replay = Replay(Timeline(SETUPS[0], played(SETUPS[0]).moves))
    second = replay.step(replay.step(0, "trick", 1), "trick", 1)
    assert (replay.units, replay.frames[second].at) == (["move", "trick", "deal"], 8)
    assert all(replay.visible(second, ()).piles[Place("played", seat)] for seat in range(4))
    assert (replay.step(second, "deal", -1), replay.frames[replay.step(second, "deal", 1)].at) == (0, 40)


def spite(*players):
    return closing(TurnManager(Record(prepared("spite", table(player("AD 2D 9S", "9C 8C 3C")), players))))


def test_undo_goes_back_past_the_bots_to_the_previous_decision_and_redo_returns():
    with sitting_down("human", "easy", "easy", "easy") as turns:
        before = turns.view(0)
        turns.play(0, before.legal[0])
        run_until(turns, lambda: turns.turn == 0)
        after = turns.view(0)
        assert (turns.undo(0), turns.view(0), turns.is_assisted) == (None, before, True)
        assert say(turns.undo(0)) == "You have made no choice to take back"
        turns.redo()
        assert (turns.view(0), turns.can_redo, turns.record.is_assisted) == (after, False, True)


def test_a_forced_card_is_no_decision():
    setup = GameSetup(GAMES["malilla"], ("human", "easy", "easy", "easy"), seed=3)
    with closing(TurnManager(played(setup, moves=40))) as turns:
        turns.undo(0)
        assert len(turns.view(0).legal) > 1
        assert len(turns.view(0).hand) > 1


def test_only_taking_back_a_revealed_card_marks_the_game_as_assisted():
    with spite("human", "easy") as turns:
        for move in ("hand:AD centre:0", "hand:2D centre:0", "hand:9S side:0"):
            turns.play(0, move)
        turns.undo(0)
        assert not turns.is_assisted
        turns.play(0, "payoff centre:0")
        assert not turns.can_redo
        turns.undo(0)
        assert (turns.is_assisted, turns.view(0).me.payoff) == (True, ("3C",))


def test_among_people_undo_stops_at_the_start_of_the_turn_and_at_a_revealed_card():
    with spite("human", "human") as turns:
        turns.play(0, "hand:AD centre:0")
        assert (turns.undo(0), turns.undo(0).key) == (None, "undo.start_of_turn")
        for move in ("hand:AD centre:0", "hand:2D centre:0", "payoff centre:0"):
            turns.play(0, move)
        assert turns.undo(0).key == "undo.revealed"
        turns.play(0, "hand:9S side:0")
        assert {turns.undo(seat).key for seat in (0, 1)} == {"undo.start_of_turn"}
        assert not turns.is_assisted


def test_a_finished_game_cannot_be_taken_back():
    with closing(TurnManager(played(GameSetup(GAMES["malilla"], ("human", "easy", "easy", "easy"), seed=3)))) as turns:
        assert turns.undo(0).key == "refusal.over"


def test_an_answer_to_a_position_that_was_taken_back_is_not_played(tmp_path):
    source = (
        "for line in sys.stdin: time.sleep(0.1); print(json.dumps({'move': json.loads(line)['legal'][0]}), flush=True)"
    )
    with sitting_down("human", outside_bot(tmp_path, source), "easy", "easy", pace=Pace(0, 0)) as turns:
        first, *others = turns.view(0).hand
        turns.play(0, first)
        turns.update(0, is_settled=True)
        turns.undo(0)
        turns.play(0, next(card for card in others if card[1] != first[1]))
        wanted = turns.view(1).legal[0]
        run_until(turns, lambda: turns.turn != 1)
        assert (turns.timeline.moves[1], turns.players[1][:4]) == (wanted, "cmd:")


def test_undo_takes_back_a_banks_increment_and_redo_gives_it_again():
    with sitting_down("human", "easy", "easy", "easy", clock="bank") as turns:
        turns.update(20, is_settled=True)
        turns.play(0, turns.view(0).legal[0])
        turns.undo(0)
        assert turns.clocks.left[0] == 160
        turns.redo()
        assert turns.clocks.left[0] == 165


def test_a_seat_that_a_bot_plays_for_a_person_stays_theirs_and_the_game_is_assisted():
    with sitting_down("phone", "human", "easy", "easy") as turns:
        turns.reseat(0, "medium")
        assert not turns.is_assisted
        run_until(turns, lambda: turns.turn == 1)
        assert (turns.record.setup.players[0], turns.is_assisted) == ("phone", True)
        turns.play(1, turns.view(1).legal[0])
        assert turns.undo(1).key == "undo.start_of_turn"
