"""The two typefaces, and lines of text as cached pictures. Sizes here are in pixels."""

from functools import lru_cache
from pathlib import Path

import font_source_sans_pro
import font_source_serif_pro
import pygame

from scenes.engine.pictures import cached
from scenes.engine.theme import Colour, Face

_SANS = Path(font_source_sans_pro.__file__).parent / "files"
_SERIF = Path(font_source_serif_pro.__file__).parent / "files"
FONT_FILES: dict[Face, Path] = {
    "regular": _SANS / "SourceSansPro-Regular.ttf",
    "semibold": _SANS / "SourceSansPro-Semibold.ttf",
    "bold": _SANS / "SourceSansPro-Bold.ttf",
    "serif": _SERIF / "SourceSerifPro-Bold.ttf",
}


@lru_cache(maxsize=48)
def font(face: Face, pixels: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(FONT_FILES[face], max(1, pixels))


_SMALLEST = 0.8
"""Text that is too wide shrinks to this share of its size before it is cut short."""


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


@cached
def line(text: str, face: Face, pixels: int, colour: Colour, widest: int = 0) -> pygame.Surface:
    text = printable(text)
    size = pixels
    if widest and (natural := width(text, face, size)) > widest:
        size = max(int(pixels * _SMALLEST), int(pixels * widest / natural))
        while len(text) > 1 and width(text, face, size) > widest:
            if size > pixels * _SMALLEST:
                size -= 1
            else:
                text = text[:-2].rstrip() + "…"
    if not width(text, face, size):
        text = " "  # The renderer refuses text of no width.
    picture = font(face, size).render(text, True, colour[:7])
    if len(colour) > 7:
        picture.fill("#FFFFFF" + colour[7:], special_flags=pygame.BLEND_RGBA_MULT)
    return picture


@lru_cache(maxsize=512)
def width(text: str, face: Face, pixels: int) -> int:
    return font(face, pixels).size(printable(text))[0]


@lru_cache(maxsize=512)
def wrapped(text: str, face: Face, pixels: int, widest: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in printable(text).split():
        if lines and width(f"{lines[-1]} {word}", face, pixels) <= widest:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)
