"""The flat shapes that portraits and treats are drawn with, as SVG markup in a square of 100."""

import math

PAPER = "#FBF4E4"
INK = "#2B1D18"
TERRACOTTA = "#C4502F"
MARIGOLD = "#F2B138"
COBALT = "#23478F"
LEAF = "#2F7A55"
ROSE = "#C8406B"
TEAL = "#4FA8A4"


def fill(path: str, colour: str, opacity: float = 1) -> str:
    return f'<path d="{path}" fill="{colour}"' + (f' opacity="{opacity}"' if opacity < 1 else "") + "/>\n"


def line(path: str, colour: str, width: float = 1) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"'
        ' stroke-linecap="round" stroke-linejoin="round"/>\n'
    )


def oval(x: float, y: float, across: float, down: float, colour: str) -> str:
    return f'<ellipse cx="{x:.2f}" cy="{y:.2f}" rx="{across:.2f}" ry="{down:.2f}" fill="{colour}"/>\n'


def dot(x: float, y: float, radius: float, colour: str) -> str:
    return oval(x, y, radius, radius, colour)


def ring(x: float, y: float, radius: float, colour: str, width: float) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="none" stroke="{colour}" stroke-width="{width}"/>\n'


def moved(transform: str, *parts: str) -> str:
    return f'<g transform="{transform}">\n{"".join(parts)}</g>\n'


def both(*parts: str) -> str:
    """Return the parts, and their mirror image."""
    return "".join(parts) + moved("matrix(-1 0 0 1 100 0)", *parts)


def flower(x: float, y: float, radius: float, petals: str, heart: str, count: int = 6) -> str:
    turns = [math.tau * (petal + 0.25) / count for petal in range(count)]
    size = radius * 2.2 / count
    reach = radius - size
    rim = "".join(dot(x + reach * math.cos(turn), y + reach * math.sin(turn), size, petals) for turn in turns)
    return rim + dot(x, y, reach, petals) + dot(x, y, radius * 0.32, heart)


def sparkle(x: float, y: float, size: float, colour: str) -> str:
    return moved(
        f"translate({x} {y}) scale({size})", fill("M0 -1Q.2 -.2 1 0Q.2 .2 0 1Q-.2 .2 -1 0Q-.2 -.2 0 -1Z", colour)
    )


def document(body: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" width="100" height="100">\n{body}</svg>\n'
