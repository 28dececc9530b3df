"""The Spanish suits: coin, cup, sword and cudgel, each drawn about the origin."""

from tools.cards.palette import BROWN, BUTTER, COBALT, GOLD, LEAF, OCHRE, RED, SKY, TAN, WINE
from tools.cards.svg import cord, dots, flat, line, oval, place, ring, shape, star, stretched


def coin(pen: float = 3) -> str:
    """100 across."""
    return (
        shape(oval(0, 0, 48), GOLD, pen)
        + shape(oval(0, 0, 34), BUTTER, pen * 0.6)
        + flat(dots(ring(16, 41), 2.6), BROWN)
        + flat(star(12, 31, 18), OCHRE)
        + shape(oval(0, 0, 14), RED, pen * 0.6)
        + flat(star(4, 10, 3.6), BUTTER)
    )


def cup(pen: float = 3) -> str:
    """100 high and 72 across."""
    return (
        shape("M-6 6L-5 28C-8 37 -20 39 -25 43L25 43C20 39 8 37 5 28L6 6Z", GOLD, pen)
        + shape("M-27 42H27V49H-27Z", RED, pen)
        + shape(oval(0, 21, 11, 5.5), RED, pen)
        + shape("M-33 -42C-35 -10 -22 10 0 10C22 10 35 -10 33 -42Z", RED, pen)
        + shape("M-29 -14Q0 -5 29 -14C24 1 14 10 0 10C-14 10 -24 1 -29 -14Z", GOLD, pen)
        + line("M0 -9V9M-15 -10Q-13 2 -6 9M15 -10Q13 2 6 9", pen * 0.5)
        + flat("M0 -31L6 -22 0 -14 -6 -22Z" + dots([(-19, -24), (19, -24)], 3.4), BUTTER)
        + shape(oval(0, -42, 35, 7.5), GOLD, pen)
        + flat(oval(0, -42, 27, 3.6), WINE)
    )


def sword(length: float = 130, pen: float = 2) -> str:
    """Point up. The hilt keeps its size whatever the length, and its grip is 15 from the lower end."""
    tip, guard = -length / 2, length / 2 - 30
    hilt = (
        shape("M-4 0H4L5 11 4 22H-4L-5 11Z", RED, pen)
        + line("M-4 8L4 11M-4 14L4 17", pen * 0.5)
        + shape(oval(0, 25, 5.5), GOLD, pen)
        + shape("M0 -5Q9 -1 15 -5A4.5 4.5 0 1 1 18 3Q9 4 0 6Q-9 4 -18 3A4.5 4.5 0 1 1 -15 -5Q-9 -1 0 -5Z", GOLD, pen)
    )
    blade = f"M-8 {guard}L-9 {tip + 22}Q-7 {tip + 10} 0 {tip}Q7 {tip + 10} 9 {tip + 22}L8 {guard}Z"
    facet = f"M0 {guard}V{tip}Q7 {tip + 10} 9 {tip + 22}L8 {guard}Z"
    return flat(blade, SKY) + flat(facet, COBALT) + line(blade, pen) + place(hilt, 0, guard)


def cudgel(length: float = 130, fill: str = TAN, pen: float = 2) -> str:
    """Thick end up: a knotty branch with a heavy head, the pale stumps of its twigs, and a knob below the grip."""

    def long(path: str) -> str:
        return stretched(path, length / 130)

    wood = (
        "M-5 56L-7 17 -15 10 -11 4 -8 6 -13 -25 -22 -32 -17 -40C-21 -50 -19 -61 -10 -65Q0 -69 10 -65"
        "C19 -61 21 -51 17 -41L13 -21 17 -24 22 -16 10 -6 5 56Q10 59 8 63Q0 68 -8 63Q-10 59 -5 56Z"
    )
    shadow = "M10 -65C19 -61 21 -51 17 -41L10 -6 5 56H1L4 -8 10 -42Q13 -55 6 -66Z"
    stumps = (
        "M-15 10Q-17 4 -11 4Q-9 10 -15 10ZM-22 -32Q-25 -40 -17 -40Q-15 -32 -22 -32ZM17 -24Q24 -24 22 -16Q15 -16 17 -24Z"
    )
    grain = "M-10 -57Q-14 -48 -9 -38L-6 -22M-2 -54Q-7 -47 -1 -41Q5 -47 -2 -54M0 -30L-1 -14M-3 -6L-2 12"
    return (
        flat(long(wood), fill)
        + flat(long(shadow), BROWN)
        + line(long(wood), pen)
        + shape(long(stumps), BUTTER, pen * 0.7)
        + line(long(grain), pen * 0.6)
        + shape(long("M-7 32H7L6.5 39H-6.5ZM-6.5 43H6.5L6 50H-6Z"), LEAF, pen * 0.7)
    )


def sign(suit: str) -> str:
    """The emblem, simplified and fattened to read in a corner index. It fits a square of 100."""
    if suit == "D":
        return shape(oval(0, 0, 44), GOLD, 6) + line(oval(0, 0, 31), 4, OCHRE) + flat(star(8, 25, 12), RED)
    if suit == "H":
        goblet = "M-35 -45H35C37 -12 24 4 7 9V26Q12 36 27 38V46H-27V38Q-12 36 -7 26V9C-24 4 -37 -12 -35 -45Z"
        return flat(goblet, RED) + flat("M-35 -33H35L33 -21H-33Z", GOLD) + line(goblet, 5.5)
    if suit == "S":
        blade = shape("M-14 22L-17 -32 0 -60 17 -32 14 22Z", COBALT, 5) + flat("M-11.5 20L-14 -31 -1 -53V20Z", SKY)
        return place(blade + cord("M0 26V50", COBALT, 8, 4.5) + cord("M-23 24H23", GOLD, 8, 4.5), 0, 1, 0.92, 28)
    wood = (
        "M-7 42L-10 17 -22 10 -17 0 -13 1 -22 -32C-29 -66 29 -66 22 -32L21 -27 27 -29 32 -18 16 -8 7 42"
        "Q15 45 12 53Q0 60 -12 53Q-15 45 -7 42Z"
    )
    knots = flat(oval(-5, -38, 6, 8) + oval(5, -13, 4, 6), BROWN)
    return place(shape(wood, TAN, 5.5) + knots + shape("M-10 24H10L8 36H-8Z", LEAF, 3.5), 0, -1, 0.9, 32)
