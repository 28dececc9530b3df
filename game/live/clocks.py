"""Time controls, and the clocks that keep them."""

from collections.abc import Sequence
from typing import NamedTuple

from game.records.record import Record
from game.records.setup import GameSetup


class TimeControl(NamedTuple):
    """How much time each seat has."""

    seconds: float
    increment: float | None = None
    """With an increment, `seconds` is a bank for the whole game, and this is added after each turn."""
    is_sudden: bool = False
    """Whether a seat that runs out loses. Its bank then never holds more than it began with."""


_TIME_CONTROLS = {"relaxed": TimeControl(45), "blitz": TimeControl(10), "bank": TimeControl(180, increment=5)}


def time_control(setup: GameSetup) -> TimeControl | None:
    """Return a game's time control, if it has a clock."""
    if setup.clock != "sudden":
        return _TIME_CONTROLS.get(setup.clock)
    sudden = setup.rules.sudden_clock(setup.options)
    return TimeControl(sudden.seconds, sudden.increment, is_sudden=True)


class Clocks:
    """Every seat's clock. Time is charged to a seat's turn by its number, so taking a turn back doesn't refund it."""

    def __init__(self, control: TimeControl, record: Record, turns_ended: Sequence[int]) -> None:
        self.control = control
        seats = len(record.setup.seats)
        self.left = [ms / 1000 for ms in record.left_ms] or [self.control.seconds] * seats
        self._used_ms = [list(turns) for turns in record.used_ms or [()] * seats]
        self._turn = list(turns_ended)

    @property
    def left_ms(self) -> tuple[int, ...]:
        return tuple(round(1000 * left) for left in self.left)

    @property
    def used_ms(self) -> tuple[tuple[int, ...], ...]:
        """The time used in each turn of each seat. A bank has no need of it."""
        return () if self.control.increment else tuple(map(tuple, self._used_ms))

    def run(self, seat: int, dt: float) -> None:
        self.left[seat] = max(0.0, self.left[seat] - dt)

    def has_run_out(self, seat: int) -> bool:
        """Say whether the clock must now move for a seat, or end its game."""
        return not self.left[seat]

    def share_left(self, seat: int) -> float:
        """Return how full a seat's clock is, from 0 to 1."""
        return min(1, self.left[seat] / self.control.seconds)

    def left_in_turn(self, seat: int, turn: int) -> float:
        """Return the time that a seat would have in that turn of its own, counted from 0."""
        if turn == self._turn[seat]:
            return self.left[seat]
        if self.control.increment:
            left = max(0.0, self.left[seat] + (turn - self._turn[seat]) * self.control.increment)
            return min(left, self.control.seconds) if self.control.is_sudden else left
        used = self._used_ms[seat]
        return max(0.0, self.control.seconds - (used[turn] / 1000 if turn < len(used) else 0))

    def go_to_turn(self, seat: int, turn: int) -> None:
        """Set a seat's clock for another of its turns, after undo or redo."""
        if not self.control.increment:
            used = self._used_ms[seat]
            used += [0] * (self._turn[seat] + 1 - len(used))
            used[self._turn[seat]] = max(0, round(1000 * (self.control.seconds - self.left[seat])))
        self.left[seat] = self.left_in_turn(seat, turn)
        self._turn[seat] = turn

    def end_turn(self, seat: int) -> None:
        self.go_to_turn(seat, self._turn[seat] + 1)

    def thinking_time(self, seat: int) -> float:
        """Return what a bot can afford for one move, leaving time for the rest of its turn, or of its game."""
        return self.left[seat] / (10 if self.control.increment else 4)
