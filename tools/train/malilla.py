"""Trains Malilla's policy and critic together, by self-play on one core.

The critic, which sees all four hands, values every legal card at every choice. The policy, which sees one hand, learns
to play the cards that are best on average, and the critic learns what the policy's play is worth.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from game.ai.arrays import Floats, Ints
from game.ai.network import write_weights
from game.malilla.bots.batch import BIT, NUMBERS, PLAYS, RANKS, Batch, only_card
from game.malilla.bots.features import CRITIC_BYTES, POLICY_BYTES, critic_features
from game.malilla.bots.network import POINTS_AN_OUTPUT, WEIGHTS_FILE, Choices, softmax
from tools.train.learning import Layers, Optimiser, Progress, Run

POLICY_SIZES = (8 * POLICY_BYTES, 192, 96, RANKS)
SUIT_CRITIC_SIZES = (8 * CRITIC_BYTES, 128, 48)
CRITIC_SIZES = (2 * SUIT_CRITIC_SIZES[-1], 96, 1)
DEALS = 1024
"""How many deals are played between one round of learning and the next."""
POLICY_MINIBATCH = 4096
CRITIC_MINIBATCH = 4096
RATE = 4e-3
LAMBDA = 0.7
"""How far what followed is trusted over the critic's guess."""
CORRECTION = 0.8
"""How far the value of the card that was played is corrected by what followed."""
ENTROPY_BONUS = (0.25, 0.07)
"""The points that a nat of entropy is worth, at the start and at the end."""
CARELESS_SEATS = 0.25
"""The share of seats that play loosely, so that the policy doesn't count on others playing as it does."""
CARELESS_TEMPERATURE = 4.0
RANDOM_CARDS = 0.03
_CHUNK = 4096


def train(run: Run) -> None:
    """Train until the run's time is up, and write the weights at every checkpoint."""
    model = Model(run.is_bfloat16)
    policy_optimiser = Optimiser(model.policy)
    critic_optimiser = Optimiser(model.suit_critic, model.critic)
    progress = Progress(run, WEIGHTS_FILE.name, vars(model))
    errors: list[float] = []

    def report() -> None:
        write_weights(run.weights / WEIGHTS_FILE.name, progress.arrays())
        print(f"malilla {progress.share:4.0%}: {progress.games} deals, error {np.mean(errors):.3f}", flush=True)
        errors.clear()

    for _ in progress.rounds(report):
        choices, positions = _self_play(model, progress.rng)
        progress.games += DEALS
        bonus = float(np.interp(progress.share, (0, 1), ENTROPY_BONUS))
        for some in _minibatches(len(choices.values), POLICY_MINIBATCH, progress.rng):
            sample = _ChoiceExamples._make(column.take(some, axis=0) for column in choices)
            policy_optimiser.step(_policy_loss(model, sample, bonus), RATE * progress.rate)
        for some in _minibatches(len(positions.to_come), CRITIC_MINIBATCH, progress.rng):
            guesses = model.to_come(positions.rows.take(some, axis=1))
            loss = torch.nn.functional.mse_loss(guesses, torch.from_numpy(positions.to_come[some]))
            critic_optimiser.step(loss, RATE * progress.rate)
            errors.append(loss.item() ** 0.5)


