"""Names in other scripts, large text and high contrast."""

import os
import sys
from dataclasses import replace

import pygame
import pytest

from game.core.cards import DECK, JOKER
from game.records.setup import LONGEST_NAME, GameSetup
from scenes.cards import faces
from scenes.cards.marks import fitting_name
from scenes.engine import system_fonts, text, theme
from scenes.engine.transcript import transcribe
from scenes.sheets.text_pages import Rules
from scenes.ui.widgets import Field

FAMILY = "👩\u200d👩\u200d👧"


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


def test_an_emoji_is_drawn_in_colour_as_one_picture():
    if not system_fonts.emoji_font():
        (pytest.fail if os.environ.get("CI") and sys.platform == "linux" else pytest.skip)("needs an emoji font")
    assert text.width(FAMILY, "regular", 30) == text.width("👩", "regular", 30) < 45
    heart = text.line("❤\ufe0f", "regular", 30, "#000000")
    middle = heart.get_at(heart.get_rect().center)
    assert middle.r > 2 * middle.b and middle.a > 240


def test_with_no_emoji_font_an_emoji_is_one_sign(monkeypatch):
    monkeypatch.setattr(text, "emoji_font", lambda: None)
    assert text.width(FAMILY, "regular", 31) == text.width("👩", "regular", 31) > 0


def test_emoji_stay_whole_when_typed_erased_stored_and_wrapped(driver):
    typed = []
    Field("Ana ", "", LONGEST_NAME, typed.append).type(FAMILY * 9)
    Field(typed[0], "", LONGEST_NAME, typed.append).erase()
    assert typed == ["Ana " + FAMILY * 7, "Ana " + FAMILY * 6]
    context = driver.context
    context.save_profile(replace(context.profile, name=FAMILY * 7 + "a" + FAMILY))
    assert context.profile.name == FAMILY * 7 + "a"
    assert context.avatar_of(context.profile.id).initial == FAMILY
    assert text.wrapped(FAMILY * 3, "regular", 30, 10) == (FAMILY,) * 3


def test_a_name_that_does_not_fit_has_a_short_form(driver):
    canvas = driver.context.canvas
    for name, *forms in (
        ("Maximiliano de Habsburgo", "Maximiliano H.", "Maximiliano", "Maxim…"),
        ("Ana María López", "Ana María", "Ana L.", "Ana"),
        ("Guadalupe Ruiz 2", "Guadalupe 2", "Guad… 2"),
    ):
        for form in (name, *forms):
            assert fitting_name(canvas, theme.LABEL, canvas.width_of(form, theme.LABEL), name) == form


def test_the_rules_are_half_as_large_again(driver):
    driver.context.open(Rules, "malilla")
    usual = transcribe(driver.context.canvas, driver.top.draw)
    driver.context.change(large_text=True)
    large = transcribe(driver.context.canvas, driver.top.draw)
    assert sum(each.box.w for each in large) > 1.4 * sum(each.box.w for each in usual)


def test_large_text_grows_on_the_table(driver):
    driver.sit(GameSetup.of("spite", ("human", "easy", "easy"), seed=3), ("Ana",))
    driver.await_turn()
    usual = {each.words: each.box.w for each in transcribe(driver.context.canvas, driver.table.draw)}
    driver.context.change(large_text=True)
    large = {each.words: each.box.w for each in transcribe(driver.context.canvas, driver.table.draw)}
    assert all(large[words] > 1.2 * usual[words] for words in ("Ana", "Lupe", "Cleared 0"))


def test_high_contrast_lays_a_black_table_at_once_and_takes_it_away_again(driver):
    driver.sit(GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=3))
    driver.await_turn()
    driver.wait(5)
    before = pixels(driver.picture())
    driver.dt = 0  # Or someone would blink.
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
