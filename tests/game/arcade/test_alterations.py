"""Snacks that change the cards leave an ordinary position, which every client can follow without learning too much."""

import json
from collections import Counter

import pytest

from game.core.events import Place, shown_to
from game.core.rules import IllegalMove
from game.modes.arcade.commands import Eat
from game.modes.arcade.timeline import ArcadeTimeline
from game.records.timeline import IllegalGame, Timeline
from game.registry import read_position, write_position
from tests.game.arcade.runs import at_table, game_of, make

HAND, PAYOFF, SIDE = Place("hand", 0), Place("payoff", 0), Place("side", 0, 0)
SNACKS = ("cebolla", "comal", "rompope", "tepache", "tamarindo", "canasta", "cuchara")


def cards(run):
    return run.game.all_face_up(run.timeline._last[0])


def eaten(name):
    """Return a run that has just eaten a snack, with all the cards before and after."""
    run = at_table(game_of(name), snacks=[name])
    while not run.choices(0):  # Two discards on the first side stack.
        make(run, next(move for move in run.timeline.view(len(run.timeline), run.turn).legal if "side:0" in move[-6:]))
    before = cards(run)
    command = Eat(0, run.choices(0)[0].name)
    assert run.refusal(0, command) is None
    make(run, run.carry_out(command))
    return run, before, cards(run)


def test_each_snack_makes_its_change():
    _, before, after = eaten("cebolla")
    assert after[PAYOFF] == (before[PAYOFF][-1], *before[PAYOFF][:-1])
    _, before, after = eaten("comal")
    assert after[SIDE] == before[SIDE][::-1] != before[SIDE]
    _, before, after = eaten("rompope")
    assert [card[0] for card in Counter(after[HAND]) - Counter(before[HAND])] == ["K"]
    _, before, after = eaten("tepache")
    assert after[HAND] == before[Place("stock")][-5:]
    _, before, after = eaten("tamarindo")
    assert after[Place("payoff", 1)][3:] == before[Place("payoff", 1)]


@pytest.mark.parametrize(("name", "is_trump"), [("canasta", True), ("cuchara", False)])
def test_a_swap_brings_the_partners_best_and_only_before_the_first_lead(name, is_trump):
    run, before, after = eaten(name)
    trump = run.timeline.view(0, 0).trump
    fitting = [card for card in before[Place("hand", 2)] if (card[1] == trump) == is_trump]
    assert after[HAND][-1] == max(fitting, key=lambda card: "23456JQKA7".index(card[0]))
    assert before[HAND][0] in after[Place("hand", 2)]
    run.record.snacks = (run.rules.held(name),)
    while not run.table.moves[1:] or run.turn != 0:
        make(run, run.timeline.view(len(run.timeline), run.turn).legal[0])
    assert run.refusal(0, Eat(0, after[HAND][-1])).key == "arcade_refusal.not_now"


@pytest.mark.parametrize("name", SNACKS)
def test_the_position_is_ordinary_and_each_seat_sees_only_what_its_view_has(name):
    run, before, after = eaten(name)
    timeline, at = run.timeline, len(run.timeline)
    assert Counter(card for pile in before.values() for card in pile) == Counter(c for p in after.values() for c in p)
    view = timeline.view(at, 0)
    assert read_position(json.loads(json.dumps(write_position(run.game, view))))[1].legal == view.legal
    assert timeline.highlights(at) == []
    for seats in ([], [0], [1], [0, 2] if name in ("canasta", "cuchara") else [0, 1]):
        visible = timeline.visible(at - 1, seats)
        events = shown_to(seats, timeline.events(at))
        for event in events:
            visible.follow(event)
        expected = timeline.visible(at, seats)
        assert {p: c for p, c in visible.piles.items() if c} == {p: c for p, c in expected.piles.items() if c}
        if 0 not in seats:
            known = {
                card for each in (expected, timeline.visible(at - 1, seats)) for p in each.piles.values() for card in p
            }
            assert {card for event in events for card in event.cards} <= known
    assert ArcadeTimeline(run.table_record).view(at, 0) == view


def test_no_other_game_can_hold_an_alteration():
    run, _, _ = eaten("cebolla")
    with pytest.raises(IllegalGame):
        Timeline(run.table_record)
    with pytest.raises(IllegalMove):
        run.timeline.make("alter:bury:elsewhere")
