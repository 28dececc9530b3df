"""Where the game's own data lives, in a checkout or in an installed wheel."""

from pathlib import Path

CODE = Path(__file__).resolve().parent.parent
_INSTALLED = CODE / "sobremesa_data"
_ROOT = _INSTALLED if _INSTALLED.is_dir() else CODE

ASSETS = _ROOT / "assets"
SEEDS = _ROOT / "seeds"
SOUNDS = _ROOT / "sounds"
