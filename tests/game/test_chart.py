"""The chart's curve, and the tool that fits it."""

import numpy as np
import pytest

from game.spite.bots.chart import CURVE, chance_of_winning
from tools import fit_chart


def chance(own, *rivals, to_come=0.5):
    return chance_of_winning(np.array([own, *rivals])[:, None], np.array([to_come]))[0]


def test_a_lead_counts_for_more_near_the_end_and_for_less_at_a_larger_table():
    assert chance(20, 17) < chance(17, 20) < chance(7, 10) < chance(1, 4) < 1
    assert chance(7, 10, 10) < chance(7, 10) < chance(7, 10, to_come=2)


def test_the_fit_finds_the_curve_that_the_results_were_drawn_from():
    rng = np.random.default_rng(0)
    sizes = rng.integers(1, 21, (2, 20_000))
    to_come = rng.normal(0.5, 1, 20_000)
    truth = chance_of_winning(sizes, to_come, (0.5, 1.2, 0.3, 0, 0))
    found = fit_chart.fit(lambda c: chance_of_winning(sizes, to_come, c), np.array(CURVE), rng.random(20_000) < truth)
    assert chance_of_winning(sizes, to_come, found) == pytest.approx(truth, abs=0.06)


@pytest.mark.slow
@pytest.mark.parametrize("game", fit_chart.FITS)
def test_the_tool_gives_constants_from_a_few_games(game):
    words = fit_chart.FITS[game][0](12, np.random.default_rng(0))
    assert f"game/{game}/" in words
    assert "nan" not in words
