"""Drawing, resizing and the window's surroundings."""

import subprocess
import sys
import tomllib
from contextlib import closing
from dataclasses import replace

import pygame
import pytest

from game.core.files import ASSETS, CODE
from game.core.phrases import LANGUAGES, catalogue
from game.records.settings import Settings, SettingsFile, WindowPlace
from game.records.setup import GameSetup
from scenes.app.window import App
from scenes.engine import backdrop, pictures, shapes
from scenes.engine.canvas import Canvas
from scenes.engine.pictures import PictureCache
from scenes.menu.main_menu import Menu
from scenes.table.pause import PauseMenu
from scenes.ui.context import AppContext
from tests.support import outside_bot
from tools.driver import Driver
from tools.pad_player import PadPlayer
from tools.prepared_games import sweeping_win


def pixels(driver):
    return pygame.image.tobytes(driver.picture(), "RGB")


@pytest.mark.slow
@pytest.mark.parametrize(("game", "players"), [("spite", "human medium human"), ("malilla", "human easy easy easy")])
def test_repainting_only_what_changed_gives_the_same_pixels_as_repainting_everything(driver, game, players):
    frames = []

    def compare():
        frames.append(1)
        if len(frames) % 5 == 0:
            partly = pixels(driver)
            driver.app.repaint()
            driver.context.stack.draw(driver.context.canvas)
            driver.context.canvas.paint(driver.app.window.get_surface())
            assert pixels(driver) == partly

    driver.after_frame = compare
    driver.dt = 0.07
    driver.sit(GameSetup.of(game, tuple(players.split()), seed=4))
    driver.play_out("drag", moves=11)
    assert len(frames) > 200


def test_nothing_but_a_blink_is_drawn_while_a_person_thinks(driver, monkeypatch):
    driver.sit(sweeping_win())
    driver.await_turn()
    driver.wait(5)
    drawn = []
    monkeypatch.setattr(driver.table, "draw", drawn.append)
    driver.frames(100)
    assert len(drawn) <= 2 * 5  # The family blink, and each blink is two frames.
    driver.context.change(reduced_motion=True)
    driver.frames(2)
    drawn.clear()
    driver.frames(100)
    assert not drawn


@pytest.mark.bots_in_real_time
def test_the_window_resizes_and_closes_while_a_bot_thinks(driver, tmp_path):
    client = driver.sit(GameSetup.of("spite", (outside_bot(tmp_path, "time.sleep(99)"),) * 2, seed=1)).client
    for size in ((320, 240), (1700, 500), (500, 900), (1281, 721)):
        driver.resize(size)
        assert driver.picture().size == size
        assert all(
            driver.context.canvas.bounds.contains(s.home.rect) for pile in client.piles.sprites.values() for s in pile
        )
    pygame.event.post(pygame.Event(pygame.QUIT))
    driver.frames()
    assert not driver.app.is_running


@pytest.mark.parametrize("size", [(400, 700), (2100, 600)])
def test_cards_are_hit_where_they_are_drawn_in_any_shape_of_window(driver, size):
    client = driver.sit(sweeping_win()).client
    driver.await_turn()
    driver.resize(size)
    driver.make("KC")
    assert "KC" not in client.view.hand


def test_on_a_high_dpi_screen_it_draws_in_pixels_and_points_in_points(driver):
    class Retina:
        size = (960, 540)
        surface = pygame.Surface((1920, 1080))
        destroy = driver.app.window.destroy

        def get_surface(self):
            return self.surface

        def flip(self):
            pass

    driver.app.window = Retina()
    driver.frames()
    assert driver.context.canvas.scale == 1.5
    x, y = next(button for button in driver.top.widgets if button.label == "Play the family").rect.center
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.Event(kind, pos=(x * 0.75, y * 0.75), button=1))
    driver.frames()
    assert driver.top is not driver.context.stack.scenes[0]


def test_f11_goes_full_screen_and_back(driver):
    driver.key(pygame.K_F11)
    assert driver.picture().size == pygame.display.get_desktop_sizes()[0]
    driver.key(pygame.K_F11)
    assert driver.picture().size == (960, 540)


