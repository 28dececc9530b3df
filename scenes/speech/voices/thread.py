"""Makes every call on the voice from one thread, so that the window never waits for it."""

import ctypes
import logging
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from typing import TypeVar

from scenes.speech.voices.prism_voice import PrismVoice
from scenes.speech.voices.speech_dispatcher import SpeechDispatcher, connect
from scenes.speech.voices.voice import NotInstalled, NoVoice, Voice

T = TypeVar("T")

_APARTMENT_THREADED = 2


def open_voice() -> Voice:
    """Return the best voice on this computer. On a Mac, this may wait two minutes for the answer to a question."""
    if sys.platform in ("win32", "darwin"):
        return _open_prism(only_orca=False)
    with suppress(Exception):  # Orca is not running, or is too old, or prismatoid is not installed.
        return _open_prism(only_orca=True)
    return SpeechDispatcher(connect())


def _open_prism(only_orca: bool) -> Voice:
    try:
        import prism
    except (ImportError, OSError) as error:
        raise NotInstalled(str(error)) from error
    context = prism.Context()
    backend = context.create(prism.BackendId.ORCA) if only_orca else context.create_best()
    return PrismVoice(context, backend, prism.PrismError)


class VoiceThread:
    """Holds the open voice, and runs the calls on it in order. Whatever fails, fails with `NoVoice`."""

    def __init__(self) -> None:
        self._voice: Voice | None = None
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        # An executor would hold up quitting.
        self._thread = threading.Thread(target=self._work, name="voice", daemon=True)

    def open(self) -> Future[None]:
        """Close the voice that is open, and open the best one that there is now."""
        return self._submit(self._open)

    def ask(self, call: Callable[[Voice], T]) -> Future[T]:
        return self._submit(lambda: call(self._open_voice()))

    def _open(self) -> None:
        old, self._voice = self._voice, None
        if old:
            old.close()
        self._voice = open_voice()

    def _open_voice(self) -> Voice:
        if self._voice is None:
            raise NoVoice("no voice is open")
        return self._voice

    def _submit(self, call: Callable[[], T]) -> Future[T]:
        answer: Future[T] = Future()

        def job() -> None:
            if not answer.set_running_or_notify_cancel():
                return
            try:
                answer.set_result(call())
            except Exception as error:  # Each system, and each of its voices, has errors of its own.
                logging.getLogger(__name__).warning("The voice failed: %r", error)
                # The error itself would carry the backend to another thread, where it must not be freed.
                answer.set_exception((NotInstalled if isinstance(error, NotInstalled) else NoVoice)(str(error)))

        self._start(job)
        return answer

    def _start(self, job: Callable[[], None]) -> None:
        self._jobs.put(job)
        if not self._thread.is_alive():
            self._thread.start()

    def _work(self) -> None:
        if sys.platform == "win32":  # JAWS and ZoomText are reached by COM, which each thread must set up.
            ctypes.windll.ole32.CoInitializeEx(None, _APARTMENT_THREADED)
        while True:
            self._jobs.get()()


@cache
def voice_thread() -> VoiceThread:
    """Return the process's one thread for voices. prismatoid can crash if a second enters it."""
    return VoiceThread()
