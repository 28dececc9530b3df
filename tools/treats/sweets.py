"""Draws the sweets."""

from tools.portraits.svg import INK, MARIGOLD, PAPER, ROSE, dot, fill, flower, line, moved, oval, ring
from tools.treats.shapes import (
    CINNAMON,
    GLAZE,
    GREEN,
    LIME,
    MAIZE,
    PINK,
    RED,
    STEM,
    WHITE,
    WOOD,
    at,
    ball,
    cube,
    darker,
    edged,
    grains,
    leaf,
    lighter,
    lime,
    plate,
    shaded,
    slab,
    strewn,
)


def flan() -> str:
    """Draw a flan in a pool of caramel, with a cherry."""
    caramel = "#A64B14"
    return (
        plate(73, 20)
        + oval(50, 73, 37, 13, "#C9721E")
        + fill("M26 36L19 70C22 86 78 86 81 70L74 36Z", "#F9D77C")
        + fill("M66 40L68 80Q79 77 81 70L74 36Z", "#E9B652")
        + line("M27 57L24.6 69", "#FFF0BA", 2.6)
        + fill(
            "M26 36L24 46Q26 51 29 48Q33 47 33 55Q36 61 39 55Q39 50 45 51Q52 53 55 51"
            "Q59 50 59 60Q62 66 65 60Q64 48 70 48Q75 50 76 46L74 36Z",
            caramel,
        )
        + oval(50, 36, 24, 9.6, "#C4651A")
        + line("M32 36Q34 32 41 31", "#F3B565", 2.2)
        + oval(52, 36, 8, 2.6, caramel)
        + line("M52 24Q54 13 62 11", "#5E9A3E", 1.8)
        + dot(51, 29, 7.6, "#D0203A")
        + dot(48.4, 26.4, 1.9, "#FFB9BC")
    )


def mazapan() -> str:
    """Draw a round of peanut marzipan on its wrapper, broken as it always is."""
    edge = "#BC8A46"
    return (
        edged("M3 58L20 46L30 32L56 36L80 32L85 48L97 62L84 74L76 90L50 86L24 91L16 74Z", "#F6A9BE", ROSE, 0.9)
        + line("M10 59L20 60M27 84L32 77M74 84L69 77M90 62L82 60M50 83V79", "#FDE0E6", 1.6)
        + oval(50, 64, 38, 17, "#D9799A")
        + edged("M14 46V56C14 84 86 84 86 56V46Z", "#DDB679", edge, 0.8)
        + edged("M14 46C14 17 86 17 86 46C86 73 14 73 14 46Z", "#F5DDAC", edge, 0.8)
        + grains(50, 45, 33, 18, 50, 0.6, "#D2A868")
        + grains(44, 70, 18, 4, 12, 0.6, "#B98B4C")
        + moved(
            "translate(46 44) scale(1 .64)",
            flower(0, 2.4, 21, edge, edge, 8),
            flower(0, 0, 21, "#FBE9C2", edge, 8),
            ring(0, 0, 12, "#DDB679", 1.6),
        )
        + line("M84 41L76 45L77 51L68 55L68 60L62 65L64 70L62 75", "#A9742F", 1.7)
        + "".join(edged(f"M{x} {y}l4 -2l3 3l-2 3h-4Z", "#F5DDAC", edge, 0.6) for x, y in ((68, 79), (79, 72)))
        + grains(61, 81, 5, 3, 4, 1, "#F5DDAC")
    )


def chicles() -> str:
    """Draw four little tablets of gum in a twist of cellophane."""
    colours = (PINK, "#FBD04A", "#58C4A0", "#9A72D0")
    tablets = (
        at(
            x,
            y,
            cube(darker(colour), 14),
            at(-0.6, -0.8, cube(colour, 12.4)),
            line("M-7 1V-6H1", lighter(colour, 0.7), 2),
        )
        for (x, y), colour in zip(((-14, -14), (14, -14), (-14, 13), (14, 13)), colours, strict=True)
    )
    wrapper = (
        "M-32 -31H32L42 -33L39 -22L43 -11L39 0L43 11L39 22L42 33"
        "L32 31H-32L-42 33L-39 22L-43 11L-39 0L-43 -11L-39 -22L-42 -33Z"
    )
    return at(
        50,
        50,
        edged(wrapper, "#E4F4F6", "#6FA5B4", 0.9),
        line("M-33 -28V28M33 -28V28", "#A9C9D0", 1.2),
        *tablets,
        turn=-14,
        size=0.94,
    )


