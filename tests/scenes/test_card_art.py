"""The committed cards and portraits are what their tools write, and use only what the renderer can draw."""

from xml.etree import ElementTree

import pygame
import pytest

from game.core.files import ASSETS
from scenes.engine import shapes
from tools.cards.files import drawings
from tools.portraits import files as portraits

PICTURES = portraits.drawings()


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


def test_the_committed_portraits_are_what_their_tool_writes() -> None:
    paths = [ASSETS / "icon.svg", *ASSETS.glob("portraits/*.svg")]
    committed = {path.relative_to(ASSETS).as_posix(): path.read_text(encoding="utf-8") for path in paths}
    assert committed.keys() == PICTURES.keys()
    assert [name for name in PICTURES if committed[name] != PICTURES[name]] == []
    assert len(set(PICTURES.values())) == len(PICTURES)


def test_portraits_have_nothing_that_the_renderer_would_drop() -> None:
    tags = {element.tag.split("}")[1] for text in PICTURES.values() for element in ElementTree.fromstring(text).iter()}
    assert tags <= {"svg", "g", "path", "ellipse", "circle", "rect"}


@pytest.mark.parametrize("name", [name for name in PICTURES if name.startswith("portraits/")])
def test_a_portrait_keeps_within_its_disc(name: str) -> None:
    drawn = pygame.mask.from_surface(shapes.drawing(name.removesuffix(".svg"), 200))
    disc = pygame.mask.from_surface(shapes.from_elements('<circle cx="100" cy="100" r="101.5"/>', (200, 200)))
    assert drawn.overlap_area(disc, (0, 0)) == drawn.count() > 31_000


@pytest.mark.parametrize("name", ["star", "heart", "lock", "medal"])
def test_an_icon_can_be_filled(name: str) -> None:
    outline, filled = (pygame.mask.from_surface(shapes.icon(name, 48, "#FFFFFF", fill)) for fill in (False, True))
    assert 0 < outline.count() < filled.count()
