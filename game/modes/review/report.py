"""One seat's review of one game, which grows as the worker answers."""

from typing import NamedTuple

from game.bots.worker_client import WorkerFailed
from game.core.errors import cause
from game.core.phrases import Phrase, phrase
from game.modes.review.client import Appraisal, ReviewClient
from game.modes.review.decisions import Decision, DecisionReader
from game.records.record import Record

MOST_SHOWN = 5
USUAL_DECISIONS = 100
"""A game with more than this many shares out the same work among them."""
MOST_DECISIONS = 400
_MOVES_A_FRAME = 100


class Finding(NamedTuple):
    """A decision, and what Expert makes of it."""

    decision: Decision
    appraisal: Appraisal


class Report:
    """Collects a finding for each of a seat's decisions."""

    def __init__(self, record: Record, seat: int, work: float = 1.0) -> None:
        self.record = record
        self.seat = seat
        self.length = len(record.moves)
        self._work = work
        self.reader = DecisionReader(record, seat)
        self.chosen: list[Decision] = []
        """The decisions to appraise: in a very long game, an even spread of them."""
        self.findings: list[Finding] = []
        self.failure: Phrase | None = None
        """Why it has stopped short. Clear it to carry on."""
        self.answered: dict[int, bool] = {}
        """This maps each mistake whose answer is known, by its move, to whether the player found it unaided."""

    @property
    def is_done(self) -> bool:
        return self.reader.is_done and len(self.findings) == len(self.chosen)

    @property
    def progress(self) -> float:
        return len(self.findings) / len(self.chosen) if self.chosen else float(self.is_done)

    @property
    def mistakes(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.appraisal.better]

    @property
    def costliest(self) -> list[Finding]:
        """The few mistakes that cost most, in the order that they were made."""
        return sorted(sorted(self.mistakes, key=lambda finding: -finding.appraisal.cost)[:MOST_SHOWN], key=_when)

    def advance(self, client: ReviewClient) -> bool:
        """Do a little more without blocking, and say whether anything has changed."""
        if self.is_done or self.failure:
            return False
        if not self.reader.is_done:
            self.reader.advance(_MOVES_A_FRAME)
            if self.reader.is_done:
                self.chosen = _even_sample(self.reader.decisions)
            return self.reader.is_done
        known = len(self.findings)
        work = self._work * min(1, USUAL_DECISIONS / len(self.chosen))
        try:
            while not self.is_done and (found := client.appraisal(decision := self.chosen[len(self.findings)], work)):
                self.findings.append(Finding(decision, found))
        except WorkerFailed as failure:
            self.failure = explain(failure)
        return bool(self.failure) or len(self.findings) > known


def explain(failure: WorkerFailed) -> Phrase:
    """Log the details of a failure, and return what the player is told."""
    return phrase("review.failed", cause=cause(failure))


def _when(finding: Finding) -> int:
    return finding.decision.at


def _even_sample(decisions: list[Decision]) -> list[Decision]:
    count = min(len(decisions), MOST_DECISIONS)
    return [decisions[i * len(decisions) // count] for i in range(count)]
