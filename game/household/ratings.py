"""Ratings on the Elo scale, from openskill's Bradley-Terry model, against bots whose ratings are fixed."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from game.household.careers import career
from game.household.finished_game import FinishedGame
from game.records.setup import PEOPLE, GameSetup
from game.registry import GAMES, Level

LIBRARY = "openskill.models"
EASY = 800
PROVISIONAL_GAMES = 5
"""A rating is shown as provisional until it rests on this many games."""

_SCALE = 400 / math.log(10)
"""A lead of 400 points means odds of ten to one."""
_DRIFT = 12
"""How much a person's skill is taken to change from game to game, so that a rating never sets hard."""


class Rating(NamedTuple):
    """An estimate of someone's skill, and its standard deviation."""

    mu: float = 950
    sigma: float = 200


def ratings_of(ladder: Mapping[Level, float]) -> dict[Level, float]:
    """Return each level's rating: the one below it, plus the gap that predicts its measured share of wins."""
    ratings: dict[Level, float] = {"easy": EASY} if ladder else {}
    for level, share in ladder.items():
        ratings[level] = max(ratings.values()) + _SCALE * math.log(share / (1 - share))
    return ratings


def bot_ratings(game: str) -> dict[Level, float]:
    return ratings_of(career(game).ladder)


def is_rated(setup: GameSetup) -> bool:
    """Say whether a game has turns, a person in it, and only bots that have a rating."""
    if setup.race:
        return False
    players = {*PEOPLE, *bot_ratings(setup.game)}
    return bool(setup.people and career(setup.game).ladder) and all(seat.player in players for seat in setup.seats)


def rate(finished: FinishedGame, people: Mapping[str, Rating], levels: Mapping[Level, float]) -> dict[str, Rating]:
    """Return the ratings that a game changes, given those of its people and of the levels. Help forfeits any gain."""
    from openskill.models import BradleyTerryFull  # Slow to import, and the menu has no need of it.

    bots = {str(level): Rating(mu, 0) for level, mu in levels.items()}
    known = (
        Rating(seat.strength, 0) if seat.strength else people.get(seat.profile) or bots.get(seat.player)
        for seat in finished.seats
    )
    before = [rating for rating in known if rating]
    is_seated_twice = len(people) < len([seat for seat in finished.seats if seat.profile])
    if finished.is_void or not bots or len(before) < len(finished.seats) or is_seated_twice:
        return {}
    sides = GAMES[finished.game].sides(len(finished.seats))
    # The model adds partners' ratings. Widening its scale to match makes a side as strong as their mean.
    size = len(sides[0])
    model = BradleyTerryFull(beta=size * _SCALE / math.sqrt(2), tau=_DRIFT)
    teams = [[model.rating(*before[seat]) for seat in side] for side in sides]
    rated = model.rate(teams, ranks=[finished.seats[side[0]].rank for side in sides])
    after = {seat: each for side, team in zip(sides, rated, strict=True) for seat, each in zip(side, team, strict=True)}
    # The model counts a game against each rival. Taking their mean makes a large table weigh as one game.
    share = 1 / (len(sides) - 1)
    return {
        seat.profile: Rating(mu + share * (after[number].mu - mu), sigma + share * (after[number].sigma - sigma))
        for number, (seat, (mu, sigma)) in enumerate(zip(finished.seats, before, strict=True))
        if seat.profile and not (seat.is_helped and after[number].mu > mu)
    }
