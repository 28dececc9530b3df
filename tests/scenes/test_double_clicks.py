"""The rest of a double click, or of a double press, never works a button that has just replaced another."""

from functools import partial

import pygame
import pytest
from pygame import Vector2

from game.records.setup import GameSetup
from scenes.ui.layout import Column
from scenes.ui.page import Page
from scenes.ui.widgets import Button, Choice
from tests.scenes import test_pads
from tools.prepared_games import played, store
from tools.tours.history import open_history
from tools.tours.puzzles import await_the_person, fail, guide_of
from tools.virtual_pads import VirtualPad

plug = test_pads.plug
SPITE = GameSetup.of("spite", ("human", "easy"), seed=3)


@pytest.fixture(autouse=True)
def quick_frames(driver):
    driver.dt = 0.1


def clicks(driver, at, count=2, gap=0):
    """Click several times with an unsteady hand, and never wait for the game to be ready."""
    for i in range(count):
        for kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            driver.mouse(kind, Vector2(at) + (2 * (i % 2), 0))
        driver.frames()
        driver.wait(gap)


def presses(driver, key, count=2):
    for _ in range(count):
        driver.hold(key)
    driver.hold(key, is_down=False)


def labelled(page, label):
    return next(widget.rect.center for widget in page.widgets if getattr(widget, "label", None) == label)


class Rows(Page):
    """Lists rows that look alike. A press deletes one, and the rest move up."""

    is_tall = True

    def __init__(self, context):
        self.rows = [1, 2, 3, 4]
        super().__init__(context)

    def content(self):
        return Column(*(Button("Delete", partial(self.delete, row), "main") for row in self.rows))

    def footer(self):
        return None

    def delete(self, row):
        self.rows.remove(row)
        self.refresh()


@pytest.fixture
def rows(driver):
    driver.context.open(Rows)
    return driver.top


def open_puzzle(driver, game="spite"):
    driver.context.navigation.puzzles(game)
    driver.wait(1)
    driver.key(pygame.K_RETURN)
    await_the_person(driver)
    driver.wait(1)
    return guide_of(driver)


@pytest.mark.parametrize("game", ["spite", "malilla"])
@pytest.mark.parametrize("by", ["click", "slow click", "triple click", "key", "pad"])
def test_a_nudge_asked_for_twice_over_does_not_show_the_card(driver, plug, game, by):
    guide = open_puzzle(driver, game)
    at = labelled(guide.panel, "Nudge")
    {
        "click": lambda: clicks(driver, at),
        "slow click": lambda: clicks(driver, at, gap=0.3),
        "triple click": lambda: clicks(driver, at, 3, gap=0.2),
        "key": lambda: presses(driver, pygame.K_h),
        "pad": lambda: VirtualPad.press(plug(), "x", "x"),
    }[by]()
    assert labelled(guide.panel, "Which card?") == at
    assert guide.pointed_out() is None
    driver.wait(1)
    clicks(driver, at, 1)
    assert guide.pointed_out() is not None


@pytest.mark.parametrize("by", ["click", "enter", "space", "pad"])
def test_the_row_that_moves_up_is_not_deleted_too(driver, plug, rows, by):
    twice = {
        "click": lambda: clicks(driver, rows.widgets[0].rect.center),
        "enter": lambda: presses(driver, pygame.K_RETURN),
        "space": lambda: presses(driver, pygame.K_SPACE),
        "pad": partial(VirtualPad.press, plug(), "a", "a"),
    }[by]
    twice()
    assert rows.rows == [2, 3, 4]
    driver.wait(1)
    twice()
    assert rows.rows == [3, 4]


def test_a_press_on_another_pad_is_no_repeat(plug, rows):
    for pad in (plug(), plug()):
        VirtualPad.press(pad, "a")
    assert rows.rows == [3, 4]


def test_a_held_enter_presses_once(driver, rows):
    for _ in range(20):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0))
        driver.wait(0.5)
    assert rows.rows == [2, 3, 4]


def test_a_button_that_is_replaced_while_it_is_held_down_presses_nothing(driver, rows):
    at = rows.widgets[0].rect.center
    driver.mouse(pygame.MOUSEBUTTONDOWN, at)
    driver.frames()
    rows.delete(1)
    driver.mouse(pygame.MOUSEBUTTONUP, at)
    driver.frames()
    assert rows.rows == [2, 3, 4]


def test_a_quick_press_elsewhere_or_after_an_arrow_is_meant(driver, rows):
    clicks(driver, rows.widgets[2].rect.center, 1)
    clicks(driver, rows.widgets[0].rect.center, 1)
    assert rows.rows == [2, 4]
    rows.rows = [1, 2, 3, 4]
    rows.refresh()
    rows.focus_on(rows.widgets[0])
    for key in (pygame.K_RETURN, pygame.K_DOWN, pygame.K_RETURN):
        driver.hold(key)
    assert rows.rows == [2, 4]


def test_the_driver_waits_for_a_button_that_has_just_come(driver, rows):
    driver.press("Delete")
    driver.press("Delete")
    assert rows.rows == [3, 4]


def from_the_menu(*labels):
    def reach(driver):
        for label in labels:
            driver.press(label)
        return driver.top

    return reach


def history(driver):
    open_history(driver, "everybody")
    return driver.top


def saved_game(driver):
    return from_the_menu(history(driver).focused.label)(driver)


