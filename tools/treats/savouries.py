"""Draws what is made with maize, meat or cheese."""

from tools.portraits.svg import LEAF, MARIGOLD, ROSE, TEAL, both, dot, fill, flower, line, moved, oval, ring
from tools.treats.shapes import (
    BEAN,
    CLAY,
    GLAZE,
    GREEN,
    LIME,
    MAIZE,
    MEAT,
    RED,
    STEM,
    WHITE,
    WOOD,
    around,
    at,
    board,
    chunk,
    cube,
    darker,
    disc,
    drizzle,
    edged,
    flame,
    garnish,
    grains,
    leaf,
    lime,
    plate,
    shaded,
    sprig,
    steam,
    strewn,
    taco,
    toasted,
)


def tamales() -> str:
    """Draw a tamal tied in its husk, and an opened one with red sauce."""
    husk = "#EBCB7E"
    rib = "#BE9440"
    tied = (
        both(edged("M28 0L9 -10L12 -4L6 -1L12 3L9 10Z", husk, rib, 0.8))
        + edged("M22 0C26 -20 74 -20 78 0C74 20 26 20 22 0Z", husk, rib, 0.9)
        + fill("M22 0C32 12 68 12 78 0C74 20 26 20 22 0Z", "#D8B25E")
        + line("M26 -3Q50 -16 74 -3M26 -1Q50 -5 74 -1M27 2Q50 7 73 2", rib, 0.9)
        + both(line("M24 -5V5", "#6F9A3C", 3.4))
    )
    opened = (
        edged("M6 2C22 -18 70 -20 92 -10L87 -4L95 0L88 5L92 11C70 22 22 20 6 2Z", "#F4E0A6", rib, 0.9)
        + line("M12 3Q50 22 87 8M76 -8L87 -7M78 0H88", "#D8B25E", 0.9)
        + fill("M24 -6Q24 -14 34 -14H68Q77 -14 77 -6V4Q77 11 68 11H34Q24 11 24 4Z", "#D98F30")
        + fill("M24 -7Q24 -15 34 -15H68Q77 -15 77 -7Q77 2 68 2H34Q24 2 24 -7Z", "#F5B94E")
        + fill(
            "M34 -9Q37 -16 50 -14Q66 -16 67 -8Q68 -2 63 0V5Q60 9 57 5Q56 0 50 1"
            "Q47 1 46 7Q42 10 40 5Q41 -1 37 -2Q33 -4 34 -9Z",
            "#C62D1C",
        )
        + line("M40 -8L44 -11L47 -5L52 -11L55 -5L60 -10", WHITE, 1.6)
    )
    return (
        plate(63, 29, CLAY) + moved("translate(1 56) rotate(-12)", tied) + moved("translate(1 73) rotate(-6)", opened)
    )


def tortilla() -> str:
    """Draw a warm stack of tortillas on an embroidered cloth."""
    return (
        edged("M3 68L48 42L97 66L54 96Z", WHITE, ROSE, 1.4)
        + line("M11 68L54 90L89 66", TEAL, 1.6)
        + "".join(disc(50 + n % 2 * 2 - 1, 66 - n * 2.8, 35, 17, MAIZE, 0.8) for n in range(9))
        + toasted(49, 44, 26, 12, 16)
        + steam(40, 23)
        + steam(58, 22)
    )


def totopos() -> str:
    """Draw corn chips, one of them with guacamole on its tip."""

    def chip(colour: str) -> str:
        shape = "M0 -28Q10 -6 24 16Q0 24 -24 16Q-12 -4 0 -28Z"
        return edged(shape, colour, darker(colour, 0.3), 1.1) + grains(0, 5, 11, 11, 11, 0.9, darker(colour, 0.3))

    dip = edged("M-9 -9Q-14 -20 -6 -24Q0 -36 7 -24Q14 -20 10 -9Q6 -4 1 -8Q-5 -3 -9 -9Z", "#9CC84A", STEM, 0.8)
    return (
        at(28, 50, chip("#EDB244"), turn=-32)
        + at(73, 52, chip("#6C6098"), turn=34, size=0.95)
        + at(32, 72, chip("#F8CE60"), turn=-8)
        + at(68, 74, chip("#EDB244"), turn=8, size=0.95)
        + at(50, 42, chip("#FBD870"), dip, strewn(0, -17, 5, 6, 4, cube(RED, 1.8)), size=1.15, turn=5)
    )


