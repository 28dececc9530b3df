"""Adding up an arena's results."""

import math
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from game.bots.arena import ArenaResult, ArenaSetup

Z_95 = 1.96
"""A 95% interval reaches this many standard errors each way."""


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Return the 95% Wilson interval for a share of wins."""
    middle = (wins + Z_95**2 / 2) / (games + Z_95**2)
    reach = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
    return round(max(0.0, middle - reach), 4), round(min(1.0, middle + reach), 4)


class _PointsPerDeal:
    """Estimates the mean, with a 95% interval that takes each shuffle, in all its rotations, as one sample."""

    def __init__(self) -> None:
        self.samples = self.points = self.deals = self._pp = self._pd = self._dd = 0

    def add(self, points: int, deals: int) -> None:
        self.samples += 1
        self.points += points
        self.deals += deals
        self._pp += points * points
        self._pd += points * deals
        self._dd += deals * deals

    def estimate(self) -> tuple[float, tuple[float, float] | None]:
        mean = self.points / self.deals
        if self.samples < 2:
            return round(mean, 3), None
        scatter = max(0.0, self._pp - 2 * mean * self._pd + mean**2 * self._dd)
        reach = Z_95 * math.sqrt(scatter * self.samples / (self.samples - 1)) / self.deals
        return round(mean, 3), (round(mean - reach, 3), round(mean + reach, 3))


def standings(arena: ArenaSetup, results: Iterable[ArenaResult]) -> dict[str, Any]:
    """Add the results up into the report that `--json` prints."""
    games = draws = moves = 0
    wins = [0] * len(arena.players)
    ratios = [_PointsPerDeal() for _ in arena.players]
    for _, group in groupby(results, key=lambda result: result.shuffle):
        rotations = list(group)
        games += len(rotations)
        draws += len([result for result in rotations if not result.winners])
        moves += sum(result.moves for result in rotations)
        for entry, ratio in enumerate(ratios):
            wins[entry] += len([result for result in rotations if entry in result.winners])
            ratio.add(sum(result.points[entry] for result in rotations), sum(result.deals for result in rotations))
    report = {
        "game": arena.game,
        "seats": arena.players,
        "options": arena.options,
        "seed": arena.seed,
        "games": games,
        "draws": draws,
        "wins": wins,
        "intervals": [wilson(count, games) for count in wins],
        "moves": moves,
    }
    if arena.piles:
        report["piles"] = arena.piles
    if deals := ratios[0].deals:
        means, intervals = zip(*(ratio.estimate() for ratio in ratios), strict=True)
        report |= {"deals": deals, "points_a_deal": means, "points_intervals": intervals}
    return report


def as_text(report: dict[str, Any]) -> str:
    """Lay a report out for people to read."""
    games = report["games"]
    width = max(map(len, report["seats"]))
    lines = [f"{report['game']}: {games} games, {report['draws']} drawn, seed {report['seed']}"]
    for player, wins, (low, high) in zip(report["seats"], report["wins"], report["intervals"], strict=True):
        lines.append(f"{player:<{width}}  {wins:>6} wins  {wins / games:6.1%}  (95% interval {low:.1%} to {high:.1%})")
    if "deals" in report:
        lines[0] += f", {report['deals']} deals"
        for row, (mean, interval) in enumerate(
            zip(report["points_a_deal"], report["points_intervals"], strict=True), 1
        ):
            lines[row] += f"  {mean:+.2f} points a deal" + (
                " ({:+.2f} to {:+.2f})".format(*interval) if interval else ""
            )
    return "\n".join(lines)
