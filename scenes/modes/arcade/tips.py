"""What a first run teaches at the table, a step at a time, as each thing comes to matter."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from game.modes.arcade.view import RunView
from scenes.modes.arcade.band import CLOCK, GOAL, SUM, Part


class Tip(NamedTuple):
    """Names some words, the part of the band that they are about, and when they are shown."""

    name: str
    part: Part
    is_due: Callable[[RunView], object]
    variant: Literal["", "piles", "pad"] = ""
    """It has other words for a game that is won by emptying a pile, or for someone who holds a pad."""


def _after(table: int, plays: int, is_also_so: Callable[[RunView], object] = bool) -> Callable[[RunView], object]:
    return lambda run: run.tables_dealt == table and len(run.counts) >= plays and is_also_so(run)


TIPS = (
    Tip("goal", GOAL, _after(1, 0), "piles"),
    Tip("sum", SUM, _after(1, 1), "piles"),
    Tip("preview", SUM, _after(1, 3)),
    Tip("clock", CLOCK, _after(1, 4, lambda run: run.is_timed)),
    Tip("treats", ("treat", 0), _after(2, 0, lambda run: run.treats)),
    Tip("inspect", ("treat", 0), _after(2, 2), "pad"),
    Tip("snacks", ("snack", 0), _after(2, 4, lambda run: run.snacks), "pad"),
)
READING_TIME = 9.0
"""A tip stays at least this many seconds, though the next is due."""


class Tips:
    """Goes through the tips that are due at one table, and leaves each long enough to be read."""

    def __init__(self, run: RunView, is_teaching: bool) -> None:
        self._run = run
        self.are_on = is_teaching and run.tables_dealt <= 2
        self._left = list(TIPS) if self.are_on else []
        self.current: Tip | None = None
        self._shown_for = READING_TIME

    def update(self, dt: float) -> bool:
        """Let time pass, and say whether another tip has come."""
        self._shown_for += dt
        due = next((tip for tip in self._left if tip.is_due(self._run)), None)
        if due is None or self._shown_for < READING_TIME:
            return False
        self._left.remove(due)
        self.current, self._shown_for = due, 0
        return True
