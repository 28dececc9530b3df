"""Keeps one game's file up to date, from a thread of its own."""

import threading
import time
from contextlib import suppress
from pathlib import Path

from game.core.errors import BadInput
from game.core.files import home, write_atomically
from game.records.record import Record
from game.records.save_format import as_json

PATIENCE = 2.0
"""Seconds that play, or quitting, will wait for a slow disk."""


class InUse(BadInput):
    """Another copy of the program has the game open."""


class Autosaver:
    def __init__(self, path: Path) -> None:
        """Holds the file against other copies of the program until closed, or raises `InUse`."""
        from filelock import FileLock, Timeout  # Slow to import, and the menu has no need of it.

        self.path = path
        self.trouble: str | None = None
        """Why the latest save failed, if it did."""
        self._lock = FileLock(home() / "locks" / f"{path.stem}.lock")
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise InUse("it is open in another window") from None
        except OSError:
            pass  # Where nothing can be written, nothing can be harmed.
        self._wanted: Record | None = None
        self._written: Record | None = None
        self._asked_at, self._is_closing = 0.0, False
        self._bell = threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    @property
    def is_behind(self) -> bool:
        """Whether the next move had better wait, so that no more than one is ever unsaved."""
        return self._wanted is not self._written and time.monotonic() - self._asked_at < PATIENCE

    def keep(self, record: Record) -> None:
        """Never blocks."""
        if self._wanted is self._written:
            self._asked_at = time.monotonic()
        self._wanted = record
        self._bell.set()

    def close(self) -> None:
        self._is_closing = True
        self._bell.set()
        self._thread.join(PATIENCE)
        if self._lock.is_locked:
            self._lock.release()
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()

    def _work(self) -> None:
        while not self._is_closing or self._wanted is not self._written:
            self._bell.wait()
            self._bell.clear()
            if (record := self._wanted) and record is not self._written:
                try:
                    write_atomically(self.path, as_json(record), self.path.with_suffix(".tmp"))
                    self.trouble = None
                except OSError as error:
                    self.trouble = error.strerror or str(error)
                self._written = record
