"""Keeps one game's file up to date, from a thread of its own."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.core.errors import BadInput
from game.core.files import home, write_atomically
from game.records.save_format import as_json

MAX_WAIT = 2.0
"""The seconds that play, or quitting, will wait for a slow disk."""


class InUse(BadInput):
    """Another copy of the program has the game open."""


class Autosaver:
    """Holds a game's file against other copies of the program until it is closed."""

    def __init__(self, path: Path, as_text: Callable[[Any], str] = as_json, spare: Path | None = None) -> None:
        """Lock the file, or raise `InUse`.

        `as_text` writes a record out, which by default is a game's. A `spare` is a second file with the same contents.
        """
        from filelock import FileLock, Timeout  # Slow to import, and the menu has no need of it.

        self.path = path
        self._paths = (path, spare) if spare else (path,)
        self._as_text = as_text
        self.failure: str | None = None
        """Why the latest save failed, if it did."""
        self._lock = FileLock(home() / "locks" / f"{path.stem}.lock")
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise InUse("it is open in another window") from None
        except OSError:
            pass  # Where nothing can be written, nothing can be harmed.
        self._wanted: object = None
        self._written: object = None
        self._asked_at = 0.0
        self._is_closing = False
        self._changed = threading.Condition()
        threading.Thread(target=self._work, daemon=True).start()

    @property
    def is_behind(self) -> bool:
        """Whether the next move should wait, so that no more than one is ever unsaved."""
        return self._wanted is not self._written and time.monotonic() - self._asked_at < MAX_WAIT

    def save(self, record: object) -> None:
        """Have the record written soon. This never waits for the disk."""
        with self._changed:
            if self._wanted is self._written:
                self._asked_at = time.monotonic()
            self._wanted = record
            self._changed.notify_all()

    def flush(self) -> bool:
        """Wait a little for the latest record to be written, and say whether it was."""
        with self._changed:
            return self._changed.wait_for(lambda: self._wanted is self._written, MAX_WAIT) and not self.failure

    def close(self) -> None:
        self.flush()
        with self._changed:
            self._is_closing = True
            self._changed.notify_all()
        if self._lock.is_locked:
            self._lock.release()
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._wanted is not self._written or self._is_closing)
                record = self._wanted
            if record is None or record is self._written:
                return
            try:
                text = self._as_text(record)
                for path in self._paths:
                    write_atomically(path, text, path.with_suffix(".tmp"))
                self.failure = None
            except OSError as error:
                self.failure = error.strerror or str(error)
            with self._changed:
                self._written = record
                self._changed.notify_all()