def tostada() -> str:
    """Draw a crisp, wavy tostada under beans, lettuce, tomato and avocado."""
    shell = flower(0, 0, 47, "#F0B848", "#F0B848", 16)
    lettuce = strewn(50, 46, 24, 13, 60, line("M-6 0Q0 -4 6 0", STEM, 2.6), line("M-6 0Q0 3 6 0", "#B4D662", 2.6))
    tomato = disc(0, 0, 14, 9, RED) + at(0, 0, around(5, oval(7, 0, 3.4, 2.4, "#F9906A")), flat=0.62)
    avocado = edged("M-14 4Q0 -16 14 4Q0 -2 -14 4Z", "#E4EC94", LEAF, 1)
    return (
        at(50, 64, flower(0, 0, 47, "#A8641A", "#A8641A", 16), flat=0.6)
        + at(50, 60, shell, grains(0, 0, 44, 44, 70, 1.1, "#B8742A"), flat=0.6)
        + oval(50, 57, 34, 18, BEAN)
        + lettuce
        + at(39, 34, tomato, turn=-14)
        + at(64, 34, avocado, turn=24)
        + at(60, 43, avocado, turn=24)
        + strewn(46, 50, 20, 8, 14, cube(WHITE, 1.9))
    )


def tacos() -> str:
    """Draw two tacos with a slice of lime."""
    return taco(56, 36, -8, 0.95) + taco(46, 66, -4, 1.02, "#D0501E") + lime(83, 82, 13)


def flautas() -> str:
    """Draw three rolled, fried tacos under cream and lettuce."""
    roll = (
        edged("M-38 -8H38Q45 0 38 8H-38Z", "#EDB24E", "#A8641A", 0.9)
        + line("M-30 5H38", "#D08E34", 3)
        + oval(-38, 0, 5.4, 8.6, "#A8641A")
        + oval(-38, 0, 4.4, 7.4, "#FBD880")
        + oval(-38, 0, 2.6, 4.6, MEAT)
    )
    lettuce = strewn(6, 0, 8, 17, 18, line("M-5 0Q0 -4 5 0", STEM, 2.4), line("M-5 0Q0 3 5 0", LIME, 2.4))
    return at(
        51,
        50,
        *(at(x, y, roll) for x, y in ((2, -18), (-2, 0), (2, 18))),
        lettuce,
        drizzle(6, 0, 21, 21, WHITE, 2.6),
        strewn(6, 0, 11, 14, 5, cube(RED, 2.8)),
        turn=-30,
        size=0.96,
    )


def trompo() -> str:
    """Draw a spit of red pork, with a pineapple on top."""
    layers = (
        line(f"M{50 - reach} {y}Q50 {y + 9} {50 + reach} {y}", colour, width)
        for y, reach in ((78, 7), (71, 13), (64, 18), (57, 22), (50, 25), (43, 27), (36, 26))
        for colour, width in (("#8E2A12", 10), ("#E2581E", 7), ("#F58E3C", 1.6))
    )
    return (
        flame(17, 90, 0.95, -6)
        + flame(83, 90, 0.95, 6)
        + disc(50, 90, 26, 5, "#AEB6BE")
        + line("M50 4V90", "#8C98A4", 3)
        + "".join(layers)
        + oval(50, 33, 27, 6.6, "#C4401A")
        + sprig(50, 17, 1.1)
        + edged("M40 18Q50 13 60 18Q63 26 60 32Q50 36 40 32Q37 26 40 18Z", "#FBD04A", "#C98A1A", 0.8)
        + grains(50, 25, 8, 6, 9, 1, "#C98A1A")
    )


def tlacoyo() -> str:
    """Draw a pointed cake of blue maize under cactus and cheese."""
    shape = "M-54 0C-28 -34 28 -34 54 0C28 34 -28 34 -54 0Z"
    strips = strewn(0, -2, 26, 11, 14, line("M-5 0H5", LEAF, 4.4) + line("M-5 0H5", LIME, 2.4))
    return at(
        50,
        50,
        at(-2, 4, fill(shape, "#3E3E6A")),
        edged(shape, "#6A6CA4", "#4E4E84", 0.8),
        toasted(0, 0, 44, 19, 22, "#4E4E84"),
        strips,
        strewn(0, -2, 27, 12, 26, cube(WHITE, 1.7), cube(WHITE, 1.3), cube(RED, 1.8)),
        turn=-32,
    )


