"""One pad: its buttons and sticks, the pages, and what the screen shows for it."""

import pygame
import pytest
from pygame._sdl2 import controller

from game.records.setup import GameSetup
from scenes.engine import glyphs
from scenes.engine.inputs import Command
from scenes.engine.pads import Pads, library
from scenes.engine.stack import Scene
from scenes.engine.text import font
from scenes.menu.main_menu import Menu
from scenes.sheets.pad_keyboard import ALPHABETS, Keyboard
from scenes.ui.page import Page
from scenes.ui.widgets import Field
from tools.driver import Driver
from tools.pad_player import PadPlayer


@pytest.fixture
def plug(driver):
    pads = []
    yield lambda model="xbox": pads.append(PadPlayer(driver, model)) or pads[-1]
    for pad in pads:
        pad.close()


@pytest.fixture
def heard(driver):
    """The commands that reach the top scene."""
    names = []

    class Listener(Scene):
        def handle(self, action):
            names.append(action.name if isinstance(action, Command) else action)

    driver.context.stack.push(Listener())
    driver.dt = 0.01
    return names


class Form(Page):
    """One field, which keeps only what `accept` lets through."""

    def __init__(self, context, accept=str, **field):
        self.text = ""
        self._accept = accept
        self._field = {"longest": 20} | field
        super().__init__(context)

    def content(self):
        return Field(self.text, "", change=self._change, **self._field)

    def footer(self):
        return None

    def _change(self, text):
        self.text = self._accept(text)
        self.refresh()


def test_a_pad_sends_the_keyboards_commands(plug, heard):
    plug().press("left", "a", "b", "x", "y", "lb", "rb", "lt", "r3", "rt", "back", "start")
    assert " ".join(heard) == "left confirm cancel hint last_trick previous next undo redo peek peek_end log pause"


def test_a_stick_has_a_dead_zone_and_a_trembling_thumb_presses_once(plug, heard):
    pad = plug()
    for x, y in ((0.3, -0.3), (0, 0), (0.6, 0.1), (0.5, 0.1), (0.6, 0.65), (0, 0), (0.1, -0.9), (0, 0)):
        pad.tilt(x, y)
    pad.tilt(0, 1, is_right=True)
    assert heard == ["right", "up", "page_down"]


def test_a_held_direction_repeats_after_a_while_and_a_held_confirm_never(driver, plug, heard):
    pad = plug()
    pad.hold("down")
    driver.wait(0.3)
    assert heard == ["down"]
    driver.wait(0.35)
    pad.release("down")
    pad.hold("a")
    driver.wait(1)
    assert heard == ["down"] * 4 + ["confirm"]


def test_unplugging_lets_go_of_everything(driver, plug, heard):
    pad = plug()
    pad.hold("rt")
    pad.hold("up")
    pad.unplug()
    driver.wait(1)
    assert heard == ["peek", "up", "peek_end"]


def test_a_pad_that_cannot_rumble_is_named_in_the_log_once_and_its_mode_is_left_alone(driver, plug, home):
    plug("playstation").can_rumble = False
    plug("xbox")
    for pad in [*driver.context.pads.plugged.values()] * 2:
        pad.rumble()
    [line] = (home / "sobremesa.log").read_text(encoding="utf-8").splitlines()
    assert "PS5 Controller can't rumble" in line
    assert not any(library().SDL_GetHintBoolean(f"SDL_JOYSTICK_HIDAPI_PS{n}_RUMBLE".encode(), 0) for n in (4, 5))


def test_a_drifting_stick_draws_nothing(driver, plug, monkeypatch):
    pad = plug()
    drawn = []
    driver.wait(2)
    monkeypatch.setattr(driver.context.stack, "draw", drawn.append)
    for x in (0.1, 0.2, 0.05):
        pad.tilt(x, 0)
    assert not drawn


def test_the_game_goes_on_when_the_controller_layer_fails(monkeypatch):
    def fail():
        raise pygame.error("no joysticks here")

    monkeypatch.setattr(controller, "init", fail)
    driver = Driver((960, 540))
    try:
        driver.key(pygame.K_RETURN)
        assert not isinstance(driver.top, Menu)
    finally:
        driver.close()


def test_a_pad_that_was_plugged_in_before_the_launch_works(driver, plug, heard):
    pad = plug()
    driver.context.pads.close()
    driver.context.pads = Pads()
    driver.frames()
    pad.press("a")
    assert heard == ["confirm"]


def test_the_prompts_show_only_while_a_pad_is_in_use(driver, plug, words):
    pad = plug()
    assert "Choose" not in words()
    pad.press("right")
    assert "Choose" in words()
    driver.point((5, 5))
    assert "Choose" not in words()


@pytest.mark.parametrize(
    ("make", "marks"),
    [("xbox", {"A", "LB", "RT"}), ("playstation", {"L1", "R2", "Options"}), ("nintendo", {"L", "ZR"})],
)
def test_the_sheet_of_controls_shows_the_pads_own_buttons_and_no_keys(driver, plug, words, make, marks):
    driver.sit(GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=1))
    pad = plug(make)
    pad.press("start")
    pad.choose("Controls")
    assert marks <= set(words())
    assert "Esc" not in words()
    pad.choose("Mouse and keyboard")
    assert "Esc" in words()


def test_a_name_is_typed_in_any_of_the_alphabets(driver, plug):
    driver.context.stack.push(form := Form(driver.context))
    driver.dt = 0.01
    pad = plug()
    pad.press("a")
    pad.type("Íñigo 2 ЖçX")
    pad.press("x", "start")
    assert (driver.top, form.text) == (form, "Íñigo 2 Жç")


def test_each_word_of_a_name_begins_with_a_capital(driver, plug):
    driver.context.stack.push(form := Form(driver.context))
    plug().press("a", "a", "a", "y", "a")
    assert form.text == "Aa A"


def test_a_number_gets_only_digits_and_its_field_has_the_last_word(driver, plug):
    driver.context.stack.push(form := Form(driver.context, lambda text: text.lstrip("0"), longest=3, is_numeric=True))
    pad = plug()
    pad.press("a")
    assert isinstance(driver.top, Keyboard)
    assert "".join(key.label for key in driver.top.widgets) == "1234567890EraseDone"
    pad.type("09075")
    assert form.text == "907"


def test_the_typeface_has_every_letter_of_the_keyboard():
    letters = "".join(row for rows in ALPHABETS.values() for row in rows)
    assert None not in font("bold", 20).metrics(letters + letters.upper())


def test_directions_share_a_glyph_and_a_command_with_no_button_has_none():
    assert glyphs.controls_for("left right previous next page_up page_down") == [
        "left right",
        "r_up r_down",
        "lb",
        "rb",
    ]
    assert glyphs.controls_for("rules") == []


@pytest.mark.parametrize(("game", "seats"), [("malilla", 4), *(("spite", seats) for seats in range(2, 7))])
def test_the_prompts_cover_no_card(driver, game, seats):
    table = driver.sit(GameSetup.of(game, ("human", *["easy"] * (seats - 1)), seed=1))
    driver.context.change(speed="instant")
    driver.until(lambda: table.client.animator.is_idle)
    lowest = max(
        card.home.centre.y + pygame.Vector2(side * card.home.rect.w, card.home.height).rotate(card.home.angle).y / 2
        for pile in table.client.piles.sprites.values()
        for card in pile
        for side in (-1, 1)
    )
    assert lowest <= driver.context.canvas.bounds.bottom - glyphs.STRIP_HEIGHT
