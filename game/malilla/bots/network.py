"""Small fully connected networks over rows of bits, and the file that holds them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.core.files import ASSETS
from game.malilla.bots.masks import Floats, Ints

WEIGHTS = ASSETS / "weights" / "malilla.npz"
_ROWS_IN_CACHE = 512


class Network(NamedTuple):
    weights: list[Floats]
    biases: list[Floats]

    def layers(self, rows: Ints) -> list[Floats]:
        """The bits of each row of bytes, then each hidden layer, then the outputs."""
        bits = np.unpackbits(rows.astype(np.uint8, copy=False).ravel())
        layers: list[Floats] = [bits.reshape(-1, len(self.weights[0])).astype(np.float32)]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            layer = layers[-1] @ weights
            layer += biases
            if weights is not self.weights[-1]:
                np.maximum(layer, np.zeros(len(biases), np.float32), out=layer)  # Twice as fast as a plain 0.
            layers.append(layer)
        return layers

    def outputs(self, rows: Ints) -> Floats:
        outputs = np.empty((len(rows), len(self.biases[-1])), np.float32)
        for start in range(0, len(rows), _ROWS_IN_CACHE):
            some = slice(start, start + _ROWS_IN_CACHE)
            outputs[some] = self.layers(rows[some])[-1]
        return outputs


class Networks(NamedTuple):
    policy: Network
    critic: Network
    """Trained only between tricks."""

    @classmethod
    def load(cls, path: Path) -> "Networks":
        with np.load(path, allow_pickle=False) as file:

            def layers(prefix: str) -> list[Floats]:
                return [file[key] for key in sorted(file.files) if key.startswith(prefix)]

            return cls._make(Network(layers(f"{name}_weights"), layers(f"{name}_biases")) for name in cls._fields)

    def save(self, path: Path) -> None:
        arrays = {
            f"{name}_{part}_{depth}": array
            for name, network in self._asdict().items()
            for part, layers in network._asdict().items()
            for depth, array in enumerate(layers)
        }
        np.savez_compressed(path, allow_pickle=False, **arrays)


@cache
def learned() -> Networks:
    return Networks.load(WEIGHTS)
