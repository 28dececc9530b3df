"""Trains Malilla's policy, belief and critic together, by self-play on one core."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor

from game.ai.arrays import Ints
from game.ai.network import write_weights
from game.malilla.bots.batch import RANKS
from game.malilla.bots.features import CRITIC_BYTES, GAME_BYTES, PLAY_BYTES, SUIT_BYTES
from game.malilla.bots.network import (
    ILLEGAL,
    MEDIUMS_STYLE,
    OWN_STYLE,
    POINTS_A_LOGIT,
    POINTS_AN_OUTPUT,
    STYLES,
    WEIGHTS_FILE,
    Networks,
    to_inputs,
)
from tools.train.learning import Layers, Optimiser, Progress, Run
from tools.train.malilla_self_play import (
    ChoiceExamples,
    HandExamples,
    MediumExamples,
    TrickExamples,
    play_deals,
    watch_medium,
)

SIZES = {
    "plain_suit": (8 * SUIT_BYTES, 48),
    "game": (8 * GAME_BYTES + 48, 192),
    "suit": (8 * SUIT_BYTES, 192),
    "policy": (192, 128, 96, len(STYLES) * RANKS),
    "belief": (8 * (SUIT_BYTES + GAME_BYTES + PLAY_BYTES), 128, 96, 3 * RANKS),
    "suit_critic": (8 * CRITIC_BYTES, 128, 48),
    "critic": (2 * 48, 96, 1),
}
DEALS = 1024
"""How many deals are played between one round of learning and the next."""
MEDIUM_DEALS = 64
MEDIUM_WEIGHT = 0.1
"""How much foretelling Medium counts beside the policy's own play, with which it shares all but the last layer."""
MINIBATCH = 4096
RATE = 1.5e-3

Examples = TypeVar("Examples", ChoiceExamples, MediumExamples, HandExamples, TrickExamples)


def train(run: Run) -> None:
    """Train until the run's time is up, and write the weights at every checkpoint."""
    model = Model(run.is_bfloat16)
    policy = Optimiser(*(model.parts[name] for name in ("plain_suit", "game", "suit", "policy")))
    belief = Optimiser(model.parts["belief"])
    critic = Optimiser(model.parts["suit_critic"], model.parts["critic"])
    progress = Progress(run, WEIGHTS_FILE.name, model.parts)
    losses: list[list[float]] = [[], [], [], []]

    def report() -> None:
        write_weights(run.weights / WEIGHTS_FILE.name, progress.arrays())
        means = ", ".join(f"{np.mean(each):.3f}" for each in losses)
        print(f"malilla {progress.share:4.0%}: {progress.games} deals, losses {means}", flush=True)
        for each in losses:
            each.clear()

    for _ in progress.rounds(report):
        choices, hands, tricks = play_deals(model.to_networks(), DEALS, progress.rng)
        progress.games += DEALS
        rate = RATE * progress.rate
        own = list(_minibatches(choices, progress.rng))
        watched = _minibatches(watch_medium(MEDIUM_DEALS, progress.rng), progress.rng, len(own))
        for some, mediums in zip(own, watched, strict=True):
            medium_loss = model.medium_loss(mediums)
            losses[0].append(policy.step(model.policy_loss(some) + MEDIUM_WEIGHT * medium_loss, rate))
            losses[3].append(medium_loss.item())
        losses[1] += [belief.step(model.belief_loss(some), rate) for some in _minibatches(hands, progress.rng)]
        losses[2] += [critic.step(model.critic_loss(some), rate) for some in _minibatches(tricks, progress.rng)]


