"""Fitting a Spite & Malice network to lessons, by least squares."""

from itertools import pairwise

import numpy as np

from game.spite.bots.features import features
from game.spite.bots.guessing import KINDS
from game.spite.bots.network import Network
from game.spite.bots.rings import Floats, Ints

DECAY = 0.1
_STEPS_BETWEEN_AXES = 40


class Learner:
    def __init__(self, sizes: tuple[int, ...], steadiness: int, rng: np.random.Generator) -> None:
        self._steadiness = steadiness
        layers: list[Floats] = []
        for inputs, outputs in pairwise((*sizes, 1)):
            weights = rng.normal(0, inputs**-0.5 if outputs > 1 else 0.01, (outputs, inputs))
            layers += [weights.astype(np.float32), np.zeros((outputs, 1), np.float32)]
        self._network = Network(layers, np.ones(KINDS, np.float32))
        self._descents = [Descent(layer) for layer in layers]
        self.steady = self._network._replace(layers=[layer.copy() for layer in layers])
        """A running average of the weights, which plays better than those of any one step."""
        self.error = 0.0

    def learn(self, positions: Ints, worths: Floats, rate: float) -> None:
        gradients = self._gradients(positions, worths)
        for layer, steady, descent, gradient in zip(
            self._network.layers, self.steady.layers, self._descents, gradients, strict=True
        ):
            layer -= rate * (descent.direction(gradient) + DECAY * layer)
            steady += (layer - steady) / self._steadiness

    def _gradients(self, positions: Ints, worths: Floats) -> list[Floats]:
        *inputs, output = self._network.activations(features(positions, self._network.inputs)[0])
        slope = output - worths.astype(np.float32)
        self.error += 0.01 * (float(np.mean(slope**2)) - self.error)
        gradients: list[Floats] = []
        for i in reversed(range(len(inputs))):
            gradients = [slope @ inputs[i].T, slope.sum(axis=1, keepdims=True), *gradients]
            if i:
                slope = (self._network.layers[2 * i].T @ slope) * (inputs[i] > 0)
        return gradients


class Descent:
    """Adam along the principal axes of a layer's gradients (SOAP, Vyas et al. 2024), since the features overlap."""

    def __init__(self, layer: Floats) -> None:
        self._mean, self._square, self._steps = np.zeros_like(layer), np.zeros_like(layer), 0
        self._spreads = [np.zeros((size, size), np.float32) for size in layer.shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in layer.shape]

    def direction(self, gradient: Floats) -> Floats:
        gradient += 1e-9  # An idle weight would decay into subnormal numbers, which are slow.
        for spread, lines in zip(self._spreads, (gradient, gradient.T), strict=True):
            spread += 0.01 * (lines @ lines.T - spread)
        if self._steps % _STEPS_BETWEEN_AXES == 0:
            self._find_axes()
        self._steps += 1
        rows, columns = self._axes
        turned = rows.T @ gradient @ columns
        self._mean += 0.1 * (turned - self._mean)
        self._square += 0.01 * (turned * turned - self._square)
        size = np.sqrt(self._square / (1 - 0.99**self._steps)) + 1e-4
        direction: Floats = rows @ (self._mean / size) @ columns.T
        return direction

    def _find_axes(self) -> None:
        rows, columns = (np.linalg.eigh(spread)[1] for spread in self._spreads)
        left, right = rows.T @ self._axes[0], self._axes[1].T @ columns
        self._mean, self._square = left @ self._mean @ right, left**2 @ self._square @ right**2
        self._axes = [rows, columns]
