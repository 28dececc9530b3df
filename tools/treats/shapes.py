"""The colours, dishes and ingredients that the pictures share, in a square of 100."""

import math
from collections.abc import Iterator

from tools.portraits.svg import (
    COBALT,
    PAPER,
    both,
    dot,
    fill,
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
GREEN = "#4FA844"
STEM = "#4E9434"
RED = "#D8321F"
PINK = "#E8488A"
MAIZE = "#F8DC8E"
CRUST = "#DE9A44"
CHEESE = "#FDE79A"
MEAT = "#9A4A26"
BEAN = "#6E3420"
WOOD = "#D2995A"


def edged(path: str, colour: str, edge: str, width: float = 1.2) -> str:
    return line(path, edge, 2 * width) + fill(path, colour)


def scatter(x: float, y: float, across: float, down: float, count: int) -> Iterator[tuple[float, float]]:
    """Yield points spread evenly over an oval, as a sunflower's seeds are."""
    for n in range(count):
        reach = math.sqrt((n + 0.5) / count)
        yield round(x + across * reach * math.cos(n * 2.4), 2), round(y + down * reach * math.sin(n * 2.4), 2)


def grains(x: float, y: float, across: float, down: float, count: int, size: float, colour: str) -> str:
    return "".join(dot(*point, size, colour) for point in scatter(x, y, across, down, count))


def plate(y: float, down: float = 17, colour: str = GLAZE) -> str:
    turns = [math.tau * n / 22 for n in range(22)]
    return (
        oval(50, y + 3, 46, down, COBALT if colour == GLAZE else DARK_CLAY)
        + oval(50, y, 48, down, colour)
        + "".join(oval(50 + 44 * math.cos(turn), y + (down - 2.3) * math.sin(turn), 1.5, 0.9, PAPER) for turn in turns)
        + oval(50, y, 40, down - 4.6, "#F6ECD6")
    )


def steam(x: float, y: float) -> str:
    return line(f"M{x} {y}c-6 -6 6 -9 0 -17", "#C9AE92", 2.8)


def cinnamon(x: float, y: float, turn: float, length: float) -> str:
    return moved(
        f"translate({x} {y}) rotate({turn})",
        fill(f"M-3.6 0V{-length}H3.6V0Q0 2 -3.6 0Z", CINNAMON),
        line(f"M.6 -1V{-length}", "#6A3414", 1),
        line(f"M-2 -2V{1 - length}", "#BC7840", 1),
        oval(0, -length, 3.6, 1.7, "#C98A4E"),
        oval(0, -length, 1.8, 0.7, "#6A3414"),
    )


def leaf(x: float, y: float, turn: float, size: float, colour: str) -> str:
    return moved(f"translate({x} {y}) rotate({turn}) scale({size})", fill("M0 0Q5 -4.4 12 0Q5 4.4 0 0Z", colour))


def lime(x: float, y: float, radius: float) -> str:
    spokes = (moved(f"rotate({turn})", line("M-8 0H8", "#F1F6CF", 0.9)) for turn in range(0, 180, 45))
    slice_ = dot(0, 0, 10, "#4E9434") + dot(0, 0, 8.8, "#F1F6CF") + dot(0, 0, 7.7, "#B4D662")
    return moved(f"translate({x} {y}) scale({radius / 10})", slice_, *spokes)


def darker(colour: str, amount: float = 0.22) -> str:
    return _mixed(colour, "#3A1208", amount)


def lighter(colour: str, amount: float = 0.4) -> str:
    return _mixed(colour, WHITE, amount)


def _mixed(colour: str, other: str, amount: float) -> str:
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (theirs - own) * amount) for own, theirs in channels).hex().upper()


def at(x: float, y: float, *parts: str, turn: float = 0, size: float = 1, flat: float = 1) -> str:
    """Place parts that were drawn about the origin. With `flat` under 1, they lie on the table."""
    return moved(f"translate({x:g} {y:g}) scale({size:g} {size * flat:g}) rotate({turn:g})", *parts)


def around(count: int, *parts: str) -> str:
    """Repeat parts evenly about the origin."""
    return "".join(moved(f"rotate({360 * n / count:g})", *parts) for n in range(count))


def strewn(x: float, y: float, across: float, down: float, count: int, *pieces: str, spin: float = 67) -> str:
    """Spread pieces over an oval, taking each in turn, with the nearer ones in front."""
    points = sorted(enumerate(scatter(x, y, across, down, count)), key=lambda each: each[1][1])
    return "".join(at(*point, pieces[n % len(pieces)], turn=n * spin % 360) for n, point in points)


def shaded(path: str, colour: str) -> str:
    """Draw a shape that surrounds the origin, as if it were round and lit from the upper left."""
    return edged(path, darker(colour), darker(colour), 0.5) + at(-1.1, -1.3, fill(path, colour), size=0.9)


