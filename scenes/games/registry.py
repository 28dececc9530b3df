"""Each game's board, and the table that it is played on."""

from functools import cache
from pathlib import Path

from game.core.rules import AnyGame
from game.registry import GAMES
from scenes.cards.layout import GameLayout
from scenes.engine.table_map import TableMap, read_table
from scenes.engine.tiled import TABLES
from scenes.games.malilla.layout import MalillaLayout
from scenes.games.spite.layout import SpiteLayout

LAYOUTS: dict[str, type[GameLayout]] = {"spite": SpiteLayout, "malilla": MalillaLayout}


def table_for(game: AnyGame, seats: int, own: Path | None = None) -> TableMap:
    return read_table(own, LAYOUTS[game.name].slot_names(seats)) if own else _built_in(game.name, seats)


@cache
def _built_in(game: str, seats: int) -> TableMap:
    return read_table(TABLES / f"{game}-{seats}.tmx", LAYOUTS[game].slot_names(seats))


def any_table() -> TableMap:
    """For its tiles, where no game is being played."""
    game = next(iter(GAMES.values()))
    return table_for(game, game.seat_counts[0])
