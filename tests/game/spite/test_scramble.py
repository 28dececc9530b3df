"""Scramble's own rules, and its bots."""

from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from game.bots.arena import ArenaSetup, results
from game.bots.race import Race
from game.core.events import STOCK, Moved, Place, as_seen_by
from game.core.racing import ANYONE, Press, parse_timed
from game.core.rules import Budget, IllegalMove
from game.core.visible_state import VisibleState
from game.records.record import Record
from game.records.setup import GameSetup
from game.records.timeline import Timeline
from game.spite import SCRAMBLE
from tests.game.spite.contract import redealt

HAND = Place("hand", 0)


def prepared(first, second=None, options=None, **start):
    second = {"hand": ["9S"], "payoff": ["8S", "8H"], **(second or {})}
    return SCRAMBLE.read_start({"seats": [{"payoff": ["7C", "7D"], **first}, second], **start}, options or {}, 1)


def after(state, *moves):
    for move in moves:
        state, _ = SCRAMBLE.apply(state, move)
    return state


@cache
def raced(seats, cutthroat):
    options = {"cutthroat": True, "jokers": True, "payoff": 5} if cutthroat else {}
    timeline = Timeline(Record(GameSetup.of("spite", ["medium"] * seats, options, seed=seats).as_race()))
    levels = ("expert", "hard", "easy", "random")
    return timeline, Race(timeline).run({seat: SCRAMBLE.styles[levels[seat]] for seat in range(seats)})


def test_each_seat_is_dealt_its_own_pile_and_every_hand_is_face_up():
    state, _ = SCRAMBLE.deal([12, 7, 10], {}, 5)
    piles = state.view(None).piles()
    assert [len(piles[Place("payoff", seat)]) for seat in range(3)] == [12, 7, 10]
    assert all(len(piles[Place("hand", seat)]) == 5 and all(piles[Place("hand", seat)]) for seat in range(3))
    assert state.turn == ANYONE and all(state.view(seat).legal for seat in range(3))
    assert [seat.payoff_size for seat in SCRAMBLE.start(2, {}, 5)[0].view(None).seats] == [10, 10]


def test_a_hand_that_is_played_out_draws_five_at_once():
    assert len(after(prepared({"hand": ["AS"]}), "hand:AS centre:0 seat:0 time:5").view(0).hand) == 5


def test_a_discard_rests_its_seat_alone_for_two_seconds_and_then_it_draws():
    state = after(prepared({"hand": ["AS", "5H"]}), "hand:5H side:0 seat:0 time:100")
    assert state.view(0).legal == () and state.view(1).legal
    with pytest.raises(IllegalMove):
        after(state, "hand:AS centre:0 seat:0 time:2099")
    assert SCRAMBLE.pass_time(state, 2099)[0].view(0).hand == ("AS",)
    assert len(SCRAMBLE.pass_time(state, 2100)[0].view(0).hand) == 5
    assert len(after(state, "hand:AS centre:0 seat:0 time:2100").view(0).hand) == 4


@pytest.mark.parametrize(
    "move",
    ["hand:AS centre:0", "hand:AS centre:0 seat:2 time:900", "hand:AS centre:0 seat:0 time:1", "pass seat:0 time:900"],
)
def test_a_move_needs_a_real_seat_and_a_time_that_does_not_go_back(move):
    with pytest.raises(IllegalMove):
        after(prepared({"hand": ["AS"]}), "hand:9S side:0 seat:1 time:800", move)


def test_side_stacks_give_up_all_but_their_tops_when_nothing_is_left_to_draw():
    first = {"hand": ["AS"], "side": [["3C", "4C", "5C"], ["6C"], [], []]}
    state = after(prepared(first, {"side": [[], ["JD", "QD"], [], []]}, stock=["2H"]), "hand:AS centre:0 seat:0 time:1")
    view = state.view(0)
    assert sorted(view.hand) == ["2H", "3C", "4C", "JD"]
    assert [seat.side for seat in view.seats] == [(("5C",), ("6C",), (), ()), ((), ("QD",), (), ())]


def test_a_hand_that_found_nothing_to_draw_draws_as_soon_as_there_is_something():
    state = prepared({"hand": ["AS"]}, {"side": [["JD"], [], [], []]}, stock=[])
    state = after(state, "hand:AS centre:0 seat:0 time:1")
    assert state.view(0).hand == ()
    assert after(state, "hand:9S side:0 seat:1 time:2").view(0).hand == ("JD",)


