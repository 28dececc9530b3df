"""Where the game's own data and the player's files are, and writing to the latter safely."""

import os
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

CODE = Path(__file__).resolve().parents[2]
_INSTALLED = CODE / "sobremesa_data"
_ROOT = _INSTALLED if _INSTALLED.is_dir() else CODE

ASSETS = _ROOT / "assets"
SEEDS = _ROOT / "seeds"
SOUNDS = _ROOT / "sounds"


_TRIES = 5


def home() -> Path:
    """Return the folder that holds the player's games and settings."""
    return Path(os.environ.get("SOBREMESA_HOME") or platformdirs.user_data_dir("Sobremesa", appauthor=False))


def log(message: str) -> None:
    """Add a line to `sobremesa.log` in the player's folder, if that can be written."""
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        with (home() / "sobremesa.log").open("a", encoding="utf-8", errors="backslashreplace") as file:
            print(time.strftime("%Y-%m-%d %H:%M:%S"), message, file=file)


def write_atomically(path: Path, text: str, draft: Path) -> None:
    """Replace a file so that a crash leaves all of the old text or all of the new. Nobody else may use `draft`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft.open("wb") as file:
            # Half of a surrogate pair is no UTF-8, and this writes it as JSON would.
            file.write(text.encode("utf-8", "backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
        for _ in range(_TRIES - 1):
            with suppress(PermissionError):  # Windows won't replace a file while another program reads it.
                draft.replace(path)
                return
            time.sleep(0.02)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)
