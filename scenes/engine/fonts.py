"""The two typefaces, which come from their own packages."""

from functools import lru_cache
from pathlib import Path
from typing import Literal

import font_source_sans_pro
import font_source_serif_pro
import pygame

Face = Literal["regular", "semibold", "bold", "serif"]

_SANS = Path(font_source_sans_pro.__file__).parent / "files"
_SERIF = Path(font_source_serif_pro.__file__).parent / "files"
FILES: dict[Face, Path] = {
    "regular": _SANS / "SourceSansPro-Regular.ttf",
    "semibold": _SANS / "SourceSansPro-Semibold.ttf",
    "bold": _SANS / "SourceSansPro-Bold.ttf",
    "serif": _SERIF / "SourceSerifPro-Bold.ttf",
}


@lru_cache(maxsize=48)
def font(face: Face, pixels: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(FILES[face], max(1, pixels))
