"""Reads a table from a Tiled map: layers of tiles, and named rectangles for the piles.

pytmx ignores offsets and groups, trips over some ordinary files and accepts some absurd ones. So the map is first
checked and rewritten with its tilesets inside it, no groups, CSV layers, and only the attributes that a table uses.
"""

import base64
import filecmp
import math
import struct
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import pygame
import pytmx
from pygame import FRect, Surface, Vector2
from pytmx.util_pygame import handle_transformation

from game.core.errors import BadInput, one_line, quoted
from game.core.files import ASSETS
from scenes.engine.pictures import native

TABLES = ASSETS / "tables"
EXTRA_CLOTHS = ("hule", "tenango", "rebozo", "noche")
"""A map needs no layers for these. Their tilesets are laid out as felt's and cloth's are, and read only if chosen."""
MAX_BYTES = 2_000_000
MAX_IMAGE_BYTES = 20_000_000
MAX_TILES = 128
MAX_LAYERS = 32
MAX_DEPTH = 16
MAX_PIXELS = 100_000
MAX_REPAINTED = 100_000_000
"""Layers whose tiles leave their cells are painted at the map's own size, which may take this many pixels in all."""
_HEXAGONAL_TURN = 1 << 28
"""The TMX format calls this flag bit 29. Other kinds of map must clear it, and pytmx doesn't."""


class Inherited(NamedTuple):
    """What a layer takes over from the groups around it."""

    x: float = 0.0
    y: float = 0.0
    opacity: float = 1.0
    is_visible: bool = True
    table: str = ""
    """The one choice of table that it belongs to, if any."""


def read_xml(path: Path, tag: str) -> Element:
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"{path.name} is not a file")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise BadInput(f"can't read {path.name}: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_BYTES:
        raise BadInput(f"{path.name} is larger than {MAX_BYTES:,} bytes")
    if b"<!ENTITY" in data.replace(b"\0", b""):
        raise BadInput(f"{path.name} defines XML entities, which Tiled never writes")
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if data.startswith(b"{"):
        raise BadInput(f"{path.name} is JSON; in Tiled, save it as XML (.tmx or .tsx)")
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise BadInput(f"{path.name} is not well-formed XML: {one_line(error)}") from None
    if root.tag != tag:
        raise BadInput(f"{path.name} is not a Tiled {tag}: it begins with {quoted(root.tag)}")
    return root


def number(node: Element, name: str, lowest: float, highest: float, default: float | None = None) -> float:
    text = node.get(name)
    if text is None and default is not None:
        return default
    try:
        value = float(text or "")
    except ValueError:
        value = math.nan
    if not lowest <= value <= highest:
        found = "and has none" if text is None else f"not {quoted(text)}"
        raise BadInput(f"{_called(node)} needs a {name} from {lowest:,} to {highest:,}, {found}")
    return value


def _called(node: Element) -> str:
    kind = {"objectgroup": "layer", "imagelayer": "layer"}.get(node.tag, node.tag)
    return f"the {kind} {quoted(node.get('name'))}" if node.get("name") else f"the {kind}"


def plain_map(root: Element, folder: Path) -> tuple[Element, list[Inherited]]:
    """Return the map as pytmx should read it, and what each of its tile layers inherits, in order."""
    if root.get("orientation", "orthogonal") != "orthogonal":
        raise BadInput("the map's Orientation must be Orthogonal")
    if root.get("infinite", "0") != "0":
        raise BadInput("the map is infinite; untick Infinite in Map Properties")
    columns, rows = (int(number(root, side, 1, MAX_TILES)) for side in ("width", "height"))
    grid = {"width": str(columns), "height": str(rows)}
    cell = _whole(root, "tilewidth", "tileheight")
    plain = Element("map", grid | cell, renderorder=root.get("renderorder", "right-down"))
    if len(tilesets := root.findall("tileset")) > MAX_LAYERS:
        raise BadInput(f"the map has more than {MAX_LAYERS} tilesets")
    plain.extend([_tileset(node, folder) for node in tilesets])
    objects = SubElement(plain, "objectgroup", name="slots")
    layers = []
    for node, inherited in _layers(root, Inherited(), 0):
        if node.tag == "objectgroup":
            objects.extend(list(_objects(node, inherited)))
        elif node.tag == "imagelayer" and inherited.is_visible:
            raise BadInput(f"{_called(node)} is an image layer; hide it, or paint the picture as tiles")
        elif inherited.is_visible:
            layers.append(inherited)
            if len(layers) > MAX_LAYERS:
                raise BadInput(f"the map has more than {MAX_LAYERS} tile layers")
            data = SubElement(SubElement(plain, "layer", grid, name=str(len(layers))), "data", encoding="csv")
            data.text = ",".join(map(str, _tiles(node, columns * rows)))
    return plain, layers


def _whole(node: Element, *names: str, lowest: int = 1, default: int | None = None) -> dict[str, str]:
    return {name: str(int(number(node, name, lowest, 8192, default))) for name in names}


def _layers(parent: Element, around: Inherited, depth: int) -> Iterator[tuple[Element, Inherited]]:
    if depth > MAX_DEPTH:
        raise BadInput(f"groups are nested more than {MAX_DEPTH} deep")
    for node in parent:
        if node.tag not in ("group", "layer", "objectgroup", "imagelayer"):
            continue
        properties = node.iterfind("properties/property")
        values = {each.get("name", "").strip().lower(): each.get("value", "") for each in properties}
        table = values.get("table", "").strip().lower()
        inherited = Inherited(
            around.x + number(node, "offsetx", -MAX_PIXELS, MAX_PIXELS, 0),
            around.y + number(node, "offsety", -MAX_PIXELS, MAX_PIXELS, 0),
            around.opacity * number(node, "opacity", 0, 1, 1),
            # Of the layers that belong to one table each, Tiled can only show one at a time.
            around.is_visible and (node.get("visible") != "0" or bool(table)),
            table or around.table,
        )
        if node.tag == "group":
            yield from _layers(node, inherited, depth + 1)
        else:
            yield node, inherited


def _objects(group: Element, inherited: Inherited) -> Iterator[Element]:
    for node in group.iterfind("object"):
        if node.get("template"):
            raise BadInput(f"{_called(node)} comes from a template; right-click it in Tiled and choose Detach")
        if node.get("gid"):
            raise BadInput(
                f"{_called(node)} is a tile object; use a rectangle for a place, or a tile layer for a picture"
            )
        if name := "".join(node.get("name", "").lower().split()):
            x, y = (number(node, axis, -MAX_PIXELS, MAX_PIXELS, 0) for axis in "xy")
            sizes = {side: str(number(node, side, 0, MAX_PIXELS, 0)) for side in ("width", "height")}
            rotation = str(number(node, "rotation", -3600, 3600, 0))
            yield Element("object", sizes, name=name, x=str(x + inherited.x), y=str(y + inherited.y), rotation=rotation)


def _tiles(layer: Element, count: int) -> list[int]:
    data = layer.find("data")
    if data is None:
        raise BadInput(f"{_called(layer)} has no data")
    encoding = data.get("encoding")
    compression = data.get("compression") or None
    if encoding not in (None, "csv", "base64") or compression not in (None, "zlib", "gzip"):
        format_name = quoted(compression or encoding)
        raise BadInput(f"{_called(layer)} is saved as {format_name}; set Tile Layer Format to CSV in Map Properties")
    try:
        if encoding == "csv":
            tiles = [int(tile) for tile in (data.text or "").split(",")]
        elif encoding == "base64":
            packed = base64.b64decode(data.text or "")
            if compression:
                packed = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, 4 * count + 4)
            tiles = [tile for (tile,) in struct.iter_unpack("<I", packed)]
        else:
            tiles = [int(tile.get("gid", "0")) for tile in data.iterfind("tile")]
    except (ValueError, zlib.error, struct.error):
        raise BadInput(f"the tiles of {_called(layer)} are damaged") from None
    if len(tiles) != count or not all(0 <= tile < 2**32 for tile in tiles):
        raise BadInput(f"the tiles of {_called(layer)} don't fill the map's {count} cells")
    return [tile & ~_HEXAGONAL_TURN for tile in tiles]


