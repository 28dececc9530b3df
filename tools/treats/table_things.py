"""Draws the treats that can't be eaten, and the leftovers."""

from tools.portraits.svg import (
    COBALT,
    INK,
    LEAF,
    MARIGOLD,
    PAPER,
    ROSE,
    TEAL,
    both,
    dot,
    fill,
    flower,
    line,
    moved,
    oval,
)
from tools.treats.shapes import (
    GLAZE,
    GREEN,
    MAIZE,
    PINK,
    RED,
    WHITE,
    WOOD,
    around,
    at,
    coin,
    cube,
    darker,
    disc,
    drizzle,
    edged,
    flame,
    grains,
    leaf,
    lighter,
    plate,
    scatter,
    shaded,
    toasted,
)


def molcajete() -> str:
    """Draw green salsa in a stone molcajete, with its pestle."""
    stone = "#77747A"
    chopped = (
        leaf(x, y, n * 53, 0.4, (WHITE, LEAF, MAIZE)[n % 3]) for n, (x, y) in enumerate(scatter(50, 45, 30, 7, 23))
    )
    return (
        both(fill("M20 70L19 88Q24 93 31 89L38 76Z", "#5C5960"))
        + fill("M6 43C6 96 94 96 94 43Z", stone)
        + fill("M84 48Q80 76 50 82.8C74 83 94 69 94 43Z", "#5C5960")
        + fill("M42 80L44 94Q50 98 56 94L58 80Z", stone)
        + grains(50, 66, 31, 13, 30, 1, "#4A474E")
        + grains(47, 65, 33, 11, 17, 0.8, "#ABA8AE")
        + oval(50, 43, 44, 17, "#9B989E")
        + oval(50, 43, 37, 12.6, "#55525A")
        + oval(50, 44.4, 35.6, 11.2, "#7CBA3E")
        + "".join(chopped)
        + fill("M58 42L73 10Q80 3 86 12Q87 16 85 19L73 44Q64 49 58 42Z", "#8C898F")
        + fill("M69 46L83 9Q88 14 85 19L73 44Z", "#66636A")
        + grains(74, 24, 4, 8, 6, 0.8, "#4A474E")
        + line("M57 42Q64 49 74 44", "#7CBA3E", 3)
        + "".join(leaf(37, 40, turn, 0.95, LEAF) for turn in (-160, -95, -30))
    )


def alcancia() -> str:
    """Draw a painted clay pig, with a coin going in."""
    pink = "#F290A8"
    return (
        coin(48, 17, 13)
        + line("M15 54C2 56 2 42 9 44S6 56 4 56", darker(pink), 2.4)
        + line("M30 78V90M64 78V90", darker(pink), 12)
        + at(48, 58, shaded("M0 -29C48 -29 48 29 0 29S-48 -29 0 -29Z", pink))
        + edged("M62 36L72 23L78 42Z", ROSE, darker(pink), 1)
        + edged("M80 51H92Q96 59 92 67H80Z", lighter(pink, 0.2), darker(pink), 1)
        + oval(90, 59, 1.4, 3, darker(pink, 0.5))
        + dot(72, 50, 2.8, INK)
        + line("M38 35Q48 33 57 35", darker(pink, 0.6), 3)
        + leaf(46, 63, 10, 1.5, LEAF)
        + leaf(36, 63, 170, 1.4, LEAF)
        + flower(41, 60, 12, WHITE, MARIGOLD, 7)
    )


def papel_picado() -> str:
    """Draw three cut paper flags on a string."""

    def flag(colour: str) -> str:
        cuts = around(6, leaf(3.4, 0, 0, 0.85, PAPER)) + dot(0, 0, 2, PAPER)
        diamonds = (at(x, y, cube(PAPER, 2), turn=45) for x in (-12, -4, 4, 12) for y in (6, 42))
        return (
            edged(
                "M-18 0H18V48l-4.5 5l-4.5 -5l-4.5 5l-4.5 -5l-4.5 5l-4.5 -5l-4.5 5l-4.5 -5Z",
                colour,
                darker(colour, 0.1),
                0.5,
            )
            + at(0, 24, cuts)
            + "".join(diamonds)
        )

    return (
        at(27, 20, flag(TEAL), turn=10, size=0.86)
        + at(73, 20, flag("#F58E28"), turn=-10, size=0.86)
        + at(50, 25, flag(PINK), size=1.2)
        + line("M4 13Q50 36 96 13", "#B9A58A", 2.2)
    )


def pinata() -> str:
    """Draw a star piñata with tassels on its points."""
    colours = (PINK, TEAL, "#F58E28", GLAZE, GREEN, RED, "#9A72D0")
    points = (
        at(
            0,
            0,
            line("M0 -39L-4 -45M0 -39V-46M0 -39L4 -45", colours[n - 3], 2),
            fill("M-10 -18L0 -42L10 -18Z", colour),
            line("M-5 -27H5", MAIZE, 2),
            turn=n * 360 / 7,
        )
        for n, colour in enumerate(colours)
    )
    frills = (flower(0, 0, size, colour, colour, 12) for size, colour in ((24, MARIGOLD), (18, PINK), (12, WHITE)))
    return at(50, 51, *points, *frills, dot(0, 0, 6, TEAL))


def comal() -> str:
    """Draw a tortilla being flipped over an iron griddle."""
    iron = "#5C5960"
    return (
        "".join(flame(x, 96, 0.7) for x in (26, 44, 62))
        + line("M78 60L94 52", "#8C898F", 7)
        + disc(44, 64, 41, 15, "#8C898F", 3)
        + oval(44, 64, 37, 12, darker(iron, 0.25))
        + oval(44, 64, 19, 5, darker(iron, 0.6))
        + moved("rotate(-22 46 28)", disc(46, 28, 27, 14, MAIZE), toasted(46, 28, 19, 9))
        + line("M13 46Q6 32 14 21M7 22L15 19L17 27", TEAL, 3)
        + line("M79 13Q87 26 79 38M86 37L78 40L76 32", TEAL, 3)
    )


def cuchara() -> str:
    """Draw a wooden spoon with a painted handle."""
    shape = "M0 -58C24 -58 24 -20 5 -12L6 52Q0 60 -6 52L-5 -12C-24 -20 -24 -58 0 -58Z"
    bands = (line(f"M-4.4 {y}H4.4", colour, 3.4) for y, colour in ((6, ROSE), (12, TEAL), (36, TEAL), (42, ROSE)))
    return at(
        48,
        52,
        edged(shape, WOOD, darker(WOOD, 0.35), 1),
        oval(0, -37, 13, 16.6, darker(WOOD, 0.2)),
        oval(1.6, -35.6, 10.6, 14, darker(WOOD, 0.08)),
        *bands,
        flower(0, 24, 5, WHITE, ROSE),
        turn=42,
    )


def leftovers() -> str:
    """Draw a plate under crumpled foil."""
    foil = "M10 66L16 48L28 32L46 25L66 28L82 42L90 66L78 73L68 72L52 79L38 73L24 74Z"
    return (
        plate(68, 22)
        + edged(foil, "#C9D0D6", "#7C8894", 1)
        + fill("M28 32L46 25L40 46L16 48ZM52 56L66 28L70 50ZM24 74L34 58L38 73Z", "#EFF3F6")
        + fill("M82 42L90 66L78 73L70 50ZM40 46L52 56L52 79L34 58Z", "#A4AEB8")
        + at(
            54, 46, edged("M-13 -7H13V7H-13Z", MAIZE, darker(MAIZE), 0.6), drizzle(0, 0, 9, 2.6, COBALT, 1.4), turn=-10
        )
    )
