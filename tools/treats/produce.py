"""Draws the fruit, vegetables and seeds."""

from tools.portraits.svg import INK, LEAF, MARIGOLD, both, dot, fill, flower, line, moved, oval
from tools.treats.shapes import (
    CINNAMON,
    GREEN,
    LIME,
    MAIZE,
    PINK,
    RED,
    STEM,
    WHITE,
    WOOD,
    around,
    at,
    ball,
    cup,
    darker,
    drizzle,
    edged,
    grains,
    leaf,
    lighter,
    lime,
    shaded,
    sprig,
    steam,
    strewn,
    toasted,
)


def elote() -> str:
    """Draw corn on a stick, with cream, cheese and chile."""
    kernels = "".join(
        oval(50 + column * 5.8 * min(1, 0.62 + row * 0.11), 3 + row * 6.2 + abs(column) * 0.6, 2.7, 2.8, "#FBD04A")
        for row in range(12)
        for column in range(-2, 3)
    )
    return moved(
        "rotate(40 50 50)",
        line("M50 72V106", "#C99C5A", 5),
        fill("M34 70C32 30 35 -4 50 -4C65 -4 68 30 66 70Q66 77 50 77Q34 77 34 70Z", "#DE9A1E"),
        kernels,
        edged(
            "M35 22Q36 -4 50 -4Q64 -4 65 22Q68 34 65 40Q61 43 58 38Q55 48 50 43Q46 36 42 41Q33 44 35 22Z",
            "#FFEFC8",
            "#D4941E",
            1.3,
        ),
        grains(50, 19, 13, 19, 26, 1.3, "#EAD7A6"),
        grains(51, 21, 12, 20, 41, 1.15, "#D0381E"),
        both(edged("M49 79C36 80 26 70 24 54C32 60 42 66 49 79Z", LIME, "#5E9A3E", 0.6)),
    ) + lime(76, 77, 13)


def cacahuates() -> str:
    """Draw peanuts in their shells, one of them opened."""
    outline = (
        "M0 -10C8 -10 12 -15 21 -15C40 -15 40 15 21 15C12 15 8 10 0 10C-8 10 -12 14 -20 14"
        "C-38 14 -38 -14 -20 -14C-12 -14 -8 -10 0 -10Z"
    )
    pits = "".join(
        f"M{x + row % 2 * 3} {row * (3.4 if abs(x) < 8 else 5)}h2.4"
        for x in range(-27, 28, 7)
        for row in (-2, -1, 0, 1, 2)
        if abs(x) < 26 or abs(row) < 2
    )
    shell = (
        edged(outline, "#E6BC7A", "#A9742F")
        + fill("M-33 3C-24 14 -10 5 0 5C10 5 26 15 35 3C33 22 10 12 0 10C-10 11 -30 21 -33 3Z", "#D2A25A")
        + line(pits, "#B5823C", 1.4)
    )
    nut = oval(0, 0, 12, 9, "#B24A2E") + line("M-7 -3Q-3 -6.4 3 -5.6", "#DE8662", 1.8)
    opened = (
        edged(outline, "#F6E2B4", "#A9742F")
        + moved("scale(.9 .8)", fill(outline, "#B98A4A"))
        + moved("translate(-18 0)", nut)
        + moved("translate(19 0)", nut)
    )
    return (
        moved("translate(35 35) rotate(-42) scale(.95)", shell)
        + moved("translate(64 46) rotate(-52)", shell)
        + moved("translate(42 76) rotate(8)", opened)
        + moved("translate(88 85) rotate(-40) scale(.75)", nut)
    )


def limon() -> str:
    """Draw a whole lime with its leaves, and a cut half."""
    return (
        leaf(46, 22, -24, 3, LEAF)
        + leaf(46, 22, -150, 2.2, STEM)
        + ball(39, 49, 33, "#6DB33C")
        + grains(42, 52, 23, 23, 24, 0.8, STEM)
        + dot(72, 72, 24, darker(STEM))
        + lime(69, 70, 25)
    )


