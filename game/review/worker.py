"""The process in which a game is reviewed: `python -m game.review.worker GAME`.

It is sent positions just as a bot is, each with the line that was played there, so it knows no more than the player
did. It ends when its input does, so it can't outlive the window.
"""

import json
import os
import sys
import threading
from queue import Queue
from random import Random
from typing import Any

from game.catalog import GAMES, bot, read_position
from game.fields import Fields, read_json
from game.review.findings import read_line


def _listen(requests: Queue[bytes]) -> None:
    for line in sys.stdin.buffer:
        requests.put(line)
    os._exit(0)  # Even in the middle of an appraisal.


def main() -> None:
    game = GAMES[sys.argv[1]]
    bot(game, "expert")  # Holds numpy to one thread, so it comes before anything else that would load it.
    from game.review import judging

    appraiser_of = judging.appraiser_for(game)

    def answer(request: Fields) -> dict[str, Any]:
        appraiser, played = appraiser_of(read_position(request)[1]), read_line(request.get("played"))
        rng = Random(request.get("dice").number(0, 2**32))
        if attempt := read_line(request.get("attempt", [])):
            return {"verdict": judging.verdict(appraiser, attempt, read_line(request.get("better")), played, rng)}
        return judging.appraise(appraiser, played, rng, request.get("work_percent").number(1, 1000) / 100).written()

    requests: Queue[bytes] = Queue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    while True:
        print(json.dumps(answer(read_json(requests.get()))), flush=True)


if __name__ == "__main__":
    main()
