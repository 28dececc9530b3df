"""Weighs plans in a match of several games, where the cards that are left in the pay-off piles count too."""

import numpy as np

from game.ai.arrays import Floats, Ints
from game.spite.bots.features import PAID_OFF
from game.spite.bots.network import to_chance
from game.spite.bots.search import Plan
from game.spite.view import View

_POINTS_SPREAD = 0.5
"""A lead of this × √(the pile's size × the points to go) is taken to be worth one unit of log-odds in the match."""
_CARDS_SPREAD = 0.7
"""A loser is left with about their deficit, give or take this times the root of the winner's cards to go."""


def weigh_by_the_match(view: View, plans: list[Plan], log_odds_a_card: float) -> list[Plan]:
    """Return the plans, best first, with those that pay off raised by what a smaller pile is worth in the match."""
    assert view.seat is not None
    sizes = np.array([seat.payoff_size for seat in view.seats])
    paid = sizes - (np.arange(len(sizes)) == view.seat)
    if not paid[view.seat] or len({plan.stage == PAID_OFF for plan in plans}) == 1:
        return plans
    chance = float(np.clip(to_chance(np.array(plans[0].value * log_odds_a_card)), 0.02, 0.98))
    before, after = (_match_chances(view, each) for each in (sizes, paid))
    # A change in the chance of the match is turned into the change in this game's chance that would do as much.
    gain = (after - before) @ [chance, 1 - chance] / max(before[0] - before[1], 0.01)
    bonus = float(gain / (chance * (1 - chance) * log_odds_a_card))
    raised = (plan._replace(value=plan.value + bonus * (plan.stage == PAID_OFF)) for plan in plans)
    return sorted(raised, key=lambda plan: plan.value, reverse=True)


def _match_chances(view: View, sizes: Ints) -> Floats:
    """Return the seat's chance of the match if it wins this game, and if the rival who is nearest to winning does."""
    assert view.seat is not None
    rival = min((seat for seat in range(len(sizes)) if seat != view.seat), key=sizes.__getitem__)
    chances = []
    for winner in (view.seat, rival):
        left = np.clip(sizes - sizes[winner] + _CARDS_SPREAD * np.sqrt(sizes[winner]), 1, sizes).round()
        score = np.array(view.score, float)
        score[winner] += left.sum() - left[winner]
        to_go = view.options.target - score
        if to_go[winner] <= 0:
            chances.append(float(winner == view.seat))
        else:
            odds = np.exp((score - score.max()) / (_POINTS_SPREAD * np.sqrt(view.options.payoff * to_go.mean())))
            chances.append(odds[view.seat] / odds.sum())
    return np.array(chances)
