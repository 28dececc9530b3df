"""A decision put back on the table, to be made again without learning what came next."""

from dataclasses import replace

from game.core.events import Moved
from game.core.rules import Line, Move
from game.live.turn_manager import TurnManager
from game.records.record import Record
from game.records.setup import HUMAN
from game.review.decisions import Decision, ends_a_line

AWAY = "away"
"""Whoever had the other seats. They never move, so no bot is started for them."""


class Retry(TurnManager):
    """The game stops at the end of the seat's line: its last card is laid, and nothing follows from it."""

    def __init__(self, record: Record, decision: Decision) -> None:
        played = record.setup
        players = tuple(HUMAN if seat == decision.view.seat else AWAY for seat in range(len(played.players)))
        self._start = decision.at
        self.line: Line = ()
        self.is_complete = False
        setup = replace(played, players=players, clock="none")
        super().__init__(Record(setup, record.moves[: decision.at]))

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
