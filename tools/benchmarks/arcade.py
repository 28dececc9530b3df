"""Plays simulated arcade runs, to show how their length and score follow from a player's level, speed and treats."""

import argparse
import math
from collections import Counter, defaultdict
from dataclasses import replace
from random import Random
from statistics import mean, median, quantiles

from game.household.runs import RoundRecord, RunRecord
from game.modes.arcade.rules import PLAYER, has_arcade
from game.modes.arcade.run import Run
from game.modes.arcade.treats import ON_OFFER, TREATS
from game.registry import GAMES, LEVELS
from scenes.table.renderer import TableRenderer
from tools.driver import Driver, fresh_start
from tools.simulated_runs import SimulatedPlayer

BASELINE = SimulatedPlayer("medium", 3)
PLAYERS = (
    *(SimulatedPlayer(level, 3) for level in ("easy", "medium", "hard", "expert")),
    *(SimulatedPlayer("medium", seconds) for seconds in (6, 4.5, 2, 1)),
    SimulatedPlayer("random", 0),
    SimulatedPlayer("random", 10**6),
)
"""The last of them idles."""
SHEET_SECONDS = 6
"""What a player is taken to spend on the sheet between two rounds."""
FRAME = 0.05


def scores(game: str, runs: int, levels: list[str]) -> None:
    """Print each player's median score over the same seeds, with its 95% interval, and how their runs ended."""
    print(f"{game}, {runs} runs each: median score (95%), against the baseline, rounds, share ended by time")
    baseline = median(BASELINE.play(game, seed).standing.score for seed in range(runs))
    for player in (player for player in PLAYERS if player.level in levels):
        played = [player.play(game, seed) for seed in range(runs)]
        points = [run.standing.score for run in played]
        rng = Random(0)
        low, *_, high = quantiles((median(rng.choices(points, k=runs)) for _ in range(1000)), n=40)
        rounds = median(run.round.number for run in played)
        timed_out = mean(run.ending == "time" for run in played)
        middle = f"{median(points):>9,.0f} ({low:,.0f} to {high:,.0f})"
        print(f"  {player!s:18}{middle:34}{median(points) / baseline:6.2f}{rounds:6g}{timed_out:6.0%}", flush=True)


def length(game: str, runs: int) -> None:
    """Print how long the baseline's runs last, by showing each one's moves on the real table at normal speed."""
    with fresh_start((320, 240), FRAME) as driver:
        minutes = [_seconds(driver, BASELINE.play(game, seed).record) / 60 for seed in range(runs)]
    lower, middle, upper = quantiles(minutes, n=4)
    print(f"{game}, {BASELINE}: a median of {middle:.1f} minutes; half last {lower:.1f} to {upper:.1f}", flush=True)


def _seconds(driver: Driver, record: RunRecord) -> float:
    """Add up a run's thinking, its bots' delays, its animation and its sheets."""
    run = Run(replace(record, rounds=(RoundRecord(),), thinking_ms=0))
    seconds = record.thinking_ms / 1000
    for played in record.rounds:
        animator = TableRenderer(driver.context, run.round.setup, run.timeline.pack_size).animator
        times = iter(played.times_ms)
        shown = 0.0
        for move in (None, *played.moves):
            if move:
                assert run.turn is not None
                delay = next(times) / 1000 if run.turn == PLAYER else run.bot_delay(run.turn)
                run.think(delay if run.turn == PLAYER else 0)
                is_overlapped = run.turn == PLAYER and not run.timeline.begins_turn(len(run.timeline))
                seconds += max(0, delay - shown) if is_overlapped else delay
                run.play(move)
            animator.add(run.timeline.events(len(run.timeline)))
            shown = 0.0
            while not animator.is_idle:
                animator.update(FRAME, skips_pauses=False)
                shown += FRAME
            seconds += shown
        if played.treat:
            run.choose(played.treat)
            seconds += SHEET_SECONDS
    return seconds


def treats(game: str, offers: int, tries: int) -> None:
    """Print how often each treat is the best of its three, for Medium at several speeds.

    Each treat of an offer is played out `tries` times on the same fresh cards, and the best has the highest mean of
    the score's logarithm, so that one lucky run doesn't decide it.
    """
    offered: Counter[str] = Counter()
    best: Counter[str] = Counter()
    gains: dict[str, list[float]] = defaultdict(list)
    seed = 0
    while offered.total() < offers * ON_OFFER:
        seed += 1
        player = SimulatedPlayer("medium", (2, 3, 4.5)[seed % 3])
        run = player.play(game, seed, rounds=1 + seed // 3 % 4)
        values = {
            treat: mean(_played_out(player, run, treat, seed * tries + i) for i in range(tries)) for treat in run.offer
        }
        for treat, value in values.items():
            offered[treat] += 1
            others = [values[other] for other in values if other != treat]
            if value > max(others):
                best[treat] += 1
            gains[treat].append(value - mean(others))
    print(f"{game}, {offers} offers: times offered, share in which it was best, score against the other two")
    for treat in TREATS:
        gain = math.exp(mean(gains[treat] or [0])) - 1
        print(f"  {treat:12}{offered[treat]:5}{best[treat] / max(1, offered[treat]):6.0%}{gain:+7.0%}", flush=True)


def _played_out(player: SimulatedPlayer, run: Run, treat: str, seed: int) -> float:
    """Return the logarithm of a run's final score, if it took that treat and the later rounds came from that seed."""
    run = Run(run.record)
    run.seed = seed
    run.standing.take(treat)
    run.begin_round()
    player.play_on(run)
    return math.log1p(run.standing.score)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=list(filter(has_arcade, GAMES)))
    parser.add_argument(
        "--parts", nargs="+", choices=("scores", "length", "treats"), default=("scores", "length", "treats")
    )
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS)
    parser.add_argument("--offers", type=int, default=150)
    parser.add_argument("--tries", type=int, default=6)
    args = parser.parse_args()
    if "scores" in args.parts:
        scores(args.game, args.runs, args.levels)
    if "length" in args.parts:
        length(args.game, args.runs)
    if "treats" in args.parts:
        treats(args.game, args.offers, args.tries)


if __name__ == "__main__":
    main()
