"""Where the game's own data and the player's files are, and writing to the latter safely."""

import errno
import os
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

CODE = Path(__file__).resolve().parents[2]
_INSTALLED = CODE / "sobremesa_data"
_ROOT = _INSTALLED if _INSTALLED.is_dir() else CODE

ASSETS = _ROOT / "assets"
SEEDS = _ROOT / "seeds"
SOUNDS = _ROOT / "sounds"


_TRIES = 5
_UNSUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY)


def home() -> Path:
    """Return the folder that holds the player's games and settings."""
    return Path(os.environ.get("SOBREMESA_HOME") or platformdirs.user_data_dir("Sobremesa", appauthor=False))


def log(message: str) -> None:
    """Add a line to `sobremesa.log` in the player's folder, if that can be written."""
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        with (home() / "sobremesa.log").open("a", encoding="utf-8", errors="backslashreplace") as file:
            print(time.strftime("%Y-%m-%d %H:%M:%S"), message, file=file)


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
    log(f"{what} failed ({cause}), so a power failure may lose the latest saves")


def write_atomically(path: Path, text: str, draft: Path) -> None:
    """Replace a file so that a crash leaves all of the old text or all of the new. Nobody else may use `draft`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft.open("wb") as file:
            # Half of a surrogate pair is no UTF-8, and this writes it as JSON would.
            file.write(text.encode("utf-8", "backslashreplace"))
            file.flush()
            sync(file.fileno())
        _replace(path, draft)
        sync_folder(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)


def _replace(path: Path, draft: Path) -> None:
    for _ in range(_TRIES - 1):
        with suppress(PermissionError):  # Windows won't replace a file while another program reads it.
            draft.replace(path)
            return
        time.sleep(0.02)
    draft.replace(path)
