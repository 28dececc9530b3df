"""Puts things through the files that keep them, today's and those of version 0.1."""

from game.core.files import home
from game.household.old_files import OldFiles
from game.household.stores import Stores
from game.records.save_format import read_record
from tools.prepared_games import store


def saved_and_read(record):
    return read_record(*store(home() / "games", [record]))


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def migrated(folder, files):
    """Write files of version 0.1 into a folder, and return the records that are made of them, in memory."""
    for name, content in files.items():
        put(folder / name, content)
    stores = Stores(folder, is_read_only=True)
    stores.database.open(OldFiles(stores).add_all)
    return stores


def refused_files(stores):
    return [notice.details["file"] for notice in stores.notices if notice.key == "household.old_file"]
