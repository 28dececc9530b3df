"""Draws the arcade's treats: `python -m tools.treats`.

They show on paper and on dark wood, so whatever is very pale or very dark has an edge of a middle tone.
"""

import math
from collections.abc import Iterator

from game.core.files import ASSETS
from tools.portraits.svg import (
    COBALT,
    LEAF,
    MARIGOLD,
    PAPER,
    ROSE,
    both,
    document,
    dot,
    fill,
    flower,
    line,
    moved,
    oval,
    ring,
)

WHITE = "#FFFDF6"
CLAY = "#BF5A2E"
DARK_CLAY = "#8E3A1C"
CINNAMON = "#9A5426"
GLAZE = "#3563B5"
LIME = "#86B84A"


def _edged(path: str, colour: str, edge: str, width: float = 1.2) -> str:
    return line(path, edge, 2 * width) + fill(path, colour)


def _scatter(x: float, y: float, across: float, down: float, count: int) -> Iterator[tuple[float, float]]:
    """Yield points spread evenly over an oval, as a sunflower's seeds are."""
    for n in range(count):
        reach = math.sqrt((n + 0.5) / count)
        yield round(x + across * reach * math.cos(n * 2.4), 2), round(y + down * reach * math.sin(n * 2.4), 2)


def _grains(x: float, y: float, across: float, down: float, count: int, size: float, colour: str) -> str:
    return "".join(dot(*point, size, colour) for point in _scatter(x, y, across, down, count))


def _plate(y: float, down: float = 17, colour: str = GLAZE) -> str:
    turns = [math.tau * n / 22 for n in range(22)]
    return (
        oval(50, y + 3, 46, down, COBALT if colour == GLAZE else DARK_CLAY)
        + oval(50, y, 48, down, colour)
        + "".join(oval(50 + 44 * math.cos(turn), y + (down - 2.3) * math.sin(turn), 1.5, 0.9, PAPER) for turn in turns)
        + oval(50, y, 40, down - 4.6, "#F6ECD6")
    )


def _steam(x: float, y: float) -> str:
    return line(f"M{x} {y}c-6 -6 6 -9 0 -17", "#C9AE92", 2.8)


def _cinnamon(x: float, y: float, turn: float, length: float) -> str:
    return moved(
        f"translate({x} {y}) rotate({turn})",
        fill(f"M-3.6 0V{-length}H3.6V0Q0 2 -3.6 0Z", CINNAMON),
        line(f"M.6 -1V{-length}", "#6A3414", 1),
        line(f"M-2 -2V{1 - length}", "#BC7840", 1),
        oval(0, -length, 3.6, 1.7, "#C98A4E"),
        oval(0, -length, 1.8, 0.7, "#6A3414"),
    )


def _leaf(x: float, y: float, turn: float, size: float, colour: str) -> str:
    return moved(f"translate({x} {y}) rotate({turn}) scale({size})", fill("M0 0Q5 -4.4 12 0Q5 4.4 0 0Z", colour))


def _lime(x: float, y: float, radius: float) -> str:
    spokes = (moved(f"rotate({turn})", line("M-8 0H8", "#F1F6CF", 0.9)) for turn in range(0, 180, 45))
    slice_ = dot(0, 0, 10, "#4E9434") + dot(0, 0, 8.8, "#F1F6CF") + dot(0, 0, 7.7, "#B4D662")
    return moved(f"translate({x} {y}) scale({radius / 10})", slice_, *spokes)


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
        + _cinnamon(54, 34, 26, 26)
        + _leaf(52, 76, -16, 1.4, LIME)
        + _leaf(38, 76, 196, 1.4, LIME)
        + flower(45, 75, 11, PAPER, MARIGOLD, 7)
        + line("M22 60Q18 65 18.6 70", "#EFA373", 2.4)
        + _steam(33, 21)
        + _steam(45, 20)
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
        + _grains(50, 45, 33, 20, 46, 0.65, "#FFE6EE")
    )


def salsa() -> str:
    """Draw red salsa in a stone molcajete, with its pestle."""
    stone = "#77747A"
    chopped = (
        _leaf(x, y, n * 53, 0.4, (WHITE, "#5FAE4A", "#F07A3C")[n % 3])
        for n, (x, y) in enumerate(_scatter(50, 45, 30, 7, 23))
    )
    return (
        both(fill("M20 70L19 88Q24 93 31 89L38 76Z", "#5C5960"))
        + fill("M6 43C6 96 94 96 94 43Z", stone)
        + fill("M84 48Q80 76 50 82.8C74 83 94 69 94 43Z", "#5C5960")
        + fill("M42 80L44 94Q50 98 56 94L58 80Z", stone)
        + _grains(50, 66, 31, 13, 30, 1, "#4A474E")
        + _grains(47, 65, 33, 11, 17, 0.8, "#ABA8AE")
        + oval(50, 43, 44, 17, "#9B989E")
        + oval(50, 43, 37, 12.6, "#55525A")
        + oval(50, 44.4, 35.6, 11.2, "#D8321F")
        + "".join(chopped)
        + fill("M58 42L73 10Q80 3 86 12Q87 16 85 19L73 44Q64 49 58 42Z", "#8C898F")
        + fill("M69 46L83 9Q88 14 85 19L73 44Z", "#66636A")
        + _grains(74, 24, 4, 8, 6, 0.8, "#4A474E")
        + line("M57 42Q64 49 74 44", "#D8321F", 3)
        + "".join(_leaf(37, 40, turn, 0.95, "#4FA844") for turn in (-160, -95, -30))
    )