def viewer(driver):
    saved_game(driver)
    return from_the_menu(driver.context.say("button.watch"))(driver)


def deletion(driver):
    saved_game(driver)
    return from_the_menu(driver.context.say("history.delete_yes"))(driver)


def pause_menu(driver):
    driver.sit(SPITE)
    driver.play_out(moves=1)
    driver.key(pygame.K_ESCAPE)
    return driver.top


def failed_puzzle(driver):
    guide = open_puzzle(driver)
    fail(driver)
    return guide.panel


SCREENS = {
    "menu": from_the_menu(),
    "family": from_the_menu("Play the family"),
    "learn": from_the_menu("Learn"),
    "set-up": from_the_menu("Play the family", "Set up"),
    "together": from_the_menu("Play together"),
    "settings": from_the_menu("Settings"),
    "profiles": from_the_menu("Player 1"),
    "arcade": from_the_menu("Arcade"),
    "today": from_the_menu("Today and puzzles"),
    "history": history,
    "saved game": saved_game,
    "deletion": deletion,
    "viewer": viewer,
    "pause": pause_menu,
    "puzzle": lambda driver: open_puzzle(driver).panel,
    "failed puzzle": failed_puzzle,
}


@pytest.fixture
def saves(driver):
    records = [played(GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=seed)) for seed in (18, 19)]
    store(driver.context.household.games.folder, records)


@pytest.fixture
def fired(monkeypatch):
    """The labels of the buttons whose actions have been run, anywhere."""
    labels = []

    class Watched(partial):
        def __call__(self):
            labels.append(self.label)
            return super().__call__()

    def watch(button, name, value):
        if name == "action":
            value = Watched(value)
            value.label = button.label
        object.__setattr__(button, name, value)

    monkeypatch.setattr(Button, "__setattr__", watch)
    return labels


@pytest.mark.parametrize(
    "screen",
    [name if name in ("deletion", "puzzle") else pytest.param(name, marks=pytest.mark.slow) for name in SCREENS],
)
@pytest.mark.parametrize("by", ["click", "enter"])
def test_no_double_press_on_a_screen_works_two_different_buttons(driver, saves, fired, monkeypatch, screen, by):
    monkeypatch.setattr(driver.context.stack, "draw", lambda canvas: None)
    settings = driver.context.settings

    def reach():
        driver.context.stack.unwind()
        driver.context.change(**vars(settings))
        page = SCREENS[screen](driver)
        driver.wait(1)
        return page

    tried = 0
    for index in range(len(reach().widgets)):
        widgets = reach().widgets
        if index >= len(widgets) or not isinstance(button := widgets[index], Button) or button.label == "Quit":
            continue
        fired.clear()
        if by == "click":
            clicks(driver, button.rect.center)
        else:
            driver.point(button.rect.center)
            if screen == "puzzle":
                driver.key(pygame.K_ESCAPE)
            presses(driver, pygame.K_RETURN)
        assert set(fired) == {button.label}
        tried += 1
    assert tried


@pytest.mark.parametrize("screen", ["settings", "history", "viewer"])
def test_every_stepper_takes_quick_clicks(driver, saves, monkeypatch, screen):
    page = SCREENS[screen](driver)
    steps = []
    step = Choice.step
    monkeypatch.setattr(Choice, "step", lambda choice, by: steps.append(by) or step(choice, by))
    choices = [widget for widget in page.widgets if type(widget) is Choice]
    for choice in choices:
        driver.wait(1)
        clicks(driver, choice.value_box.move(-14, 0).midright, 3)
    assert steps == [1] * 3 * len(choices) != []


def test_the_viewer_steps_as_quickly_as_it_is_pressed(driver, saves):
    page = viewer(driver)
    driver.wait(1)
    clicks(driver, labelled(page, driver.context.say("viewer.forward")), 4)
    assert page.index == 4
    presses(driver, pygame.K_RETURN, 3)
    assert page.index == 7


def test_undo_takes_quick_clicks(driver):
    table = driver.sit(SPITE)
    lengths = []
    for _ in range(4):
        driver.await_turn()
        lengths.append(len(driver.game.timeline))
        driver.make(driver.good_move())
    driver.await_turn()
    clicks(driver, table.buttons.showing()["undo"].rect.center, 3)
    assert len(driver.game.timeline) == lengths[1]


def test_a_tool_that_moves_into_the_place_of_redo_is_not_pressed(driver, fired):
    table = driver.sit(SPITE)
    driver.play_out(moves=1)
    driver.await_turn()
    driver.key(pygame.K_z)
    driver.wait(1)
    hand = table.layout.own_hand
    driver.drag(hand.center, hand.move(-10, 0).midright)  # Sort shows once the hand is out of order.
    driver.wait(1)
    redo = table.buttons.showing()["redo"]
    fired.clear()
    clicks(driver, redo.rect.center)
    assert table.buttons.showing()["sort"].rect == redo.rect
    assert fired == [redo.label]


def test_a_card_tapped_twice_is_played(driver):
    table = driver.sit(GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=18))
    driver.await_turn()
    driver.wait(1)
    move = driver.good_move()
    before = len(driver.game.timeline)
    clicks(driver, driver.grip(table.layout.gestures.route(table.client.view, move)))
    assert driver.game.timeline.moves[before] == move
