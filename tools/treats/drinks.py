"""Draws the drinks."""

from tools.portraits.svg import COBALT, LEAF, MARIGOLD, PAPER, dot, fill, flower, line, moved, oval
from tools.treats.shapes import (
    CINNAMON,
    CLAY,
    DARK_CLAY,
    GREEN,
    LIME,
    RED,
    WHITE,
    at,
    cinnamon,
    darker,
    edged,
    grains,
    leaf,
    lighter,
    lime,
    shaded,
    steam,
    strewn,
)


def cafe() -> str:
    """Draw café de olla in a painted clay jarrito, with a stick of cinnamon."""
    return (
        line("M66 44C94 36 94 74 70 76", DARK_CLAY, 8)
        + line("M66 43C92 35 92 72 70 75", CLAY, 5)
        + fill("M20 32Q26 42 24 49C4 64 14 95 36 96H54C76 95 86 64 66 49Q64 42 70 32Z", CLAY)
        + fill("M62 34Q58 44 60 51C76 66 68 90 46 96H54C76 95 86 64 66 49Q64 42 70 32Z", DARK_CLAY, 0.55)
        + fill("M20 32Q26 42 24 49Q45 58 66 49Q64 42 70 32Z", "#7C3319")
        + line("M24 51Q45 60 66 51", MARIGOLD, 1.8)
        + "".join(dot(45 + n * 7, 48 - n * n * 0.55, 1.3, PAPER) for n in range(-2, 3))
        + oval(45, 32, 26, 8.4, "#DB7C48")
        + oval(45, 32.4, 22, 6, "#3A1A0E")
        + oval(43, 33.6, 16, 3.6, "#5E2E16")
        + cinnamon(54, 34, 26, 26)
        + leaf(52, 76, -16, 1.4, LIME)
        + leaf(38, 76, 196, 1.4, LIME)
        + flower(45, 75, 11, PAPER, MARIGOLD, 7)
        + line("M22 60Q18 65 18.6 70", "#EFA373", 2.4)
        + steam(33, 21)
        + steam(45, 20)
    )


def atole() -> str:
    """Draw pink atole in a blue enamel mug, with a wooden whisk."""
    return (
        line("M72 47C98 42 96 80 70 77", "#2F6FC0", 7)
        + fill("M14 36L17 86C18 100 72 100 73 86L76 36Z", "#3A82D2")
        + fill("M64 38L61 94.8Q72 92 73 86L76 36Z", "#2A62AE")
        + grains(45, 70, 26, 21, 44, 0.75, "#DDEBFA")
        + line("M22 52L23.6 80", "#8FC0F2", 2.6)
        + oval(45, 36, 32.6, 12, COBALT)
        + oval(45, 36, 29.6, 9.8, "#DCE6F2")
        + oval(45, 37.4, 27.6, 8.2, "#F4AEB4")
        + line("M28 38Q38 32 49 36Q50 40 39 40", "#FDDCD8", 1.8)
        + line("M57 37L72 7", "#C08A48", 4.6)
        + moved(
            "translate(57 37) rotate(26.6)",
            oval(0, -3, 7, 4.6, "#DDAE6A"),
            line("M-3.6 -5V-1M0 -6V0M3.6 -5V-1", CINNAMON, 1.1),
            oval(0, -11, 5.4, 1.9, CINNAMON),
            oval(0, -17, 4.4, 1.7, CINNAMON),
        )
        + steam(31, 21)
        + steam(44, 20)
    )


def jamaica() -> str:
    """Draw a glass of hibiscus water with ice, lime and a flower."""
    cubes = (
        moved(
            f"translate({x} {y}) rotate({turn})",
            edged("M-5 -5H5V5H-5Z", "#E2688A", "#E2688A", 2),
            line("M-4 2V-4H2", "#FBD0DA", 1.4),
        )
        for x, y, turn in ((38, 43, -14), (56, 47, 20), (45, 61, 38))
    )
    return (
        lime(72, 21, 15)
        + edged("M22 20L28 90C30 98 64 98 66 90L72 20Z", "#DCEEF0", "#6FA5B4", 1)
        + fill("M25 31L30 85C32 92 62 92 64 85L69 31Z", "#B3163F")
        + fill("M62 33L57 89Q63 88 64 85L69 31Z", "#8A0F32")
        + oval(47, 20, 25.6, 6, "#6FA5B4")
        + oval(47, 20, 24, 4.6, "#EFF8F8")
        + oval(47, 31, 22, 4.6, "#D8385F")
        + line("M43 31L35 6L24 4", MARIGOLD, 4)
        + "".join(cubes)
        + line("M30 40L33 76", "#F7B6C6", 2.2)
        + leaf(70, 86, 172, 2, LEAF)
        + flower(75, 81, 16, "#EE4F7C", "#8A0F32", 5)
        + line("M75 81L82 72", MARIGOLD, 2)
        + dot(82.6, 71.4, 2.3, MARIGOLD)
    )


