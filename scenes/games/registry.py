"""The one list of how games are presented, and the tables that they are played on."""

from functools import cache
from pathlib import Path

from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.cards.layout import GOAL, MOVER, GameLayout
from scenes.engine.table_map import TableMap, read_table
from scenes.engine.tiled_file import TABLES
from scenes.games.malilla.layout import MalillaLayout
from scenes.games.spite.layout import SpiteLayout
from scenes.games.spite.scramble import ScrambleLayout

LAYOUTS: dict[str, type[GameLayout]] = {"spite": SpiteLayout, "malilla": MalillaLayout}
_RACE_LAYOUTS: dict[str, type[GameLayout]] = {"scramble": ScrambleLayout}


def layout_for(title: str) -> type[GameLayout]:
    """Return the layout of a game or a race, given its set-up's `title`."""
    return (LAYOUTS | _RACE_LAYOUTS)[title]


def table_for(setup: GameSetup, own: Path | None = None, is_fixed: bool = False) -> TableMap:
    """Read the player's own table, or return a built-in one. On a fixed one, seats stay put at hand-overs."""
    seats = len(setup.seats)
    if own:
        return read_table(own, layout_for(setup.title).slot_names(seats))
    return _fixed_table(setup.title, seats) if is_fixed else built_in_table(setup.title, seats)


def is_built_in(table: TableMap, setup: GameSetup) -> bool:
    return table is table_for(setup, is_fixed=f"hand:{MOVER}" in table.slots)


@cache
def built_in_table(game: str, seats: int) -> TableMap:
    return read_table(TABLES / f"{game}-{seats}.tmx", layout_for(game).slot_names(seats))


@cache
def _fixed_table(game: str, seats: int) -> TableMap:
    path = TABLES / f"{game}-{seats}-fixed.tmx"
    return read_table(path, layout_for(game).slot_names(seats)) if path.exists() else built_in_table(game, seats)


@cache
def puzzle_table(game: str, seats: int) -> TableMap:
    return read_table(TABLES / f"{game}-{seats}-puzzle.tmx", [*LAYOUTS[game].slot_names(seats), GOAL])


def any_table() -> TableMap:
    """Return a table to use as a backdrop where no game is being played."""
    game = next(iter(GAMES.values()))
    return built_in_table(game.name, game.seat_counts[0])
