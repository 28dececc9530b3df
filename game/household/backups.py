"""The dated copies of the database in `backups/`."""

import os
import re
import sqlite3
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from game.core.files import sync, sync_folder

KEPT = 5
_NAME = re.compile(r"household-([0-9]+)-([0-9]{4}-[0-9]{2}-[0-9]{2})\.db")


class Backup(NamedTuple):
    """One copy. Its number gives its place among the others, since a wrong clock can give any date."""

    number: int
    day: str
    path: Path


def list_backups(folder: Path) -> list[Backup]:
    """Return a household's backups, the latest first."""
    with suppress(OSError):
        names = ((_NAME.fullmatch(path.name), path) for path in (folder / "backups").iterdir())
        return sorted((Backup(int(name[1]), name[2], path) for name, path in names if name), reverse=True)
    return []


def lacks_backup(database: Path) -> bool:
    """Say whether a database has changed since its latest backup, as it has if the program was killed."""
    with suppress(OSError, IndexError):
        return list_backups(database.parent)[0].path.stat().st_mtime_ns != database.stat().st_mtime_ns
    return True


def back_up(connection: sqlite3.Connection, database: Path, may_replace: bool) -> None:
    """Make a backup, and drop the oldest. Every row is read, so a damaged database raises instead.

    If it `may_replace`, it takes the place of one that was made today.
    """
    folder = database.parent
    earlier = list_backups(folder)
    today = date.today().isoformat()
    number = earlier[0].number + (earlier[0].day != today or not may_replace) if earlier else 1
    path = folder / "backups" / f"household-{number}-{today}.db"
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    path.parent.mkdir(exist_ok=True)
    try:
        draft.unlink(missing_ok=True)
        changed = database.stat().st_mtime_ns
        connection.execute("VACUUM INTO ?", [str(draft)])
        os.utime(draft, ns=(changed, changed))  # `lacks_backup` then needs no trust in the clock.
        with draft.open("r+b") as file:
            sync(file.fileno())
        draft.replace(path)
        sync_folder(path.parent)
    finally:
        draft.unlink(missing_ok=True)
    left_by_kills = path.parent.glob("household-*.tmp*")
    for unwanted in (*left_by_kills, *(backup.path for backup in list_backups(folder)[KEPT:])):
        unwanted.unlink(missing_ok=True)
