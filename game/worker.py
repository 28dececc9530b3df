"""The process in which a table's built-in bots think.

It speaks the bot protocol, with a level and a seed added to each position, so a built-in bot is told no more
than an outside one. It ends when its input does, so it can't outlive the table.
"""

import json
import sys
from random import Random

from game.catalog import LEVELS, advise, read_position
from game.fields import read_json


def main() -> None:
    for line in sys.stdin.buffer:
        request = read_json(line)
        game, view = read_position(request)
        rng = Random(request.get("dice").number(0, 2**32))
        print(json.dumps({"move": advise(game, request.get("level").word(LEVELS), view, rng).move}), flush=True)


if __name__ == "__main__":
    main()
