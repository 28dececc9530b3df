"""What the game asks of any voice."""

from collections.abc import Sequence
from typing import Protocol

_ACCENTS = {"en": ("en-us",), "es": ("es-mx", "es-419", "es-us")}


class NoVoice(Exception):
    """Nothing on this computer will speak, or what was speaking has stopped."""


class NotInstalled(NoVoice):
    """This computer lacks the program or the library through which the game speaks."""


class Voice(Protocol):
    """A screen reader, or the system's own voice. Any call may block, or raise an error of the system's."""

    starting_seconds: float
    """For this long after it is given words, it may still say that it is not speaking."""
    has_queue: bool
    """Whether words that don't interrupt wait their turn. If not, they cut off what is being said."""

    def is_speaking(self) -> bool | None:
        """Say whether words are still being said, or return `None` if the voice doesn't tell."""

    def choose_language(self, language: str) -> bool:
        """Take a voice for a language, and say whether there is one. A screen reader keeps the player's own."""

    def say(self, words: str, interrupts: bool) -> None:
        """Begin to say the words, and show them on any braille display."""

    def stop(self) -> None:
        """Fall silent, if the voice can be stopped."""

    def close(self) -> None:
        """Let go of whatever the system has lent."""


def best_accent(language: str, codes: Sequence[str]) -> int | None:
    """Return which of these language codes suits one of the game's languages best, if any does."""
    plain = [code.lower().replace("_", "-") for code in codes]
    for wanted in (*_ACCENTS[language], language):
        for number, code in enumerate(plain):
            if wanted in (code, code.partition("-")[0]):
                return number
    return None
