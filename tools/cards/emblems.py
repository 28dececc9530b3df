"""The Spanish suits: coin, cup, sword and cudgel, each drawn about the origin."""

from tools.cards.palette import BROWN, BUTTER, COBALT, GOLD, LEAF, LIME, OCHRE, RED, SKY, WINE
from tools.cards.svg import cord, dots, flat, line, oval, place, ring, shape, star

LEAF_BLADE = "M0 0C-8 -6 -7 -17 0 -25C7 -17 8 -6 0 0Z"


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


def cudgel(fill: str = LEAF, pen: float = 2) -> str:
    """130 high, thick end up, with the stumps of its branches and one leaf still growing."""
    wood = (
        "M-5 62C-5 44 -6 30 -7 18L-14 9 -10 4 -8 6C-8 -6 -10 -16 -12 -27L-20 -36 -15 -42C-19 -58 -9 -65 1 -65"
        "C12 -65 19 -56 15 -42C13 -34 12 -26 11 -19L15 -23 19 -17 9 -5C7 16 5 40 6 62Q0 67 -5 62Z"
    )
    return (
        place(shape(LEAF_BLADE, LIME, pen * 0.8), 5, 28, 0.9, 38)
        + shape(wood, fill, pen)
        + line("M-7 -55Q-10 -48 -7 -40M-5 -32L-3 -18", 3, LIME if fill == LEAF else BUTTER)
        + line("M6 -48Q2 -43 6 -38M2 -14V4M0 24V44", pen * 0.65)
    )


def sign(suit: str) -> str:
    """The emblem, simplified and fattened to read in a corner index. It fits a square of 100."""
    if suit == "D":
        return shape(oval(0, 0, 44), GOLD, 6) + line(oval(0, 0, 31), 4, OCHRE) + flat(star(8, 25, 12), RED)
    if suit == "H":
        goblet = "M-35 -45H35C37 -12 24 4 7 9V26Q12 36 27 38V46H-27V38Q-12 36 -7 26V9C-24 4 -37 -12 -35 -45Z"
        return flat(goblet, RED) + flat("M-35 -33H35L33 -21H-33Z", GOLD) + line(goblet, 5.5)
    if suit == "S":
        blade = shape("M-12 22L-14 -34 0 -60 14 -34 12 22Z", COBALT, 5) + flat("M-10 20L-11 -33 -1 -52V20Z", SKY)
        return place(blade + cord("M0 26V50", COBALT, 8, 4.5) + cord("M-23 24H23", GOLD, 8, 4.5), 0, 1, 0.92, 28)
    wood = "M-8 52L-11 10 -24 -2 -16 -12 -19 -34C-21 -62 21 -62 20 -34L18 -22 27 -22 28 -10 14 2 8 52Q0 58 -8 52Z"
    return place(shape(wood, LEAF, 5.5) + line("M-6 -39L-3 -14", 6, LIME), 0, 0, 0.92, 28)
