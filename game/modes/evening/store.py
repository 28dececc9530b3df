"""The files that keep evenings: `evening.json` for the open one, and `evenings/` for those that have ended."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC
from pathlib import Path

import msgspec

from game.core.decoding import convert, read_json
from game.core.errors import BadInput
from game.core.files import home, write_atomically
from game.core.phrases import Phrase, phrase
from game.modes.evening.record import Evening, EveningGame
from game.records.record import Record, now

MAX_BYTES = 2_000_000
_LOCK_SECONDS = 1


def read_evening(path: Path) -> Evening:
    """Read a file. Raises `BadInput` if it is damaged, and `OSError` if it is out of reach or from a later release."""
    with path.open("rb") as file:
        data = read_json(file.read(MAX_BYTES + 1), MAX_BYTES)
    if convert(data.get("version", 1), int, "version") > 1:
        raise OSError(0, "it is from a newer Sobremesa")
    evening = convert(data | {"last_played": str(data.get("last_played")).upper()}, Evening)
    time = evening.last_played
    return evening if time.tzinfo else replace(evening, last_played=time.replace(tzinfo=UTC))


class EveningStore:
    """Holds the open evening, and writes each change at once. If it can't, the evening goes on in memory."""

    def __init__(self) -> None:
        self._path = home() / "evening.json"
        self._folder = home() / "evenings"
        self._is_writable = True
        self._has_unsaved_games = False
        self.notices: list[Phrase] = []
        self.current = Evening()
        self.ended: Evening | None = None
        """The evening that was just ended, until another has a game."""
        self._reload()

    def count(self, record: Record) -> None:
        """Add a game to the evening, once, if it is finished and had two people or more."""
        is_counted = any(evening.has(record.id) for evening in (self.current, self.ended) if evening)
        if record.result and len(record.setup.people) > 1 and not is_counted:
            game = EveningGame.of(record)
            self._change(lambda: self._add(game))

    def end(self) -> None:
        """End the open evening, if it has a game, and begin an empty one."""
        self._change(self._end)

    def earlier(self) -> list[Evening]:
        """Read every evening that has ended. One that won't open is named in a notice, and left as it is."""
        evenings = {}
        for path in sorted(self._folder.glob("*.json")):
            try:
                evening = read_evening(path)
                evenings[evening.id] = evening
            except (OSError, BadInput) as error:
                self.notices.append(phrase("evening.unread", file=path.name, cause=_cause(error)))
        return [evening for evening in evenings.values() if evening.id != self.current.id]

    def _add(self, game: EveningGame) -> None:
        if self.current.is_over:
            self.notices.append(phrase("evening.begun_afresh"))
            self._end()
        if not self.current.has(game.id):
            self.current = replace(self.current, games=(*self.current.games, game), last_played=now())
        self.ended = None
        self._write(self._path, self.current)

    def _end(self) -> None:
        if self.current.games:
            self.ended = self.current
            self.current = Evening()
            if self._write(self._folder / f"{self.ended.id}.json", self.ended):
                self._write(self._path, self.current)

    def _change(self, change: Callable[[], None]) -> None:
        """Make a change to the file's latest evening, since another running copy may have added to it."""
        from filelock import FileLock  # Slow to import, and the menu has no need of it.

        lock = FileLock(home() / "locks" / "evening.lock", timeout=_LOCK_SECONDS)
        with suppress(OSError):  # Then the writing will fail too, and say so.
            lock.acquire()
        try:
            if self._is_writable and not self._has_unsaved_games:
                self._reload()
            change()
        finally:
            lock.release()

    def _reload(self) -> None:
        try:
            self.current = read_evening(self._path)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._is_writable = False
            self.notices.append(phrase("evening.unread", file=self._path.name, cause=_cause(error)))
        except BadInput as error:
            aside = self._path.with_name(f"evening.damaged-{self.current.id}.json")
            self.notices.append(phrase("evening.damaged", file=aside.name, cause=str(error)))
            try:
                self._path.replace(aside)
            except OSError:
                self._is_writable = False

    def _write(self, path: Path, evening: Evening) -> bool:
        """Write a file, and say whether that worked."""
        if not self._is_writable:
            return False
        text = json.dumps(msgspec.to_builtins(evening), indent=1) + "\n"
        try:
            write_atomically(path, text, path.with_suffix(f".{os.getpid()}.tmp"))
            self._has_unsaved_games = False
        except OSError as error:
            self._has_unsaved_games = True
            self.notices.append(phrase("evening.unsaved", cause=_cause(error)))
        return not self._has_unsaved_games


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
