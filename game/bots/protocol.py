"""Our side of the bot protocol: a position goes out on one line, and a move comes back on one."""

import json
import shlex
import sys
import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

from game.bots.child_process import ChildProcess
from game.core.errors import BadInput, quoted
from game.core.events import Outcome
from game.core.fields import read_json
from game.core.files import CODE
from game.core.phrases import Translator
from game.core.rules import AnyGame, Move, View
from game.records.setup import OUTSIDE
from game.registry import write_position

GRACE_SECONDS = 3.0
"""How far past its thinking time a bot may go."""
START_SECONDS = 10.0
"""Allowed on top of that for its first move."""


class BotFailed(BadInput):
    """A bot's program would not start, stopped, overran or answered illegally."""


class Answer(NamedTuple):
    move: Move
    reason: str = ""
    then: tuple[Move, ...] = ()


class BotProgram:
    def __init__(self, label: str, command: str | Sequence[str], is_ours: bool = False) -> None:
        self._label, self._is_ours, self._start_up = label, is_ours, START_SECONDS
        self._asked: tuple[View, AnyGame, float, float] | None = None
        try:
            words = shlex.split(command) if isinstance(command, str) and sys.platform != "win32" else command
            self._program = ChildProcess(words, CODE if is_ours else None)
        except (OSError, ValueError) as error:
            raise BotFailed(f"{label} would not start: {getattr(error, 'strerror', error)}") from None

    @classmethod
    def outside(cls, player: str) -> Self:
        return cls(f"the bot {quoted(player, 120)}", player.removeprefix(OUTSIDE))

    @classmethod
    def worker(cls, game: AnyGame, levels: Iterable[str]) -> Self:
        return cls("the built-in bots' worker", [sys.executable, "-m", "game.worker", game.name, *levels], is_ours=True)

    def ask(self, game: AnyGame, view: View, seconds: float, **extras: Any) -> None:
        if self._is_ours:
            extras["think_ms"] = int(1000 * seconds)
        self._program.send(json.dumps(write_position(game, view) | extras))
        allowance, self._start_up = seconds + GRACE_SECONDS + self._start_up, 0.0
        self._asked = view, game, allowance, time.monotonic() + allowance

    def answer(self, wait: bool = False) -> Answer | None:
        """The legal move that it chose, or `None` while it is still thinking."""
        assert self._asked
        view, game, allowance, deadline = self._asked
        line = self._program.receive(deadline - time.monotonic() if wait else 0)
        if line is None and (wait or time.monotonic() > deadline):
            raise BotFailed(f"{self._label} overran its time: no answer in {allowance:g} seconds")
        if line is None:
            return None
        if not line:
            why = self._program.last_complaint()
            raise BotFailed(f"{self._label} stopped without answering" + (f": {quoted(why, 200)}" if why else ""))
        try:
            reply = read_json(line)
            given = reply.get("move").text()
        except BadInput as error:
            raise BotFailed(
                f"{self._label} answered {quoted(line.decode(errors='replace').strip())}: {error}"
            ) from None
        move = next((move for move in view.legal if move.lower().split() == given.lower().split()), given)
        if reason := view.refusal(move):
            raise BotFailed(
                f"{self._label} made the illegal move {quoted(given)}: {Translator(pack=game.pack)(reason)}"
            )
        if not self._is_ours:
            return Answer(move)
        return Answer(move, reply.get("reason").text(), tuple(step.text() for step in reply.get("then").items()))

    def tell(self, game: AnyGame, outcome: Outcome) -> None:
        result = {"winners": outcome.winners, "score": outcome.score, "honours": outcome.honours}
        self._program.send(json.dumps({"game": game.name, "result": result}))

    def close(self, grace: float = 0.0) -> None:
        self._program.close(grace)
