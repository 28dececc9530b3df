"""How a bot on the strength dial picks among the choices that its network rates near the best. It needs no numpy."""

from collections.abc import Callable, Sequence
from random import Random

_HABIT_SHARE = 0.1
"""A habit may choose among those that are within this share of the margin of the one that would be taken."""


def near_best(values: Sequence[float], margin: float, rng: Random, liking: Callable[[int], float] | None = None) -> int:
    """Return the index of a choice that is never more than `margin` behind the best.

    It draws how much it may give up this time, and takes the worst choice within that. So a weak bot makes many small
    mistakes, and no large one.
    """
    lowest = max(values) - margin * rng.random()
    allowed = sorted((index for index, value in enumerate(values) if value >= lowest), key=values.__getitem__)
    alike = [index for index in allowed if values[index] <= values[allowed[0]] + _HABIT_SHARE * margin]
    return max(alike, key=liking) if liking else allowed[0]
