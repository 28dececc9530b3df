"""The flames that rise behind a count."""

import math

from pygame import FRect, Surface

from scenes.engine import shapes
from scenes.engine.canvas import Canvas
from scenes.engine.pictures import cached

FRAMES_A_SECOND = 14
_FRAMES = 10
_TONGUES = 5
_HEIGHTS = 3
_TALLEST = 74
_LAYERS = (("#E8401C", 1.0), ("#FF8A24", 0.74), ("#FFD75E", 0.46))
"""Each layer's colour and its share of the height, from the back."""


@cached
def _picture(size: tuple[int, int], frame: int) -> Surface:
    width, height = size
    half = width / (_TONGUES + 1)
    body = ""
    for colour, share in _LAYERS:
        for tongue in range(_TONGUES):
            phase = 2 * math.pi * (frame / _FRAMES + tongue * 0.37)
            x, wide = half * (tongue + 1), half * (0.45 + 0.55 * share)
            top = height * (1 - share * (0.78 + 0.2 * math.sin(phase)) * (1 - 0.1 * abs(tongue - _TONGUES // 2)))
            tip, waist = x + half * 0.45 * math.cos(phase), (top + height) / 2
            body += (
                f'<path fill="{colour}" d="M{x - wide} {height}C{x - wide * 1.1} {waist} {x + wide * 0.2} {waist} '
                f'{tip} {top}C{x + wide} {waist} {x + wide * 1.1} {(waist + height) / 2} {x + wide} {height}Z"/>'
            )
    return shapes.from_elements(body, size)


def draw_flames(canvas: Canvas, box: FRect, heat: float, frame: int) -> None:
    """Draw flames that rise from the top of a box, higher with more heat."""
    if height := _TALLEST * math.ceil(heat * _HEIGHTS) / _HEIGHTS:
        picture = _picture((canvas.px(box.w - 4), canvas.px(height)), frame % _FRAMES)
        canvas.put(picture, (box.centerx, box.top + 3), "midbottom")
