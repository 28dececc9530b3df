"""`sobremesa advise`: a built-in bot behind the bot protocol."""

import io
import json
from collections.abc import Iterator
from random import Random

from game.core.decoding import MAX_BYTES, read_json
from game.core.errors import BadInput
from game.core.phrases import Translator
from game.core.rules import Budget
from game.registry import advise, read_position


def answers(source: io.BufferedReader, level: str, seed: int, budget: Budget) -> Iterator[str]:
    """Yield a line of JSON for each position, as soon as it has been read. Results and blank lines get none."""
    # Bytes that aren't text are kept, so that they are refused with the number of their own line.
    text = io.TextIOWrapper(source, encoding="utf-8-sig", errors="surrogateescape")
    for number, line in enumerate(iter(lambda: text.readline(MAX_BYTES + 1), ""), 1):
        if not line.strip():
            continue
        try:
            position = read_json(line.encode(errors="surrogateescape"))
            if "result" in position:
                continue
            game, view = read_position(position)
        except BadInput as error:
            raise BadInput(f"line {number}: {error}") from None
        # Seeded by the position too, so that an answer doesn't depend on the lines before it.
        move, reason, *_ = advise(game, level, view, Random(f"{seed}/{view}"), budget)
        yield json.dumps({"move": move, "reason": Translator(pack=game.pack)(reason), "legal": view.legal})
