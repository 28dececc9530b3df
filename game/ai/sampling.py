"""Random numbers for the searches that sample unseen cards."""

import numpy as np

from game.ai.arrays import Floats, Ints


def stratified_randoms(rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
    """Return numbers from 0 up to 1, spread evenly along the last axis in a random order, so they average out soon."""
    randoms = (rng.random(shape).argsort() + rng.random(shape)) / shape[-1]
    return np.asarray(np.minimum(randoms, 1 - 1e-6), np.float32)


def pick(odds: Floats | Ints, randoms: Floats) -> Ints:
    """Pick a row from each column of odds, by a random number from 0 up to 1. Close numbers pick close rows."""
    totals = odds.cumsum(axis=0)
    rows: Ints = (totals <= randoms * totals[-1]).sum(axis=0)
    return rows


def resample(weights: Floats, count: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """Keep no more than `count` of some positive weights. Return where they are, and their new weights.

    The heavy ones stay as they are. Some of the light ones are drawn to stand for them all, which adds no bias.
    """
    if len(weights) <= count:
        return np.arange(len(weights)), weights
    # If so many of the heaviest stay, the rest of the weight is shared evenly among the places that are left.
    floor = (np.sort(weights).cumsum()[-count:] / np.arange(1, count + 1)).min()
    marks = np.floor(np.minimum(weights / floor, 1).cumsum() + rng.random())
    kept = np.flatnonzero(np.diff(marks, prepend=0))
    return kept, np.maximum(weights[kept], floor)
