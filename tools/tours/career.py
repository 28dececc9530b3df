"""The career, the honours, the rating, and results of many shapes."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import count

import pygame

from game.household.careers import PLAYER, career
from game.live.commands import Resign
from game.modes.ordinary import OrdinaryGame
from game.records.record import Record, Result, now
from game.records.setup import GameSetup, Seat
from game.records.timeline import Timeline
from game.registry import GAMES
from scenes.results import ResultsPage
from tools.driver import Driver
from tools.prepared_games import played, store, sweeping_win

LONG_NAME = "Maximiliano de Habsburgo y Lorena Ibáñez"


def won(setup: GameSetup, first_seed: int = 0) -> Record:
    """Return the first game from that seed on that seat 0 wins, with Medium in every seat."""
    games = (played(replace(setup, seed=seed)) for seed in count(first_seed))
    return next(game for game in games if game.result and PLAYER in game.result.winners)


def resigned(record: Record, seat: int = PLAYER) -> Record:
    record = replace(record, resigned=seat)
    return replace(record, result=Result.of(Timeline(record).outcome))


def show_results(driver: Driver, record: Record) -> ResultsPage:
    """Play the last move of a finished game again, or resign it again, and wait until all its results show."""
    household = driver.context.household
    moves = record.moves if record.resigned is not None else record.moves[:-1]
    unfinished = replace(record, moves=moves, result=None, resigned=None, played_ms=1900 * len(moves))
    mode = OrdinaryGame(household, store(household.games.folder, [unfinished])[0])
    mode.bot_move = lambda view: record.moves[-1]
    driver.context.navigation.open(mode)
    if record.resigned is not None:
        driver.game.send(record.resigned, Resign())
    while driver.await_turn():
        driver.make(record.moves[-1])
    driver.catch_up()
    driver.wait(5)
    assert isinstance(driver.top, ResultsPage)
    return driver.top


def _as_ana(driver: Driver) -> Seat:
    driver.context.household.profiles.save(replace(driver.context.profile, name="Ana", face="face-03"))
    return driver.context.household.seat()


def careers(driver: Driver) -> Iterator[str]:
    context = driver.context
    ana = _as_ana(driver)
    context.navigation.career("spite")
    driver.wait(1)
    yield "career-new"
    driver.press(context.say("person.ratings"))
    yield "rating-new"
    games = [won(table.setup(game, ana)) for game in GAMES for table in career(game).tables[:5]]
    games += [played(GameSetup("spite", (ana, Seat("medium")), {"payoff": 5}, seed)) for seed in range(24)]
    dated = (replace(game, saved=now() - timedelta(days=len(games) - i)) for i, game in enumerate(games))
    store(context.household.games.folder, dated)
    for game in GAMES:
        context.stack.unwind()
        context.navigation.career(game)
        driver.catch_up()
        yield f"career-{game}"
    for key in (pygame.K_RIGHT, pygame.K_RIGHT):
        driver.key(key)
    yield "career-locked"
    driver.press(context.say("person.honours"))
    yield "honours"
    driver.press(context.say("person.ratings"))
    yield "rating"
    for game in GAMES:
        driver.sit(replace(career(game).tables[2].setup(game, ana), seed=3))
        driver.play_out(moves=8)
        driver.await_turn()
        yield f"career-{game}-table"


def results(driver: Driver) -> Iterator[str]:
    ana = _as_ana(driver)
    names = (LONG_NAME, "Íñigo", "Мария", "Sam", "Sam", "María Guadalupe")
    sweep = sweeping_win()
    games = {
        "career": won(career("spite").tables[0].setup("spite", ana)),
        "career-lost": resigned(played(career("spite").tables[1].setup("spite", ana), moves=20)),
        "career-malilla": won(career("malilla").tables[0].setup("malilla", ana)),
        "sweep": played(replace(sweep, seats=(ana, *sweep.seats[1:]))),
        "two": played(GameSetup("spite", (ana, Seat("hard")), seed=2)),
        "six": played(GameSetup("spite", (ana, *[Seat("medium")] * 5), seed=2)),
        "six-people": played(GameSetup.of("spite", ["human"] * 6, {"payoff": 10}, names, seed=4)),
        "partners": won(GameSetup.of("malilla", ["human"] * 4, names=names)),
        "bots": played(GameSetup.of("spite", ["easy", "medium", "expert"], {"payoff": 5, "target": 20}, seed=1)),
        "draw": played(GameSetup("spite", (ana, Seat("easy")), {"payoff": 30, "empty_stock": "draw", "centre": 7}, 5)),
        "assisted": replace(played(GameSetup("malilla", (ana, *[Seat("medium")] * 3), seed=3)), helped=(PLAYER,)),
    }
    for name, record in games.items():
        show_results(driver, record)
        yield f"results-{name}"
    driver.press(driver.context.say("results.more"))
    yield "results-more"
