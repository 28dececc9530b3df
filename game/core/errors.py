"""The one kind of error that is meant for people to read."""


class BadInput(Exception):
    """Something from outside (an argument, a file, another program) is wrong. The message is one line."""


def quoted(value: object, limit: int = 60) -> str:
    """Return outside text in a form that is safe to show inside a one-line message."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"
