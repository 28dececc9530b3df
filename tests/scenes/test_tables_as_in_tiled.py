"""Tile layers, compared pixel by pixel with what Tiled itself draws."""

import os
import subprocess
from random import Random

import pygame
import pytest

from scenes.engine.backdrop import backdrop
from scenes.engine.table_map import read_table
from tests.support import require

COLUMNS = 6
ROWS = 5
CELL = 16
SIZE = (COLUMNS * CELL, ROWS * CELL)


def tileset(first, size=(CELL, CELL), attributes="", inside="", image='width="64" height="64"'):
    sizes = f'tilewidth="{size[0]}" tileheight="{size[1]}"'
    image = f'<image source="noise.png" {image}/>'
    return f'<tileset firstgid="{first}" name="set" {sizes} {attributes}>{inside}{image}</tileset>'


def write_map(path, tilesets, layers, size=(COLUMNS, ROWS), cell=(CELL, CELL), order="right-down"):
    grid = f'width="{size[0]}" height="{size[1]}"'
    data = (f'<layer {grid}><data encoding="csv">{",".join(map(str, tiles))}</data></layer>' for tiles in layers)
    head = f'orientation="orthogonal" renderorder="{order}" {grid} tilewidth="{cell[0]}" tileheight="{cell[1]}"'
    path.write_text(f"<map {head}>{tilesets}{''.join(data)}</map>", encoding="utf-8")
    return path


def scattered(tiles, flags=(0,)):
    """A ground of the first tile, and over it these tiles, each with one of the flags in its top four bits."""
    random = Random(1)
    cells = range(COLUMNS * ROWS)
    return [[1 for _ in cells], [random.choice(tiles) | flags[cell % len(flags)] << 28 for cell in cells]]


def painted(path):
    return pygame.image.tobytes(backdrop(read_table(path, []), "felt", SIZE), "RGB")


@pytest.fixture(autouse=True)
def noise(tmp_path):
    pygame.image.save(pygame.image.frombytes(Random(0).randbytes(64 * 64 * 3), (64, 64), "RGB"), tmp_path / "noise.png")


SHIFTED = '<tileoffset x="5" y="-7"/>'
CASES = {
    "every flag": (tileset(101), range(16), "right-down"),
    "offset": (tileset(101, inside=SHIFTED), [0], "right-down"),
    "offset in x alone": (tileset(101, inside='<tileoffset x="-20"/>'), [0], "right-down"),
    "offset and flags": (tileset(101, inside=SHIFTED), range(16), "right-down"),
    "drawn leftward": (tileset(101, inside=SHIFTED), [0], "left-down"),
    "drawn upward": (tileset(101, inside=SHIFTED), [0], "right-up"),
    "no stated size": (tileset(101, image=""), [0], "right-down"),
    "no stated width": (tileset(101, image='height="64"'), [0], "right-down"),
    "large tiles": (tileset(101, (20, 32)), range(16), "right-down"),
    "small tiles": (tileset(101, (8, 10)), range(16), "right-down"),
    "wide margin": (tileset(101, attributes='margin="6" spacing="0"', image=""), [0], "right-down"),
    "margin and spacing": (tileset(101, attributes='margin="2" spacing="1"'), [0], "right-down"),
}


@pytest.mark.parametrize(("second", "flags", "order"), CASES.values(), ids=CASES)
def test_a_map_looks_as_it_does_in_tiled(tmp_path, second, flags, order):
    require("tmxrasterizer")
    layers = scattered([0, 2, 7, *range(101, 107)], flags)
    path = write_map(tmp_path / "map.tmx", tileset(1) + second, layers, order=order)
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": str(tmp_path)}
    command = ["tmxrasterizer", "--no-smoothing", path, tmp_path / "tiled.png"]
    subprocess.run(command, env=environment, check=True, capture_output=True, timeout=120)

    # As the one tile of a map, Tiled's picture gets the same lamplight.
    picture = tileset(1, SIZE, image=f'width="{SIZE[0]}" height="{SIZE[1]}"').replace("noise", "tiled")
    assert pygame.image.load(tmp_path / "tiled.png").size == SIZE
    assert painted(path) == painted(write_map(tmp_path / "tiled.tmx", picture, [[1]], (1, 1), SIZE))


def test_a_tileset_may_ask_for_its_tiles_to_be_stretched_to_the_cells(tmp_path):
    tiles = [[1, 2, 3, 4, 1, 2] * ROWS]
    stretched = write_map(tmp_path / "a.tmx", tileset(1, (32, 32), 'tilerendersize="grid"'), tiles)
    assert painted(stretched) == painted(write_map(tmp_path / "b.tmx", tileset(1, (32, 32)), tiles, cell=(32, 32)))
    assert painted(stretched) != painted(write_map(tmp_path / "c.tmx", tileset(1, (32, 32)), tiles))
