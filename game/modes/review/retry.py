"""The mode in which a decision is made again, without learning what came next."""

from dataclasses import replace

from game.core.events import Event
from game.core.rules import Line, Move
from game.live.mode import Mode
from game.modes.review.decisions import Decision, ends_a_line
from game.records.record import Record
from game.records.setup import Seat


class RetryMode(Mode):
    """Stops at the end of the seat's line: its last card is laid, and nothing follows from it."""

    tools = frozenset({"undo"})
    is_saved = False

    def __init__(self, decision: Decision) -> None:
        self._decision = decision
        self.line: Line = ()
        """The moves that have been tried so far."""

    def record(self, played: Record) -> Record:
        """Return the game as it stood at the decision, with no clock and nobody else to move."""
        own = self._decision.view.seat
        seats = (Seat("human" if i == own else "scripted", seat.name) for i, seat in enumerate(played.setup.seats))
        return Record(replace(played.setup, seats=tuple(seats), clock="none"), played.moves[: self._decision.at])

    def on_move(self, seat: int, move: Move) -> None:
        self.line += (move,)

    def stops_at(self, events: list[Event]) -> bool:
        return ends_a_line(events)

    def undo_position(self, seat: int) -> int:
        return self._decision.at

    def on_undo(self) -> None:
        self.line = ()
