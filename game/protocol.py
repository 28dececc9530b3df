"""Our side of the bot protocol: a position goes out on one line, and a move comes back on one."""

import json
import shlex
import sys
import time
from typing import Any

from game.catalog import write_position
from game.data import CODE
from game.errors import BadInput, quoted
from game.events import Outcome
from game.fields import read_json
from game.phrases import Speaker
from game.players import OUTSIDE
from game.program import Program
from game.rules import AnyGame, Move, View

THINK_MS = 1000
GRACE_SECONDS = 3.0
"""How far past its thinking time a bot may go."""
START_SECONDS = 10.0
"""Allowed on top of that for its first move."""


class BotFailed(BadInput):
    """A bot's program would not start, stopped, overran or answered illegally."""


class BotProgram:
    def __init__(self, player: str | None, think_ms: int = THINK_MS) -> None:
        """Starts the outside bot that `player` names, or with `None` the worker that runs the built-in ones."""
        self._label = f"the bot {quoted(player, 120)}" if player else "the built-in bots' worker"
        self._allowance = think_ms / 1000 + GRACE_SECONDS
        self._start_up = START_SECONDS
        self._asked: tuple[View, AnyGame, float] | None = None
        try:
            if player is None:
                self._program = Program([sys.executable, "-m", "game.worker"], CODE)
            else:
                command = player.removeprefix(OUTSIDE)
                self._program = Program(command if sys.platform == "win32" else shlex.split(command))
        except (OSError, ValueError) as error:
            raise BotFailed(f"{self._label} would not start: {getattr(error, 'strerror', error)}") from None

    def ask(self, game: AnyGame, view: View, **extras: Any) -> None:
        self._program.send(json.dumps(write_position(game, view) | extras))
        self._asked = view, game, time.monotonic() + self._allowance + self._start_up
        self._start_up = 0.0

    def answer(self, wait: bool = False) -> Move | None:
        """The legal move that it chose, or `None` while it is still thinking."""
        assert self._asked
        view, game, deadline = self._asked
        line = self._program.receive(deadline - time.monotonic() if wait else 0)
        if line is None and (wait or time.monotonic() > deadline):
            raise BotFailed(f"{self._label} overran its time: no answer in {self._allowance:g} seconds")
        if line is None:
            return None
        if not line:
            why = self._program.last_complaint()
            raise BotFailed(f"{self._label} stopped without answering" + (f": {quoted(why, 200)}" if why else ""))
        try:
            given = read_json(line).get("move").text()
        except BadInput as error:
            raise BotFailed(
                f"{self._label} answered {quoted(line.decode(errors='replace').strip())}: {error}"
            ) from None
        move = next((move for move in view.legal if move.lower().split() == given.lower().split()), given)
        if reason := view.refusal(move):
            raise BotFailed(f"{self._label} made the illegal move {quoted(given)}: {Speaker(pack=game.pack)(reason)}")
        return move

    def tell(self, game: AnyGame, outcome: Outcome) -> None:
        result = {"winners": outcome.winners, "score": outcome.score, "honours": outcome.honours}
        self._program.send(json.dumps({"game": game.name, "result": result}))

    def close(self, grace: float = 0.0) -> None:
        self._program.close(grace)