def test_with_no_sound_card_a_game_is_played_in_silence(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    with closing(Driver((640, 360), speed="instant", dt=1)) as driver:
        driver.sit(sweeping_win())
        driver.play_out()
        assert (driver.top.outcome.winners, pygame.mixer.get_init()) == ((0, 2), None)


def post(driver, kind):
    pygame.event.post(pygame.Event(kind))
    driver.frames()


def test_a_timed_game_pauses_when_another_window_takes_the_focus(driver):
    table = driver.sit(replace(sweeping_win(), clock="blitz"))
    driver.await_turn()
    left = list(table.live.clocks.left)
    post(driver, pygame.WINDOWFOCUSLOST)
    driver.wait(10)
    assert isinstance(driver.top, PauseMenu) and list(table.live.clocks.left) == left
    post(driver, pygame.WINDOWFOCUSGAINED)
    driver.key(pygame.K_ESCAPE)
    driver.wait(1)
    assert driver.top is table


def test_a_game_with_no_clock_goes_on_without_the_focus(driver):
    table = driver.sit(sweeping_win())
    driver.await_turn()
    post(driver, pygame.WINDOWFOCUSLOST)
    assert driver.top is table


def test_a_timed_game_goes_on_without_the_focus_for_someone_with_a_pad(driver):
    table = driver.sit(replace(sweeping_win(), clock="blitz"))
    driver.await_turn()
    with closing(PadPlayer(driver, "xbox")) as pad:
        pad.press("right")
        post(driver, pygame.WINDOWFOCUSLOST)
        assert driver.top is table


def test_a_minimised_window_is_silent(driver, monkeypatch):
    silenced = []
    monkeypatch.setattr(driver.context.audio, "set_silenced", silenced.append)
    post(driver, pygame.WINDOWMINIMIZED)
    assert silenced == [True]
    post(driver, pygame.WINDOWRESTORED)
    assert silenced == [True, False]


def test_the_screen_stays_awake_only_while_a_game_is_being_played(driver):
    may_sleep = pygame.display.get_allow_screensaver
    assert may_sleep()
    driver.sit(sweeping_win())
    driver.await_turn()
    assert not may_sleep()
    driver.key(pygame.K_ESCAPE)
    assert may_sleep()
    driver.key(pygame.K_ESCAPE)
    assert not may_sleep()
    driver.play_out()
    assert may_sleep()


@pytest.mark.parametrize("rest", [0.4, 0.5])
def test_a_worn_stick_does_not_repeat_until_it_is_pushed_again(driver, monkeypatch, rest):
    heard = []
    monkeypatch.setattr(driver.top, "handle", heard.append)
    driver.dt = 0.05
    with closing(PadPlayer(driver, "xbox")) as pad:
        pad.tilt(1, 0)
        pad.tilt(rest, 0)
        driver.wait(3)
        assert len(heard) == 1
        pad.tilt(1, 0)
        driver.wait(1)
        assert len(heard) > 3


def test_the_icon_is_large_enough_for_the_dock_on_macos(monkeypatch):
    icons = []
    pygame.display.init()
    context = AppContext()
    with monkeypatch.context() as patch:
        patch.setattr(pygame, "Window", type("Window", (pygame.Window,), {"set_icon": staticmethod(icons.append)}))
        patch.setattr(sys, "platform", "darwin")
        app = App(context, (640, 360))
    app.close()
    assert [icon.size for icon in icons] == [(512, 512)]


def test_a_cache_forgets_its_oldest_pictures_when_full():
    picture = PictureCache(windows=1)(lambda number: pygame.Surface((1280, 300)))
    first = picture(1)
    second = picture(2)
    assert picture(1) is first
    picture(3)
    assert (picture(1) is first, picture(2) is second) == (True, False)


def test_pictures_load_in_the_screens_pixel_format():
    svg = '<svg width="4" height="4"><rect width="4" height="4" fill="#102030"/></svg>'
    picture = pictures.from_svg(svg, (4, 4))
    assert (picture.get_masks()[0], picture.get_at((1, 1))) == (0xFF0000, (16, 32, 48, 255))


def reopened(change=lambda window: None):
    """Open the game as the menu does, let a person change its window, and return that window's size and place."""
    pygame.display.init()
    context = AppContext()
    with closing(App(context)) as app:
        context.stack.push(Menu(context))
        change(app.window)
        for _ in range(4):
            app.frame(0.2)
        return app.window.size, app.window.position


def move(window):
    window.size = (700, 500)
    window.position = (40, 60)
    pygame.event.post(pygame.Event(pygame.WINDOWMOVED))


def test_the_window_opens_where_it_was_left_but_not_as_it_was_in_full_screen(home):
    reopened()
    assert not (home / "settings.json").exists()
    reopened(move)
    assert reopened() == ((700, 500), (40, 60))
    for _ in range(2):
        reopened(lambda window: pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_F11, mod=0)))
    assert SettingsFile().load()[0].window.size == (700, 500)


