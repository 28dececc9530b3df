"""Measures how often a bot wins, and meets the goals, at each table of the careers."""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from statistics import fmean

from game.core.rules import Budget, Move, View
from game.household.careers import PLAYER, Table, career
from game.household.measures import Measurer
from game.records.setup import Seat
from game.records.timeline import Timeline
from game.registry import GAMES, advise
from tools.benchmarks.harness import Section, positive, recorded, table

_WORK = Budget(rounds=1)
"""Expert does a fixed, small amount of work, so that the figures repeat."""
_STAND_INS = {"easy": "medium", "medium": "medium", "hard": "hard", "expert": "hard"}
"""The level that plays the person's seat against each level of host."""


def measures_at(game: str, career_table: Table, seed: int) -> Counter[str]:
    """Play a game at a table, and return the person's measures. Their stand-in pays the goals no heed."""
    setup = replace(career_table.setup(game, Seat("human")), seed=seed)
    rng = Random(seed)

    def choose(view: View) -> Move:
        assert view.seat is not None
        seat = setup.seats[view.seat]
        level = _STAND_INS[career_table.bots[0][1]] if view.seat == PLAYER else seat.player
        return advise(setup.rules, level, view, rng, _WORK, seat.character).move

    return Measurer(Timeline(recorded(setup, choose))).catch_up().seats[PLAYER]


def _shares(game: str, career_table: Table, args: argparse.Namespace) -> list[float]:
    """Return the share of games that earn each of a table's stars, the win first."""
    games = [measures_at(game, career_table, args.seed + number) for number in range(args.games)]
    return [fmean(map(goal.is_met, games)) for goal in career_table.goals]


def _span(shares: list[float]) -> str:
    return f"{min(shares):.0%} to {max(shares):.0%}"


def _measure(args: argparse.Namespace) -> Iterator[str]:
    rows = []
    for game in filter(lambda name: career(name).tables, GAMES):
        shares = [_shares(game, career_table, args) for career_table in career(game).tables]
        levels = [shares[first : first + 3] for first in range(0, len(shares), 3)]
        rows.append([f"{game}: won", *(_span([each[0] for each in level]) for level in levels)])
        goals = [[share for each in level for share in each[1:]] for level in levels]
        rows.append([f"{game}: each goal met", *map(_span, goals)])
    yield table(("Share of games", "Tables 1 to 3", "4 to 6", "7 to 9", "10 to 12"), rows)


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=positive, default=60, help="at each table")
    parser.add_argument("--seed", type=int, default=1000)


SECTION = Section(
    "The career's stars",
    """A bot that ignores the goals plays {games} games in the person's seat at each table: Medium at tables 1 to 6, and
Hard after that. Expert does one fixed round of search.""",
    _measure,
    _add_flags,
    is_long=True,
)

if __name__ == "__main__":
    SECTION.main()
