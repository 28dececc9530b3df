"""What each margin in a deal is worth, by the chance of winning the game from the score that it leaves."""

from functools import cache

import numpy as np

from game.ai.arrays import Floats
from game.malilla.rules import HALF
from game.malilla.tricks import POINTS
from game.malilla.view import View

MARGINS = np.arange(-HALF, HALF + 1)


def margin_values(view: View, error: float = 0) -> Floats:
    """Return what each of `MARGINS` in this deal is worth to the seat's side, give or take `error` points."""
    chances = chances_of_winning(view)
    if error:
        blur = np.exp(-0.5 * ((MARGINS - MARGINS[:, None]) / error) ** 2)
        chances = blur @ chances / blur.sum(axis=1)
    # A point is worth about 1 early in a game, and still counts once the game is as good as decided.
    values: Floats = 45 * chances + 0.4 * MARGINS
    return values


def chances_of_winning(view: View) -> Floats:
    """Return the seat's chance of winning the game after each of `MARGINS` for its side in this deal."""
    assert view.seat is not None
    side = view.seat % 2
    margins = MARGINS if side == view.dealer % 2 else -MARGINS
    others = view.score[1 - view.dealer % 2] + np.maximum(-margins, 0)
    dealers = view.score[view.dealer % 2] + np.maximum(margins, 0) + view.held * (others < HALF)
    later = _dealers_chance(view.options.turned_points, view.deals_left - 1 if view.deals_left else None)
    others_win = later[np.minimum(others, HALF), np.minimum(dealers, HALF)]
    chances: Floats = 1 - others_win if side == view.dealer % 2 else others_win
    return chances


@cache
def _dealers_chance(turned_points: bool, deals: int | None) -> Floats:
    """Return the chance that the side about to deal wins the game, by its score and then the other side's.

    `deals` is how many are still allowed, if there is a limit. A draw counts as half a win.
    """
    odds = np.exp(-0.5 * ((MARGINS - 2.1) / 14) ** 2)  # A bell curve of the dealer's margin in a deal.
    odds /= odds.sum()
    gain = _transitions(odds[HALF:], HALF)
    loss = _transitions(np.append(0, odds[HALF - 1 :: -1]), HALF)
    turned = _transitions(np.bincount(list(POINTS.values())) / len(POINTS) if turned_points else np.ones(1), HALF - 1)
    chance: Floats = np.full((HALF + 1, HALF + 1), 0.5)
    if deals is not None:
        scores = np.arange(HALF + 1)
        chance += np.sign(scores[:, None] - scores) / 2
    chance[HALF] = 1
    chance[:, HALF] = 0
    for _ in range(16 if deals is None else deals):
        after = 1 - chance.T
        chance[:HALF, :HALF] = (turned @ (gain @ after + after @ loss.T))[:HALF, :HALF]
    return chance


def _transitions(odds: Floats, highest: int) -> Floats:
    """Return the chance of going from one score to another, from the chance of each gain."""
    matrix = np.zeros((HALF + 1, HALF + 1))
    scores = np.arange(HALF + 1)[:, None]
    np.add.at(matrix, (scores, np.minimum(scores + np.arange(len(odds)), highest)), odds)
    return matrix
