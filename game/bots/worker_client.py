"""Asks another program about positions, one JSON line each way. It serves outside bots and our own worker alike."""

import json
import shlex
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NoReturn, Self, TypeVar

import msgspec

from game.bots.child_process import ChildProcess
from game.core.decoding import convert, read_json
from game.core.errors import BadInput, one_line, quoted
from game.core.events import Outcome
from game.core.files import CODE
from game.core.phrases import Translator, phrase
from game.core.rules import AnyGame, Move, View
from game.records.record import Result
from game.records.setup import COMMAND_PREFIX
from game.registry import write_position

GRACE_SECONDS = 3.0
"""How far past its thinking time a program may go."""
START_SECONDS = 10.0
"""What it is allowed on top of that for its first answer."""

T = TypeVar("T")


class MoveTask(msgspec.Struct, tag=True):
    """Asks our worker for a level's `Advice`, in a character's style if one is named. A strength replaces the level."""

    level: str
    seed: int
    seconds: float
    character: str = ""
    strength: int = 0


class _Answer(msgspec.Struct):
    move: str


class WorkerFailed(BadInput):
    """A program would not start, stopped, overran or answered illegally. The message has the details, in English."""


class WorkerClient:
    """Starts its program when first asked, and again after a failure. Nothing here waits unless it is told to."""

    def __init__(self, game: AnyGame, label: str, command: str | Sequence[str], folder: Path | None = None) -> None:
        self._game = game
        self._label = label
        self._command = command
        self._folder = folder
        self._process: ChildProcess | None = None
        self._has_answered = False
        self._unanswered = 0
        self._allowance = 0.0
        self._deadline = 0.0
        self._closing = threading.Lock()

    @classmethod
    def outside(cls, game: AnyGame, command: str) -> Self:
        """Return the client of an outside bot."""
        return cls(game, f"the bot {quoted(COMMAND_PREFIX + command, 120)}", command)

    @classmethod
    def built_in(cls, game: AnyGame, levels: Iterable[str]) -> Self:
        """Return the client of a worker of our own, which loads these levels as it starts."""
        return cls(game, "the built-in bots' worker", [sys.executable, "-m", "game.worker", game.name, *levels], CODE)

    def start(self) -> ChildProcess:
        """Start the program unless it is running. Raises `WorkerFailed`."""
        if self._process is None:
            command = self._command
            try:
                words = shlex.split(command) if isinstance(command, str) and sys.platform != "win32" else command
                self._process = ChildProcess(words, self._folder)
            except (OSError, ValueError) as error:
                self._fail("no_start", f"would not start: {getattr(error, 'strerror', error)}")
        return self._process

    def ask(self, view: View | None, seconds: float, task: msgspec.Struct | None = None) -> None:
        """Send a position, a task for a worker of ours, or both. Any earlier answer still to come will be dropped."""
        position = {} if view is None else write_position(self._game, view)
        self.start().send(json.dumps({"position": position, "task": msgspec.to_builtins(task)} if task else position))
        self._allowance = seconds + GRACE_SECONDS + (0 if self._has_answered else START_SECONDS)
        self._deadline = max(self._deadline if self._unanswered else 0, time.monotonic()) + self._allowance
        self._unanswered += 1

    def reply(self, kind: type[T]) -> T | None:
        """Return our own worker's answer, or `None` while it is thinking. Raises `WorkerFailed`."""
        if (line := self._receive(wait=False)) is None:
            return None
        try:
            return msgspec.json.decode(line, type=kind)
        except msgspec.DecodeError as error:
            self._fail("nonsense", f"answered {quoted(line)}: {one_line(error)}")

    def move(self, view: View, wait: bool = False) -> Move | None:
        """Return an outside bot's legal move in the view, or `None` while it is thinking. Raises `WorkerFailed`."""
        if (line := self._receive(wait)) is None:
            return None
        try:
            given = convert(read_json(line), _Answer).move
        except BadInput as error:
            self._fail("nonsense", f"answered {quoted(line.decode(errors='replace').strip())}: {error}")
        move = next((move for move in view.legal if move.lower().split() == given.lower().split()), given)
        if reason := view.refusal(move):
            self._fail("illegal", f"made the illegal move {quoted(given)}: {Translator(pack=self._game.pack)(reason)}")
        return move

    def tell(self, outcome: Outcome) -> None:
        """Tell an outside bot how a game ended."""
        if self._process:
            self._process.send(json.dumps({"game": self._game.name, "result": msgspec.to_builtins(Result.of(outcome))}))

    def close(self, grace: float = 0.0) -> None:
        """End the program, after giving it so many seconds to end by itself."""
        with self._closing:  # The arena's other thread must not exit while this one has yet to end the program.
            process, self._process = self._process, None
            self._has_answered = False
            self._unanswered = 0
            if process:
                process.close(grace)

    def _receive(self, wait: bool) -> bytes | None:
        while True:
            if (process := self._process) is None:  # The arena closes its bots from another thread.
                self._fail("stopped", "was closed")
            line = process.receive(self._deadline - time.monotonic() if wait else 0)
            if line is None and (wait or time.monotonic() > self._deadline):
                self._fail("overran", f"overran its time: no answer in {self._allowance:g} seconds")
            if line == b"":
                why = process.last_error()
                self._fail("stopped", "stopped without answering" + (f": {quoted(why, 200)}" if why else ""))
            if line:
                self._has_answered = True
                self._unanswered -= 1
            if line is None or self._unanswered <= 0:
                return line

    def _fail(self, kind: str, details: str) -> NoReturn:
        self.close()
        raise WorkerFailed(f"{self._label} {details}", phrase(f"failure.{kind}")) from None
