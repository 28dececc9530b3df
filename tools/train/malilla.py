"""Trains Malilla's networks from nothing, on one core: the policy by self-play, and then the critic on its games."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.ai.arrays import Floats, Ints
from game.ai.network import WEIGHTS, Network
from game.malilla.bots import network
from game.malilla.bots.batch import BIT, NUMBERS, PLAYS, RANKS, Batch, only_card
from game.malilla.bots.network import CRITIC_BYTES, POLICY_BYTES, Choices, critic_features, critic_values, softmax
from tools.train.learning import Muon, new_network, progress

CRITIC_SHARE = 0.16
RATE = 6e-3
POLICY_DEALS = 1200
"""How many deals are played between one round of learning and the next."""
POLICY_MINIBATCH = 6144
POLICY_LAMBDA = 0.85
"""How far a choice is judged by what followed, rather than by the critic's next guess."""
ENTROPY_BONUS = (0.15, 0.04)
"""The points that a nat of entropy is worth, at the start and at the end."""
CLIP = 0.25
CRITIC_DEALS = 1024
CRITIC_MINIBATCH = 1024
CRITIC_LAMBDA = 0.5


def train(minutes: float, seed: int, folder: Path = WEIGHTS) -> None:
    """Write new weights. The schedule follows the clock, so a seed gives weights of like strength, not the same."""
    policy = _train_policy((1 - CRITIC_SHARE) * minutes, np.random.default_rng(seed))
    critic = _train_critic(policy, CRITIC_SHARE * minutes, np.random.default_rng(seed + 1))
    network.Networks(policy, critic).save(folder / network.WEIGHTS_FILE.name)


def _deal(count: int, rng: np.random.Generator) -> Batch:
    """Return new games that seat 3 has dealt. One batch in five is played without the seven ban."""
    packs = rng.permuted(np.tile(NUMBERS, (count, 1)), axis=1)
    packs ^= packs[:, -1:] & 48  # Renames the suits, so that the turned card's comes first.
    return Batch.dealt(BIT[packs].reshape(count, 4, -1).sum(axis=2).T, 3, packs[:, -1], rng.random() < 0.8)


class Experience(NamedTuple):
    """What self-play recorded, with an entry for each choice made."""

    rows: Ints
    legal: Ints
    critic_rows: Ints
    chosen: Ints
    chance: Floats
    value: Floats
    advantage: Floats


