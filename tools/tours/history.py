"""Continue, a person's statistics and history, and the viewer."""

from collections.abc import Iterator
from dataclasses import replace

import pygame

from game.household.daily_tries import DailyTry
from game.household.runs import RunRecord
from game.modes.daily.deal import today
from game.records.record import now
from game.records.setup import GameSetup, Seat
from scenes.history.viewer import Viewer
from scenes.ui.page import Page
from scenes.ui.widgets import Choice
from tools.driver import Driver
from tools.prepared_games import played, store
from tools.tours.career import LONG_NAME, resigned


def open_history(driver: Driver, filter: str = "all") -> None:
    """Open the history of whoever is playing, with the focus on its first row if it has one."""
    driver.context.navigation.person()
    driver.catch_up()
    driver.press(driver.context.say("person.history"))
    choose_filter(driver, filter)
    driver.key(pygame.K_DOWN)


def choose_filter(driver: Driver, filter: str) -> None:
    page = driver.top
    assert isinstance(page, Page)
    page.focus_on(choice := next(widget for widget in page.widgets if isinstance(widget, Choice)))
    for _ in range((choice.values.index(filter) - choice.values.index(choice.value)) % len(choice.values)):
        driver.key(pygame.K_RIGHT)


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
    household = driver.context.household
    ana = Seat("human", "Ana", profile=setups[0].profiles[0])
    household.runs.keep(RunRecord("spite", (ana,), score=73_370, ending="lives"))
    household.daily_tries.keep(DailyTry(today(), replace(games[0], saved=now())).with_marks({"easy": -99}))
    driver.catch_up()
    driver.wait(1)
    yield "menu-continue"
    driver.context.navigation.person()
    driver.press(say("person.statistics"))
    yield "statistics"
    driver.press(say("person.history"))
    yield "history"
    driver.press(say("malilla.name"), 2)
    yield "history-game"
    driver.press(say("button.same_cards"))
    yield "numbered-deal"
    driver.context.stack.unwind()
    driver.context.navigation.person(quick.profiles[0])
    driver.press(say("person.history"))
    yield "history-long-name"
    driver.press(say("spite.name"))
    yield "history-game-long-name"
    driver.key(pygame.K_ESCAPE)
    choose_filter(driver, "refused")
    yield "history-refused"
    driver.press(say("history.refused_file", file="torn.json"))
    yield "history-refused-file"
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
