"""Several people at one screen: hand-overs, a discard taken back, fixed seats, loading, and the cut."""

from collections.abc import Iterator
from itertools import count

import pygame

from game.live import commands
from game.records.setup import GameSetup
from game.records.timeline import deal
from tools.driver import Driver
from tools.prepared_games import crowded_table, reseated

_NAMES = ("Ana", "Íñigo", "Мария", "Maximiliano de Habsburgo", "Concha", "Pepe")


def one_screen(driver: Driver) -> Iterator[str]:
    for tour in (_hand_overs, _loading, _cut, _fixed_seats):
        yield from tour(driver)


def _hand_overs(driver: Driver) -> Iterator[str]:
    table = driver.sit(GameSetup.of("spite", ("human",) * 3, seed=7), _NAMES[:3])
    driver.play_out(moves=9)
    while table.client.discarder is None:
        driver.play_out(moves=1)
    driver.until(lambda: table.client.awaited is not None)
    driver.wait(1)
    yield "take-back"
    driver.await_turn()
    driver.wait(1)
    driver.click(driver.grip(table.client.routes[-1]))
    driver.point(table.layout.area(table.controls.targets()[-2]).center)
    driver.wait(1)
    yield "discard-warning"
    table.live.send(None, commands.Pause())
    driver.frames()
    yield "paused-by-a-phone"
    table = driver.sit(GameSetup.of("malilla", ("human",) * 4, seed=2, clock="blitz"), _NAMES[:4])
    driver.play_out(moves=2)
    driver.await_turn()
    driver.until(lambda: len(driver.game.timeline) == 3 and table.client.awaited is not None)
    yield "hand-over-after-a-timeout"


def _loading(driver: Driver) -> Iterator[str]:
    setup = GameSetup.of("spite", ("human", *["medium"] * 5), {"cutthroat": True, "target": 50}, seed=7, clock="bank")
    table = driver.sit(setup, ("Ana",))
    driver.play_out(moves=12)
    while driver.await_turn() and not any(route.target.pile == "payoff" for route in table.client.routes):
        driver.make(driver.good_move())
    driver.key(pygame.K_TAB)
    driver.wait(1)
    yield "focus-on-a-playable-card"
    driver.click(driver.grip(next(route for route in table.client.routes if route.target.pile == "payoff")))
    driver.wait(1)
    yield "loading"


def _cut(driver: Driver) -> Iterator[str]:
    setups = (GameSetup.of("malilla", ("human", *["medium"] * 3), {"cut": True}, seed=seed) for seed in count())
    table = driver.sit(next(setup for setup in setups if deal(setup)[0].turn == 0), ("Ana",))
    driver.until(lambda: table.cut.is_at_screen)
    driver.wait(1)
    at = table.cut.area.move(120, 0).center
    driver.point(at)
    driver.wait(0.5)
    yield "cut"
    driver.click(at)
    yield "cut-made"


def _fixed_seats(driver: Driver) -> Iterator[str]:
    driver.context.change(fixed_seats=True)
    setups = {
        f"spite-{seats}": GameSetup.of("spite", ("human",) * seats, seed=7, hands="open" if seats == 5 else "covered")
        for seats in range(2, 7)
    }
    setups["malilla"] = GameSetup.of("malilla", ("human",) * 4, seed=2)
    setups["crowded"] = reseated(crowded_table(), ("human",) * 6)
    for name, setup in setups.items():
        driver.sit(setup, _NAMES[: len(setup.seats)])
        driver.play_out(moves=0 if name == "crowded" else 27)
        driver.await_turn()
        driver.wait(1)
        yield f"fixed-{name}"
