"""The one kind of error that is meant for people to read."""

import errno
import logging

from game.core.phrases import Phrase, phrase

_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_DENIED = (errno.EACCES, errno.EPERM, errno.EROFS)


class BadInput(Exception):
    """Something from outside (an argument, a file, another program) is wrong.

    The message is one line of English, for the command line and the log. The window shows the `reason`.
    """

    def __init__(self, message: str, reason: Phrase | None = None) -> None:
        super().__init__(message)
        self.reason = reason or phrase("fault.damaged")


def cause(error: BadInput | OSError) -> Phrase:
    """Log an error's details, and return its cause in words that can be put into the player's language."""
    logging.getLogger(__name__).warning("%s", error)
    if isinstance(error, BadInput):
        return error.reason
    if error.errno in _FULL:
        return phrase("fault.full")
    if error.errno in _DENIED:
        return phrase("fault.denied")
    return phrase("fault.missing" if error.errno == errno.ENOENT else "fault.system")


def quoted(value: object, limit: int = 60) -> str:
    """Return outside text in a form that is safe to show inside a one-line message."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"
