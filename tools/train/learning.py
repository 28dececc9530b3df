"""What the training of every network needs: a clock, backpropagation and the optimisers."""

import time
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from game.ai.arrays import Floats
from game.ai.network import Network

_WEIGHT_DECAY = 0.1
_STEPS_BETWEEN_AXES = 40


def progress(minutes: float) -> Iterator[float]:
    """Yield the share of the time that has gone, at least once and until it is up."""
    start = time.monotonic()
    yield 0
    while (gone := time.monotonic() - start) < 60 * minutes:
        yield gone / (60 * minutes)


def new_network(sizes: tuple[int, ...], rng: np.random.Generator) -> Network:
    """Return a network with layers of these sizes and random weights, whose outputs start out small."""
    weights: list[Floats] = [rng.normal(0, a**-0.5, (a, b)).astype(np.float32) for a, b in pairwise(sizes)]
    weights[-1] *= 0.1
    return Network(weights, [np.zeros(size, np.float32) for size in sizes[1:]])


def backpropagate(network: Network, activations: list[Floats], gradient: Floats) -> list[Floats]:
    """Return the loss's gradient for each matrix of weights and then each bias, from its gradient at the outputs."""
    of_weights: list[Floats] = []
    of_biases: list[Floats] = []
    for depth in reversed(range(len(network.weights))):
        of_weights.insert(0, activations[depth].T @ gradient)
        of_biases.insert(0, np.ones(len(gradient), np.float32) @ gradient)
        if depth:
            gradient = gradient @ network.weights[depth].T
            gradient *= activations[depth] > 0
    return of_weights + of_biases


class Muon:
    """Trains a network with Muon for the hidden layers' weights, and Adam for the rest."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self._parts = [*network.weights, *network.biases]
        self._means = [np.zeros_like(part) for part in self._parts]
        self._squares = [np.zeros_like(part) for part in self._parts]
        self._steps = 0

    def step(self, activations: list[Floats], output_gradient: Floats, rate: float) -> None:
        """Update the network in place, from a forward pass and the loss's gradient at its outputs."""
        self._steps += 1
        gradients = backpropagate(self.network, activations, output_gradient)
        for i, (part, mean, square) in enumerate(zip(self._parts, self._means, self._squares, strict=True)):
            mean += 0.1 * (gradients[i] - mean)
            if i < len(self.network.weights) - 1:
                part -= rate * (0.2 * max(part.shape) ** 0.5 * _orthogonal(mean) + _WEIGHT_DECAY * part)
            else:
                square += max(0.01, 1 / self._steps) * (gradients[i] ** 2 - square)
                part -= rate * mean / (np.sqrt(square) + 1e-8)


def _orthogonal(matrix: Floats) -> Floats:
    """Bring every singular value near 1, by Newton-Schulz iteration."""
    matrix = matrix / (float(np.linalg.norm(matrix)) + 1e-12)
    for _ in range(5):
        gram = matrix.T @ matrix
        matrix = 3.4445 * matrix + matrix @ (2.0315 * gram @ gram - 4.775 * gram)
    return matrix


class Soap:
    """Trains one matrix by Adam along its gradients' principal axes (SOAP, Vyas et al. 2024), as features overlap."""

    def __init__(self, matrix: Floats) -> None:
        self._matrix = matrix
        self._mean = np.zeros_like(matrix)
        self._square = np.zeros_like(matrix)
        self._covariances = [np.zeros((size, size), np.float32) for size in matrix.shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in matrix.shape]
        self._steps = 0

    def step(self, gradient: Floats, rate: float) -> None:
        gradient += 1e-9  # An idle weight would decay into subnormal numbers, which are slow.
        for covariance, lines in zip(self._covariances, (gradient, gradient.T), strict=True):
            covariance += 0.01 * (lines @ lines.T - covariance)
        if self._steps % _STEPS_BETWEEN_AXES == 0:
            self._find_axes()
        self._steps += 1
        rows, columns = self._axes
        rotated = rows.T @ gradient @ columns
        self._mean += 0.1 * (rotated - self._mean)
        self._square += 0.01 * (rotated * rotated - self._square)
        size = np.sqrt(self._square / (1 - 0.99**self._steps)) + 1e-4
        self._matrix -= rate * (rows @ (self._mean / size) @ columns.T + _WEIGHT_DECAY * self._matrix)

    def _find_axes(self) -> None:
        rows, columns = (np.linalg.eigh(covariance)[1] for covariance in self._covariances)
        left = rows.T @ self._axes[0]
        right = self._axes[1].T @ columns
        self._mean = left @ self._mean @ right
        self._square = left**2 @ self._square @ right**2
        self._axes = [rows, columns]
