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
