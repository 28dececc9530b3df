"""A game's rules as a file for phones."""

from pathlib import Path

import msgspec

from game.core.files import ASSETS, SEEDS
from game.core.phrases import Translator
from scenes.engine import prose
from scenes.phones.protocol import RuleBlock, RuleSheet


def file_name(game: str, language: str) -> str:
    return f"rules-{game}-{language}.json"


def sheet(game: str, language: str) -> bytes:
    """Return the rules that the screen shows, and their summary if the game has one."""
    name = f"{game}.{language}.md"
    summary = ASSETS / "phone" / "summaries" / name
    title = Translator(language)(f"{game}.name")
    rules = _blocks(SEEDS / "rules" / name)
    return msgspec.json.encode(RuleSheet(title, _blocks(summary) if summary.exists() else [], rules))


def _blocks(path: Path) -> list[RuleBlock]:
    return [RuleBlock(block.kind, block.rows) for block in prose.blocks(path.read_text(encoding="utf-8"))]
