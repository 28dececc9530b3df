"""What every game provides, so that nothing else needs to know which game it has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from game.core.cards import Card
from game.core.dial import Dial
from game.core.events import Event, Faces, Facts, Highlight, Moved, Outcome, Place
from game.core.options import Chosen, Option
from game.core.phrases import Phrase
from game.core.puzzles import Solver

Move = str
"""A move is its own notation: `7H`, `hand:9C centre:0`, `pass`."""
Moves = tuple[Move, ...]
"""Moves in order. A `line` is one seat's, as far as the end of its turn or the next card that it didn't know."""

DECLINE_CUT = "cut:0"
"""In a game that has a cut, `cut:N` puts the pack's top N cards underneath, and this move leaves it as it is."""


def is_cut(move: Move) -> bool:
    """Say whether a move cuts the pack, or declines to."""
    return move.startswith("cut:")


class IllegalMove(Exception):
    """The rules refuse a move, for this reason."""

    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason)
        self.reason = reason


class State(Protocol):
    """Everything about a game at one moment, hidden cards included. It is immutable."""

    @property
    def turn(self) -> int | None:
        """The seat to move, or `None` once the game is over."""

    @property
    def outcome(self) -> Outcome | None: ...


class View(Protocol):
    """What one seat may know. It has no seed, and nothing in it tells one unseen card from another."""

    @property
    def seat(self) -> int | None:
        """The seat whose view this is, or `None` for an onlooker, who sees no hand."""

    @property
    def legal(self) -> tuple[Move, ...]:
        """Every distinct legal move. There is none when it is not this seat's turn."""

    def refusal(self, move: Move) -> Phrase | None:
        """Return why this seat may not make the move now, or `None` if it may."""

    def piles(self) -> Mapping[Place, Faces]: ...

    def facts(self) -> Facts: ...


def cuts(view: View) -> tuple[Move, ...]:
    """Return the seat's cuts by depth, with `DECLINE_CUT` first. There is none unless it is being asked to cut."""
    legal = view.legal
    return legal if legal[:1] == (DECLINE_CUT,) else ()


class Route(NamedTuple):
    """A move, described as a card carried from one place to another."""

    source: Place
    card: Card
    target: Place


class Gestures(ABC):
    """Translates between a game's moves and the routes that cards take, for the table and phones alike."""

    pass_move: ClassVar[Move | None] = None
    """The move that carries no card, in a game that has one."""

    def __init__(self, seats: int, options: Chosen) -> None:
        self.seats = seats
        self.options = options

    @abstractmethod
    def places(self, seat: int) -> list[Place]:
        """Return the piles, other than hands, that the person in that seat can point at."""

    @abstractmethod
    def hand_order(self, card: Card) -> tuple[int, ...]:
        """Return the key that sorts a card in a hand."""

    @abstractmethod
    def route(self, view: View, move: Move) -> Route | None:
        """Return the route of a move, or `None` for a pass or a cut."""

    @abstractmethod
    def prompt(self, view: View, selected: Place | None) -> Phrase:
        """Tell the person to move what they can do, given the pile of the card that they have selected."""

    def card_prompt(self, view: View, source: Place, card: Card) -> Phrase:
        """Tell the person to move what they can do with the card that they have selected."""
        return self.prompt(view, source)

    def move(self, route: Route) -> Move | Phrase:
        """Return the move that a route stands for, legal or not, or the reason why it stands for none."""
        return route.card

    def quick_move(self, view: View, source: Place, card: Card) -> Move | Phrase:
        """Return the move made by tapping a selected card again, or the reason why there is none."""
        return card

    def key_target(self, key: str, seat: int) -> Place | None:
        """Return the pile that one of the game's own keys sends a card to."""
        return None

    def is_source(self, place: Place, seat: int) -> bool:
        """Say whether the person in that seat can pick up the top card of a pile."""
        return False

    def verb(self, route: Route | None) -> str:
        """Name the kind of move. It is a text key under `hint` and under `clock_move`."""
        return "play" if route else "pass"

    def is_play(self, route: Route) -> bool:
        """Say whether a move is more than a discard, so that its card is marked as playable."""
        return self.verb(route) != "discard"

    def is_automatic(self, view: View) -> bool:
        """Say whether a person's move is made for them, since everyone knows that they have no choice."""
        return False

    def sources(self, view: View) -> list[tuple[Place, Card]]:
        """Return the cards that the seat can pick up, each with its pile."""
        assert view.seat is not None
        piles = view.piles()
        hand = Place("hand", view.seat)
        tops = [(p, piles[p][-1]) for p in self.places(view.seat) if self.is_source(p, view.seat) and piles[p]]
        return [(place, card) for place, card in [*((hand, card) for card in piles[hand]), *tops] if card]

    def why_unplayable(self, view: View, source: Place, card: Card) -> Phrase | None:
        """Return the rule that leaves a card with no move."""
        move = self.quick_move(view, source, card)
        return move if isinstance(move, Phrase) else view.refusal(move)


class Advice(NamedTuple):
    """A bot's move, and its reason."""

    move: Move
    reason: Phrase
    then: tuple[Move, ...] = ()
    """The rest of a chain that the move begins, where there is one worth showing."""
    plan: tuple[Move, ...] = ()
    """The moves that the bot means to make next, before any new card shows. They can be made without asking again."""


