"""Expert's plan network: what it is told of each rank, and what it does to a position's plans."""

import numpy as np
import pytest

from game.spite.bots.batch import Batch
from game.spite.bots.features import rank_features
from game.spite.bots.network import load_model, to_positions
from game.spite.bots.plan_network import adjusted_plans
from game.spite.bots.search import best_plans, find_builds
from tests.game.spite.setups import player, table

SEARCH = (48, 12, 3)
RIVAL = player("TD TD TH TH TC", "8C 8C 8C 8C 6D", ["2C 9C"])


def observe(state):
    return Batch.from_view(state.view(0)).observe()


def test_each_card_is_counted_at_its_rank_and_in_its_role():
    me = player("7H 7D QD", "9C 9C 8C", ["2D TD JD 4C 3C", "6H 6S"])
    observation = observe(table(me, RIVAL, centre=["AS 2S 3S 4S"]))
    builds = find_builds(observation, 8)
    counts = rank_features(to_positions(builds.results[:, :1], observation.matchups))[:, 0].T
    ranks = [np.arange(1, 13).repeat(row).tolist() for row in counts]
    assert ranks[:3] == [[8], [6], [1, 5]]
    assert ranks[4:6] == [[7, 12], [7, 7, 12]]
    mine = {role: found for role, found in enumerate(ranks[10:22]) if found}
    assert mine == {1: [6], 2: [3], 5: [6], 6: [4], 11: [11]}
    assert [found for found in ranks[22:34] if found] == [[9], [2]]
    assert ranks[34:] == [[2, 10], []]


@pytest.mark.parametrize("rivals", [1, 3])
def test_close_plans_are_revalued_and_sorted_and_none_is_lost(rivals):
    me = player("5H 7D 9H JD QD", "9C 9C 9C 9C 4C", ["6H", "TS"])
    observation = observe(table(me, *[RIVAL] * rivals, centre=["AS 2S 3S 4S", "AH"]))
    model = load_model("expert")
    before = {(*plan.result, *plan.plays): plan.value for plan in best_plans(model, observation, *SEARCH)}
    plans = adjusted_plans(model, observation, *SEARCH)
    assert {(*plan.result, *plan.plays): plan.value - plan.gain for plan in plans} == pytest.approx(before, abs=1e-5)
    assert [plan.value for plan in plans] == sorted((plan.value for plan in plans), reverse=True)
    assert 0 < max(abs(plan.gain) for plan in plans) < 1


def test_nothing_is_revalued_in_a_game_that_is_as_good_as_won():
    observation = observe(table(player("7D 9H JD QD", "9C 8C"), player("TD TD", "8C " * 30 + "6D")))
    plans = adjusted_plans(load_model("expert"), observation, *SEARCH)
    assert len(plans) > 1
    assert not any(plan.gain for plan in plans)
