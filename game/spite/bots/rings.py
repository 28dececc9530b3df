"""Arrays of packed cards taken apart: into counts, or into rings, which have a bit for each natural rank."""

import numpy as np
from numpy.typing import NDArray

from game.spite.bots.packing import NATURAL, ONE
from game.spite.stacks import KING, QUEEN

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Bools = NDArray[np.bool_]
Counts = NDArray[np.int8]
Rings = NDArray[np.uint16]

ONES = np.array([*ONE, 0, 0])
"""`ONE`, for any four bits."""
EACH_RANK = NATURAL // 15
WHOLE_RING = (1 << QUEEN) - 1
_EACH_CARD = (1 << 60) // 15


def present(tallies: Ints) -> Ints:
    """One of each natural rank that is there at all."""
    tallies = tallies | tallies >> 1
    return (tallies | tallies >> 2) & EACH_RANK


def depths(stacks: Ints) -> Counts:
    stacks = stacks | stacks >> 1
    counts: Counts = np.bitwise_count((stacks | stacks >> 2) & _EACH_CARD).view(np.int8)
    return counts


def digits(packed: Ints, count: int) -> Counts:
    """An even number of the lowest four-bit counts, along a new axis before the last."""
    octets = np.ascontiguousarray(packed, "<i8").view(np.uint8).reshape(*packed.shape, 8)[..., : count // 2]
    octets = np.ascontiguousarray(octets.swapaxes(-1, -2))
    return np.stack([octets & 15, octets >> 4], axis=-2).view(np.int8).reshape(*packed.shape[:-1], count, -1)


def seen_from(goals: Ints, tallies: Ints) -> Counts:
    """Counts from the pay-off card's rank up, so that the last is of the rank just below it. None if it has no rank."""
    shift, kept = 4 * (goals - 1).clip(0), NATURAL * ((goals > 0) & (goals < KING))
    return digits((tallies >> shift | tallies << 4 * QUEEN - shift) & kept, QUEEN)


def rings(tallies: Ints) -> Rings:
    bits = present(tallies)
    bits = (bits | bits >> 3) & 0x030303030303
    bits = (bits | bits >> 6) & 0x000F000F000F
    return ((bits | bits >> 12 | bits >> 24) & WHOLE_RING).astype(np.uint16)


def turned(ring: Rings, ranks: Rings | int) -> Rings:
    """Every card moved down the ring by a number of ranks."""
    return np.asarray((ring >> ranks | ring << QUEEN - ranks) & WHOLE_RING, np.uint16)
