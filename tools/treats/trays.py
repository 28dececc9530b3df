"""Draws the trays that a run can start with."""

from tools.portraits.svg import (
    COBALT,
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
    ring,
    sparkle,
)
from tools.treats.shapes import (
    CHEESE,
    CINNAMON,
    CLAY,
    DARK_CLAY,
    GLAZE,
    GREEN,
    LIME,
    MAIZE,
    PINK,
    RED,
    WHITE,
    around,
    at,
    ball,
    coin,
    darker,
    edged,
    grains,
    leaf,
    lighter,
    lime,
    taco,
)


def _round(rim: str, well: str, *decoration: str) -> str:
    """Draw a round tray, with decoration about its centre."""
    return dot(50, 52, 46, darker(rim, 0.35)) + at(50, 49, dot(0, 0, 46, rim), dot(0, 0, 34, well), *decoration)


def _oblong(rim: str, well: str, *decoration: str) -> str:
    """Draw an oblong tray with handles, with decoration about its centre."""
    return (
        edged("M12 27H88V79H12Z", darker(rim, 0.35), darker(rim, 0.35), 9)
        + edged("M12 24H88V76H12Z", rim, rim, 9)
        + edged("M16 26H84V74H16Z", well, well, 4)
        + both(line("M7.4 41V59", darker(rim, 0.5), 3))
        + at(50, 50, *decoration)
    )


def barro() -> str:
    """Draw a painted clay tray with a few coins."""
    pattern = around(12, line("M39 -5Q45 0 39 5", MAIZE, 1.8), at(0, 0, dot(41, 0, 1.6, PAPER), turn=15))
    return _round(CLAY, DARK_CLAY, pattern, coin(-12, -9, 13), coin(13, -6, 13), coin(-1, 12, 13))


def talavera() -> str:
    """Draw a blue and white tray with a flower."""
    petals = around(8, leaf(8, 0, 0, 2, GLAZE), at(0, 0, dot(27, 0, 3, MARIGOLD), turn=22.5))
    return _round(
        GLAZE, WHITE, around(16, flower(40, 0, 4, WHITE, MARIGOLD)), petals, flower(0, 0, 10, MARIGOLD, COBALT, 8)
    )


def peltre() -> str:
    """Draw a speckled enamel tray with a seedling."""
    seedling = line("M0 18V-2", LIME, 3.4) + leaf(0, 0, -35, 2.2, "#B4E06A") + leaf(0, 5, -150, 1.9, "#B4E06A")
    return _oblong(COBALT, "#3A82D2", grains(0, 0, 36, 26, 90, 0.8, WHITE), oval(0, 19, 14, 4, CINNAMON), seedling)


def feria() -> str:
    """Draw a tray that is painted like a wheel of fortune."""
    colours = (PINK, WHITE, TEAL, WHITE, MARIGOLD, WHITE) * 2
    wedges = (
        at(0, 0, fill("M0 0L35 0A35 35 0 0 1 30.3 17.5Z", colour), turn=n * 30) for n, colour in enumerate(colours)
    )
    pointer = at(0, 0, fill("M-6 0L0 -29L6 0Z", COBALT), turn=45) + ball(0, 0, 8, MARIGOLD)
    return _round(RED, WHITE, *wedges, around(12, dot(40.4, 0, 2.6, CHEESE)), pointer)


def taquiza() -> str:
    """Draw a green tray with a row of tacos."""
    return _oblong(GREEN, lighter(GREEN, 0.6), *(taco(x, 0, -68, 0.55) for x in (-20, 1, 22)))


def tlacoyos() -> str:
    """Draw a woven palm tray with blue maize cakes."""
    cake = edged("M-27 0Q0 -20 27 0Q0 20 -27 0Z", "#6A6CA4", "#3E3E6A", 0.9) + grains(0, 0, 14, 4, 12, 1.3, WHITE)
    weave = around(12, line("M37 -2L43 2", ROSE, 3.4), at(0, 0, line("M37 -2L43 2", LEAF, 3.4), turn=15))
    return _round("#E4BC74", "#F3DCA4", weave, at(0, 0, at(0, -12, cake), at(0, 12, cake), turn=-30))


def compadres() -> str:
    """Draw a black lacquer tray with two clay mugs that touch."""
    mug = (
        ring(-11, 1, 6, DARK_CLAY, 3.4)
        + edged("M-9 -13L-8 -7C-17 4 -10 14 0 14S17 4 8 -7L9 -13Z", "#DB7C48", DARK_CLAY, 0.6)
        + oval(0, -13, 9, 3, "#5E2E16")
        + flower(0, 4, 5.4, PAPER, ROSE)
    )
    left = at(-14, 5, mug, turn=14, size=1.1)
    return _oblong(ROSE, "#3A2430", left, moved("scale(-1 1)", left), sparkle(0, -19, 8, MARIGOLD))


def cantina() -> str:
    """Draw a tin tray with a bottle and a lime."""
    bottle = (
        edged("M-3.4 -28H3.4L4 -14Q10 -8 10 0V26H-10V0Q-10 -8 -4 -14Z", "#9A5418", "#5E2E16", 0.8)
        + fill("M-10 2H10V18H-10Z", PAPER)
        + sparkle(0, 10, 7, RED)
        + line("M-4 -28H4", RED, 3.4)
    )
    return _round("#AEB6BE", "#FBD04A", ring(0, 0, 36, RED, 5), at(-6, 0, bottle, turn=-14), lime(16, 13, 11))
