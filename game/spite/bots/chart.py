"""The curve that turns a position into the chance of winning that the review's chart shows."""

from collections.abc import Sequence

import numpy as np

from game.ai.arrays import Floats, Ints

CURVE = (0.96, 0.86, -0.71, 0.42, 0.1)
"""The weight of each of the curve's terms, from `python -m tools.fit_chart spite`."""


def chance_of_winning(sizes: Ints, to_come: Floats, curve: Sequence[float] = CURVE) -> Floats:
    """Return the chance of the player whose turn begins, in each game.

    `sizes` has the pay-off piles, that player's first, and `to_come` is the lead that the network expects them to gain.
    """
    nearest = sizes[1:].min(axis=0)
    # Luck grows with the root of the cards left. Once either pile is nearly gone, this turn counts for more than that.
    luck = np.sqrt(sizes[0] + nearest)
    shortest = np.minimum(sizes[0], nearest).clip(1)
    terms = ((sizes[1:] - sizes[0]) / luck, to_come / luck, 1 / luck, 1 / shortest, to_come / shortest)
    log_odds = sum(weight * term for weight, term in zip(curve, terms, strict=True))
    chance: Floats = 1 / (1 + np.exp(-log_odds).sum(axis=0))
    return chance
