"""The limits that the phones' server enforces."""

from time import monotonic

LONGEST_MESSAGE = 512
"""A message may have this many bytes. A gesture takes about 80."""
MOST_CONNECTIONS = 64
"""A browser opens up to six to load the page, and keeps one."""
BACKLOG = 16
"""This many connections are let in together, before any older one makes way."""
MOST_FAILED_ACCEPTS = 100
"""A phone that hangs up early can fail one accept. After this many in a row, the listener counts as broken."""
MOST_LOGGED_ERRORS = 20
"""A server writes this many different errors to the player's log."""
MESSAGES = (40, 20)
"""One phone may send this many messages at once, and then this many each second. So it may poll, too."""
MOST_WAITING_GESTURES = 256
"""This many gestures may wait for the next frame, which is long in coming while a window is dragged."""
REMEMBERED = 256
"""This many of a token's earlier tabs and answers are remembered, and this many claims to a chair."""
REQUESTS = (200, 20)
"""One address may make this many requests at once, and then this many each second. A page load takes about 15."""


class RateLimiter:
    """Allows a burst of actions, and then a steady number each second."""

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
