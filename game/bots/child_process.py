"""Another program, spoken to a line at a time, that can never block us."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from queue import Empty, Queue
from typing import IO

from game.core.decoding import MAX_BYTES

if sys.platform == "win32":
    from game.bots.windows_job import CREATE_SUSPENDED, WindowsJob


class ChildProcess:
    """Runs a program, with threads to write and read its pipes."""

    def __init__(self, command: str | Sequence[str], folder: Path | None = None) -> None:
        pipe = subprocess.PIPE
        start = partial(subprocess.Popen, command, stdin=pipe, stdout=pipe, stderr=pipe, cwd=folder)
        # It gets a job or a session of its own, so that closing reaches whatever the program started in turn.
        if sys.platform == "win32":
            # With no window, no console flashes up, and a Ctrl+C in ours doesn't reach the program.
            self._process = start(creationflags=subprocess.CREATE_NO_WINDOW | CREATE_SUSPENDED)
            try:
                self._job = WindowsJob(self._process.pid)
            except BaseException:
                with self._process:
                    self._process.kill()
                raise
        else:
            self._process = start(start_new_session=True)
        self._outgoing: Queue[bytes | None] = Queue()
        self._incoming: Queue[bytes] = Queue(maxsize=16)
        self._last_error = b""
        self._error_reader = threading.Thread(target=self._read_errors, args=(self._process.stderr,), daemon=True)
        self._error_reader.start()
        threading.Thread(target=self._write, args=(self._process.stdin,), daemon=True).start()
        threading.Thread(target=self._read, args=(self._process.stdout,), daemon=True).start()

    def send(self, line: str) -> None:
        self._outgoing.put(line.encode() + b"\n")

    def receive(self, seconds: float) -> bytes | None:
        """Return the next line, which is empty once the program has stopped, or `None` if none came in time."""
        try:
            return self._incoming.get(timeout=max(0.0, seconds))
        except Empty:
            return None

    def last_error(self) -> str:
        """Return the last line on its standard error, which for a program that stopped is usually why."""
        self._error_reader.join(0.1)
        return self._last_error.decode(errors="replace").strip()

    def close(self, grace: float = 0.0) -> None:
        """End its input, and after `grace` seconds the program itself."""
        self._outgoing.put(None)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(grace)
        if sys.platform == "win32":
            self._job.close()
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            while (line := self._outgoing.get()) is not None:
                pipe.write(line)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(MAX_BYTES + 1):
                if line.strip():
                    self._incoming.put(line)
        self._incoming.put(b"")

    def _read_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(1000):
                self._last_error = line.strip() or self._last_error
