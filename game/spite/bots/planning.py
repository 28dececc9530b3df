"""The best ways through a turn, by the network's judgement, for many tables at once."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from game.spite.bots.features import COLUMNS
from game.spite.bots.network import Network
from game.spite.bots.search import TO_DISCARD, Discard, Play, Stop, Ways, endings, ways
from game.spite.bots.table import Duel, Outlook


class Effort(NamedTuple):
    stops: int
    """How many ways through the turn are tried."""
    finalists: int
    """How many of the best are kept, and tried with every discard."""


class Plan(NamedTuple):
    """A way to the end of the turn, or to the next unknown card."""

    worth: float
    stop: Stop
    discard: Discard | None
    before_discard: Stop
    ways: Ways

    @property
    def plays(self) -> list[Play]:
        return self.ways.plays_to(self.before_discard)

    @property
    def stage(self) -> int:
        return self.stop[-1]


def plans(network: Network, outlooks: Sequence[Outlook], effort: Effort, discards: int = 1) -> list[list[Plan]]:
    """For each outlook, the best first. A way that ends the turn appears with up to `discards` of its best discards."""
    searches = [ways(o.layout, o.duels[0].goal, o.forced_aces, effort.stops) for o in outlooks]
    finalists = [
        sorted(zip(worths, search.stops, strict=True), reverse=True)[: effort.finalists]
        for search, worths in zip(searches, judge(network, outlooks, [s.stops for s in searches]), strict=True)
    ]
    ends = [{stop: endings(stop) for _, stop in best if stop[-1] == TO_DISCARD} for best in finalists]
    judged = judge(network, outlooks, [[stop for group in end.values() for _, stop in group] for end in ends])

    found = []
    for search, best, end, worths in zip(searches, finalists, ends, judged, strict=True):
        choices = [Plan(worth, stop, None, stop, search) for worth, stop in best if stop not in end]
        in_order = iter(worths)
        for before, group in end.items():
            ranked = sorted(zip(group, in_order, strict=False), key=lambda pair: pair[1], reverse=True)
            choices += [Plan(worth, stop, discard, before, search) for (discard, stop), worth in ranked[:discards]]
        found.append(sorted(choices, key=lambda plan: plan.worth, reverse=True))
    return found


def best_worths(network: Network, outlooks: Sequence[Outlook], most_stops: int) -> list[float]:
    """What each outlook's best plan is worth, roughly: the discards are not tried."""
    stops = [ways(o.layout, o.duels[0].goal, o.forced_aces, most_stops).stops for o in outlooks]
    return [max(worths) for worths in judge(network, outlooks, stops)]


def judge(network: Network, outlooks: Sequence[Outlook], stops: Sequence[list[Stop]]) -> list[list[float]]:
    """The worth of each outlook's stops, counting a pay-off card just played.

    The network knows only two-player games, so a larger table is judged as a duel with each rival.
    """
    duels = [(duel, group) for outlook, group in zip(outlooks, stops, strict=True) for duel in outlook.duels]
    sizes = [len(group) for _, group in duels]
    if not any(sizes):
        return [[] for _ in outlooks]
    flat = chain.from_iterable(chain.from_iterable(group for _, group in duels))
    own = np.fromiter(flat, np.int64).reshape(-1, COLUMNS - len(Duel._fields))
    positions = np.hstack([own, np.repeat(np.array([duel for duel, _ in duels], np.int64), sizes, axis=0)])
    worth = network.worth(positions)

    found, start = [], 0
    for outlook, group in zip(outlooks, stops, strict=True):
        rivals = len(outlook.duels)
        part = worth[start : (start := start + rivals * len(group))]
        found.append((part if rivals == 1 else dangers(outlook.duels) @ part.reshape(rivals, len(group))).tolist())
    return found


def dangers(duels: list[Duel]) -> np.ndarray:
    """The share of attention for each rival: most for the next to play, and for whoever is nearest to winning."""
    weights = [0.6**place / (duel.rival_left + 1) for place, duel in enumerate(duels)]
    return np.array([weight / sum(weights) for weight in weights])
