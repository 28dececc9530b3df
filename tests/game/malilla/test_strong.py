"""How Hard and Expert play, and what they say about it."""

from functools import cache
from random import Random

import numpy as np
import pytest

from game.core.rules import Budget
from game.malilla import rules
from game.malilla.bots.basic import medium
from game.malilla.bots.inference import Knowledge
from game.malilla.bots.match_score import MARGINS, chances_of_winning, margin_values
from game.malilla.bots.strong import expert, hard
from game.malilla.tricks import PACK, POINTS, next_to_play, winning
from game.malilla.view import Options
from tests.game.malilla.setups import trick

A_LITTLE = Budget(rounds=1)


@cache
def states():
    """Return positions with a choice to make, from deals played partly by Medium and partly at random."""
    rng = Random(0)
    found = []
    for seed in range(40):
        state, _ = rules.deal(Options(seed % 3 > 0, seed % 5 > 0), seed, 1, seed % 4, (0, 0))
        for _ in PACK:
            view = state.view(state.turn)
            if len(view.legal) > 1:
                found.append(state)
            card = rng.choice(view.legal) if rng.random() < 0.3 else medium(view, rng, A_LITTLE).move
            state, _ = rules.apply(state, card)
    return found


def views():
    return [state.view(state.turn) for state in states()]


@pytest.mark.parametrize("budget", [Budget(0), Budget(rounds=0), Budget(rounds=2)])
def test_expert_plays_a_legal_card_and_the_same_one_from_the_same_seed(budget):
    for view in views()[::80]:
        advice = expert(view, Random(1), budget)
        assert advice.move in view.legal
        assert advice == expert(view, Random(1), budget)


def test_a_position_that_no_deal_fits_still_gets_a_legal_card():
    rng = Random(0)
    hopeless = False
    for seed in range(30):
        state, _ = rules.deal(Options(), seed, 1, 0, (30, 34))
        hands = [rng.sample(hand, 10) for hand in state.hands]
        plays = ()
        for _ in range(6 + seed):
            seat = next_to_play(plays, 0, state.turned[1])
            plays += ((seat, hands[seat].pop()),)
        seat = next_to_play(plays, 0, state.turned[1])
        view = state._replace(turn=seat, hands=tuple(map(tuple, hands)), plays=plays).view(seat)
        hopeless |= len(np.unique(Knowledge(view).game.may_hold)) == 1
        assert {bot(view, rng, A_LITTLE).move for bot in (hard, expert)} <= set(view.legal)
    assert hopeless


def test_nobody_trumps_a_partners_sure_trick_with_a_safe_discard_in_hand():
    tempted = 0
    for view in views():
        is_partners = len(view.trick) == 3 and winning(view.trick, view.trump) == view.trick[1]
        can_trump = any(card[1] == view.trump for card in view.legal)
        if is_partners and can_trump and any(card[1] != view.trump and not POINTS[card] for card in view.legal):
            tempted += 1
            assert all(bot(view, Random(0), A_LITTLE).move[1] != view.trump for bot in (hard, expert))
    assert tempted > 5


def test_a_partners_trick_is_also_sure_when_the_last_player_has_shown_out_of_trumps():
    view = trick("7H 3H", hand="2D AD 4S 5S 6S JS QS KS AS", earlier="7D 2C 3D 4D")
    view = view._replace(plays=(*view.plays[:4], (0, "5D"), (1, "3C"), (2, "KD"), (3, "JD"), *view.plays[4:]))
    assert {card[1] for card in Knowledge(view._replace(hand=view.hand[:-1])).sensible_cards()} == {"S"}


@pytest.mark.parametrize(
    ("score", "held", "decisive"),
    [((30, 30), 0, {5, -4}), ((33, 20), 0, {-14}), ((30, 31), 5, {5}), ((10, 31), 5, {25})],
)
def test_the_points_that_matter_most_are_those_that_decide_the_game(score, held, decisive):
    """Seat 0 is to play and seat 3 dealt, so points that are held are the opponents'."""
    gains = np.diff(margin_values(trick("", hand="")._replace(score=score, held=held)))
    assert (gains > 0).all()
    assert set(MARGINS[1:][gains.argsort()[-len(decisive) :]]) == decisive


def test_in_the_last_deal_the_chance_of_winning_is_that_of_the_higher_score():
    view = trick("", "7H", deals=3)._replace(score=(4, 10), deals_left=1)
    chances = dict(zip(MARGINS, chances_of_winning(view), strict=True))
    assert [chances[margin] for margin in (-9, 5, 6, 7)] == [0, 0, 0.5, 1]
    assert 0.5 < dict(zip(MARGINS, chances_of_winning(view._replace(deals_left=2)), strict=True))[9] < 0.8
