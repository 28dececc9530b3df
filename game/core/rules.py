"""What every game provides, so that nothing else needs to know which game it has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from game.core.events import Event, Faces, Facts, Moved, Outcome, Place
from game.core.fields import Fields
from game.core.options import Chosen, Option
from game.core.phrases import Phrase

Move = str
"""A move is its own notation: `7H`, `hand:9C centre:0`, `pass`."""
Line = tuple[Move, ...]
"""One seat's moves, as far as the end of its turn or the next card that it didn't know."""


class IllegalMove(Exception):
    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason)
        self.reason = reason


class State(Protocol):
    """The whole truth, secrets and all. Immutable."""

    @property
    def turn(self) -> int | None:
        """The seat to move, or `None` once the game is over."""

    @property
    def outcome(self) -> Outcome | None: ...


class View(Protocol):
    """What one seat may know. It has no seed, and nothing in it tells one unseen card from another."""

    @property
    def seat(self) -> int | None:
        """`None` for an onlooker, who sees no hand."""

    @property
    def legal(self) -> tuple[Move, ...]:
        """Every distinct legal move; none when it is not this seat's turn."""

    def refusal(self, move: Move) -> Phrase | None:
        """Why this seat may not make the move now, or `None` if it may."""

    def piles(self) -> Mapping[Place, Faces]: ...

    def facts(self) -> Facts: ...


class Advice(NamedTuple):
    move: Move
    reason: Phrase
    then: tuple[Move, ...] = ()
    """The rest of a chain that the move begins, where there is one worth showing."""


class Budget(NamedTuple):
    """How much a bot may think."""

    seconds: float = 1.0
    rounds: int | None = None
    """A fixed amount of work in place of the clock, so that the same dice give the same move."""


S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)


@dataclass(frozen=True, eq=False)
class Game(Generic[S, V]):
    name: str
    seat_counts: range
    sides: Callable[[int], tuple[tuple[int, ...], ...]]
    """For a number of seats, which of them win and lose together."""
    options: tuple[Option, ...]
    presets: Mapping[str, Chosen]
    pack: str
    """The pack whose words name this game's cards, unless a player chooses another."""
    start: Callable[[int, Chosen, int], tuple[S, list[Event]]]
    """Deals for a number of seats, with checked options and a seed. The events begin with all cards in the stock."""
    apply: Callable[[S, Move], tuple[S, list[Event]]]
    """Makes the move for the seat whose turn it is, or raises `IllegalMove`."""
    view: Callable[[S, int | None], V]
    all_face_up: Callable[[S], Mapping[Place, Faces]]
    """Every pile with its cards face up, for looking back on a game that is over."""
    describe: Callable[[Moved], Phrase | None]
    """For the log, so it may tell only what everyone saw."""
    write_position: Callable[[V], dict[str, Any]]
    read_position: Callable[[Fields], V]
    load_bot: Callable[[str], Callable[[V, Random, Budget], Advice]]
    """Returns the bot for a level from `easy` up. Only a process that asks for a strong one loads numpy."""
    appraiser: Callable[[V], Any] | None = None
    """Makes the review's `game.ai.appraisal.Appraiser` for a view. A game without one has no review."""
    honours: tuple[str, ...] = ()
    """Those that an outcome can carry."""


AnyGame = Game[Any, Any]
