"""Flowers and leaves, which turn up on the courts, the aces and the backs."""

from tools.cards.palette import BUTTER, GOLD, INK, OCHRE, RED, TERRACOTTA
from tools.cards.svg import Point, box, flat, lozenges, mirrored, moved, oval, polar, scallops, shape

# One leaf or petal, 25 long, that grows upwards from the origin.
BLADE = "M0 0C-8 -6 -7 -17 0 -25C7 -17 8 -6 0 0Z"
DROP = "M0 0C-3 -8 -7 -13 -7 -18C-7 -27 7 -27 7 -18C7 -13 3 -8 0 0Z"


def bloom(petals: str, heart: str) -> str:
    """20 across."""
    return shape(scallops(6, 8, 4.4), petals, 1.4) + flat(oval(0, 0, 3.2), heart)


def marigold() -> str:
    """36 across."""
    return (
        shape(scallops(12, 16, 4.6), GOLD, 1.7)
        + shape(scallops(8, 10, 4.2), OCHRE, 1)
        + flat(oval(0, 0, 4), TERRACOTTA)
    )


def ermine(tails: list[Point]) -> str:
    return flat("".join(moved(DROP, x, y - 4, 0.34, 180) for x, y in tails), INK)


def wreath(radius: float, start: float, end: float, count: int, size: float = 1) -> str:
    """The leaves of a branch that curves up the right side of a circle, from one bearing to the other."""
    leaves = ""
    for step in range(count):
        bearing = start + (end - start) * step / (count - 1)
        x, y = polar(radius, bearing)
        leaves += "".join(moved(BLADE, x, y, size, bearing - 90 + splay) for splay in (-42, 30))
    return leaves


def ribbon(fill: str, shade: str) -> str:
    """A scroll 150 wide that sags in the middle."""
    tail = shape("M44 2L76 -10 70 3 80 12 48 22Z", shade, 1.7)
    band = shape("M-56 -8Q0 12 56 -8L59 10Q0 31 -59 10Z", fill)
    return mirrored(tail) + band + flat(lozenges([(-40, 6), (-20, 10), (0, 11), (20, 10), (40, 6)], 5, 4), BUTTER)


def knot() -> str:
    """A red bow, 64 wide."""
    loop = shape("M0 0C14 -20 36 -16 32 -2C30 10 12 6 0 0ZM2 3Q20 12 30 30L21 28 19 37Q12 18 0 6Z", RED, 1.7)
    return mirrored(loop) + shape(box(-15, -7, 30, 14, 5), RED, 1.7)


def spray(petal: str, x: float, y: float, spread: list[tuple[float, float]]) -> str:
    """Petals that fan upwards from one point. Each (size, angle) is drawn on both sides."""
    return "".join(
        moved(moved(petal, 0, -4), x, y, size, side * angle)
        for size, angle in spread
        for side in ((1, -1) if angle else (1,))
    )