def nieve() -> str:
    """Draw lime ice melting over its cone."""
    ice = "#BCE47A"
    scoop = (
        "M-25 6C-32 -34 32 -34 25 6Q32 16 20 17Q20 32 14 30Q11 28 11 18Q2 22 -5 18Q-8 26 -13 22L-14 17Q-32 18 -25 6Z"
    )
    return (
        edged("M29 46L50 97L71 46Z", "#E9B361", "#B8742A", 1)
        + line("M34 56L58 76M39 70L54 85M48 54L62 66M66 56L42 76M61 70L46 85M52 54L38 66", "#B8742A", 1.3)
        + at(50, 33, shaded(scoop, ice), line("M-17 -4Q-15 -15 -5 -18", lighter(ice, 0.7), 3), size=1.1)
        + grains(52, 31, 18, 13, 14, 0.9, STEM)
        + lime(74, 16, 12)
        + fill("M72 70C80 82 64 82 72 70Z", LIME)
    )


def cajeta() -> str:
    """Draw a jar of goat's milk caramel, with a goat on its label."""
    caramel = "#B4621E"
    goat = (
        line("M-3 -7Q-5 -15 -10 -13M3 -7Q5 -15 10 -13", CINNAMON, 2.2)
        + leaf(-4, -5, 165, 0.85, "#8C7A6A")
        + leaf(4, -5, 15, 0.85, "#8C7A6A")
        + fill("M-6 -6Q0 -11 6 -6L4 7L0 15L-4 7Z", "#B9A58A")
        + dot(-2.8, -2, 1.1, INK)
        + dot(2.8, -2, 1.1, INK)
        + oval(0, 5, 2, 1.3, INK)
    )
    return (
        at(50, 62, shaded("M-24 -36Q-33 -28 -33 -18V24Q-33 34 -22 34H22Q33 34 33 24V-18Q33 -28 24 -36Z", caramel))
        + line("M23 48V82", lighter(caramel), 3)
        + dot(51, 68, 21, MARIGOLD)
        + dot(51, 68, 18.6, PAPER)
        + at(51, 68, goat, size=1.1)
        + edged("M24 12Q50 2 76 12V24L86 38L72 36L62 43L50 37L38 43L28 36L14 38L24 24Z", RED, darker(RED), 0.9)
        + grains(50, 21, 25, 13, 20, 1.6, WHITE)
        + line("M24 25Q50 32 76 25", MAIZE, 2.6)
    )


def obleas() -> str:
    """Draw a fan of coloured wafers, with pumpkin seeds along their edges."""

    def wafer(colour: str) -> str:
        seeds = (
            at(0, 0, at(0, -33, oval(0, 0, 2.6, 5, STEM), oval(-0.5, 0, 1.2, 3.4, LIME)), turn=n * 22)
            for n in range(-3, 4)
        )
        half = edged("M-32 0A32 32 0 0 1 32 0Z", colour, darker(colour), 0.9)
        return "".join(seeds) + half + line("M-24 -3A24 24 0 0 1 24 -3", lighter(colour), 1.4)

    wafers = ((42, 42, -16, "#7CC4EE"), (61, 62, 18, "#FBDC5A"), (43, 88, -6, "#F67EB0"))
    return "".join(at(x, y, wafer(colour), turn=turn) for x, y, turn, colour in wafers)


def cocada() -> str:
    """Draw a bar of coconut sweet in three colours, in front of half a coconut."""
    shreds = strewn(0, 0, 9, 13, 12, line("M-2 0Q0 -1 2 0", "#FFF6DC", 1.2), line("M-1.6 0H1.6", "#D9BF8C", 0.9))
    stripes = (
        at(x, 0, fill("M-11 15h22v7h-22Z", darker(colour)), fill("M-11 -15h22v30h-22Z", colour), shreds)
        for x, colour in ((-22, GREEN), (0, WHITE), (22, "#EE4F6A"))
    )
    return at(
        42,
        32,
        fill("M-33 0C-34 46 34 46 33 0Z", "#7A4626"),
        line("M-24 16l3 6M-12 20l2 8M2 22v7M16 18l-2 7", "#B07A48", 1.4),
        oval(0, 0, 33, 20, "#96582E"),
        oval(0, 0, 30, 17.4, WHITE),
        oval(0, 1, 22, 11.6, "#E4DCCB"),
        turn=-20,
    ) + at(57, 68, line("M-33 -15H33V22H-33Z", "#B9A58A", 1.8), *stripes, turn=-14)


