"""Everything in the arcade has a picture of its own, whether the tool drew it or a person did."""

from xml.etree import ElementTree

import pygame
import pytest

from game.core.files import ASSETS
from game.modes.arcade.rules import arcade_rules, has_arcade
from game.modes.arcade.treats import LEFTOVERS
from game.registry import GAMES
from scenes.engine import shapes
from tools.treats.files import drawings

FILES = {path.relative_to(ASSETS).as_posix(): path.read_text("utf-8") for path in ASSETS.glob("treats/**/*.svg")}


def test_everything_has_a_picture_and_no_picture_is_left_over():
    wanted = {LEFTOVERS.name}
    for rules in map(arcade_rules, filter(has_arcade, GAMES)):
        wanted |= {*rules.treats, *(f"trays/{name}" for name in rules.trays)}
        wanted |= {f"house_rules/{name}" for name in rules.house_rules}
        wanted |= {f"stakes/{stake.name}" for stake in rules.stakes}
    assert FILES.keys() == {f"treats/{name}.svg" for name in wanted}


def test_what_the_tool_draws_is_what_is_committed():
    assert [name for name, text in drawings().items() if FILES.get(name) != text] == [], "run python -m tools.treats"


def test_no_two_pictures_are_the_same():
    small = {pygame.image.tobytes(shapes.from_svg(text, (16, 16)), "RGBA") for text in FILES.values()}
    assert len(small) == len(FILES)


@pytest.mark.parametrize("name", sorted(FILES))
def test_a_picture_is_drawn_whole_and_fills_its_square(name):
    tags = {element.tag.split("}")[-1] for element in ElementTree.fromstring(FILES[name]).iter()}
    assert not tags & {"use", "text", "pattern", "clipPath", "mask", "image", "filter"}, "the renderer drops these"
    drawn = shapes.drawing(name.removesuffix(".svg"), 200).get_bounding_rect(128)
    assert pygame.Rect(1, 1, 198, 198).contains(drawn)
    assert max(drawn.size) > 160
