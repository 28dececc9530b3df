"""What the tests of reasons and corrections share."""

import numpy as np

from game.ai.appraisal import Trials
from game.core.phrases import catalogue


def keys_under(section):
    """Return the keys of a section's phrases, without their singular forms."""
    return {key for key in catalogue("en") if key.startswith(f"{section}.") and not key.endswith("_one")}


def made_up_trials(names, rng):
    """Return trials of two lines, in which each figure is 1 in some of ten deals and 0 in the rest."""
    figures = {}
    for name in names:
        often = rng.randrange(11)
        counts = (often, rng.choice([often, often, rng.randrange(11)]))
        figures[name] = np.array([[float(deal < count) for deal in range(10)] for count in counts])
    return Trials(figures, np.ones(10))


def percentages(trials, name):
    return tuple(round(100 * row.mean()) for row in trials.figures[name])
