"""How a race stands from moment to moment, as every client may know it."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.core.racing import Press

COUNT_SECONDS = 3.0


@dataclass(frozen=True)
class RaceStatus:
    """What changes in a race between its moves. It is read afresh each time, since no event tells of it."""

    count: float
    """The seconds until the race starts or goes on, or 0 while it runs."""
    is_held: bool
    """Whether the count is waiting, for the end of a pause or for someone to take their seat."""
    seconds: float
    seconds_left: float
    rests: tuple[float, ...]
    """The share of each seat's rest that is left, from 1 down to 0."""
    reaching: Mapping[int, Press]
    """The card that each bot has its hand on, if it has."""
