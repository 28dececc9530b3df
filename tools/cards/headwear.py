"""Crowns, hats and veils, placed for the heads in heads.py."""

from tools.cards.ornaments import bloom
from tools.cards.palette import BUTTER, COBALT, GOLD, LEAF, OCHRE, RED, ROSA, SKY, WHITE
from tools.cards.svg import cord, dots, flat, line, lozenges, oval, place, ring, scallops, shape, whorl


def _circlet(jewel: str) -> str:
    return (
        shape("M-26 -27Q0 -33 27 -27L26 -16Q0 -22 -25 -16Z", GOLD)
        + flat(lozenges([(2, -24.5)], 5.5, 4) + dots([(-17, -23), (19, -23)], 2.5), jewel)
        + flat(dots([(-9, -24.2), (12, -24.2)], 1.5), WHITE)
    )


def pointed_crown(velvet: str) -> str:
    points = "M-25 -25L-35 -51 -22 -40 -17 -55 -7 -41 1 -58 9 -41 19 -55 24 -40 36 -51 26 -25Z"
    return (
        shape(points, GOLD)
        + flat(lozenges([(-15, -37), (1, -39), (17, -37)], 2.6, 5), velvet)
        + shape(dots([(-35, -52), (-17, -56), (1, -59), (19, -56), (36, -52)], 3.2), WHITE, 1.4)
        + _circlet(velvet)
    )


def arched_crown(velvet: str) -> str:
    cap = "M-24 -27C-42 -48 -20 -58 1 -49C22 -58 43 -48 25 -27Z"
    return (
        shape(cap, velvet)
        + cord("M-24 -28C-40 -48 -20 -57 1 -49C22 -57 41 -48 25 -28M1 -49V-30", GOLD, 4.5, 1.6)
        + shape("M-24 -26L-13 -39 -6 -31 1 -41 8 -31 15 -39 25 -26Z", GOLD, 1.5)
        + shape(oval(1, -57, 5), GOLD, 1.6)
        + _circlet(velvet)
    )


def leafy_crown(velvet: str) -> str:
    leaves = (
        "M-25 -25C-27 -36 -33 -42 -36 -52Q-23 -53 -21 -42Q-14 -33 -6 -41C-17 -42 -14 -53 -6 -50Q-5 -58 1 -63"
        "Q7 -58 8 -50C16 -53 19 -42 8 -41Q16 -33 23 -42Q25 -53 37 -52C34 -42 28 -36 26 -25Z"
    )
    return (
        shape("M-24 -28C-26 -60 27 -60 25 -28Z", velvet)
        + shape(leaves, GOLD)
        + flat(lozenges([(1, -47)], 3, 6) + dots([(-27, -44), (28, -44)], 2.2), velvet)
        + _circlet(velvet)
    )


def tall_crown(velvet: str) -> str:
    points = "M-25 -25L-33 -57Q-22 -42 -13 -41Q-4 -48 1 -62Q6 -48 15 -41Q24 -42 34 -57L26 -25Z"
    return (
        shape("M-24 -36L-15 -56 1 -42 17 -56 25 -36Z", OCHRE, 1.6)
        + shape(points, GOLD)
        + flat(lozenges([(1, -41)], 4.5, 7) + dots([(-21, -36), (22, -36)], 2.8), velvet)
        + _circlet(velvet)
    )


def tiara(jewel: str) -> str:
    points = "M-16 -29L-20 -43 -8 -38 2 -51 12 -38 23 -43 19 -29Q2 -34 -16 -29Z"
    pearls = shape(dots([(-20, -44), (2, -52), (23, -44)], 2.6), WHITE, 1.2)
    return shape(points, GOLD, 1.7) + flat(lozenges([(2, -39)], 3, 4.5), jewel) + pearls


def earrings() -> str:
    return shape(lozenges([(-20, 18), (23.5, 17)], 3.4, 6), GOLD, 1.2)


def roses() -> str:
    leaves = shape("M-31 -8Q-45 -4 -46 -15Q-37 -19 -31 -8ZM31 -9Q44 -4 46 -15Q37 -19 31 -9Z", LEAF, 1.4)
    big = place(bloom(RED, GOLD), -25, -27, 1.15) + place(bloom(RED, GOLD), 27, -27, 1.05)
    return leaves + place(bloom(ROSA, BUTTER), -30, -11, 0.9) + place(bloom(ROSA, BUTTER), 30, -12, 0.75) + big


def braid(hair: str, ribbon: str) -> str:
    """Hangs from the origin."""
    plait = "M-6 0Q-11 8 -6 13Q-11 21 -5 26Q-9 34 -3 40L-6 53Q1 50 6 53L3 40Q9 34 5 26Q11 21 6 13Q11 8 6 0Z"
    bow = shape("M0 41L-8 36V46ZM0 41L8 36V46Z", ribbon, 1.2)
    return shape(plait, hair, 1.6) + line("M-5 6L5 12M5 16L-4 22M-4 27L4 32", 2.2, ribbon) + bow


def lace_halo() -> str:
    """The pleated lace that frames the face in the festival dress of Tehuantepec."""
    pleats = line(whorl("M0 -26L0 -40", 22), 1.3, SKY)
    eyelets = flat(dots(ring(22, 46.5), 1.7), ROSA)
    return place(shape(scallops(22, 49, 8), WHITE) + pleats + line(oval(0, 0, 41), 2, GOLD) + eyelets, 1, -6)


