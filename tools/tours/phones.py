"""The table's side of playing by phone, on loopback."""

from collections.abc import Iterator
from contextlib import closing

import pygame

from game.catalog import GAMES
from game.sitting import Sitting
from tools.driver import Driver
from tools.phones.handset import Handset
from tools.phones.table import address, reception, sit, until

NAMES = ("Ana", "Íñigo", "Мария", "Maximiliano de Habsburgo")


def phones(driver: Driver) -> Iterator[str]:
    sit(driver, Sitting(GAMES["spite"], ("phone", "medium"), seed=7, names=NAMES[:1]))
    yield "phones-one"
    yield from _comings_and_goings(driver, "spite", 6)
    yield from _comings_and_goings(driver, "malilla", 4)


def _comings_and_goings(driver: Driver, game: str, seats: int) -> Iterator[str]:
    sit(driver, Sitting(GAMES[game], ("phone",) * seats, seed=7, names=NAMES))
    with closing(Handset(address(driver, 0))):
        Handset(address(driver, 1)).close()
        until(lambda: reception(driver).those("dropped"), driver.frames)
        driver.press(driver.room.say("phones.to_bot"), 2)
        yield f"phones-{game}"
        driver.key(pygame.K_ESCAPE)
        driver.wait(8)
        yield f"phones-{game}-away"
