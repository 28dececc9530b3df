"""The table's side of playing by phone, on loopback."""

from collections.abc import Iterator
from contextlib import closing

import pygame

from game.household.profiles import FACES
from game.records.setup import GameSetup
from tools.driver import Driver
from tools.phones.socket_phone import SocketPhone
from tools.phones.table import address, ask, lobby, sit, until

NAMES = ("Ana", "Íñigo", "Мария", "Maximiliano de Habsburgo")


def phones(driver: Driver) -> Iterator[str]:
    sit(driver, GameSetup.of("spite", ("phone", "medium"), seed=7, names=NAMES[:1]))
    yield "phones-one"
    yield from _guests(driver)
    yield from _comings_and_goings(driver, "spite", 6)
    yield from _comings_and_goings(driver, "malilla", 4)


def _guests(driver: Driver) -> Iterator[str]:
    sit(driver, GameSetup.of("malilla", ("phone", "phone", "phone", "hard"), seed=7))
    ask(driver, "claim", {"id": "a" * 32, "seat": 1, "name": "Marisol", "face": FACES[3]})
    with closing(SocketPhone(address(driver, 1))):
        until(lambda: lobby(driver).seats_that_are("seated"), driver.frames)
        yield "phones-guests"
        driver.press(driver.context.say("phones.own_code"))
        yield "phones-own-code"


def _comings_and_goings(driver: Driver, game: str, seats: int) -> Iterator[str]:
    sit(driver, GameSetup.of(game, ("phone",) * seats, seed=7, names=NAMES))
    with closing(SocketPhone(address(driver, 0))):
        SocketPhone(address(driver, 1)).close()
        until(lambda: lobby(driver).seats_that_are("dropped"), driver.frames)
        driver.press(driver.context.say("phones.to_bot"), 2)
        yield f"phones-{game}"
        driver.key(pygame.K_ESCAPE)
        driver.wait(8)
        yield f"phones-{game}-away"
