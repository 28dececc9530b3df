"""The Spanish suits: coin, cup, sword and cudgel, each drawn about the origin."""

from tools.cards.ornaments import BLADE
from tools.cards.palette import BROWN, BUTTER, COBALT, GOLD, LEAF, LIME, OCHRE, PINE, RED, SKY, WINE
from tools.cards.svg import cord, dots, flat, line, moved, oval, place, ring, shape, star, stretched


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


def cudgel(length: float = 130, fill: str = LEAF, pen: float = 2) -> str:
    """Thick end up, with the pale stumps of its branches and one leaf still growing."""

    def long(path: str) -> str:
        return stretched(path, length / 130)

    wood = (
        "M-5 63C-4 44 -7 30 -7 20L-15 11 -10 6 -7 8C-7 -6 -11 -16 -12 -26L-20 -34 -15 -41C-18 -50 -16 -58 -10 -62"
        "Q2 -68 11 -62C19 -56 16 -48 15 -42C13 -34 12 -27 11 -20L15 -24 20 -17 9 -6C6 16 5 40 7 63Q1 67 -5 63Z"
    )
    shadow = "M11 -62C19 -56 16 -48 15 -42C13 -34 9 -16 9 -6C6 16 5 40 7 63L2 64C1 30 2 -10 7 -42Q10 -54 6 -64Z"
    stumps = (
        "M-15 11Q-16 5 -10 6Q-9 12 -15 11ZM-20 -34Q-23 -41 -15 -41Q-13 -34 -20 -34ZM15 -24Q22 -24 20 -17Q13 -17 15 -24Z"
    )
    return (
        shape(moved(BLADE, 5, 22 * length / 130, 0.8, 36), LIME, pen * 0.8)
        + flat(long(wood), fill)
        + flat(long(shadow), PINE if fill == LEAF else BROWN)
        + line(long(wood), pen)
        + shape(long(stumps), BUTTER, pen * 0.7)
        + line(long("M-7 -56Q-11 -48 -7 -38L-4 -24M-1 -52Q-4 -46 0 -41Q3 -47 -1 -52M-2 -12L-1 4"), pen * 0.6)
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
    wood = "M-7 54L-11 14 -25 2 -16 -8 -21 -34C-24 -63 24 -63 22 -34L20 -24 30 -22 30 -10 15 0 7 54Q0 59 -7 54Z"
    return place(shape(wood, LEAF, 5.5) + line("M-6 -39L-3 -14", 6, LIME), 0, 0, 0.92, 28)