def _located(name: str | None, folder: Path) -> Path:
    """Find a file beside the map, or else among the built-in tables, so that a copy of one of those still works."""
    path = folder / (name or "").replace("\\", "/")
    try:
        return TABLES / path.name if not path.exists() and (TABLES / path.name).is_file() else path
    except OSError as error:
        raise BadInput(f"can't read {quoted(name)}: {error.strerror}") from None


def _tileset(node: Element, folder: Path) -> Element:
    first = str(int(number(node, "firstgid", 1, 1_000_000)))
    if node.get("source"):
        path = _located(node.get("source"), folder)
        node = read_xml(path, "tileset")
        folder = path.parent
    image = node.find("image")
    if image is None:
        raise BadInput(f"{_called(node)} is a collection of images; use one that is based on a single tileset image")
    attributes = _whole(node, "tilewidth", "tileheight") | _whole(node, "spacing", "margin", lowest=0, default=0)
    plain = Element("tileset", attributes, firstgid=first, tilerendersize=node.get("tilerendersize", "tile"))
    if (offset := node.find("tileoffset")) is not None:
        SubElement(plain, "tileoffset", _whole(offset, "x", "y", lowest=-8192, default=0))
    source = _located(image.get("source"), folder).absolute()
    sizes = _image_size(image, source)
    if math.prod(size // int(attributes["tile" + side]) for side, size in sizes.items()) > MAX_TILES**2:
        raise BadInput(f"{_called(node)} has more than {MAX_TILES**2:,} tiles")
    # pytmx looks for tiles up to one margin beyond the image's edge.
    within = {side: str(size - int(attributes["margin"])) for side, size in sizes.items()}
    SubElement(plain, "image", within, source=str(source))
    return plain


def _image_size(image: Element, source: Path) -> dict[str, int]:
    """Return the size that a tileset states for its image. Where it states none, the image itself is measured."""
    sizes = {side: int(number(image, side, 0, 8192, 0)) for side in ("width", "height")}
    return {side: size or getattr(_read_image(source), side) for side, size in sizes.items()}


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
        sheets = tuple(_read_image(Path(image.attrib["source"])) for image in plain.iter("image"))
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


@lru_cache(maxsize=4)
def _sheet(path: Path, _changed: float) -> Surface:
    return native(pygame.image.load(path))


def _read_image(path: Path) -> Surface:
    try:
        if not path.is_file() or path.stat().st_size > MAX_IMAGE_BYTES:
            raise BadInput(f"the tileset image {path.name} is missing, or larger than {MAX_IMAGE_BYTES:,} bytes")
        return _sheet(path, path.stat().st_mtime)
    except (pygame.error, OSError) as error:
        raise BadInput(f"can't read the tileset image {path.name}: {error}") from None


def _tile_loader(name: str, _colour_key: object, tileset: Any = None) -> Callable[[Any, Any], Tile]:
    path = Path(name)
    sheet = _read_image(path)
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
