"""`sobremesa advise`: a built-in bot behind the bot protocol."""

import codecs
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
    # Windows PowerShell saves and pipes text as UTF-16.
    is_utf16 = source.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    text = io.TextIOWrapper(source, encoding="utf-16" if is_utf16 else "utf-8", errors="replace")
    for number, raw in enumerate(iter(lambda: text.readline(MAX_BYTES + 1), ""), 1):
        line = raw.lstrip("\ufeff")
        if not line.strip():
            continue
        try:
            position = read_json(line.encode())
            if "result" in position:
                continue
            game, view = read_position(position)
        except BadInput as error:
            raise BadInput(f"line {number}: {error}") from None
        # Seeded by the position too, so that an answer doesn't depend on the lines before it.
        move, reason, *_ = advise(game, level, view, Random(f"{seed}/{view}"), budget)
        yield json.dumps({"move": move, "reason": Translator(pack=game.pack)(reason), "legal": view.legal})