class Model:
    """The three networks of `game.malilla.bots.network.Networks`, in PyTorch."""

    def __init__(self, is_bfloat16: bool) -> None:
        self.policy = Layers(POLICY_SIZES, is_bfloat16)
        self.suit_critic = Layers(SUIT_CRITIC_SIZES, is_bfloat16)
        self.critic = Layers(CRITIC_SIZES, is_bfloat16)

    def to_come(self, rows: Ints) -> Tensor:
        """Return the margin still to come for the mover's side, from `critic_features`."""
        suits = self.suit_critic(_to_inputs(rows)).relu().view(4, rows.shape[1], -1)
        trumps, *plain = suits.unbind()
        margins: Tensor = self.critic(torch.cat([trumps, plain[0] + plain[1] + plain[2]], dim=1))[:, 0]
        return POINTS_AN_OUTPUT * margins

    def margins(self, batch: Batch) -> tuple[Floats, Ints | None]:
        """Return side 0's likely margin at the end of each deal, and the critic's features unless it wasn't needed."""
        if batch.played >= PLAYS - 4:
            batch = batch.take(np.arange(len(batch)))
            while batch.played < PLAYS:
                batch.play(only_card(batch.hands[0]))
            return batch.lead / 2, None
        rows = critic_features(batch)
        with torch.inference_mode():
            parts = [self.to_come(part) for part in np.array_split(rows, 1 + 4 * len(batch) // _CHUNK, axis=1)]
        return batch.lead / 2 + batch.sign * np.concatenate(parts), rows


class _ChoiceExamples(NamedTuple):
    """For each choice: the policy's features and the legal cards by suit, and what each of the forty cards is worth."""

    rows: Ints
    legal: Ints
    values: Floats


class _PositionExamples(NamedTuple):
    """For each position: the critic's features, and a better guess at the margin to come than the critic's own."""

    rows: Ints
    to_come: Floats


class _Step(NamedTuple):
    """One card played in every game. Margins are side 0's, at the end of the deal."""

    expected: Floats
    """The critic's margin, averaged over what the policy would play."""
    after: Floats
    """Its margin after the card that was played."""
    trust: Floats
    """How far what followed says anything of the policy's play."""
    rows: Ints | None
    banked: Floats
    sign: Ints
    """This, `banked` and `rows` are of the position after the card."""
    examples: _ChoiceExamples
    games: Ints
    chosen: Ints
    scale: Floats
    """For each example: its game, the card that was played, and the weight of what followed in that card's value."""


def _self_play(model: Model, rng: np.random.Generator) -> tuple[_ChoiceExamples, _PositionExamples]:
    batch = deal(DEALS, rng)
    temperatures = np.where(rng.random((4, DEALS)) < CARELESS_SEATS, CARELESS_TEMPERATURE, 1).astype(np.float32)
    steps = []
    while batch.played < PLAYS - 4:
        batch, step = _play_a_card(model, batch, temperatures[batch.turn, np.arange(DEALS)], rng)
        steps.append(step)

    rows = []
    to_come = []
    result = steps[-1].after
    for step in reversed(steps):
        if step.rows is not None:
            rows.append(step.rows)
            to_come.append(step.sign * (result - step.banked))
        step.examples.values[np.arange(len(step.games)), step.chosen] += step.scale * (result - step.after)[step.games]
        result = step.expected + LAMBDA * step.trust * (result - step.after)
    choices = _ChoiceExamples._make(map(np.concatenate, zip(*(step.examples for step in steps), strict=True)))
    return choices, _PositionExamples(np.concatenate(rows, axis=1), np.concatenate(to_come, dtype=np.float32))


def deal(count: int, rng: np.random.Generator) -> Batch:
    """Return new games that seat 3 has dealt. One batch in five is played without the seven ban."""
    packs = rng.permuted(np.tile(NUMBERS, (count, 1)), axis=1)
    packs ^= packs[:, -1:] & 48  # Renames the suits, so that the turned card's comes first.
    return Batch.dealt(BIT[packs].reshape(count, 4, -1).sum(axis=2).T, 3, packs[:, -1], rng.random() < 0.8)


def _play_a_card(model: Model, batch: Batch, temperatures: Floats, rng: np.random.Generator) -> tuple[Batch, _Step]:
    """Value every legal card in every game, and return the games after one of them."""
    legal = batch.legal()
    games, cards = np.nonzero(legal[:, None] & BIT[NUMBERS])
    firsts = np.flatnonzero(np.diff(games, prepend=-1))
    tried = batch.take(games)
    tried.play(NUMBERS[cards])
    margins, rows = model.margins(tried)

    choices = Choices.of(batch, legal)
    logits = np.zeros((len(batch), len(NUMBERS)), np.float32)
    logits[choices.games] = choices.by_card(model.policy(_to_inputs(choices.rows)).detach().numpy())
    logits = (logits - logits.max(axis=1, keepdims=True))[games, cards]

    def shares(odds: Floats) -> Floats:
        return odds / np.add.reduceat(odds, firsts)[games]

    chances = shares(np.exp(logits))
    played = (1 - RANDOM_CARDS) * shares(np.exp(logits / temperatures[games]))
    played += RANDOM_CARDS * shares(np.ones(len(games), np.float32))
    chosen = played.cumsum(dtype=float).searchsorted(np.arange(len(batch)) + rng.uniform(1e-3, 1 - 1e-3, len(batch)))

    expected = np.add.reduceat(chances * margins, firsts)
    values = np.zeros((len(batch), len(NUMBERS)), np.float32)
    values[games, cards] = batch.sign[games] * (margins - expected[games])
    features = np.zeros((len(choices.games), 4, POLICY_BYTES), np.uint8)
    by_suit = np.zeros((len(choices.games), 4), np.uint16)
    features.reshape(-1, POLICY_BYTES)[choices.slots] = choices.rows
    by_suit.ravel()[choices.slots] = choices.legal
    after = tried.take(chosen)
    return after, _Step(
        expected=expected,
        after=margins[chosen],
        trust=np.minimum(1, chances[chosen] / played[chosen]),
        rows=None if rows is None else rows.take(chosen, axis=1),
        banked=after.lead / 2,
        sign=after.sign,
        examples=_ChoiceExamples(features, by_suit, values[choices.games]),
        games=choices.games,
        chosen=cards[chosen][choices.games],
        scale=(CORRECTION * batch.sign / np.maximum(played[chosen], 0.2))[choices.games],
    )


def _policy_loss(model: Model, sample: _ChoiceExamples, bonus: float) -> Tensor:
    """Return a loss whose gradient raises the value of the policy's play, and its entropy."""
    slots = np.flatnonzero(sample.legal)
    rows = sample.rows.reshape(-1, POLICY_BYTES).take(slots, axis=0)
    outputs: Tensor = model.policy(_to_inputs(rows))
    logits = Choices(np.arange(len(sample.legal)), slots, sample.legal.take(slots), rows).by_card(
        outputs.detach().numpy()
    )
    chances = softmax(logits)
    gains = sample.values - bonus * logits
    gains -= np.einsum("ij,ij->i", chances, gains)[:, None]
    pull = (chances * gains).reshape(-1, RANKS).take(slots, axis=0)
    return -(outputs * torch.from_numpy(pull)).sum() / len(logits)


def _to_inputs(rows: Ints) -> Tensor:
    return torch.from_numpy(np.unpackbits(np.ascontiguousarray(rows, np.uint8)).reshape(-1, 8 * rows.shape[-1]))


def _minibatches(count: int, size: int, rng: np.random.Generator) -> list[Ints]:
    return np.array_split(rng.permutation(count), max(1, count // size))
