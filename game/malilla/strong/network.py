"""A small fully connected network."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.malilla.strong.masks import Floats


class Network(NamedTuple):
    weights: list[Floats]
    biases: list[Floats]

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path, allow_pickle=False) as file:
            layers = range(len(file.files) // 2)
            return cls([file[f"weights_{i}"] for i in layers], [file[f"biases_{i}"] for i in layers])

    def save(self, path: Path) -> None:
        arrays = {f"{name}_{i}": array for name, part in self._asdict().items() for i, array in enumerate(part)}
        np.savez_compressed(path, allow_pickle=False, **arrays)

    def layers(self, inputs: Floats) -> list[Floats]:
        """The inputs, then each hidden layer, then the outputs."""
        layers = [inputs]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            layer = layers[-1] @ weights
            layer += biases
            if weights is not self.weights[-1]:
                np.maximum(layer, np.zeros_like(biases), out=layer)
            layers.append(layer)
        return layers
