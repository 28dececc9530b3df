"""The file of finished games that all progress is derived from: a line of JSON for each, only ever added to."""

import codecs
import os
import zlib
from collections.abc import Generator, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from game.core.decoding import between, check_length, convert, read_json
from game.core.errors import BadInput
from game.core.files import home, sync, sync_folder, write_atomically
from game.core.phrases import Phrase, phrase
from game.modes.career.definitions import table_of
from game.modes.career.measures import Measurer
from game.records.record import Record
from game.records.setup import FAMILY, Character, Clock, Player, ProfileId
from game.registry import find_game

VERSION = 1
MAX_BYTES = 100_000_000
MAX_LINE = 20_000
LONGEST_ID = 64


class Finisher(Struct, frozen=True, omit_defaults=True, gc=False):
    """One seat of a finished game. A person has a profile and measures, and a bot has a character."""

    player: Player
    place: Annotated[int, between(1, 99)]
    profile: ProfileId = ""
    character: Literal["", Character] = ""
    measures: dict[str, Annotated[int, between(0, 10**9)]] = {}


class Entry(Struct, frozen=True, omit_defaults=True, gc=False):
    """All that progress needs of a finished game, so that its own file can be deleted."""

    version: int
    id: str
    game: str
    time: Annotated[datetime, Meta(tz=True)]
    moves: int
    seats: tuple[Finisher, ...]
    assisted: bool = False
    resigned: bool = False
    clock: Clock = "none"
    table: str = ""
    stars: tuple[Annotated[int, between(0, 2)], ...] = ()
    """The goals of that table that were met, by index. They are kept, so that changing a goal takes none back."""
    check: int = 0
    """A checksum of the rest, without which a damaged digit would pass for another result."""


class _Version(Struct):
    version: Annotated[int, between(1, 10**9)]


def entry_id(record: Record) -> str:
    return record.id[:LONGEST_ID].strip().lower()


def entry_for(record: Record, measured: Measurer) -> Entry:
    """Return the entry for a game that has been measured to its end."""
    setup = record.setup
    profiles = setup.profiles
    places = {seat: placing.place for placing in measured.placings for seat in placing.seats}
    seats = tuple(
        Finisher(seat.player, places[i], profiles[i], measures=dict(+measured.seats[i]))
        if i in profiles
        else Finisher(seat.player, places[i], character=seat.character or FAMILY[i])
        for i, seat in enumerate(setup.seats)
    )
    is_resigned = measured.timeline.resigned is not None
    time = record.saved
    with suppress(OverflowError):  # The first and last days of the calendar may not exist in UTC.
        time = time.astimezone(UTC)
    table = table_of(setup)
    goals = table.goals if table and not record.assisted and not is_resigned else ()
    entry = Entry(
        VERSION,
        entry_id(record),
        setup.game,
        time,
        len(record.moves),
        seats,
        record.assisted,
        is_resigned,
        setup.clock,
        table.name if table else "",
        tuple(i for i, goal in enumerate(goals) if goal.is_met(seats[0].measures)),
    )
    return msgspec.structs.replace(entry, check=_checksum(entry))


def read_entry(line: bytes) -> Entry | None:
    """Return a line's entry, or `None` if a later release wrote it. Raises `BadInput` if it is damaged."""
    data = read_json(line, MAX_LINE)
    if convert(data, _Version).version > VERSION:
        return None
    entry = convert(data, Entry)
    if entry.check != _checksum(entry):
        raise BadInput("it does not match its checksum")
    counts = find_game(entry.game).seat_counts
    check_length("seats", len(entry.seats), counts[0], counts[-1])
    return entry


def _checksum(entry: Entry) -> int:
    """It covers the values and not their spelling, so a file that an editor has saved again still matches."""
    values = msgspec.structs.replace(entry, check=0, time=round(entry.time.timestamp()))
    return zlib.crc32(msgspec.json.encode(values, order="sorted"))


class Ledger:
    """Reads and adds to `progress.jsonl`. Running copies share it with no lock, since a repeated line is harmless."""

    def __init__(self) -> None:
        self.path = home() / "progress.jsonl"
        self.notices: list[Phrase] = []
        self._stamp: tuple[int, int] | None = None
        """The file's time and size when this copy last knew all that it held."""
        self._told: set[str] = set()

    @property
    def has_changed(self) -> bool:
        return self._stamp != self._current_stamp()

    def read(self) -> Generator[None, None, dict[str, Entry]]:
        """Return the first entry for each game, yielding after every line. A damaged file is mended, with a notice."""
        stamp = self._current_stamp()
        try:
            with self.path.open("rb") as file:
                stored = file.read(min(stamp[1], MAX_BYTES))
        except OSError as error:
            if not isinstance(error, FileNotFoundError | NotADirectoryError):
                self._tell("ledger.unreadable", cause=error.strerror)
            stored = b""
        is_utf_16 = stored.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        data = stored.decode("utf-16", errors="replace").encode() if is_utf_16 else stored
        found: dict[str, Entry] = {}
        sound = []
        faults = [f"it is longer than {MAX_BYTES:,} bytes"] if stamp[1] > MAX_BYTES else []
        if stamp[0] and not stamp[1]:
            faults.append("it is empty")
        for number, line in enumerate(data.splitlines(), 1):
            yield
            if not line.strip():
                continue
            try:
                entry = read_entry(line)
            except BadInput as error:
                faults.append(f"line {number}: {error}")
                continue
            sound.append(line.strip())
            if entry:
                found.setdefault(entry.id, entry)
            else:
                self._tell("ledger.newer")
        self._stamp = stamp
        if faults or is_utf_16:  # UTF-8 can't be added to a file that an editor has saved as UTF-16.
            self._rewrite(sound, stored, faults)
        return found

    def append(self, new: Iterable[Entry], is_only_copy: bool = False) -> None:
        """Add entries in one write. It waits for the disk only if no saved game could bring them back."""
        lines = b"".join(msgspec.json.encode(entry) + b"\n" for entry in new)
        was_known = not self.has_changed
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a+b") as file:
                file.seek(max(0, file.tell() - 1))
                file.write(lines if file.read(1) in (b"", b"\n") else b"\n" + lines)
                file.flush()
                if is_only_copy:
                    sync(file.fileno())
                    sync_folder(self.path.parent)
        except OSError as error:
            self._tell("ledger.unsaved", cause=error.strerror)
            was_known = False
        self._stamp = self._current_stamp() if was_known else None

    def _rewrite(self, lines: list[bytes], stored: bytes, faults: list[str]) -> None:
        number = 1
        while (aside := self.path.with_name(f"progress.damaged-{number}.jsonl")).exists():
            number += 1
        text = b"".join(line + b"\n" for line in lines).decode(errors="replace")
        try:
            if faults:
                aside.write_bytes(stored)
            write_atomically(self.path, text or "\n", self.path.with_suffix(f".{os.getpid()}.tmp"))
        except OSError:
            self._tell("ledger.unreadable", cause=faults[0] if faults else "UTF-16")
            return
        self._stamp = self._current_stamp()
        if faults:
            self.notices.append(phrase("ledger.damaged", cause=faults[0], file=aside.name))

    def _tell(self, key: str, **details: object) -> None:
        if key not in self._told:
            self._told.add(key)
            self.notices.append(phrase(key, **details))

    def _current_stamp(self) -> tuple[int, int]:
        with suppress(OSError):
            about = self.path.stat()
            return about.st_mtime_ns, about.st_size
        return 0, 0