def ball(x: float, y: float, radius: float, colour: str) -> str:
    shine = line("M-6 -2Q-5 -5.4 -2 -6.2", lighter(colour, 0.6), 1.5)
    return at(x, y, dot(0, 0, 10, darker(colour)), dot(-0.9, -0.9, 8.7, colour), shine, size=radius / 10)


def cube(colour: str, size: float = 2) -> str:
    return at(0, 0, edged("M-.7 -.6H.7L.6 .7H-.7Z", colour, colour, 0.25), size=size)


def chunk(colour: str, size: float = 1) -> str:
    """Draw a piece of meat, or of anything else that is roughly cut."""
    outline = edged("M-6 -3L-1 -5.4L6 -3.4L6.4 2.6L1 5.4L-5.6 3.4Z", colour, darker(colour, 0.35), 0.7)
    return at(0, 0, outline, line("M-3.6 -1.6L0 -2.8M-2 1.6L3.4 -.2", lighter(colour, 0.3), 1.2), size=size)


def garnish(x: float, y: float, across: float, down: float, count: int) -> str:
    """Sprinkle chopped onion and coriander."""
    return strewn(x, y, across, down, count, cube(WHITE, 1.7), leaf(-2, 0, 0, 0.5, GREEN))


def sprig(x: float, y: float, size: float = 1) -> str:
    return "".join(leaf(x, y, turn, size, GREEN) for turn in (-160, -95, -30))


def drizzle(x: float, y: float, across: float, down: float, colour: str = WHITE, width: float = 2) -> str:
    step = across / 3
    bends = f"q{step / 2:.1f} {-2 * down:g} {step:.1f} 0" + f"t{step:.1f} 0" * 5
    return line(f"M{x - across:g} {y:g}{bends}", colour, width)


def radish(x: float, y: float, radius: float) -> str:
    return at(x, y, dot(0, 0, 10, "#DC2F5A"), dot(0, -0.6, 7.8, WHITE), ring(0, 0, 3.4, "#F6D5DA", 1), size=radius / 10)


def disc(x: float, y: float, across: float, down: float, colour: str, thick: float = 2) -> str:
    """Draw a round, flat thing that lies on the table."""
    edge = darker(colour)
    side = fill(f"M{x - across:g} {y:g}h{2 * across:g}v{thick:g}h{-2 * across:g}Z", edge)
    top = oval(x, y, across, down, edge) + oval(x, y, across - 0.9, down - 0.7, colour)
    return oval(x, y + thick, across, down, edge) + side + top


def toasted(x: float, y: float, across: float, down: float, count: int = 12, colour: str = "#CF9A4A") -> str:
    """Draw the spots that a griddle leaves."""
    return strewn(x, y, across, down, count, oval(0, 0, 2.6, 1.3, colour), dot(0, 0, 1, colour), spin=0)


def slab(x: float, y: float, across: float, thick: float, colour: str) -> str:
    """Draw a block that is seen from one corner, given the middle of its top."""
    down = across / 2
    left = f"M{-across} 0L0 {down}v{thick}L{-across} {thick}Z"
    right = f"M{across} 0L0 {down}v{thick}L{across} {thick}Z"
    top = f"M{-across} 0L0 {-down}L{across} 0L0 {down}Z"
    faces = fill(left, darker(colour, 0.08)) + fill(right, darker(colour, 0.2)) + fill(top, lighter(colour, 0.12))
    return at(x, y, line(left + right + top, darker(colour, 0.3), 1.8), faces)


def board(y: float, down: float = 22) -> str:
    return disc(50, y, 47, down, WOOD, 5) + at(50, y, ring(0, 0, 41, darker(WOOD, 0.14), 1.4), flat=down / 47)


def bowl(colour: str, contents: str, trim: str = PAPER) -> str:
    """Draw a deep bowl, filled to a height of 46."""
    return (
        fill("M33 82L31 91Q50 97 69 91L67 82Z", darker(colour, 0.3))
        + fill("M4 44C5 101 95 101 96 44Z", colour)
        + fill("M86 52Q80 80 50 86.7C74 87 95 73 96 44Z", darker(colour))
        + line("M14 64Q50 84 86 64", trim, 1.8)
        + "".join(dot(50 + n * 8, 80 - n * n * 0.75, 1.6, trim) for n in range(-3, 4))
        + oval(50, 44, 46, 22, lighter(colour, 0.25))
        + oval(50, 44, 42, 18.6, darker(colour, 0.35))
        + oval(50, 46, 40.6, 16.6, contents)
    )


