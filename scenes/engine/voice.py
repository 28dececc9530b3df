"""Speaks through the player's screen reader, or else the system's own voice."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")

_OPENING_SECONDS = 20.0
_ANSWER_SECONDS = 3.0
_THREAD = "voice"
_ACCENTS = {"en": ("en-us",), "es": ("es-mx", "es-419", "es-us")}


class NoVoice(Exception):
    """Nothing on this computer will speak, or what was speaking has stopped."""


def _within(seconds: float, call: Callable[[], T]) -> T:
    """Return what the call returns, or raise `TimeoutError`, since a Speech Dispatcher that hangs never answers."""
    if sys.platform != "linux":
        return call()  # The voices of the other systems belong to the main thread.
    # prismatoid can crash if a second thread enters it.
    if any(thread.name == _THREAD for thread in threading.enumerate()):
        raise TimeoutError
    answer: Future[T] = Future()

    def run() -> None:
        try:
            answer.set_result(call())
        except Exception as error:
            answer.set_exception(error)

    thread = threading.Thread(target=run, name=_THREAD, daemon=True)  # An executor would hold up quitting.
    thread.start()
    thread.join(seconds)
    return answer.result(0)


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
        if self._features.supports_is_speaking:
            with suppress(NoVoice):
                return bool(self._ask(lambda: self._backend.speaking))
        return None

    def choose_language(self, language: str) -> bool:
        """Take a voice for a language, and say whether there is one. A screen reader keeps the player's own."""
        return self._ask(lambda: self._choose_language(language), _OPENING_SECONDS)

    def say(self, words: str, interrupts: bool) -> None:
        """Say the words, and show them on any braille display. Unless they interrupt, they wait their turn."""
        self._ask(lambda: self._backend.output(words, interrupts))

    def stop(self) -> None:
        with suppress(NoVoice):
            self._ask(self._backend.stop)

    def _ask(self, call: Callable[[], T], seconds: float = _ANSWER_SECONDS) -> T:
        """Call on the backend, and raise `NoVoice` if it fails or hangs."""
        try:
            return _within(seconds, call)
        except (self._errors, TimeoutError) as error:
            raise NoVoice(str(error)) from error

    def _choose_language(self, language: str) -> bool:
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


def open_voice() -> Voice:
    """Return the best voice on this computer, or raise `NoVoice`."""
    try:
        import prism  # Only a player who turns speech on pays for loading it.

        return _within(_OPENING_SECONDS, lambda: Voice(prism))
    except Exception as error:  # A missing system library, and each backend, has an error of its own.
        raise NoVoice(str(error)) from error
