"""Speaks through Speech Dispatcher, the voice of Linux, in its own protocol, SSIP.

prismatoid has a backend for it, but that can neither empty the server's queue nor tell when a line has ended.
"""

import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from scenes.speech.voices.voice import NotInstalled, NoVoice, best_accent

ANSWER_SECONDS = 8.0
_STOPPING_SECONDS = 3.0
_PROGRAM = "speech-dispatcher"
_USUAL_PORT = 6560
_ENDINGS = ("702", "703")
"""The codes of the events that say that a message was finished, or cancelled."""


class SpeechDispatcher:
    """Holds one connection to the server. The player's own settings there choose the rate and the volume."""

    starting_seconds = 0.0
    has_queue = True

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._replies = connection.makefile("rb")
        self._unfinished: set[str] = set()
        """The ids of the messages that the server has taken, and has not yet ended."""
        try:
            for setting in ("CLIENT_NAME player:sobremesa:main", "PRIORITY message"):
                self._ask(f"SET SELF {setting}")
            for event in ("end", "cancel"):
                self._ask(f"SET SELF NOTIFICATION {event} on")
        except (OSError, NoVoice):
            self.close()
            raise

    def is_speaking(self) -> bool:
        self._ask("GET RATE")  # Any events come before the reply.
        return bool(self._unfinished)

    def choose_language(self, language: str) -> bool:
        codes = []
        with suppress(_Refusal):  # Not every synthesiser lists its voices.
            codes = [line.split("\t")[1] for line in self._ask("LIST SYNTHESIS_VOICES") if "\t" in line]
        number = best_accent(language, codes)
        self._ask(f"SET SELF LANGUAGE {language if number is None else codes[number]}")
        return number is not None or not codes

    def say(self, words: str, interrupts: bool) -> None:
        if interrupts:
            self.stop()
        self._ask("SPEAK")
        line = " ".join(words.split())
        # A line of one full stop ends the message, so a full stop that begins a line is doubled.
        self._ask(f"{'.' if line.startswith('.') else ''}{line}\r\n.")

    def stop(self) -> None:
        """Cancel until every message has ended, since the server can lose a cancel that comes as one is starting."""
        deadline = time.monotonic() + _STOPPING_SECONDS
        while self._unfinished and time.monotonic() < deadline:
            self._ask("CANCEL SELF")  # STOP would go on to whatever is waiting.
            if self.is_speaking():
                time.sleep(0.005)
        self._unfinished.clear()

    def close(self) -> None:
        self._replies.close()
        self._connection.close()

    def _ask(self, command: str) -> list[str]:
        """Send a command, take note of the events that come before its reply, and return the reply's data."""
        self._connection.sendall(f"{command}\r\n".encode(errors="replace"))
        ended: set[str] = set()
        while True:
            code, data = self._read()
            if code in _ENDINGS:
                ended.add(data[0])
            elif code == "225":
                self._unfinished.add(data[0])
            self._unfinished -= ended
            if code.startswith("2"):
                return data
            if not code.startswith("7"):
                raise _Refusal(f"Speech Dispatcher answered {code}")

    def _read(self) -> tuple[str, list[str]]:
        """Return the code and the data of the next reply or event."""
        data: list[str] = []
        while line := self._replies.readline().decode(errors="replace").rstrip("\r\n"):
            if line[3:4] != "-":
                return line[:3], data
            data.append(line[4:])
        raise NoVoice("Speech Dispatcher closed the connection")


class _Refusal(NoVoice):
    """The server won't do what a command asked."""


def connect() -> socket.socket:
    """Connect to the server where its own clients would, and start it as they do if it is not running."""
    method, _, place = os.environ.get("SPEECHD_ADDRESS", "").partition(":")
    if method == "inet_socket":
        host, _, port = place.partition(":")
        return socket.create_connection((host or "127.0.0.1", int(port or _USUAL_PORT)), ANSWER_SECONDS)
    folder = os.environ.get("XDG_RUNTIME_DIR") or os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    path = place or str(Path(folder, _PROGRAM, "speechd.sock"))
    with suppress(FileNotFoundError, ConnectionRefusedError):
        return _connect_to(path)
    if not (program := shutil.which(os.environ.get("SPEECHD_CMD") or _PROGRAM)):
        raise NotInstalled(_PROGRAM)
    command = [program, "--spawn", "--communication-method", "unix_socket", "--socket-path", path]
    nowhere = subprocess.DEVNULL
    if subprocess.run(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, timeout=2 * ANSWER_SECONDS).returncode:
        return _connect_to(path)  # Another program may have started it meanwhile.
    deadline = time.monotonic() + ANSWER_SECONDS
    while time.monotonic() < deadline:  # It goes into the background before it listens.
        with suppress(FileNotFoundError, ConnectionRefusedError):
            return _connect_to(path)
        time.sleep(0.05)
    return _connect_to(path)


def _connect_to(path: str) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    connection.settimeout(ANSWER_SECONDS)
    try:
        connection.connect(path)
    except OSError:
        connection.close()
        raise
    return connection