def atole() -> str:
    """Draw pink atole in a blue enamel mug, with a wooden whisk."""
    return (
        line("M72 47C98 42 96 80 70 77", "#2F6FC0", 7)
        + fill("M14 36L17 86C18 100 72 100 73 86L76 36Z", "#3A82D2")
        + fill("M64 38L61 94.8Q72 92 73 86L76 36Z", "#2A62AE")
        + _grains(45, 70, 26, 21, 44, 0.75, "#DDEBFA")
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
        + _steam(31, 21)
        + _steam(44, 20)
    )


def churros() -> str:
    """Draw sugared churros in a striped paper cone."""

    def churro(x: float, turn: float, length: float) -> str:
        return moved(
            f"translate({x} 72) rotate({turn})",
            fill(f"M-7 0V{-length}l3 -3l4 1l4 -1l3 3V0Z", "#B86E24"),
            line(f"M-4.6 0V{-length}M0 0V{-length}M4.6 0V{-length}", "#EDB35A", 2.7),
            _grains(0, 18 - length, 6, 19, 26, 0.6, WHITE),
        )

    return (
        fill("M22 52Q50 40 78 52L60 80H40Z", "#D9BE94")
        + churro(43, -24, 58)
        + churro(57, 25, 56)
        + churro(48, -8, 66)
        + churro(53, 9, 60)
        + _edged("M21 52Q50 66 79 52L64 94Q50 99 36 94Z", WHITE, "#B8402C", 1)
        + both(fill("M21 52L29 55.4L40 95.4L36 94ZM37.6 57.8L46 58.9L47.8 96.5L44 96.2Z", "#D8432F"))
        + dot(50, 75, 9, MARIGOLD)
        + flower(50, 75, 6, WHITE, "#D8432F")
    )


def flan() -> str:
    """Draw a flan in a pool of caramel, with a cherry."""
    caramel = "#A64B14"
    return (
        _plate(73, 20)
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


def tamales() -> str:
    """Draw a tamal tied in its husk, and an opened one with red sauce."""
    husk = "#EBCB7E"
    rib = "#BE9440"
    tied = (
        both(_edged("M28 0L9 -10L12 -4L6 -1L12 3L9 10Z", husk, rib, 0.8))
        + _edged("M22 0C26 -20 74 -20 78 0C74 20 26 20 22 0Z", husk, rib, 0.9)
        + fill("M22 0C32 12 68 12 78 0C74 20 26 20 22 0Z", "#D8B25E")
        + line("M26 -3Q50 -16 74 -3M26 -1Q50 -5 74 -1M27 2Q50 7 73 2", rib, 0.9)
        + both(line("M24 -5V5", "#6F9A3C", 3.4))
    )
    opened = (
        _edged("M6 2C22 -18 70 -20 92 -10L87 -4L95 0L88 5L92 11C70 22 22 20 6 2Z", "#F4E0A6", rib, 0.9)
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
        _plate(63, 29, CLAY) + moved("translate(1 56) rotate(-12)", tied) + moved("translate(1 73) rotate(-6)", opened)
    )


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
        _leaf(50, 17, -34, 2.2, LEAF),
    )


def mazapan() -> str:
    """Draw a round of peanut marzipan on its wrapper, broken as it always is."""
    edge = "#BC8A46"
    return (
        _edged("M3 58L20 46L30 32L56 36L80 32L85 48L97 62L84 74L76 90L50 86L24 91L16 74Z", "#F6A9BE", ROSE, 0.9)
        + line("M10 59L20 60M27 84L32 77M74 84L69 77M90 62L82 60M50 83V79", "#FDE0E6", 1.6)
        + oval(50, 64, 38, 17, "#D9799A")
        + _edged("M14 46V56C14 84 86 84 86 56V46Z", "#DDB679", edge, 0.8)
        + _edged("M14 46C14 17 86 17 86 46C86 73 14 73 14 46Z", "#F5DDAC", edge, 0.8)
        + _grains(50, 45, 33, 18, 50, 0.6, "#D2A868")
        + _grains(44, 70, 18, 4, 12, 0.6, "#B98B4C")
        + moved(
            "translate(46 44) scale(1 .64)",
            flower(0, 2.4, 21, edge, edge, 8),
            flower(0, 0, 21, "#FBE9C2", edge, 8),
            ring(0, 0, 12, "#DDB679", 1.6),
        )
        + line("M84 41L76 45L77 51L68 55L68 60L62 65L64 70L62 75", "#A9742F", 1.7)
        + "".join(_edged(f"M{x} {y}l4 -2l3 3l-2 3h-4Z", "#F5DDAC", edge, 0.6) for x, y in ((68, 79), (79, 72)))
        + _grains(61, 81, 5, 3, 4, 1, "#F5DDAC")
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
            _grains(0, 0, 30, 30, 70, 0.6, WHITE),
        )

    return _plate(70, 23) + rosette(62, 36, 10, "#DC9A40") + rosette(41, 55, 0, "#EDB254")


