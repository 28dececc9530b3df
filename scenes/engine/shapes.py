"""Smooth-edged shapes, as cached pictures. Sizes here are in pixels."""

import pygame

from game.core.files import ASSETS
from scenes.engine.pictures import cached, from_svg
from scenes.engine.theme import CLEAR, Colour

_ICONS = {
    "pause": "M8.5 6V18M15.5 6V18",
    "log": "M5 7H19M5 12H19M5 17H14",
    "last_trick": "M10.5 5H19V17H10.5ZM7 7.5L4 8.5L7.5 19.5L13 19.8",
    "hint": "M9.5 16C9.5 13.5 6.8 12.6 6.8 9.4A5.2 5.2 0 0 1 17.2 9.4C17.2 12.6 14.5 13.5 14.5 16ZM10.3 19.6H13.7",
    "undo": "M9 5L4.5 9.5L9 14M5 9.5H14.5A4.8 4.8 0 0 1 14.5 19H10",
    "redo": "M15 5L19.5 9.5L15 14M19 9.5H9.5A4.8 4.8 0 0 0 9.5 19H14",
    "sort": "M6.5 5V19M3.3 15.5L6.5 19L9.7 15.5M13.5 6.5H15.5M13.5 12H18M13.5 17.5H20.5",
    "play": "M8.5 6L18 12L8.5 18Z",
    "left": "M14.5 6L8.5 12L14.5 18",
    "right": "M9.5 6L15.5 12L9.5 18",
    "up": "M6 14.5L12 8.5L18 14.5",
    "plus": "M12 5V19M5 12H19",
    "phone": "M8 3.5H16Q17.5 3.5 17.5 5V19Q17.5 20.5 16 20.5H8Q6.5 20.5 6.5 19V5Q6.5 3.5 8 3.5ZM11 17.4H13",
    "screen": "M3.5 5H20.5V16H3.5ZM12 16V20M8 20H16",
    "tick": "M5 12.8L9.8 17.6L19 7",
    "cross": "M7 7L17 17M17 7L7 17",
    "star": "M12 3.4L14.6 9L20.7 9.7L16.2 13.9L17.4 19.9L12 16.9L6.6 19.9L7.8 13.9L3.3 9.7L9.4 9Z",
    "heart": "M12 19.8C-2.6 10.6 6.4 0.2 12 7.8C17.6 0.2 26.6 10.6 12 19.8Z",
    "clock": "M12 3.5A8.5 8.5 0 0 1 12 20.5A8.5 8.5 0 0 1 12 3.5ZM12 7.5V12L15 14",
    "lock": "M5.6 11H18.4V20.2H5.6ZM8.2 11V7.6A3.8 3.8 0 0 1 15.8 7.6V11M12 15V16.2",
    "medal": "M6.2 8.8A5.8 5.8 0 0 1 17.8 8.8A5.8 5.8 0 0 1 6.2 8.8ZM15.2 14L17 21L12 18.6L7 21L8.8 14",
}


def _paint(attribute: str, colour: Colour) -> str:
    return f'{attribute}="{colour[:7]}" {attribute}-opacity="{pygame.Color(colour).a / 255:.3f}"'


def from_elements(body: str, size: tuple[int, int], units: tuple[float, float] | None = None) -> pygame.Surface:
    """Return a picture of SVG elements, whose coordinates run up to `units` if given, or else are pixels."""
    box = " ".join(map(str, units or size))
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" viewBox="0 0 {box}">'
    return from_svg(f"{head}{body}</svg>", size)


def _stretched(small: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """Enlarge a picture by repeating its middle column and row, which is far quicker than drawing it large."""
    pixels = pygame.image.tobytes(small, "BGRA")
    pitch = 4 * small.width
    middle = 4 * (small.width // 2)
    more_across = size[0] - small.width
    rows = [pixels[start : start + pitch] for start in range(0, len(pixels), pitch)]
    rows = [row[:middle] + row[middle : middle + 4] * more_across + row[middle:] for row in rows]
    half = small.height // 2
    rows[half:half] = [rows[half]] * (size[1] - small.height)
    return pygame.image.frombuffer(bytearray().join(rows), size, "BGRA")


@cached
def rounded(size: tuple[int, int], radius: int, fill: Colour, edge: Colour = CLEAR, pen: int = 0) -> pygame.Surface:
    radius = min(radius, min(size) // 2)
    width, height = (min(side, 2 * max(radius, pen) + 4) for side in size)
    body = f'<rect width="{width}" height="{height}" rx="{radius}" {_paint("fill", fill)}/>'
    if pen:
        body += (
            f'<rect x="{pen / 2}" y="{pen / 2}" width="{width - pen}" height="{height - pen}" fill="none" '
            f'rx="{max(0, radius - pen / 2)}" stroke-width="{pen}" {_paint("stroke", edge)}/>'
        )
    return _stretched(from_elements(body, (width, height)), size)


@cached
def glow(size: tuple[int, int], radius: int, reach: int, colour: Colour) -> pygame.Surface:
    """Return a blurred rounded box, `reach` larger on every side. A dark one is a shadow."""
    width, height = (min(side, 2 * (radius + reach) + 4) for side in size)
    rings = min(2 * reach, 14)
    strength = pygame.Color(colour).a / 255
    body = ""
    for ring in range(rings):
        inset = 2 * reach * ring / rings
        grown = reach - inset
        share = strength * (1 - abs(2 * (ring + 0.5) / rings - 1)) * 2 / rings
        body += (
            f'<rect x="{inset}" y="{inset}" width="{width + 2 * grown}" height="{height + 2 * grown}" '
            f'rx="{max(1, radius + grown)}" fill="{colour[:7]}" fill-opacity="{share:.4f}"/>'
        )
    small = from_elements(body, (width + 2 * reach, height + 2 * reach))
    return _stretched(small, (size[0] + 2 * reach, size[1] + 2 * reach))


@cached
def flat(size: tuple[int, int], colour: Colour) -> pygame.Surface:
    picture = pygame.Surface(size, pygame.SRCALPHA)
    picture.fill(colour)
    return picture


@cached
def line_drawing(path: str, side: int, colour: Colour, pen: float, fill: Colour = CLEAR) -> pygame.Surface:
    """Return a square picture of an SVG path. The path and the pen are measured in a box of 24."""
    stroke = f'stroke-width="{pen}" stroke-linecap="round" stroke-linejoin="round" {_paint("stroke", colour)}'
    return from_elements(f'<path d="{path}" {_paint("fill", fill)} {stroke}/>', (side, side), (24, 24))


def icon(name: str, side: int, colour: Colour, is_filled: bool = False) -> pygame.Surface:
    """Return an icon in outline, or filled, as for a star that is earned or a life that is left."""
    return line_drawing(_ICONS[name], side, colour, 2.4, colour if is_filled else CLEAR)


@cached
def drawing(name: str, side: int) -> pygame.Surface:
    """Return a picture of a square SVG file from the assets."""
    return from_svg((ASSETS / f"{name}.svg").read_text(encoding="utf-8"), (side, side))
