"""Learns Malilla's policy from nothing by self-play, with proximal policy optimisation."""

from typing import NamedTuple

import numpy as np

from game.malilla.bots.critic import OPEN_WIDTH, describe_openly, values
from game.malilla.bots.features import WIDTH
from game.malilla.bots.masks import NUMBERS, RANKS, Floats, Ints, only_card
from game.malilla.bots.network import Network
from game.malilla.bots.policy import Choices, chances
from game.malilla.bots.tables import PLAYS, Tables
from tools.train.malilla_critic import correct
from tools.train.malilla_learning import Learner, progress, shuffle_and_deal

HIDDEN = (128, 64)
CRITIC_HIDDEN = (64, 32)
DEALS = 1200
"""Played between one bout of learning and the next."""
BATCH = 6144
RATE = 6e-3
CURIOSITY = (0.15, 0.04)
"""The points that a nat of entropy is worth, at the start and at the end."""
TRACE = 0.85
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


def learn_policy(minutes: float, rng: np.random.Generator) -> Network:
    player, critic = Learner((WIDTH, *HIDDEN, RANKS), rng), Learner((OPEN_WIDTH, *CRITIC_HIDDEN, 1), rng)
    for done in progress(minutes):
        rate, curiosity = RATE * (1 - done), float(np.interp(done, (0, 1), CURIOSITY))
        experience = _self_play(player.network, critic.network, rng)
        order = rng.permutation(len(experience.chosen))
        for some in np.array_split(order, len(order) // BATCH):
            batch = Experience._make(column.take(some, axis=0) for column in experience)
            _improve(player, batch, rate, curiosity)
            # The critic's targets are far less noisy than the player's, so it needs fewer of them.
            few = slice(BATCH // 3)
            correct(critic, batch.open_rows[few], batch.value[few] + batch.advantage[few], rate)
    return player.network


def _self_play(policy: Network, critic: Network, rng: np.random.Generator) -> Experience:
    tables = shuffle_and_deal(DEALS, rng)
    steps = []
    while tables.played < PLAYS:
        legal = tables.legal()
        cards, choices = only_card(legal), Choices.at(tables, legal)
        if len(free := choices.tables):
            step = _choose(policy, critic, tables.pick(free), choices, rng)
            cards[free] = NUMBERS[step.chosen]
            steps.append((step, free, tables.sign[free], tables.ahead[free] / 2))
        tables.play(cards)

    result = tables.ahead / 2
    for step, free, sign, banked in reversed(steps):
        guess = banked + sign * step.value
        step.advantage[:] = sign * (result[free] - guess)
        result[free] = guess + TRACE * (result[free] - guess)
    return Experience._make(map(np.concatenate, zip(*(step for step, *_ in steps), strict=True)))


def _choose(policy: Network, critic: Network, tables: Tables, choices: Choices, rng: np.random.Generator) -> Experience:
    """Draws a card at each table. Its advantage is filled in when the deal is over."""
    count, odds = len(tables), chances(choices.likings(policy))
    running = odds.cumsum(axis=1)
    chosen = (running > 0.99999 * rng.random((count, 1), np.float32) * running[:, -1:]).argmax(axis=1)
    rows, legal = np.zeros((count, 4, WIDTH // 8), np.uint8), np.zeros((count, 4), np.uint16)
    rows.reshape(4 * count, -1)[choices.slots], legal.ravel()[choices.slots] = choices.rows, choices.legal
    open_rows = describe_openly(tables)
    value = values(critic, open_rows)
    return Experience(rows, legal, open_rows, chosen, odds[np.arange(count), chosen], value, np.zeros_like(value))


def _improve(player: Learner, batch: Experience, rate: float, curiosity: float) -> None:
    each, slots = np.arange(len(batch.chosen)), np.flatnonzero(batch.legal)
    choices = Choices(each, slots, batch.legal.take(slots), batch.rows.reshape(-1, WIDTH // 8).take(slots, axis=0))
    layers = player.network.layers(choices.rows)
    odds = chances(choices.spread(layers[-1]))
    ratio = odds[each, batch.chosen] / batch.chance
    within_reach = np.where(batch.advantage > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
    push = batch.advantage * np.minimum(ratio, 2) * within_reach
    logs = np.log(odds + 1e-20)
    slope = odds * (curiosity * logs + (push - curiosity * np.einsum("ij,ij->i", odds, logs))[:, None])
    slope[each, batch.chosen] -= push
    player.descend(layers, slope.reshape(-1, RANKS).take(slots, axis=0) / len(each), rate)
