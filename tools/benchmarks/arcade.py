"""Plays simulated arcade runs, to show how often each kind of player wins, and with which treats."""

import argparse
import json
import math
from collections import Counter
from itertools import islice
from random import Random
from statistics import mean, median, stdev
from typing import Any

from game.household.runs import HIGHEST_SCORE
from game.modes.arcade.rules import arcade_rules, has_arcade
from game.modes.arcade.run import Run
from game.registry import GAMES
from tools.simulated_runs import PlayedRun, SimulatedPlayer

BASELINE = SimulatedPlayer("medium", 5)
SHOPPING = ("sensible", "random", "none")
PARTS = ("shopping", "levels", "stakes", "builds", "aim", "teams")
AIM_TABLES = 5
AIM_DECISIONS = 20


def players(game: str, part: str) -> dict[str, SimulatedPlayer]:
    """Return the rows of one part of the table. Each differs from the baseline as its name says."""
    rules = arcade_rules(game)
    builds = dict.fromkeys(treat.build for treat in rules.treats.values() if treat.build)
    return {
        "shopping": {f"shopping: {way}": BASELINE._replace(shopping=way) for way in SHOPPING},
        "levels": {level: BASELINE._replace(level=level) for level in ("easy", "medium", "hard")},
        "stakes": {
            "hard at 2.5 s, top stake": SimulatedPlayer("hard", 2.5, stake=len(rules.stakes) - 1, is_veteran=True)
        },
        "builds": {f"chasing {build}": BASELINE._replace(shopping=build, is_veteran=True) for build in builds},
        "teams": {f"team of {n}": BASELINE._replace(people=n) for n in range(2, len(rules.team_seats) + 1)},
    }[part]


def row(name: str, played: list[PlayedRun]) -> str:
    won = [each for each in played if each.run.record.is_won]
    records = [each.run.record for each in played]
    minutes = f"{median(each.seconds for each in won) / 60:.0f}" if won else "-"
    timed_out = sum(each.run.table.result == "time" for each in played)
    per_move = median(each.run.record.score / max(1, each.moves) for each in played)
    figures = f"{median(run.place for run in records):7g}{median(run.score for run in records):9,.0f}{per_move:8.0f}"
    return f"{name:30}{len(won):4}{len(won) / len(played):5.0%}{figures}{minutes:>9}{timed_out:6}"


def print_aim(game: str, runs: int) -> None:
    """Print what each aim scores with the same trays and cards, in so many decisions at a table with no target."""
    ratios: dict[Any, list[float]] = {"points": [], "treats": []}
    for seed in range(runs):
        run = BASELINE.play(game, seed, tables=AIM_TABLES)
        if run.record.is_over:
            continue
        run.deal()
        run.table.target, run.record.is_timed = HIGHEST_SCORE, False
        usual = _points(BASELINE, Run(run.record))
        for aim, found in ratios.items():
            found.append(math.log(_points(BASELINE._replace(aim=aim), Run(run.record)) / usual))
    for name, logs in zip(("for points, ignoring its treats", "for its treats"), ratios.values(), strict=True):
        error = 1.96 * stdev(logs) / math.sqrt(len(logs)) if len(logs) > 1 else 0
        low, middle, high = (math.exp(mean(logs or [0]) + each) for each in (-error, 0, error))
        print(f"playing {name}: {middle:.2f} times the points ({low:.2f} to {high:.2f}), at {len(logs)} tables")


def _points(player: SimulatedPlayer, run: Run) -> int:
    decisions = (is_own for _, is_own in player.play_table(run, Random(0)) if is_own)
    list(islice(decisions, AIM_DECISIONS))
    return max(1, run.table.points)


def print_table(game: str, runs: int, parts: list[str]) -> None:
    print(f"{game}, {runs} runs a row, as Medium at 5 s shopping sensibly at the first stake unless the row differs")
    print("Tables won, score, points for a move and the minutes of a won run are medians. Time ended the last column.")
    print(f"{'':30}{'won':>9}{'tables':>7}{'score':>9}{'a move':>8}{'minutes':>9}{'time':>6}")
    for part in parts:
        if part == "aim":
            print_aim(game, runs)
            continue
        trays = []
        for name, player in players(game, part).items():
            played = [player.measure(game, seed) for seed in range(runs)]
            print(row(name, played), flush=True)
            trays += [each.run.record.treats for each in played if each.run.record.is_won]
        if part == "builds" and trays:
            held = Counter(each.name for tray in trays for each in tray).most_common(5)
            print(f"In most of those {len(trays)} wins:", ", ".join(f"{n} {c / len(trays):.0%}" for n, c in held))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=list(filter(has_arcade, GAMES)))
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--json", action="store_true", help="print only the runs won with each way of shopping")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    if not args.json:
        print_table(args.game, args.runs, args.parts)
        return
    shoppers = {way: BASELINE._replace(shopping=way) for way in SHOPPING}
    seeds = range(args.runs)
    print(json.dumps({way: sum(p.play(args.game, s).record.is_won for s in seeds) for way, p in shoppers.items()}))


if __name__ == "__main__":
    main()
