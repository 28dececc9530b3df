"""Opens the window where it last was, and follows it so that the next run can do the same."""

from dataclasses import replace

import pygame

from game.records.settings import SMALLEST_WINDOW, WindowPlace
from scenes.engine.theme import HEIGHT, WIDTH

EVENTS = (pygame.WINDOWMOVED, pygame.WINDOWSIZECHANGED, pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED)
_SETTLING = 0.5
"""A place counts once it has lasted this many seconds, since a window that is being maximised moves first."""


def open_window(size: tuple[int, int] | None, last: WindowPlace | None) -> pygame.Window:
    """Open a window of that size, or else as it last was, as far as the displays still allow."""
    desktops = _desktops()
    position: int | tuple[int, int] = pygame.WINDOWPOS_UNDEFINED
    is_maximised = False
    if last and not size:
        is_maximised = last.is_maximised
        if last.desktops == desktops and _may_be_in_sight(last):
            position = last.position
            size = last.size
        elif last.size[0] <= desktops[0][0] and last.size[1] <= desktops[0][1]:
            size = last.size
        size = size and (max(size[0], SMALLEST_WINDOW[0]), max(size[1], SMALLEST_WINDOW[1]))
    window = pygame.Window(
        "Sobremesa", size or default_size(), position, resizable=True, allow_high_dpi=True, maximized=is_maximised
    )
    window.minimum_size = SMALLEST_WINDOW
    if isinstance(position, tuple) and not is_maximised:
        window.position = position  # X11 opened its frame there, so it would creep by a title bar at each launch.
    return window


class PlaceTracker:
    """Keeps the latest place in which the player has left the window."""

    def __init__(self, window: pygame.Window, last: WindowPlace | None) -> None:
        self._window = window
        self.place = last
        self._is_maximised = bool(last and last.is_maximised)
        self._opened_at = WindowPlace(window.position, window.size, _desktops(), self._is_maximised)
        self._seconds_left: float | None = None

    def note(self, event: pygame.Event) -> None:
        """Take one of `EVENTS`."""
        if event.type in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED):
            self._is_maximised = event.type == pygame.WINDOWMAXIMIZED
        self._seconds_left = _SETTLING

    def update(self, dt: float, is_ordinary: bool) -> None:
        """Let time pass. A window is not `is_ordinary` while it is minimised or fills the screen."""
        if self._seconds_left is None:
            return
        self._seconds_left -= dt
        if self._seconds_left > 0:
            return
        self._seconds_left = None
        if not is_ordinary:
            return
        if self._is_maximised:
            self.place = replace(self.place or self._opened_at, is_maximised=True)
        elif (
            now := WindowPlace(self._window.position, self._window.size, _desktops())
        ) != self._opened_at or self.place:
            self.place = now


def _desktops() -> tuple[tuple[int, int], ...]:
    return tuple(pygame.display.get_desktop_sizes())


def _may_be_in_sight(place: WindowPlace) -> bool:
    """Say whether a window could be on the displays. Their sizes are known, but not how they are arranged."""
    for axis in (0, 1):
        first, *others = (desktop[axis] for desktop in place.desktops)
        lowest = -sum(others) - place.size[axis] // 2 if axis == 0 else -sum(others)
        if not lowest <= place.position[axis] <= first + sum(others) - 100 or place.size[axis] > first + sum(others):
            return False
    return True


def default_size() -> tuple[int, int]:
    """Return a size for the window that fills most of the desktop."""
    width, height = _desktops()[0]
    scale = min(0.85 * width / WIDTH, 0.85 * height / HEIGHT)
    if scale < 1 <= min(width / WIDTH, height / HEIGHT):
        scale = 1
    return round(WIDTH * scale), round(HEIGHT * scale)
