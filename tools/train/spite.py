"""Trains Spite & Malice's two networks on one core, from games in which Expert's plays against Hard's."""

import time
from collections import deque
from copy import deepcopy
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from game.ai.arrays import Bools, Floats, Ints
from game.ai.network import write_weights
from game.spite.bots.features import EXPERT_FEATURES, HARD_FEATURES, TO_DISCARD, TURN_OVER, features, is_against_next
from game.spite.bots.lookahead import CARD_KINDS
from game.spite.bots.network import WEIGHTS_FILE, ValueModel, card_worth, pile_sizes, to_chance, to_positions
from tools.train.learning import Layers, Optimiser, Progress, Run
from tools.train.spite_self_play import Examples, SelfPlay

SIZES = {"hard": (HARD_FEATURES, 80, 32, 1), "expert": (EXPERT_FEATURES, 192, 48, 1)}
TABLES = {2: (768, 0.48), 3: (384, 0.08), 4: (512, 0.39), 6: (192, 0.05)}
"""By the number of seats, how many games are played at once, and their share of the time."""
PART = 96
"""Examples are kept in parts of about this many duels' choices."""
MINIBATCH = 10
MEMORY = 5000
"""These two are counted in parts."""
REPEATS = 3
"""How often a part is learned from, on average."""
RATE = 5e-4
AVERAGED_STEPS = 100
"""The weights that play are an average over so many steps, since that plays better than any one step's."""
BUILD_WEIGHT = 5
DISCARD_WEIGHT = 20
"""How much the difference between two builds counts, and that between two discards, beside what all plans share."""


def train(run: Run) -> None:
    """Train until the run's time is up, and write the weights at every checkpoint."""
    networks = {level: Layers(sizes, run.is_bfloat16) for level, sizes in SIZES.items()}
    optimiser = Optimiser(*networks.values())
    progress = Progress(run, WEIGHTS_FILE.name, networks)
    averages = deepcopy(networks)
    hard, expert = (ValueModel(averages[level], np.ones(CARD_KINDS)) for level in ("hard", "expert"))
    tables = {seats: SelfPlay(seats, games, hard, progress.rng) for seats, (games, _) in TABLES.items()}
    seconds = dict.fromkeys(TABLES, 0.0)
    memory: deque[Examples] = deque(maxlen=MEMORY)
    due = 0

    def report() -> None:
        write_weights(run.weights / WEIGHTS_FILE.name, progress.arrays() | {"hold_odds": tables[2].hold_odds()})
        print(f"spite {progress.share:4.0%}: {progress.games} games, {tables[2].share_drawn():.1%} drawn", flush=True)

    for _ in progress.rounds(report):
        seats = min(TABLES, key=lambda seats: seconds[seats] / TABLES[seats][1])
        began, finished = time.process_time(), tables[seats].finished
        parts = _split(tables[seats].advance(expert))
        seconds[seats] += time.process_time() - began
        progress.games += tables[seats].finished - finished
        memory += parts
        due += REPEATS * len(parts)
        while due > 0:
            due -= MINIBATCH
            sample = _sample([memory[at] for at in progress.rng.integers(len(memory), size=MINIBATCH)])
            optimiser.step(_loss(networks["hard"], sample) + _loss(networks["expert"], sample), RATE * progress.rate)
            for level, network in networks.items():
                for part, latest in zip(averages[level].parameters(), network.parameters(), strict=True):
                    part.detach().lerp_(latest.detach(), 1 / AVERAGED_STEPS)


def _split(examples: Examples) -> list[Examples]:
    """Split the examples into parts, keeping each game's together."""
    firsts = np.arange(0, examples.games[-1] + 1, PART // len(examples.matchups))
    return [
        examples.take(part)
        for part in np.split(np.arange(len(examples.games)), examples.games.searchsorted(firsts[1:]))
    ]


class _Sample(NamedTuple):
    """A minibatch, with a row for each example's duel with each rival."""

    inputs: Tensor
    lead: Tensor
    worth: Tensor
    examples: Tensor
    """The example that each row belongs to. The rest is by example."""
    games: Ints
    builds: Ints
    stages: Ints
    is_open: Bools
    """Whether it is left to the network, as one that is lost for certain is not."""
    chances: Floats


def _sample(parts: list[Examples]) -> _Sample:
    starts = np.cumsum([0, *(len(part.chances) for part in parts)])
    rows = np.concatenate([np.tile(np.arange(*starts[i : i + 2]), len(part.matchups)) for i, part in enumerate(parts)])
    positions = np.hstack([to_positions(part.results, part.matchups) for part in parts])
    inputs, is_exposed = features(positions, EXPERT_FEATURES)
    size, their_size = pile_sizes(positions)
    return _Sample(
        torch.from_numpy(inputs),
        torch.from_numpy(their_size - size),
        torch.from_numpy(card_worth(size, their_size)).float(),
        torch.from_numpy(rows),
        np.concatenate([np.diff(part.games, prepend=-1) > 0 for part in parts]).cumsum() - 1,
        np.concatenate([np.diff(part.builds, prepend=-1) > 0 for part in parts]).cumsum() - 1,
        np.concatenate([part.results[-1] for part in parts]),
        np.bincount(rows, is_exposed & is_against_next(positions)) == 0,
        np.concatenate([part.chances for part in parts]),
    )


def _log_odds(network: Layers, sample: _Sample) -> Tensor:
    """Return the log-odds that `ValueModel` would give with this network."""
    duels = sample.worth * (sample.lead + network(sample.inputs[:, : network.inputs])[:, 0])
    return -torch.zeros(len(sample.chances)).index_add(0, sample.examples, torch.exp(-duels.clamp(min=-30))).log()


def _loss(network: Layers, sample: _Sample) -> Tensor:
    """Return a loss with the gradient of the cross-entropy, but weighted toward the differences between plans."""
    log_odds = _log_odds(network, sample)
    chances = to_chance(log_odds.detach().numpy())
    starts = np.flatnonzero(np.diff(sample.builds, prepend=-1))
    after_best_discard = np.maximum.reduceat(chances * (sample.stages == TURN_OVER), starts)[sample.builds]
    errors = chances - np.where(sample.stages == TO_DISCARD, after_best_discard, sample.chances)
    # Plans that stop at different stages meet different luck, so only those of one stage are compared.
    by_build, in_build = _means(errors, 4 * sample.builds + sample.stages, sample.is_open)
    by_game, in_game = _means(by_build, 4 * sample.games + sample.stages, sample.is_open / in_build)
    pull = DISCARD_WEIGHT * (errors - by_build) + (BUILD_WEIGHT * (by_build - by_game) + by_game / in_game) / in_build
    # Early in a game a card changes the chance little, yet those choices add up.
    worth = torch.zeros(len(chances)).scatter_reduce(0, sample.examples, sample.worth, "amax")
    return (log_odds * torch.from_numpy(pull * sample.is_open) / worth).mean()


def _means(values: Floats, groups: Ints, weights: Floats | Bools) -> tuple[Floats, Floats]:
    """Return, for each value, the weighted mean of its group, and that group's weight or else 1."""
    totals = np.bincount(groups, weights).clip(1)
    return (np.bincount(groups, values * weights) / totals)[groups], totals[groups]
