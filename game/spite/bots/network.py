"""The learned worth of a position: the lead in pay-off cards that its player can expect to gain from here."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.core.files import ASSETS
from game.spite.bots.features import features
from game.spite.bots.rings import Floats, Ints
from game.spite.bots.search import PAID_OFF

HARD_WEIGHTS = ASSETS / "weights" / "spite.npz"
EXPERT_WEIGHTS = ASSETS / "weights" / "spite_expert.npz"

# All worth is in pay-off cards.
WIN = 3.0
"""On top of the last card itself."""
STALEMATE = -2.5
"""For every player, so that nobody learns to hoard."""
PATIENCE = 0.97
"""What a card is worth if it comes a round later."""
_LOSS = -1 - WIN
_BATCH = 2048
"""Positions to judge at once: enough to keep numpy busy, and few enough to stay in the processor's cache."""
_STAGE, _LEFT = 7, 9
"""Columns of a position."""


class Network(NamedTuple):
    layers: list[Floats]
    """Weights and biases, alternately."""
    keeping: Floats
    """For each kind of card in `guessing.kinds`, how much likelier than chance a player is to have kept it in hand."""

    def activations(self, inputs: Floats) -> list[Floats]:
        """Of every layer, from the inputs to the worth, with a column for each position."""
        found = [inputs]
        for i in range(0, len(self.layers), 2):
            output = self.layers[i] @ found[-1]
            output += self.layers[i + 1]
            found.append(output if i + 2 == len(self.layers) else np.maximum(output, 0, out=output))
        return found

    @property
    def inputs(self) -> int:
        return int(self.layers[0].shape[1])

    def worth(self, positions: Ints) -> Floats:
        """Counting a pay-off card just played."""
        parts = np.array_split(positions, 1 + len(positions) // _BATCH)
        worth = np.concatenate([self._still_to_come(part) for part in parts])
        paid, left = positions[:, _STAGE] == PAID_OFF, positions[:, _LEFT]
        return np.where(paid & (left == 1), 1 + WIN, np.minimum(worth + paid, left + WIN - 0.01))

    def _still_to_come(self, positions: Ints) -> Floats:
        inputs, given_away = features(positions, self.inputs)
        worth = self.activations(inputs)[-1][0]
        # A certain loss is not left to the network, which only orders the ways of losing.
        judged: Floats = np.where(given_away, np.minimum(worth, _LOSS) - 0.3 + 0.02 * worth, worth)
        return judged

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(path, *(layer.astype(np.float16) for layer in self.layers), keeping=self.keeping)


@cache
def load(path: Path = HARD_WEIGHTS) -> Network:
    with np.load(path, allow_pickle=False) as file:
        return Network([file[f"arr_{i}"].astype(np.float32) for i in range(len(file) - 1)], file["keeping"])
