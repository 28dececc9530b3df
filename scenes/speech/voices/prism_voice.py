"""Speaks through the prismatoid library, which reaches the screen readers and the voices of Windows and macOS."""

from contextlib import suppress
from typing import Any

from scenes.speech.voices.voice import best_accent

_WITH_NO_QUEUE = ("OneCore", "VoiceOver")


class PrismVoice:
    """Wraps one of prismatoid's backends."""

    starting_seconds = 0.3

    def __init__(self, context: Any, backend: Any, refusal: type[Exception]) -> None:
        """Take a backend, the context that must outlive it, and the error with which it refuses a call."""
        self._context = context
        self._backend = backend
        self._refusal = refusal
        self._features = backend.features
        self.has_queue = backend.name not in _WITH_NO_QUEUE
        if backend.name == "AVSpeech":
            backend.volume = 1.0  # It starts at half of the system's volume.

    def is_speaking(self) -> bool | None:
        if self._features.supports_is_speaking:
            with suppress(self._refusal):
                return bool(self._backend.speaking)
        return None

    def choose_language(self, language: str) -> bool:
        backend = self._backend
        if not (self._features.supports_set_voice and self._features.supports_get_voice_language):
            return True
        with suppress(self._refusal):
            if backend.get_voice_language(backend.voice).lower().startswith(language):
                return True
        with suppress(self._refusal):
            number = best_accent(language, [backend.get_voice_language(i) for i in range(backend.voices_count)])
            if number is not None:
                backend.voice = number
                return True
        return False

    def say(self, words: str, interrupts: bool) -> None:
        self._backend.output(words, interrupts)

    def stop(self) -> None:
        with suppress(self._refusal):
            self._backend.stop()

    def close(self) -> None:
        del self._backend, self._context
