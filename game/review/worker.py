"""The process in which a game is reviewed: `python -m game.review.worker GAME`.

It is sent positions just as a bot is, each with the line that was played there, so it knows no more than the player
did. It ends when its input does, so it can't outlive the window.
"""

import json
import sys
from random import Random
from typing import Any

from game.core.fields import Fields
from game.registry import GAMES, bot, read_position
from game.review.findings import read_line
from game.worker import requests


def main() -> None:
    game = GAMES[sys.argv[1]]
    bot(game, "expert")  # Holds numpy to one thread, so it comes before anything else that would load it.
    from game.review import judging

    appraiser_of = judging.appraiser_for(game)

    def answer(request: Fields) -> dict[str, Any]:
        appraiser, played = appraiser_of(read_position(request)[1]), read_line(request.get("played"))
        rng = Random(request.get("rng").number(0, 2**32))
        if attempt := read_line(request.get("attempt", [])):
            return {"verdict": judging.verdict(appraiser, attempt, read_line(request.get("better")), played, rng)}
        return judging.appraise(appraiser, played, rng, request.get("work_percent").number(1, 1000) / 100).written()

    for request in requests():
        print(json.dumps(answer(request)), flush=True)


if __name__ == "__main__":
    main()