class Model:
    """`game.malilla.bots.network.Networks` in PyTorch, with the loss that each of the three learns by."""

    def __init__(self, is_bfloat16: bool) -> None:
        self.parts = {name: Layers(sizes, is_bfloat16) for name, sizes in SIZES.items()}

    def to_networks(self) -> Networks:
        return Networks(**{name: layers.to_network() for name, layers in self.parts.items()})

    def logits(self, suit_rows: Ints, game_rows: Ints, cards: Ints, style: int) -> Tensor:
        """Return the forty logits of each choice. Only the suits of these cards are worked out, and the rest are 0."""
        slots = np.flatnonzero(cards)
        plain = self.parts["plain_suit"](_to_tensor(suit_rows[:, 1:].swapaxes(0, 1))).relu()
        whole = torch.cat([_to_tensor(game_rows), plain.view(3, len(cards), -1).sum(dim=0)], dim=1)
        layer = self.parts["suit"](_to_tensor(suit_rows[slots >> 2, slots & 3]))
        layer = layer + self.parts["game"](whole).index_select(0, torch.from_numpy(slots >> 2))
        outputs = self.parts["policy"](layer.relu()).view(len(slots), -1, RANKS)[:, style]
        return torch.zeros(cards.size, RANKS).index_copy(0, torch.from_numpy(slots), outputs).view(len(cards), -1)

    def to_come(self, rows: Ints) -> Tensor:
        """Return the margin still to come for the leader's side, from `critic_features`."""
        trumps, *plain = self.parts["suit_critic"](_to_tensor(rows)).relu().view(4, rows.shape[1], -1).unbind()
        margins: Tensor = self.parts["critic"](torch.cat([trumps, plain[0] + plain[1] + plain[2]], dim=1))[:, 0]
        return POINTS_AN_OUTPUT * margins

    def policy_loss(self, examples: ChoiceExamples) -> Tensor:
        """Return how far the gaps between the logits, in points, are from the gaps between the cards' values."""
        logits = self.logits(examples.suit_rows, examples.game_rows, examples.tried, OWN_STYLE)
        errors = POINTS_A_LOGIT * logits - torch.from_numpy(examples.values)
        weights = torch.from_numpy(examples.weights)
        errors = errors - (weights * errors).sum(dim=1, keepdim=True) / weights.sum(dim=1, keepdim=True)
        return (weights * errors**2).sum(dim=1).mean()

    def medium_loss(self, examples: MediumExamples) -> Tensor:
        """Return the cross-entropy of the card that Medium played."""
        is_legal = torch.from_numpy(examples.legal[..., None] >> np.arange(RANKS) & 1).flatten(1)
        logits = self.logits(examples.suit_rows, examples.game_rows, examples.legal, MEDIUMS_STYLE)
        return torch.nn.functional.cross_entropy(logits + ILLEGAL * (1 - is_legal), torch.from_numpy(examples.played))

    def belief_loss(self, examples: HandExamples) -> Tensor:
        """Return the cross-entropy of who holds each unseen card."""
        may_hold, holds = (torch.from_numpy(cards[..., None] >> np.arange(RANKS) & 1) for cards in examples[1:])
        logits = self.parts["belief"](_to_tensor(examples.rows)).view(-1, 3, RANKS) + ILLEGAL * (1 - may_hold)
        loss: Tensor = -(logits.log_softmax(dim=1) * holds).sum() / holds.sum()
        return loss

    def critic_loss(self, examples: TrickExamples) -> Tensor:
        guesses = self.to_come(examples.rows.swapaxes(0, 1))
        return torch.nn.functional.mse_loss(guesses, torch.from_numpy(examples.to_come))


def _to_tensor(rows: Ints) -> Tensor:
    return torch.from_numpy(to_inputs(rows))


def _minibatches(parts: Sequence[Examples], rng: np.random.Generator, count: int = 0) -> Iterator[Examples]:
    """Shuffle the examples into that many minibatches, or into as many as they fill."""
    columns = [np.concatenate(arrays) for arrays in zip(*parts, strict=True)]
    for some in np.array_split(rng.permutation(len(columns[0])), count or max(1, len(columns[0]) // MINIBATCH)):
        yield type(parts[0])(*(column.take(some, axis=0) for column in columns))
