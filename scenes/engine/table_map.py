"""Reads a table from a Tiled map: layers of tiles, and named rectangles for the piles."""

import filecmp
import math
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import pygame
import pytmx
from pygame import FRect, Surface, Vector2
from pytmx.util_pygame import handle_transformation

from game.core.errors import BadInput
from scenes.engine.tiled_file import TABLES, Inherited, plain_map, read_image, read_xml

EXTRA_CLOTHS = ("hule", "tenango", "rebozo", "noche")
"""A map needs no layers for these. Their tilesets are laid out as felt's and cloth's are, and read only if chosen."""
MAX_REPAINTED = 100_000_000
"""Layers whose tiles leave their cells are painted at the map's own size, which may take this many pixels in all."""


class Tile(NamedTuple):
    """Holds a tile's picture, and where it was cut from."""

    picture: Surface
    source: Path
    rect: tuple[int, int, int, int]
    flips: pytmx.TileFlags | None
    offset: tuple[int, int] = (0, 0)
    is_stretched: bool = False
    """Whether its tileset asks for it to be drawn at the size of the map's cells, whatever its own."""


class Layer(NamedTuple):
    """Holds one tile layer's tiles, row by row."""

    tiles: list[list[Tile | None]]
    style: Inherited


class CellGrid(NamedTuple):
    """Holds the size of a map's cells, and the order in which Tiled draws them."""

    cell: tuple[int, int]
    order: str

    def size_of(self, tile: Tile) -> tuple[int, int]:
        return self.cell if tile.is_stretched else tile.picture.size

    def fits(self, layer: Layer) -> bool:
        """Say whether each of a layer's tiles covers exactly its own cell."""
        tiles = [tile for row in layer.tiles for tile in row if tile]
        return all(tile.offset == (0, 0) and self.size_of(tile) == self.cell for tile in tiles)

    def pixels_to_repaint(self, layer: Layer) -> int:
        if self.fits(layer):
            return 0
        whole = len(layer.tiles) * len(layer.tiles[0]) * math.prod(self.cell)
        return max(whole, sum(math.prod(self.size_of(tile)) for _, _, tile in self._drawn(layer)))

    def repainted(self, layer: Layer) -> Layer:
        """Return a layer that looks as this one does in Tiled, and whose tiles each cover exactly their own cell."""
        if self.fits(layer):
            return layer
        width, height = self.cell
        columns = range(len(layer.tiles[0]))
        rows = range(len(layer.tiles))
        whole = Surface((len(columns) * width, len(rows) * height), pygame.SRCALPHA)
        for x, y, tile in self._drawn(layer):
            picture = pygame.transform.smoothscale(tile.picture, self.cell) if tile.is_stretched else tile.picture
            # Tiled stands a tile on its cell's bottom left corner.
            whole.blit(picture, picture.get_rect(bottomleft=(x * width, (y + 1) * height)).move(tile.offset))
        rects = [[(x * width, y * height, width, height) for x in columns] for y in rows]
        return Layer([[Tile(whole.subsurface(rect), Path(), rect, None) for rect in row] for row in rects], layer.style)

    def _drawn(self, layer: Layer) -> Iterator[tuple[int, int, Tile]]:
        """Yield each tile after its column and row, in the order of drawing."""
        across = -1 if self.order.startswith("left") else 1
        down = -1 if self.order.endswith("up") else 1
        for y, row in list(enumerate(layer.tiles))[::down]:
            yield from ((x, y, tile) for x, tile in list(enumerate(row))[::across] if tile)


@dataclass(frozen=True, eq=False)
class Tiling:
    """Holds a map's tile layers. Maps that differ only in their rectangles share one, and so share its picture."""

    size: Vector2
    layers: list[Layer]
    grid: CellGrid

    def layers_for(self, choice: str) -> list[Layer]:
        """Return the layers to draw for a choice of table. Each of their tiles is to fill its own cell."""
        return [self.grid.repainted(layer) for layer in self._chosen(choice)]

    def _chosen(self, choice: str) -> list[Layer]:
        """Return a choice's layers. For an extra cloth that the map doesn't name, `cloth` or else `felt` stands in."""
        named = {layer.style.table for layer in self.layers}
        if choice in named or choice not in EXTRA_CLOTHS:
            return [layer for layer in self.layers if layer.style.table in ("", choice)]
        stand_in = "cloth" if "cloth" in named else "felt"
        return [_in_cloth(layer, choice) if layer.style.table else layer for layer in self._chosen(stand_in)]


@dataclass(frozen=True, eq=False)
class TableMap:
    """Holds a table's tiles and its named rectangles, in the map's own pixels."""

    tiling: Tiling
    slots: dict[str, FRect]

    @property
    def size(self) -> Vector2:
        return self.tiling.size