@pytest.mark.parametrize(
    ("position", "size", "other_displays", "keeps_size"),
    [
        ((1500, 60), (700, 500), ((1920, 1080),), True),
        ((-32000, -32000), (700, 500), (), True),
        ((9, 9), (9000, 9000), (), False),
    ],
    ids=["a display has gone", "out of sight", "too large"],
)
def test_a_place_that_is_no_longer_in_sight_is_not_used(position, size, other_displays, keeps_size):
    usual_size, _ = reopened()
    desktops = (*pygame.display.get_desktop_sizes(), *other_displays)
    SettingsFile().save(Settings(window=WindowPlace(position, size, desktops)))
    new_size, new_position = reopened()
    assert new_size == (size if keeps_size else usual_size)
    assert new_position != position


def test_the_menu_is_drawn_before_numpy_or_a_table_is_imported():
    program = """
import os, sys, pygame, scenes.cli
class Window(pygame.Window):
    def flip(self):
        print(*sys.modules, flush=True)
        os._exit(0)
pygame.Window = Window
scenes.cli.main([])
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=CODE, capture_output=True, text=True, timeout=60)
    imported = set(done.stdout.split())
    assert "scenes.menu.main_menu" in imported, done.stderr
    assert not imported & {"numpy", "filelock", "scenes.table.scene"}


def test_a_table_opens_on_a_cloth_that_was_painted_while_the_menu_stood_still(driver, monkeypatch):
    driver.frames(25)
    monkeypatch.setattr(backdrop, "_paint", lambda *_: pytest.fail("the cloth was painted again"))
    table = driver.sit(GameSetup.of("spite", ("human", "easy", "easy"), seed=1))
    driver.frames()
    assert driver.top is table


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_text_that_is_read_a_section_at_a_time_is_that_of_the_whole_files(language):
    files = [tomllib.loads(path.read_text(encoding="utf-8")) for path in (ASSETS / "text" / language).glob("*.toml")]
    whole = {f"{name}.{key}": text for file in files for name, texts in file.items() for key, text in texts.items()}
    assert catalogue(language) == whole


@pytest.mark.parametrize("height", [30, 190, 205, 351, 700])
def test_a_tall_box_and_its_shadow_have_the_pixels_of_whole_pictures(height):
    rect = pygame.FRect(101, 8, 300, height)
    banded, whole = Canvas((1280, 720)), Canvas((1280, 720))
    banded.shadow(rect, 14, 18)
    banded.box(rect, "#FBF4E4C0", 18, "#204060", 3)
    whole.put(shapes.glow((300, height), 18, 14, "#000000B0"), rect.move(0, 14 / 3).center)
    whole.put(shapes.rounded((300, height), 18, "#FBF4E4C0", "#204060", 3), rect.center)
    pictures = []
    for canvas in (banded, whole):
        surface = pygame.Surface(canvas.pixels, 0, 32)
        surface.fill("green")
        canvas.paint(surface)
        pictures.append(pygame.image.tobytes(surface, "RGB"))
    assert pictures[0] == pictures[1]
