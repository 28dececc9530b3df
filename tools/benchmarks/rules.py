"""Moves a second against RLCard's bridge, and memory at ten times the games: `python -m tools.benchmarks.rules`."""

import argparse
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random
from typing import Any

import psutil
import rlcard

from game.bots.arena import ArenaRunner, ArenaSetup, results
from game.bots.standings import standings

ROUNDS = 5
SECONDS = 1.0
TABLES = (("malilla", 4), ("spite", 2), ("spite", 6))


def _arena(game: str, seats: int) -> ArenaSetup:
    return ArenaSetup(game, ("random",) * seats, {}, 1, 0)


def _ours(runner: ArenaRunner, number: int) -> int:
    return runner.play(number).moves


def _bridge(env: Any, number: int) -> int:
    """Play RLCard's bridge, which like our games checks each move and gives the next player what they may see."""
    rng = Random(number)
    moves = 0
    state, _ = env.reset()
    while not env.is_over():
        state, _ = env.step(rng.choice(list(state["legal_actions"])))
        moves += 1
    return moves


def _bare_bridge(game: Any, number: int) -> int:
    """Play the engine inside that environment, which changes one state in place and builds no player's view."""
    rng = Random(number)
    moves = 0
    game.init_game()
    while not game.is_over():
        game.step(rng.choice(game.judger.get_legal_actions()))
        moves += 1
    return moves


def _rate(play: Callable[[int], int]) -> float:
    start = time.process_time()
    moves = 0
    numbers = count()
    while (spent := time.process_time() - start) < SECONDS:
        moves += play(next(numbers))
    return moves / spent


def _megabytes_after(arena: ArenaSetup, games: int) -> float:
    standings(arena, results(arena, games))
    return psutil.Process().memory_info().rss / 1e6


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    bridge = rlcard.make("bridge")
    players = {"RLCard bridge": partial(_bridge, bridge), "its bare engine": partial(_bare_bridge, bridge.game)}
    players |= {f"{game}, {seats} seats": partial(_ours, ArenaRunner(_arena(game, seats))) for game, seats in TABLES}
    rounds = [{name: _rate(play) for name, play in players.items()} for _ in range(ROUNDS)]
    rates = {name: statistics.median(rates[name] for rates in rounds) for name in players}
    for name, rate in rates.items():
        print(f"{name:18} {rate:8,.0f} moves a second, {rate / rates['RLCard bridge']:.2f} times the baseline")
    for game, seats in TABLES:
        few, many = (_megabytes_after(_arena(game, seats), games) for games in (100, 1000))
        print(f"{game}, {seats} seats: {few:.1f} MB in use after 100 games, {many:.1f} MB after 1,000 more")


if __name__ == "__main__":
    main()
