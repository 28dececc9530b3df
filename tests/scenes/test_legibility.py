"""Names in other scripts, large text and high contrast."""

import os
import sys

import pygame
import pytest

from game.core.cards import DECK, JOKER
from game.records.setup import GameSetup
from scenes.cards import faces
from scenes.engine import system_fonts, text, theme
from scenes.engine.transcript import transcribe
from scenes.sheets.text_pages import Rules


def pixels(surface):
    return surface.size, pygame.image.tobytes(surface, "RGBA")


def luminance(colour):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in pygame.Color(colour).normalized[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def test_a_name_in_chinese_is_drawn_from_a_system_font():
    if not system_fonts.font_with("明"):
        (pytest.fail if os.environ.get("CI") and sys.platform == "linux" else pytest.skip)("needs a Chinese font")
    one, other = (text.line(f"Ana y {name}", "regular", 30, "#000000") for name in ("王明", "李华"))
    assert pixels(one) != pixels(other)
    assert one.size == (text.width("Ana y 王明", "regular", 30), text.line("Ana", "regular", 30, "#000000").height)


def test_a_letter_that_no_font_has_is_still_drawn_as_a_box(monkeypatch):
    monkeypatch.setattr(text, "font_with", lambda letter: None)
    assert text.line("\U00012000", "regular", 30, "#000000").get_bounding_rect().w > 5


def test_large_text_grows_and_cuts_nothing_short_that_fitted(driver):
    canvas = driver.context.canvas
    driver.sit(GameSetup.of("spite", ("human", "easy", "easy"), seed=3))
    driver.await_turn()
    usual = transcribe(canvas, driver.table.draw)
    driver.context.change(large_text=True)
    large = transcribe(canvas, driver.table.draw)
    assert [each.words for each in large] == [each.words for each in usual]
    assert sum(each.box.w for each in large) > 1.1 * sum(each.box.w for each in usual)


def test_the_rules_are_half_as_large_again(driver):
    driver.context.open(Rules, "malilla")
    usual = driver.top.runs[0].style.size
    driver.context.change(large_text=True)
    assert driver.top.runs[0].style.size >= 1.5 * usual


def test_high_contrast_lays_a_black_table_at_once_and_takes_it_away_again(driver):
    driver.sit(GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=3))
    driver.await_turn()
    driver.wait(5)
    before = pixels(driver.picture())
    driver.context.change(high_contrast=True)
    driver.key(pygame.K_x)
    assert driver.picture().get_at((4, 270))[:3] == (0, 0, 0)
    driver.context.change(high_contrast=False)
    driver.key(pygame.K_x)
    assert pixels(driver.picture()) == before


def test_the_strong_colours_have_a_contrast_of_seven_to_one():
    on_paper = [ink for usual, ink in theme.STRONG_INKS.items() if usual != theme.PAPER]
    under_white = [theme.STRONG_FILLS[fill] for fill in (theme.SMOKE, theme.TERRACOTTA)]
    assert min(contrast(ink, theme.PAPER) for ink in on_paper) >= 7
    assert min(contrast(fill, theme.WHITE) for fill in under_white) >= 7


@pytest.mark.parametrize("pack", ["french", "spanish"])
def test_plain_cards_all_differ_in_the_part_that_a_fan_shows(pack):
    cards = [*DECK, JOKER] if pack == "french" else [card for card in DECK if card[0] not in "89T"]
    lefts = {pixels(faces.plain_face(card, 70, 0, pack).subsurface(0, 0, 25, 70)) for card in cards}
    assert len(lefts) == len(cards)
