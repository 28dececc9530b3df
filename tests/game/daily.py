"""What the daily deal's tests share: a date, quick marks for it, and stored tries."""

from contextlib import closing
from dataclasses import replace
from datetime import date
from functools import cache

from game.household.daily_tries import DailyTry
from game.household.household import Household
from game.modes.daily.deal import deal_of
from game.modes.daily.marks import MARK_LEVELS, finished_game, play_as
from game.records.setup import Seat

DAY = date(2027, 1, 6)
EVEN_MARKS = dict.fromkeys(MARK_LEVELS, 0)


def deal_for(game="spite", day=DAY, profile="a1"):
    deal = deal_of(game, day)
    return deal._replace(setup=deal.with_player(Seat("human", profile=profile)))


@cache
def moves_of(game, day, level="medium"):
    return play_as(deal_of(game, day).setup, level)


def finished_try(game="spite", day=DAY, profile="a1", level="medium"):
    deal = deal_for(game, day, profile)
    return DailyTry(day, replace(finished_game(deal, level, moves_of(game, day, level)), setup=deal.setup))


def store_quick_marks(game="spite", day=DAY):
    """Store marks in which Medium plays for the two levels that would take seconds."""
    levels = dict(zip(MARK_LEVELS, ("easy", "medium", "medium", "medium"), strict=True))
    games = {mark: moves_of(game, day, level) for mark, level in levels.items()}
    with closing(Household()) as household:
        household.daily_tries.keep_bot_moves(game, day, deal_of(game, day).setup.seed, games)
