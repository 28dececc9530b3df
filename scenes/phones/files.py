"""What a phone's browser fetches. All of it is the same for every seat and every deal."""

import json
from collections.abc import Callable
from functools import cache, partial
from html import escape
from itertools import product
from pathlib import PurePath
from typing import NamedTuple

from game.core.files import ASSETS
from game.core.phrases import LANGUAGES, catalogue
from game.records.settings import PACKS
from game.registry import GAMES, RACES
from scenes.engine import theme
from scenes.engine.text import FONT_FILES
from scenes.phones import packs, rule_sheets

_PAGE = ASSETS / "phone"
_KINDS = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}


class File(NamedTuple):
    """Holds a file's contents and its media type."""

    body: bytes
    kind: str


def headers(site: str) -> dict[str, str]:
    own = "; ".join(f"{kind}-src 'self'" for kind in ("script", "style", "img", "font"))
    return {
        # Some browsers don't count a WebSocket as 'self'.
        "Content-Security-Policy": f"default-src 'none'; {own}; connect-src 'self' ws://{site}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Server": "Sobremesa",
    }


@cache
def words(language: str) -> dict[str, str]:
    """Return the texts that the page shows by itself: its buttons, and what it says when it can't reach the table."""
    prefix = "phone_page."
    return {key.removeprefix(prefix): text for key, text in catalogue(language).items() if key.startswith(prefix)}


@cache
def page(language: str) -> str:
    template = (_PAGE / "index.html").read_text(encoding="utf-8")
    styles = (f'<link rel="stylesheet" href="/files/{game}.css">' for game in GAMES if f"{game}.css" in _makers())
    return template.format(
        language=language,
        styles="".join(styles),
        words=escape(json.dumps(words(language))),
        languages=escape(json.dumps({code: words(code) for code in LANGUAGES})),
    )


def named(name: str) -> File | None:
    return _made(name) if name in _makers() else None


@cache
def _made(name: str) -> File:
    return File(_makers()[name](), _KINDS[PurePath(name).suffix])


@cache
def _makers() -> dict[str, Callable[[], bytes]]:
    """Return what makes each file, by name. A request picks a name from these, and is never taken for a path."""
    paths = [*_PAGE.iterdir(), *(ASSETS / "tables").glob("*.png"), *(ASSETS / "portraits").iterdir()]
    makers: dict[str, Callable[[], bytes]] = {
        path.name: path.read_bytes for path in (*paths, ASSETS / "icon.svg") if path.suffix in _KINDS
    }
    makers |= {f"back-{path.name}": path.read_bytes for path in (ASSETS / "cards" / "backs").glob("*.svg")}
    for path in (ASSETS / "treats").rglob("*.svg"):
        makers[f"{path.parent.name}-{path.name}"] = path.read_bytes
    makers |= {f"{face}.ttf": path.read_bytes for face, path in FONT_FILES.items()}
    makers |= {packs.file_name(p, four): partial(packs.sheet, p, four) for p in PACKS for four in (False, True)}
    for game, language in product([*GAMES, *(race.preset for race in RACES.values())], LANGUAGES):
        makers[rule_sheets.file_name(game, language)] = partial(rule_sheets.sheet, game, language)
    return makers | {"theme.css": _palette}


def _palette() -> bytes:
    colours = {name: value for name, value in vars(theme).items() if name.isupper() and isinstance(value, str)}
    return (":root{" + "".join(f"--{name.lower()}:{value};" for name, value in colours.items()) + "}").encode()
