"""How a bot watches its own thinking time, since nothing can interrupt it."""

import math
import time


class OutOfTime(Exception):
    """The search must stop, and drop the work that it has not finished."""


class Deadline:
    """The moment, on `time.perf_counter`, by which a search must end. Without one it never comes."""

    def __init__(self, end: float = math.inf, first_step: float = 0.0) -> None:
        self._end = end
        self._slowest_step = first_step
        self._last_check = time.perf_counter()

    def seconds_left(self) -> float:
        return self._end - time.perf_counter()

    def check(self) -> None:
        """Raise `OutOfTime` if the deadline has passed."""
        if self.seconds_left() < 0:
            raise OutOfTime

    def check_next_step(self) -> None:
        """Raise `OutOfTime` unless there is time for a step as slow as the slowest between these calls so far."""
        now = time.perf_counter()
        self._slowest_step = max(self._slowest_step, now - self._last_check)
        self._last_check = now
        if now + self._slowest_step >= self._end:
            raise OutOfTime
