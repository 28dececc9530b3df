"""Where the game's own data and the player's files are, and writing to the latter safely."""

import errno
import logging
import os
import sys
import time
from contextlib import suppress
from functools import cache
from itertools import count
from logging.handlers import RotatingFileHandler
from pathlib import Path

import platformdirs

CODE = Path(__file__).resolve().parents[2]
_INSTALLED = CODE / "sobremesa_data"
_ROOT = _INSTALLED if _INSTALLED.is_dir() else CODE

ASSETS = _ROOT / "assets"
SEEDS = _ROOT / "seeds"
SOUNDS = _ROOT / "sounds"

LOG_BYTES = 1_000_000
"""At this size the log becomes `sobremesa.log.1`, in place of the one before."""

_RENAME_WAITS = (0.02,) * 50
_UNSUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY)

_log = logging.getLogger(__name__)


def home() -> Path:
    """Return the folder that holds the player's games and settings."""
    return Path(os.environ.get("SOBREMESA_HOME") or platformdirs.user_data_dir("Sobremesa", appauthor=False))


def log_path() -> Path:
    """Return the file that has the details of faults, in English."""
    return home() / "sobremesa.log"


class _LogFile(RotatingFileHandler):
    """Holds the log open only while it writes, so that another copy of the game can rotate it, even on Windows."""

    def emit(self, record: logging.LogRecord) -> None:
        self.baseFilename = str(log_path())
        with suppress(OSError):
            home().mkdir(parents=True, exist_ok=True)
            super().emit(record)
            self.close()

    def doRollover(self) -> None:
        with suppress(OSError):  # Another program has it open. It grows until that lets go.
            super().doRollover()


@cache
def start_logging() -> None:
    """Send every module's warnings to the log, and none to standard error. What can't be written is dropped."""
    handler = _LogFile(log_path(), "a", LOG_BYTES, 1, "utf-8", delay=True, errors="backslashreplace")
    handler.setFormatter(logging.Formatter("%(asctime)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.raiseExceptions = False
    logging.root.addHandler(handler)


def sync(descriptor: int) -> None:
    """Wait until what was written to an open file would survive a power failure."""
    if sys.platform == "darwin":
        import fcntl

        try:
            # On macOS, fsync leaves the data in the drive's own cache.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in _UNSUPPORTED:
                raise
            _log_weak_sync(home(), "F_FULLFSYNC", error.strerror)
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Wait until the names in a folder would survive a power failure. Windows can't be asked to."""
    if sys.platform == "win32":
        return
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:  # The file is in its place, so the save has not failed.
        _log_weak_sync(home(), "flushing a folder", error.strerror)


@cache
def _log_weak_sync(_home: Path, what: str, cause: str | None) -> None:
    """Note, once for each cause, that the disk can't make the whole promise."""
    _log.warning("%s failed (%s), so a power failure may lose the latest saves", what, cause)


def write_atomically(path: Path, text: str, draft: Path) -> None:
    """Replace a file so that a crash leaves all of the old text or all of the new. Nobody else may use `draft`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft.open("wb") as file:
            # Half of a surrogate pair is no UTF-8, and this writes it as JSON would.
            file.write(text.encode("utf-8", "backslashreplace"))
            file.flush()
            sync(file.fileno())
        _rename(draft, path)
        sync_folder(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Rename a damaged file to NAME.damaged-N.EXT, with the first N that is free, and return that. Raises `OSError`."""
    for number in count(1):
        aside = path.with_stem(f"{path.stem}.damaged-{number}")
        with suppress(FileExistsError):
            aside.touch(exist_ok=False)  # Taking the name first keeps another copy of the game from taking it too.
            break
    try:
        _rename(path, aside)
    except OSError:
        aside.unlink()
        raise
    return aside


def _rename(source: Path, target: Path) -> None:
    """Rename a file over another. Windows refuses while a virus scanner reads either, so this tries for a second."""
    for seconds in _RENAME_WAITS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(seconds)
    source.replace(target)
