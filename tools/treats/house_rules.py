"""Draws the house rules, each as an emblem on a tile of its relative's colour."""

from tools.portraits.svg import COBALT, INK, LEAF, MARIGOLD, ROSE, dot, fill, flower, line, moved, oval
from tools.treats.shapes import (
    CINNAMON,
    CRUST,
    GLAZE,
    GREEN,
    MAIZE,
    RED,
    WHITE,
    around,
    at,
    coin,
    cube,
    darker,
    edged,
    grains,
    lighter,
    strewn,
)

TONO, CHUY, ROSARIO, BETO, INES, LUPE = "#9A5426", LEAF, ROSE, COBALT, "#2E8A88", "#7A4A9A"


def _tile(colour: str, *emblem: str) -> str:
    """Draw a tile, with an emblem about its centre."""
    corners = around(4, flower(38, 38, 4, lighter(colour, 0.55), colour))
    return edged("M12 12H88V88H12Z", lighter(colour, 0.3), lighter(colour, 0.3), 9) + at(
        50, 50, edged("M-37 -37H37V37H-37Z", colour, colour, 7), corners, *emblem
    )


def _card(colour: str) -> str:
    return edged("M-13 -20H13V20H-13Z", colour, colour, 3)


def old_ways() -> str:
    """Draw a straw hat over a white moustache."""
    half = fill("M0 17C10 8 16 24 28 16C26 32 6 32 0 23Z", WHITE)
    return _tile(
        TONO,
        oval(0, -2, 37, 11, "#D9B05C"),
        oval(0, -4, 37, 9.6, MAIZE),
        edged("M-15 -5Q-13 -34 0 -33Q13 -34 15 -5Q0 1 -15 -5Z", MAIZE, "#D9B05C", 0.8),
        line("M-13 -8Q0 -3 13 -8", RED, 4),
        half,
        moved("scale(-1 1)", half),
    )


def patience() -> str:
    """Draw an hourglass."""
    return _tile(
        TONO,
        fill("M-19 -29C-20 -8 -4 -6 -4 0S-20 8 -19 29H19C20 8 4 6 4 0S20 -8 19 -29Z", "#DCEEF0"),
        fill("M-14 -17Q-10 -8 0 -2Q10 -8 14 -17ZM-16 28Q-8 18 0 14Q8 18 16 28Z", "#E8902A"),
        line("M0 -2V16", "#E8902A", 1.6),
        line("M-22 -31H22M-22 31H22", MAIZE, 6),
    )


def offside() -> str:
    """Draw a linesman's chequered flag."""
    flag = fill("M0 -32H42V2H0Z", "#FBD04A") + fill("M0 -32H21V-15H0ZM21 -15H42V2H21Z", "#F0482E")
    return _tile(CHUY, at(-16, 0, flag, line("M0 -32V34", WHITE, 4), turn=10))


def red_card() -> str:
    """Draw a red card and a whistle."""
    whistle = dot(0, 0, 10, "#DDE3E8") + fill("M0 -10H-24V-3H-6Z", "#DDE3E8") + dot(0, 0, 4, "#7C8894")
    return _tile(
        CHUY,
        at(-6, -5, at(0, 0, _card(WHITE), size=1.1), _card("#E8281E"), turn=-12, size=1.15),
        at(21, 22, whistle, turn=-16),
    )


def derby() -> str:
    """Draw a football."""
    patch = fill("M0 -11L10.5 -3.4L6.5 8.9H-6.5L-10.5 -3.4Z", INK)
    edge = line("M0 -11V-21M9 -27L22.9 -16.9", INK, 1.3) + fill("M0 -20L-10 -27V-29.3Q0 -32.6 10 -29.3V-27Z", INK)
    return _tile(CHUY, dot(0, 0, 31, WHITE), at(0, 0, patch, around(5, edge), turn=12))