def sopes() -> str:
    """Draw two thick maize cakes with pinched rims, one with red salsa and one with green."""

    def sope(salsa: str) -> str:
        return (
            disc(0, 0, 33, 18, "#F3CC74", 9)
            + at(0, 0, around(14, line("M27 0H31", "#C9963C", 1.6)), flat=0.54)
            + oval(0, 0, 26, 13, BEAN)
            + oval(0, -0.6, 22, 10.6, salsa)
            + strewn(0, -2, 15, 7, 18, cube(WHITE, 1.9), cube(WHITE, 1.3))
            + at(2, -4, ring(0, 0, 8, "#F6D5EA", 2.4), flat=0.55)
        )

    return at(62, 29, sope("#6DB33C")) + at(41, 64, sope(RED), size=1.14)


def gorditas() -> str:
    """Draw a plump maize pocket, split and stuffed, in a paper napkin."""
    filling = (
        at(50 + n * 9.4, 27 + n * n * 1.3, chunk("#B8401E", 1.3), garnish(0, -3, 5, 4, 3), turn=n * 40)
        for n in range(-3, 4)
    )
    return (
        dot(50, 48, 39, darker(MAIZE, 0.3))
        + dot(50, 48, 37.6, darker(MAIZE, 0.1))
        + "".join(filling)
        + at(50, 59, shaded("M-39 -6C-30 -36 30 -36 39 -6C40 42 -40 42 -39 -6Z", "#F6D27C"))
        + toasted(49, 54, 27, 16, 16, "#B8782E")
        + edged("M8 60L50 76L92 60L80 95H20Z", "#F6A9BE", ROSE, 0.9)
        + line("M14 70L50 84L86 70", WHITE, 1.8)
    )


def queso() -> str:
    """Draw a ball of string cheese with its end unwound."""

    def band(path: str) -> str:
        return line(path, "#C4A86C", 15) + line(path, "#FFF8E0", 12.6) + line(path, "#EBDBAC", 1.2)

    return (
        board(74, 18)
        + dot(48, 46, 37, "#C4A86C")
        + dot(48, 46, 35.6, "#F0E2B8")
        + "".join(map(band, ("M19 38Q44 14 70 26", "M18 52Q46 32 78 40", "M24 66Q50 52 78 54", "M36 75Q58 72 70 67")))
        + band("M34 19Q26 46 42 75")
        + band("M50 16Q46 48 60 70Q68 84 84 78")
    )


def chicharron() -> str:
    """Draw a great, blistered sheet of pork crackling with hot sauce."""
    shape = (
        "M-40 -20Q-30 -26 -28 -38Q-12 -32 0 -42Q12 -32 30 -38Q28 -24 42 -14Q34 0 42 16"
        "Q28 22 26 38Q10 32 -4 42Q-16 30 -36 34Q-32 18 -44 6Q-36 -6 -40 -20Z"
    )
    bubble = dot(0, 0, 4.2, "#B8742A") + dot(-0.6, -0.7, 3.5, "#F8D896")
    return at(
        50,
        50,
        shaded(shape, "#E4A854"),
        strewn(-1, -1, 32, 31, 44, bubble, at(0, 0, bubble, size=0.6), dot(0, 0, 1.3, "#A8641A"), spin=0),
        at(0, 0, drizzle(0, 0, 24, 11, RED, 3.4), turn=-30),
    ) + lime(81, 82, 14)


def alambre() -> str:
    """Draw two skewers of meat, peppers and onion."""

    def skewer(*colours: str) -> str:
        pieces = (at(0, n * 13 - 28, chunk(colour, 1.6), turn=n % 2 * 180) for n, colour in enumerate(colours))
        return line("M0 -52V42", "#8C98A4", 2.8) + ring(0, 47, 5, "#8C98A4", 2.6) + "".join(pieces)

    return at(38, 43, skewer(MEAT, GREEN, "#FBEFD8", MEAT, RED), turn=36, size=0.94) + at(
        62, 57, skewer(RED, MEAT, MARIGOLD, GREEN, MEAT), turn=36, size=0.94
    )


