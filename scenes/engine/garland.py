"""Papel picado: a string of cut-paper flags."""

import math

import pygame

from scenes.engine import shapes
from scenes.engine.canvas import Canvas, Point
from scenes.engine.pictures import cached
from scenes.engine.theme import FESTIVE, Colour

_HEIGHT = 66
_PITCH = 64


def _diamond(x: float, y: float, across: float, down: float) -> str:
    return f"M{x - across} {y}L{x} {y - down}L{x + across} {y}L{x} {y + down}Z"


def _petals(count: int, reach: float) -> str:
    def point(radius: float, degrees: float) -> str:
        at = pygame.Vector2(radius, 0).rotate(degrees) + (30, 31)
        return f"{at.x:.1f} {at.y:.1f}"

    spread = 170 / count
    return "".join(
        f"M{point(4.5, a)}Q{point(reach * 0.8, a - spread)} {point(reach, a)}"
        f"Q{point(reach * 0.8, a + spread)} {point(4.5, a)}Z"
        for a in (360 * i / count - 90 for i in range(count))
    )


@cached
def _flag(width: int, colour: Colour, petals: int, angle: float) -> pygame.Surface:
    outline = "M0 0H60V58" + "a5 6 0 0 1 -10 0" * 6 + "Z"
    holes = "".join(_diamond(x, y, 3, 2.6) for x in range(10, 51, 10) for y in (9, 53))
    holes += "".join(_diamond(x, y, 2, 4) for x in (7, 53) for y in (20, 31, 42))
    holes += _petals(petals, 17) + _diamond(30, 31, 2, 2)
    path = f'<path d="{outline}{holes}" fill="{colour}" fill-rule="evenodd"/>'
    turned = f'<g transform="translate(40 40) rotate({angle}) translate(-30 -33)">{path}</g>'
    return shapes.from_elements(turned, (width, width), (80, 80))


def draw_garland(canvas: Canvas, start: Point, width: float, sag: float) -> None:
    """Draw a string of flags from `start` to the right, hanging `sag` lower in the middle."""
    count = max(2, round(width / _PITCH))
    for i in range(count):
        along = 2 * (i + 0.5) / count - 1
        angle = round(math.degrees(math.atan(-4 * sag * along / width)))
        flag = _flag(canvas.px(80 * width / count / _PITCH), FESTIVE[i % len(FESTIVE)], (8, 6, 10)[i % 3], angle)
        canvas.put(flag, (start[0] + width * (i + 0.5) / count, start[1] + sag * (1 - along**2) + _HEIGHT / 2))
