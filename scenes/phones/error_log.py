"""Chooses which errors of the phones' server go to the player's log."""

import logging
import traceback

from aiohttp.http import HttpProcessingError

from scenes.phones import limits


class NewErrors(logging.Filter):
    """Passes each different error once, so that one which repeats can't push everything else out of the log."""

    def __init__(self) -> None:
        super().__init__()
        self._seen: set[tuple[object, ...]] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        # Whatever else is on the network may send nonsense, which is no fault of the server's.
        if isinstance(error, HttpProcessingError) or len(self._seen) >= limits.MOST_LOGGED_ERRORS:
            return False
        key = (record.msg, type(error), *traceback.format_tb(error.__traceback__ if error else None))
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new
