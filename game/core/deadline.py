"""How a bot watches its own thinking time, since nothing can interrupt it."""

import math
import time
from collections.abc import Iterator

_SAFE_SHARE = 0.85
_MOST_GROWTH = 1.4
"""One quick round may have been an easy one, so the next is at most this much larger."""


class OutOfTime(Exception):
    """The search must stop, and drop the work that it has not finished."""


class Deadline:
    """The moment, on `time.perf_counter`, by which a search must end. Without one it never comes."""

    def __init__(self, end: float = math.inf) -> None:
        self._end = end

    def seconds_left(self) -> float:
        return self._end - time.perf_counter()

    def check(self) -> None:
        """Raise `OutOfTime` if the deadline has passed."""
        if self.seconds_left() < 0:
            raise OutOfTime

    def rounds(self, work_a_second: float, overhead: float, longest: float) -> Iterator[float]:
        """Yield how much work to do in each round of a search, so that the last ends in time.

        A round takes `overhead` seconds however little it does. The speed given is a first guess, which each round
        corrects.
        """
        while (left := self.seconds_left()) > 2 * overhead:
            seconds = min(max(longest, 2 * overhead), _SAFE_SHARE * left) - overhead
            yield work_a_second * seconds
            work_a_second *= seconds / max(left - self.seconds_left() - overhead, seconds / _MOST_GROWTH)
