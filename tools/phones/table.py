"""A table with phone seats, served on loopback."""

import time
from collections.abc import Callable
from random import Random

from game.core.rules import Gestures, Move, View
from game.records.setup import GameSetup
from game.registry import advise
from scenes.cards.phone_panels import pile_name
from scenes.phones.gestures import Gesture
from scenes.phones.lobby import PhoneLobby
from scenes.table.scene import TableScene
from tools.driver import Driver

LOOPBACK = "127.0.0.1"
PATIENCE = 60


def sit(driver: Driver, setup: GameSetup) -> TableScene:
    driver.context.phones_host = LOOPBACK
    table = driver.sit(setup)
    driver.frames()
    return table


def lobby(driver: Driver) -> PhoneLobby:
    assert driver.app.navigator.phones
    return driver.app.navigator.phones.lobby


def address(driver: Driver, seat: int) -> str:
    server = lobby(driver).server
    assert server
    return server.address(seat)


def until(is_so: Callable[[], object], meanwhile: Callable[[], object] = lambda: None) -> None:
    """Wait for a condition in real time, in which phones answer, however long the driver's frames are."""
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting after {PATIENCE} seconds")
        meanwhile()
        time.sleep(0.001)


def gesture(gestures: Gestures, view: View, move: Move, revision: int = 0) -> Gesture:
    route = gestures.route(view, move)
    return (
        Gesture(revision, pile_name(route.source), route.card, pile_name(route.target)) if route else Gesture(revision)
    )


def good_gesture(driver: Driver) -> Gesture:
    """Return a sensible gesture for whoever is to play."""
    live = driver.table.live
    view = live.view(live.turn)
    return gesture(live.gestures, view, advise(live.rules, "medium", view, Random(0)).move)
