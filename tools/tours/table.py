"""Both games at the table, and the sheets that open over it."""

from collections.abc import Iterator

import pygame

from game.core.files import log_path
from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.app.crash import Crashed
from scenes.scoring import Scoring
from tools.driver import Driver
from tools.prepared_games import crowded_table, sweeping_win

SPITE = GAMES["spite"]
MALILLA = GAMES["malilla"]


def table_sheets(driver: Driver) -> Iterator[str]:
    say = driver.context.say
    for game, seats in (("spite", 3), ("malilla", 4)):
        options = {"deals": 1} if game == "malilla" else {}
        driver.sit(GameSetup.of(game, ("human",) * seats, options, seed=2))
        driver.play_out(moves=5)
        driver.await_turn()
        yield f"{game}-together"
        driver.key(pygame.K_ESCAPE)
        for button in ("rules", "resign" if game == "spite" else "restart"):
            driver.press(say(f"button.{button}"))
            yield f"{game}-{button}"
            driver.key(pygame.K_ESCAPE)
        driver.key(pygame.K_ESCAPE)
    driver.context.open(Crashed, log_path())
    yield "crashed"


def spite(driver: Driver) -> Iterator[str]:
    for seats in range(2, 7):
        driver.sit(
            GameSetup.of("spite", ("human", *["medium"] * (seats - 1)), {"cutthroat": seats == 4}, seed=7), ("Ana",)
        )
        driver.play_out(moves=22)
        driver.await_turn()
        driver.wait(1.5)
        yield f"spite-{seats}"
    table = driver.table
    route = table.layout.gestures.route(table.client.view, driver.good_move())
    assert route
    driver.drag(driver.grip(route), pygame.Vector2(table.layout.area(route.target).center) + (30, 60), drops=False)
    yield "spite-dragging"
    table.controls.drop()
    for name, key in (("log", pygame.K_l), ("controls", pygame.K_F1), ("pause", pygame.K_ESCAPE)):
        driver.key(key)
        yield name
        driver.key(pygame.K_ESCAPE)


def crowd(driver: Driver) -> Iterator[str]:
    table = driver.sit(crowded_table(), ("Ana",))
    driver.await_turn()
    yield "spite-crowded"
    driver.point(table.layout.area(table.layout.gestures.places(0)[-7]).center)
    driver.wait(1)
    yield "spite-close-up"


def hints(driver: Driver) -> Iterator[str]:
    for game, players, moves in ((MALILLA, 4, 3), (SPITE, 3, 15)):
        table = driver.sit(
            GameSetup.of(game.name, ("human", *["medium"] * (players - 1)), seed=7, clock="blitz"), ("Ana",)
        )
        driver.play_out(moves=moves)
        driver.await_turn()
        driver.wait(6)
        driver.ask_for_a_hint()
        assert table.guide.marked_cards()
        yield f"{game.name}-hint-and-clock"


def match(driver: Driver) -> Iterator[str]:
    driver.sit(GameSetup.of("spite", ("medium", "easy", "medium"), {"payoff": 5, "target": 50}, seed=1))
    driver.until(lambda: isinstance(driver.top, Scoring) and driver.top.is_worked_out)
    yield "spite-scoring"


def malilla(driver: Driver) -> Iterator[str]:
    driver.context.change(table="cloth")
    table = driver.sit(GameSetup.of("malilla", ("human", "medium", "medium", "medium"), seed=5), ("Ana",))
    driver.play_out(moves=2)
    driver.await_turn()
    driver.wait(1.5)
    yield "malilla"
    view = table.client.view
    hand = [card for pile, cards in view.piles().items() if pile.pile == "hand" for card in cards if card]
    if refused := [card for card in hand if card not in view.legal]:
        driver.make(refused[0])
        driver.wait(0.5)
        yield "malilla-refusal"
    driver.key(pygame.K_t)
    yield "malilla-last-trick"
    driver.key(pygame.K_t)
    driver.play_out(moves=7)
    driver.until(lambda: isinstance(driver.top, Scoring) and driver.top.is_worked_out)
    yield "malilla-scoring"
    driver.play_out()
    driver.wait(1.5)
    yield "results"
    driver.context.change(table="felt", pack="french", back="papel")
    table = driver.sit(
        GameSetup.of("malilla", ("human",) * 4, seed=2), ("Ana", "Íñigo", "Мария", "Maximiliano de Habsburgo")
    )
    driver.play_out(moves=6)
    driver.until(lambda: table.client.awaited is not None)
    driver.wait(1)
    yield "malilla-hand-over"
    driver.context.change(pack="spanish", back="talavera")


def honours(driver: Driver) -> Iterator[str]:
    driver.sit(sweeping_win(), ("Ana",))
    driver.play_out()
    driver.wait(1.8)
    yield "results-honours"