def fresas() -> str:
    """Draw strawberries and whipped cream in a glass dish."""
    berry = (
        shaded("M0 -13C22 -20 20 8 0 19C-20 8 -22 -20 0 -13Z", "#E8283C")
        + grains(0, 1, 10, 11, 13, 0.9, "#FBE08A")
        + at(0, -13, around(5, leaf(0, 0, 0, 1, GREEN)), flat=0.55)
    )
    cream = "M20 56Q16 40 32 36Q30 24 44 20Q52 16 50 6Q64 12 62 22Q72 26 68 36Q84 40 80 56Z"
    return (
        edged(cream, WHITE, "#D9BF9C", 1)
        + line("M34 36Q50 40 64 31M45 22Q52 26 60 22", "#EBD9BC", 1.8)
        + edged("M46 80V90L34 95H66L54 90V80Z", "#DCEEF0", "#6FA5B4", 1)
        + edged("M14 56C16 92 84 92 86 56Z", "#FBC9D6", "#6FA5B4", 1.2)
        + line("M22 66Q26 75 36 78", WHITE, 2.4)
        + at(24, 46, berry, turn=-28)
        + at(76, 46, berry, turn=28)
        + at(50, 55, berry, size=1.15)
    )


def mango() -> str:
    """Draw a mango on a stick, cut like a flower and dusted with chile."""
    petal = edged("M0 4C-15 -4 -10 -20 0 -28C10 -20 15 -4 0 4Z", "#FDBB28", "#E07E10", 0.9)
    petal += fill("M0 -28Q6 -23 8 -17Q0 -21 -8 -17Q-6 -23 0 -28Z", "#E8501E") + grains(0, -13, 5, 4, 5, 0.8, RED)
    petals = ((0, 33, 0), (-9, 42, -24), (9, 42, 24), (-13, 57, -44), (13, 57, 44), (0, 52, 0))
    petals_below = ((-8, 71, -56), (8, 71, 56), (-3, 70, -20), (3, 70, 20))
    return line("M50 70V96", WOOD, 5) + "".join(
        at(50 + x, y, petal, turn=turn) for x, y, turn in (*petals, *petals_below)
    )


def nopales() -> str:
    """Draw three cactus paddles, one of them in flower."""
    spines = strewn(0, -2, 13, 19, 12, line("M-2 -2L0 1L2 -2", "#F1F6CF", 1), spin=0)
    paddle = shaded("M0 -28C30 -28 24 20 6 28H-6C-24 20 -30 -28 0 -28Z", "#5FAE4A") + spines
    return (
        at(26, 36, paddle, turn=-32, size=0.82)
        + at(72, 35, paddle, turn=30, size=0.76)
        + at(50, 68, paddle, size=1.02)
        + flower(81, 15, 10, PINK, MARIGOLD, 7)
    )


def sandia() -> str:
    """Draw a slice of watermelon."""
    seed = fill("M0 -3.6C4 2 2 4 0 4S-4 2 0 -3.6Z", INK)
    places = ((20, (-50, 0, 50)), (30, (-70, -35, -12, 12, 35, 70)))
    return at(
        55,
        39,
        fill("M-50 0A50 50 0 0 0 50 0Z", LEAF),
        fill("M-46 0A46 46 0 0 0 46 0Z", "#E4F2BC"),
        fill("M-41 0A41 41 0 0 0 41 0Z", "#F0445A"),
        fill("M-41 0H41L40.6 4H-40.6Z", "#F8808C"),
        *(at(0, 0, at(0, reach, seed), turn=turn) for reach, turns in places for turn in turns),
        turn=26,
        size=0.98,
    )


