"""Each system's shortcuts, the keypad, and text that comes from an input method or the clipboard."""

import sys

import pygame
import pytest
from pygame import KMOD_LALT as ALT
from pygame import KMOD_LCTRL as CTRL
from pygame import KMOD_LGUI as CMD
from pygame import KMOD_LSHIFT as SHIFT
from pygame import Vector2

from game.household.profiles import Profile
from game.records.setup import GameSetup
from scenes.engine.inputs import Command, Devices
from scenes.sheets.profiles import ProfileEditor


def command(key, modifiers=0, is_typing=False):
    action = Devices(Vector2).read(pygame.Event(pygame.KEYDOWN, key=key, mod=modifiers), is_typing)
    return action.name if isinstance(action, Command) else action


@pytest.mark.parametrize(
    ("letter", "place", "modifiers", "name"),
    [
        ("ь", pygame.KSCAN_M, 0, "mute"),
        ("μ", pygame.KSCAN_M, 0, "mute"),
        ("я", pygame.KSCAN_Z, CTRL, "undo"),
        ("ю", pygame.KSCAN_PERIOD, 0, "read_next"),
        ("m", pygame.KSCAN_SEMICOLON, 0, "mute"),
        (",", pygame.KSCAN_M, 0, "read_previous"),
        ("é", pygame.KSCAN_2, 0, "2"),
        ("é", pygame.KSCAN_W, 0, None),
        (";", pygame.KSCAN_Z, 0, None),
    ],
)
def test_a_shortcut_follows_a_latin_letter_and_otherwise_the_keys_place(monkeypatch, letter, place, modifiers, name):
    monkeypatch.setattr(sys, "platform", "linux")
    event = pygame.Event(pygame.KEYDOWN, key=ord(letter), scancode=place, mod=modifiers)
    assert Devices(Vector2).read(event, is_typing=False) == (name and Command(name))
    assert modifiers or Devices(Vector2).read(event, is_typing=True) is None


@pytest.mark.parametrize(
    ("system", "chords"),
    [
        ("darwin", {(CMD, "z"): "undo", (CMD | SHIFT, "z"): "redo", (CMD | CTRL, "f"): "full_screen"}),
        *(
            (
                system,
                {
                    (CTRL, "z"): "undo",
                    (CTRL | SHIFT, "z"): "redo",
                    (CTRL, "y"): "redo",
                    (CTRL, "q"): "quit",
                    (ALT, "\r"): "full_screen",
                },
            )
            for system in ("win32", "linux")
        ),
    ],
)
def test_only_the_systems_own_chords_do_anything(monkeypatch, system, chords):
    monkeypatch.setattr(sys, "platform", system)
    every = [
        (held, key)
        for held in (CMD, CTRL, ALT, CMD | SHIFT, CTRL | SHIFT, ALT | SHIFT, CTRL | ALT, CMD | CTRL)
        for key in "abcdefghijklmnopqrstuvwxyz123456789 \t\r\x1b"
    ]
    assert {chord: name for chord in every if (name := command(ord(chord[1]), chord[0]))} == chords


def test_the_lock_keys_change_nothing():
    assert command(pygame.K_h, pygame.KMOD_CAPS | pygame.KMOD_NUM) == "hint"


def test_the_keypad_discards_and_types(driver):
    table = driver.sit(GameSetup.of("spite", ("human", "easy"), seed=3))
    driver.await_turn()
    driver.key(pygame.K_RIGHT)
    while not table.controls.hand_card:
        driver.key(pygame.K_TAB)
    driver.key(pygame.K_KP_3, mod=pygame.KMOD_NUM)
    assert any(move.startswith("hand:") and move.endswith("side:2") for move in driver.game.timeline.moves[-1:])
    assert command(pygame.K_KP_3, is_typing=True) is None


def test_text_is_taken_only_in_a_field_and_the_input_method_is_told_where_that_is(driver, monkeypatch):
    calls = []
    for name in ("start_text_input", "stop_text_input", "set_text_input_rect"):
        monkeypatch.setattr(pygame.key, name, lambda *box, name=name: calls.append(box[0] if box else name))
    driver.context.open(ProfileEditor, Profile("a"))
    driver.frames(3)
    field = driver.top.focused.rect
    assert calls[1:] == [
        pygame.Rect([round(each * 0.75) for each in field.topleft], Vector2(field.size) * 0.75),
        "start_text_input",
    ]
    driver.key(pygame.K_TAB)
    assert calls[3:] == ["stop_text_input"]


def test_what_is_being_composed_shows_and_is_kept_only_once_it_is_chosen(driver, words):
    driver.context.open(ProfileEditor, Profile("a", "Li "))
    driver.frames(3)
    pygame.event.post(pygame.Event(pygame.TEXTEDITING, text="ming", start=4, length=0))
    assert "Li ming" in words()
    assert driver.top.focused.text == "Li "
    pygame.event.post(pygame.Event(pygame.TEXTINPUT, text="明"))
    assert "Li 明" in words()


def test_a_name_can_be_pasted(driver, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "Ana\nMaría")
    driver.context.open(ProfileEditor, Profile("a"))
    driver.key(pygame.K_v, mod=CMD if sys.platform == "darwin" else CTRL)
    assert driver.top.focused.text == "Ana María"
