"""Stands in for the voice, and keeps what the game says."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from unittest.mock import patch

from scenes.speech.voices import thread


class Listener:
    """Takes the place of a `Voice`, and hears everything at once."""

    starting_seconds = 0.0
    has_queue = True

    def __init__(self) -> None:
        self.said: list[tuple[str, bool]] = []
        """All the words so far, each with whether they interrupted."""
        self.languages: list[str] = []
        self.stops = 0
        self.is_busy: bool | None = False
        """What it answers when asked whether it is speaking."""
        self._taken = 0

    def take(self) -> str:
        """Return what has been said since the last call."""
        taken, self._taken = self._taken, len(self.said)
        return " ".join(words for words, _ in self.said[taken:])

    def is_speaking(self) -> bool | None:
        return self.is_busy

    def choose_language(self, language: str) -> bool:
        self.languages.append(language)
        return True

    def say(self, words: str, interrupts: bool) -> None:
        self.said.append((words, interrupts))

    def stop(self) -> None:
        self.stops += 1

    def close(self) -> None:
        pass


class _NoThread(thread.VoiceThread):
    """Runs each call at once, so that a frame's words have been heard when the frame ends."""

    def _start(self, job: Callable[[], None]) -> None:
        job()


@contextmanager
def listening() -> Iterator[Listener]:
    """Have speech go to a listener, whenever it is on."""
    listener = Listener()
    with patch.multiple(thread, open_voice=lambda: listener, voice_thread=_NoThread):
        yield listener