def tunas() -> str:
    """Draw two prickly pears, and a third cut open."""

    def pear(colour: str) -> str:
        body = shaded("M-10 -28C-30 -14 -26 28 0 30C26 28 30 -14 10 -28Z", colour)
        return (
            body
            + oval(0, -27, 10, 3.6, "#C9A066")
            + oval(0, -27, 6, 1.8, CINNAMON)
            + grains(0, 2, 15, 21, 14, 1.3, MAIZE)
        )

    cut = oval(0, 0, 26, 19, "#7A1444") + oval(0, 0, 23.6, 16.6, "#F6A9C6") + oval(0, 0, 20, 13, "#D81E6A")
    return (
        at(69, 40, pear("#9CC24A"), turn=20, size=1.05)
        + at(31, 44, pear("#C4286A"), turn=-16, size=1.15)
        + at(60, 76, cut, grains(0, 0, 15, 9, 18, 1.2, "#54102E"), turn=-10)
    )


def pepitas() -> str:
    """Draw pumpkin seeds in front of their pumpkin."""
    shape = "M0 -17C13 -4 13 14 0 14S-13 -4 0 -17Z"
    seed = edged(shape, "#F8ECC8", "#B99A5A", 0.9) + at(0, 0.6, fill(shape, "#8FAE4A"), size=0.7)
    lobes = ((28, 20, 22), (72, 20, 22), (39, 17, 25), (61, 17, 25), (50, 13, 26))
    seeds = ((18, 70, -50), (82, 70, 50), (37, 66, -20), (63, 66, 24), (33, 84, -80), (68, 84, 76), (50, 79, 0))
    return (
        line("M50 20Q48 8 57 6", STEM, 6)
        + "".join(oval(x, 42, a, b, "#C9600E") + oval(x, 41.4, a - 1.5, b - 1.5, "#F58E28") for x, a, b in lobes)
        + "".join(at(x, y, seed, turn=turn, size=0.95) for x, y, turn in seeds)
    )


def aguacate() -> str:
    """Draw an avocado, and a half with its stone."""
    pear = "M0 -40C16 -40 15 -20 23 -6C40 24 20 40 0 40S-40 24 -23 -6C-15 -20 -16 -40 0 -40Z"
    return at(65, 46, shaded(pear, "#4A6A2C"), grains(4, 8, 18, 26, 30, 1, "#2E4A1E"), turn=22, size=0.95) + at(
        38,
        54,
        edged(pear, "#A8D05A", "#3E6A28", 2.2),
        at(0, 2, fill(pear, "#EEF0A0"), size=0.8),
        ball(0, 13, 16, "#A45A2A"),
        turn=-12,
    )


def cebolla() -> str:
    """Draw a bunch of grilled spring onions."""
    bulb = "M-4 -22C-4 -12 -15 -12 -15 0C-15 18 15 18 15 0C15 -12 4 -12 4 -22Z"
    onion = (
        line("M-2 -26Q-3 -50 -9 -66M2 -26Q3 -48 8 -62", STEM, 4.6)
        + line("M0 -24V-69", GREEN, 4.6)
        + line("M0 -18V-32", "#CDE68A", 8)
        + line("M0 13V19M-3 13L-6 18M3 13L6 18", "#C9A066", 1.3)
        + edged(bulb, WHITE, "#B9A58A", 0.9)
        + line("M-9 -1L5 -6M-9 6L10 -1M-2 9L9 5", "#A8642E", 2)
    )
    return (
        at(21, 58, onion, turn=56)
        + at(55, 79, onion, turn=16)
        + at(31, 76, onion, turn=38, size=1.1)
        + line("M47 39L64 50", RED, 4.4)
    )


def tamarindo() -> str:
    """Draw tamarind pods under a feathery leaf, one of them cracked open."""
    lumps = ((0, 0), (-4, 15), (-5, 30), (-1, 45), (7, 58))

    def pod(whole: int) -> str:
        pulp = "".join(ball(x, y, 8.4, "#7A2E16") for x, y in lumps[whole:])
        layers = ((0, 11.6, "#8A5428"), (-1, 9.8, "#C48E54"), (-4, 2, "#E4BC86"))
        return pulp + "".join(
            dot(x + by, y + by, size, colour) for by, size, colour in layers for x, y in lumps[:whole]
        )

    leaflets = (leaf(44 + n * 8, 12 + n * 1.6, turn, 1, GREEN) for n in range(6) for turn in (-45, 60))
    return (
        "".join(leaflets)
        + line("M32 26Q34 14 40 11L90 21M40 11Q54 16 57 32", STEM, 2.2)
        + at(31, 28, pod(5), turn=12)
        + at(58, 35, pod(3), turn=-16, size=0.96)
    )


