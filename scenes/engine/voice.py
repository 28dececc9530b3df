"""Speaks through the player's screen reader, or else the system's own voice."""

from contextlib import suppress
from typing import Any

_ACCENTS = {"en": ("en-us",), "es": ("es-mx", "es-419", "es-us")}


class NoVoice(Exception):
    """Nothing on this computer will speak, or what was speaking has stopped."""


class Voice:
    """Wraps one of prismatoid's backends."""

    def __init__(self, prism: Any) -> None:
        self._errors = prism.PrismError
        self._context = prism.Context()
        self._backend = self._context.create_best()
        self._features = self._backend.features

    @property
    def is_speaking(self) -> bool | None:
        """Whether words are still being said, or `None` with a screen reader that doesn't tell."""
        with suppress(self._errors):
            return bool(self._backend.speaking) if self._features.supports_is_speaking else None
        return None

    def choose_language(self, language: str) -> bool:
        """Take a voice for a language, and say whether there is one. A screen reader keeps the player's own."""
        backend = self._backend
        if not (self._features.supports_set_voice and self._features.supports_get_voice_language):
            return True
        with suppress(self._errors):
            if backend.get_voice_language(backend.voice).lower().startswith(language):
                return True
        with suppress(self._errors):
            codes = [backend.get_voice_language(i).lower().replace("_", "-") for i in range(backend.voices_count)]
            for wanted in (*_ACCENTS[language], language):
                for number, code in enumerate(codes):
                    if wanted in (code, code.partition("-")[0]):
                        backend.voice = number
                        return True
        return False

    def say(self, words: str, interrupts: bool) -> None:
        """Say the words, and show them on any braille display. Unless they interrupt, they wait their turn."""
        try:
            self._backend.output(words, interrupts)
        except self._errors as error:
            raise NoVoice(str(error)) from error

    def stop(self) -> None:
        with suppress(self._errors):
            self._backend.stop()


def open_voice() -> Voice:
    """Return the best voice on this computer, or raise `NoVoice`."""
    try:
        import prism  # Only a player who turns speech on pays for loading it.

        return Voice(prism)
    except Exception as error:  # A missing system library, and each backend, has an error of its own.
        raise NoVoice(str(error)) from error
