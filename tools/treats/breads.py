"""Draws the breads."""

from tools.portraits.svg import INK, MARIGOLD, PAPER, both, dot, fill, flower, line, moved, oval, ring
from tools.treats.shapes import (
    BEAN,
    CHEESE,
    CRUST,
    GLAZE,
    GREEN,
    PINK,
    RED,
    WHITE,
    around,
    at,
    ball,
    casserole,
    cube,
    darker,
    disc,
    edged,
    grains,
    lighter,
    plate,
    shaded,
    strewn,
)


def concha() -> str:
    """Draw a sweet roll whose pink sugar crust is scored like a shell."""
    scores = "M24 68Q12 48 25 28M24 68Q22 34 45 21M24 68Q36 34 66 25M24 68Q52 40 82 39M24 68Q60 52 90 55"
    return (
        fill("M4 61C4 6 96 6 96 61C96 92 4 92 4 61Z", "#C57F35")
        + fill("M4.4 58C6 7 94 7 95.6 58C92 85 8 85 4.4 58Z", "#E9B361")
        + fill("M8 55C10 7 90 7 92 55C88 79 12 79 8 55Z", "#D9568A")
        + fill("M8 54C10 7 86 7 89 50C84 74 14 76 8 54Z", "#F285AC")
        + line(scores, "#FBDFA6", 3.2)
        + grains(50, 45, 33, 20, 46, 0.65, "#FFE6EE")
    )


def churros() -> str:
    """Draw sugared churros in a striped paper cone."""

    def churro(x: float, turn: float, length: float) -> str:
        return moved(
            f"translate({x} 72) rotate({turn})",
            fill(f"M-7 0V{-length}l3 -3l4 1l4 -1l3 3V0Z", "#B86E24"),
            line(f"M-4.6 0V{-length}M0 0V{-length}M4.6 0V{-length}", "#EDB35A", 2.7),
            grains(0, 18 - length, 6, 19, 26, 0.6, WHITE),
        )

    return (
        fill("M22 52Q50 40 78 52L60 80H40Z", "#D9BE94")
        + churro(43, -24, 58)
        + churro(57, 25, 56)
        + churro(48, -8, 66)
        + churro(53, 9, 60)
        + edged("M21 52Q50 66 79 52L64 94Q50 99 36 94Z", WHITE, "#B8402C", 1)
        + both(fill("M21 52L29 55.4L40 95.4L36 94ZM37.6 57.8L46 58.9L47.8 96.5L44 96.2Z", "#D8432F"))
        + dot(50, 75, 9, MARIGOLD)
        + flower(50, 75, 6, WHITE, "#D8432F")
    )


def bunuelos() -> str:
    """Draw two crisp fried rosettes under sugar."""

    def rosette(x: float, y: float, turn: float, dough: str) -> str:
        loop = "M0 -7L-8.6 -20C-12 -33 12 -33 8.6 -20Z"

        def loops(colour: str, width: float) -> str:
            return "".join(moved(f"rotate({n * 45 + turn})", line(loop, colour, width)) for n in range(8))

        return moved(
            f"translate({x} {y}) scale(1.06 .92)",
            moved("translate(0 4)", flower(0, 0, 31, "#8F4E1A", "#8F4E1A", 8), loops("#B06A24", 5.4)),
            loops(dough, 4.8),
            loops("#F8D892", 1.3),
            dot(0, 0, 5, "#8F4E1A"),
            ring(0, 0, 6.6, dough, 4),
            grains(0, 0, 30, 30, 70, 0.6, WHITE),
        )

    return plate(70, 23) + rosette(62, 36, 10, "#DC9A40") + rosette(41, 55, 0, "#EDB254")


def bolillo() -> str:
    """Draw a crusty roll with pointed ends and one long cut."""
    return at(
        50,
        50,
        shaded("M-52 0Q-52 -6 -44 -8C-26 -33 26 -33 44 -8Q52 -6 52 0Q52 6 44 8C26 33 -26 33 -44 8Q-52 6 -52 0Z", CRUST),
        edged("M-36 -2Q0 -24 36 -2Q0 10 -36 -2Z", "#FBE3AC", "#B56A22", 0.9),
        fill("M-36 -2Q0 -24 36 -2Q0 -14 -36 -2Z", "#EDC27A"),
        line("M-28 -14Q-18 -20 -8 -21", lighter(CRUST), 2.2),
        grains(0, 12, 24, 5, 18, 0.6, PAPER),
        turn=-32,
    )


