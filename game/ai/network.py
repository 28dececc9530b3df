"""Small fully connected networks, and the files that hold their weights."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from game.ai.arrays import Floats
from game.core.files import ASSETS

WEIGHTS = ASSETS / "weights"


class Function(Protocol):
    """What a search needs of a network, which in training is PyTorch's."""

    @property
    def inputs(self) -> int: ...

    def outputs(self, inputs: Floats) -> Floats: ...


class Network(NamedTuple):
    """Linear layers with ReLU between them. Each matrix of weights has a row for each of its inputs."""

    weights: list[Floats]
    biases: list[Floats]

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Floats], name: str) -> "Network":
        """Return the network that is stored under that name among a file's arrays."""
        depths = range(sum(key.startswith(f"{name}_weights_") for key in arrays))
        return cls._make([arrays[f"{name}_{part}_{depth}"] for depth in depths] for part in cls._fields)

    def to_arrays(self, name: str) -> dict[str, Floats]:
        """Return the arrays to store, under keys such as `policy_weights_0`."""
        parts = self._asdict().items()
        return {f"{name}_{part}_{depth}": array for part, arrays in parts for depth, array in enumerate(arrays)}

    @property
    def inputs(self) -> int:
        return len(self.weights[0])

    def outputs(self, inputs: Floats) -> Floats:
        """Return a row of outputs for each row of inputs."""
        layer = inputs
        for weights, biases in zip(self.weights, self.biases, strict=True):
            layer = layer @ weights
            layer += biases
            if weights is not self.weights[-1]:
                relu(layer)
        return layer


def relu(layer: Floats) -> Floats:
    """Raise a layer's negative values to 0 in place, and return it."""
    return np.maximum(layer, np.zeros(layer.shape[-1], np.float32), out=layer)  # Twice as fast as a plain 0.


def read_weights(path: Path) -> dict[str, Floats]:
    """Return the arrays in a weights file, as 32-bit floats however they were stored."""
    with np.load(path, allow_pickle=False) as file:
        return {key: file[key].astype(np.float32) for key in file.files}


def write_weights(path: Path, arrays: Mapping[str, Floats]) -> None:
    """Write the arrays as 16-bit floats, which play as well in half the space."""
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(path, allow_pickle=False, **{key: array.astype(np.float16) for key, array in arrays.items()})
