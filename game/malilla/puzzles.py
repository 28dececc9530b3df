"""Solves a Malilla puzzle exactly: with the last tricks open, make the points against any defence."""

from itertools import chain
from typing import Annotated, Any, NamedTuple

from msgspec import Struct

from game.core.cards import Card, Cards, without
from game.core.deadline import Deadline
from game.core.decoding import between, convert, entries
from game.core.errors import BadInput
from game.core.options import changed
from game.core.phrases import Phrase, phrase
from game.core.puzzles import Solver
from game.core.rules import Move
from game.malilla.positions import PackCard, read_position, read_start
from game.malilla.rules import HALF, State
from game.malilla.tricks import POINTS, STRENGTH, Trick, finished_tricks, open_trick, points, winning
from game.malilla.view import OPTIONS, View

MOST_CARDS = 5
ALL_POINTS = 2 * HALF
_TESTED_PLAYS = 4
"""The defence looks this many cards ahead for the choices that it leaves to the person."""


class Position(NamedTuple):
    """All that matters to the rest of a deal, so that many lines of play meet in one position."""

    hands: tuple[Cards, ...]
    turn: int
    trick: Trick
    led: frozenset[str]
    """The suits that led the finished tricks, on which the seven ban depends."""
    left: int
    """The points that neither side has taken, with those on the table."""

    @classmethod
    def of(cls, state: State) -> "Position":
        assert state.turn is not None
        trick = open_trick(state.plays)
        led = frozenset(finished[0][1][1] for finished in finished_tricks(state.plays))
        cards = [*chain(*state.hands), *(card for _, card in trick)]
        return cls(state.hands, state.turn, trick, led, sum(POINTS[card] for card in cards) + len(cards) // 4)


class Successor(NamedTuple):
    """Where a card leads, and the points that it brings the person's side if it ends a trick."""

    after: Position
    gain: int


class Search:
    """Finds the points still to come for the side of a view's seat, and remembers what it has proved."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self._view = view
        self._side = view.seat % 2
        self._trump = view.trump
        self._legal: dict[tuple[Cards, Trick, frozenset[str]], Cards] = {}
        self._bounds: dict[Position, tuple[int, int]] = {}

    def is_ours(self, position: Position) -> bool:
        """Say whether the person's side is to play."""
        return position.turn % 2 == self._side

    def legal(self, position: Position) -> Cards:
        hands, turn, trick, led, _ = position
        key = hands[turn], trick, led
        if (cards := self._legal.get(key)) is None:
            # Of the earlier tricks the rules ask only which suits were led, so one made-up trick stands for each.
            earlier = tuple((0, f"2{suit}") for suit in led for _ in range(4))
            cards = self._view._replace(seat=turn, turn=turn, hand=hands[turn], plays=earlier + trick).legal
            self._legal[key] = cards
        return cards

    def step(self, position: Position, card: Card) -> Successor:
        hands, turn, trick, led, left = position
        hands = (*hands[:turn], without(hands[turn], card), *hands[turn + 1 :])
        trick = (*trick, (turn, card))
        if len(trick) < 4:
            return Successor(Position(hands, (turn + 1) % 4, trick, led, left), 0)
        taker, _ = winning(trick, self._trump)
        worth = points(trick) + 1
        after = Position(hands, taker, (), led | {trick[0][1][1]}, left - worth)
        return Successor(after, worth if taker % 2 == self._side else 0)

    def makes(self, position: Position, need: int, deadline: Deadline) -> bool:
        """Say whether the side can take that many more points against any defence."""
        low, high = self._bounds.get(position) or (0, position.left)
        if not low < need <= high:
            return need <= low
        is_ours = self.is_ours(position)
        is_made = not is_ours
        for card in self.legal(position):
            after, gain = self.step(position, card)
            if self.makes(after, need - gain, deadline) == is_ours:
                is_made = is_ours
                break
        self._bounds[position] = (need, high) if is_made else (low, need - 1)
        deadline.check()  # Checking after the work is kept means that even the shortest slice gets further.
        return is_made

    def most_after(self, position: Position, card: Card, deadline: Deadline) -> int:
        """Return the points that the side takes from that card on, if everyone plays best."""
        after, gain = self.step(position, card)
        while True:
            low, high = self._bounds.get(after) or (0, after.left)
            if low == high:
                return gain + low
            self.makes(after, (low + high + 1) // 2, deadline)


class _Puzzle(Struct):
    position: dict[str, Any]
    hands: Annotated[tuple[Annotated[tuple[PackCard, ...], entries(0, MOST_CARDS)], ...], entries(4, 4)]
    target: Annotated[int, between(1, ALL_POINTS)]


class _LineEnd(NamedTuple):
    """Where a line has led."""

    position: Position
    need: int
    """The points that the person's side still has to take."""
    last_trick: Trick = ()


class MalillaSolver(Solver):
    """Follows a line, and searches on from where it ends."""

    def __init__(self, puzzle: dict[str, Any]) -> None:
        given = convert(puzzle, _Puzzle)
        try:
            view = read_position(given.position)
        except BadInput as error:
            raise BadInput(f"position: {error}") from None
        assert view.seat is not None
        if sorted(given.hands[view.seat]) != sorted(view.hand):
            raise BadInput(f"hands[{view.seat}] must have the cards of position.hand")
        # With a single deal, the last card ends the game, and no new hands are dealt.
        self.options = changed(OPTIONS, view.options._replace(deals=1, cut=False)._asdict())
        self.seat_count = 4
        self.start = {
            "hands": list(map(list, given.hands)),
            "dealer": view.dealer,
            "turned": view.turned,
            "plays": list(map(list, view.plays)),
        }
        self.seats = (view.seat, (view.seat + 2) % 4)
        self.open_hands = (0, 1, 2, 3)
        try:
            position = Position.of(read_start(self.start, self.options, 0))
        except BadInput as error:
            raise BadInput(f"hands don't fit the position: {error}") from None
        taken = points_taken(view)
        if not taken < given.target <= taken + position.left:
            raise BadInput(f"target is {given.target}, but the side has {taken} points, with {position.left} left")
        self._trump = view.trump
        self._search = Search(view)
        self._chances: dict[tuple[Position, int, int], float] = {}
        self._progress: dict[tuple[Move, ...], _LineEnd] = {(): _LineEnd(position, given.target - taken)}

    def goal(self, line: tuple[Move, ...]) -> Phrase:
        position, need, _ = self._follow(line)
        if need == position.left:
            return phrase("puzzle_goal.all_points", count=need)
        return phrase("puzzle_goal.points", count=max(need, 0), left=position.left)

    def is_solved(self, line: tuple[Move, ...]) -> bool:
        return self._follow(line).need <= 0

    def best(self, line: tuple[Move, ...], deadline: Deadline) -> tuple[Move, ...]:
        position, need, _ = self._follow(line)
        search = self._search
        if not search.is_ours(position):
            return ()
        steps = {card: search.step(position, card) for card in search.legal(position)}
        cards = [card for card, (after, gain) in steps.items() if search.makes(after, need - gain, deadline)]
        return self._most_first(position, cards, deadline)

    def reply(self, line: tuple[Move, ...], deadline: Deadline) -> Move | None:
        position, need, _ = self._follow(line)
        search = self._search
        if not 0 < need <= position.left:
            return None
        cards = search.legal(position)
        if search.is_ours(position):
            return None if search.makes(position, need, deadline) else self._most_first(position, cards, deadline)[0]
        if len(cards) == 1:
            return cards[0]
        most = {card: search.most_after(position, card, deadline) for card in cards}

        def order(card: Card) -> tuple[float, int, tuple[int, bool, int]]:
            after, gain = search.step(position, card)
            return self._chance(after, need - gain, _TESTED_PLAYS, deadline), after.left, self._cost(card)

        return min((card for card in cards if most[card] == min(most.values())), key=order)

    def why_failed(self, line: tuple[Move, ...]) -> Phrase:
        ends = (self._follow(line[:length]) for length in range(len(line) + 1))
        position, need, trick = next(end for end in ends if end.need > end.position.left)
        _, card = winning(trick, self._trump)
        key = "puzzle_why.taken" if card[1] == trick[0][1][1] else "puzzle_why.trumped"
        return phrase(key, card=card, worth=points(trick) + 1, count=need - position.left)

    def _most_first(self, position: Position, cards: Cards | list[Card], deadline: Deadline) -> Cards:
        """Sort the person's cards by the points that they lead to, and then with the cheapest first."""
        if len(cards) < 2:
            return tuple(cards)
        most = {card: self._search.most_after(position, card, deadline) for card in cards}
        return tuple(sorted(cards, key=lambda card: (-most[card], self._cost(card))))

    def _chance(self, position: Position, need: int, plays: int, deadline: Deadline) -> float:
        """Return the chance that random cards keep the goal within reach for that many plays, against any defence."""
        search = self._search
        if not search.makes(position, need, deadline):
            return 0.0
        if need <= 0 or not plays:
            return 1.0
        key = position, need, plays
        if key not in self._chances:
            steps = (search.step(position, card) for card in search.legal(position))
            chances = [self._chance(after, need - gain, plays - 1, deadline) for after, gain in steps]
            self._chances[key] = sum(chances) / len(chances) if search.is_ours(position) else min(chances)
            deadline.check()
        return self._chances[key]

    def _cost(self, card: Card) -> tuple[int, bool, int]:
        return POINTS[card], card[1] == self._trump, STRENGTH[card]

    def _follow(self, line: tuple[Move, ...]) -> _LineEnd:
        if line not in self._progress:
            position, need, trick = self._follow(line[:-1])
            after, gain = self._search.step(position, line[-1])
            if not after.trick:
                trick = (*position.trick, (position.turn, line[-1]))
            self._progress[line] = _LineEnd(after, need - gain, trick)
        return self._progress[line]


def points_taken(view: View) -> int:
    """Return the points in the tricks that the side of a view's seat has taken."""
    assert view.seat is not None
    tricks = finished_tricks(view.plays)
    return sum(points(trick) + 1 for trick in tricks if winning(trick, view.trump)[0] % 2 == view.seat % 2)
