"""The one list of how games are presented, and the tables that they are played on."""

from functools import cache
from pathlib import Path

from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.cards.layout import GameLayout
from scenes.engine.table_map import TABLES, TableMap, read_table
from scenes.games.malilla.layout import MalillaLayout
from scenes.games.spite.layout import SpiteLayout

LAYOUTS: dict[str, type[GameLayout]] = {"spite": SpiteLayout, "malilla": MalillaLayout}


def table_for(setup: GameSetup, own: Path | None = None) -> TableMap:
    """Return the built-in table for a game, or read the player's own."""
    seats = len(setup.seats)
    return read_table(own, LAYOUTS[setup.game].slot_names(seats)) if own else built_in_table(setup.game, seats)


@cache
def built_in_table(game: str, seats: int) -> TableMap:
    return read_table(TABLES / f"{game}-{seats}.tmx", LAYOUTS[game].slot_names(seats))


def any_table() -> TableMap:
    """Return a table to use as a backdrop where no game is being played."""
    game = next(iter(GAMES.values()))
    return built_in_table(game.name, game.seat_counts[0])
