"""The two typefaces, and lines of text as cached pictures. Sizes here are in pixels."""

import unicodedata
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import font_source_sans_pro
import font_source_serif_pro
import pygame

from game.core.letters import JOINERS, is_emoji, letters, printable
from scenes.engine.pictures import cached, native
from scenes.engine.system_fonts import emoji_font, font_with, has_letter
from scenes.engine.theme import Colour, Typeface

_SANS = Path(font_source_sans_pro.__file__).parent / "files"
_SERIF = Path(font_source_serif_pro.__file__).parent / "files"
FONT_FILES: dict[Typeface, Path] = {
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
_EMOJI_HEIGHT = 1.1
"""An emoji is this many times as tall as the type's size."""


def font(face: Typeface, pixels: int) -> pygame.Font:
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
def _source(letter: str, face: Typeface) -> tuple[Path, str]:
    """Return the font file that draws a letter, and its script if that needs shaping."""
    own = FONT_FILES[face]
    if letter <= _LAST_OF_LATIN_1 or has_letter(own, letter):
        return own, ""
    sans = FONT_FILES["bold"]
    file = sans if has_letter(sans, letter) else font_with(letter)
    return (file, _SCRIPTS.get(unicodedata.name(letter, "").partition(" ")[0], "")) if file else (own, "")


@lru_cache(maxsize=256)
def _emoji(letter: str, pixels: int) -> pygame.Surface:
    """Return an emoji's picture. Most fonts have them in one size only, so it is scaled."""
    source = emoji_font()
    assert source
    picture = native(source.render(letter, True, "white"))
    height = max(1, round(pixels * _EMOJI_HEIGHT))
    return pygame.transform.smoothscale(picture, (round(picture.width * height / picture.height), height))


def _runs(text: str, face: Typeface, pixels: int) -> list[tuple[pygame.Font | None, str]]:
    """Split text into stretches that one font can draw. Each emoji is a stretch by itself, with `None` for its font."""
    if text.isascii():
        return [(font(face, pixels), text)]
    runs: list[tuple[pygame.Font | None, str]] = []
    for are_emoji, stretch in groupby(letters(text), is_emoji):
        if not are_emoji:
            runs += _runs_of_letters("".join(stretch), face, pixels)
        elif source := emoji_font():
            runs += [(None, letter) for letter in stretch if source.size(letter)[0]]
        else:
            runs += _runs_of_letters("".join(letter[0] for letter in stretch), face, pixels)
    return runs


def _runs_of_letters(text: str, face: Typeface, pixels: int) -> list[tuple[pygame.Font, str]]:
    """Split text by font. A space or a joiner stays with the letters on both sides of it."""
    sources = [_source(letter, face) for letter in text]
    for i in range(1, len(text) - 1):
        if text[i] in f" {JOINERS}" and sources[i - 1] == sources[i + 1]:
            sources[i] = sources[i - 1]
    stretches = groupby(zip(sources, text, strict=True), key=lambda pair: pair[0])
    return [(_font(file, pixels, script), "".join(pair[1] for pair in pairs)) for (file, script), pairs in stretches]


def _width(source: pygame.Font | None, words: str, pixels: int) -> int:
    return source.size(words)[0] if source else _emoji(words, pixels).width


def _render(text: str, face: Typeface, pixels: int, colour: Colour) -> pygame.Surface:
    """Draw the stretches on one baseline, in a line of the height of the game's own font."""
    own = font(face, pixels)
    runs = [run for run in _runs(text, face, pixels) if _width(*run, pixels)]
    if not runs:
        return own.render(" ", True, colour)  # The renderer refuses text of no width.
    if len(runs) == 1 and runs[0][0] is own:
        return own.render(runs[0][1], True, colour)
    picture = pygame.Surface((width(text, face, pixels), own.size(" ")[1]), pygame.SRCALPHA)
    x = 0
    for each, words in runs:
        part = each.render(words, True, colour) if each else _emoji(words, pixels)
        picture.blit(part, (x, own.get_ascent() - each.get_ascent() if each else (picture.height - part.height) // 2))
        x += _width(each, words, pixels)
    return picture


@cached
def line(text: str, face: Typeface, pixels: int, colour: Colour) -> pygame.Surface:
    picture = _render(printable(text), face, pixels, colour[:7])
    if len(colour) > 7:
        picture.fill("#FFFFFF" + colour[7:], special_flags=pygame.BLEND_RGBA_MULT)
    return picture


@lru_cache(maxsize=4096)
def width(text: str, face: Typeface, pixels: int) -> int:
    return sum(_width(*run, pixels) for run in _runs(printable(text), face, pixels))


@lru_cache(maxsize=4096)
def wrapped(text: str, face: Typeface, pixels: int, widest: int) -> tuple[str, ...]:
    """Break text into lines between its words, and inside any word that is too wide for a line by itself."""
    lines: list[str] = []
    for word in printable(text).split():
        if lines and width(f"{lines[-1]} {word}", face, pixels) <= widest:
            lines[-1] += f" {word}"
        elif width(word, face, pixels) <= widest:
            lines.append(word)
        else:
            lines.append("")
            for letter in letters(word):
                if lines[-1] and width(lines[-1] + letter, face, pixels) > widest:
                    lines.append("")
                lines[-1] += letter
    return tuple(lines)
