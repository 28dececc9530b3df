"""Fits the constants of the review's chart to the networks' own games: `python -m tools.fit_chart GAME`."""

import argparse
import os
from collections.abc import Callable

# numpy reads this when it is first imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from game.ai.arrays import Floats
from game.ai.deadline import Deadline
from game.malilla.bots import batch as malilla_batch
from game.malilla.bots.network import load_networks, policy_cards
from game.spite import rules
from game.spite.bots.batch import RANDOMS, Batch
from game.spite.bots.chart import CURVE, chance_of_winning
from game.spite.bots.lookahead import play_turn, values_to_come
from game.spite.bots.network import EXPERT_WEIGHTS, HARD_WEIGHTS, load_model

_PAYOFFS = (20, 20, 20, 10)
_MOST_TURNS = 300
_PLANS_A_TURN = 10
_EVERY = 3
"""One turn in so many is used. It is odd, so that both seats are."""
_STEPS = 20
_NUDGE = 1e-5


def fit(chances: Callable[[Floats], Floats], start: Floats, results: Floats) -> Floats:
    """Return the constants under which the results are likeliest, by Fisher scoring from `start`."""
    constants = start
    identity = np.eye(len(start))
    for _ in range(_STEPS):
        said = chances(constants)
        slopes = np.array([(chances(constants + _NUDGE * axis) - said) / _NUDGE for axis in identity])
        weighted = slopes / (said * (1 - said)).clip(1e-4)
        constants = constants + np.linalg.solve(weighted @ slopes.T + identity, weighted @ (results - said))
    return constants


def spite(games: int, rng: np.random.Generator) -> str:
    """Play two-seat games with Hard's network, and fit the curve to who won from the start of each turn."""
    player = load_model(HARD_WEIGHTS)
    judge = load_model(EXPERT_WEIGHTS)
    seeds = rng.integers(1 << 48, size=games).tolist()
    states = [rules.start(2, {"payoff": _PAYOFFS[seed % len(_PAYOFFS)]}, seed)[0] for seed in seeds]
    batch = Batch.join(Batch.from_view(s.view(s.turn), [seat.hand for seat in s.players]) for s in states)
    turns = []
    for turn in range(_MOST_TURNS):
        if not len(playing := np.flatnonzero(~batch.is_over)):
            break
        part = batch.take(playing)
        if turn % _EVERY == 0:
            turns.append((playing, part.seats[0].copy(), part.payoff_sizes.copy(), values_to_come(judge, part)))
        play_turn(player, part, rng.random((_PLANS_A_TURN + 1, RANDOMS, len(part))), Deadline())
        batch.put(playing, part)
    numbers, movers, sizes, to_come = (np.concatenate(column, axis=-1) for column in zip(*turns, strict=True))
    winners = batch.winners()[numbers]
    results = np.where(winners < 0, 0.5, winners == movers)
    curve = fit(lambda weights: chance_of_winning(sizes, to_come, weights.tolist()), np.array(CURVE), results)
    return f"For game/spite/bots/chart.py: CURVE = {tuple(curve.round(2).tolist())}"


def malilla(games: int, rng: np.random.Generator) -> str:
    """Play deals with the policy, and fit a bell curve to the dealer's margin."""
    policy = load_networks().policy
    packs = rng.permuted(np.tile(malilla_batch.NUMBERS, (games, 1)), axis=1)
    packs ^= packs[:, -1:] & 48  # Renames the suits, so that the turned card's comes first.
    hands = malilla_batch.BIT[packs].reshape(games, 4, -1).sum(axis=2).T
    batch = malilla_batch.Batch.dealt(hands, 3, packs[:, -1], seven_ban=True)
    while batch.played < malilla_batch.PLAYS:
        batch.play(policy_cards(policy, batch))
    margins = -batch.lead / 2
    return (
        f"For the dealer's margin in game/malilla/bots/strong.py: mean {margins.mean():.1f}, spread {margins.std():.1f}"
    )


FITS = {"spite": (spite, 4000), "malilla": (malilla, 20_000)}
"""Each game's fit, and the games or deals that it usually plays."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=FITS)
    parser.add_argument("--games", type=int, help="games of Spite & Malice, or deals of Malilla")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    fit_game, games = FITS[args.game]
    print(fit_game(args.games or games, np.random.default_rng(args.seed)))


if __name__ == "__main__":
    main()