def merengue() -> str:
    """Draw three ridged meringues on a plate, under sprinkles."""
    drop = "M3 -32C2 -16 26 -12 26 6C26 24 -26 24 -26 6C-26 -12 -6 -14 3 -32Z"
    ridges = "M2 -26C-6 -10 -20 -4 -16 15M2 -26C-1 -10 -8 2 -5 18M2 -26C3 -10 10 2 7 18M3 -24C8 -10 21 -4 17 14"

    def meringue(colour: str, edge: str) -> str:
        sprinkles = (dot(0, 0, 1.3, each) for each in (GLAZE, MARIGOLD, RED, GREEN))
        return edged(drop, colour, edge, 0.9) + line(ridges, edge, 1.3) + strewn(0, 2, 17, 12, 11, *sprinkles)

    return (
        plate(72, 22)
        + at(30, 46, meringue("#F9A6C4", "#D9568A"), size=0.9)
        + at(70, 46, meringue("#FBE08A", "#D9A02C"), size=0.9)
        + at(50, 64, meringue(WHITE, "#C4AC8C"))
    )


def chamoy() -> str:
    """Draw a squeezy bottle of chamoy, and what it has spilt."""
    sauce = "#D81E38"
    drops = ((76, 20, 1), (81, 42, 1.3), (80, 66, 1.6))
    bottle = (
        edged("M-2 -50H2L6 -30H-6Z", MARIGOLD, darker(MARIGOLD), 0.8)
        + shaded("M-12 -24Q-20 -18 -20 -8V32Q-20 39 -12 39H12Q20 39 20 32V-8Q20 -18 12 -24Z", sauce)
        + edged("M-13 -32H13V-23H-13Z", MARIGOLD, darker(MARIGOLD), 0.9)
        + fill("M-20 -3H20V27H-20Z", "#FBE08A")
        + ball(0, 13, 10, "#F5812A")
        + leaf(0, 3, -20, 0.9, STEM)
        + line("M-14 -9Q-13 -15 -9 -18", lighter(sauce), 2.2)
    )
    return (
        edged("M50 88Q52 80 68 82Q92 78 93 87Q94 95 74 94Q52 97 50 88Z", sauce, darker(sauce), 0.6)
        + "".join(at(x, y, fill("M0 -9C12 8 -12 8 0 -9Z", sauce), size=size) for x, y, size in drops)
        + line("M70 86h10", lighter(sauce), 1.6)
        + at(40, 53, bottle, turn=26, size=0.98)
    )


def ate() -> str:
    """Draw slices of quince paste and cheese, held together by a pick."""
    layers = ((62, "#B4262E"), (51, "#FDF0C0"), (40, "#C8342E"))
    return (
        plate(74, 21)
        + "".join(slab(50, y, 33, 11, colour) for y, colour in layers)
        + line("M30 40L46 32", "#F08A78", 2.2)
        + line("M51 40L55 8", WOOD, 2.6)
        + fill("M55 6L76 14L54 21Z", GREEN)
    )


def palanqueta() -> str:
    """Draw a bar of peanut brittle with a corner snapped off."""
    bar = "M-40 -22H22L26 -12L22 -4L32 2L40 0V22H-40Z"
    nut = oval(0, 0, 6.4, 4.6, "#96500E") + oval(0, -0.4, 5.6, 3.8, "#F8DCA0") + line("M-4 0H4", "#D9A85C", 0.9)
    places = [(x, y) for x in range(-32, 36, 13) for y in (-14, 0, 14) if x < 19 or y > 9]
    return at(
        48,
        54,
        at(-2, 7, edged(bar, "#8E4A12", "#8E4A12", 1.4)),
        edged(bar, "#D98A22", "#A85E14", 1.4),
        *(at(x, y, nut, turn=x * 9 + y * 5) for x, y in places),
        at(7, -7, edged("M24 -22H40V-2L32 0L24 -5L28 -12Z", "#D98A22", "#A85E14", 1.4), at(34, -11, nut, turn=80)),
        turn=-24,
        size=0.96,
    )
