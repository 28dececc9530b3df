"""Trains Malilla's networks from nothing, on one core."""

import numpy as np

from game.malilla.bots.network import WEIGHTS, Networks
from tools.train.malilla_critic import learn_critic
from tools.train.malilla_policy import learn_policy

CRITICS_SHARE = 0.16


def train(minutes: float, seed: int) -> None:
    """The schedule follows the clock, so the same seed gives weights of like strength, not the same ones."""
    policy = learn_policy((1 - CRITICS_SHARE) * minutes, np.random.default_rng(seed))
    critic = learn_critic(policy, CRITICS_SHARE * minutes, np.random.default_rng(seed + 1))
    WEIGHTS.parent.mkdir(exist_ok=True)
    Networks(policy, critic).save(WEIGHTS)
