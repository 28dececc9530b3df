"""Solves a Spite & Malice puzzle exactly: empty the pay-off pile this turn, drawing nothing."""

from itertools import chain, islice
from typing import Any, NamedTuple

from msgspec import Struct

from game.core.cards import RANKS, Cards
from game.core.deadline import Deadline
from game.core.decoding import check_length, convert, rest_of_the_pack
from game.core.errors import BadInput
from game.core.options import changed
from game.core.phrases import Phrase, phrase
from game.core.puzzles import Solver
from game.core.rules import Move, Moves
from game.spite.moves import SeatCards
from game.spite.notation import parse
from game.spite.options import OPTIONS
from game.spite.positions import read_position, read_start
from game.spite.rules import State, apply
from game.spite.stacks import KING, RANK, gap, is_wild
from game.spite.view import View

MOST_PAYOFF = 5
MOST_IN_SIDE_STACK = 6
MOST_WILD = 4
"""Each wild card multiplies the ways to play a turn, so a puzzle may give the player no more than this."""


def _in_one_suit(cards: Cards) -> Cards:
    return tuple(RANKS[RANK[card] - 1] + "S" for card in cards)


class Position(SeatCards):
    """The player's cards in one suit, with the hand and the centre sorted, so that many lines of play meet in one."""

    __slots__ = ()

    @classmethod
    def of(cls, view: View) -> "Position":
        options, hand, side, payoff, wanted, _ = view.cards
        hand = tuple(sorted(_in_one_suit(hand), key=RANK.__getitem__))
        return cls(options, hand, tuple(map(_in_one_suit, side)), _in_one_suit(payoff), tuple(sorted(wanted)), ())

    def plays(self) -> list[Move]:
        """Return every distinct play to the centre. There is none once the pay-off pile is empty."""
        return self.builds(self.distinct_stacks()) if self.payoff else []

    def after(self, move: Move) -> "Position":
        options, hand, side, payoff, wanted, rival_tops = SeatCards.after(self, move)
        return Position(options, hand, side, payoff, tuple(sorted(wanted)), rival_tops)

    def need(self, play: Move) -> int:
        """Return the rank that a play's centre stack needs."""
        step = parse(play)
        assert step
        return self.wanted[step.number]

    def distance(self, need: int) -> int:
        """Return how many cards a centre stack with that need must take before the pay-off card fits."""
        return gap(RANK[self.payoff[-1]], [need]) if self.payoff else 0

    def gap(self) -> int:
        """Return how many cards the nearest centre stack must take before the pay-off card fits."""
        return gap(RANK[self.payoff[-1]], self.wanted) if self.payoff else 0


class Shortfall(NamedTuple):
    """How far a try gets. Of two results, the lower is the better."""

    left: int
    """The cards left in the pay-off pile."""
    gap: int
    moves: int


class Search:
    """Tries every way to play a turn, and remembers the result from each position."""

    def __init__(self) -> None:
        self.results: dict[Position, Shortfall] = {}

    def result(self, position: Position, deadline: Deadline) -> Shortfall:
        """Return the best result that can be had from a position."""
        if (best := self.results.get(position)) is None:
            best = Shortfall(len(position.payoff), position.gap(), 0)
            for play in position.plays():
                left, gap, moves = self.result(position.after(play), deadline)
                if (left, gap, moves + 1) < best:
                    best = Shortfall(left, gap, moves + 1)
            self.results[position] = best
            deadline.check()  # Checking after the work is kept means that even the shortest slice gets further.
        return best


def centre_plays(view: View) -> dict[Move, Move]:
    """Return each legal move to the centre, with the play that it is in the view's `Position`."""
    wanted = view.cards.wanted
    plays = {}
    for move in view.legal:
        if (step := parse(move)) and step.target == "centre":
            source = f"hand:{_in_one_suit((step.card,))[0]}" if step.card else move.split()[0]
            plays[move] = f"{source} centre:{sorted(wanted).index(wanted[step.number])}"
    return plays


class _Puzzle(Struct):
    position: dict[str, Any]


