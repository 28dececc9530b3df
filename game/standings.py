"""Adding up an arena's results."""

import math
from collections.abc import Iterable
from typing import Any

from game.referee import Contest, Result

_Z = 1.96


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson interval for a share of wins."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return round(max(0.0, middle - reach), 4), round(min(1.0, middle + reach), 4)


def standings(contest: Contest, results: Iterable[Result]) -> dict[str, Any]:
    games = draws = moves = 0
    wins = [0] * len(contest.players)
    for result in results:
        games += 1
        draws += not result.winners
        moves += result.moves
        for entry in result.winners:
            wins[entry] += 1
    return {
        "game": contest.game,
        "seats": contest.players,
        "options": contest.options,
        "seed": contest.seed,
        "games": games,
        "draws": draws,
        "wins": wins,
        "intervals": [wilson(count, games) for count in wins],
        "moves": moves,
    }


def as_text(report: dict[str, Any]) -> str:
    games, width = report["games"], max(map(len, report["seats"]))
    lines = [f"{report['game']}: {games} games, {report['draws']} drawn, seed {report['seed']}"]
    for player, wins, (low, high) in zip(report["seats"], report["wins"], report["intervals"], strict=True):
        lines.append(f"{player:<{width}}  {wins:>6} wins  {wins / games:6.1%}  (95% interval {low:.1%} to {high:.1%})")
    return "\n".join(lines)
