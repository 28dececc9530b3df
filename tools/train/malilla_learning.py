"""What the training of both of Malilla's networks needs: deals, a clock and gradient descent."""

import time
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from game.malilla.bots.masks import BIT, NUMBERS, Floats
from game.malilla.bots.network import Network
from game.malilla.bots.tables import Tables

MOMENTUM = 0.9
DECAY = 0.1


def shuffle_and_deal(count: int, rng: np.random.Generator) -> Tables:
    """Seat 3 deals. One batch in five is played without the seven ban."""
    packs = rng.permuted(np.tile(NUMBERS, (count, 1)), axis=1)
    packs ^= packs[:, -1:] & 48  # Renames the suits, so that the turned card's comes first.
    return Tables.dealt(BIT[packs].reshape(count, 4, -1).sum(axis=2).T, 3, packs[:, -1], rng.random() < 0.8)


def progress(minutes: float) -> Iterator[float]:
    """The share of the time that has gone, at least once and until it is up."""
    start = time.monotonic()
    yield 0
    while (gone := time.monotonic() - start) < 60 * minutes:
        yield gone / (60 * minutes)


class Learner:
    """A new network and its optimiser: Muon for the hidden layers' weights, and Adam for the rest."""

    def __init__(self, sizes: tuple[int, ...], rng: np.random.Generator) -> None:
        weights: list[Floats] = [rng.normal(0, a**-0.5, (a, b)).astype(np.float32) for a, b in pairwise(sizes)]
        weights[-1] *= 0.1
        self.network = Network(weights, [np.zeros(size, np.float32) for size in sizes[1:]])
        self._parts = [*self.network.weights, *self.network.biases]
        self._means = [np.zeros_like(part) for part in self._parts]
        self._squares = [np.zeros_like(part) for part in self._parts]
        self._steps = 0

    def descend(self, layers: list[Floats], slope: Floats, rate: float) -> None:
        """One step, from what `Network.layers` gave and the slope of the loss at the outputs."""
        self._steps += 1
        for i, gradient in enumerate(self._gradients(layers, slope)):
            part, mean, square = self._parts[i], self._means[i], self._squares[i]
            mean += (1 - MOMENTUM) * (gradient - mean)
            if i < len(self.network.weights) - 1:
                part -= rate * (0.2 * max(part.shape) ** 0.5 * _orthogonal(mean) + DECAY * part)
            else:
                square += max(0.01, 1 / self._steps) * (gradient**2 - square)
                part -= rate * mean / (np.sqrt(square) + 1e-8)

    def _gradients(self, layers: list[Floats], slope: Floats) -> list[Floats]:
        of_weights: list[Floats] = []
        of_biases: list[Floats] = []
        for depth in reversed(range(len(layers) - 1)):
            of_weights.insert(0, layers[depth].T @ slope)
            of_biases.insert(0, np.ones(len(slope), np.float32) @ slope)
            if depth:
                slope = slope @ self.network.weights[depth].T
                slope *= layers[depth] > 0
        return of_weights + of_biases


def _orthogonal(matrix: Floats) -> Floats:
    """Brings every singular value near 1, by Newton-Schulz iteration."""
    matrix = matrix / (float(np.linalg.norm(matrix)) + 1e-12)
    for _ in range(5):
        gram = matrix.T @ matrix
        matrix = 3.4445 * matrix + matrix @ (2.0315 * gram @ gram - 4.775 * gram)
    return matrix
