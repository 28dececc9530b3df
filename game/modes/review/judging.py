"""Tells a mistake from noise, the same way in every game."""

from random import Random

from game.ai.appraisal import CHANCE, WORTH, Appraiser
from game.core.rules import Moves
from game.modes.review.client import Appraisal

MISTAKE_ERRORS = 3.0
"""How many standard errors a gap must be. Over a game's dozens of decisions, the usual two would be too few."""
LEAST_COST = 0.03
"""The least loss in the chance of winning that counts as a mistake. Less is a close call, however sure."""
_TRY_ERRORS = 2.0
_SECOND_WORK = 3.0
_MOST_ROUNDS = 3
_TRY_WORK = 8.0


def appraise(appraiser: Appraiser, played: Moves, rng: Random, work: float = 1.0) -> Appraisal:
    """Judge the line that was played against the best of its contenders."""
    lines = [played, *appraiser.contenders(played, rng)]
    first_round = appraiser.trials(lines, rng, work)
    worths = first_round.means(WORTH)
    if max(worths) - worths[0] < appraiser.min_gap / 2:
        return Appraisal(first_round.means(CHANCE)[0])

    # The best of several was partly lucky, so the deals that chose it have no say in how good it is.
    pair = [lines[worths.index(max(worths))], played]
    trials = appraiser.trials(pair, rng, _SECOND_WORK * work)
    for _ in range(_MOST_ROUNDS - 1):
        gap = trials.gap(0, 1)
        if gap.size + gap.error < appraiser.min_gap or gap.size - MISTAKE_ERRORS * gap.error > appraiser.min_gap:
            break
        trials = trials.joined(appraiser.trials(pair, rng, _SECOND_WORK * work))

    gap = trials.gap(0, 1)
    possible, chance = trials.means(CHANCE)
    if gap.size < max(appraiser.min_gap, MISTAKE_ERRORS * gap.error) or possible - chance < LEAST_COST:
        return Appraisal(chance)
    return Appraisal(chance, possible - chance, pair[0], appraiser.why(pair[0], played, trials))


def verdict(appraiser: Appraiser, attempt: Moves, better: Moves, played: Moves, rng: Random) -> str:
    """Judge a second try at a decision where `played` was a mistake."""
    if appraiser.are_the_same(attempt, better):
        return "best"
    if appraiser.are_the_same(attempt, played):
        return "same"
    trials = appraiser.trials([better, attempt, played], rng, _TRY_WORK)
    behind = trials.gap(0, 1)
    gained = trials.gap(1, 2)
    # A try is right if it is no mistake, and nearer to Expert's line than to the one that was.
    if behind.size < min(max(appraiser.min_gap, _TRY_ERRORS * behind.error), gained.size):
        return "good"
    return "closer" if gained.size > max(appraiser.min_gap / 2, _TRY_ERRORS * gained.error) else "wrong"
