"""The folder of saved games. It is read a little at a time, so that no frame waits for it."""

import os
import threading
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.core.errors import BadInput
from game.core.files import home, write_atomically
from game.records.autosaver import MAX_WAIT, Autosaver
from game.records.record import Record, Result
from game.records.save_format import VERSION, read_record, read_summary
from game.records.setup import GameSetup
from game.records.timeline import Timeline

WORTH_AN_INDEX = 50
"""The index is rewritten once this many files had to be read."""

_Stamp = tuple[int, int]
"""A file's time and size. What is known of a file holds only while it has the same stamp."""
_Index = dict[str, msgspec.Raw]
_ROW = msgspec.json.Decoder(tuple[_Stamp, Record, int])
"""A row of the index is decoded only when its turn comes, since all of them at once take several frames."""
_MAX_INDEX_BYTES = 100_000_000


class Saved(NamedTuple):
    """A game in the list: its record without the moves, and how many of those there are."""

    path: Path
    summary: Record
    moves: int

    @property
    def time(self) -> datetime:
        return self.summary.saved

    @property
    def is_empty(self) -> bool:
        """Whether nothing has happened in it."""
        return not (self.moves or self.summary.result)


class Refused(NamedTuple):
    """A file that won't open. It has no time of its own, so it goes by the file's."""

    path: Path
    error: BadInput
    time: datetime


Entry = Saved | Refused


