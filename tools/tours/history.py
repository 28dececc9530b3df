"""Continue, the history, the viewer and the statistics."""

from collections.abc import Iterator
from dataclasses import replace

import pygame

from game.records.setup import GameSetup
from scenes.history.viewer import Viewer
from tools.driver import Driver
from tools.prepared_games import played, store
from tools.tours.career import LONG_NAME, resigned


def history(driver: Driver) -> Iterator[str]:
    say = driver.context.say
    folder = driver.context.household.games.folder
    line_ups = [
        ("malilla", ("human", "medium", "medium", "medium")),
        ("spite", ("human", "easy")),
        ("malilla", ("human", "hard", "human", "hard")),
        ("spite", ("human", "hard", "medium", "easy")),
        ("spite", ("human", "human")),
    ]
    setups = [
        GameSetup.of(game, players, seed=seed, names=("Ana", *("Íñigo" if p == "human" else "" for p in players[1:])))
        for seed, (game, players) in enumerate(line_ups * 4, 481_200)
    ]
    games = [played(setup) for setup in setups]
    quick = GameSetup.of("spite", ("human", "expert"), {"payoff": 10, "cutthroat": True}, (LONG_NAME,), clock="blitz")
    games.append(replace(resigned(played(replace(quick, seed=1), moves=30)), helped=(0,)))
    driver.context.change(profile=setups[0].profiles[0])
    store(folder, games)
    (folder / "torn.json").write_text('{"version": 1, "mov', encoding="utf-8")
    store(folder, [played(setups[0], moves=57)])
    driver.catch_up()
    driver.wait(1)
    yield "menu-continue"
    driver.context.navigation.statistics()
    driver.app.repaint()
    driver.wait(1)
    yield "statistics"
    driver.key(pygame.K_ESCAPE)
    driver.press(say("button.history"))
    yield "history"
    for key in (pygame.K_DOWN, pygame.K_DOWN, pygame.K_RETURN):
        driver.key(key)
    yield "history-game"
    driver.press(say("button.same_cards"))
    yield "numbered-deal"
    for record in (games[0], games[3]):
        driver.context.stack.unwind()
        driver.context.stack.push(viewer := Viewer(driver.context, record))
        for _ in range(12):
            driver.key(pygame.K_RIGHT)
        driver.wait(3)
        yield f"{record.setup.game}-viewer"
        driver.click(viewer.widgets[5].rect.move(12, 0).midleft)
        driver.wait(1)
        yield f"{record.setup.game}-viewer-face-up"


def hands(driver: Driver) -> Iterator[str]:
    names = ("Ana", "Íñigo", "Мария", "Maximiliano de Habsburgo")
    for game, seats, mode in (("malilla", 4, "open"), ("spite", 3, "peek")):
        driver.sit(GameSetup.of(game, ("human",) * seats, seed=2, hands=mode), names)
        driver.play_out(moves=6)
        driver.hold(pygame.K_v, is_down=False)
        driver.wait(3)
        driver.wait(1)
        yield f"hands-{mode}"
