"""A decision put back on the table, to be made again without learning what came next."""

from dataclasses import replace

from game.events import Moved
from game.players import HUMAN
from game.record import Record
from game.review.decisions import Decision, Line, ends_a_line
from game.rules import Move
from game.turns import Turns

AWAY = "away"
"""Whoever had the other seats. They never move, so no bot is started for them."""


class Retry(Turns):
    """The game stops at the end of the seat's line: its last card is laid, and nothing follows from it."""

    def __init__(self, record: Record, decision: Decision) -> None:
        played = record.sitting
        players = tuple(HUMAN if seat == decision.view.seat else AWAY for seat in range(len(played.players)))
        self._start = decision.at
        self.line: Line = ()
        self.is_complete = False
        sitting = replace(played, players=players, clock="none")
        super().__init__(Record(sitting, record.moves[: decision.at]))

    @property
    def turn(self) -> int | None:
        return None if self.is_complete else super().turn

    def make(self, move: Move) -> None:
        self.line += (move,)
        events = self.timeline.make(move)
        if ends_a_line(events):
            self.timeline.rewind(len(self.timeline) - 1)
            self.is_complete, events = True, [event for event in events[:1] if isinstance(event, Moved)]
        self._events += events
        self._await_move()

    def undo(self, seat: int) -> None:
        """All the way back."""
        self.line, self.is_complete = (), False
        self.timeline.rewind(self._start)
        self._jump()
