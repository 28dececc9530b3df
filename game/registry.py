"""The one list of games, and what can be asked of any game by name."""

import os
from functools import cache
from random import Random
from typing import Any, Literal, get_args

from game import malilla, spite
from game.core.errors import BadInput, quoted
from game.core.phrases import phrase
from game.core.racing import AnyRace
from game.core.rules import DECLINE_CUT, Advice, AnyGame, Bot, Budget, View, cuts

GAMES: dict[str, AnyGame] = {game.name: game for game in (spite.GAME, malilla.GAME)}
RACES: dict[str, AnyRace] = {spite.GAME.name: spite.SCRAMBLE}
"""The games that can also be played with no turns, and their rules when they are."""

Level = Literal["random", "easy", "medium", "hard", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)

_DEFAULT_BUDGET = Budget()


def find_game(name: object) -> AnyGame:
    """Return the game that a file's `game` field names, or raise `BadInput`."""
    if name is None:
        raise BadInput("game is missing")
    if not isinstance(name, str) or name not in GAMES:
        raise BadInput(f"game must be one of {', '.join(GAMES)}, not {quoted(name)}")
    return GAMES[name]


@cache
def load_bot(game: AnyGame, level: str) -> Bot:
    """Return a game's bot, after holding numpy to one thread."""
    for library in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(library, "1")
    return game.load_bot(level)


def advise(
    game: AnyGame,
    level: str,
    view: View,
    rng: Random,
    budget: Budget = _DEFAULT_BUDGET,
    character: str = "",
    strength: int = 0,
) -> Advice:
    """Return the move that a level makes from a view, in a character's style if one is given. It thinks right here.

    A `strength` on the game's dial takes the place of the level.
    """
    legal = view.legal
    if len(legal) == 1:
        return Advice(legal[0], phrase("advice.forced"))
    if cuts(view):
        return Advice(DECLINE_CUT, phrase("advice.no_cut"))
    if strength and game.dial:
        if rng.random() >= game.dial.experts_share(strength):
            return load_bot(game, "dial")(view, rng, game.dial.margin(strength), game.habits.get(character))
        level = "expert"
    if level == "random":
        return Advice(rng.choice(legal), phrase("advice.random"))
    if character in game.habits:
        return load_bot(game, level)(view, rng, budget, game.habits[character])
    return load_bot(game, level)(view, rng, budget)


def write_position(game: AnyGame, view: View) -> dict[str, Any]:
    """Return a view as a position of the bot protocol."""
    return {"game": game.name, **game.write_position(view), "legal": view.legal}


def read_position(position: dict[str, Any]) -> tuple[AnyGame, View]:
    """Return the game and the view that a position describes, or raise `BadInput`."""
    game = find_game(position.get("game"))
    return game, game.read_position(position)
