"""The two typefaces, and lines of text as cached pictures. Sizes here are in pixels."""

import unicodedata
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import font_source_sans_pro
import font_source_serif_pro
import pygame

from scenes.engine.pictures import cached
from scenes.engine.system_fonts import font_with, has_letter
from scenes.engine.theme import Colour, Face

_SANS = Path(font_source_sans_pro.__file__).parent / "files"
_SERIF = Path(font_source_serif_pro.__file__).parent / "files"
FONT_FILES: dict[Face, Path] = {
    "regular": _SANS / "SourceSansPro-Regular.ttf",
    "semibold": _SANS / "SourceSansPro-Semibold.ttf",
    "bold": _SANS / "SourceSansPro-Bold.ttf",
    "serif": _SERIF / "SourceSerifPro-Bold.ttf",
}


_LAST_OF_LATIN_1 = "ÿ"
_SCRIPTS = {
    "ARABIC": "Arab",
    "HEBREW": "Hebr",
    "DEVANAGARI": "Deva",
    "BENGALI": "Beng",
    "TAMIL": "Taml",
    "THAI": "Thai",
}
"""These scripts join or reorder their letters, which a font does only if it is told the script."""
_RIGHT_TO_LEFT = ("Arab", "Hebr")


def font(face: Face, pixels: int) -> pygame.Font:
    return _font(FONT_FILES[face], pixels, "")


@lru_cache(maxsize=48)
def _font(file: Path, pixels: int, script: str) -> pygame.Font:
    pygame.font.init()
    opened = pygame.Font(file, max(1, pixels))
    if script:
        opened.set_script(script)
    if script in _RIGHT_TO_LEFT:
        opened.set_direction(pygame.DIRECTION_RTL)
    return opened


@lru_cache(maxsize=1024)
def _source(letter: str, face: Face) -> tuple[Path, str]:
    """Return the font file that draws a letter, and its script if that needs shaping."""
    own = FONT_FILES[face]
    if letter <= _LAST_OF_LATIN_1 or has_letter(own, letter):
        return own, ""
    sans = FONT_FILES["bold"]
    file = sans if has_letter(sans, letter) else font_with(letter)
    return (file, _SCRIPTS.get(unicodedata.name(letter, "").partition(" ")[0], "")) if file else (own, "")


def _runs(text: str, face: Face, pixels: int) -> list[tuple[pygame.Font, str]]:
    """Split text into stretches that one font can draw. A space stays with the letters on both sides of it."""
    if text.isascii():
        return [(font(face, pixels), text)]
    sources = [_source(letter, face) for letter in text]
    for i in range(1, len(text) - 1):
        if text[i] == " " and sources[i - 1] == sources[i + 1]:
            sources[i] = sources[i - 1]
    stretches = groupby(zip(sources, text, strict=True), key=lambda pair: pair[0])
    return [(_font(file, pixels, script), "".join(pair[1] for pair in pairs)) for (file, script), pairs in stretches]


def _render(text: str, face: Face, pixels: int, colour: Colour) -> pygame.Surface:
    """Draw the stretches on one baseline, in a line of the height of the game's own font."""
    own = font(face, pixels)
    runs = [(each, words) for each, words in _runs(text, face, pixels) if each.size(words)[0]]
    if not runs:
        return own.render(" ", True, colour)  # The renderer refuses text of no width.
    if len(runs) == 1 and runs[0][0] is own:
        return own.render(text, True, colour)
    picture = pygame.Surface((width(text, face, pixels), own.size(" ")[1]), pygame.SRCALPHA)
    x = 0
    for each, words in runs:
        picture.blit(each.render(words, True, colour), (x, own.get_ascent() - each.get_ascent()))
        x += each.size(words)[0]
    return picture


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
    picture = _render(text, face, size, colour[:7])
    if len(colour) > 7:
        picture.fill("#FFFFFF" + colour[7:], special_flags=pygame.BLEND_RGBA_MULT)
    return picture


@lru_cache(maxsize=4096)
def width(text: str, face: Face, pixels: int) -> int:
    return sum(each.size(words)[0] for each, words in _runs(printable(text), face, pixels))


@lru_cache(maxsize=4096)
def wrapped(text: str, face: Face, pixels: int, widest: int) -> tuple[str, ...]:
    """Break text into lines between its words, and inside any word that is too wide for a line by itself."""
    lines: list[str] = []
    for word in printable(text).split():
        if lines and width(f"{lines[-1]} {word}", face, pixels) <= widest:
            lines[-1] += f" {word}"
        elif width(word, face, pixels) <= widest:
            lines.append(word)
        else:
            lines.append("")
            for letter in word:
                if lines[-1] and width(lines[-1] + letter, face, pixels) > widest:
                    lines.append("")
                lines[-1] += letter
    return tuple(lines)
