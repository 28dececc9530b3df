"""A table with phone seats, served on loopback."""

import json
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from random import Random
from typing import Any
from urllib.parse import urlsplit

from game.core.rules import Gestures, Move, View
from game.modes.ordinary import OrdinaryGame
from game.records.record import Record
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


def resume(driver: Driver, record: Record) -> TableScene:
    """Save a game that is under way, and continue it."""
    driver.context.phones_host = LOOPBACK
    driver.context.stack.unwind()
    household = driver.context.household
    household.games.write(path := household.games.path_for(record), record)
    assert driver.app.navigator.open(OrdinaryGame(household, path))
    table = driver.table
    driver.frames()
    return table


def lobby(driver: Driver) -> PhoneLobby:
    assert driver.app.navigator.phones
    return driver.app.navigator.phones.lobby


def address(driver: Driver, seat: int) -> str:
    server = lobby(driver).server
    assert server
    return server.address(lobby(driver).tokens[seat])


def shared_address(driver: Driver) -> str:
    server = lobby(driver).server
    assert server
    return server.address(server.shared_token)


def until(is_so: Callable[[], object], meanwhile: Callable[[], object] = lambda: None) -> None:
    """Wait for a condition in real time, in which phones answer, however long the driver's frames are."""
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting after {PATIENCE} seconds")
        meanwhile()
        time.sleep(0.001)


def post(url: str, message: object = None, **headers: str) -> tuple[int, Any]:
    """Post as the table's own page would. Return the status, and the reply's JSON if it has any."""
    _, site, path, query, _ = urlsplit(url)
    body = None if message is None else json.dumps(message)
    with closing(HTTPConnection(site, timeout=PATIENCE)) as connection:
        connection.request("POST", f"{path}?{query}", body, {"Origin": f"http://{site}"} | headers)
        response = connection.getresponse()
        text = response.read().decode()
        return response.status, json.loads(text) if "json" in response.getheader("Content-Type", "") else text


def ask(driver: Driver, route: str, *messages: object, **headers: str) -> list[Any]:
    """Put the join page's questions to the table, all at once, and return the replies."""
    with ThreadPoolExecutor() as pool:
        asked = [pool.submit(post, f"{shared_address(driver)}/{route}", message, **headers) for message in messages]
        until(lambda: all(each.done() for each in asked), lambda: driver.app.frame(0))
    return [each.result()[1] for each in asked]


def gesture(gestures: Gestures, view: View, move: Move, revision: int = 0) -> Gesture:
    route = gestures.route(view, move)
    return (
        Gesture(revision, pile_name(route.source), route.card, pile_name(route.target)) if route else Gesture(revision)
    )


def good_gesture(driver: Driver) -> Gesture:
    """Return a sensible gesture for whoever is to play."""
    live = driver.game
    view = live.view(live.turn)
    return gesture(live.gestures, view, advise(live.rules, "medium", view, Random(0)).move)
