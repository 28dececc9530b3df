"""How much the phones' server puts up with."""

from time import monotonic

LONGEST_MESSAGE = 512
"""Bytes. A gesture takes about 80."""
MOST_CONNECTIONS = 64
"""A browser opens up to six to load the page, and keeps one."""
BACKLOG = 16
"""Connections that are let in together, before any older one makes way."""
MESSAGES = (40, 20)
"""From one phone: at once, and then each second."""
MOST_UNHEARD = 256
"""Gestures that may wait for the next frame, which is long in coming while a window is dragged."""
REQUESTS = (200, 20)
"""From one address: at once, and then each second. Loading the page takes about 15."""


class Allowance:
    """A leaky bucket."""

    def __init__(self, at_once: int, each_second: int) -> None:
        self._most = at_once
        self._rate = each_second
        self._left = float(at_once)
        self._then = monotonic()

    def spend(self) -> bool:
        now = monotonic()
        self._left = min(self._most, self._left + (now - self._then) * self._rate)
        self._then = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
