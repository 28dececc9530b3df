"""What a network makes of the ways through a turn, and of the discards, at many tables."""

from typing import NamedTuple

import numpy as np

from game.spite.bots.network import Network
from game.spite.bots.rings import Floats, Ints
from game.spite.bots.sweeping import Sweep, best_of_each, sweep, sweep_endings


class Choices(NamedTuple):
    ways: Sweep
    worths: Floats
    """Of each stop."""
    best: Ints
    """For each table, its best stop."""


class Endings(NamedTuple):
    tables: Ints
    discards: Ints
    stops: Ints
    worths: Floats
    best: Ints


def positions(stops: Ints, duels: Ints) -> Ints:
    return np.vstack([stops, duels]).T


def choices(network: Network, layouts: Ints, duels: Ints, width: int, forced_aces: bool = False) -> Choices:
    ways = sweep(layouts, duels[0], forced_aces, width)
    worths = network.worth(positions(ways.stops, duels.take(ways.tables, axis=1)))
    return Choices(ways, worths, best_of_each(ways.tables, worths))


def endings(network: Network, layouts: Ints, duels: Ints) -> Endings:
    tables, discards, stops = sweep_endings(layouts)
    worths = network.worth(positions(stops, duels.take(tables, axis=1)))
    return Endings(tables, discards, stops, worths, best_of_each(tables, worths))