def _train_policy(minutes: float, rng: np.random.Generator) -> Network:
    """Learn by proximal policy optimisation, with a small critic of its own to steady it."""
    policy = Muon(new_network((8 * POLICY_BYTES, 128, 64, RANKS), rng))
    critic = Muon(new_network((8 * CRITIC_BYTES, 64, 32, 1), rng))
    for done in progress(minutes):
        rate = RATE * (1 - done)
        bonus = float(np.interp(done, (0, 1), ENTROPY_BONUS))
        experience = _self_play(policy.network, critic.network, rng)
        order = rng.permutation(len(experience.chosen))
        for some in np.array_split(order, len(order) // POLICY_MINIBATCH):
            sample = Experience._make(column.take(some, axis=0) for column in experience)
            _improve_policy(policy, sample, rate, bonus)
            # The critic's targets are far less noisy than the policy's, so it needs fewer of them.
            few = slice(POLICY_MINIBATCH // 3)
            _improve_critic(critic, sample.critic_rows[few], sample.value[few] + sample.advantage[few], rate)
    return policy.network


def _self_play(policy: Network, critic: Network, rng: np.random.Generator) -> Experience:
    batch = _deal(POLICY_DEALS, rng)
    steps = []
    while batch.played < PLAYS:
        legal = batch.legal()
        cards = only_card(legal)
        choices = Choices.of(batch, legal)
        if len(free := choices.games):
            step = _choose(policy, critic, batch.take(free), choices, rng)
            cards[free] = NUMBERS[step.chosen]
            steps.append((step, free, batch.sign[free], batch.lead[free] / 2))
        batch.play(cards)

    result = batch.lead / 2
    for step, free, sign, banked in reversed(steps):
        guess = banked + sign * step.value
        step.advantage[:] = sign * (result[free] - guess)
        result[free] = guess + POLICY_LAMBDA * (result[free] - guess)
    return Experience._make(map(np.concatenate, zip(*(step for step, *_ in steps), strict=True)))


def _choose(policy: Network, critic: Network, batch: Batch, choices: Choices, rng: np.random.Generator) -> Experience:
    """Draw a card in each game. Its advantage is filled in when the deal is over."""
    count = len(batch)
    odds = softmax(choices.logits(policy))
    running = odds.cumsum(axis=1)
    chosen = (running > 0.99999 * rng.random((count, 1), np.float32) * running[:, -1:]).argmax(axis=1)
    rows = np.zeros((count, 4, POLICY_BYTES), np.uint8)
    legal = np.zeros((count, 4), np.uint16)
    rows.reshape(4 * count, -1)[choices.slots] = choices.rows
    legal.ravel()[choices.slots] = choices.legal
    critic_rows = critic_features(batch)
    value = critic_values(critic, critic_rows)
    return Experience(rows, legal, critic_rows, chosen, odds[np.arange(count), chosen], value, np.zeros_like(value))


def _improve_policy(policy: Muon, sample: Experience, rate: float, bonus: float) -> None:
    each = np.arange(len(sample.chosen))
    slots = np.flatnonzero(sample.legal)
    choices = Choices(each, slots, sample.legal.take(slots), sample.rows.reshape(-1, POLICY_BYTES).take(slots, axis=0))
    activations = policy.network.activations(network.to_inputs(choices.rows))
    odds = softmax(choices.by_card(activations[-1]))
    ratio = odds[each, sample.chosen] / sample.chance
    is_unclipped = np.where(sample.advantage > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
    weight = sample.advantage * np.minimum(ratio, 2) * is_unclipped
    logs = np.log(odds + 1e-20)
    gradient = odds * (bonus * logs + (weight - bonus * np.einsum("ij,ij->i", odds, logs))[:, None])
    gradient[each, sample.chosen] -= weight
    policy.step(activations, gradient.reshape(-1, RANKS).take(slots, axis=0) / len(each), rate)


def _improve_critic(critic: Muon, rows: Ints, targets: Floats, rate: float) -> None:
    activations = critic.network.activations(network.to_inputs(rows))
    errors = (network.sum_suits(activations[-1]) - targets).astype(np.float32)
    critic.step(activations, np.repeat(errors / len(rows), 4)[:, None], rate)


def _train_critic(policy: Network, minutes: float, rng: np.random.Generator) -> Network:
    """Learn what is still to come between tricks, when every seat plays the policy's favourite."""
    critic = Muon(new_network((8 * CRITIC_BYTES, 128, 64, 1), rng))
    for done in progress(minutes):
        rows, targets = _critic_targets(policy, critic.network, _deal(CRITIC_DEALS, rng))
        for some in np.array_split(rng.permutation(len(rows)), len(rows) // CRITIC_MINIBATCH):
            _improve_critic(critic, rows[some], targets[some], RATE * (1 - done))
    return critic.network


def _critic_targets(policy: Network, critic: Network, batch: Batch) -> tuple[Ints, Floats]:
    tricks = []
    while batch.played < PLAYS:
        if batch.played and not batch.place:
            tricks.append((critic_features(batch), batch.sign, batch.lead / 2))
        batch.play(network.policy_cards(policy, batch))
    result = batch.lead / 2
    targets = []
    for rows, sign, banked in reversed(tricks):
        targets.append(sign * (result - banked))
        result = CRITIC_LAMBDA * result + (1 - CRITIC_LAMBDA) * (banked + sign * critic_values(critic, rows))
    return np.concatenate([rows for rows, _, _ in tricks]), np.concatenate(targets[::-1])
