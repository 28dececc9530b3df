"""What each result of a deal is worth, given the score of the game."""

from functools import cache

import numpy as np

from game.malilla.bots.masks import Floats
from game.malilla.rules import HALF
from game.malilla.tricks import POINTS
from game.malilla.view import View

MARGINS = np.arange(-HALF, HALF + 1)
# Deals to come are modelled as a bell curve of the dealer's margin.
_DEALERS_EDGE, _SPREAD = 2.4, 13.5
# Together these make a point worth about 1 early in a game. Points still count once the game is as good as decided.
_GAME, _POINT = 45, 0.4


def stakes(view: View, doubt: float = 0) -> Floats:
    """The worth, to the seat to play, of each of `MARGINS` for its side, give or take `doubt` points."""
    we_win = chances_of_winning(view)
    if doubt:
        blur = np.exp(-0.5 * ((MARGINS - MARGINS[:, None]) / doubt) ** 2)
        we_win = blur @ we_win / blur.sum(axis=1)
    worth: Floats = _GAME * we_win + _POINT * MARGINS
    return worth


def chances_of_winning(view: View) -> Floats:
    """The game, for the seat to play, after each of `MARGINS` for its side in this deal."""
    assert view.seat is not None
    side, we_dealt = view.seat % 2, view.seat % 2 == view.dealer % 2
    ours, theirs = view.score[side] + np.maximum(MARGINS, 0), view.score[1 - side] + np.maximum(-MARGINS, 0)
    dealers, others = (ours, theirs) if we_dealt else (theirs, ours)
    dealers = dealers + view.held * (others < HALF)
    others_win = _dealers_chance(view.options.turned_points)[np.minimum(others, HALF), np.minimum(dealers, HALF)]
    we_win: Floats = 1 - others_win if we_dealt else others_win
    return we_win


@cache
def _dealers_chance(turned_points: bool) -> Floats:
    """The chance that the side about to deal wins the game, by its score and then the other side's."""
    odds = np.exp(-0.5 * ((MARGINS - _DEALERS_EDGE) / _SPREAD) ** 2)
    odds /= odds.sum()
    gain, loss = _steps(odds[HALF:], HALF), _steps(np.append(0, odds[HALF - 1 :: -1]), HALF)
    turned = _steps(np.bincount(list(POINTS.values())) / len(POINTS) if turned_points else np.ones(1), HALF - 1)
    chance: Floats = np.full((HALF + 1, HALF + 1), 0.5)
    chance[HALF], chance[:, HALF] = 1, 0
    for _ in range(16):
        after = 1 - chance.T
        chance[:HALF, :HALF] = (turned @ (gain @ after + after @ loss.T))[:HALF, :HALF]
    return chance


def _steps(odds: Floats, most: int) -> Floats:
    """The chance of going from one score to another, from the chance of each gain."""
    steps, scores = np.zeros((HALF + 1, HALF + 1)), np.arange(HALF + 1)[:, None]
    np.add.at(steps, (scores, np.minimum(scores + np.arange(len(odds)), most)), odds)
    return steps
