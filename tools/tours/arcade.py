"""The arcade's screens, and the profiles that its high scores belong to."""

from collections.abc import Iterator
from dataclasses import replace

import pygame

from game.household.profiles import Profile
from game.household.runs import RunRecord
from game.modes.arcade.mode import ArcadeMode
from game.modes.arcade.rules import PLAYER
from game.modes.arcade.run import Run
from game.registry import GAMES
from scenes.modes.arcade.guide import ArcadeGuide
from scenes.ui.page import EndPage
from tools.driver import Driver
from tools.simulated_runs import SimulatedPlayer

HOUSEHOLD = (Profile("a1", "Marta", "face-03"), Profile("b2", "Sam", "face-08"), Profile("c3", "Abuela", "face-09"))


def store_runs(driver: Driver, game: str, count: int) -> None:
    """Store finished runs by each of the household in turn."""
    for seed in range(count):
        profile = HOUSEHOLD[seed % len(HOUSEHOLD)]
        record = replace(SimulatedPlayer("easy", 3).play(game, seed).record, profile=profile.id, name=profile.name)
        driver.context.household.runs.keep(record)


def open_run(driver: Driver, record: RunRecord) -> Run:
    """Go to the table of a run's current round, and return the run that is being played there."""
    mode = ArcadeMode(driver.context.household, record)
    driver.context.navigation.open(mode)
    return mode.run


def play_round(driver: Driver, seconds: float, moves: int = 5000) -> None:
    """Make good moves, so many seconds each, until a sheet ends the round or the run."""
    for _ in range(moves):
        client = driver.table.client
        driver.until(lambda: driver.top is not driver.table or (client.legal and client.live.is_settled))  # noqa: B023
        if isinstance(page := driver.top, EndPage):
            driver.until(lambda: page.is_ready)
            return
        if driver.top is not driver.table:
            driver.key(pygame.K_RETURN)
            continue
        revision = client.live.revision
        driver.wait(seconds)
        if driver.top is driver.table and client.live.revision == revision:
            driver.make(driver.good_move())


def profiles(driver: Driver) -> Iterator[str]:
    context = driver.context
    for profile in HOUSEHOLD:
        context.save_profile(profile)
    context.change(profile=HOUSEHOLD[0].id)
    driver.press(HOUSEHOLD[0].name)
    yield "profiles"
    driver.wait(0.5)
    driver.press(context.say("profiles.edit"))
    yield "profile-editor"
    context.stack.unwind()


def arcade(driver: Driver) -> Iterator[str]:
    context = driver.context
    yield from profiles(driver)
    for game in GAMES:
        store_runs(driver, game, 6)
        driver.wait(0.5)
        context.navigation.arcade(game)
        driver.frames(12)
        yield f"arcade-{game}-lobby"
        record = SimulatedPlayer("medium", 2).play(game, 11, rounds=3).record
        run = open_run(driver, replace(record, profile=HOUSEHOLD[0].id))
        play_round(driver, 0)
        yield f"arcade-{game}-treats"
        driver.dt = 0.05
        driver.key(pygame.K_RETURN)
        driver.wait(0.6)
        yield f"arcade-{game}-round"
        play_round(driver, 2.5, moves=9 if game == "spite" else 3)
        guide = driver.table.guide
        assert isinstance(guide, ArcadeGuide)
        while driver.top is driver.table and (guide.scoreboard.is_idle or run.standing.score <= guide.scoreboard.score):
            play_round(driver, 0.4, moves=1)
            driver.wait(0.1)
        driver.wait(0.6)
        yield f"arcade-{game}"
        driver.dt = 0.25
        driver.until(lambda: run.seconds_left(PLAYER) < 4 or driver.top is not driver.table)  # noqa: B023
        yield f"arcade-{game}-last-seconds"
        play_round(driver, 9)
        driver.wait(2)
        yield f"arcade-{game}-summary"
        context.stack.unwind()
