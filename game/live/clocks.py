"""Time controls, and the clocks that keep them."""

from collections.abc import Sequence
from typing import NamedTuple


class TimeControl(NamedTuple):
    seconds: float
    increment: float | None = None
    """With one, `seconds` is a bank for the whole game, and this is added after each turn."""


CLOCKS: dict[str, TimeControl | None] = {
    "none": None,
    "relaxed": TimeControl(45),
    "blitz": TimeControl(10),
    "bank": TimeControl(180, increment=5),
}


class Clocks:
    def __init__(self, control: TimeControl, seats: int, left: Sequence[float] = ()) -> None:
        self.control = control
        self.left = list(left) or [control.seconds] * seats

    def run(self, seat: int, dt: float) -> None:
        self.left[seat] = max(0.0, self.left[seat] - dt)

    def end_turn(self, seat: int) -> None:
        seconds, increment = self.control
        self.left[seat] = seconds if increment is None else self.left[seat] + increment

    def pay_increment(self, seat: int, times: int) -> None:
        """Undo takes one back, and redo gives it again."""
        if self.control.increment:
            self.left[seat] = max(0.0, self.left[seat] + times * self.control.increment)

    def thinking_time(self, seat: int) -> float:
        """What a bot can afford for one move, leaving time for the rest of its turn, or of its game."""
        return self.left[seat] / (4 if self.control.increment is None else 10)
