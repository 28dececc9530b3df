"""Asks the worker what Expert makes of a decision, without ever waiting for it."""

from typing import NamedTuple, TypeVar

import msgspec

from game.bots.worker_client import WorkerClient
from game.core.phrases import Phrase
from game.core.rules import AnyGame, Moves
from game.modes.review.decisions import Decision

MAX_SECONDS = 90.0
"""The limit for one answer, which usually takes less than a second."""
RIGHT = ("best", "good")
"""The verdicts that count a second try as right. The others are `closer`, `same` and `wrong`."""

T = TypeVar("T")


class Appraisal(NamedTuple):
    """What Expert makes of a decision."""

    chance: float
    """The chance of winning after the line that was played."""
    cost: float = 0.0
    """How much greater that would be after the better line."""
    better: Moves = ()
    """It is empty unless the decision was a mistake."""
    why: tuple[Phrase, ...] = ()


class AppraisalTask(msgspec.Struct, tag=True):
    """Asks the worker for an `Appraisal` of the line that was played."""

    seed: int
    played: Moves
    work: float


class VerdictTask(msgspec.Struct, tag=True):
    """Asks the worker for its verdict on a second try."""

    seed: int
    played: Moves
    better: Moves
    attempt: Moves


class ReviewClient:
    """Each method returns `None` until its answer comes, so call it again. Each may raise `WorkerFailed`."""

    def __init__(self, game: AnyGame) -> None:
        self._worker = WorkerClient.built_in(game, ["expert"])
        self._asked: AppraisalTask | VerdictTask | None = None

    def appraisal(self, decision: Decision, work: float) -> Appraisal | None:
        return self._poll(decision, AppraisalTask(decision.at, decision.line, work), Appraisal)

    def verdict(self, decision: Decision, better: Moves, attempt: Moves) -> str | None:
        return self._poll(decision, VerdictTask(decision.at, decision.line, better, attempt), str)

    def close(self) -> None:
        self._worker.close()
        self._asked = None

    def _poll(self, decision: Decision, task: AppraisalTask | VerdictTask, kind: type[T]) -> T | None:
        asked, self._asked = self._asked, None  # After an answer or a failure, the next call asks afresh.
        if task != asked:
            self._worker.ask(decision.view, MAX_SECONDS, task)
        if (reply := self._worker.reply(kind)) is None:
            self._asked = task
        return reply
