"""What a game adds to its rules to be played as a race, in which there are no turns and everyone moves at once."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from game.core.cards import Card
from game.core.events import Event, Place
from game.core.options import Chosen
from game.core.phrases import Phrase
from game.core.rules import Bot, Game, Move, S, V

ANYONE = -1
"""This stands in for the seat whose turn it is, for as long as a race goes on."""
PILE_SIZES = range(3, 31)
"""The sizes that a handicap can give a seat's pile."""
SERIES_WINS = 3

_TIMED = re.compile(r"(.+) seat:([0-9]) time:([0-9]{1,9})")


class TimedMove(NamedTuple):
    """A move of a race, with who made it, and how many milliseconds after the start."""

    move: Move
    seat: int
    ms: int

    def __str__(self) -> str:
        return f"{self.move} seat:{self.seat} time:{self.ms}"


def parse_timed(text: Move) -> TimedMove | None:
    """Take a race's move apart. Returns `None` for any other text."""
    parts = _TIMED.fullmatch(text)
    return TimedMove(parts[1], int(parts[2]), int(parts[3])) if parts else None


class Press(NamedTuple):
    """A card that a seat has pressed. Which move that is depends on the table when the press arrives."""

    source: Place
    card: Card
    target: Place | None = None
    """The pile that it is aimed at. With none, it goes wherever it fits."""
    is_discard: bool = False
    """Whether a card that is not aimed is to be discarded, on the pile that suits it best."""


class RacingStyle(NamedTuple):
    """How a bot races."""

    choose: Bot
    seconds: float
    """The mean time that it takes over a move."""


@dataclass(frozen=True, eq=False, kw_only=True)
class RaceRules(Game[S, V]):
    """A game's rules as a race. `apply` takes a `TimedMove`'s text, and a view lists moves without their times.

    Its facts have `ms`, the time of the last thing that happened, and `rests`, the time at which each seat's rest
    ends, or 0. Whatever happens begins with an event that tells both.
    """

    preset: str
    """Its own name, on the command line and as the section of its words."""
    pile: str
    """The kind of pile that the seats race to empty."""
    usual_pile: Callable[[Chosen], int]
    """Returns the size of that pile for a seat that has no handicap."""
    deal: Callable[[Sequence[int], Chosen, int], tuple[S, list[Event]]]
    """Deals as `start` does, given the size of each seat's pile."""
    pass_time: Callable[[S, int], tuple[S, list[Event]]]
    """Lets all happen that is due by that time without a move: rests end, and so may the race."""
    rest_ms: int
    limit_ms: int
    move_for: Callable[[V, Press], Move | Phrase]
    """Returns the legal move that a press makes in a view, or the reason why it makes none."""
    styles: Mapping[str, RacingStyle]
    """How each level races."""


AnyRace = RaceRules[Any, Any]
