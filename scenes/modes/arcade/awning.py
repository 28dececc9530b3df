"""The striped awning over the stall."""

from pygame import FRect, Surface

from scenes.engine import shapes
from scenes.engine.canvas import Canvas
from scenes.engine.pictures import cached
from scenes.engine.theme import ROSA, WHITE

DEPTH = 30
"""How far it hangs over the top of a sheet."""
_ABOVE = 14
_STRIPES = 27


@cached
def _picture(size: tuple[int, int]) -> Surface:
    width, height = size
    stripe, scallop = width / _STRIPES, height * 0.34
    body = ""
    for drop, colours in ((0, ("#D9CBB0",) * 2), (height * 0.1, (ROSA, WHITE))):
        for number in range(_STRIPES):
            outline = (
                f"M{number * stripe} 0h{stripe}V{height - scallop - drop}a{stripe / 2} {scallop} 0 0 1 {-stripe} 0Z"
            )
            body += f'<path d="{outline}" fill="{colours[number % 2]}"/>'
    return shapes.from_elements(body, size)


def draw_awning(canvas: Canvas, sheet: FRect) -> None:
    picture = _picture((canvas.px(sheet.w + _ABOVE), canvas.px(DEPTH + _ABOVE)))
    canvas.put(picture, (sheet.centerx, sheet.top - _ABOVE), "midtop")
