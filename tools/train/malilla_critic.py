"""The critic, which sees all four hands and guesses the points to come. Only training uses it."""

import numpy as np

from game.malilla.strong.features import DETAIL, HONOURS, POT, as_inputs, flags
from game.malilla.strong.masks import BIT, Floats, Ints, holdings
from game.malilla.strong.tables import Tables
from tools.train.malilla_learning import Learner

_BYTES = 15
_POINTS = 4
"""The points in one unit of output."""
_TRUMPS = np.arange(4) == 0


def describe_openly(tables: Tables) -> Ints:
    """For each table, a row of bytes for each suit."""
    hands = holdings(tables.hands)
    best = holdings(BIT[tables.best] * (tables.place > 0))
    rows = np.empty((_BYTES, len(tables), 4), np.uint8)
    rows[:4] = HONOURS.take(hands)
    rows[4:8] = DETAIL.take(hands)
    rows[8:12] = rows[:4, :, :1]
    rows[12] = HONOURS.take(best) & 63 | (holdings(tables.led) != 0) << 6 | _TRUMPS << 7
    rows[13] = POT.take(tables.pot)[:, None]
    trick = flags(tables.best_place == tables.place - 2, best[:, 0] != 0, tables.hands[1] & tables.led != 0)
    rows[14] = (trick << 5 | (1 << tables.place) >> 1 | (tables.played >= 12) << 3 | (tables.played >= 24) << 4)[
        :, None
    ]
    return np.ascontiguousarray(rows.transpose(1, 2, 0))


class Critic:
    """Values each suit on its own, given the trumps and the trick, and adds them up for the mover's side."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._learner = Learner((8 * _BYTES, 64, 32, 1), rng)

    def values(self, rows: Ints) -> Floats:
        return self._judge(rows)[0]

    def learn(self, rows: Ints, targets: Floats, rate: float) -> None:
        values, layers = self._judge(rows)
        self._learner.descend(layers, np.repeat((values - targets) / len(rows), 4)[:, None], rate)

    def _judge(self, rows: Ints) -> tuple[Floats, list[Floats]]:
        layers = self._learner.network.layers(as_inputs(rows.reshape(-1, _BYTES)))
        return layers[-1].reshape(-1, 4) @ np.full(4, _POINTS, np.float32), layers
