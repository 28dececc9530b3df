"""The one kind of error that is meant for people to read."""

import errno
import logging

from game.core.phrases import Phrase, phrase

_SYSTEM_REASONS = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), "fault.full"),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), "fault.denied"),
    **dict.fromkeys((errno.ENETDOWN, errno.ENETUNREACH), "fault.no_network"),
    errno.ENOENT: "fault.missing",
    errno.EADDRINUSE: "fault.port_in_use",
    errno.EADDRNOTAVAIL: "fault.no_address",
}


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
    return error.reason if isinstance(error, BadInput) else system_reason(error)


def system_reason(error: OSError) -> Phrase:
    """Return the cause of one of the system's errors, without logging it."""
    if isinstance(error, TimeoutError) and error.errno is None:  # filelock has waited in vain.
        return phrase("fault.busy")
    return phrase(_SYSTEM_REASONS.get(error.errno or 0, "fault.system"))


def one_line(error: Exception, limit: int = 160) -> str:
    """Return a library's message as one short line. A long one loses its middle, since its end names the place."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(error))
    return text if len(text) <= limit else f"{text[: limit // 2]}…{text[1 - limit // 2 :]}"


def quoted(value: object, limit: int = 60) -> str:
    """Return outside text in a form that is safe to show inside a one-line message."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"
