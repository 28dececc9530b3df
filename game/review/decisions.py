"""A seat's decisions in a game: each is what it could see, and what it did before it saw anything more."""

from collections.abc import Iterable
from typing import NamedTuple

from game.core.events import NOBODY, STOCK, Event, Moved, Scored, ends_a_turn
from game.core.rules import Line, Move, State, View
from game.records.setup import GameSetup


class Decision(NamedTuple):
    at: int
    """How many moves of the game came before it."""
    deal: int
    turn: int
    """Of this seat's turns in the deal. Both count from 1."""
    view: View
    line: Line


def ends_a_line(events: Iterable[Event]) -> bool:
    """Whether the move that caused these events ended a turn, or drew or turned up a card."""
    return any(ends_a_turn(event) or _shows_a_card(event) for event in events)


def _shows_a_card(event: Event) -> bool:
    return isinstance(event, Moved) and event.source in (STOCK, event.target) and event.seen_by != NOBODY


class DecisionReader:
    """Plays through a game's moves, a few at a time, so that a long one needn't hold up a frame."""

    def __init__(self, setup: GameSetup, moves: Iterable[Move], seat: int) -> None:
        self._game, self._moves, self._seat = setup.game, tuple(moves), seat
        self.state: State = self._game.start(len(setup.players), setup.options, setup.seed)[0]
        self.decisions: list[Decision] = []
        """Those that were no choice at all are left out."""
        self.deals = [0]
        """The move at which each deal began."""
        self._at, self._turn = 0, 1
        self._open: Decision | None = None
        self._had_a_choice = False

    @property
    def is_done(self) -> bool:
        return self._at == len(self._moves)

    def advance(self, count: int) -> None:
        for move in self._moves[self._at : self._at + count]:
            before = self.state
            self.state, events = self._game.apply(before, move)
            if before.turn == self._seat:
                self._note(self._game.view(before, self._seat), move, events)
            self._at += 1
            if not self.state.outcome and any(isinstance(event, Scored) for event in events):
                self.deals.append(self._at)
                self._turn = 1

    def _note(self, view: View, move: Move, events: list[Event]) -> None:
        begun = self._open or Decision(self._at, len(self.deals), self._turn, view, ())
        self._open = begun._replace(line=(*begun.line, move))
        self._had_a_choice |= len(view.legal) > 1
        if ends_a_line(events):
            self.decisions += [self._open] * self._had_a_choice
            self._open, self._had_a_choice = None, False
            self._turn += any(map(ends_a_turn, events))