class SpiteSolver(Solver):
    """Follows a line by the real rules, and searches on from where it ends."""

    def __init__(self, puzzle: dict[str, Any]) -> None:
        position = convert(puzzle, _Puzzle).position
        try:
            view = read_position(position)
            _check_size(view)
            self.start = _prepared_deal(view)
        except BadInput as error:
            raise BadInput(f"position: {error}") from None
        assert view.seat is not None
        self.options = changed(OPTIONS, view.options._replace(target=0)._asdict())
        self.seat_count = len(view.seats)
        self.seats = (view.seat,)
        self.open_hands = self.seats
        self._search = Search()
        self._states: dict[Moves, State] = {(): read_start(self.start, self.options, 0)}

    def goal(self, line: Moves) -> Phrase:
        return phrase("puzzle_goal.payoff", count=self._view(line).me.payoff_size)

    def is_solved(self, line: Moves) -> bool:
        return not self._view(line).me.payoff_size

    def best(self, line: Moves, deadline: Deadline) -> tuple[Move, ...]:
        results = self._results(line, deadline)
        return tuple(move for move, result in results.items() if not result.left)

    def reply(self, line: Moves, deadline: Deadline) -> Move | None:
        view = self._view(line)
        if not view.legal:
            return None
        result = self._search.result(Position.of(view), deadline)
        if not result.left or not result.moves:
            return None
        return next(iter(self._results(line, deadline)))

    def why_failed(self, line: Moves) -> Phrase:
        view = self._view(line)
        if not view.legal:
            return phrase("puzzle_why.turn_ended", count=view.me.payoff_size)
        position = Position.of(view)
        need = min(position.wanted, key=position.distance)
        buried = {RANK[card] for card in chain(*position.side)}
        if need in buried:
            key = "puzzle_why.buried"
        elif KING in buried:
            key = "puzzle_why.wild_buried"
        elif need in map(RANK.get, position.payoff):
            key = "puzzle_why.underneath"
        else:
            key = "puzzle_why.missing"
        return phrase(key, card=view.me.payoff[-1], rank=need)

    def _results(self, line: Moves, deadline: Deadline) -> dict[Move, Shortfall]:
        """Return the result after each move to the centre, best first. Among equals, wild cards come last."""
        view = self._view(line)
        if not view.legal:
            return {}
        position = Position.of(view)
        plays = centre_plays(view)
        results = {move: self._search.result(position.after(play), deadline) for move, play in plays.items()}

        def order(move: Move) -> tuple[Shortfall, bool, bool, int]:
            play = plays[move]
            distance = position.distance(position.need(play))
            return results[move], not play.startswith("payoff"), is_wild(position.card_of(play)), distance

        return {move: results[move] for move in sorted(results, key=order)}

    def _view(self, line: Moves) -> View:
        return self._state(line).view(self.seats[0])

    def _state(self, line: Moves) -> State:
        if line not in self._states:
            self._states[line], _ = apply(self._state(line[:-1]), line[-1])
        return self._states[line]


def _check_size(view: View) -> None:
    me = view.me
    if view.options.cutthroat:
        raise BadInput("a puzzle can't have the option cutthroat")
    check_length(f"seats[{view.seat}].payoff", len(me.payoff), 1, MOST_PAYOFF)
    if me.payoff_size != len(me.payoff):
        raise BadInput(f"seats[{view.seat}].payoff must list all {me.payoff_size} cards of the pile")
    for number, stack in enumerate(me.side):
        check_length(f"seats[{view.seat}].side[{number}]", len(stack), 0, MOST_IN_SIDE_STACK)
    wild = [card for card in chain(view.hand, me.payoff, *me.side) if is_wild(card)]
    if len(wild) > MOST_WILD:
        raise BadInput(f"the player has {len(wild)} wild cards, but a puzzle may have only {MOST_WILD}")


def _prepared_deal(view: View) -> dict[str, Any]:
    """Return the deal that a view shows. Its hidden cards never come into play, so any that are left will do."""
    faces = list(chain(*view.piles().values()))
    rest = rest_of_the_pack(view.options.pack(len(view.seats)), filter(None, faces), 0)
    if faces.count(None) > len(rest):
        raise BadInput(f"{faces.count(None)} cards lie face down, but these decks have only {len(rest)} more")
    unseen = iter(rest)
    seats = [
        {
            "hand": list(view.hand if number == view.seat else islice(unseen, seat.hand_size)),
            "payoff": [*islice(unseen, seat.payoff_size - len(seat.payoff)), *seat.payoff],
            "face_up": len(seat.payoff),
            "side": list(map(list, seat.side)),
        }
        for number, seat in enumerate(view.seats)
    ]
    return {
        "seats": seats,
        "turn": view.seat,
        "centre": list(map(list, view.centre)),
        "set_aside": list(view.set_aside),
        "stock": list(islice(unseen, view.stock)),
        "no_drawing": True,
    }
