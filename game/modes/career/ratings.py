"""Ratings on the Elo scale, from openskill's Bradley-Terry model, against bots whose ratings are fixed."""

import math
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from game.modes.career.definitions import career
from game.modes.career.ledger import Entry
from game.records.setup import FAMILY, GameSetup, Seat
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


@cache
def bot_ratings(game: str) -> dict[Level, float]:
    """Return each level's rating: the one below it, plus the gap that predicts its measured share of wins."""
    ladder = career(game).ladder
    ratings: dict[Level, float] = {"easy": EASY} if ladder else {}
    for level, share in ladder.items():
        ratings[level] = max(ratings.values()) + _SCALE * math.log(share / (1 - share))
    return ratings


def rate(entry: Entry, people: Mapping[str, Rating]) -> dict[str, Rating]:
    """Return the ratings after a game, given those of its people before it. A game that isn't rated returns none."""
    from openskill.models import BradleyTerryFull  # Slow to import, and the menu has no need of it.

    bots = {str(level): Rating(mu, 0) for level, mu in bot_ratings(entry.game).items()}
    before = [rating for seat in entry.seats if (rating := people.get(seat.profile) or bots.get(seat.player))]
    is_seated_twice = len(people) < len([seat for seat in entry.seats if seat.profile])
    if entry.assisted or not bots or len(before) < len(entry.seats) or is_seated_twice:
        return {}
    sides = GAMES[entry.game].sides(len(entry.seats))
    # The model adds partners' ratings. Widening its scale to match makes a side as strong as their mean.
    size = len(sides[0])
    model = BradleyTerryFull(beta=size * _SCALE / math.sqrt(2), tau=_DRIFT)
    teams = [[model.rating(*before[seat]) for seat in side] for side in sides]
    rated = model.rate(teams, ranks=[entry.seats[side[0]].place for side in sides])
    after = {seat: each for side, team in zip(sides, rated, strict=True) for seat, each in zip(side, team, strict=True)}
    # The model counts a game against each rival. Taking their mean makes a large table weigh as one game.
    share = 1 / (len(sides) - 1)
    return {
        seat.profile: Rating(mu + share * (after[number].mu - mu), sigma + share * (after[number].sigma - sigma))
        for number, (seat, (mu, sigma)) in enumerate(zip(entry.seats, before, strict=True))
        if seat.profile
    }


def quick_game(game: str, player: Seat, level: Level = "easy", host: int = 0) -> GameSetup:
    """Return a short game at the smallest table, with bots of one level from that member of the family on."""
    members = range(host, host + GAMES[game].seat_counts[0] - 1)
    bots = (Seat(level, character=FAMILY[member % len(FAMILY)]) for member in members)
    return GameSetup(game, (player, *bots), career(game).quick)


def nearest_level(game: str, rating: Rating) -> Level:
    """Return the level that would give someone the most even game."""
    bots = bot_ratings(game)
    return min(bots, key=lambda level: abs(bots[level] - rating.mu), default="easy")
