"""Finds a font on this computer for a letter that the game's own fonts lack."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import pygame
import pygame.freetype

_LIKELY = (
    *("segoeui", "microsoftyahei", "yugothic", "malgungothic", "nirmalaui", "leelawadeeui", "segoeuisymbol"),
    *("arialunicodems", "pingfang", "hiraginosans", "applesdgothicneo", "geezapro", "thonburi"),
    *("notosanscjk", "dejavusans", "wenquanyi", "notosans"),
)
"""Fonts whose names begin like these are tried first: Windows' own, then those of macOS and of Linux."""

_EMOJI = ("segoeuiemoji", "applecoloremoji", "notocoloremoji")
_EMOJI_SIZE = 96
"""A font that has only fixed sizes gives one of those instead."""

_in_use: list[Path] = []


def has_letter(file: Path, letter: str) -> bool:
    font = _opened(file)
    return font is not None and font.get_metrics(letter)[0] is not None


@cache
def font_with(letter: str) -> Path | None:
    """Return a system font that has the letter, preferring one that is in use, so that a name is all in one."""
    file = next((file for file in _candidates() if has_letter(file, letter)), None)
    if file and file not in _in_use:
        _in_use.append(file)
    return file


@cache
def emoji_font() -> pygame.Font | None:
    """Return the system's font of coloured emoji, if it has one that opens."""
    pygame.font.init()
    if file := pygame.font.match_font(_EMOJI):
        with suppress(OSError, pygame.error):
            return pygame.Font(file, _EMOJI_SIZE)
    return None


def _candidates() -> Iterator[Path]:
    yield from _in_use
    yield from _installed()


@cache
def _installed() -> list[Path]:
    def order(name: str) -> tuple[int, str]:
        return next((i for i, start in enumerate(_LIKELY) if name.startswith(start)), len(_LIKELY)), name

    files = (pygame.font.match_font(name) for name in sorted(pygame.font.get_fonts(), key=order))
    return [Path(file) for file in dict.fromkeys(files) if file]


@lru_cache(maxsize=8)
def _opened(file: Path) -> pygame.freetype.Font | None:
    """Open a font, unless it is damaged or comes in fixed sizes only, as coloured emoji do."""
    pygame.freetype.init()
    with suppress(OSError, pygame.error):
        font = pygame.freetype.Font(file, 12)
        return font if font.scalable else None
    return None