def _in_cloth(layer: Layer, cloth: str) -> Layer:
    """Return the layer with our own tiles cut from another cloth. A player's own art is left as it is."""
    ours = TABLES / f"{layer.style.table}.png"
    swaps: dict[Tile | None, Tile] = {}
    with suppress(OSError, BadInput):
        cut = _tile_loader(str(TABLES / f"{cloth}.png"), None)
        for tile in {tile for row in layer.tiles for tile in row if tile}:
            if tile.source == ours or (tile.source.is_file() and filecmp.cmp(tile.source, ours)):
                swaps[tile] = tile._replace(picture=cut(tile.rect, tile.flips).picture)
    return Layer([[swaps.get(tile, tile) for tile in row] for row in layer.tiles], layer.style)


def read_table(path: Path, needed: Collection[str]) -> TableMap:
    """Read a map. Raises `BadInput` unless it is sound and has a rectangle for every name in `needed`."""
    try:
        plain, styles = plain_map(read_xml(path, "map"), path.parent)
        (objects,) = plain.findall("objectgroup")
        plain.remove(objects)
        sheets = tuple(read_image(Path(image.attrib["source"])) for image in plain.iter("image"))
        contents = repr([(node.tag, node.attrib, node.text) for node in plain.iter()])
        tiling = _tiling(_Tiles(plain, contents), tuple(styles), sheets)
        only_objects = Element("map", plain.attrib)
        only_objects.append(objects)
        return TableMap(tiling, _slots(_parsed(only_objects), tiling.size, needed))
    except BadInput as error:
        raise BadInput(f"table {path}: {error}") from None


def _parsed(plain: Element) -> Any:
    tiled = pytmx.TiledMap(image_loader=_tile_loader, load_all=False)
    tiled.filename = ""  # The images' paths are absolute.
    return tiled.parse_xml(plain)


@dataclass(frozen=True)
class _Tiles:
    """Holds a map without its objects, and equals any other that says the same."""

    root: Element = field(compare=False)
    contents: str


@lru_cache(maxsize=2)
def _tiling(tiles: _Tiles, styles: tuple[Inherited, ...], _sheets: tuple[Surface, ...]) -> Tiling:
    """Cut a map's tiles. Its images are given only so that it is cut again when one of them has changed."""
    tiled = _parsed(tiles.root)
    layers = [Layer(_layer_tiles(tiled, str(i)), style) for i, style in enumerate(styles, 1)]
    grid = CellGrid((tiled.tilewidth, tiled.tileheight), tiled.renderorder)
    if sum(map(grid.pixels_to_repaint, layers)) > MAX_REPAINTED:
        raise BadInput("too much of it has tiles that leave their cells; use tiles of the map's size, with no offset")
    return Tiling(Vector2(tiled.width * tiled.tilewidth, tiled.height * tiled.tileheight), layers, grid)


def _tile_loader(name: str, _colour_key: object, tileset: Any = None) -> Callable[[Any, Any], Tile]:
    path = Path(name)
    sheet = read_image(path)
    x, y = tileset.offset if tileset else (0, 0)
    is_stretched = bool(tileset) and tileset.tilerendersize == "grid"

    def cut(rect: Any, flags: Any) -> Tile:
        if not sheet.get_rect().contains(rect):
            raise BadInput(
                f"the image {path.name} is smaller than its tileset says; open and save the tileset in Tiled"
            )
        picture = handle_transformation(sheet.subsurface(rect), flags) if flags else sheet.subsurface(rect)
        return Tile(picture, path, rect, flags, (int(x), int(y)), is_stretched)

    return cut


def _layer_tiles(tiled: Any, layer: str) -> list[list[Tile | None]]:
    rows = tiled.get_layer_by_name(layer).data
    if any(gid and tiled.images[gid] is None for row in rows for gid in row):
        raise BadInput("a layer uses a tile that none of the map's tilesets has")
    return [[tiled.images[gid] for gid in row] for row in rows]


def _slots(tiled: Any, size: Vector2, needed: Collection[str]) -> dict[str, FRect]:
    slots = {}
    for shape in tiled.objects:
        if shape.name in slots and shape.name in needed:
            raise BadInput(f"two objects are named {shape.name}")
        xs, ys = zip(*shape.apply_transformations(), strict=True)
        slots[shape.name] = FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    if missing := [name for name in needed if name not in slots]:
        raise BadInput(f"for this game and number of seats it needs rectangles named {', '.join(missing)}")
    for name in [*needed, *(name for name in slots if name.endswith(":mover"))]:
        if min(slots[name].size) < size.y / 50:
            raise BadInput(f"{name} must be a rectangle with sides of at least a fiftieth of the map's height")
        if not FRect((0, 0), size).collidepoint(slots[name].center) or slots[name].w > size.x or slots[name].h > size.y:
            raise BadInput(f"{name} lies outside the map")
    return slots
