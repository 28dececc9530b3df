"""The array copy of the rules and of the search, against the rules core and the search of one table."""

import numpy as np
import pytest

from game.spite.bots import search
from game.spite.bots.guessing import Dealer
from game.spite.bots.network import load
from game.spite.bots.sweeping import best_of_each, sweep, sweep_endings
from game.spite.bots.tables import ROLLS, Tables, by_rank, even_rolls, pick
from game.spite.notation import parse
from game.spite.rules import apply
from game.spite.stacks import RANK, needs
from tests.game.spite import setups
from tests.game.spite.test_strong_table import TABLES, copied, game

DUELS = [options for _, options in TABLES]
EVERY_WAY = 10**5


def cards(tables):
    """By rank, those that are not in sight of both players."""
    return tables.unturned + tables.reshuffled + tables.set_aside + by_rank(tables.hands).sum(axis=0)


def settled(tables):
    """All that does not depend on which cards were drawn."""
    stock = tables.undealt + tables.reshuffled.sum(axis=0)
    hidden = cards(tables)
    hidden[tables.goals[0]] += 1
    arrays = (tables.hands % 15, tables.hands[1], tables.sides, tables.goals[1], tables.left, tables.needs)
    return [array.tolist() for array in (*arrays, tables.wilds, tables.set_aside, stock, tables.passes, hidden)]


@pytest.mark.parametrize("options", DUELS)
@pytest.mark.parametrize("randomness", [0, 0.9])
def test_every_move_does_what_it_does_in_the_rules_core(options, randomness):
    rng = np.random.default_rng(0).random((ROLLS, 1))
    for state, move in game(2, options, 1, randomness):
        tables, step, after = Tables.of(copied(state)), parse(move), apply(state, move)[0]
        if step and step.target == "centre":
            source = {"hand": search.HAND, "payoff": search.PAYOFF, "side": step.stack}[step.source]
            rank = RANK[state.view(state.turn).card_moved_by(step)]
            tables.play([np.array([[source], [rank], [needs(state.centre[step.number])]])], rng)
        else:
            tables.end_turn(np.array([True]), np.array([[RANK[step.card], step.number] if step else [0, 0]]).T, rng)
        assert tables.is_over[0] == (after.turn is None)
        if after.turn is not None:
            assert settled(tables) == settled(Tables.of(copied(after)))
            assert min(tables.unturned.min(), tables.reshuffled.min()) >= 0


@pytest.mark.parametrize(("seats", "options"), TABLES)
def test_a_wide_sweep_finds_just_what_the_search_finds_and_its_ways_lead_there(seats, options):
    real = [copied(state) for state, _ in [*game(seats, options, 3, 0.2)][::5]]
    outlooks = [table.outlook() for table in real]
    layouts, goals = np.array([o.layout for o in outlooks]).T, np.array([o.duels[0].goal for o in outlooks])
    found = sweep(layouts, goals, outlooks[0].forced_aces, EVERY_WAY)
    for number, (table, outlook) in enumerate(zip(real, outlooks, strict=True)):
        at = np.flatnonzero(found.tables == number)
        expected = search.ways(outlook.layout, outlook.duels[0].goal, outlook.forced_aces, EVERY_WAY).stops
        assert {*map(tuple, found.stops[:, at].T.tolist())} == {*expected}

        at = at[found.stops[0, at] > 0]
        tables = Tables.of(table)[np.zeros(len(at), int)]
        tables.play(found.plays_to(at), np.zeros((ROLLS, len(at))))
        assert not len(at) or (tables.outlooks()[0] == found.stops[:-1, at]).all()


def test_a_narrow_sweep_still_finds_a_long_chain():
    state = setups.table(setups.player("5H 6H KH 2D 3D", "9C 9C TC", ["9D 8D", "AD", "4D"]), centre=["AS 2S 3S 4S"])
    layouts, duels = Tables.of(copied(state)).outlooks()
    assert search.PAID_OFF in sweep(layouts, duels[0], False, 6).stops[-1]


def test_every_discard_is_found_once():
    layouts = [copied(state).outlook().layout for state, _ in game(2, {"payoff": 30}, 1, 0.9)]
    owners, discards, stops = sweep_endings(np.array(layouts).T)
    found = sorted(zip(owners.tolist(), discards.T.tolist(), stops.T.tolist(), strict=True))
    expected = [
        (number, list(discard or (0, 0)), list(stop))
        for number, layout in enumerate(layouts)
        for discard, stop in search.endings((*layout, search.TO_DISCARD))
    ]
    assert found == sorted(expected)


@pytest.mark.parametrize("options", DUELS)
def test_imagined_tables_look_like_the_real_one(options):
    for state, _ in [*game(2, options, 2, 0.2)][::7]:
        imagined = Dealer(state.view(state.turn), load().keeping).deals(3, np.random.default_rng(1))
        outlook = copied(state).outlook()
        assert np.vstack(imagined.outlooks()).T.tolist() == [[*outlook.layout, *outlook.duels[0]]] * 3
        assert imagined.unturned.min() >= 0


def test_a_rival_is_seldom_dealt_the_card_that_would_have_let_them_pay_off():
    def share_of_fives(payoff):
        me, rival = setups.player("9H TH TS QH JD", "9C 9C QC"), setups.player("TD TD 8D 8D", payoff)
        view = setups.table(me, rival, centre=["AS 2S 3S 4S"]).view(0)
        hands = Dealer(view, np.ones_like(load().keeping)).deals(500, np.random.default_rng(1)).hands[1]
        return (by_rank(hands)[5] > 0).mean()

    assert 0 < share_of_fives("2D 6D") < 0.7 * share_of_fives("2D JC")


def test_even_rolls_pick_each_row_as_often_as_its_odds_say():
    picked = pick(np.array([[0], [1], [0], [3], [0]]), even_rolls(np.random.default_rng(0), (40,)))
    assert np.bincount(picked, minlength=5).tolist() == [0, 10, 0, 30, 0]


def test_each_owners_best_is_found_and_a_tie_goes_to_the_first():
    assert best_of_each(np.array([0, 0, 1, 2, 2, 2]), np.array([1, 3, -2, 5, 0, 5])).tolist() == [1, 2, 3]
