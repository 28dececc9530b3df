"""Plays networks against each other with no search, to show gains that are too small for the ladder's samples."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from game.ai.arrays import Floats, Ints
from game.malilla.bots.batch import PLAYS
from game.malilla.bots.network import WEIGHTS_FILE, Networks, load_networks, policy_cards
from game.spite.bots.batch import RANDOMS
from game.spite.bots.lookahead import PLAYOUT_WIDTH
from game.spite.bots.network import load_model
from game.spite.bots.plan_network import foretold_gains
from game.spite.bots.search import best_of_each, find_builds, find_plans
from tools.benchmarks.harness import Section, mean_with_interval, positive, share_with_interval, table
from tools.train import malilla_self_play, spite_self_play

_GAMES_AT_ONCE = 500
_BUILDS = 6
_DISCARDS = 3


def policy_margins(own: Networks, rivals: Networks, pairs: int, rng: np.random.Generator) -> Floats:
    """Return one Malilla policy's mean margin against another in each pair of deals, played from both sides."""
    sides = np.repeat([0, 1], pairs)
    batch = malilla_self_play.deal(pairs, rng).take(np.tile(np.arange(pairs), 2))
    while batch.played < PLAYS:
        batch.play(np.where(batch.turn % 2 == sides, policy_cards(own, batch), policy_cards(rivals, batch)))
    margins: Floats = (batch.lead[:pairs] - batch.lead[pairs:]) / 4
    return margins


def plan_network_winners(seats: int, games: int, rng: np.random.Generator) -> Ints:
    """Play Spite & Malice under training's mixture of rules, with the plan network in one seat and the blend in all.

    Returns each decided game's winner, counted from that seat.
    """
    model = load_model("expert")
    batch = spite_self_play.deal(seats, games, rng)
    own_seats = np.arange(games) % seats
    winners: list[Ints] = []
    for _ in range(spite_self_play.MAX_STEPS_A_SEAT * seats):
        spite_self_play.make_loads(model, batch, rng.random((RANDOMS, len(batch)), np.float32))
        winners.append((batch.winners() - own_seats)[batch.winners() >= 0] % seats)
        if not len(going_on := np.flatnonzero(~batch.is_over)):
            break
        batch, own_seats = batch.take(going_on), own_seats[going_on]
        observation = batch.observe()
        builds = find_builds(observation, PLAYOUT_WIDTH)
        plans = find_plans(model, observation, builds, _BUILDS, _DISCARDS)
        own = np.flatnonzero((batch.seats[0] == own_seats)[plans.games])
        plans.values[own] += foretold_gains(model, observation, plans.take(own))
        chosen = plans.take(best_of_each(plans.games, plans.values))
        spite_self_play.carry_out(batch, builds, chosen, rng.random((2, RANDOMS, len(batch)), np.float32))
    return np.concatenate(winners)


def _measure(args: argparse.Namespace) -> Iterator[str]:
    rounds = range(1000 * args.thousands // _GAMES_AT_ONCE)
    rng = np.random.default_rng(args.seed)
    if args.policy:
        rivals = load_networks(args.policy / WEIGHTS_FILE.name)
        margins = np.concatenate([policy_margins(load_networks(), rivals, _GAMES_AT_ONCE, rng) for _ in rounds])
        yield f"Malilla's policy scores {mean_with_interval(margins.tolist())} points a deal against those weights."
    rows = []
    for seats in args.plans:
        rng = np.random.default_rng(args.seed)
        winners = np.concatenate([plan_network_winners(seats, _GAMES_AT_ONCE, rng) for _ in rounds])
        rows.append((seats, f"{len(winners):,}", share_with_interval(int((winners == 0).sum()), len(winners))))
    if rows:
        yield table(("Seats", "Decided games", "The seat with the plan network wins"), rows)


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plans", type=positive, nargs="*", default=[2, 4], metavar="SEATS")
    parser.add_argument("--policy", type=Path, metavar="FOLDER", help="also play Malilla against the weights there")
    parser.add_argument("--thousands", type=positive, default=10, help="of games, or in Malilla of pairs of deals")
    parser.add_argument("--seed", type=int, default=1)


SECTION = Section(
    "The networks alone",
    """Spite & Malice is played with no look-ahead, under training's mixture of rules. Every seat has Expert's blend of
two networks, and one also has the plan network. This shows gains that are too small for the ladder's samples.""",
    _measure,
    _add_flags,
    is_long=True,
)

if __name__ == "__main__":
    SECTION.main()
