"""The folder of saved games, read a little at a time so that no frame waits for it."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from game.errors import BadInput
from game.home import home
from game.record import Record
from game.saves.format import read_heading, read_record
from game.saves.keeper import Keeper
from game.timeline import Timeline


class Saved(NamedTuple):
    path: Path
    heading: Record
    """Without its moves."""
    moves: int


class Refused(NamedTuple):
    path: Path
    cause: str


Entry = Saved | Refused


class Shelf:
    def __init__(self) -> None:
        self.folder = home() / "games"
        self._known: dict[str, tuple[tuple[int, int], Entry]] = {}
        """Each file as it was last read, with its time and size then."""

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
        for name in sorted(stamps, key=stamps.__getitem__, reverse=True):
            if name not in self._known or self._known[name][0] != stamps[name]:
                self._known[name] = stamps[name], _read_entry(self.folder / name)
            yield self._known[name][1]

    def open(self, path: Path) -> Record:
        """With every move checked. A game that fails is listed as refused from then on."""
        try:
            record = read_record(path)
            return record.ending_in(Timeline(record.sitting, record.moves).outcome)
        except BadInput as error:
            if path.name in self._known:
                self._known[path.name] = self._known[path.name][0], Refused(path, str(error))
            raise

    def resume(self, path: Path) -> tuple[Record, Keeper]:
        keeper = Keeper(path)  # First, so that nobody plays on between our reading and our writing.
        try:
            return self.open(path), keeper
        except BadInput:
            keeper.close()
            raise

    def begin(self, record: Record) -> Keeper:
        """In a file that no other game has."""
        return Keeper(self.folder / f"{record.started:%Y%m%d-%H%M%S}-{record.sitting.game.name}-{record.id}.json")

    def delete(self, path: Path) -> None:
        with closing(Keeper(path)):
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise BadInput(f"it can't be deleted: {error.strerror}") from None


class Browsing:
    """One pass along the shelf."""

    def __init__(self, shelf: Shelf) -> None:
        self.found: list[Entry] = []
        self.is_done = False
        self._rest = shelf.entries()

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
        return Refused(path, str(error))
