"""An address as a QR code."""

import pygame
import segno

from scenes.engine.pictures import cached
from scenes.engine.theme import INK

WHITE = "#FFFFFF"


@cached
def code(address: str, most_pixels: int) -> pygame.Surface:
    """Its modules are whole pixels, so it may come out a little smaller."""
    rows = [list(row) for row in segno.make_qr(address, error="m").matrix_iter()]
    module = max(1, most_pixels // len(rows))
    picture = pygame.Surface((module * len(rows),) * 2, 0, 32)
    picture.fill(WHITE)
    for y, row in enumerate(rows):
        for x, is_dark in enumerate(row):
            if is_dark:
                picture.fill(INK, (x * module, y * module, module, module))
    return picture
