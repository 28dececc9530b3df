"""What the daily deal's tests share: a date, quick marks for it, and stored tries."""

import json
from dataclasses import replace
from datetime import date
from functools import cache

from game.core.files import home
from game.household.daily_tries import Try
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
    return Try(day, replace(finished_game(deal, level, moves_of(game, day, level)), setup=deal.setup))


def marks_path(game="spite", day=DAY):
    return home() / "daily" / "marks" / f"{game}-{day}.json"


def store_quick_marks(game="spite", day=DAY):
    """Store marks in which Medium plays for the two levels that would take seconds."""
    levels = dict(zip(MARK_LEVELS, ("easy", "medium", "medium", "medium"), strict=True))
    games = {mark: {"moves": moves_of(game, day, level)} for mark, level in levels.items()}
    path = marks_path(game, day)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"version": 1, "seed": deal_of(game, day).setup.seed} | games))
