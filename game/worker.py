"""The process in which a table's built-in bots think: `python -m game.worker GAME LEVEL...`.

It speaks the bot protocol, with a level, dice and a thinking time added to each position, so a built-in bot is told
no more than an outside one. It ends when its input does, so it can't outlive the table.
"""

import json
import os
import sys
import threading
from queue import Queue
from random import Random

from game.catalog import GAMES, LEVELS, advise, bot, read_position
from game.fields import Fields, read_json
from game.phrases import LANGUAGES, Speaker
from game.rules import Budget


def _listen(requests: Queue[bytes]) -> None:
    for line in sys.stdin.buffer:
        requests.put(line)
    os._exit(0)  # Even in the middle of a long think.


def _answer(request: Fields) -> str:
    game, view = read_position(request)
    rng, budget = Random(request.get("dice").number(0, 2**32)), Budget(request.get("think_ms").number(0, 10**9) / 1000)
    move, reason, then = advise(game, request.get("level").word(LEVELS), view, rng, budget)
    speaker = request.get("speaker", {})
    names = [name.text() for name in speaker.get("names", []).items()]
    say = Speaker(speaker.get("language", "en").word(LANGUAGES), speaker.get("pack", game.pack).text(), names)
    return json.dumps({"move": move, "reason": say(reason), "then": then})


def main() -> None:
    game, *levels = sys.argv[1:]
    for level in set(levels) - {"random"}:
        bot(GAMES[game], level)  # Loaded while the cards are dealt, and before any thread reads our input.
    requests: Queue[bytes] = Queue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    while True:
        print(_answer(read_json(requests.get())), flush=True)


if __name__ == "__main__":
    main()
