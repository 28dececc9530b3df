"""The process in which bots, hints and the review think: `python -m game.worker GAME LEVEL...`.

Each request is a position and a task, so it knows no more than the seat does. Only a daily deal's marks are whole games
that it deals for itself. It ends when its input does, so it can't outlive the window.
"""

import json
import os
import sys
import threading
from queue import Queue
from random import Random
from typing import Any

import msgspec

from game.bots.worker_client import MoveTask
from game.core.rules import Budget
from game.modes.daily.marks import MarkTask, play_as
from game.modes.review.client import AppraisalTask, VerdictTask
from game.registry import GAMES, advise, load_bot, read_position


class _Request(msgspec.Struct):
    position: dict[str, Any]
    task: MoveTask | AppraisalTask | VerdictTask | MarkTask


def answer(line: bytes) -> str:
    """Return the line that answers a request's line."""
    return json.dumps(_work_out(msgspec.json.decode(line, type=_Request)))


def _work_out(request: _Request) -> object:
    task = request.task
    if isinstance(task, MarkTask):
        return play_as(task.setup, task.level)
    game, view = read_position(request.position)
    rng = Random(task.seed)
    if isinstance(task, MoveTask):
        return advise(game, task.level, view, rng, Budget(task.seconds), task.character, task.strength)
    from game.modes.review import judging  # It needs numpy, which the quick levels start without.

    assert game.appraiser
    if isinstance(task, VerdictTask):
        return judging.verdict(game.appraiser(view), task.attempt, task.better, task.played, rng)
    return judging.appraise(game.appraiser(view), task.played, rng, task.work)


def main() -> None:
    game, *levels = sys.argv[1:]
    for level in set(levels) - {"random"}:
        load_bot(GAMES[game], level)  # Loaded while the cards are dealt, and before any thread reads our input.
    lines: Queue[bytes] = Queue()

    def read_input() -> None:
        for line in sys.stdin.buffer:
            lines.put(line)
        os._exit(0)  # Even in the middle of a long think.

    threading.Thread(target=read_input, daemon=True).start()
    while True:
        print(answer(lines.get()), flush=True)


if __name__ == "__main__":
    main()
