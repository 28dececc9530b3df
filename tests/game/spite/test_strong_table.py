"""The strong bots' fast copy of the rules, against the rules core."""

from collections import Counter
from random import Random

import pytest

from game.registry import advise
from game.spite import GAME
from game.spite.bots.guessing import Dealer
from game.spite.bots.network import load
from game.spite.bots.packing import size, stack, tally
from game.spite.bots.search import HAND, PAID_OFF, PAYOFF, TO_DISCARD, TO_DRAW, endings, ways
from game.spite.bots.spelling import foresee, spell_ending, spell_plays
from game.spite.bots.table import Table
from game.spite.notation import parse
from game.spite.rules import apply, start
from game.spite.stacks import KING, RANK, needs

TABLES = [
    (2, {"payoff": 30}),
    (2, {"payoff": 30, "empty_stock": "draw", "forced_aces": True}),
    (3, {"payoff": 10, "jokers": True, "recycle": "now", "centre": 3}),
    (6, {"payoff": 5, "forced_aces": True}),
]
pytestmark = pytest.mark.parametrize(("seats", "options"), TABLES)


def ranks(cards):
    return [RANK[card] for card in cards]


def copied(state):
    players = state.players
    hidden = Counter(ranks([*state.stock, *(card for p in players for card in p.hand + p.face_down)]))
    return Table(
        state.options,
        Random(0),
        state.turn,
        [tally(ranks(p.hand)) for p in players],
        [ranks(p.face_down + p.face_up) for p in players],
        [[stack(ranks(pile)) for pile in p.side] for p in players],
        [ranks(pile) for pile in state.centre],
        ranks(state.stock),
        ranks(state.set_aside),
        [hidden[rank] for rank in range(KING + 1)],
        state.passes,
    )


def game(seats, options, seed, randomness):
    """Each state with the move made in it. Random moves let the stock run out."""
    state, rng = start(seats, options, seed)[0], Random(seed)
    while state.turn is not None:
        view = state.view(state.turn)
        move = rng.choice(view.legal) if rng.random() < randomness else advise(GAME, "easy", view, rng).move
        if (step := parse(move)) and step.target == "centre":
            # The copy always takes the first of the stacks that need the same rank.
            move = move[:-1] + str([*map(needs, view.centre)].index(needs(view.centre[step.number])))
        yield state, move
        state = GAME.apply(state, move)[0]


@pytest.mark.parametrize("randomness", [0, 0.9])
def test_every_move_does_what_it_does_in_the_rules_core(seats, options, randomness):
    for state, move in game(seats, options, 1, randomness):
        table, step, after = copied(state), parse(move), apply(state, move)[0]
        if step and step.target == "centre":
            source = {"hand": HAND, "payoff": PAYOFF, "side": step.stack}[step.source]
            table.play((source, RANK[state.view(state.turn).card_moved_by(step)], needs(state.centre[step.number])))
        else:
            table.end_turn(step and (RANK[step.card], step.number))
        assert table.is_over == (after.turn is None)
        if table.is_over:
            return
        expected = copied(after)
        expected.rng = table.rng
        if after.shuffles != state.shuffles:
            assert [*map(size, table.hands), len(table.stock)] == [*map(size, expected.hands), len(expected.stock)]
            expected.hands, expected.stock = table.hands, table.stock
        assert table == expected


def test_an_imagined_table_looks_like_the_real_one(seats, options):
    for state, _ in [*game(seats, options, 2, 0.2)][::7]:
        real, imagined = copied(state), Dealer(state.view(state.turn), load().keeping).deal(Random(1))
        assert (imagined.outlook(), imagined.hidden) == (real.outlook(), real.hidden)
        assert [*map(len, imagined.payoffs)] == [*map(len, real.payoffs)]


def test_every_way_through_a_turn_is_legal_and_ends_where_it_says(seats, options):
    for state, _ in [*game(seats, options, 3, 0.2)][::11]:
        view, outlook = state.view(state.turn), copied(state).outlook()
        found = ways(outlook.layout, outlook.duels[0].goal, outlook.forced_aces, 12)
        for stop in found.stops:
            now, moves = view, spell_plays(view, found.plays_to(stop))
            for move in moves[: len(moves) - (stop[-1] == PAID_OFF)]:
                now = foresee(now, move)
            if stop[-1] == PAID_OFF:
                assert moves[-1].startswith("payoff")
                assert moves[-1] in now.legal
            elif stop[-1] == TO_DRAW:
                assert sum(move.startswith("hand") for move in moves) == len(view.hand)
            else:
                assert stop[-1] == TO_DISCARD
                assert stop[:3] == (
                    tally(ranks(now.hand)),
                    tally(map(needs, now.centre)),
                    now.stock + len(now.set_aside),
                )
                assert all(spell_ending(now, discard) in now.legal for discard, _ in endings(stop))
