"""The small window that shows progress while a large folder from an earlier release is brought up to date."""

import sys
import time

import pygame

from game.core.phrases import Translator
from game.records.settings import SettingsFile
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.theme import HEIGHT, MARIGOLD, PAPER, TITLE, WIDTH, WOOD, Style
from scenes.ui.context import system_language
from scenes.ui.layout import Column, Text

PATIENCE = 0.4
"""An upgrade that takes fewer seconds than this opens no window."""
_REDRAW_SECONDS = 0.1
_SIZE = 640, 360
_COUNT = Style("regular", 36)


class UpgradeWindow:
    """Counts the records that have been read, and opens once that has taken a noticeable time."""

    def __init__(self) -> None:
        self.window: pygame.Window | None = None
        self._count = 0
        self._draw_at = time.monotonic() + PATIENCE

    def count_one(self) -> None:
        """Count a record, and now and then redraw. Closing the window ends the program with nothing changed."""
        self._count += 1
        if time.monotonic() < self._draw_at:
            return
        self._draw(self.window or self._open())
        self._draw_at = time.monotonic() + _REDRAW_SECONDS
        if any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in pygame.event.get()):
            sys.exit()

    def close(self) -> None:
        if self.window:
            self.window.destroy()
            pygame.event.clear()

    def _open(self) -> pygame.Window:
        settings, _ = SettingsFile().load()
        self._say = Translator(system_language() if settings.language == "system" else settings.language)
        self.window = pygame.Window(f"Sobremesa: {self._say('household.upgrading')}", _SIZE, allow_high_dpi=True)
        self._canvas = Canvas(self.window.get_surface().size)
        self._canvas.set_legibility(settings.large_text, settings.high_contrast)
        return self.window

    def _draw(self, window: pygame.Window) -> None:
        canvas = self._canvas
        title = Text(self._say("household.upgrading"), TITLE, MARIGOLD, "centre")
        words = Column(title, Text(self._say("household.upgraded", count=self._count), _COUNT, PAPER, "centre"))
        width = 0.8 * WIDTH
        words.place(canvas, rect_at((WIDTH / 2, HEIGHT / 2), width, words.height(canvas, width)))
        canvas.box(canvas.bounds.inflate(20, 20), WOOD)
        words.draw(canvas)
        canvas.paint(window.get_surface())
        window.flip()