def rosca() -> str:
    """Draw a ring of bread with sugar and candied fruit, and the figure that is hidden in it."""
    fruit = (
        moved(f"rotate({n * 60 + turn})", line("M22 0Q31 -2 41 0", colour, 3.8))
        for n in range(6)
        for turn, colour in ((23, RED), (37, GREEN if n % 2 else "#F7D038"))
    )
    sugar = around(6, edged("M20 -3L43 -7Q45 0 43 7L20 3Z", "#FBEBC4", "#FBEBC4", 1))
    figure = line("M0 0V12M-6 5L0 2L6 5M-3 18L0 11L3 18", "#B9A58A", 6.4) + dot(0, -4, 5.8, "#B9A58A")
    figure += line("M0 0V12M-6 5L0 2L6 5M-3 18L0 11L3 18", WHITE, 4.6) + dot(0, -4, 4.9, WHITE)
    return (
        at(50, 58, ring(0, 0, 32, darker(CRUST, 0.3), 30), flat=0.72)
        + at(50, 50, ring(0, 0, 32, CRUST, 29), ring(0, 0, 32, lighter(CRUST, 0.15), 13), sugar, *fruit, flat=0.7)
        + at(50, 37, figure, dot(-1.7, -4, 0.7, INK), dot(1.7, -4, 0.7, INK), turn=8)
    )


def pan_de_muerto() -> str:
    """Draw a sugared loaf with its crossed bones, beside a marigold."""
    knuckles = [(13, 58), (19, 46), (28, 37), (38, 31), (30, 72), (33, 59), (38, 47), (44, 37)]
    bones = "".join(ball(x, y, 6.4, "#F0BC6C") + ball(100 - x, y, 6.4, "#F0BC6C") for x, y in reversed(knuckles))
    return (
        at(50, 56, shaded("M-45 10C-45 -42 45 -42 45 10C45 36 -45 36 -45 10Z", "#D98A34"))
        + bones
        + ball(50, 24, 11, "#F0BC6C")
        + grains(50, 54, 38, 24, 90, 0.65, WHITE)
        + flower(80, 81, 15, "#E56A10", "#E56A10", 12)
        + flower(80, 81, 11, "#FB9E1C", "#C9520C", 9)
    )


def cocol() -> str:
    """Draw a dark, diamond-shaped loaf under sesame."""
    loaf = "M-46 4Q-49 0 -45 -4Q-26 -26 -5 -34Q0 -36 5 -34Q26 -26 45 -4Q49 0 45 4Q26 26 5 34Q0 36 -5 34Q-26 26 -46 4Z"
    return (
        at(50, 55, fill(loaf, "#D9A05A"), turn=-14)
        + at(50, 48, shaded(loaf, "#A4541E"), line("M-32 -5Q-20 -19 -6 -24", "#D58E4E", 3), turn=-14)
        + strewn(50, 48, 25, 19, 44, oval(0, 0, 1.9, 1, "#FBE9C2"))
    )


def mollete() -> str:
    """Draw two halves of a roll under beans, melted cheese and chopped tomato."""
    half = (
        shaded("M-38 -2C-38 26 38 26 38 -2Z", CRUST)
        + oval(0, -2, 38, 14, "#F3D9A0")
        + oval(0, -3, 35, 12, BEAN)
        + fill("M-30 -4C-26 -19 28 -19 30 -4Q29 3 21 4Q20 16 14 13L12 6Q2 9 -8 6Q-11 18 -16 13V5Q-28 3 -30 -4Z", CHEESE)
        + strewn(0, -6, 19, 6, 17, cube(RED, 3), cube(GREEN, 2), cube(RED, 2.6), cube(WHITE, 2.2))
    )
    return at(57, 33, half, turn=-10) + at(43, 68, half, turn=-6, size=1.06)


def capirotada() -> str:
    """Draw bread pudding in a green pot, with raisins, cheese and sprinkles."""
    bread = disc(0, 0, 14, 9, "#C47A2C", 4) + oval(0, -0.4, 11, 6.4, "#EDBC68")
    slices = ((50, 27, 4), (32, 37, -20), (67, 37, 20), (28, 52, -12), (72, 52, 14), (50, 43, -4), (50, 59, 0))
    sprinkles = (dot(0, 0, 1.2, colour) for colour in (PINK, GLAZE, WHITE, GREEN))
    return (
        casserole("#3C8A52", "#7A3812")
        + "".join(at(x, y, bread, turn=turn, size=1.1) for x, y, turn in slices)
        + strewn(50, 44, 29, 17, 15, oval(0, 0, 3, 2.1, "#54201E"), cube(WHITE, 2.8))
        + strewn(49, 43, 27, 19, 34, *sprinkles)
    )
