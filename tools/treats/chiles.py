"""Draws the treats that are chiles."""

from tools.portraits.svg import LEAF, dot, fill, line, moved, oval
from tools.treats.shapes import CLAY, LIME, RED, STEM, WHITE, at, ball, chile, edged, flame, leaf, plate, sprig, strewn


def habanero() -> str:
    """Draw one glossy orange chile."""
    return moved(
        "rotate(14 50 52)",
        fill(
            "M50 28C30 16 10 30 16 52C19 64 28 68 33 78C38 88 48 88 53 97"
            "C60 92 62 86 68 79C76 70 84 62 85 48C86 26 66 18 50 28Z",
            "#F58518",
        ),
        fill("M72 25C84 48 66 70 53 97C60 92 62 86 68 79C76 70 84 62 85 48Q86 31 72 25Z", "#DC5F10"),
        fill("M41 30C28 46 38 66 43 82C41 62 37 48 45 31ZM57 31C64 46 58 62 55 74C63 60 68 44 61 29Z", "#DC5F10"),
        line("M29 33Q21 39 23 50", "#FFD9A0", 3.6),
        line("M49 41Q47 48 48 55", "#FFBE6A", 3),
        dot(26, 58, 1.8, "#FFD9A0"),
        fill("M35 27Q42 18 50 20Q60 18 66 27L58 28L56 33L50 30L44 33L42 28Z", "#4E9434"),
        line("M50 23Q49 10 37 8", "#4E9434", 6),
        line("M48.6 20Q47 12 39 9", LIME, 1.6),
        leaf(50, 17, -34, 2.2, LEAF),
    )


def toreado() -> str:
    """Draw a blistered green chile in flames."""
    blisters = strewn(2, 4, 7, 24, 8, oval(0, 0, 2.6, 4, "#3A2A14"), oval(0, 0, 1.8, 2.6, "#C9B45A"), spin=0)
    return (
        flame(28, 94, 1.7, -8)
        + flame(72, 94, 1.7, 8)
        + flame(50, 96, 2.8)
        + at(51, 55, chile("#4C9A34", 15), blisters, turn=52)
    )


def chiltepin() -> str:
    """Draw a twig of tiny, round chiles."""
    berries = ((20, 40, RED), (43, 17, RED), (77, 20, RED), (82, 55, "#F58518"), (53, 46, RED), (23, 70, RED))
    stalks = (
        "M46 95Q44 70 52 50M46 78Q34 80 24 72M47 68Q26 60 20 42M47 66Q34 44 43 20M48 72Q76 52 77 22M46 82Q74 80 82 57"
    )
    return (
        "".join(leaf(46, y, turn, size, LEAF) for y, turn, size in ((90, -6, 3), (91, 184, 2.6)))
        + line(stalks, STEM, 3)
        + leaf(64, 56, -20, 1.4, LIME)
        + leaf(39, 44, -135, 1.7, LIME)
        + "".join(ball(x, y, 11.5, colour) for x, y, colour in berries)
    )


def nogada() -> str:
    """Draw a stuffed green chile under white walnut sauce and pomegranate."""
    sauce = "M-19 -14Q-8 -20 2 -16Q14 -20 21 -12Q26 0 20 8Q21 22 10 24Q0 30 -8 24Q-20 22 -18 10Q-25 0 -19 -14Z"
    seeds = strewn(1, 3, 13, 15, 15, oval(0, 0, 2.9, 2.2, "#D0203A"))
    return plate(58, 33, CLAY) + at(
        50, 53, chile("#2F7A3C", 20, 4), edged(sauce, WHITE, "#D9BF8C", 0.8), seeds, sprig(-10, -6, 0.6), turn=62
    )
