"""Teaches critics: a small one that steadies the policy's learning, and a larger one that cuts play-outs short."""

import numpy as np

from game.malilla.bots.critic import OPEN_WIDTH, added_up, describe_openly, values
from game.malilla.bots.masks import Floats, Ints
from game.malilla.bots.network import Network
from game.malilla.bots.policy import favourites
from game.malilla.bots.tables import PLAYS, Tables
from tools.train.malilla_learning import Learner, progress, shuffle_and_deal

HIDDEN = (128, 64)
DEALS = 1024
BATCH = 1024
RATE = 6e-3
TRACE = 0.5
"""How far a trick's target follows the rest of the deal, rather than the critic's guess a trick later."""


def correct(critic: Learner, rows: Ints, targets: Floats, rate: float) -> None:
    layers = critic.network.layers(rows)
    errors = (added_up(layers[-1]) - targets).astype(np.float32)
    critic.descend(layers, np.repeat(errors / len(rows), 4)[:, None], rate)


def learn_critic(policy: Network, minutes: float, rng: np.random.Generator) -> Network:
    """Learns what is still to come between tricks, when every seat plays the policy's favourite."""
    critic = Learner((OPEN_WIDTH, *HIDDEN, 1), rng)
    for done in progress(minutes):
        rows, targets = _watch(policy, critic.network, shuffle_and_deal(DEALS, rng))
        for some in np.array_split(rng.permutation(len(rows)), len(rows) // BATCH):
            correct(critic, rows[some], targets[some], RATE * (1 - done))
    return critic.network


def _watch(policy: Network, critic: Network, tables: Tables) -> tuple[Ints, Floats]:
    tricks = []
    while tables.played < PLAYS:
        if tables.played and not tables.place:
            tricks.append((describe_openly(tables), tables.sign, tables.ahead / 2))
        tables.play(favourites(policy, tables))
    result, targets = tables.ahead / 2, []
    for rows, sign, banked in reversed(tricks):
        targets.append(sign * (result - banked))
        result = TRACE * result + (1 - TRACE) * (banked + sign * values(critic, rows))
    return np.concatenate([rows for rows, _, _ in tricks]), np.concatenate(targets[::-1])
