"""Stands in for the voice, and keeps what the game says."""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from scenes.engine import voice


class Listener:
    """Takes the place of a `Voice`, and hears everything at once."""

    def __init__(self) -> None:
        self.said: list[tuple[str, bool]] = []
        """All the words so far, each with whether they interrupted."""
        self.languages: list[str] = []
        self.stops = 0
        self.is_speaking: bool | None = False
        self._taken = 0

    def take(self) -> str:
        """Return what has been said since the last call."""
        taken, self._taken = self._taken, len(self.said)
        return " ".join(words for words, _ in self.said[taken:])

    def choose_language(self, language: str) -> bool:
        self.languages.append(language)
        return True

    def say(self, words: str, interrupts: bool) -> None:
        self.said.append((words, interrupts))

    def stop(self) -> None:
        self.stops += 1


@contextmanager
def listening() -> Iterator[Listener]:
    """Have speech go to a listener, whenever it is on."""
    listener = Listener()
    with patch.object(voice, "open_voice", lambda: listener):
        yield listener
