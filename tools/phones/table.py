"""A table with phone seats, served on loopback."""

import time
from collections.abc import Callable
from random import Random

from game.catalog import advise
from game.rules import Move, View
from game.sitting import Sitting
from scenes.boards.board import Board
from scenes.phones.gestures import Gesture, pile_name
from scenes.phones.reception import Reception
from scenes.table.game_table import GameTable
from tools.driver import Driver

LOOPBACK = "127.0.0.1"
PATIENCE = 60


def sit(driver: Driver, sitting: Sitting) -> GameTable:
    driver.room.phones_host = LOOPBACK
    table = driver.sit(sitting)
    driver.frames()
    return table


def reception(driver: Driver) -> Reception:
    table = driver.table
    assert isinstance(table, GameTable) and table.phones
    return table.phones.reception


def address(driver: Driver, seat: int) -> str:
    server = reception(driver).server
    assert server
    return server.address(seat)


def until(is_so: Callable[[], object], meanwhile: Callable[[], object] = lambda: None) -> None:
    """Phones answer in real time, however long the driver's frames are."""
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting after {PATIENCE} seconds")
        meanwhile()
        time.sleep(0.001)


def gesture(board: Board, view: View, move: Move, edition: int = 0) -> Gesture:
    route = board.route(view, move)
    return Gesture(edition, pile_name(route.source), route.card, pile_name(route.target)) if route else Gesture(edition)


def good_gesture(driver: Driver) -> Gesture:
    """For whoever is to play."""
    turns = driver.table.play.turns
    view = turns.view(turns.turn)
    return gesture(driver.table.board, view, advise(turns.game, "medium", view, Random(0)).move)