def granada() -> str:
    """Draw a crowned pomegranate, and a half full of seeds."""
    skin = "#CC2438"
    seed = oval(0, 0, 3.6, 2.9, "#B0102E") + dot(-1, -0.8, 0.9, "#FF9AA8")
    return (
        edged("M33 24L28 8L37 13L42 5L47 13L56 8L51 24Z", skin, darker(skin), 1)
        + ball(42, 52, 35, skin)
        + dot(70, 71, 26, darker(skin))
        + dot(70, 71, 23, "#FBE9C2")
        + strewn(70, 71, 18.6, 18.6, 30, seed)
    )


def cana() -> str:
    """Draw lengths of sugar cane, tied together."""

    def stalk(colour: str) -> str:
        joints = "".join(line(f"M-7.6 {y}Q0 {y + 4} 7.6 {y}", MAIZE, 2.6) for y in (-20, 0, 20))
        return (
            edged("M-7 -38V38Q0 43 7 38V-38Z", colour, darker(colour), 0.8)
            + line("M-3.4 -32V35", lighter(colour, 0.3), 2)
            + joints
            + oval(0, -38, 7.6, 4, darker(colour))
            + oval(0, -38, 6.2, 2.9, "#FBF0C4")
        )

    return at(
        48,
        54,
        line("M0 -30Q-6 -52 -30 -46M4 -30Q10 -54 26 -46", GREEN, 4.4),
        at(-15, 3, stalk("#9CB43C"), turn=-5),
        at(15, 3, stalk("#9CB43C"), turn=5),
        at(0, 0, stalk("#8E4468")),
        line("M-22 12Q0 19 22 12", RED, 4.4),
        turn=26,
        size=0.94,
    )


def jicama() -> str:
    """Draw a jícama root, and sticks of it under chile."""
    root = "M0 -26C40 -28 44 18 10 24Q2 28 2 38Q-4 30 -10 24C-44 18 -40 -28 0 -26Z"
    stick = edged("M-5 -24H5V24H-5Z", WHITE, "#B9A58A", 0.9) + fill("M2 -24H5V24H2Z", "#E8DEC8")
    stick += grains(0, -15, 4, 9, 14, 1, RED)
    return (
        sprig(38, 20, 1.3)
        + at(
            38,
            44,
            shaded(root, "#CFA268"),
            line("M-22 -4Q-10 2 4 0M-14 10Q-2 14 10 11M0 -14Q10 -12 18 -15", "#A87A42", 1.3),
        )
        + "".join(at(x, y, stick, turn=turn) for x, y, turn in ((60, 60, -12), (84, 60, 14), (72, 55, 2)))
        + at(36, 33, cup(GREEN, 52, 28), size=0.68)
    )


def camote() -> str:
    """Draw a roasted sweet potato, split and steaming, under condensed milk."""
    skin = "M-50 2C-36 -30 30 -32 50 -2C34 28 -30 30 -50 2Z"
    return (
        at(
            50,
            62,
            shaded(skin, "#9A3A5E"),
            edged("M-34 -4C-20 -30 22 -30 34 -7C18 12 -18 12 -34 -4Z", "#FB9428", "#6E2040", 1.2),
            toasted(0, -8, 22, 9, 12, "#FDBE5C"),
            drizzle(0, -8, 21, 8, "#FFF6DC", 2.8),
            line("M-24 12h6M-4 16h8M18 10h6", "#6E2040", 1.4),
            turn=-18,
            size=0.98,
        )
        + steam(30, 34)
        + steam(46, 27)
        + steam(62, 27)
    )
