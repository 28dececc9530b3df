"""The committed card art is what `python -m tools.cards` writes, and uses only what the renderer can draw."""

from xml.etree import ElementTree

import pytest

from game.core.files import ASSETS
from tools.cards.files import drawings


@pytest.fixture(scope="module")
def files() -> dict[str, str]:
    return drawings()


def test_the_committed_files_are_what_the_tool_writes(files: dict[str, str]) -> None:
    folder = ASSETS / "cards"
    committed = {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in folder.rglob("*.svg")
    }
    assert committed.keys() == files.keys()
    assert [name for name in files if committed[name] != files[name]] == [], "run python -m tools.cards"


def test_the_art_has_nothing_that_the_renderer_would_drop(files: dict[str, str]) -> None:
    tags = {element.tag.split("}")[1] for text in files.values() for element in ElementTree.fromstring(text).iter()}
    assert tags == {"svg", "g", "path"}
