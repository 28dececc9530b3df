"""Looking back through a game, and taking it back."""

from contextlib import closing

import pytest

from game.core.events import Place
from game.live.commands import Redo, SeeHand, Undo
from game.live.live_game import LiveGame
from game.records.record import Record
from game.records.replay import Replay
from game.records.setup import GameSetup
from game.records.timeline import Timeline
from tests.game.live import live_game, malilla, play, run_until
from tests.game.spite.setups import player, say, table
from tests.support import outside_bot
from tools.prepared_games import played, prepared

SETUPS = [
    GameSetup.of("malilla", ("easy",) * 4, seed=3),
    GameSetup.of("spite", ("easy",) * 3, {"payoff": 5, "cutthroat": True, "target": 15}, seed=3),
]
each_game = pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: setup.game)


def piles(visible):
    return {place: pile for place, pile in visible.piles.items() if pile}


def sorted_hands(visible):
    return {p: sorted(pile, key=str) if p.pile == "hand" else pile for p, pile in piles(visible).items()}


@each_game
def test_every_position_is_the_same_in_any_order_and_after_a_rewind(setup):
    moves, timeline, views = played(setup).moves, Timeline(Record(setup)), []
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
@pytest.mark.parametrize("viewpoint", [(), (1,), None])
def test_a_replays_events_lead_from_each_frame_to_the_next(setup, viewpoint):
    replay = Replay(Timeline(played(setup)))
    visible = replay.visible(0, viewpoint)
    for index in range(1, len(replay.frames)):
        for event in replay.events(index, viewpoint):
            visible.follow(event)
        assert sorted_hands(visible) == sorted_hands(replay.visible(index, viewpoint))
    assert all(map(all, visible.piles.values())) == (viewpoint is None)


def test_a_replay_steps_by_whole_tricks_and_stops_with_all_four_cards_down():
    replay = Replay(Timeline(played(SETUPS[0])))
    second = replay.step(replay.step(0, "trick", 1), "trick", 1)
    assert (replay.units, replay.frames[second].at) == (["move", "trick", "deal"], 8)
    assert all(replay.visible(second, ()).piles[Place("played", seat)] for seat in range(4))
    assert (replay.step(second, "deal", -1), replay.frames[replay.step(second, "deal", 1)].at) == (0, 40)


def spite(*players):
    return live_game(prepared(table(player("AD 2D 9S", "9C 7C 3C")), players))


def test_undo_goes_back_past_the_bots_to_the_previous_decision_and_redo_returns():
    with malilla("human", "easy", "easy", "easy") as live:
        before = live.view(0)
        play(live, 0, before.legal[0])
        run_until(live, lambda: live.turn == 0)
        after = live.view(0)
        assert (live.send(0, Undo()), live.view(0), live.assisted) == (None, before, True)
        assert say(live.send(0, Undo())) == "You have made no choice to take back"
        live.send(0, Redo())
        assert (live.view(0), live.can_redo, live.record.assisted) == (after, False, True)


def test_a_forced_card_is_no_decision():
    setup = GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=3)
    with closing(LiveGame(played(setup, moves=40))) as live:
        live.send(0, Undo())
        assert len(live.view(0).legal) > 1
        assert len(live.view(0).hand) > 1


def test_only_taking_back_a_revealed_card_marks_the_game_as_assisted():
    with spite("human", "easy") as live:
        for move in ("hand:AD centre:0", "hand:2D centre:0", "hand:9S side:0"):
            play(live, 0, move)
        live.send(0, Undo())
        assert not live.assisted
        play(live, 0, "payoff centre:0")
        assert not live.can_redo
        live.send(0, Undo())
        assert (live.assisted, live.view(0).me.payoff) == (True, ("3C",))


def test_among_people_undo_stops_at_the_start_of_the_turn_and_at_a_revealed_card():
    with spite("human", "human") as live:
        play(live, 0, "hand:AD centre:0")
        assert (live.send(0, Undo()), live.send(0, Undo()).key) == (None, "undo.start_of_turn")
        for move in ("hand:AD centre:0", "hand:2D centre:0", "payoff centre:0"):
            play(live, 0, move)
        assert live.send(0, Undo()).key == "undo.revealed"
        play(live, 0, "hand:9S side:0")
        live.send(1, SeeHand())
        assert [live.send(seat, Undo()).key for seat in (0, 1)] == ["undo.too_late", "undo.start_of_turn"]
        assert not live.assisted


def test_a_finished_game_cannot_be_taken_back():
    with closing(LiveGame(played(GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=3)))) as live:
        assert live.send(0, Undo()).key == "refusal.over"


def test_an_answer_to_a_position_that_was_taken_back_is_not_played(tmp_path):
    gate = tmp_path / "taken back"
    source = f"""
for line in sys.stdin:
    while not os.path.exists({str(gate)!r}):
        time.sleep(0.001)
    print(json.dumps(dict(move=json.loads(line)["legal"][0])), flush=True)
"""
    with malilla("human", outside_bot(tmp_path, source), "easy", "easy", delay_ms=0, think_ms=0) as live:
        first, *others = live.view(0).hand
        play(live, 0, first)
        live.update(0)
        live.send(0, Undo())
        play(live, 0, next(card for card in others if card[1] != first[1]))
        wanted = live.view(1).legal[0]
        gate.touch()
        run_until(live, lambda: live.turn != 1)
        assert (live.timeline.moves[1], live.players[1]) == (wanted, "outside")
