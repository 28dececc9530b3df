"""A disk with no room, for as long as a test likes."""

import errno
import sqlite3
from contextlib import contextmanager
from unittest.mock import patch

from game.household.database import Database


@contextmanager
def full_disk():
    """Fail every file's writing, and every transaction that is not in memory."""
    transact = Database._transact

    def fail_in_a_file(database, changes):
        _, _, file = database._connection.execute("PRAGMA database_list").fetchone()
        if file:
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise error
        transact(database, changes)

    no_space = OSError(errno.ENOSPC, "No space left on device")
    with patch.object(Database, "_transact", fail_in_a_file), patch("game.core.files.sync", side_effect=no_space):
        yield
