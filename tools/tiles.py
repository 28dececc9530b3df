"""Paints the two tilesets, felt and cloth: `python -m tools.tiles`.

Each sheet is a miniature table. A map repeats its middle four tiles and may stop after any even count, so whatever
is large enough to follow across a join repeats every two tiles, or at least agrees there.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from game.core.files import ASSETS

Field = NDArray[np.float64]
Points = list[tuple[float, float]]

TILE = 120
COLUMNS = 6
SHEET = TILE * COLUMNS
PERIOD = 4 * TILE
RAIL = 60
AZULEJO = 60
BORDER = 70
THREAD = 5
FINE = 8  # supersampling of the painted motifs

CREAM, COBALT, SKY, MARIGOLD, TERRACOTTA, LEAF = "#F1E6CC", "#23478F", "#8FA6CC", "#F2B138", "#C4502F", "#2F7A55"

Y, X = np.mgrid[:SHEET, :SHEET]
# How far each pixel is from the top, left, bottom and right edges, and so which side of the frame owns it.
_DISTANCES = np.stack([Y, X, SHEET - 1 - Y, SHEET - 1 - X])
DEPTH = _DISTANCES.min(axis=0)
SIDE = _DISTANCES.argmin(axis=0)
ALONG = (np.where(SIDE % 2 == 0, X, Y) - TILE) % PERIOD
FACING = np.array([1.0, 0.45, -1.0, -0.45])[SIDE]  # how much a slope towards that edge faces the light


def rgb(colour: str) -> Field:
    return np.array(list(bytes.fromhex(colour[1:])), dtype=np.float64)


def noise(rng: np.random.Generator, across: float, down: float, width: int = PERIOD) -> Field:
    """Periodic noise of unit variance, blurred by the given radii."""
    fy, fx = np.meshgrid(np.fft.fftfreq(PERIOD), np.fft.fftfreq(width), indexing="ij")
    blur = np.exp(-2 * np.pi**2 * ((fx * across) ** 2 + (fy * down) ** 2))
    field = np.fft.ifft2(np.fft.fft2(rng.normal(size=(PERIOD, width))) * blur).real
    return np.asarray((field - field.mean()) / field.std())


def even(field: Field, radius: float) -> Field:
    """Take out everything broader than the radius: it is blotches that give a repeat away."""
    fy, fx = np.meshgrid(np.fft.fftfreq(PERIOD), np.fft.fftfreq(PERIOD), indexing="ij")
    keep = (1 - np.exp(-2 * np.pi**2 * radius**2 * (fx**2 + fy**2))) ** 2
    field = np.fft.ifft2(np.fft.fft2(field) * keep).real
    return np.asarray(field / field.std())


def spread(block: Field) -> Field:
    """Repeat the inner block over the whole sheet."""
    return np.asarray(block[(Y - TILE) % PERIOD, (X - TILE) % PERIOD])


def bump(centre: float, width: float) -> Field:
    return np.asarray(np.exp(-(((DEPTH - centre) / width) ** 2)))


def fibres(rng: np.random.Generator) -> Field:
    """A mat of short curled hairs, light and dark."""
    count = 26000
    mat = np.zeros((PERIOD * 2, PERIOD * 2))
    x, y = rng.uniform(0, PERIOD * 2, (2, count))
    heading, curl, shade = rng.uniform(0, math.tau, count), rng.normal(0, 0.07, count), rng.uniform(-0.8, 1, count)
    for _ in range(22):
        np.add.at(mat, (y.astype(int) % len(mat), x.astype(int) % len(mat)), shade)
        heading += curl
        x, y = x + np.cos(heading), y + np.sin(heading)
    return even(mat.reshape(PERIOD, 2, PERIOD, 2).mean(axis=(1, 3)), 3.5)


def grain(rng: np.random.Generator) -> Field:
    """Straight-sawn wood, a board to each side. It wanders between the places where a run may be cut."""
    wander = np.sin(np.pi * ALONG / (2 * TILE)) ** 2
    row = DEPTH % TILE + SIDE * TILE

    def streaks(length: float, width: float) -> Field:
        shared = noise(rng, length, width, PERIOD // 2)[row, ALONG % (PERIOD // 2)]
        free = noise(rng, length, width)[row, ALONG]
        return np.asarray(shared * np.sqrt(1 - wander) + free * np.sqrt(wander))

    pores = np.clip(streaks(5, 0.5) - 1.0, 0, None)
    return 0.5 * streaks(170, 1.6) + 0.5 * streaks(70, 0.7) + 0.25 * streaks(18, 0.6) - 0.8 * pores


def rail(rng: np.random.Generator) -> Field:
    """A rounded walnut rail, with a brass line let into it and a bevel down to the felt."""
    figure = np.round(grain(rng) * 5) / 5
    wood = rgb("#683A20") + figure[..., None] * np.array([13.0, 9.0, 5.0])
    depths = [0, 3, 9, 18, 40, 47, 50, 57, RAIL]
    slope = np.interp(DEPTH, depths, [1, 0.8, 0.4, 0.1, -0.08, -0.2, -0.85, -0.9, -1])
    open_to_light = np.interp(DEPTH, depths, [0.5, 0.68, 0.9, 1, 1, 0.97, 0.8, 0.68, 0.45])
    light = open_to_light * (1 + 0.3 * slope * FACING)
    mitre = np.abs(np.minimum(X, SHEET - 1 - X) - np.minimum(Y, SHEET - 1 - Y))
    light *= 1 - 0.5 * np.exp(-((mitre / 1.3) ** 2))
    light *= 1 - 0.35 * (bump(38.5, 1) + bump(43.5, 1))
    brass = np.clip(bump(41, 1.7) * 1.25, 0, 1)[..., None]
    wood = wood * (1 - brass) + rgb("#C99A4B") * brass
    varnish = 0.15 * bump(14, 6) * (0.65 + 0.35 * FACING) + 0.17 * bump(49, 1.5) * (0.6 - 0.4 * FACING)
    return np.asarray(wood * light[..., None] + varnish[..., None] * rgb("#FFD9A8"))


def felt(rng: np.random.Generator) -> Field:
    nap = spread(0.85 * fibres(rng) + 0.45 * even(noise(rng, 1.4, 1.4), 3.5))
    nap = np.round(nap * 2.5) / 2.5  # a few levels are enough, and keep the file small
    surface = rgb("#265E3C") + nap[..., None] * np.array([3.8, 5.4, 3.8])
    for distance, reach in zip(_DISTANCES, (17, 12, 8, 12), strict=True):
        gap = np.clip(distance - RAIL, 0, None)
        shadow = (0.42 * np.exp(-gap / reach) + 0.25 * np.exp(-gap / 2.5)) * np.clip(1 - gap / (TILE - RAIL), 0, 1)
        surface *= 1 - shadow[..., None]
    return np.where((DEPTH < RAIL)[..., None], rail(rng), surface)


def weave(rng: np.random.Generator) -> Field:
    """Plain-woven cotton, each thread thickening and thinning along its length."""
    y, x = np.mgrid[:PERIOD, :PERIOD]
    warp_yarn = noise(rng, 0.5, 8)[y, x // THREAD * THREAD]
    weft_yarn = noise(rng, 10, 0.5)[y // THREAD * THREAD, x]
    round_x, round_y = (np.sin(np.pi * (axis % THREAD + 0.5) / THREAD) for axis in (x, y))
    warp = round_x * (0.75 + 0.25 * round_y) * (1 + 0.17 * warp_yarn)
    weft = round_y * (0.75 + 0.25 * round_x) * (1 + 0.2 * weft_yarn)
    over = np.where((x // THREAD + y // THREAD) % 2 == 0, warp, weft)
    return even(over + 0.06 * (warp_yarn + weft_yarn) + 0.07 * noise(rng, 0.5, 0.5), 5)


class Azulejo:
    """One square of talavera, painted in units of pixels from its centre."""

    def __init__(self, ground: str) -> None:
        self._image = Image.new("RGB", (AZULEJO * FINE, AZULEJO * FINE), ground)
        self._draw = ImageDraw.Draw(self._image)

    def _fill(self, points: Points, colour: str) -> None:
        self._draw.polygon([((x + AZULEJO / 2) * FINE, (y + AZULEJO / 2) * FINE) for x, y in points], colour)

    def disc(self, at: complex, radius: float, colour: str, scallops: int = 0) -> None:
        turns = np.linspace(0, math.tau, 240)
        rim = at + np.exp(1j * turns) * radius * (1 - 0.16 * (1 - np.abs(np.cos(turns * scallops / 2))))
        self._fill([(point.real, point.imag) for point in rim], colour)

    def petal(self, root: complex, degrees: float, length: float, width: float, colour: str) -> None:
        """A stroke of a loaded brush: fine at the root and full near the tip."""
        t = np.linspace(0, 1, 40)
        spine = t * length
        half = 1j * width / 2 * np.sin(np.pi * t**1.5) ** 0.75
        rim = root + np.concatenate([spine + half, (spine - half)[::-1]]) * np.exp(1j * math.radians(degrees))
        self._fill([(point.real, point.imag) for point in rim], colour)

    def corners(self) -> None:
        """Quarter rosettes, which the neighbouring squares complete."""
        for corner in (30 + 30j, 30 - 30j, -30 + 30j, -30 - 30j):
            self.disc(corner, 17, COBALT, scallops=12)
            self.disc(corner, 9.5, CREAM)
            self.disc(corner, 7, MARIGOLD)

    def pixels(self) -> Field:
        bled = self._image.filter(ImageFilter.GaussianBlur(FINE * 0.25))
        return np.asarray(bled.reduce(FINE), dtype=np.float64)


def marigold_square() -> Field:
    square = Azulejo(CREAM)
    square.corners()
    for angle in range(0, 360, 90):
        square.petal(0, angle, 28, 8, COBALT)
    square.disc(0, 18.5, COBALT, scallops=8)
    square.disc(0, 16, MARIGOLD, scallops=8)
    for angle in range(0, 360, 45):
        square.petal(0, angle, 12.5, 3, TERRACOTTA)
    square.disc(0, 5.5, CREAM)
    square.disc(0, 3.8, COBALT)
    return square.pixels()


def cobalt_square() -> Field:
    square = Azulejo(CREAM)
    square.corners()
    for angle in range(0, 360, 90):
        square.petal(0, angle + 45, 21, 7.5, LEAF)
        square.petal(0, angle, 27, 13, COBALT)
        square.petal(0, angle, 20, 4.5, SKY)
    square.disc(0, 7, CREAM)
    square.disc(0, 5, TERRACOTTA)
    return square.pixels()


def corner_square() -> Field:
    square = Azulejo(COBALT)
    square.corners()
    for angle in range(0, 360, 45):
        square.petal(0, angle, 24 if angle % 90 else 27, 11, CREAM)
        square.petal(0, angle, 19, 3.5, SKY)
    square.disc(0, 9.5, COBALT)
    square.disc(0, 7.5, MARIGOLD, scallops=8)
    return square.pixels()


def talavera() -> Field:
    """The whole sheet in alternating squares, of which the cloth keeps the outer ring."""
    squares, corner = (marigold_square(), cobalt_square()), corner_square()
    count = SHEET // AZULEJO
    ends = (0, count - 1)
    rows = [
        np.hstack(
            [corner if row in ends and column in ends else squares[(row + column) % 2] for column in range(count)]
        )
        for row in range(count)
    ]
    joint = np.minimum(np.minimum(X % AZULEJO, ~X % AZULEJO), np.minimum(Y % AZULEJO, ~Y % AZULEJO))
    return np.asarray(np.vstack(rows) * (1 - 0.2 * np.exp(-joint / 0.9))[..., None])


def cloth(rng: np.random.Generator) -> Field:
    threads = np.round(spread(weave(rng)) * 2.5)[..., None] / 2.5
    surface = rgb("#6C2822") + threads * np.array([7.0, 3.6, 2.8])
    for distance in _DISTANCES:
        gap = np.clip(distance - BORDER, 0, None)
        surface *= (1 - 0.3 * np.exp(-gap / 6) * np.clip(1 - gap / 30, 0, 1))[..., None]
    border = talavera() * np.array([0.95, 0.92, 0.86])  # warmed and dimmed, so that the cards stay the brightest thing
    border[DEPTH >= AZULEJO] = rgb("#1B3670")
    border[DEPTH >= AZULEJO + 6] = rgb("#DC9E34")
    return np.asarray(np.where((DEPTH < BORDER)[..., None], border * (1 + 0.025 * threads), surface))


def tileset(name: str) -> str:
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<tileset version="1.10" name="{name}" tilewidth="{TILE}" tileheight="{TILE}"'
        f' tilecount="{COLUMNS**2}" columns="{COLUMNS}">\n'
        f' <image source="{name}.png" width="{SHEET}" height="{SHEET}"/>\n'
        "</tileset>\n"
    )


def main() -> None:
    folder = ASSETS / "tables"
    folder.mkdir(parents=True, exist_ok=True)
    painters: dict[str, Callable[[np.random.Generator], Field]] = {"felt": felt, "cloth": cloth}
    for name, paint in painters.items():
        pixels = np.clip(np.round(paint(np.random.default_rng(1))), 0, 255).astype(np.uint8)
        Image.fromarray(pixels).save(folder / f"{name}.png", optimize=True)
        (folder / f"{name}.tsx").write_text(tileset(name), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
