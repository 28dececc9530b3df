"""The household's SQLite file: reading it, changing it, and carrying on when it is out of reach or damaged."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec

from game.core.errors import BadInput, cause
from game.core.files import set_aside
from game.core.phrases import Phrase, phrase
from game.household import schema
from game.household.backups import KEPT, back_up, lacks_backup, list_backups

FILE_NAME = "household.db"
LOCK_SECONDS = 2.0
"""Another copy of the program is waited for this long."""
RETRY_SECONDS = 2.0
_MOST_TRIES = KEPT + 2

T = TypeVar("T")
DatabaseChange = Callable[[], object]
"""Runs the statements of one transaction. It may be run again later, so it must draw no new ids."""

_CAUSES = {
    sqlite3.SQLITE_FULL: "fault.full",
    sqlite3.SQLITE_BUSY: "fault.busy",
    sqlite3.SQLITE_READONLY: "fault.denied",
    sqlite3.SQLITE_PERM: "fault.denied",
    sqlite3.SQLITE_CANTOPEN: "fault.denied",
    sqlite3.SQLITE_IOERR: "fault.system",
    sqlite3.SQLITE_NOLFS: "fault.system",
}
"""The errors that mean that a sound file is out of reach."""
_log = logging.getLogger(__name__)


class _Damaged(Exception):
    """The database holds something that this program never wrote."""


class _Newer(Exception):
    """A later release wrote the database."""


_FAULTS = (sqlite3.DatabaseError, OSError, _Damaged, _Newer)


class Database:
    """Runs queries and changes, from any thread, and never fails because of the disk.

    While the file can't be written, it works on a copy in memory and keeps the changes, to make them again in the file
    once it can. A damaged file is set aside, and a new one is filled from the latest backup.
    """

    def __init__(self, folder: Path, tell: Callable[[Phrase], None], is_read_only: bool = False) -> None:
        """Prepare to `open` a folder's database. If it `is_read_only`, changes are made in memory alone."""
        self.path = folder / FILE_NAME
        self.revision = 0
        """It goes up whenever the contents may have changed."""
        self.failure: Phrase | None = None
        """Why the file is not in use, if it should be."""
        self.is_newer = False
        self.restorations = 0
        """How often the tables have been made afresh, from a backup or otherwise."""
        self._tell = tell
        self._is_read_only = is_read_only
        self._lock = threading.RLock()
        self._connection = _connect(":memory:")
        self._is_in_memory = True
        self._inode: int | None = None
        """Tells the file that was last opened from one that has since taken its name."""
        self._is_damaged = False
        self._damage_notice: Phrase | None = None
        """What became of a damaged file, until the player has been told."""
        self._restored_from: Path | None = None
        self._bad_backups: set[Path | None] = set()
        self._unsaved: dict[Hashable, DatabaseChange] = {}
        self._fill: DatabaseChange = lambda: None
        self._retry_at = 0.0
        self._data_version = 0
        self._needs_backup = lacks_backup(self.path)
        self._is_made_afresh = False
        """Whether the tables were made since the latest backup, which may then hold what they lack."""

    def open(self, fill: DatabaseChange) -> None:
        """Open the file. If there is neither a file nor a backup, a new one is made, and `fill` is its first change."""
        self._fill = fill
        if not self._use_file():
            self._use_memory()

    def rows(self, kind: Callable[..., T], query: str, *values: object) -> list[T]:
        """Return a query's rows, each as that kind of tuple."""
        return self._read(lambda: _converted(self._connection.execute(query, values).fetchall(), kind))

    def column(self, kind: Any, query: str, *values: object) -> list[Any]:
        """Return the values of a query's one column, each of that type."""
        return [value for (value,) in self.rows(tuple[kind], query, *values)]

    def documents(self, decode: Callable[..., T], query: str, *values: object) -> list[T]:
        """Return what `decode` makes of the columns of each of a query's rows."""

        def read() -> list[T]:
            try:
                return [decode(*row) for row in self._connection.execute(query, values).fetchall()]
            except (BadInput, ValueError, TypeError, msgspec.MsgspecError) as error:
                raise _Damaged(error) from None

        return self._read(read)

    def execute(self, statement: str, *values: object) -> int:
        """Run a statement, as part of a change, and return how many rows it changed."""
        assert self._connection.in_transaction
        return self._connection.execute(statement, values).rowcount

    def insert(self, table: str, *values: object, on_conflict: str = "IGNORE") -> bool:
        """Add a row, as part of a change, and say whether it was added."""
        return bool(self.execute(f"INSERT OR {on_conflict} INTO {table} VALUES ({_blanks(len(values))})", *values))

    def write(self, change: DatabaseChange, replaces: Hashable = None) -> None:
        """Make a change whole or not at all. While it is unsaved, a later one with the same `replaces` drops it."""
        with self._lock:
            if self._connection.in_transaction:
                change()
                return
            fault = None
            try:
                self._transact([change])
            except _FAULTS as error:
                fault = error
            if (fault or self.failure) and not self.is_newer:
                self._unsaved[replaces or object()] = change
            if fault:
                self._recover(fault)

    def write_all(self, changes: Sequence[DatabaseChange]) -> None:
        """Make several changes in one transaction."""
        if changes:
            self.write(lambda: [change() for change in changes])

    def update(self) -> None:
        """Notice what other copies of the program have written, and now and then try the file again."""
        if time.monotonic() < self._retry_at or not self._lock.acquire(blocking=False):
            return
        try:
            began = time.monotonic()
            self.flush()
            (version,) = self.column(int, "PRAGMA data_version")
            self.revision += version != self._data_version
            self._data_version = version
            self._retry_at = time.monotonic() + max(RETRY_SECONDS, 100 * (time.monotonic() - began))
        finally:
            self._lock.release()

    def flush(self) -> bool:
        """Try the file again if it is not in use, and say whether every change is in it."""
        with self._lock:
            if self._is_in_memory:
                self._use_file()
            return not self._unsaved

    def find_damage(self) -> Exception | None:
        """Read the whole file through a connection of its own, so that a thread can do it while play goes on."""
        try:
            if not self._is_in_memory:
                with closing(_connect(self.path, "ro")) as connection:
                    _check(connection, is_thorough=True)
        except _FAULTS as error:
            return error if _is_damage(error) else None
        return None

    def mend(self, damage: Exception) -> None:
        """Replace a file in which `find_damage` has found some."""
        with self._lock:
            self._recover(damage)

    def back_up(self) -> None:
        """Bring the latest backup up to date. It uses a connection of its own, so a thread can do it during play."""
        if self._is_in_memory or not self._needs_backup:
            return
        self._needs_backup = False  # First, since a change may be made meanwhile.
        try:
            with closing(_connect(self.path, "ro")) as connection:
                if _check(connection):
                    back_up(connection, self.path, may_replace=not self._is_made_afresh)
                    self._is_made_afresh = False
        except _FAULTS as error:
            self._needs_backup = True
            _log.warning("no backup was made: %s", error)

    def close(self) -> None:
        with self._lock:
            self.flush()
            self.back_up()
            self._connection.close()

    def _read(self, query: Callable[[], T]) -> T:
        with self._lock:
            for _ in range(0 if self._connection.in_transaction else _MOST_TRIES):
                try:
                    return query()
                except _FAULTS as error:
                    self._recover(error)
            return query()

    def _transact(self, changes: Iterable[DatabaseChange]) -> None:
        connection = self._connection
        before = connection.total_changes
        connection.execute("BEGIN IMMEDIATE")
        try:
            for change in changes:
                change()
            connection.execute("COMMIT")
        finally:
            connection.rollback()
            self.revision += 1
        self._needs_backup |= connection.total_changes > before

    def _recover(self, error: Exception) -> None:
        """Leave a connection that has failed for a new one, to the file if that can be used, or else to memory."""
        was_replaced = self._inode != _inode(self.path)
        if _is_damage(error) or not was_replaced:
            self._note(error)
        self._connection.close()
        if not ((self._is_damaged or was_replaced) and self._use_file()):
            self._use_memory()

    def _use_file(self, tries: int = _MOST_TRIES) -> bool:
        """Go over to the file, with every change that it lacks, and say whether that worked."""
        if self._is_read_only or self.is_newer or not tries:
            return False
        before = self._connection
        try:
            if self._is_damaged and self._inode == _inode(self.path):  # Or another copy of the program was first.
                self._damage_notice = phrase("household.set_aside", file=set_aside(self.path).name)
            self._is_damaged = False
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._inode = _inode(self.path)
            self._connection = _connect(self.path)
            self._inode = _inode(self.path)
            self._prepare(is_file=True)
        except _FAULTS as error:
            if self._connection is not before:
                self._connection.close()
            self._connection = before
            self._note(error)
            return _is_damage(error) and self._use_file(tries - 1)
        before.close()
        if self.failure and self._unsaved:
            self._tell(phrase("household.saved"))
        self._unsaved.clear()
        self._is_in_memory, self.failure = False, None
        return True

    def _use_memory(self, copies_file: bool = True) -> None:
        self._connection.close()
        self._connection = _connect(":memory:")
        self._is_in_memory = True
        try:
            if copies_file and not self.is_newer and not self._is_damaged and self.path.exists():
                with closing(_connect(self.path, "ro")) as file:
                    file.execute("BEGIN")  # The check then keeps writers out, for whom the copying would wait for ever.
                    _check(file, is_thorough=True)
                    file.backup(self._connection)
            self._prepare(is_file=False)
        except _FAULTS as error:
            if not copies_file and self._restored_from in {None, *self._bad_backups}:
                raise
            self._note(error)
            self._use_memory(copies_file=False)

    def _prepare(self, is_file: bool) -> None:
        """Give a new connection the tables, if it has none, and the changes that are not saved."""
        self.revision += 1
        if not _check(self._connection) or self._unsaved:
            self._transact([partial(self._create, is_file), *self._unsaved.values()])

    def _create(self, is_file: bool) -> None:
        if _check(self._connection):
            return
        for statement in (*schema.STATEMENTS, f"PRAGMA user_version = {schema.VERSION}"):
            self._connection.execute(statement)
        self.restorations += 1
        self._is_made_afresh = True
        has_vanished = (is_file or self._is_read_only) and self._restored_from is None
        if (day := self._restore()) is None:
            self._fill()
        if notice := self._damage_notice or (day and has_vanished and phrase("household.vanished")):
            missing = phrase("household.since_backup", day=day) if day else phrase("household.no_backup")
            self._tell(phrase("household.restored", what=notice, missing=missing))
        self._damage_notice = None

    def _restore(self) -> str | None:
        """Copy the rows of the latest sound backup, and return its date."""
        names = self.column(str, "SELECT name FROM sqlite_master WHERE type = 'table'")
        for backup in list_backups(self.path.parent):
            try:
                with closing(_connect(backup.path, "ro")) as source:
                    if backup.path in self._bad_backups or not _check(source, is_thorough=True):
                        continue
                    tables = {name: source.execute(f"SELECT * FROM {name}").fetchall() for name in names}
            except _FAULTS as error:
                _log.warning("%s can't be used: %s", backup.path.name, error)
                continue
            for name, rows in tables.items():
                for row in rows:
                    self.insert(name, *row)
            self._restored_from = backup.path
            return backup.day
        return None

    def _note(self, error: Exception) -> None:
        """Take note of why the file can't be used. The player is told once for each spell."""
        _log.warning("%s can't be used: %s", self.path.name, error)
        if _is_damage(error):
            self._is_damaged = True
            self._damage_notice = phrase("household.damaged")
            self._bad_backups.add(self._restored_from)  # The damage may have come with it.
        elif isinstance(error, _Newer):
            self.is_newer = True
            self.failure = phrase("fault.newer")
            self._unsaved.clear()
            self._tell(phrase("household.newer"))
        elif self.failure is None:
            self.failure = cause(error) if isinstance(error, OSError) else phrase(_CAUSES[_code(error)])
            self._tell(phrase("household.unsaved", cause=self.failure))


