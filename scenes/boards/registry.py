"""Each game's board, and the table that it is played on."""

from functools import cache
from pathlib import Path

from game.catalog import GAMES
from game.rules import AnyGame
from scenes.boards.board import Board
from scenes.boards.malilla import MalillaBoard
from scenes.boards.spite import SpiteBoard
from scenes.stage.table_map import TableMap, read_table
from scenes.stage.tiled import TABLES

BOARDS: dict[str, type[Board]] = {"spite": SpiteBoard, "malilla": MalillaBoard}


def table_for(game: AnyGame, seats: int, own: Path | None = None) -> TableMap:
    return read_table(own, BOARDS[game.name].slot_names(seats)) if own else _built_in(game.name, seats)


@cache
def _built_in(game: str, seats: int) -> TableMap:
    return read_table(TABLES / f"{game}-{seats}.tmx", BOARDS[game].slot_names(seats))


def any_table() -> TableMap:
    """For its tiles, where no game is being played."""
    game = next(iter(GAMES.values()))
    return table_for(game, game.seat_counts[0])
