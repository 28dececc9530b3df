"""Trains Spite & Malice's plan network on the play-outs that `spite_play_outs` has gathered.

Most of a play-out's result is the luck of the cards. So the network also learns what each card would be worth if it
came, and how likely it is to come, and that luck is taken out of the result before the plans are compared.
"""

from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import huber_loss

from game.ai.arrays import Ints
from game.ai.network import write_weights
from game.spite.bots.batch import by_rank
from game.spite.bots.features import EXPERT_FEATURES, RANK_FEATURES, TURN_OVER, features, rank_features
from game.spite.bots.plan_network import MARKED, PLAN_WEIGHTS_FILE, WINDOWS, PlanNetwork
from tools.train.learning import Layers, Optimiser, Progress, Run
from tools.train.spite_play_outs import FOLDER, PLANS, PlayOuts

WHOLE, RING, SUMMARY = 128, 32, 96
"""The widths of the layers."""
KINDS_OF_LUCK = 3
SIZES = {
    "whole": (EXPERT_FEATURES, WHOLE),
    "to_ranks": (WHOLE, RING),
    "ranks": (RANK_FEATURES, RING),
    **{f"ring_{number}": (len(window) * RING, RING) for number, window in enumerate(WINDOWS)},
    "summary": (WHOLE + (MARKED + 1) * RING, SUMMARY),
    "gain": (SUMMARY, 1),
    # The rest serve in training alone.
    "natural_luck": (RING, 2 * KINDS_OF_LUCK),
    "wild_luck": (SUMMARY, 2 * KINDS_OF_LUCK),
    "shared_gain": (SUMMARY, 1),
}
FILES_A_STEP = 2
RATE = 4e-3
REPLY_BIAS = 0.06
"""How many cards too well a plan that ends the turn comes out, since the rivals reply a little too weakly."""
SAME_BUILD_WEIGHT = 3
"""Two plans that differ only in the discard meet much the same luck, so their difference says more."""
SINGLE_WEIGHT = 0.1
BELIEF_WEIGHT = 0.1
HUBER_DELTA = 4.0
_CHUNK = 1024


class Prediction(NamedTuple):
    """What the network makes of some play-outs. The first three have a number of pay-off cards for each plan."""

    gain: Tensor
    luck: Tensor
    """On average this is nothing, whatever the position."""
    shared_gain: Tensor
    """It stands for what all of a position's plans gain, which is of no use in choosing."""
    surprise: Tensor
    """The cross-entropy of the cards that came."""


def train(run: Run) -> None:
    """Train until the run's time is up, and write the weights at every checkpoint."""
    parts = {name: Layers(sizes, run.is_bfloat16) for name, sizes in SIZES.items()}
    optimiser = Optimiser(*parts.values())
    progress = Progress(run, PLAN_WEIGHTS_FILE.name, parts)
    files = sorted((run.checkpoints / FOLDER).glob("*.npz"))
    unread = (files[number] for _ in count() for number in progress.rng.permutation(len(files)))

    def report() -> None:
        played = {key: array for key, array in progress.arrays().items() if key.startswith(PlanNetwork._fields)}
        write_weights(run.weights / PLAN_WEIGHTS_FILE.name, played)
        print(f"plans {progress.share:4.0%}: {progress.games / len(files):.1f} passes", flush=True)

    for _ in progress.rounds(report):
        losses = [_loss(parts, read_play_outs(next(unread))) for _ in range(FILES_A_STEP)]
        optimiser.step(torch.stack(losses).mean(), RATE * progress.rate)
        progress.games += FILES_A_STEP


def read_play_outs(path: Path) -> PlayOuts:
    with np.load(path, allow_pickle=False) as file:
        return PlayOuts(**file)


def forward(parts: dict[str, Layers], positions: Ints) -> tuple[Tensor, Tensor]:
    """Return the last layer round the ring, and the summary, as `PlanNetwork.outputs` works them out."""
    whole = parts["whole"](torch.from_numpy(features(positions, EXPERT_FEATURES)[0])).relu()
    ranks = torch.from_numpy(rank_features(positions)).contiguous().to(whole.dtype)
    ring = (parts["ranks"](ranks) + parts["to_ranks"](whole)).relu()
    for number, window in enumerate(WINDOWS):
        ring = ring + parts[f"ring_{number}"](torch.cat([ring.roll(-step, 0) for step in window], 2)).relu()
    marked = [(ranks[..., [mark]] * ring).sum(0) for mark in range(MARKED)]
    return ring, parts["summary"](torch.cat([whole, *marked, ring.mean(0)], 1)).relu()


def _predict(parts: dict[str, Layers], play_outs: PlayOuts) -> Prediction:
    outputs = []
    for start in range(0, play_outs.positions.shape[1], _CHUNK):
        ring, summary = forward(parts, play_outs.positions[:, start : start + _CHUNK])
        by_card = torch.cat([parts["natural_luck"](ring), parts["wild_luck"](summary)[None]]).permute(2, 0, 1)
        outputs.append((parts["gain"](summary)[:, 0], parts["shared_gain"](summary)[:, 0], by_card))
    gain, shared_gain, by_card = (torch.cat(each, -1) for each in zip(*outputs, strict=True))
    worth, logits = by_card.chunk(2)
    log_chances = logits.log_softmax(1)
    cards = torch.from_numpy(by_rank(play_outs.luck)[:, 1:]).float()
    luck = (worth * (cards - cards.sum(1, keepdim=True) * log_chances.detach().exp())).sum((0, 1))
    shares = torch.from_numpy(play_outs.shares).float()
    gain, luck, shared_gain = ((each.view(shares.shape) * shares).sum(0) for each in (gain, luck, shared_gain))
    return Prediction(gain, luck, shared_gain, -(cards * log_chances).sum((0, 1)).mean())


def _loss(parts: dict[str, Layers], play_outs: PlayOuts) -> Tensor:
    """Return a loss that is mostly the error in the difference between each two plans of a position."""
    games, builds = play_outs.games, play_outs.builds
    predicted = _predict(parts, play_outs)
    gains = play_outs.gains - REPLY_BIAS * (play_outs.positions[7, : len(games)] == TURN_OVER)
    errors = torch.from_numpy(gains).float() - predicted.gain - predicted.luck
    loss = SINGLE_WEIGHT * huber_loss(errors, predicted.shared_gain, delta=HUBER_DELTA)
    for gap in range(1, PLANS):
        weights = (games[gap:] == games[:-gap]) / np.bincount(games)[games[gap:]] / len(games)
        weights[builds[gap:] == builds[:-gap]] *= SAME_BUILD_WEIGHT
        pairs = huber_loss(errors[gap:], errors[:-gap], reduction="none", delta=HUBER_DELTA)
        loss = loss + pairs @ torch.from_numpy(weights).float()
    return loss + BELIEF_WEIGHT * predicted.surprise