def test_after_ten_minutes_the_smallest_pile_wins_and_a_tie_is_a_draw():
    state = prepared({"hand": ["5S"], "payoff": ["7C", "AD"]})
    assert SCRAMBLE.pass_time(state, 599_999)[0].outcome is None
    assert SCRAMBLE.pass_time(state, 600_000)[0].outcome.winners == ()
    assert SCRAMBLE.pass_time(after(state, "payoff centre:0 seat:0 time:9"), 600_000)[0].outcome.winners == (0,)
    with pytest.raises(IllegalMove):
        after(state, "payoff centre:0 seat:0 time:600000")


def test_one_press_plays_wherever_it_fits_and_never_discards():
    view = prepared({"hand": ["2S", "KS", "9H"]}, centre=[[], ["AC"], ["AD", "2D", "3D", "4D", "5D"], []]).view(0)
    assert SCRAMBLE.move_for(view, Press(HAND, "2S")) == "hand:2S centre:1"
    assert SCRAMBLE.move_for(view, Press(HAND, "KS")) == "hand:KS centre:2"  # The seven on the pay-off pile follows.
    assert SCRAMBLE.move_for(view, Press(HAND, "KS", Place("centre", None, 3))) == "hand:KS centre:3"
    assert SCRAMBLE.move_for(view, Press(HAND, "9H")).key == "refusal.no_stack"
    assert SCRAMBLE.move_for(view, Press(HAND, "9H", is_discard=True)) == "hand:9H side:0"
    assert SCRAMBLE.move_for(view, Press(Place("hand", 1), "9S", is_discard=True)).key == "refusal.not_held"


def test_one_press_loads_a_rival_in_cutthroat():
    view = prepared({"hand": ["9H"]}, options={"cutthroat": True}).view(0)
    assert SCRAMBLE.move_for(view, Press(HAND, "9H")) == "hand:9H payoff:1"


@pytest.mark.parametrize("table", [(2, False), (3, True), (4, False)])
def test_a_race_of_bots_ends_keeps_its_cards_and_is_rebuilt_by_its_events_and_by_its_moves(table):
    timeline, happenings = raced(*table)
    visible = VisibleState(timeline.pack_size)
    events = as_seen_by(None, [*timeline.events(0), *(event for each in happenings for event in each.events)])
    for event in events:
        visible.follow(event)
    view = timeline.view(len(timeline), None)
    assert {p: Counter(c) for p, c in visible.piles.items() if c} == {
        p: Counter(c) for p, c in view.piles().items() if c
    }
    assert visible.outcome == timeline.outcome and timeline.outcome.winners
    everything = timeline.all_face_up(len(timeline)).piles.values()
    assert Counter(card for pile in everything for card in pile) == Counter(view.options.pack(table[0]))
    face_down = [e for e in events if isinstance(e, Moved) and (e.target == STOCK or e.action == "deal")]
    assert face_down and not any(card for event in face_down for card in event.cards)
    assert Timeline(Record(timeline.setup, tuple(timeline.moves))).outcome == timeline.outcome


def test_bots_take_their_time_and_are_sometimes_beaten():
    timeline, happenings = raced(4, False)
    times = [timed.ms for timed in map(parse_timed, timeline.moves) if timed.seat == 0]
    assert min(later - earlier for earlier, later in pairwise(times)) > 300
    assert any(each.seat is not None and not each.move for each in happenings)


def test_re_dealing_the_face_down_cards_changes_neither_a_view_nor_a_bots_move():
    state, _ = SCRAMBLE.start(3, {}, 8)
    hands = [player.hand for player in state.table.players]
    shuffled = redealt(
        state.table._replace(players=tuple(p._replace(hand=()) for p in state.table.players)), 0, Random(1)
    )
    players = tuple(player._replace(hand=hand) for player, hand in zip(shuffled.players, hands, strict=True))
    other = state._replace(table=shuffled._replace(players=players))
    assert other.table.stock != state.table.stock
    assert other.view(0) == state.view(0)
    for style in SCRAMBLE.styles.values():
        assert style.choose(state.view(0), Random(2), Budget()) == style.choose(other.view(0), Random(2), Budget())


def test_the_arena_races_each_entry_with_its_own_pile_from_every_seat():
    arena = ArenaSetup("spite", ("expert", "expert"), {}, seed=1, think_ms=0, piles=(20, 3))
    assert [result.winners for result in results(arena, 4)] == [(1,)] * 4
