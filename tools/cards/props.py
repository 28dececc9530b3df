"""What the French courts hold. Each stands upright, gripped at the origin."""

from tools.cards.emblems import sword
from tools.cards.ornaments import BLADE, marigold
from tools.cards.palette import BROWN, BUTTER, COBALT, GOLD, LEAF, OCHRE, RED, STEEL, TAN, WHITE, WINE
from tools.cards.pips import pip
from tools.cards.svg import Point, cord, flat, line, lozenges, moved, oval, place, polar, polygon, scallops, shape


def _staff(top: float, fill: str = BROWN) -> str:
    return cord(f"M0 22V{top}", fill, 4.5, 1.7)


def _stem(top: float) -> str:
    leaves = moved(BLADE, 0, -22, 1, 42) + moved(BLADE, 0, -33, 0.9, -42)
    return shape(leaves, LEAF, 1.5) + cord(f"M0 20V{top}", LEAF, 2.6, 1.4)


def broadsword() -> str:
    return place(sword(146), 0, -55)


def sceptre(suit: str) -> str:
    collars = shape(oval(0, -76, 9, 4) + oval(0, -40, 6, 3.5), RED, 1.5)
    head = shape(scallops(12, 19, 6), GOLD) + shape(oval(0, 0, 15), WHITE, 1.3) + pip(suit, 0, 0, 21)
    return _staff(-80, GOLD) + collars + place(head, 0, -100)


def axe() -> str:
    blade = "M0 -104Q12 -104 19 -117C33 -104 33 -82 19 -69Q12 -84 0 -84Z"
    return (
        shape(blade, STEEL)
        + line("M21 -108C27 -99 27 -87 21 -78", 2.4, WHITE)
        + shape("M0 -101L-17 -94 0 -87Z", STEEL, 1.7)
        + _staff(-108, RED)
        + shape("M-5 -106H5V-82H-5ZM0 -126L5 -113 0 -107 -5 -113Z", GOLD, 1.6)
    )


def rod() -> str:
    """A sceptre with a lily."""
    lily = (
        "M0 -124C10 -113 8 -104 4 -96C10 -110 26 -103 19 -91Q14 -97 6 -88H-6Q-14 -97 -19 -91C-26 -103 -10 -110 -4 -96"
    )
    collars = shape(oval(0, -86, 9, 4) + oval(0, -48, 6, 3.5), COBALT, 1.5)
    return _staff(-88, GOLD) + shape(lily + "C-8 -104 -10 -113 0 -124Z", GOLD) + collars


def rose() -> str:
    curl = line("M-1 1C-6 -3 1 -8 5 -3C9 4 -2 10 -7 4C-13 -4 -4 -13 5 -10M10 -3Q13 8 3 12", 1.4, WINE)
    return _stem(-60) + place(shape(scallops(6, 15, 8.5), RED) + curl, 0, -72, 1.1)


def marigolds() -> str:
    return _stem(-70) + place(marigold(), 9, -57, 0.75) + place(marigold(), -1, -84, 1.05)


def calla() -> str:
    spathe = "M0 -52C-3 -66 -18 -72 -17 -88C-16 -102 4 -100 14 -113C13 -102 21 -94 18 -83C15 -70 3 -66 0 -52Z"
    return (
        _stem(-56)
        + shape(spathe, WHITE)
        + cord("M0 -76L2 -92", GOLD, 3.6, 1)
        + line("M-16 -83Q-4 -78 1 -69Q8 -78 18 -84", 1.3)
    )


def fan() -> str:
    def arc(radius: float) -> list[Point]:
        return [polar(radius, -40 + 10 * step) for step in range(9)]

    ribs = "".join(polygon([(0, 0), point]) for point in arc(62)[1:-1])
    return (
        shape(polygon([(0, 4), *arc(62)]), RED)
        + flat(polygon([*arc(56), *reversed(arc(50))]), GOLD)
        + shape(polygon([(0, 4), *arc(32)]), BUTTER, 1.3)
        + line(ribs, 0.9)
        + cord("M0 0V16", GOLD, 4, 1.5)
    )


def halberd() -> str:
    blade = "M0 -92L22 -103Q16 -86 23 -70L0 -80 -9 -80 -18 -92 -7 -89Z"
    spike = "M0 -130Q10 -110 3 -100H-3Q-10 -110 0 -130Z"
    return shape(blade, STEEL, 1.8) + _staff(-100) + shape(spike, STEEL, 1.8) + shape("M-4 -68H4L8 -52H-8Z", RED, 1.5)


def pennant(suit: str) -> str:
    flag = "M-14 -112H22V-58L4 -70 -14 -58Z"
    return (
        _staff(-116)
        + place(shape(flag, WHITE, 1.8) + cord("M-17 -112H25", GOLD, 3, 1.4) + pip(suit, 4, -92, 26), -4, 0)
        + shape(lozenges([(0, -122)], 5, 8), GOLD, 1.5)
    )


def arrow() -> str:
    feathers = "M0 -74L12 -88V-122L0 -108 -12 -122V-88Z"
    return shape(feathers, RED, 1.7) + line("M-11 -100L0 -87 11 -100", 3.4, WHITE) + _staff(-112, TAN)


def trumpet() -> str:
    horn = "M-2.5 22L-3 -62C-4 -88 -9 -100 -19 -108H19C9 -100 4 -88 3 -62L2.5 22Z"
    return (
        cord("M0 -66C19 -72 19 -16 0 -22", GOLD, 3.4, 1.5)
        + shape(horn, GOLD, 1.8)
        + shape(oval(0, -108, 19, 5.5), OCHRE, 1.8)
        + shape(oval(0, -70, 6, 3.2), RED, 1.4)
    )
