"""Trains Spite & Malice's two networks on one core, by TD(lambda) on the games that Expert's plays against itself."""

import time
from copy import deepcopy
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from game.ai.arrays import Bools, Floats, Ints
from game.ai.network import write_weights
from game.spite.bots.features import EXPERT_FEATURES, HARD_FEATURES, features, is_against_next
from game.spite.bots.network import WEIGHTS_FILE, ValueModel, card_worth, pile_sizes, to_positions
from tools.train.learning import Layers, Optimiser, Progress, Run
from tools.train.spite_self_play import Examples, SelfPlay

SIZES = {"hard": (HARD_FEATURES, 80, 32, 1), "expert": (EXPERT_FEATURES, 192, 48, 1)}
TABLES = {2: (768, 0.58), 3: (256, 0.1), 4: (256, 0.24), 6: (96, 0.08)}
"""By the number of seats, how many games are played at once, and their share of the time."""
MEMORY = 60
"""How many of each table's latest rounds are learned from."""
MINIBATCH = 3072
REPEATS = 2
"""How often a position is learned from, on average."""
RATE = 1.2e-3
AVERAGED_STEPS = 100
"""The weights that play are an average over so many steps, since that plays better than any one step's."""


def train(run: Run) -> None:
    """Train until the run's time is up, and write the weights at every checkpoint."""
    networks = {level: Layers(sizes, run.is_bfloat16) for level, sizes in SIZES.items()}
    optimiser = Optimiser(*networks.values())
    progress = Progress(run, WEIGHTS_FILE.name, networks)
    tables = {seats: _Table(SelfPlay(seats, games, progress.rng)) for seats, (games, _) in TABLES.items()}
    average = deepcopy(networks["expert"])
    due = 0

    def report() -> None:
        write_weights(run.weights / WEIGHTS_FILE.name, progress.arrays() | {"hold_odds": tables[2].games.hold_odds()})
        drawn = tables[2].games.share_drawn()
        print(f"spite {progress.share:4.0%}: {progress.games} games, {drawn:.1%} drawn lately", flush=True)

    for _ in progress.rounds(report):
        table = tables[min(tables, key=lambda seats: tables[seats].seconds / TABLES[seats][1])]
        progress.games -= table.games.finished
        due += REPEATS * table.play(ValueModel(average, tables[2].games.hold_odds()))
        progress.games += table.games.finished
        while due > 0:
            due -= MINIBATCH
            sample = _sample([table for table in tables.values() if table.made], progress.rng)
            optimiser.step(_loss(networks["hard"], sample) + _loss(networks["expert"], sample), RATE * progress.rate)
            for part, latest in zip(average.parameters(), networks["expert"].parameters(), strict=True):
                part.detach().lerp_(latest.detach(), 1 / AVERAGED_STEPS)


class _Table:
    """The games with one number of seats, and their latest examples."""

    def __init__(self, games: SelfPlay) -> None:
        self.games = games
        self.seconds = 0.0
        self.made = 0
        """How many examples it has made in all. Only the latest are kept."""
        self._rows = np.zeros((0, 0), np.int64)
        self._chances = np.zeros(0, np.float32)

    def play(self, model: ValueModel) -> int:
        """Play a round, remember its examples, and return how many positions they hold."""
        began = time.process_time()
        results, matchups, chances = self.games.advance(model)
        rows = np.vstack([results, *matchups]).T
        if not self.made:
            self._rows = np.zeros((MEMORY * len(rows), rows.shape[1]), np.int64)
            self._chances = np.zeros(len(self._rows), np.float32)
        places = (self.made + np.arange(len(rows))) % len(self._rows)
        self._rows[places] = rows
        self._chances[places] = chances
        self.made += len(rows)
        self.seconds += time.process_time() - began
        return len(rows) * len(matchups)

    def draw(self, count: int, rng: np.random.Generator) -> Examples:
        chosen = rng.integers(min(self.made, len(self._rows)), size=count)
        columns = self._rows[chosen].T
        return Examples(columns[:8], columns[8:].reshape(self.games.seats - 1, -1, count), self._chances[chosen])


class _Sample(NamedTuple):
    """A minibatch, with a row for each example's duel with each rival."""

    inputs: Tensor
    lead: Tensor
    worth: Tensor
    is_open: Bools
    """Whether each example is left to the network, as one that is lost for certain is not."""
    examples: Ints
    """The example that each row belongs to."""
    chances: Floats


def _sample(tables: list[_Table], rng: np.random.Generator) -> _Sample:
    total = sum(table.made * (table.games.seats - 1) for table in tables)
    drawn = [table.draw(max(1, MINIBATCH * table.made // total), rng) for table in tables]
    starts = np.cumsum([0, *(len(each.chances) for each in drawn)])
    examples = [np.tile(np.arange(starts[i], starts[i + 1]), len(each.matchups)) for i, each in enumerate(drawn)]
    positions = np.hstack([to_positions(each.results, each.matchups) for each in drawn])
    inputs, is_exposed = features(positions, EXPERT_FEATURES)
    size, their_size = pile_sizes(positions)
    rows = np.concatenate(examples)
    return _Sample(
        torch.from_numpy(inputs),
        torch.from_numpy(their_size - size),
        torch.from_numpy(card_worth(size, their_size)).float(),
        np.bincount(rows, is_exposed & is_against_next(positions)) == 0,
        rows,
        np.concatenate([each.chances for each in drawn]),
    )


def _loss(network: Layers, sample: _Sample) -> Tensor:
    """Return the cross-entropy of the chances that `ValueModel` would give with this network."""
    examples = torch.from_numpy(sample.examples)
    duels = sample.worth * (sample.lead + network(sample.inputs[:, : network.inputs])[:, 0])
    nothing = torch.zeros(len(sample.chances))
    log_odds = -nothing.index_add(0, examples, torch.exp(-duels.clamp(min=-30))).log()
    # Early in a game a card changes the chance little, yet those choices add up.
    weights = torch.from_numpy(sample.is_open) / nothing.scatter_reduce(0, examples, sample.worth, "amax")
    return torch.nn.functional.binary_cross_entropy_with_logits(log_odds, torch.from_numpy(sample.chances), weights)
