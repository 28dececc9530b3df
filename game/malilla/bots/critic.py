"""Guesses the points still to come from all four hands. The search shows it imagined deals, never the real one."""

import numpy as np

from game.malilla.bots.features import DETAIL, HONOURS, POT, flags
from game.malilla.bots.masks import BIT, Floats, Ints, holdings
from game.malilla.bots.network import Network
from game.malilla.bots.tables import Tables

_BYTES = 15
OPEN_WIDTH = 8 * _BYTES
_POINTS = np.full(4, 4, np.float32)
"""The points in one unit of each suit's output."""
_IS_TRUMP = np.arange(4) == 0


def describe_openly(tables: Tables) -> Ints:
    """For each table, a row of bytes for each suit."""
    hands = holdings(tables.hands)
    best = holdings(BIT[tables.best] * (tables.place > 0))
    trick = flags(tables.best_place == tables.place - 2, best[:, 0] != 0, tables.hands[1] & tables.led != 0)
    stage = (1 << tables.place) >> 1 | (tables.played >= 12) << 3 | (tables.played >= 24) << 4
    rows = np.empty((_BYTES, len(tables), 4), np.uint8)
    rows[:4] = HONOURS.take(hands)
    rows[4:8] = DETAIL.take(hands)
    rows[8:12] = rows[:4, :, :1]
    rows[12] = HONOURS.take(best) & 63 | (holdings(tables.led) != 0) << 6 | _IS_TRUMP << 7
    rows[13] = POT.take(tables.pot)[:, None]
    rows[14] = (trick << 5 | stage)[:, None]
    return np.ascontiguousarray(rows.transpose(1, 2, 0))


def added_up(outputs: Floats) -> Floats:
    """The margin still to come for the mover's side: each suit is valued on its own, given trumps and the trick."""
    return outputs.reshape(-1, 4) @ _POINTS


def values(critic: Network, rows: Ints) -> Floats:
    return added_up(critic.outputs(rows.reshape(-1, _BYTES)))


def foresee(critic: Network, tables: Tables) -> Floats:
    """Side 0's margin at the end of the deal."""
    margins: Floats = tables.ahead / 2 + tables.sign * values(critic, describe_openly(tables))
    return margins
