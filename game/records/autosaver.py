"""Saves a game in progress from a thread of its own, and keeps other copies of the program away from it."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.core.errors import BadInput, cause
from game.core.files import home
from game.core.phrases import Phrase, phrase

MAX_WAIT = 2.0
"""The seconds that play, or quitting, will wait for a slow disk."""
RETRY_SECONDS = 2.0

Save = Callable[[], object]
"""Writes one state of a game, or raises `OSError`."""


class InUse(BadInput):
    """Another copy of the program has the game open."""

    def __init__(self) -> None:
        super().__init__("it is open in another window", phrase("fault.busy"))


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Hold whatever has that name against other copies of the program, or raise `InUse`."""
    from filelock import FileLock, Timeout  # Slow to import, and the menu has no need of it.

    lock = FileLock(home() / "locks" / f"{name}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InUse from None
    except OSError:
        pass  # Where nothing can be written, nothing can be harmed.
    try:
        yield
    finally:
        if lock.is_locked:
            lock.release()
            with suppress(OSError):
                Path(lock.lock_file).unlink()


class Autosaver:
    """Runs the latest save that it was given, and runs it again every little while if it fails."""

    def __init__(self) -> None:
        self.failure: Phrase | None = None
        """Why the latest save failed, if it did."""
        self._wanted: Save | None = None
        self._tried: Save | None = None
        self._asked_at = 0.0
        self._is_closing = False
        self._changed = threading.Condition()
        threading.Thread(target=self._work, daemon=True).start()

    @property
    def is_behind(self) -> bool:
        """Whether the next move should wait, so that no more than one is ever unsaved."""
        return self._wanted is not self._tried and time.monotonic() - self._asked_at < MAX_WAIT

    def save(self, save: Save) -> None:
        """Have a save run soon. This never waits for the disk."""
        with self._changed:
            if self._wanted is self._tried:
                self._asked_at = time.monotonic()
            self._wanted = save
            self._changed.notify_all()

    def flush(self) -> bool:
        """Wait a little for the latest save, with one more try if it has failed, and say whether it is done."""
        with self._changed:
            if self.failure:
                self._tried = None
                self._changed.notify_all()
            return self._changed.wait_for(lambda: self._wanted is self._tried, MAX_WAIT) and not self.failure

    def close(self) -> None:
        self.flush()
        with self._changed:
            self._is_closing = True
            self._changed.notify_all()

    def _work(self) -> None:
        while True:
            with self._changed:
                patience = RETRY_SECONDS if self.failure else None
                self._changed.wait_for(lambda: self._wanted is not self._tried or self._is_closing, patience)
                save = self._wanted
                if save is None or (self._is_closing and save is self._tried):
                    return
            try:
                save()
                self.failure = None
            except OSError as error:
                self.failure = self.failure or cause(error)
            with self._changed:
                self._tried = save
                self._changed.notify_all()