def horchata() -> str:
    """Draw a ribbed glass barrel of rice water, with its ladle and cinnamon."""
    glass = "#6FA5B4"
    return (
        line("M56 26L68 6Q74 2 77 9", "#8C98A4", 3.6)
        + edged("M30 22V28C8 38 8 84 28 94Q50 99 72 94C92 84 92 38 70 28V22Z", "#DCEEF0", glass, 1.1)
        + fill("M21 43C13 58 16 84 30 91Q50 96 70 91C84 84 87 58 79 43Z", "#FFF8E6")
        + fill("M72 46C78 62 74 84 60 93L70 91C84 84 87 58 79 43Z", "#EBD9B4")
        + oval(50, 43, 29, 6.4, "#EFDDB8")
        + grains(50, 43, 22, 4, 30, 0.8, "#B8733A")
        + line("M15 56Q50 68 85 56M15 69Q50 81 85 69M19 82Q50 93 81 82", "#A9C9D0", 1.6)
        + oval(50, 22, 23, 6.6, glass)
        + oval(50, 22, 19.6, 4, "#EFF8F8")
        + line("M60 20L50 42", "#8C98A4", 3.6)
        + cinnamon(60, 95, 52, 38)
        + cinnamon(72, 95, 20, 36)
    )


def rompope() -> str:
    """Draw a bottle of yellow eggnog with a crown on its label, and a small glass."""
    yellow = "#FBD45A"
    bottle = "M-7 -46V-26C-8 -16 -22 -16 -22 -2V34Q-22 40 -16 40H16Q22 40 22 34V-2C22 -16 8 -16 7 -26V-46Z"
    return (
        at(38, 56, shaded(bottle, yellow), line("M-16 0Q-16 -8 -9 -13", lighter(yellow, 0.7), 2.6))
        + edged("M31 5H45V21H31Z", RED, darker(RED), 1)
        + edged("M21 58H55V86H21Z", COBALT, PAPER, 1)
        + fill("M28 80L25 66L32 72L38 62L44 72L51 66L48 80Z", MARIGOLD)
        + line("M77 78V94M68 95H86", "#6FA5B4", 3)
        + edged("M64 54C62 86 92 86 90 54Z", "#DCEEF0", "#6FA5B4", 1)
        + fill("M65.6 60C68 82 86 82 88.4 60Z", yellow)
        + oval(77, 60, 11.4, 2.8, lighter(yellow))
        + grains(77, 60, 7, 1.6, 8, 0.7, CINNAMON)
    )


def tepache() -> str:
    """Draw a mug of amber tepache in front of a pineapple."""
    crown = "".join(leaf(0, -22, turn, size, LEAF) for turn, size in ((-145, 2), (-35, 2), (-115, 2.6), (-65, 2.6)))
    eyes = strewn(0, 0, 17, 22, 22, line("M-2.6 -1L0 1.8L2.6 -1", "#A8641A", 1.5), spin=0)
    fruit = shaded("M0 -28C32 -28 32 28 0 28S-32 -28 0 -28Z", MARIGOLD)
    return (
        at(30, 59, crown, leaf(0, -22, -90, 2.8, GREEN), fruit, eyes, turn=-6)
        + line("M82 56C99 54 99 82 80 82", "#6FA5B4", 4.4)
        + edged("M46 46L48 91Q65 99 82 91L84 46Z", "#DCEEF0", "#6FA5B4", 1)
        + fill("M48.6 52L50.4 89Q65 96 79.6 89L81.4 52Z", "#C96E16")
        + grains(66, 74, 11, 15, 13, 1.4, "#FBC66A")
        + line("M54 62V85", "#F3B565", 2.4)
        + "".join(dot(x, y, 7.4, "#D9BF8C") for x, y in ((52, 47), (61, 43), (70, 44), (78, 47)))
        + "".join(dot(x, y, 6.5, WHITE) for x, y in ((52, 47), (61, 43), (70, 44), (78, 47), (65, 49)))
    )
