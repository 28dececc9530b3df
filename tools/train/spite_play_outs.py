"""Plays the best plans of many Spite & Malice positions out with the same luck, to show where the network errs."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from game.ai.arrays import Floats, Ints
from game.ai.network import Function, Network
from game.spite.bots.batch import ONE, RANDOMS, TOP, Batch
from game.spite.bots.features import PAID_OFF
from game.spite.bots.lookahead import PLAYOUT_WIDTH, chances_of_winning, play_replies
from game.spite.bots.network import WEIGHTS_FILE, Blend, ValueModel, load_model, to_chance, to_positions
from game.spite.bots.plan_network import contenders
from game.spite.bots.search import Builds, Plans, best_of_each, find_builds, find_plans, log_odds_a_card, top_of_each
from tools.train.learning import Layers, Progress, Run, save_arrays
from tools.train.spite_self_play import MAX_STEPS_A_SEAT, NOISE, carry_out, deal, make_loads

PLANS = 6
BUILDS = 5
DISCARDS = 2
REPLY_PLANS = 5
"""How many of a reply's plans are followed, each as far as a new card."""
TABLES = {2: (1024, 0.56), 3: (512, 0.06), 4: (768, 0.33), 6: (256, 0.05)}
"""By the number of seats, how many games are played at once, and their share of the time."""
FOLDER = "spite_play_outs"
"""Where the play-outs are kept, among the checkpoints."""


class PlayOuts(NamedTuple):
    """Some plans of each of many positions, and how they turned out. Each array has the plans on its last axis."""

    games: Ints
    builds: Ints
    """Plans that differ only in the discard have the same number here."""
    gains: Floats
    """How many pay-off cards better than its value each plan turned out."""
    shares: Floats
    """By rival, their share of the chance of losing."""
    positions: Ints
    """These are as `to_positions` gives them, so there is one for each rival and plan."""
    luck: Ints
    """For each position, counts of the cards that the player drew, of the one turned up, and of the rival's hand."""


def gather(run: Run, job: int) -> None:
    """Write files of play-outs until the run's time is up. Jobs with different numbers play different games."""
    progress = Progress(replace(run, seed=run.seed + job, start=None), f"{FOLDER}_{job}.npz", {})
    expert = _in_pytorch(load_model("expert", run.weights / WEIGHTS_FILE.name), run)
    hard = _in_pytorch(load_model("hard", run.weights / WEIGHTS_FILE.name), run)
    tables = {seats: play_out_games(expert, hard, seats, games, progress.rng) for seats, (games, _) in TABLES.items()}
    seconds = dict.fromkeys(tables, 0.0)
    for _ in progress.rounds(lambda: print(f"play-outs {progress.share:4.0%}: {progress.games} files", flush=True)):
        seats = min(tables, key=lambda seats: seconds[seats] / TABLES[seats][1])
        began = time.process_time()
        save_arrays(run.checkpoints / FOLDER / f"{job}-{progress.games}.npz", next(tables[seats])._asdict())
        progress.games += 1
        seconds[seats] += time.process_time() - began


def _in_pytorch(model: ValueModel, run: Run) -> ValueModel:
    """Return the model with its networks in PyTorch, which may use bfloat16."""

    def convert(network: Function) -> Function:
        if isinstance(network, Blend):
            return Blend(*map(convert, network))
        assert isinstance(network, Network)
        layers = Layers([*map(len, network.weights), 1], run.is_bfloat16)
        layers.load(network)
        return layers

    return model._replace(network=convert(model.network))


def play_out_games(
    expert: ValueModel, hard: ValueModel, seats: int, games: int, rng: np.random.Generator
) -> Iterator[PlayOuts]:
    """Have Expert's network play games without end, and yield the play-outs of each step at which there is a choice."""
    batch = deal(seats, games, rng)
    dealt = np.zeros(games, np.int64)
    for step in count():
        make_loads(expert, batch, rng.random((RANDOMS, games), np.float32))
        if len(over := np.flatnonzero(batch.is_over | (step - dealt > MAX_STEPS_A_SEAT * seats))):
            batch.put(over, deal(seats, len(over), rng))
            dealt[over] = step
        observation = batch.observe()
        builds = find_builds(observation, PLAYOUT_WIDTH + 2)
        plans = find_plans(expert, observation, builds, BUILDS, DISCARDS)
        plans = plans.take(top_of_each(plans.games, plans.values, PLANS))
        if len(tried := contenders(observation, plans)):
            yield _play_out(expert, hard, batch, builds, plans.take(tried), rng)
        chosen = best_of_each(plans.games, plans.values + NOISE * rng.standard_normal(len(plans.games)))
        carry_out(batch, builds, plans.take(chosen), rng.random((2, RANDOMS, games), np.float32))


def _play_out(
    expert: ValueModel, hard: ValueModel, games: Batch, builds: Builds, plans: Plans, rng: np.random.Generator
) -> PlayOuts:
    """Play each plan out on the real hands, as far as the player's next choice."""
    randoms = rng.random((len(games.seats), 1 + REPLY_PLANS, RANDOMS, len(games)), np.float32)[..., plans.games]
    before = games.take(plans.games)
    batch = games.take(plans.games)
    ending = carry_out(batch, builds, plans, randoms[0])
    hands = _in_order_of(before, batch, batch.hands.sum(axis=1))

    reply = batch.take(ending)
    rivals_luck = play_replies(hard, reply, randoms[1:, ..., ending], make_loads)
    batch.put(ending, reply)
    drawn = _in_order_of(before, batch, batch.hands.sum(axis=1))[0] - plans.results[0]
    turned_up = ONE[_in_order_of(before, batch, batch.payoffs)[0] & TOP] * (plans.results[-1] == PAID_OFF)
    make_loads(hard, batch, randoms[0, 2])
    chances = chances_of_winning(expert, batch, before.seats[0])
    chances[ending] += rivals_luck

    observation = before.observe()
    a_card = log_odds_a_card(observation)
    expected = to_chance(plans.values * a_card)
    best = expected[np.searchsorted(plans.games, plans.games)]
    gains = (chances - expected) / (a_card * best * (1 - best))
    shares = expert.rivals_shares(plans.results, observation.matchups)
    luck = np.hstack([np.array([drawn, turned_up, hand]) for hand in hands[1:]])
    positions = to_positions(plans.results, observation.matchups)
    return PlayOuts(plans.games, plans.builds, gains, shares, positions, luck)


def _in_order_of(before: Batch, after: Batch, by_seat: Ints) -> Ints:
    """Return an array that has a row for each of the later batch's seats, with the rows in the earlier one's order."""
    return np.take_along_axis(by_seat, (before.seats - after.seats[0]) % len(before.seats), axis=0)
