"""Mixes the table's music: its pieces in turn, with layers that come in as a game nears its end."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import numpy as np
from pygame.math import clamp

from scenes.engine.mixer import RATE
from scenes.engine.recording import Recording, Samples

PIECES = ("waltz", "danzon", "bolero", "polka")
LAYERS = {"layer-1": (0.4, 0.6), "layer-2": (0.7, 0.9)}
"""Each layer is silent up to the first closeness, and whole from the second."""
BASE = "base"
BLOCK = 2 * RATE
"""The frames that are mixed at a time."""
_FADE_STEP = 0.5  # the most that a layer's gain moves in a block


class Playlist:
    """Makes the music a block at a time. The layers are added sample by sample, so they can't drift apart."""

    def __init__(self, folder: Path, first: int) -> None:
        self.closeness = 0.0
        self._folder = folder
        self._gains = dict.fromkeys(LAYERS, 0.0)
        self.blocks = (block for piece in cycle(PIECES[first:] + PIECES[:first]) for block in self._play(piece))

    def _play(self, piece: str) -> Iterator[Samples]:
        """Yield a piece, and then a breath: the rest of its last block, and one more."""
        base = Recording(self._folder / piece / BASE)
        layers = {name: Recording(self._folder / piece / name) for name in LAYERS}
        for start in range(0, base.length, BLOCK):
            count = min(BLOCK, base.length - start)
            block = base.read(start, count)
            for name, layer in layers.items():
                before = self._gains[name]
                after = self._gains[name] = clamp(self._wanted_gain(name), before - _FADE_STEP, before + _FADE_STEP)
                if before or after:
                    block += layer.read(start, count) * np.linspace(before, after, count, dtype=np.float32)[:, None]
            yield np.pad(block, ((0, BLOCK - count), (0, 0)))
        yield np.zeros((BLOCK, 2), np.float32)

    def _wanted_gain(self, layer: str) -> float:
        silent, whole = LAYERS[layer]
        return clamp((self.closeness - silent) / (whole - silent), 0, 1)
