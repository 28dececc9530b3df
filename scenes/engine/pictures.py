"""Caches of pictures, bounded by memory, so that the same request gives the very same surface."""

import io
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

import pygame

P = ParamSpec("P")


def native(picture: pygame.Surface) -> pygame.Surface:
    """Return a copy in the screen's colour order. The order that images load in is some forty times slower to draw."""
    pixels = pygame.image.tobytes(picture, "BGRA")  # Unlike convert(), this needs no window.
    return pygame.image.frombytes(pixels, picture.size, "BGRA")


def from_svg(svg: str, size: tuple[int, int]) -> pygame.Surface:
    return native(pygame.image.load_sized_svg(io.BytesIO(svg.encode()), size))


class PictureCache:
    """Forgets the least recently used pictures once it holds more than so many windows' worth of pixels."""

    def __init__(self, windows: float) -> None:
        self._windows = windows
        self._pictures: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._window = (0, 0)
        self.fit((1280, 720))

    def fit(self, window: tuple[int, int]) -> None:
        """Start afresh if the window has another size, since the pictures will have too."""
        if window != self._window:
            self._window = window
            self._pictures.clear()
            self._free_pixels = self._windows * max(window[0] * window[1], 1280 * 720)

    def __call__(self, draw: Callable[P, pygame.Surface]) -> Callable[P, pygame.Surface]:
        @wraps(draw)
        def fetch(*args: P.args, **kwargs: P.kwargs) -> pygame.Surface:
            key = (draw, args, *kwargs.items())
            if (picture := self._pictures.get(key)) is not None:
                self._pictures.move_to_end(key)
                return picture
            picture = self._pictures[key] = draw(*args, **kwargs)
            self._free_pixels -= picture.width * picture.height
            while self._free_pixels < 0 and len(self._pictures) > 1:
                _, oldest = self._pictures.popitem(last=False)
                self._free_pixels += oldest.width * oldest.height
            return picture

        return fetch


cached = PictureCache(windows=5.5)
cached_briefly = PictureCache(windows=2)
"""This holds the frames of animations, which would otherwise push out the pictures that are slow to make."""
