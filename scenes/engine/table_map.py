"""A table as a Tiled map describes it: layers of tiles, and named rectangles for the piles."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import pygame
import pytmx
from pygame import FRect, Surface, Vector2
from pytmx.util_pygame import handle_transformation

from game.core.errors import BadInput
from scenes.engine.pictures import native
from scenes.engine.tiled import Inherited, plain_map, read_xml

MAX_IMAGE_BYTES = 20_000_000


class Layer(NamedTuple):
    """Holds one tile layer's pictures, row by row."""

    tiles: list[list[Surface | None]]
    style: Inherited


@dataclass(frozen=True, eq=False)
class TableMap:
    """Holds a table's tile layers and its named rectangles, in the map's own pixels."""

    size: Vector2
    layers: list[Layer]
    slots: dict[str, FRect]


def read_table(path: Path, needed: Collection[str]) -> TableMap:
    """Read a map. Raises `BadInput` unless it is sound and has a rectangle for every name in `needed`."""
    try:
        plain, styles = plain_map(read_xml(path, "map"), path.parent)
        tiled = pytmx.TiledMap(image_loader=_tile_loader, load_all=False)
        tiled.filename = str(path)
        tiled.parse_xml(plain)
        size = Vector2(tiled.width * tiled.tilewidth, tiled.height * tiled.tileheight)
        layers = [Layer(_tiles(tiled, str(i)), style) for i, style in enumerate(styles, 1)]
        return TableMap(size, layers, _slots(tiled, size, needed))
    except BadInput as error:
        raise BadInput(f"table {path}: {error}") from None


@lru_cache(maxsize=4)
def _sheet(path: Path, _changed: float) -> Surface:
    return native(pygame.image.load(path))


def _tile_loader(name: str, _colour_key: object, **_: object) -> Callable[[Any, Any], Surface]:
    path = Path(name)
    try:
        if not path.is_file() or path.stat().st_size > MAX_IMAGE_BYTES:
            raise BadInput(f"the tileset image {path.name} is missing, or larger than {MAX_IMAGE_BYTES:,} bytes")
        sheet = _sheet(path, path.stat().st_mtime)
    except (pygame.error, OSError) as error:
        raise BadInput(f"can't read the tileset image {path.name}: {error}") from None

    def cut(rect: Any, flags: Any) -> Surface:
        if not sheet.get_rect().contains(rect):
            raise BadInput(
                f"the image {path.name} is smaller than its tileset says; open and save the tileset in Tiled"
            )
        tile: Surface = handle_transformation(sheet.subsurface(rect), flags) if flags else sheet.subsurface(rect)
        return tile

    return cut


def _tiles(tiled: Any, layer: str) -> list[list[Surface | None]]:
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
    for name in needed:
        if min(slots[name].size) < size.y / 50:
            raise BadInput(f"{name} must be a rectangle with sides of at least a fiftieth of the map's height")
        if not FRect((0, 0), size).collidepoint(slots[name].center) or slots[name].w > size.x or slots[name].h > size.y:
            raise BadInput(f"{name} lies outside the map")
    return slots
