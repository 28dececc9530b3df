"""Plays each level of bot against the one below it, in the arena."""

import argparse
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from game.bots.arena import ArenaResult, ArenaSetup, results
from game.bots.standings import standings
from game.registry import GAMES, LEVELS, Level
from tools.benchmarks.harness import Section, positive, share_with_interval, table


class Match(NamedTuple):
    """Describes one row of the ladder: a level on one side, and the level below on every other."""

    game: str
    seats: int
    level: Level
    games_by_seed: dict[int, int]
    think_ms: int = 100


MATCHES = (
    Match("malilla", 4, "medium", {12021: 400}),
    Match("malilla", 4, "hard", {18022: 400}),
    Match("malilla", 4, "expert", {19023: 1200}),
    Match("spite", 2, "medium", {12011: 400}),
    Match("spite", 2, "hard", {12012: 200}),
    Match("spite", 2, "expert", {16013: 400, 19013: 1000}),
    Match("spite", 4, "medium", {12031: 300}, 200),
    Match("spite", 4, "hard", {12032: 200}, 200),
    Match("spite", 4, "expert", {16005: 700, 19015: 700}, 200),
)


def _row(match: Match, args: argparse.Namespace) -> tuple[str, ...]:
    below = LEVELS[LEVELS.index(match.level) - 1]
    sides = GAMES[match.game].sides(match.seats)
    players = tuple(match.level if seat in sides[0] else below for seat in range(match.seats))
    arena = ArenaSetup(match.game, players, {"payoff": 10} if len(sides) > 2 else {}, 0, match.think_ms)

    def played(seed: int) -> Iterator[ArenaResult]:
        shuffles = max(1, match.games_by_seed[seed] * args.percent // 100 // len(sides))
        return results(arena._replace(seed=seed), shuffles * len(sides), args.jobs)

    report = standings(arena, chain.from_iterable(map(played, match.games_by_seed)))
    points = f"{report['points_a_deal'][0]:+.2f}" if "deals" in report else ""
    if points and (interval := report["points_intervals"][0]):
        points += " ({:+.2f} to {:+.2f})".format(*interval)
    return (
        f"{match.game}, {match.seats} seats",
        f"{match.level}, {below}",
        f"{report['games']:,}",
        " and ".join(map(str, match.games_by_seed)),
        share_with_interval(report["wins"][0], report["games"]),
        points,
    )


def _measure(args: argparse.Namespace) -> Iterator[str]:
    headings = ("Table", "A against B", "Games", "Seed", "A wins", "Points a deal")
    yield table(headings, [_row(match, args) for match in MATCHES if match.level in args.levels])


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--levels", nargs="+", choices=LEVELS[2:], default=LEVELS[2:])
    parser.add_argument("--percent", type=positive, default=100, help="of the usual number of games")
    parser.add_argument("--jobs", type=positive, default=1, help="processes; Expert needs a core for each")


SECTION = Section(
    "The bots' ladder",
    """Each row is a run of `sobremesa arena`, which plays every shuffle once from each side. A row with two seeds adds
two runs together. Between two sides the rules are the defaults, and Expert thinks for 100 ms. At four seats of Spite &
Malice, one A plays three of B with `payoff=10`, Expert thinks for 200 ms, and an even share is 25%. In Malilla, Hard
has learned to foretell Medium, which flatters that row.""",
    _measure,
    _add_flags,
    is_long=True,
)

if __name__ == "__main__":
    SECTION.main()
