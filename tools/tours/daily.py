"""The daily deal's screens."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date, timedelta

import pygame

from game.household.daily_tries import DailyTry
from game.household.profiles import Profile
from game.modes.daily.deal import deal_of, has_daily, today
from game.modes.daily.marks import MARK_LEVELS, deal_played, finished_game, marks_of, play_as
from game.modes.daily.mode import DailyMode
from game.registry import GAMES, Level
from scenes.modes.daily.results import DailyResults
from scenes.ui.context import AppContext
from tools.driver import Driver
from tools.tours.arcade import HOUSEHOLD


def store_try(
    context: AppContext, game: str, day: date, profile: Profile, level: Level, marks: Mapping[Level, int]
) -> DailyTry:
    """Store a person's finished first try, played as a level would play it."""
    deal = deal_of(game, day)
    record = finished_game(deal, level, play_as(deal.setup, level, 1))
    played = DailyTry(day, replace(record, setup=deal.with_player(context.household.seat(profile)))).with_marks(marks)
    context.household.daily_tries.keep(played)
    return played


def play_to_results(driver: Driver, by: str = "tap") -> DailyResults:
    """Make good moves until the results are up and take input."""
    table = driver.table
    while not isinstance(results := driver.top, DailyResults):
        driver.until(lambda: driver.top is not table or (table.client.is_players_turn and table.live.is_settled))
        if driver.top is table:
            driver.make(driver.good_move(), by)
        elif not isinstance(driver.top, DailyResults):
            driver.key(pygame.K_RETURN)
    driver.until(lambda: results.is_ready)
    return results


def await_marks(driver: Driver) -> None:
    """Wait on the results until the worker has given the marks or has failed."""
    results = driver.top
    assert isinstance(results, DailyResults)
    while not results.played.marks and not driver.context.marks.failure(deal_played(results.played)):
        pygame.time.wait(20)
        driver.app.frame(0)


def _store_a_week(context: AppContext, game: str) -> None:
    """Store earlier days with made-up marks, since real ones take seconds a day."""
    for ago in (ago for ago in range(1, 7) if ago != 5):
        marks = {level: 5 * i - 16 + ago % 4 for i, level in enumerate(MARK_LEVELS)}
        for profile in HOUSEHOLD if ago < 2 else HOUSEHOLD[:1]:
            store_try(context, game, today() - timedelta(ago), profile, "medium", marks)


def daily(driver: Driver) -> Iterator[str]:
    context = driver.context
    games = list(filter(has_daily, GAMES))

    def press(key: str) -> None:
        driver.wait(0.5)
        driver.press(context.say(key))

    def open_page(game: str) -> None:
        context.stack.unwind()
        context.navigation.daily(game)
        driver.frames()

    open_page(games[0])
    yield "daily-first-visit"
    context.stack.unwind()
    for profile in HOUSEHOLD:
        context.save_profile(profile)
    context.change(profile=HOUSEHOLD[0].id)
    for game in games:
        _store_a_week(context, game)
        marks = marks_of(context.marks.work_out(deal_of(game, today())))
        store_try(context, game, today(), HOUSEHOLD[2], "hard", marks)
        open_page(game)
        yield f"daily-{game}-page"
        store_try(context, game, today(), HOUSEHOLD[0], "medium", marks)
        open_page(game)
        yield f"daily-{game}-done"
        press("daily.look_back")
        yield f"daily-{game}-results"
        press("daily.watch")
        yield f"daily-{game}-expert"
        open_page(game)
        press("daily.practise")
        driver.await_turn()
        yield f"daily-{game}-table"
    context.navigation.open(DailyMode(context.household, context.marks, "spite", today() - timedelta(7)))
    driver.await_turn()
    driver.key(pygame.K_ESCAPE)
    press("daily.give_up_yes")
    yield "daily-give-up"
    press("daily.give_up_yes")
    play_to_results(driver)
    yield "daily-given-up"
