"""The folder of saved games, read a little at a time so that no frame waits for it."""

import os
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.core.errors import BadInput
from game.core.files import home
from game.records.autosaver import PATIENCE, Autosaver
from game.records.record import Record
from game.records.save_format import read_heading, read_record
from game.records.save_index import Index, Stamp, write_index
from game.records.timeline import Timeline

WORTH_AN_INDEX = 50
"""Files that had to be read."""


class Saved(NamedTuple):
    path: Path
    heading: Record
    """Without its moves."""
    moves: int


class Refused(NamedTuple):
    path: Path
    error: BadInput


Entry = Saved | Refused


class SaveStore:
    def __init__(self) -> None:
        self.folder = home() / "games"
        self._known: dict[str, tuple[Stamp, Entry]] = {}
        """Each file as it was last read."""
        self._index_path = home() / "games.index"
        self._unindexed = 0
        self._indexing: threading.Thread | None = None

    def entries(self) -> Iterator[Entry | None]:
        """The latest first. A `None` is only a chance for the caller to stop for a while."""
        stamps = {}
        with suppress(OSError), os.scandir(self.folder) as files:
            for file in files:
                if file.name.lower().endswith(".json"):
                    with suppress(OSError):
                        about = file.stat()
                        stamps[file.name] = about.st_mtime_ns, about.st_size
                yield None
        index: Index | None = None
        for place, name in enumerate(sorted(stamps, key=stamps.__getitem__, reverse=True)):
            if name not in self._known or self._known[name][0] != stamps[name]:
                if index is None and place >= WORTH_AN_INDEX // 2:  # The game to continue is usually found before.
                    index = Index(self._index_path)
                heading, path = index and index.heading(name, stamps[name]), self.folder / name
                self._known[name] = stamps[name], Saved(path, *heading) if heading else _read_entry(path)
                self._unindexed += not heading
            yield self._known[name][1]
        if self._unindexed >= WORTH_AN_INDEX:
            self._write_the_index(stamps)

    def close(self) -> None:
        if self._indexing:
            self._indexing.join(PATIENCE)

    def open(self, path: Path) -> Record:
        """With every move checked. The game is listed from then on as they show it to be."""
        try:
            record = read_record(path)
            record = record.ending_in(Timeline(record.setup, record.moves).outcome)
        except BadInput as error:
            self._correct(Refused(path, error))
            raise
        self._correct(Saved(path, replace(record, moves=()), len(record.moves)))
        return record

    def resume(self, path: Path) -> tuple[Record, Autosaver]:
        autosaver = Autosaver(path)  # First, so that nobody plays on between our reading and our writing.
        try:
            return self.open(path), autosaver
        except BadInput:
            autosaver.close()
            raise

    def begin(self, record: Record) -> Autosaver:
        """In a file that no other game has."""
        return Autosaver(self.folder / f"{record.started:%Y%m%d-%H%M%S}-{record.setup.game.name}-{record.id}.json")

    def delete(self, path: Path) -> None:
        with closing(Autosaver(path)):
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise BadInput(f"it can't be deleted: {error.strerror}") from None

    def _correct(self, entry: Entry) -> None:
        if (name := entry.path.name) in self._known:
            self._known[name] = self._known[name][0], entry

    def _write_the_index(self, names: Iterable[str]) -> None:
        self.close()
        known = ((name, *self._known[name]) for name in names)
        games = [(name, stamp, entry.heading, entry.moves) for name, stamp, entry in known if isinstance(entry, Saved)]
        self._indexing = threading.Thread(target=write_index, args=(self._index_path, games), daemon=True)
        self._indexing.start()
        self._unindexed = 0


class SaveScan:
    """One pass along the shelf."""

    def __init__(self, saves: SaveStore) -> None:
        self.found: list[Entry] = []
        self.is_done = False
        self._rest = saves.entries()

    def go_on(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        for entry in self._rest:
            if entry:
                self.found.append(entry)
            if time.perf_counter() > deadline:
                return
        self.is_done = True


def _read_entry(path: Path) -> Entry:
    try:
        return Saved(path, *read_heading(path))
    except BadInput as error:
        return Refused(path, error.with_traceback(None))
