"""Writes the errors of the phones' server to the player's log."""

import logging
import traceback

from aiohttp.http import HttpProcessingError

from game.core.files import log
from scenes.phones import limits


class ErrorLog(logging.Logger):
    """Logs each different error once, so that one which repeats can't fill the disk."""

    def __init__(self) -> None:
        super().__init__(__name__, logging.ERROR)
        self._seen: set[tuple[object, ...]] = set()

    def handle(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        # Whatever else is on the network may send nonsense, which is no fault of the server's.
        if isinstance(error, HttpProcessingError):
            return
        lines = traceback.format_tb(error.__traceback__) if error else []
        key = (record.msg, type(error), *lines)
        if key in self._seen or len(self._seen) >= limits.MOST_LOGGED_ERRORS:
            return
        self._seen.add(key)
        details = "".join(traceback.format_exception(error)) if error else ""
        log(f"The phones' server: {record.getMessage()}\n{details}".rstrip())
