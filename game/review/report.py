"""One seat's review of one game, which grows as the worker answers."""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.phrases import Phrase
from game.core.rules import Move
from game.records.setup import GameSetup
from game.review.analyst import ReviewClient, ReviewFailed
from game.review.decisions import Decision, DecisionReader
from game.review.findings import Appraisal

MOST_SHOWN = 5
USUAL_DECISIONS = 100
"""A game with more than this many shares out the same work among them."""
MOST_DECISIONS = 400
_MOVES_A_FRAME = 100


class Finding(NamedTuple):
    decision: Decision
    appraisal: Appraisal


class Report:
    def __init__(self, setup: GameSetup, moves: Sequence[Move], seat: int, work: float = 1.0) -> None:
        self.seat, self.length, self._work = seat, len(moves), work
        self.reader = DecisionReader(setup, moves, seat)
        self.chosen: list[Decision] = []
        """The decisions to appraise: in a very long game, an even spread of them."""
        self.findings: list[Finding] = []
        self.failure: Phrase | None = None
        """Why it has stopped short. Clear it to carry on."""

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
        """In the order that they were made."""
        return sorted(sorted(self.mistakes, key=lambda finding: -finding.appraisal.cost)[:MOST_SHOWN], key=_when)

    def advance(self, analyst: ReviewClient) -> bool:
        """Never blocks. Says whether anything has changed."""
        if self.is_done or self.failure:
            return False
        if not self.reader.is_done:
            self.reader.advance(_MOVES_A_FRAME)
            if self.reader.is_done:
                self.chosen = _spread(self.reader.decisions)
            return self.reader.is_done
        known, work = len(self.findings), self._work * min(1, USUAL_DECISIONS / len(self.chosen))
        try:
            while not self.is_done and (found := analyst.appraisal(decision := self.chosen[len(self.findings)], work)):
                self.findings.append(Finding(decision, found))
        except ReviewFailed as failure:
            self.failure = failure.reason
        return bool(self.failure) or len(self.findings) > known


def _when(finding: Finding) -> int:
    return finding.decision.at


def _spread(decisions: list[Decision]) -> list[Decision]:
    count = min(len(decisions), MOST_DECISIONS)
    return [decisions[i * len(decisions) // count] for i in range(count)]
