"""A seat's decisions in a game: each is what it could see, and what it did before it saw anything more."""

from collections.abc import Iterable
from typing import NamedTuple

from game.core.events import NOBODY, STOCK, Event, Moved, Scored, ends_a_turn
from game.core.rules import Move, Moves, View, is_cut
from game.records.record import Record
from game.records.timeline import deal


class Decision(NamedTuple):
    """What a seat could see, and the line that it played from there."""

    at: int
    """How many moves of the game came before it."""
    deal: int
    turn: int
    """The number of this seat's turn in the deal. Deals and turns count from 1."""
    view: View
    line: Moves


def ends_a_line(events: Iterable[Event]) -> bool:
    """Say whether the move that caused these events ended a turn, or drew or turned up a card."""
    return any(ends_a_turn(event) or _shows_a_card(event) for event in events)


def _shows_a_card(event: Event) -> bool:
    return isinstance(event, Moved) and event.source in (STOCK, event.target) and event.seen_by != NOBODY


class DecisionReader:
    """Finds a seat's decisions a few moves at a time, so that a long game needn't hold up a frame."""

    def __init__(self, record: Record, seat: int) -> None:
        self._record = record
        self._seat = seat
        self.state, _ = deal(record.setup)
        self.decisions: list[Decision] = []
        """Those that were no choice, or that the clock or a stand-in had a part in, are left out."""
        self.deals = [0]
        """The move at which each deal began."""
        self._at = 0
        self._turn = 1
        self._open: Decision | None = None
        self._had_a_choice = False

    @property
    def is_done(self) -> bool:
        return self._at == len(self._record.moves)

    def advance(self, count: int) -> None:
        """Read that many more moves."""
        rules = self._record.setup.rules
        for move in self._record.moves[self._at : self._at + count]:
            before = self.state
            self.state, events = rules.apply(before, move)
            if before.turn == self._seat and not is_cut(move):
                self._note(rules.view(before, self._seat), move, events)
            self._at += 1
            if not self.state.outcome and any(isinstance(event, Scored) for event in events):
                self.deals.append(self._at)
                self._turn = 1

    def _note(self, view: View, move: Move, events: list[Event]) -> None:
        begun = self._open or Decision(self._at, len(self.deals), self._turn, view, ())
        self._open = begun._replace(line=(*begun.line, move))
        self._had_a_choice |= len(view.legal) > 1
        if not ends_a_line(events):
            return
        if self._had_a_choice and self._record.made_by.keys().isdisjoint(range(begun.at, self._at + 1)):
            self.decisions.append(self._open)
        self._open = None
        self._had_a_choice = False
        if any(map(ends_a_turn, events)):
            self._turn += 1
