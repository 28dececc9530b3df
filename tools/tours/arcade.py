"""The arcade's screens, and the profiles that its high scores belong to."""

import secrets
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count

import pygame
from msgspec import structs

from game.household.profiles import Profile
from game.household.runs import Held, RunRecord
from game.live.commands import GiveUp
from game.modes.arcade.dealing import boss_of
from game.modes.arcade.mode import ArcadeMode
from game.modes.arcade.rules import COURSES, TABLES
from game.modes.arcade.run import Run
from game.registry import GAMES
from scenes.modes.arcade.guide import ArcadeGuide
from scenes.modes.arcade.stall import StallPage
from scenes.modes.arcade.summary import RunEnd
from scenes.ui.page import Page
from tools.driver import Driver
from tools.simulated_runs import SimulatedPlayer

PLAYER = SimulatedPlayer("medium", 3)
HOUSEHOLD = (Profile("a1", "Marta", "face-03"), Profile("b2", "Sam", "face-08"), Profile("c3", "Abuela", "face-09"))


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


@cache
def _unbeaten(game: str, first_seed: int, tables: int) -> RunRecord:
    runs = (PLAYER.play(game, seed, tables).record for seed in count(first_seed))
    return next(run for run in runs if run.place == tables)


def prepared(driver: Driver, game: str, seed: int, tables: int, **changes: object) -> RunRecord:
    """Return a run of the person who is playing, at the stall, after a simulated player has won so many tables."""
    own = {"people": (driver.context.household.seat(),), "id": secrets.token_hex(8)}
    return structs.replace(_unbeaten(game, seed, tables), **own | changes)


def nearly_won(driver: Driver, game: str, place: int = TABLES - 1, short: int = 1, **changes: object) -> RunRecord:
    """Return a run at a table that is so many points short of its target."""
    run = Run(prepared(driver, game, 1, min(5, place + 1), **{"place": place} | changes))
    run.record.bosses = tuple(boss_of(run.rules, run.record.seed, course) for course in range(COURSES + 1))
    run.deal()
    run.table.points = max(0, run.table.target - short)
    return run.record


def take_up(driver: Driver, run: RunRecord, leaves_stall: bool = False) -> ArcadeGuide:
    driver.context.navigation.open(ArcadeMode(driver.context.household, run, leaves_stall))
    guide = driver.table.guide
    assert isinstance(guide, ArcadeGuide)
    return guide


def await_turn(driver: Driver) -> bool:
    """Wait until a person can move, and say whether they can, or the table has ended and a page is ready."""
    table = driver.table
    client = table.client
    driver.until(lambda: driver.top is not table or (client.is_players_turn and client.animator.is_idle))
    driver.until(lambda: not isinstance(driver.top, Page) or driver.top.is_ready)
    return driver.top is table


def play_table(driver: Driver, by: str = "tap", until: Callable[[], object] = lambda: False) -> None:
    while await_turn(driver) and not until():
        driver.make(driver.good_move(), by)


def _fill_the_boards(driver: Driver) -> None:
    household = driver.context.household
    for number, profile in enumerate(HOUSEHOLD):
        driver.context.save_profile(profile)
        household.runs.keep(
            prepared(driver, "spite", 20 + number, 2, people=(household.seat(profile),), ending="lives")
        )
    driver.context.change(profile=HOUSEHOLD[0].id)


def arcade_lobby(driver: Driver) -> Iterator[str]:
    context = driver.context
    context.navigation.arcade("malilla")
    yield "arcade-lobby-new"
    context.stack.unwind()
    _fill_the_boards(driver)
    team = tuple(map(context.household.seat, HOUSEHOLD))
    context.household.runs.keep(prepared(driver, "spite", 1, 2, people=team))
    context.navigation.arcade("spite")
    yield "arcade-lobby-team"
    lobby = driver.top
    assert isinstance(lobby, Page)
    driver.press(next(each.label for each in lobby.widgets if each.label.startswith(context.say("arcade.book"))))
    yield "arcade-book"
    context.stack.unwind()
    context.navigation.arcade("spite", context.household.runs.high_scores("spite")[0].id)
    yield "arcade-past-run"
    context.stack.unwind()


def arcade_first_run(driver: Driver) -> Iterator[str]:
    for game in GAMES:
        guide = take_up(driver, RunRecord(game, (driver.context.household.seat(),), seed=7))
        await_turn(driver)
        yield f"arcade-{game}-first"
        play_table(driver, until=lambda: guide.run.counts)  # noqa: B023
        driver.key(pygame.K_x)
        driver.press(driver.context.say("arcade_sheet.plays"))
        yield f"arcade-{game}-sums"
        driver.key(pygame.K_x)
    play_table(driver)
    yield "arcade-bill"
    driver.press(driver.context.say("arcade.to_the_stall"))
    yield "arcade-stall-first"
    driver.context.stack.unwind()


def arcade_win(driver: Driver) -> Iterator[str]:
    team = tuple(map(driver.context.household.seat, HOUSEHOLD[:2]))
    _fill_the_boards(driver)
    take_up(driver, nearly_won(driver, "spite", people=team))
    play_table(driver)
    yield "arcade-won"
    driver.press(driver.context.say("arcade.endless"))
    yield "arcade-endless"
    driver.context.stack.unwind()


def arcade(driver: Driver) -> Iterator[str]:
    _fill_the_boards(driver)
    say = driver.context.say
    for game in reversed(GAMES):
        run = prepared(driver, game, 1, 5, money=14, snacks=(Held("chiltepin"),), lives=2)
        guide = take_up(driver, run)
        driver.until(lambda: isinstance(driver.top, StallPage))
        driver.press(say(guide.run.rules.treat(run.treats[0].name).title), -1)
        yield f"arcade-{game}-stall"
        guide = take_up(driver, run, leaves_stall=True)
        play_table(driver, until=lambda: guide.run.counts)  # noqa: B023
        driver.until(lambda: guide.band.counting.is_idle and not guide.banner)  # noqa: B023
        driver.key(pygame.K_TAB)
        yield f"arcade-{game}"
    driver.key(pygame.K_x)
    yield "arcade-tray"
    driver.press(say("arcade_sheet.meal"))
    yield "arcade-meal"
    driver.key(pygame.K_x)
    guide.run_client.send(GiveUp())
    await_turn(driver)
    driver.until(lambda: isinstance(driver.top, RunEnd) and driver.top.is_ready)
    yield "arcade-summary"
    driver.context.stack.unwind()
