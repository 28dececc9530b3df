"""Scramble's screens: taking seats, races of four and of two, a series' end, the replay and the lesson."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from random import Random

import pygame

from game.core.racing import Press
from game.core.rules import Budget
from game.modes.ordinary import OrdinaryGame
from game.records.setup import GameSetup, RaceSetup
from scenes.engine.devices import KEY_SETS, KeySet
from scenes.modes.scramble.table import RaceScene
from scenes.ui.page import EndPage
from tools.driver import Driver
from tools.prepared_games import reseated
from tools.virtual_pads import VirtualPad

_NAMES = ("Ana", "Maximiliano de Habsburgo", "Íñigo")
_LAST_CARDS = {
    "centre": [["AC"], [], [], []],
    "seats": [{"hand": ["2S", "9S", "KD"], "payoff": ["3S"]}, {"hand": ["2H", "9H"], "payoff": ["8H", "8D"]}],
}


def race_table(driver: Driver) -> RaceScene:
    return next(scene for scene in driver.context.stack.scenes if isinstance(scene, RaceScene))


def sit_down(driver: Driver, setup: GameSetup, names: tuple[str, ...] = _NAMES) -> RaceScene:
    """Go from the menu to a race's table."""
    driver.context.stack.unwind()
    driver.context.navigation.open(OrdinaryGame(driver.context.household, reseated(setup, names=names), True))
    driver.frames()
    return race_table(driver)


def await_start(driver: Driver) -> None:
    live = race_table(driver).live
    driver.until(lambda: live.race and not live.race.count)


def post_key(keys: KeySet, command: str) -> None:
    """Press and release the key of one half of the keyboard that sends a command, without letting a frame pass."""
    key = next(key for key, name in KEY_SETS[keys].items() if name == command)
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, key=key, mod=0))


def press_card(driver: Driver, seat: int, press: Press) -> None:
    """Put a seat's cursor on a card and press it with the seat's keys or the mouse, without letting a frame pass."""
    controls = race_table(driver).controls
    cursor = controls.cursors[seat]
    cursor.go_to_card(press)
    device = controls.devices[seat]
    if device == "wasd" or device == "arrows":
        post_key(device, "erase" if press.is_discard else "confirm")
        return
    for kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        driver.mouse(kind, cursor.cell.pose.centre, pygame.BUTTON_RIGHT if press.is_discard else pygame.BUTTON_LEFT)


def sensible_press(driver: Driver, seat: int) -> Press | None:
    """Return what Medium would press in a seat, unless that is resting."""
    live = race_table(driver).live
    view = live.view(seat)
    assert live.setup.race_rules
    if not view.legal:
        return None
    route = live.gestures.route(view, live.setup.race_rules.styles["medium"].choose(view, Random(0), Budget()).move)
    assert route
    return Press(route.source, route.card, is_discard=not live.gestures.is_play(route))


def race_for(driver: Driver, seconds: float, gap: float = 0.75) -> None:
    """Have everyone at the screen press a card at each gap, until that time has passed or the race is over."""
    table = race_table(driver)
    for _ in range(round(seconds / gap)):
        if table.live.turn is None:
            return
        for seat in table.controls.devices:
            if press := sensible_press(driver, seat):
                press_card(driver, seat, press)
        driver.wait(gap)


def await_page(driver: Driver) -> None:
    driver.until(lambda: isinstance(driver.top, EndPage) and driver.top.is_ready)


def scramble(driver: Driver) -> Iterator[str]:
    say = driver.context.say
    driver.context.navigation.race("spite", is_together=True)
    driver.frames()
    yield "scramble-lobby-empty"
    driver.key(pygame.K_w)
    with closing(VirtualPad(driver.frames)) as pad:
        pad.press("a")
        driver.press(say("scramble.add_phone"))
        driver.press(say("setup.a_bot"))
        yield "scramble-lobby"
    driver.press(say("button.rules"))
    yield "scramble-rules"

    table = sit_down(
        driver, GameSetup.of("spite", ("human", "human", "human", "hard"), seed=4).as_race([12, 8, 10, 10])
    )
    driver.key(pygame.K_w)
    driver.wait(2)
    yield "scramble-taking-seats"
    driver.key(pygame.K_UP)
    driver.click(table.layout.slot("mat", 2).box.center)
    driver.wait(1.25)
    yield "scramble-count"
    await_start(driver)
    race_for(driver, 21)
    yield "scramble-four"
    driver.key(pygame.K_ESCAPE)
    yield "scramble-paused"
    driver.press(say("button.controls"))
    yield "scramble-keys"


def scramble_series(driver: Driver) -> Iterator[str]:
    setup = GameSetup.of("spite", ("human", "human"), seed=1, start=_LAST_CARDS)
    table = sit_down(driver, replace(setup, race=RaceSetup((12, 8), (2, 1))))
    driver.key(pygame.K_w)
    driver.key(pygame.K_UP)
    await_start(driver)
    driver.wait(0.5)
    hands = [table.controls.cursors[seat].cells[1][0].place for seat in (0, 1)]
    table.controls.cursors[0].go_to_card(Press(hands[0], "KD"))
    driver.key(pygame.K_e)
    yield "scramble-aiming"
    press_card(driver, 0, Press(hands[0], "2S"))
    driver.frames()
    press_card(driver, 1, Press(hands[1], "2H"))
    driver.wait(0.25)
    yield "scramble-beaten"
    press_card(driver, 1, Press(hands[1], "9H", is_discard=True))
    driver.wait(0.75)
    yield "scramble-resting"
    race_for(driver, 3)
    driver.wait(1)
    yield "scramble-series-won"
    await_page(driver)
    yield "scramble-results"
    driver.press(driver.context.say("results.more"))
    driver.press(driver.context.say("button.watch"))
    driver.key(pygame.K_RETURN)
    driver.wait(1.75)
    yield "scramble-replay"


def scramble_lesson(driver: Driver) -> Iterator[str]:
    driver.context.navigation.race("spite", is_together=False)
    driver.frames()
    yield "scramble-lobby-alone"
    driver.press(driver.context.say("scramble.lesson"))
    await_start(driver)
    driver.wait(0.5)
    yield "scramble-lesson"
    cursor = race_table(driver).controls.cursors[0]
    for face in ("AS", "2H", "3S", "KD", "6D", "QC"):
        place = next(cell.place for cell, card in cursor.cards().items() if card.face == face)
        press_card(driver, 0, Press(place, face, is_discard=face == "QC"))
        driver.wait(0.5)
        if face == "6D":
            yield "scramble-lesson-discard"
    race_for(driver, 60)
    await_page(driver)
    yield "scramble-lesson-done"
