"""Teaches Spite & Malice's network the worth of a position, by self-play from random weights."""

import gc
import time
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np

from game.spite.strong.features import COLUMNS, Floats, Ints, features
from game.spite.strong.guessing import KINDS
from game.spite.strong.network import WEIGHTS, Network
from tools.train.spite_games import Lesson, SelfPlay

HIDDEN = (80, 32)
BATCH = 256
MEMORY = 60_000
"""How many of the latest positions are learned from."""
REPEATS = 5
"""How often a position is learned from, on average."""
FIRST_RATE, LAST_RATE = 8e-4, 1e-5
DECAY = 0.1
REPORTS = 20


def train(minutes: float, seed: int, path: Path = WEIGHTS) -> None:
    """Writes the weights at every report, and at the end."""
    gc.disable()  # Self-play makes millions of tuples and no cycles, so collecting would only cost time.
    try:
        _train(minutes, seed, path)
    finally:
        gc.enable()


def _train(minutes: float, seed: int, path: Path) -> None:
    learner = Learner(np.random.default_rng(seed))
    games = SelfPlay(learner.steady, Random(seed))
    began, reported, progress = time.monotonic(), 0, 0.0
    while progress < 1:
        learner.learn(games.advance(), FIRST_RATE + (LAST_RATE - FIRST_RATE) * progress)
        progress = (time.monotonic() - began) / (60 * minutes)
        if progress * REPORTS >= reported + 1:
            reported = int(progress * REPORTS)
            learner.steady._replace(keeping=games.keeping()).save(path)
            print(f"spite {min(progress, 1):4.0%}: {games.report()}, error {learner.error:.3f}", flush=True)


class Learner:
    """Least squares by Adam, over a memory of recent positions."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._positions: Ints = np.zeros((MEMORY, COLUMNS), np.int64)
        self._worths: Floats = np.zeros(MEMORY, np.float32)
        self._seen = self._steps = 0
        layers: list[Floats] = []
        for inputs, outputs in pairwise((len(features(self._positions[:1])[0]), *HIDDEN, 1)):
            weights = rng.normal(0, inputs**-0.5 if outputs > 1 else 0.01, (outputs, inputs))
            layers += [weights.astype(np.float32), np.zeros((outputs, 1), np.float32)]
        self._network = Network(layers, np.ones(KINDS, np.float32))
        self._means = [np.zeros_like(layer) for layer in layers]
        self._squares = [np.zeros_like(layer) for layer in layers]
        self.steady = self._network._replace(layers=[layer.copy() for layer in layers])
        """A running average of the weights, which plays better than those of any one step."""
        self.error = 0.0

    def learn(self, lessons: list[Lesson], rate: float) -> None:
        if not lessons:
            return
        places = (self._seen + np.arange(len(lessons))) % MEMORY
        self._positions[places] = [position for position, _ in lessons]
        self._worths[places] = [worth for _, worth in lessons]
        self._seen += len(lessons)
        while self._steps * BATCH < self._seen * REPEATS:
            chosen = self._rng.integers(min(self._seen, MEMORY), size=BATCH)
            self._descend(self._gradients(self._positions[chosen], self._worths[chosen]), rate)

    def _gradients(self, positions: Ints, worths: Floats) -> list[Floats]:
        *inputs, output = self._network.activations(features(positions)[0])
        slope = output - worths
        self.error += 0.002 * (float(np.mean(slope**2)) - self.error)
        gradients: list[Floats] = []
        for i in reversed(range(len(inputs))):
            gradients = [slope @ inputs[i].T, slope.sum(axis=1, keepdims=True), *gradients]
            if i:
                slope = (self._network.layers[2 * i].T @ slope) * (inputs[i] > 0)
        return gradients

    def _descend(self, gradients: list[Floats], rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5
        for layer, steady, mean, square, gradient in zip(
            self._network.layers, self.steady.layers, self._means, self._squares, gradients, strict=True
        ):
            gradient += 1e-12  # An idle weight would decay into subnormal numbers, which are slow.
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-6) + DECAY * layer)
            steady += 0.005 * (layer - steady)