class SaveStore:
    """Lists, opens, creates and deletes saved games."""

    def __init__(self) -> None:
        self.folder = home() / "games"
        self._index_path = home() / "games.index"
        self._seen_path = home() / "deals-seen.txt"
        self._known: dict[str, tuple[_Stamp, Entry]] = {}
        self._seen: set[str] = set()
        self._index: _Index | None = None
        """It is kept until a pass is complete, since passes may overlap."""
        self._unindexed = 0
        self._indexing: threading.Thread | None = None

    def entries(self) -> Iterator[Entry | None]:
        """Yield each file's entry, roughly latest first. A `None` is only a chance for the caller to stop a while."""
        stamps = {}
        with suppress(OSError), os.scandir(self.folder) as files:
            for file in files:
                if file.name.lower().endswith(".json"):
                    with suppress(OSError):
                        about = file.stat()
                        stamps[file.name] = about.st_mtime_ns, about.st_size
                yield None
        is_cold = len(stamps) - len(self._known) >= WORTH_AN_INDEX
        if is_cold and self._index is None:
            self._index = self._read_index()
            yield None
        for name in sorted(stamps, key=stamps.__getitem__, reverse=True):
            if name not in self._known or self._known[name][0] != stamps[name]:
                self._known[name] = stamps[name], self._read_entry(name, stamps[name])
            entry = self._known[name][1]
            yield None if isinstance(entry, Saved) and entry.is_empty else entry
        self._index = None
        if self._unindexed >= WORTH_AN_INDEX:
            self._write_index(stamps)

    def open(self, path: Path) -> Record:
        """Read a game and check every move. From then on it is listed as its moves show it to be."""
        try:
            record = read_record(path)
            record = replace(record, result=Result.of(Timeline(record).outcome))
        except BadInput as error:
            if known := self._known.get(path.name):
                self._known[path.name] = known[0], Refused(path, error, known[1].time)
            raise
        if known := self._known.get(path.name):
            self._known[path.name] = known[0], Saved(path, replace(record, moves=()), len(record.moves))
        return record

    def resume(self, path: Path) -> tuple[Record, Autosaver]:
        """Open a game to play on, and lock it against other copies of the program."""
        autosaver = Autosaver(path)  # First, so that nobody plays on between our reading and our writing.
        try:
            return self.open(path), autosaver
        except BadInput:
            autosaver.close()
            raise

    def create(self, record: Record) -> Autosaver:
        """Return the autosaver for a new game, with a file name that no other game has."""
        return Autosaver(self.folder / f"{record.started:%Y%m%d-%H%M%S}-{record.setup.game}-{record.id}.json")

    def delete(self, path: Path) -> None:
        """Delete a game. Its deal still counts as seen."""
        with closing(Autosaver(path)):
            with suppress(BadInput):
                self.mark_as_seen(read_summary(path)[0].setup)
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise BadInput(f"it can't be deleted: {error.strerror}") from None

    def mark_as_seen(self, setup: GameSetup) -> None:
        """Remember a deal that was shown here, but that no file in the folder may tell of."""
        self._seen.add(_deal_name(setup))
        with suppress(OSError):
            self._seen_path.parent.mkdir(parents=True, exist_ok=True)
            with self._seen_path.open("a", encoding="utf-8") as file:
                file.write(f"\n{_deal_name(setup)}")

    def has_seen(self, record: Record) -> bool:
        """Say whether a game's cards were played or shown in any other on this computer. It reads the whole folder."""
        seen = set(self._seen)
        with suppress(OSError):
            seen.update(self._seen_path.read_text(encoding="utf-8-sig", errors="replace").lower().split())
        for _ in self.entries():
            pass
        games = (entry.summary for _, entry in self._known.values() if isinstance(entry, Saved))
        seen.update(_deal_name(game.setup) for game in games if game.id != record.id)
        return _deal_name(record.setup) in seen

    def close(self) -> None:
        if self._indexing:
            self._indexing.join(MAX_WAIT)

    def _read_entry(self, name: str, stamp: _Stamp) -> Entry:
        path = self.folder / name
        if self._index and name in self._index:
            with suppress(msgspec.DecodeError):
                indexed, summary, count = _ROW.decode(self._index[name])
                if indexed == stamp:
                    return Saved(path, summary, count)
        self._unindexed += 1
        try:
            summary, moves = read_summary(path)
        except BadInput as error:
            written = datetime.fromtimestamp(0, UTC) + timedelta(microseconds=stamp[0] // 1000)
            return Refused(path, error.with_traceback(None), written)
        return Saved(path, summary, len(moves))

    def _read_index(self) -> _Index:
        with suppress(OSError, msgspec.DecodeError), self._index_path.open("rb") as file:
            checksum = file.readline(99)
            rows = file.read(min(_MAX_INDEX_BYTES, self._index_path.stat().st_size))
            if checksum == _checksum(rows).encode():
                return msgspec.json.decode(rows, type=_Index)
        return {}

    def _write_index(self, names: Iterable[str]) -> None:
        known = ((name, *self._known[name]) for name in names)
        index = {name: (stamp, entry.summary, entry.moves) for name, stamp, entry in known if isinstance(entry, Saved)}

        def write() -> None:
            with suppress(OSError, UnicodeError):
                rows = msgspec.json.encode(index)
                draft = self._index_path.with_suffix(f".{os.getpid()}.tmp")
                write_atomically(self._index_path, _checksum(rows) + rows.decode(), draft)

        self.close()
        self._unindexed = 0
        self._indexing = threading.Thread(target=write, daemon=True)
        self._indexing.start()


class SaveScan:
    """One pass through the folder. What it has found is kept with the latest game first."""

    def __init__(self, saves: SaveStore) -> None:
        self.found: list[Entry] = []
        self.is_done = False
        self._rest = saves.entries()

    def advance(self, seconds: float) -> None:
        """Read on for about so long."""
        deadline = time.perf_counter() + seconds
        for entry in self._rest:
            if entry:
                self.found.append(entry)
            if time.perf_counter() > deadline:
                break
        else:
            self.is_done = True
        self.found.sort(key=lambda entry: entry.time, reverse=True)


def _deal_name(setup: GameSetup) -> str:
    """House rules are left out, since most of them leave the shuffle as it is."""
    prepared = f"/{zlib.crc32(msgspec.json.encode(setup.start, order='sorted'))}" if setup.start else ""
    return f"{setup.game}/{len(setup.seats)}/{setup.seed}{prepared}"


def _checksum(rows: bytes) -> str:
    return f"{VERSION} {zlib.crc32(rows)}\n"
