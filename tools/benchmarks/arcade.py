"""Plays simulated arcade runs, to show how often each kind of player wins, and with which treats."""

import argparse
import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from game.household.runs import HIGHEST_SCORE
from game.modes.arcade.rules import arcade_rules, has_arcade
from game.modes.arcade.run import Run
from game.registry import GAMES
from tools.benchmarks.harness import Section, margin_of_error, percentile, positive, share_with_interval, table
from tools.simulated_runs import CARD_SECONDS, STALL_SECONDS, SimulatedPlayer

BASELINE = SimulatedPlayer("medium", 5)
SHOPPING = ("sensible", "random", "none")
ARCADES = tuple(filter(has_arcade, GAMES))
AIM_TABLES = 5

METHOD = f"""Bots play whole runs on simulated time, {{runs}} to a row, with the run numbers from {{first_seed}} up. The
figures in `seeds/arcade/` were tuned on numbers below 1,000. Unless a row says otherwise, the player is Medium, takes
5 s a move on average, starts at the first stake with the clay tray and nothing unlocked, and shops sensibly: it buys
whatever most raises its tray's score on some sample tables, puts the tray in order, and buys lives, and time when it is
short. It never eats a snack that changes the cards. A shopper who chases a build has everything unlocked, and
overrates that build's treats. The top stake is played with everything unlocked too.

A run's length adds the moves' times, {CARD_SECONDS} s to show each bot's card, and {STALL_SECONDS} s at each stall.
No person has been timed."""


class Row(NamedTuple):
    """Names a kind of player, with the share of its runs that it is meant to win."""

    name: str
    player: SimulatedPlayer
    aim: str = ""


class Result(NamedTuple):
    """Holds what is kept of one run."""

    is_won: bool
    tables: int
    minutes: float
    is_out_of_time: bool
    treats: tuple[str, ...]


def results(player: SimulatedPlayer, game: str, seeds: range) -> list[Result]:
    found = []
    for run, seconds, _ in (player.measure(game, seed) for seed in seeds):
        treats = tuple(held.name for held in run.record.treats)
        found.append(Result(run.record.is_won, run.record.place, seconds / 60, run.table.result == "time", treats))
    return found


def rows(game: str) -> list[Row]:
    rules = arcade_rules(game)
    top_stake = SimulatedPlayer("hard", 2.5, stake=len(rules.stakes) - 1, is_veteran=True)
    return [
        Row("Medium, shopping sensibly", BASELINE, "35% to 65%"),
        Row("Shopping at random", BASELINE._replace(shopping="random"), "Under half as often"),
        Row("Buying nothing", BASELINE._replace(shopping="none"), "Under 5%"),
        Row("Easy", BASELINE._replace(level="easy"), "Less than Medium"),
        Row("Hard", BASELINE._replace(level="hard"), "More than Medium"),
        Row("Hard at 2.5 s, top stake", top_stake, "5% to 30%"),
        Row("A team of two", BASELINE._replace(people=2)),
    ]


def builds(game: str) -> list[Row]:
    names = dict.fromkeys(treat.build for treat in arcade_rules(game).treats.values() if treat.build)
    return [
        Row(f"Chasing {name.replace('_', ' ')}", BASELINE._replace(shopping=name, is_veteran=True)) for name in names
    ]


def _table(played: dict[Row, list[Result]]) -> str:
    def cells(row: Row, runs: list[Result]) -> Sequence[object]:
        minutes = [run.minutes for run in runs if run.is_won]
        length = "-"
        if minutes:
            length = f"{median(minutes):.0f} ({percentile(minutes, 10):.0f} to {percentile(minutes, 90):.0f})"
        won = share_with_interval(len(minutes), len(runs))
        tables = f"{median(run.tables for run in runs):g}"
        return row.name, won, row.aim, tables, length, sum(run.is_out_of_time for run in runs)

    headings = ("Player", "Runs won", "Aim", "Median tables won", "Minutes to win: median (10th to 90th percentile)")
    return table((*headings, "Ended by the clock"), (cells(*each) for each in played.items()))


def _variety(chased: list[list[Result]]) -> str:
    good = sum(4 * sum(run.is_won for run in runs) >= len(runs) for runs in chased)
    wins = [run for runs in chased for run in runs if run.is_won]
    held = Counter(name for run in wins for name in run.treats)
    commonest = "; ".join(f"`{name}` {share_with_interval(times, len(wins))}" for name, times in held.most_common(3))
    return (
        f"{good} of the {len(chased)} builds win a quarter of their runs or more (the aim is 4). Their {len(wins)} wins"
        f" ended with {len(held)} different treats. The commonest (the aim is 60% at most): {commonest or 'none'}."
    )


def _points(player: SimulatedPlayer, run: Run) -> int:
    list(player.play_table(run, Random(0)))
    return max(1, run.table.points)


def _ratio(logarithms: list[float]) -> str:
    mean, error = fmean(logarithms), margin_of_error(logarithms)
    return f"{math.exp(mean):.2f} times ({math.exp(mean - error):.2f} to {math.exp(mean + error):.2f})"


def aiming(game: str, seeds: range) -> str:
    """Compare what each aim scores with the same trays and cards, at a table that has no target."""
    runs = (BASELINE.play(game, seed, tables=AIM_TABLES) for seed in count(seeds.start))
    tables = len(seeds) * (5 if arcade_rules(game).piles else 1)  # With no fixed length, scores vary far more.
    over_cards, over_points = [], []
    for run in islice((run for run in runs if not run.record.is_over), tables):
        run.deal()
        run.table.target = HIGHEST_SCORE
        players = BASELINE, BASELINE._replace(aim="points"), BASELINE._replace(aim="treats")
        cards, points, treats = (_points(player, Run(run.record)) for player in players)
        over_cards.append(math.log(treats / cards))
        over_points.append(math.log(treats / points))
    return (
        f"With the same tray and cards, at {tables} tables in mid-run that are played out with no target,"
        f" picking moves for the treats scores {_ratio(over_cards)} as much as Medium's own moves, and"
        f" {_ratio(over_points)} as much as picking them for points while ignoring the treats. The aim is clearly more."
    )


def _seeds(args: argparse.Namespace) -> range:
    return range(args.first_seed, args.first_seed + args.runs)


def measure(args: argparse.Namespace) -> Iterator[str]:
    seeds = _seeds(args)
    for game in [args.game] if args.game else ARCADES:
        yield f"### `{game}`"
        played = {row: results(row.player, game, seeds) for row in rows(game)}
        chased = {row: results(row.player, game, seeds) for row in builds(game)}
        yield _table(played | chased)
        yield _variety(list(chased.values()))
        yield aiming(game, seeds)


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=ARCADES, help="without one, every game is played")
    parser.add_argument("--runs", type=positive, default=100, help="how many runs each row has")
    parser.add_argument("--first-seed", type=int, default=1000, help="the number of the first run")


SECTION = Section("The arcade's balance", METHOD, measure, add_flags, is_long=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_flags(parser)
    parser.add_argument("--json", action="store_true", help="print only the runs won with each way of shopping")
    args = parser.parse_args()
    if not args.json:
        for block in measure(args):
            print(block, end="\n\n", flush=True)
    elif not args.game:
        parser.error("--json needs a game")
    else:
        played = {way: results(BASELINE._replace(shopping=way), args.game, _seeds(args)) for way in SHOPPING}
        print(json.dumps({way: sum(run.is_won for run in runs) for way, runs in played.items()}))


if __name__ == "__main__":
    main()
