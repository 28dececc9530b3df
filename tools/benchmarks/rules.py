"""Measures moves a second against RLCard's bridge, and memory at ten times the games."""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from random import Random
from typing import Any

import psutil

from game.bots.arena import ArenaRunner, ArenaSetup, results
from game.bots.standings import standings
from tools.benchmarks.harness import Section, positive, table

SECONDS = 0.5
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


def _measure(args: argparse.Namespace) -> Iterator[str]:
    import rlcard  # Only this benchmark needs it, so the others can be listed without it.

    bridge = rlcard.make("bridge")
    baseline = "Baseline: RLCard's bridge environment"
    players = {baseline: partial(_bridge, bridge), "Its bare engine": partial(_bare_bridge, bridge.game)}
    players |= {f"{game}, {seats} seats": partial(_ours, ArenaRunner(_arena(game, seats))) for game, seats in TABLES}
    rounds = [{name: _rate(play) for name, play in players.items()} for _ in range(args.rounds)]
    rates = {name: statistics.median(rates[name] for rates in rounds) for name in players}
    yield table(
        ("Game", "Moves a second", "Times the baseline"),
        [(name, f"{rate:,.0f}", f"{rate / rates[baseline]:.2f}") for name, rate in rates.items()],
    )
    sizes = (args.games, 10 * args.games)
    yield table(
        ("Memory in use", f"After {sizes[0]} games", f"After {sizes[1]} more"),
        [
            (f"{game}, {seats} seats", *(f"{_megabytes_after(_arena(game, seats), games):.1f} MB" for games in sizes))
            for game, seats in TABLES
        ],
    )


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rounds", type=positive, default=5)
    parser.add_argument("--games", type=positive, default=20, help="before memory is first read")


SECTION = Section(
    "The rules",
    """Random games are played through the arena on one core, which builds a view and the events for every move. A rate
is the median of {rounds} interleaved half-second rounds of processor time. The bare engine inside RLCard's environment
changes one state in place, and builds no view.""",
    _measure,
    _add_flags,
)

if __name__ == "__main__":
    SECTION.main()
