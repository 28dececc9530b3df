"""Learns Malilla's policy from nothing by self-play, with proximal policy optimisation."""

import time
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.malilla.strong.features import WIDTH, as_inputs
from game.malilla.strong.masks import BIT, NUMBERS, RANKS, Floats, Ints, only_card
from game.malilla.strong.network import Network
from game.malilla.strong.policy import WEIGHTS, Choices, chances
from game.malilla.strong.tables import PLAYS, Tables
from tools.train.malilla_critic import Critic, describe_openly
from tools.train.malilla_learning import Learner

HIDDEN = (128, 64)
DEALS = 1024
"""Played between one bout of learning and the next."""
BATCH = 4096
RATE = 8e-3
CURIOSITY = (0.2, 0.05)
"""The points that a nat of entropy is worth, at the start and at the end."""
TRACE = 0.7
"""How far a choice is judged by what followed, rather than by the critic's next guess."""
CLIP = 0.25


class Experience(NamedTuple):
    """One entry for each choice made."""

    rows: Ints
    legal: Ints
    open_rows: Ints
    chosen: Ints
    chance: Floats
    value: Floats
    advantage: Floats


def train(minutes: float, seed: int) -> None:
    *_, policy = learn(minutes, seed)
    WEIGHTS.parent.mkdir(exist_ok=True)
    policy.save(WEIGHTS)


def learn(minutes: float, seed: int) -> Iterator[Network]:
    """Yields the policy after each bout of learning. It is the same object, changed in place."""
    rng, start, progress = np.random.default_rng(seed), time.monotonic(), 0.0
    player, critic = Learner((WIDTH, *HIDDEN, RANKS), rng), Critic(rng)
    while progress < 1:
        rate, curiosity = RATE * (1 - progress), float(np.interp(progress, (0, 1), CURIOSITY))
        experience = _self_play(player.network, critic, rng)
        order = rng.permutation(len(experience.chosen))
        for some in np.array_split(order, len(order) // BATCH):
            batch = Experience._make(column.take(some, axis=0) for column in experience)
            _improve(player, batch, rate, curiosity)
            # The critic's targets are far less noisy than the player's, so it needs fewer of them.
            few = slice(BATCH // 3)
            critic.learn(batch.open_rows[few], batch.value[few] + batch.advantage[few], rate)
        yield player.network
        progress = (time.monotonic() - start) / (60 * minutes) if minutes > 0 else 1


def shuffle_and_deal(count: int, seven_ban: bool, rng: np.random.Generator) -> Tables:
    packs = rng.permuted(np.tile(NUMBERS, (count, 1)), axis=1)
    packs ^= packs[:, -1:] & 48  # Renames the suits, so that the turned card's comes first.
    return Tables.dealt(BIT[packs].reshape(count, 4, -1).sum(axis=2).T, 3, packs[:, -1], seven_ban)


def _self_play(policy: Network, critic: Critic, rng: np.random.Generator) -> Experience:
    tables = shuffle_and_deal(DEALS, rng.random() < 0.8, rng)
    steps = []
    while tables.played < PLAYS:
        legal = tables.legal()
        cards, choices = only_card(legal), Choices.at(tables, legal)
        if len(free := choices.tables):
            step = _choose(policy, critic, tables.pick(free), choices, rng)
            cards[free] = NUMBERS[step.chosen]
            steps.append((step, free, 1 - 2 * (tables.turn[free] & 1), tables.ahead[free] / 2))
        tables.play(cards)

    result = tables.ahead / 2
    for step, free, sign, banked in reversed(steps):
        guess = banked + sign * step.value
        step.advantage[:] = sign * (result[free] - guess)
        result[free] = guess + TRACE * (result[free] - guess)
    return Experience._make(map(np.concatenate, zip(*(step for step, *_ in steps), strict=True)))


def _choose(policy: Network, critic: Critic, tables: Tables, choices: Choices, rng: np.random.Generator) -> Experience:
    """Draws a card at each table. Its advantage is filled in when the deal is over."""
    count, odds = len(tables), chances(choices.likings(policy))
    running = odds.cumsum(axis=1)
    chosen = (running > 0.99999 * rng.random((count, 1), np.float32) * running[:, -1:]).argmax(axis=1)
    rows, legal = np.zeros((count, 4, WIDTH // 8), np.uint8), np.zeros((count, 4), np.uint16)
    rows.reshape(4 * count, -1)[choices.slots], legal.ravel()[choices.slots] = choices.rows, choices.legal
    open_rows = describe_openly(tables)
    values = critic.values(open_rows)
    return Experience(rows, legal, open_rows, chosen, odds[np.arange(count), chosen], values, np.zeros_like(values))


def _improve(player: Learner, batch: Experience, rate: float, curiosity: float) -> None:
    each, slots = np.arange(len(batch.chosen)), np.flatnonzero(batch.legal)
    choices = Choices(each, slots, batch.legal.take(slots), batch.rows.reshape(-1, WIDTH // 8).take(slots, axis=0))
    layers = player.network.layers(as_inputs(choices.rows))
    odds = chances(choices.spread(layers[-1]))
    ratio = odds[each, batch.chosen] / batch.chance
    within_reach = np.where(batch.advantage > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
    push = batch.advantage * np.minimum(ratio, 2) * within_reach
    logs = np.log(odds + 1e-20)
    slope = odds * (curiosity * logs + (push - curiosity * np.einsum("ij,ij->i", odds, logs))[:, None])
    slope[each, batch.chosen] -= push
    player.descend(layers, slope.reshape(-1, RANKS).take(slots, axis=0) / len(each), rate)
