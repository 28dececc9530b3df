"""The mode in which a decision is made again, without learning what came next."""

from dataclasses import replace

from game.bots.worker_client import WorkerFailed
from game.core.events import Event
from game.core.phrases import Phrase, phrase
from game.core.rules import Move, Moves
from game.live.mode import Mode, WayOn
from game.modes.review.client import RIGHT, ReviewClient
from game.modes.review.decisions import ends_a_line
from game.modes.review.report import Finding, Report, explain
from game.records.record import Record
from game.records.setup import Seat


class RetryMode(Mode):
    """Stops at the end of the seat's line, with its last card laid and nothing following, and has Expert judge it."""

    tools = frozenset({"undo"})
    is_aside = True
    line: Moves = ()
    """The moves that have been tried so far."""
    failure: Phrase | None = None
    """Why the latest try could not be judged."""

    def __init__(self, report: Report, client: ReviewClient, index: int) -> None:
        """Try again the mistake with that index among a report's costliest."""
        self.report = report
        self.client = client
        self.finding: Finding = report.costliest[index]
        self.number = index + 1
        self.total = len(report.costliest)

    def begin(self) -> Record:
        """Return the game as it stood at the decision, with no clock and nobody else to move."""
        played = self.report.record
        decision = self.finding.decision
        own = decision.view.seat
        seats = (Seat("human" if i == own else "scripted", seat.name) for i, seat in enumerate(played.setup.seats))
        return Record(replace(played.setup, seats=tuple(seats), clock="none"), played.moves[: decision.at])

    def ways_on(self) -> list[WayOn]:
        return [WayOn("next", phrase("review.next"), self._next())] if self.number < self.total else []

    def judge(self) -> str | None:
        """Return Expert's verdict on the line that was tried, or `failed`, or `None` until it has come."""
        decision, appraisal = self.finding
        try:
            verdict = self.client.verdict(decision, appraisal.better, self.line)
        except WorkerFailed as failure:
            self.failure = explain(failure)
            return "failed"
        if verdict in RIGHT:
            self.report.answered.setdefault(decision.at, True)
        if verdict:
            self._on_answer(verdict in RIGHT)
        return verdict

    def show_answer(self) -> None:
        """Take note that the answer is being shown, which counts as a wrong one."""
        self.report.answered.setdefault(self.finding.decision.at, False)
        self._on_answer(False)

    def on_move(self, seat: int, move: Move) -> None:
        self.line += (move,)

    def stops_at(self, events: list[Event]) -> bool:
        return ends_a_line(events)

    def undo_position(self, seat: int) -> int:
        return self.finding.decision.at

    def on_undo(self) -> None:
        self.line = ()

    def _next(self) -> Mode:
        return RetryMode(self.report, self.client, self.number)

    def _on_answer(self, is_right: bool) -> None:
        """Take note of a verdict, or of the answer being shown."""
