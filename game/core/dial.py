"""The strength dial, which turns a rating into the way that a bot plays."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import NamedTuple

STRENGTH_STEP = 10
"""A strength is a multiple of this, since no finer difference could be told."""


class Dial(NamedTuple):
    """One game's calibration. `python -m tools.measure` checks it."""

    margins: Mapping[int, float]
    """By rating, the most that a choice may be behind the network's best, in the game's own unit."""
    expert: int
    """Expert's rating. Above the last of the margins, Expert makes more and more of the choices."""

    def nearest(self, rating: float) -> int:
        """Return the strength on the dial that is nearest to a rating."""
        return min(self.expert, max(min(self.margins), STRENGTH_STEP * round(rating / STRENGTH_STEP)))

    def margin(self, strength: int) -> float:
        """Return a strength's margin, which lies on a line between those of the measured strengths on each side."""
        known = sorted(self.margins)
        above = min(max(1, bisect_left(known, strength)), len(known) - 1)
        low, high = known[above - 1 : above + 1]
        share = min(1, max(0, (strength - low) / (high - low)))
        return (1 - share) * self.margins[low] + share * self.margins[high]

    def experts_share(self, strength: int) -> float:
        """Return the share of a strength's choices that Expert makes."""
        top = max(self.margins)
        return min(1, max(0, (strength - top) / (self.expert - top)))
