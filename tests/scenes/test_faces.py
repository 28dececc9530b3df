"""What the table relies on in a rendered card."""

import itertools

import pygame
import pytest

from game.records.settings import BACKS, PACKS
from scenes.cards import faces

CARDS = {
    "french": [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"] + ["JK"],
    "spanish": [rank + suit for rank in "A234567JQK" for suit in "CDHS"],
}


def pixels(surface: pygame.Surface) -> bytes:
    return pygame.image.tobytes(surface, "RGBA")


@pytest.mark.parametrize("height", [40, 56, 57, 101, 333, 600])
def test_cards_have_the_exact_size_and_clear_corners(height: int) -> None:
    cards = [faces.face("QH", height, pack) for pack in PACKS]
    cards += [faces.back(name, height) for name in BACKS]
    cards += [faces.compact_face(card, height, 13) for card in ("KS", "TD", "JK")]
    width = faces.card_size(height)[0]
    for card in cards:
        assert card.get_size() == (width, height)
        # At 40 pixels the radius is two, and the curve still covers a third of the corner pixel.
        assert card.get_at((0, 0)).a < 100
        assert card.get_at((width - 1, height - 1)).a < 100
        assert card.get_at((width - 1, height // 2)).a > 240
        assert card.get_at((width // 2, height - 1)).a > 240


@pytest.mark.parametrize("pack", PACKS)
def test_every_card_has_its_own_index_in_the_part_a_tight_fan_shows(pack: str) -> None:
    corners = {pixels(faces.face(card, 140, pack).subsurface(0, 0, 24, 46)) for card in CARDS[pack]}
    assert len(corners) == len(CARDS[pack])


@pytest.mark.parametrize(("height", "strip"), [(56, 13), (90, 13), (90, 24)])
def test_every_compact_card_is_told_by_its_strip(height: int, strip: int) -> None:
    width = faces.card_size(height)[0]
    strips = {
        pixels(faces.compact_face(card, height, strip).subsurface(0, 0, width, strip)) for card in CARDS["french"]
    }
    assert len(strips) == len(CARDS["french"])


@pytest.mark.parametrize("card", ["QS", "TC", "JS"])
def test_the_compact_heading_ends_within_the_strip(card: str) -> None:
    below = faces.compact_face(card, 90, 13).subsurface(2, 13, 60, 2)
    assert all(below.get_at((x, y)).r > 230 for x in range(60) for y in range(2))


def test_only_the_wild_cards_have_a_gold_strip() -> None:
    gold = {card for card in CARDS["french"] if faces.compact_face(card, 70, 16).get_at((25, 1)).b < 150}
    assert gold == {"KC", "KD", "KH", "KS", "JK"}


@pytest.mark.parametrize(("suit", "channel"), [("C", 1), ("D", 2)])
def test_four_colours_make_clubs_green_and_diamonds_blue(suit: str, channel: int) -> None:
    for surface in (faces.face("3" + suit, 140, "french", True), faces.suit_sign(suit, 40, "french", True)):
        colour = surface.get_at(surface.get_rect().center)
        assert colour[channel] > colour.r + 60
        assert colour[channel] == max(colour.r, colour.g, colour.b)


@pytest.mark.parametrize(("card", "pack"), [("KH", "french"), ("QS", "french"), ("KD", "spanish"), ("3C", "spanish")])
def test_four_colours_leave_the_other_cards_alone(card: str, pack: str) -> None:
    assert pixels(faces.face(card, 100, pack, True)) == pixels(faces.face(card, 100, pack))


@pytest.mark.parametrize(("suit", "breaks"), [("D", 0), ("H", 1), ("S", 2), ("C", 3)])
def test_the_spanish_frame_has_its_suits_breaks(suit: str, breaks: int) -> None:
    card = faces.face("2" + suit, 350, "spanish")
    for y, columns in ((12, range(70, 230)), (338, range(20, 180))):
        runs = itertools.groupby(card.get_at((x, y)).b > 200 for x in columns)
        assert sum(is_paper for is_paper, _ in runs) == breaks


def test_every_suit_has_its_own_sign() -> None:
    signs = [faces.suit_sign(suit, 23, pack) for suit in "CDHS" for pack in PACKS]
    assert {sign.get_size() for sign in signs} == {(23, 23)}
    assert len({pixels(sign) for sign in signs}) == 8