def jamaica() -> str:
    """Draw a glass of hibiscus water with ice, lime and a flower."""
    cubes = (
        moved(
            f"translate({x} {y}) rotate({turn})",
            _edged("M-5 -5H5V5H-5Z", "#E2688A", "#E2688A", 2),
            line("M-4 2V-4H2", "#FBD0DA", 1.4),
        )
        for x, y, turn in ((38, 43, -14), (56, 47, 20), (45, 61, 38))
    )
    return (
        _lime(72, 21, 15)
        + _edged("M22 20L28 90C30 98 64 98 66 90L72 20Z", "#DCEEF0", "#6FA5B4", 1)
        + fill("M25 31L30 85C32 92 62 92 64 85L69 31Z", "#B3163F")
        + fill("M62 33L57 89Q63 88 64 85L69 31Z", "#8A0F32")
        + oval(47, 20, 25.6, 6, "#6FA5B4")
        + oval(47, 20, 24, 4.6, "#EFF8F8")
        + oval(47, 31, 22, 4.6, "#D8385F")
        + line("M43 31L35 6L24 4", MARIGOLD, 4)
        + "".join(cubes)
        + line("M30 40L33 76", "#F7B6C6", 2.2)
        + _leaf(70, 86, 172, 2, LEAF)
        + flower(75, 81, 16, "#EE4F7C", "#8A0F32", 5)
        + line("M75 81L82 72", MARIGOLD, 2)
        + dot(82.6, 71.4, 2.3, MARIGOLD)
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
        _edged(
            "M35 22Q36 -4 50 -4Q64 -4 65 22Q68 34 65 40Q61 43 58 38Q55 48 50 43Q46 36 42 41Q33 44 35 22Z",
            "#FFEFC8",
            "#D4941E",
            1.3,
        ),
        _grains(50, 19, 13, 19, 26, 1.3, "#EAD7A6"),
        _grains(51, 21, 12, 20, 41, 1.15, "#D0381E"),
        both(_edged("M49 79C36 80 26 70 24 54C32 60 42 66 49 79Z", LIME, "#5E9A3E", 0.6)),
    ) + _lime(76, 77, 13)


def arroz() -> str:
    """Draw rice pudding in a talavera bowl, with cinnamon and raisins."""
    rice = (
        moved(f"translate({x} {y}) rotate({n * 67})", line("M-1.5 0H1.5", "#E4CFA2" if n % 2 else WHITE, 2))
        for n, (x, y) in enumerate(_scatter(50, 42, 34, 11, 60))
    )
    return (
        fill("M33 82L31 91Q50 97 69 91L67 82Z", COBALT)
        + fill("M5 46C6 100 94 100 95 46Z", GLAZE)
        + fill("M86 52Q80 80 50 86.5C74 87 94 73 95 46Z", COBALT)
        + flower(50, 73, 8.4, PAPER, MARIGOLD, 8)
        + both(flower(26, 68, 6, PAPER, MARIGOLD), _leaf(33, 72, 14, 0.7, "#9CC0EE"))
        + oval(50, 46, 45, 15, "#8FB4E6")
        + fill("M10 46C16 36 30 26 50 26C70 26 84 36 90 46C86 62 14 62 10 46Z", "#D9BF8C")
        + fill("M11 46C17 36 30 27.2 50 27.2C70 27.2 83 36 89 46C84 61 16 61 11 46Z", "#FBEFD0")
        + "".join(rice)
        + _grains(47, 38, 15, 6, 60, 0.8, "#B8733A")
        + "".join(oval(x, y, 2.8, 2, "#5E2A26") for x, y in ((27, 45), (42, 51), (70, 48), (36, 35)))
        + _cinnamon(58, 42, 36, 37)
    )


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
        _edged(outline, "#E6BC7A", "#A9742F")
        + fill("M-33 3C-24 14 -10 5 0 5C10 5 26 15 35 3C33 22 10 12 0 10C-10 11 -30 21 -33 3Z", "#D2A25A")
        + line(pits, "#B5823C", 1.4)
    )
    nut = oval(0, 0, 12, 9, "#B24A2E") + line("M-7 -3Q-3 -6.4 3 -5.6", "#DE8662", 1.8)
    opened = (
        _edged(outline, "#F6E2B4", "#A9742F")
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


TREATS = (
    cafe,
    concha,
    salsa,
    atole,
    churros,
    flan,
    tamales,
    habanero,
    mazapan,
    bunuelos,
    jamaica,
    elote,
    arroz,
    cacahuates,
)


def drawings() -> dict[str, str]:
    """Return every treat's file, by its path under assets."""
    return {f"treats/{draw.__name__}.svg": document(draw()) for draw in TREATS}


def main() -> None:
    (ASSETS / "treats").mkdir(exist_ok=True)
    for name, text in drawings().items():
        (ASSETS / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