def plot_twist() -> str:
    """Draw a television whose picture runs backwards."""
    return _tile(
        ROSARIO,
        line("M-13 -33L0 -19L15 -34M-20 27L-23 33M20 27L23 33", MAIZE, 2.8),
        edged("M-29 -15H29V23H-29Z", MAIZE, MAIZE, 4),
        edged("M-24 -10H14V18H-24Z", COBALT, COBALT, 4),
        fill("M-6 -7V15L-22 4ZM11 -7V15L-5 4Z", WHITE),
        dot(25, -6, 3.4, CINNAMON),
        dot(25, 5, 3.4, CINNAMON),
    )


def jealousy() -> str:
    """Draw a green eye that glances at a crown."""
    return _tile(
        ROSARIO,
        at(12, -20, fill("M-14 9L-18 -9L-8 -1L0 -13L8 -1L18 -9L14 9Z", "#FBD04A"), turn=14),
        fill("M-33 14Q0 -14 33 14Q0 42 -33 14Z", WHITE),
        dot(7, 12, 11, GREEN),
        dot(8, 11, 5.4, INK),
        dot(11, 8, 2, WHITE),
        line("M-33 14Q0 -14 33 14M-26 8L-32 2M-17 3L-22 -5M-7 0L-10 -8", INK, 3),
    )


def commission() -> str:
    """Draw a coin with a slice cut out of it."""
    slice_ = "M0 0V-28A28 28 0 0 1 28 0Z"
    return _tile(
        BETO,
        coin(-4, 5, 28),
        at(-4, 5, edged(slice_, BETO, BETO, 0.8)),
        at(4, -3, edged(slice_, "#FBD04A", "#C98A1A", 1)),
    )


def collateral() -> str:
    """Draw a padlock."""
    return _tile(
        BETO,
        line("M-14 -2V-16C-14 -36 14 -36 14 -16V-2", "#C9D0D6", 7),
        edged("M-21 -2H21V27H-21Z", MARIGOLD, MARIGOLD, 4),
        fill("M16 -6H21L25 -2V27L21 31H16Z", darker(MARIGOLD, 0.14)),
        dot(0, 8, 5.4, INK),
        fill("M-2 8L-4 22H4L2 8Z", INK),
    )


def evens() -> str:
    """Draw two dice, which show one and two."""
    return _tile(
        INES,
        at(-15, -14, cube(WHITE, 18), dot(0, 0, 4.6, INK), turn=-12),
        at(15, 15, cube(MARIGOLD, 18), dot(-7, -7, 4, INK), dot(7, 7, 4, INK), turn=12),
    )


def rising() -> str:
    """Draw a chart that only goes up."""
    bars = (fill(f"M{n * 16 - 30} 31v{-10 - n * 10}h12V31Z", WHITE) for n in range(4))
    return _tile(INES, *bars, line("M-29 6Q0 0 22 -28M8 -28L24 -30L25 -14", "#FBD04A", 5))


def second_helping() -> str:
    """Draw a ladle over a bowl that is full already."""
    return _tile(
        LUPE,
        fill("M-26 10C-20 -12 20 -12 26 10Z", "#FB9E3C"),
        line("M-9 -18Q-13 -12 -11 0", "#FB9E3C", 5),
        at(0, -23, fill("M-12 0C-12 16 12 16 12 0Z", "#DDE3E8"), line("M11 1L30 4", "#DDE3E8", 4), turn=-24),
        fill("M-31 9C-30 42 30 42 31 9Z", WHITE),
        line("M-25 18Q0 24 25 18", GLAZE, 3),
    )


def taste() -> str:
    """Draw a biscuit with a bite out of it."""
    bite = "".join(dot(x, y, 9.6, LUPE) for x, y in ((12, -24), (17, -13), (28, -8), (24, -22)))
    crumbs = strewn(25, -23, 7, 7, 4, cube(MAIZE, 1.8))
    return _tile(
        LUPE,
        flower(-1, 2, 32, CRUST, CRUST, 14),
        dot(-1, 2, 24, MAIZE),
        grains(-3, 4, 17, 17, 11, 2, CINNAMON),
        bite,
        crumbs,
    )
