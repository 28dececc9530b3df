"""Checks a file from Tiled, and rewrites it in the one plain form that pytmx reads well.

pytmx ignores offsets and groups, trips over some ordinary files and accepts some absurd ones. So a map is given to it
with its tilesets inside it, no groups, CSV layers, and only the attributes that a table uses.
"""

import base64
import math
import struct
import zlib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import pygame
from pygame import Surface

from game.core.errors import BadInput, one_line, quoted
from game.core.files import ASSETS
from scenes.engine.pictures import native

TABLES = ASSETS / "tables"
MAX_BYTES = 2_000_000
MAX_IMAGE_BYTES = 20_000_000
MAX_TILES = 128
MAX_LAYERS = 32
MAX_DEPTH = 16
MAX_PIXELS = 100_000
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


def _number(node: Element, name: str, lowest: float, highest: float, default: float | None = None) -> float:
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
    columns, rows = (int(_number(root, side, 1, MAX_TILES)) for side in ("width", "height"))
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
    return {name: str(int(_number(node, name, lowest, 8192, default))) for name in names}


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
            around.x + _number(node, "offsetx", -MAX_PIXELS, MAX_PIXELS, 0),
            around.y + _number(node, "offsety", -MAX_PIXELS, MAX_PIXELS, 0),
            around.opacity * _number(node, "opacity", 0, 1, 1),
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
            x, y = (_number(node, axis, -MAX_PIXELS, MAX_PIXELS, 0) for axis in "xy")
            sizes = {side: str(_number(node, side, 0, MAX_PIXELS, 0)) for side in ("width", "height")}
            rotation = str(_number(node, "rotation", -3600, 3600, 0))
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
    first = str(int(_number(node, "firstgid", 1, 1_000_000)))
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
    sizes = {side: int(_number(image, side, 0, 8192, 0)) for side in ("width", "height")}
    return {side: size or getattr(read_image(source), side) for side, size in sizes.items()}


@lru_cache(maxsize=4)
def _sheet(path: Path, _changed: float) -> Surface:
    return native(pygame.image.load(path))


def read_image(path: Path) -> Surface:
    try:
        if not path.is_file() or path.stat().st_size > MAX_IMAGE_BYTES:
            raise BadInput(f"the tileset image {path.name} is missing, or larger than {MAX_IMAGE_BYTES:,} bytes")
        return _sheet(path, path.stat().st_mtime)
    except (pygame.error, OSError) as error:
        raise BadInput(f"can't read the tileset image {path.name}: {error}") from None
