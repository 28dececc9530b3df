"""A game's moves, and every position that they led through."""

from collections.abc import Collection, Iterable

from game.core.errors import BadInput, quoted
from game.core.events import Event, Outcome, Place, ends_a_turn
from game.core.phrases import Translator
from game.core.rules import IllegalMove, Move, State, View
from game.core.visible_state import VisibleState
from game.records.setup import GameSetup

_STRIDE = 50
"""One position in this many is kept and the rest are worked out again, so that a long match takes little memory."""

_Step = tuple[State, list[Event]]


class IllegalGame(BadInput):
    def __init__(self, number: int, move: Move, why: str) -> None:
        super().__init__(f"move {number}, {quoted(move)}, is illegal: {why}")
        self.number = number


class Timeline:
    """Position 0 is the deal, and position `at` is the one that `moves[at]` was made in."""

    def __init__(self, setup: GameSetup, moves: Iterable[Move] = ()) -> None:
        """Raises `IllegalGame` at the first illegal move."""
        self.setup, self._game = setup, setup.game
        self.moves: list[Move] = []
        self._last: _Step = self._game.start(len(setup.players), setup.options, setup.seed)
        self._kept, self._turns, self._begins_turn = [self._last], [self._last[0].turn], [True]
        self._near: tuple[int, list[_Step]] = 0, [self._last]
        """The stride that was last looked at, and its positions so far."""
        for number, move in enumerate(moves, 1):
            try:
                self.make(move)
            except IllegalMove as refused:
                raise IllegalGame(number, move, Translator(pack=self._game.pack)(refused.reason)) from None

    def __len__(self) -> int:
        return len(self.moves)

    @property
    def outcome(self) -> Outcome | None:
        return self._last[0].outcome

    def make(self, move: Move) -> list[Event]:
        """Raises `IllegalMove`, and changes nothing, unless the seat to play may make it."""
        state, events = self._last = self._game.apply(self._last[0], move)
        self.moves.append(move)
        self._turns.append(state.turn)
        self._begins_turn.append(any(map(ends_a_turn, events)))
        if len(self) % _STRIDE == 0:
            self._kept.append(self._last)
        return events

    def rewind(self, to: int) -> None:
        """Forgets all that came after that position."""
        self._last = self._step(to)
        del self.moves[to:], self._turns[to + 1 :], self._begins_turn[to + 1 :], self._kept[to // _STRIDE + 1 :]
        self._near = 0, self._kept[:1]

    def turn(self, at: int) -> int | None:
        return self._turns[at]

    def begins_turn(self, at: int) -> bool:
        return self._begins_turn[at]

    def view(self, at: int, seat: int | None) -> View:
        view: View = self._game.view(self._step(at)[0], seat)
        return view

    def events(self, at: int) -> list[Event]:
        """What led to that position, with every card face up."""
        return list(self._step(at)[1])

    def visible(self, at: int, seats: Collection[int]) -> VisibleState:
        """That position, with these seats' hands face up."""
        view = self.view(at, None)
        hands = {Place("hand", seat): self.view(at, seat).piles()[Place("hand", seat)] for seat in seats}
        return VisibleState.of({**view.piles(), **hands}, view.facts())

    def all_face_up(self, at: int) -> VisibleState:
        """That position with every card face up, which is only for a game that is over."""
        assert self.outcome
        return VisibleState.of(self._game.all_face_up(self._step(at)[0]), self.view(at, None).facts())

    def _step(self, at: int) -> _Step:
        if at == len(self):
            return self._last
        stride, offset = divmod(at, _STRIDE)
        if self._near[0] != stride:
            self._near = stride, [self._kept[stride]]
        steps = self._near[1]
        while len(steps) <= offset:
            steps.append(self._game.apply(steps[-1][0], self.moves[stride * _STRIDE + len(steps) - 1]))
        return steps[offset]