def mantilla() -> str:
    """A lace veil, raised on a comb."""
    veil = (
        "M-26 -38C-38 -24 -38 -4 -44 10Q-53 18 -49 27Q-58 35 -53 45Q-58 56 -46 59H46Q58 56 53 45Q58 35 49 27"
        "Q53 18 44 10C38 -4 39 -24 28 -38Z"
    )
    edge = [(33, -12), (36, 0), (39, 11), (43, 22), (46, 33), (48, 43)]
    comb = "M-20 -28L-30 -48Q-28 -57 -19 -55Q-14 -63 -6 -59Q2 -66 9 -59Q17 -63 22 -55Q31 -57 33 -48L23 -28Z"
    return (
        shape(veil, WHITE)
        + flat(dots([(side * x, y) for x, y in edge for side in (-1, 1)], 2), COBALT)
        + shape("M-27 -10Q-29 20 -38 50H38Q29 20 27 -10Z", SKY, 1.2)
        + shape(comb, RED)
        + line("M-17 -36L-23 -50M-6 -38L-11 -54M9 -38L14 -54M20 -36L26 -50", 1.6, GOLD)
    )


def _plume(fill: str) -> str:
    """An ostrich feather that sweeps back from the origin."""
    feather = "M0 0C2 -24 -22 -34 -40 -22C-50 -15 -52 -2 -46 7Q-44 -1 -39 -3L-38 1Q-35 -7 -29 -8L-27 -4Q-23 -10 -17 -8"
    return shape(feather + "Q-8 -8 0 0Z", fill, 1.7) + line("M-2 -4C-10 -22 -34 -22 -44 -6", 1.1)


def beret(cloth: str, band: str, feather: str) -> str:
    return (
        place(_plume(feather), -2, -34, 0.95, 18)
        + shape("M-25 -18C-44 -20 -38 -38 -12 -42C10 -48 40 -45 38 -32Q36 -24 24 -22Z", cloth)
        + shape("M-26 -23Q0 -32 25 -27L25 -19Q0 -24 -25 -14Z", band, 1.7)
        + line("M2 -33Q5 -39 11 -42M17 -32Q22 -38 28 -39", 1.2)
        + shape(oval(-9, -29, 5), GOLD, 1.5)
    )


def hunting_cap(cloth: str, band: str, feather: str) -> str:
    quill = "M-8 -26C-26 -30 -38 -46 -40 -62C-22 -58 -8 -44 -8 -26Z"
    return (
        shape("M-27 -20C-24 -38 -10 -52 0 -52C12 -48 22 -36 30 -22Z", cloth)
        + shape(quill, feather, 1.7)
        + line("M-8 -26Q-20 -44 -34 -56", 1.1)
        + shape("M-30 -9L-33 -32Q0 -33 42 -20Q0 -21 -30 -9Z", band)
    )


def sombrero(cloth: str, band: str, feather: str) -> str:
    """A charro's hat. Where the others wear a feather it has embroidery."""
    brim = "M-47 -33Q0 -25 49 -35C47 -20 26 -16 1 -16C-24 -16 -45 -19 -47 -33Z"
    stitches = [(-36, -26), (-25, -23.5), (-13, -22.5), (1, -22.5), (15, -23), (27, -24.5), (38, -27.5)]
    return (
        shape(oval(1, -33, 47.5, 7), band)
        + shape("M-18 -26C-15 -44 -11 -60 1 -60C13 -60 17 -44 20 -26Z", cloth)
        + shape("M-16 -39Q1 -35 18 -39L19 -28H-17Z", feather, 1.4)
        + shape(brim, cloth)
        + flat(lozenges(stitches, 3.6, 2.8), feather)
    )


def helmet(cloth: str, band: str, feather: str) -> str:
    return (
        place(_plume(feather), 0, -40, 0.9, 10)
        + shape("M-16 -38C-14 -60 16 -60 19 -38Z", band, 1.7)
        + shape("M-24 -20C-26 -54 27 -54 25 -20Z", cloth)
        + line("M-16 -29Q-14 -38 -6 -40", 2.6, WHITE)
        + shape("M-39 -30Q-22 -21 1 -25Q24 -21 41 -31Q34 -13 1 -17Q-32 -11 -39 -30Z", band)
    )


def fools_cap(first: str, second: str, third: str) -> str:
    horn = "M-25 -15C-30 -28 -40 -28 -49 -16C-54 -50 -14 -58 1 -22Z"
    return (
        shape("M-15 -26C-18 -52 0 -72 24 -62C10 -56 12 -42 17 -26Z", third)
        + shape(horn, first)
        + place(shape(horn, second), 2, 0, flip=True)
        + shape("M-26 -23Q1 -32 27 -23L26 -14Q1 -23 -25 -14Z", WHITE, 1.7)
        + flat(lozenges([(-17, -20.5), (-5, -22.7), (7, -22.7), (19, -20.5)], 3.4, 3), first)
        + shape(dots([(-49, -12), (51, -12), (27, -60)], 5), GOLD, 1.6)
    )
