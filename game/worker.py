"""The process in which a table's built-in bots think: `python -m game.worker GAME LEVEL...`.

It speaks the bot protocol, with a level, dice and a thinking time added to each position, so a built-in bot is told
no more than an outside one. It ends when its input does, so it can't outlive the table.
"""

import json
import os
import sys
import threading
from collections.abc import Iterator
from queue import Queue
from random import Random

from game.core.fields import Fields, read_json
from game.core.phrases import LANGUAGES, Translator
from game.core.rules import Budget
from game.registry import GAMES, LEVELS, advise, bot, read_position


def requests() -> Iterator[Fields]:
    """A line of our input at a time. The process ends when that does, even in the middle of a long think."""
    lines: Queue[bytes] = Queue()

    def listen() -> None:
        for line in sys.stdin.buffer:
            lines.put(line)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        yield read_json(lines.get())


def _answer(request: Fields) -> str:
    game, view = read_position(request)
    rng, budget = Random(request.get("rng").number(0, 2**32)), Budget(request.get("think_ms").number(0, 10**9) / 1000)
    move, reason, then = advise(game, request.get("level").word(LEVELS), view, rng, budget)
    translator = request.get("speaker", {})
    names = [name.text() for name in translator.get("names", []).items()]
    say = Translator(translator.get("language", "en").word(LANGUAGES), translator.get("pack", game.pack).text(), names)
    return json.dumps({"move": move, "reason": say(reason), "then": then})


def main() -> None:
    game, *levels = sys.argv[1:]
    for level in set(levels) - {"random"}:
        bot(GAMES[game], level)  # Loaded while the cards are dealt, and before any thread reads our input.
    for request in requests():
        print(_answer(request), flush=True)


if __name__ == "__main__":
    main()
