"""Moves a second against RLCard's bridge, and memory at ten times the games: `python -m tools.benchmarks.rules`."""

import gc
import statistics
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random

from rlcard.games.bridge.game import BridgeGame

from game.arena import results
from game.referee import Contest, Referee
from game.standings import standings

ROUNDS, SECONDS = 5, 1.0
TABLES = (("malilla", 4), ("spite", 2), ("spite", 6))


def _contest(game: str, seats: int) -> Contest:
    return Contest(game, ("random",) * seats, {}, 1, 0)


def _ours(referee: Referee, number: int) -> int:
    return referee.play(number).moves


def _bridge(game: BridgeGame, number: int) -> int:
    """RLCard's own game loop, without the costlier encoding of observations that its environment adds."""
    rng, moves = Random(number), 0
    game.init_game()
    while not game.is_over():
        game.step(rng.choice(game.judger.get_legal_actions()))
        moves += 1
    return moves


def _rate(play: Callable[[int], int]) -> float:
    start, moves, numbers = time.process_time(), 0, count()
    while (spent := time.process_time() - start) < SECONDS:
        moves += play(next(numbers))
    return moves / spent


def _peak_kilobytes(contest: Contest, games: int) -> float:
    gc.collect()
    tracemalloc.start()
    standings(contest, results(contest, games))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1000


def main() -> None:
    players = {"RLCard bridge": partial(_bridge, BridgeGame())}
    players |= {f"{game}, {seats} seats": partial(_ours, Referee(_contest(game, seats))) for game, seats in TABLES}
    rounds = [{name: _rate(play) for name, play in players.items()} for _ in range(ROUNDS)]
    rates = {name: statistics.median(rates[name] for rates in rounds) for name in players}
    for name, rate in rates.items():
        print(f"{name:18} {rate:8,.0f} moves a second, {rate / rates['RLCard bridge']:.2f} times the baseline")
    for game, seats in TABLES:
        few, many = (_peak_kilobytes(_contest(game, seats), games) for games in (50, 500))
        print(f"{game}, {seats} seats: peak memory {few:.0f} kB over 50 games, {many:.0f} kB over 500")


if __name__ == "__main__":
    main()