class Budget(NamedTuple):
    """How much a bot may think."""

    seconds: float = 1.0
    rounds: int | None = None
    """A fixed amount of work in place of the clock, so that the same seed gives the same move."""


class SuddenClock(NamedTuple):
    """The sudden clock for one set of house rules, and the time that a bot takes on it. All are in seconds."""

    seconds: float = 180
    """Each seat's bank, which the increment never raises it above."""
    increment: float = 2
    first_move: float = 3
    """A bot's usual time for the first move of a turn."""
    later_move: float = 1


class Play(NamedTuple):
    """What a move puts on the table, as the arcade scores it."""

    card: Card
    """The card that decides it: the one that was played, or the one that is taking the trick."""
    cards: tuple[Card, ...]
    highlights: list[Highlight]
    is_complete: bool = True
    """Whether nothing more can change it. A trick that is still open is described as it stands."""


class AlterationChoice(NamedTuple):
    """One way to make an alteration, with the card that a person points at to choose it."""

    name: str
    place: Place
    card: Card


S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)

Habit = Callable[[V, Moves], float]
"""Says how well a character likes a line of play from a view. It decides only among lines that are about as good."""
Bot = Callable[..., Advice]
"""Takes a view, a `Random` and a `Budget`. In a game that has habits, it may be given a `Habit` after those."""


@dataclass(frozen=True)
class Alteration(Generic[S, V]):
    """A change to the cards that is no move. It leaves an ordinary position, with the same seat to play."""

    choices: Callable[[V], list[AlterationChoice]]
    """Lists the ways in which the seat to play can make it. There is none when it can't be made."""
    make: Callable[[S, AlterationChoice], tuple[S, list[Event]]]


@dataclass(frozen=True, eq=False)
class Game(Generic[S, V]):
    """The rules of one game. The fields that have defaults are optional features."""

    name: str
    seat_counts: range
    sides: Callable[[int], tuple[tuple[int, ...], ...]]
    """Returns, for a number of seats, the groups that win and lose together."""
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
    """Returns every pile with its cards face up, for looking back on a game that is over."""
    describe: Callable[[Moved], Phrase | None]
    """Words an event for the log. It may tell only what everyone saw."""
    gestures: Callable[[int, Chosen], Gestures]
    timeout_move: Callable[[V], Move]
    """Returns the least that the rules allow, which the clock plays when a seat's time runs out."""
    write_position: Callable[[V], dict[str, Any]]
    read_position: Callable[[dict[str, Any]], V]
    load_bot: Callable[[str], Bot]
    """Returns the bot for a level from `easy` up. Only a process that asks for a strong one loads numpy."""
    dial: Dial | None = None
    """The strengths between and below its levels. For those, `load_bot("dial")` takes a margin in place of a budget."""
    sudden_clock: Callable[[Chosen], SuddenClock] = lambda options: SuddenClock()
    standings: Callable[[V], Sequence[Any]] = lambda view: tuple(view.facts()["score"])
    """Returns a key for each side that sorts the leader last. It decides who wins when a rival resigns."""
    menu_options: Chosen = field(default_factory=dict)
    """The house rules that a new set-up in the menu starts with, and that a numbered deal goes without."""
    read_start: Callable[[dict[str, Any], Chosen, int], S] | None = None
    """Builds the state that a prepared deal describes, given the options and a seed for later shuffles."""
    lessons: tuple[str, ...] = ()
    """The names of its files in `seeds/lessons/`, with the one for a newcomer first."""
    script_move: Callable[[V, Move], str] = lambda view, move: move
    """Spells a legal move as a lesson's patterns do."""
    appraiser: Callable[[V], Any] | None = None
    """Makes the review's `game.ai.appraisal.Appraiser` for a view. A game without one has no review."""
    solver: Callable[[dict[str, Any]], Solver] | None = None
    """Makes the solver for a line of its file in `seeds/puzzles/`, or raises `BadInput`."""
    highlights: Callable[[V, Sequence[Event], int], list[Highlight]] = lambda view, events, earlier: []
    """Finds what is notable in a move, from an onlooker's view before it, its events and the turn's earlier moves."""
    play_of: Callable[[V, Move, int], Play | None] = lambda view, move, earlier: None
    """Describes a legal move for the arcade, from the mover's view before it and the turn's earlier moves."""
    alterations: Mapping[str, Alteration[S, V]] = field(default_factory=dict)
    """What the arcade's snacks can do to the cards."""
    uneven_start: Callable[[Sequence[int], Chosen, int], dict[str, Any]] | None = None
    """Prepares a deal that seat 0 begins, from the size of each seat's pile, the options and a seed."""
    honours: tuple[str, ...] = ()
    """The honours that an outcome can carry."""
    awards: tuple[str, ...] = ()
    """The measures, as docs/making_content.md lists them, in which whoever leads an evening earns an award."""
    habits: Mapping[str, Habit[V]] = field(default_factory=dict)
    """Each character's habit. A character that has none here plays its level plainly."""


AnyGame = Game[Any, Any]