def _connect(path: Path | str, mode: str = "rwc") -> sqlite3.Connection:
    # Not `as_uri`, which names a host for a folder on a Windows network, as SQLite doesn't allow.
    address = f"file:{quote(bytes(path), safe='')}?mode={mode}" if isinstance(path, Path) else path
    connection = sqlite3.connect(address, LOCK_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
    connection.execute("PRAGMA fullfsync = ON")  # Or macOS would leave the data in the drive's own cache.
    return connection


def _check(connection: sqlite3.Connection, is_thorough: bool = False) -> int:
    """Return a database's version, which is 0 if it is empty. Raises if it is damaged or from a later release."""
    try:
        found = connection.execute(
            "SELECT * FROM pragma_user_version LEFT JOIN (SELECT sql FROM sqlite_master)"
        ).fetchall()
    except (sqlite3.DatabaseError, UnicodeError) as error:
        if _code(error) in _CAUSES:
            raise
        raise _Damaged(error) from None
    version = int(found[0][0])
    statements = {statement for _, statement in found if statement}
    if version > schema.VERSION:
        raise _Newer(f"its version is {version}")
    if not (statements.issuperset(schema.STATEMENTS) if version else not statements):
        raise _Damaged("its tables are not a household's")
    if is_thorough and (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise _Damaged(verdict)
    return version


def _converted(rows: list[Any], kind: Callable[..., T]) -> list[T]:
    try:
        return msgspec.convert(rows, list[kind], strict=False)  # type: ignore[valid-type]
    except msgspec.ValidationError as error:
        raise _Damaged(error) from None


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_damage(error: Exception) -> bool:
    """Say whether an error is the fault of the file's contents. One that is this program's own fault is raised."""
    if isinstance(error, sqlite3.ProgrammingError | sqlite3.IntegrityError) or _code(error) == sqlite3.SQLITE_ERROR:
        raise error
    return not isinstance(error, OSError | _Newer) and _code(error) not in _CAUSES


def _inode(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_ino
    return None


def _blanks(count: int) -> str:
    return ", ".join("?" * count)
