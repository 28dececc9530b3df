"""Paints a map's tile layers across the window, under a lamp."""

from functools import cache

import pygame
from pygame import Surface

from scenes.engine.pictures import cached
from scenes.engine.table_map import Layer, TableMap, Tiling
from scenes.engine.theme import LEAF

_REPEAT = 4
"""A window of another shape than the map repeats this many of its middle columns or rows."""


def backdrop(table: TableMap, choice: str | None, pixels: tuple[int, int]) -> Surface:
    """Return the table with that choice of cloth, or with `None` a plain black one."""
    return _painted(table.tiling, choice, pixels)


@cached
def _painted(table: Tiling, choice: str | None, pixels: tuple[int, int]) -> Surface:
    picture = Surface(pixels, 0, 32)
    if choice is None:
        return picture
    picture.fill(LEAF)
    scale = min(pixels[0] / table.size.x, pixels[1] / table.size.y)
    for layer in table.layers_for(choice):
        _paint(picture, layer, scale, (pixels[0] / table.size.x / scale, pixels[1] / table.size.y / scale))
    picture.blit(pygame.transform.smoothscale(_lamplight(), pixels), special_flags=pygame.BLEND_RGB_MULT)
    return picture


def _spread(count: int, stretch: float) -> list[int]:
    """Return which of `count` columns to draw, in order, to fill `stretch` times their width."""
    middle = count // 2
    block = list(range(max(0, middle - _REPEAT), middle))
    repeats = min(40, round(count * (stretch - 1) / _REPEAT)) if len(block) == _REPEAT else 0
    return [*range(middle), *block * repeats, *range(middle, count)]


def _paint(picture: Surface, layer: Layer, scale: float, stretch: tuple[float, float]) -> None:
    columns = _spread(len(layer.tiles[0]), stretch[0])
    rows = _spread(len(layer.tiles), stretch[1])
    xs = [round(i * picture.width / len(columns) + layer.style.x * scale) for i in range(len(columns) + 1)]
    ys = [round(i * picture.height / len(rows) + layer.style.y * scale) for i in range(len(rows) + 1)]

    @cache
    def sized(tile: Surface, size: tuple[int, int]) -> Surface:
        scaled = pygame.transform.smoothscale(tile, size)
        scaled.set_alpha(round(255 * layer.style.opacity))
        return scaled

    for j, row in enumerate(rows):
        for i, column in enumerate(columns):
            if (tile := layer.tiles[row][column]) is not None:
                picture.blit(sized(tile.picture, (xs[i + 1] - xs[i], ys[j + 1] - ys[j])), (xs[i], ys[j]))


@cache
def _lamplight() -> Surface:
    light = Surface((48, 27), 0, 32)
    for x in range(48):
        for y in range(27):
            away = ((x - 23.5) / 27) ** 2 + ((y - 13) / 17) ** 2
            light.set_at((x, y), [round(255 * (1 - dimming * away / 1.35)) for dimming in (0.28, 0.34, 0.37)])
    return light
