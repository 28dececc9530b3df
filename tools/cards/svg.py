"""The small part of SVG that pygame's renderer understands, as functions that return markup."""

import math
import re
from collections.abc import Iterable

from tools.cards.palette import INK, PAPER

WIDTH, HEIGHT = 250, 350
CORNER = 17
OUTLINE = 2.0

Point = tuple[float, float]


def number(value: float) -> str:
    # Adding zero turns -0.0 into 0.0, so that every platform writes the same file.
    return f"{round(value, 2) + 0.0:g}"


def flat(path: str, fill: str, opacity: float = 1) -> str:
    """A shape with no outline. Where it overlaps itself it leaves a hole."""
    faded = f' opacity="{opacity}"' if opacity < 1 else ""
    return f'<path d="{path}" fill="{fill}"{faded}/>'


def shape(path: str, fill: str, width: float = OUTLINE, ink: str = INK) -> str:
    return f'<path d="{path}" fill="{fill}" stroke="{ink}" stroke-width="{number(width)}"/>'


def line(path: str, width: float = 1.4, ink: str = INK) -> str:
    return shape(path, "none", width, ink)


def cord(path: str, fill: str, width: float, outline: float = OUTLINE) -> str:
    """A thick line with an outline: a staff, a strap or a braid."""
    return line(path, width + 2 * outline) + line(path, width, fill)


def oval(x: float, y: float, across: float, down: float | None = None) -> str:
    radii = f"{number(across)} {number(down or across)}"
    span = number(2 * across)
    return f"M{number(x - across)} {number(y)}a{radii} 0 1 0 {span} 0a{radii} 0 1 0 -{span} 0Z"


def dots(points: Iterable[Point], radius: float) -> str:
    return "".join(oval(x, y, radius) for x, y in points)


def polygon(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{number(x)} {number(y)}" for x, y in points) + "Z"


def lozenges(points: Iterable[Point], across: float, down: float) -> str:
    return "".join(polygon([(x, y - down), (x + across, y), (x, y + down), (x - across, y)]) for x, y in points)


def box(x: float, y: float, width: float, height: float, radius: float) -> str:
    arc = f"a{radius} {radius} 0 0 1"
    across, down = number(width - 2 * radius), number(height - 2 * radius)
    return (
        f"M{number(x + radius)} {number(y)}h{across}{arc} {radius} {radius}v{down}{arc} -{radius} {radius}"
        f"h-{across}{arc} -{radius} -{radius}v-{down}{arc} {radius} -{radius}Z"
    )


def polar(radius: float, degrees: float) -> Point:
    """Clockwise from straight up."""
    return radius * math.sin(math.radians(degrees)), -radius * math.cos(math.radians(degrees))


def ring(count: int, radius: float, start: float = 0) -> list[Point]:
    return [polar(radius, start + 360 * step / count) for step in range(count)]


def row(start: Point, end: Point, count: int) -> list[Point]:
    (x, y), (to_x, to_y) = start, end
    return [(x + (to_x - x) * step / (count - 1), y + (to_y - y) * step / (count - 1)) for step in range(count)]


def star(count: int, outer: float, inner: float) -> str:
    return polygon(polar(inner if step % 2 else outer, 180 * step / count) for step in range(2 * count))


def scallops(count: int, radius: float, bulge: float) -> str:
    """A round flower's edge."""
    first, *rest = (f"{number(x)} {number(y)}" for x, y in ring(count, radius, 180 / count))
    return f"M{first}" + "".join(f"A{bulge} {bulge} 0 0 1 {point}" for point in [*rest, first]) + "Z"


def moved(path: str, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> str:
    """Moves a path of absolute M, L, C and Q steps. Many copies in one path draw much faster than many paths."""
    cos, sin = scale * math.cos(math.radians(turn)), scale * math.sin(math.radians(turn))

    def move(pair: re.Match[str]) -> str:
        across, down = float(pair[1]), float(pair[2])
        return f"{number(x + across * cos - down * sin)} {number(y + across * sin + down * cos)}"

    return re.sub(r"(-?[\d.]+) (-?[\d.]+)", move, path)


def stretched(path: str, factor: float) -> str:
    """Lengthens such a path from top to bottom, which unlike a transform leaves its outline even."""
    return re.sub(r"(-?[\d.]+) (-?[\d.]+)", lambda pair: f"{pair[1]} {number(float(pair[2]) * factor)}", path)


def whorl(path: str, count: int, start: float = 0) -> str:
    """Copies of a petal around the origin."""
    return "".join(moved(path, turn=start + 360 * step / count) for step in range(count))


def place(art: str, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0, flip: bool = False) -> str:
    steps = [f"translate({number(x)} {number(y)})"]
    if turn:
        steps.append(f"rotate({number(turn)})")
    if scale != 1 or flip:
        steps.append(f"scale({number(-scale if flip else scale)} {number(scale)})")
    return f'<g transform="{" ".join(steps)}">{art}</g>'


def mirrored(art: str) -> str:
    """The art and its reflection in the line x = 0."""
    return art + place(art, flip=True)


def two_headed(art: str) -> str:
    """The art, and the art turned about the middle of the card."""
    return art + place(art, WIDTH, HEIGHT, turn=180)


def document(art: str, view: str) -> str:
    style = 'stroke-linejoin="round" stroke-linecap="round" fill-rule="evenodd"'
    text = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}"><g {style}>{art}</g></svg>'
    return text.replace("><", ">\n<") + "\n"


def card(art: str) -> str:
    return document(flat(box(0, 0, WIDTH, HEIGHT, CORNER), PAPER) + art, f"0 0 {WIDTH} {HEIGHT}")