def cecina() -> str:
    """Draw thin sheets of salted beef, hung over a pole to dry."""

    def sheet(colour: str, length: int) -> str:
        shape = (
            f"M-17 -3Q0 -7 17 -3Q21 16 17 30T18 {length}"
            f"Q8 {length + 8} 0 {length}T-18 {length + 2}Q-14 44 -18 28T-17 -3Z"
        )
        fat = f"M-9 4Q-4 20 -10 32T-8 {length - 6}M6 6Q12 18 6 30T9 {length - 4}"
        return (
            edged(shape, colour, darker(colour, 0.3), 1)
            + line(fat, "#F6CDB4", 2)
            + grains(0, 30, 13, 24, 16, 0.7, WHITE)
        )

    return (
        line("M5 16H95", darker(WOOD), 7)
        + line("M5 15H95", WOOD, 4.6)
        + at(70, 15, sheet("#D0502A", 60))
        + at(32, 15, sheet("#A82E30", 74))
    )


def quesadilla() -> str:
    """Draw a quesadilla that is pulled in two, with cheese stretched between the halves."""
    edge = darker(MAIZE, 0.35)
    quarter = "M0 0V-40A40 40 0 0 0 -40 0Z"
    half = (
        at(0, 9, edged(quarter, darker(MAIZE, 0.12), edge, 0.9))
        + at(0, 5, edged(quarter, "#FFF6D0", "#FFF6D0", 0.6))
        + edged(quarter, "#F3C96A", edge, 0.9)
        + toasted(-17, -16, 13, 13, 10, "#B8782E")
    )
    strands = "M40 24Q52 40 62 28M41 38Q50 54 61 42M42 52Q50 74 60 54"
    blossom = line("M0 0L16 2", STEM, 3.4) + "".join(leaf(2, 0, turn, 2, "#F58518") for turn in (155, 215, 185))
    return (
        line(strands, "#D9B45A", 7)
        + line(strands, "#FFF6D0", 5)
        + at(42, 58, half, turn=-6, size=0.95, flat=1.1)
        + at(58, 61, moved("scale(-1 1)", half), turn=6, size=0.95, flat=1.1)
        + at(52, 84, blossom)
    )


def enchiladas() -> str:
    """Draw three rolled tortillas in green sauce, with cream and onion rings."""
    roll = (
        line("M0 -18V16", "#3E7A28", 19)
        + line("M0 -18V16", "#7CBA3E", 16.6)
        + oval(0, 19, 8, 5.6, MAIZE)
        + oval(0, 19.4, 5, 3, "#C98458")
    )
    return (
        plate(54, 37, CLAY)
        + oval(50, 56, 36, 27, "#5E9E34")
        + at(50, 51, *(at(x, 0, roll) for x in (-19, 0, 19)), drizzle(0, -3, 24, 9, WHITE, 3), turn=18)
        + "".join(at(x, y, ring(0, 0, 7, "#C85AA0", 2.2), flat=0.75) for x, y in ((44, 35), (56, 39), (66, 54)))
    )


def canasta() -> str:
    """Draw a basket of tacos, lined with blue plastic."""
    wicker = "#D9A85C"
    weave = (
        line(f"M{19 + row * 2 + n * 11 + row % 2 * 4} {62 + row * 8}h5", "#96622A", 2.6)
        for row in range(4)
        for n in range(6 - (row > 0))
    )
    fold = edged("M-17 8C-17 -20 17 -20 17 8Z", "#F3B850", "#B8742A", 0.9) + toasted(0, -2, 10, 6, 6, "#D8642A")
    tacos_inside = ((36, 36, -20), (62, 35, 16), (26, 48, -24), (74, 48, 24), (50, 46, 0))
    return (
        line("M14 52C10 -8 90 -8 86 52", darker(wicker), 6.4)
        + line("M14 52C10 -8 90 -8 86 52", wicker, 3.6)
        + "".join(at(x, y, fold, turn=turn) for x, y, turn in tacos_inside)
        + edged("M11 52L20 91Q50 100 80 91L89 52Z", wicker, darker(wicker), 1)
        + "".join(weave)
        + edged("M7 48Q50 58 93 48L95 62L82 59L74 68L62 61L50 70L38 61L26 68L18 59L5 62Z", "#3E9AE8", GLAZE, 0.8)
    )