def casserole(colour: str, contents: str) -> str:
    """Draw a wide, shallow pot with two handles, filled to a height of 52."""
    return (
        both(line("M14 46C-1 42 0 64 14 62", darker(colour, 0.12), 5))
        + fill("M9 52L14 74C22 94 78 94 86 74L91 52Z", colour)
        + fill("M80 60Q78 82 56 88.8Q80 87 86 74L91 52Z", darker(colour))
        + line("M19 74l5 6l6 -3l6 6l7 -4l7 5l7 -5l7 4l6 -6l6 3l5 -6", lighter(colour, 0.7), 1.5)
        + oval(50, 51, 42, 23, lighter(colour, 0.22))
        + oval(50, 51, 37.6, 19.4, darker(colour, 0.4))
        + oval(50, 53, 36.4, 17.4, contents)
    )


def cup(colour: str, top: float = 44, across: float = 28) -> str:
    """Draw a cup that narrows toward its foot. What is heaped in it is drawn first."""
    left, right, foot = 50 - across, 50 + across, across * 0.7
    body = f"M{left} {top}Q50 {top + 13} {right} {top}L{50 + foot:g} 91Q50 101 {50 - foot:g} 91Z"
    shade = f"M{right - 10} {top + 4}L{right} {top}L{50 + foot:g} 91Q{43 + foot:g} 94.4 {40 + foot:g} 95Z"
    rim = f"M{left} {top}Q50 {top + 13} {right} {top}"
    edge = darker(colour, 0.3)
    return (
        edged(body, colour, edge, 0.8)
        + fill(shade, darker(colour, 0.12))
        + line(rim, edge, 5)
        + line(rim, lighter(colour), 3.4)
    )


def chile(colour: str, width: float = 13, bend: float = 10) -> str:
    """Draw a chile that hangs from its stem, 90 long, about the origin."""
    shoulder = f"M0 -27C{width * 1.3:g} -32 {width * 1.25:g} -8 {width * 0.9:g} 8"
    body = f"{shoulder}Q{width * 0.5:g} 32 {-bend} 45Q{-width * 0.7:g} 26 {-width:g} 4"
    body += f"C{-width * 1.15:g} -14 {-width * 1.2:g} -32 0 -27Z"
    cap = min(width * 0.85, 11)
    return (
        edged(body, darker(colour, 0.2), darker(colour, 0.2), 0.7)
        + moved(f"translate({-width * 0.14:g} -.6) scale(.82 .96)", fill(body, colour))
        + line(f"M{-width * 0.55:g} -17Q{-width * 0.7:g} -6 {-width * 0.5:g} 8", lighter(colour, 0.55), 1 + width / 8)
        + line("M0 -28Q-1 -41 9 -43", STEM, 2.4 + width / 7)
        + fill(f"M{-cap:g} -24Q0 -38 {cap:g} -24L{cap / 2:g} -25L0 -21L{-cap / 2:g} -25Z", STEM)
    )


def flame(x: float, y: float, size: float, turn: float = 0) -> str:
    """Draw a flame that rises from a point."""
    tongue = "M0 0C-12 0 -13 -12 -8 -19Q-7 -14 -4 -14Q-6 -24 2 -31Q2 -23 7 -18C14 -10 11 0 0 0Z"
    return at(x, y, fill(tongue, "#F0641E"), at(0, -1, fill(tongue, "#FBC63C"), size=0.6), size=size, turn=turn)


def coin(x: float, y: float, radius: float) -> str:
    sign = line("M3 -3C-5 -7 -5 -.6 0 0S5 7 -3 3M0 -6V6", "#A86A10", 1.4)
    return at(x, y, dot(0, 0, 10, "#C98A1A"), dot(0, 0, 8.5, "#FBD04A"), sign, size=radius / 10)


def taco(x: float, y: float, turn: float, size: float = 1, meat: str = MEAT, maize: str = MAIZE) -> str:
    """Draw a folded tortilla from the side, with its filling showing along the top."""
    edge = darker(maize, 0.3)
    arc = [(-34, 4), (-29, -8), (-20, -17), (-8, -22), (5, -22), (17, -18), (27, -9)]
    filling = "".join(at(*point, chunk(meat, 1.15), turn=n * 50) for n, point in enumerate(arc))
    herbs = "".join(garnish(across, down - 2, 5, 4, 3) + sprig(across + 4, down, 0.6) for across, down in arc[1:])
    return at(
        x,
        y,
        edged("M-38 18C-50 -36 30 -42 32 14Z", darker(maize, 0.1), edge, 0.8),
        filling,
        herbs,
        edged("M-34 20C-32 -27 38 -27 40 16Q4 22 -34 20Z", maize, edge, 0.8),
        toasted(3, 5, 24, 11),
        turn=turn,
        size=size,
    )
