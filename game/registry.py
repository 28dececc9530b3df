"""The games on offer, and the bots that play them."""

import os
from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any

from game import malilla, spite
from game.core.errors import BadInput
from game.core.fields import Fields
from game.core.phrases import phrase
from game.core.rules import Advice, AnyGame, Budget, View

GAMES: dict[str, AnyGame] = {game.name: game for game in (spite.GAME, malilla.GAME)}
LEVELS = ("random", "easy", "medium", "hard", "expert")
_USUAL = Budget()


@cache
def bot(game: AnyGame, level: str) -> Callable[[Any, Random, Budget], Advice]:
    for library in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(library, "1")
    return game.load_bot(level)


def advise(game: AnyGame, level: str, view: View, rng: Random, budget: Budget = _USUAL) -> Advice:
    legal = view.legal
    if len(legal) == 1:
        return Advice(legal[0], phrase("advice.forced"))
    if level == "random":
        return Advice(rng.choice(legal), phrase("advice.random"))
    return bot(game, level)(view, rng, budget)


def check_seat_count(game: AnyGame, count: int) -> None:
    counts = game.seat_counts
    if count not in counts:
        wanted = counts[0] if len(counts) == 1 else f"{counts[0]} to {counts[-1]}"
        raise BadInput(f"{game.name} takes {wanted} seats, not {count}")


def write_position(game: AnyGame, view: View) -> dict[str, Any]:
    return {"game": game.name, **game.write_position(view), "legal": list(view.legal)}


def read_position(position: Fields) -> tuple[AnyGame, View]:
    game = GAMES[position.get("game").word(GAMES)]
    return game, game.read_position(position)
