"""Our side of the review's worker. Nothing here waits."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any, TypeVar

from game.bots.child_process import ChildProcess
from game.core.errors import BadInput, quoted
from game.core.fields import Fields, read_json
from game.core.files import CODE
from game.core.phrases import Phrase, phrase
from game.core.rules import AnyGame, Line
from game.registry import write_position
from game.review.decisions import Decision
from game.review.findings import VERDICTS, Appraisal, read_appraisal

PATIENCE = 90.0
"""Seconds for one answer, which usually takes less than one."""

T = TypeVar("T")


class ReviewFailed(Exception):
    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason)
        self.reason = reason


class ReviewClient:
    """Each question is put again and again until its answer comes. The worker starts whenever one is needed."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._program: ChildProcess | None = None
        self._asked: tuple[Decision, dict[str, Any]] | None = None
        self._deadline = 0.0

    def appraisal(self, decision: Decision, work: float) -> Appraisal | None:
        return self._poll(decision, {"work_percent": max(1, round(100 * work))}, read_appraisal)

    def verdict(self, decision: Decision, better: Line, attempt: Line) -> str | None:
        question = {"better": better, "attempt": attempt}
        return self._poll(decision, question, lambda reply: reply.get("verdict").word(VERDICTS))

    def close(self) -> None:
        if self._program:
            self._program.close()
        self._program = self._asked = None

    def _poll(self, decision: Decision, question: dict[str, Any], read: Callable[[Fields], T]) -> T | None:
        try:
            line = self._exchange(decision, question)
            return read(read_json(line)) if line else None
        except (OSError, BadInput) as error:
            self.close()
            raise ReviewFailed(phrase("review.failed", cause=quoted(str(error), 120))) from None
        except ReviewFailed:
            self.close()
            raise

    def _exchange(self, decision: Decision, question: dict[str, Any]) -> bytes | None:
        if self._asked not in (None, (decision, question)):
            self.close()  # Thinking can't be called off, and its answer would be taken for this one.
        self._program = self._program or ChildProcess(
            [sys.executable, "-m", "game.review.worker", self._game.name], CODE
        )
        if self._asked is None:
            extras = {"played": decision.line, "rng": decision.at, **question}
            self._program.send(json.dumps(write_position(self._game, decision.view) | extras))
            self._asked, self._deadline = (decision, question), time.monotonic() + PATIENCE
        line = self._program.receive(0)
        if line is None and time.monotonic() > self._deadline:
            raise ReviewFailed(phrase("review.hung"))
        if line == b"":
            cause = self._program.last_complaint()
            raise ReviewFailed(phrase("review.failed", cause=quoted(cause, 120)) if cause else phrase("review.died"))
        if line:
            self._asked = None
        return line
