"""Paints the tilesets, one for each choice of table: `python -m tools.tiles`.

Each sheet is a miniature table. A map repeats its middle four tiles and may stop after any even count, so whatever
is large enough to follow across a join repeats every two tiles, or at least agrees there.
"""

import math
from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from game.core.files import ASSETS
from scenes.engine.shapes import from_elements
from tools.portraits.svg import dot, fill, flower, line, moved, oval, sparkle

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


def _over(ground: Field, art: str, strength: float | Field = 1, light: float | Field = 1) -> Field:
    """Lay SVG elements, measured in the sheet's pixels, over the ground."""
    data = pygame.image.tobytes(from_elements(art, (SHEET, SHEET)), "RGBA")
    pixels = np.frombuffer(data, np.uint8).reshape(SHEET, SHEET, 4).astype(np.float64)
    cover = pixels[..., 3:] / 255 * strength
    return np.asarray(ground * (1 - cover) + pixels[..., :3] * light * cover)


def _at(x: float, y: float, art: str, turn: float = 0, scale: float = 1) -> str:
    return moved(f"translate({x} {y}) rotate({turn}) scale({scale})", art)


def _repeated(art: str) -> str:
    """Repeat art that is drawn for the inner block over the whole sheet."""
    return "".join(_at(TILE + x * PERIOD, TILE + y * PERIOD, art) for x in (-1, 0, 1) for y in (-1, 0, 1))


def _round_the_edge(corner: str, motifs: Sequence[str]) -> str:
    """Set the motifs in turn along each side, two to a tile, with their feet towards the middle."""
    slots = range(1, SHEET // AZULEJO - 1)
    side = _at(31, 31, corner) + "".join(_at(30 + AZULEJO * n, 31, motifs[n % len(motifs)]) for n in slots)
    return "".join(moved(f"rotate({turn} {SHEET / 2} {SHEET / 2})", side) for turn in range(0, 360, 90))


def _bordered(surface: Field, border: Field, piping: str, edge: str) -> Field:
    """Sew a border round the surface, with two cords between them."""
    for distance in _DISTANCES:
        gap = np.clip(distance - BORDER, 0, None)
        surface = surface * (1 - 0.3 * np.exp(-gap / 6) * np.clip(1 - gap / 30, 0, 1))[..., None]
    border = np.where((DEPTH >= BORDER - 8)[..., None], rgb(piping), border)
    border = np.where((DEPTH >= BORDER - 3)[..., None], rgb(edge), border)
    return np.where((DEPTH < BORDER)[..., None], border * 0.93, surface)


def _threads(rng: np.random.Generator) -> Field:
    return np.asarray(np.round(spread(weave(rng)) * 1.5)[..., None] / 1.5)


def _plain(colour: str) -> Field:
    return np.ones((SHEET, SHEET, 1)) * rgb(colour)


def _leaf(turn: float, length: float, colour: str) -> str:
    return _at(0, 0, fill("M0 0Q12 -9 30 0Q12 9 0 0Z", colour), turn, length / 30)


def _rose(petals: str, shade: str, heart: str) -> str:
    """Draw a printed rose with its leaves, about 70 across."""
    leaves = "".join(_leaf(turn, 38, "#4FA560") for turn in (20, 55, 195, 235))
    return (
        leaves
        + flower(0, 0, 22, petals, shade)
        + flower(0, 0, 15.5, shade, shade, 5)
        + _at(0, 0, flower(0, 0, 12, petals, heart, 5), 36)
    )


def hule(_rng: np.random.Generator) -> Field:
    """Paint a teal oilcloth, whose roses are bright on the border and only a shadow under the cards."""
    roses = (_rose("#F58FB0", "#D6407E", MARIGOLD), _rose(MARIGOLD, "#DE7A26", TERRACOTTA))
    daisy = _leaf(45, 26, "#4FA560") + _leaf(225, 26, "#4FA560") + flower(0, 0, 15, CREAM, MARIGOLD, 8)
    faint = _rose("#2E8388", "#14545A", "#14545A").replace("#4FA560", "#2A8068")
    block = ""
    for column in range(4):
        for row in range(4):
            x = TILE * column
            y = TILE * row
            if column % 2 and row % 2:
                block += _at(x, y, faint, 37 * column + 71 * row, 1.8)
            elif column % 2 == row % 2:
                block += flower(x, y, 22, "#2E8388", "#14545A", 8)
            else:
                block += dot(x, y, 5, "#2E8388")
    surface = _over(_plain("#14545A"), _repeated(block), 0.42)
    motifs = (_at(0, 0, roses[0], 0, 0.95), daisy, _at(0, 0, roses[1], 0, 0.95), daisy)
    edge = _round_the_edge(flower(0, 0, 24, CREAM, MARIGOLD, 8), motifs)
    return _bordered(surface, _over(_plain("#B8282E"), edge), CREAM, "#0E3E44")


def _bird(colour: str, wing: str) -> str:
    tail = "".join(_at(-9, 5, _leaf(turn, 23, colour)) for turn in (165, 195, 225))
    body = fill("M-12 2Q2 2 7 -8C8 -22 22 -21 22 -13L29 -10L21 -7C24 14 0 22 -12 8Z", colour)
    return (
        tail
        + body
        + _at(7, 6, _leaf(236, 33, wing))
        + line("M3 14L1 24M9 13L11 24", colour, 2.6)
        + dot(16, -13, 1.8, CREAM)
    )


def _deer(colour: str, antlers: str) -> str:
    body = fill("M-21 3Q-20 -5 -10 -4H6L10 -14Q15 -18 19 -13L27 -8L26 -5L18 -5Q18 12 8 12H-14Q-21 11 -21 3Z", colour)
    legs = line("M-17 8L-23 16L-22 25M-11 10L-10 25M7 10L5 25M13 7L21 12L19 20M-19 0L-25 -7", colour, 3.8)
    spots = "".join(dot(x, 3, 1.9, CREAM) for x in (-12, -4, 4))
    return line("M13 -15L4 -25M9 -20L1 -18M15 -15L20 -26M17 -20L24 -21", antlers, 2.6) + body + legs + spots


def _sprig(petals: str, heart: str) -> str:
    leaves = "".join(_at(0, 24, _leaf(turn, 29, LEAF)) for turn in (-20, -160))
    return (
        leaves
        + line("M0 24V0", LEAF, 3)
        + _at(0, -7, "".join(_leaf(turn, 21, petals) for turn in range(0, 360, 45)))
        + dot(0, -7, 5.5, heart)
    )


def tenango(rng: np.random.Generator) -> Field:
    """Paint a mulberry cloth whose calico border is embroidered with birds, deer and flowers."""
    pink = "#D6286E"
    orange = "#E8701A"
    blue = "#1C74C0"
    violet = "#7A3AA8"
    motifs = (
        *(_bird(blue, orange), _sprig(pink, MARIGOLD), _deer(orange, violet), _sprig(violet, MARIGOLD)),
        *(_bird(pink, "#13948C"), _sprig(orange, blue), _deer("#13948C", pink), _sprig("#D22F2A", MARIGOLD)),
    )
    art = _round_the_edge(flower(0, 0, 25, pink, pink, 10) + flower(0, 0, 15, MARIGOLD, blue, 8), motifs)
    threads = _threads(rng)
    calico = _over(rgb(CREAM) * (1 + 0.02 * threads), _at(1, 1.5, art), 0.35, 0)
    stitches = 1 + 0.13 * np.sin(math.tau * (X + Y) / 6)[..., None]
    surface = rgb("#5C2046") + threads * np.array([5.0, 2.6, 4.0])
    running = (np.abs(DEPTH - BORDER - 9) < 1.5) & (ALONG % 20 >= 4) & (ALONG % 20 < 16)
    surface[running] = rgb("#B5688E")
    return _bordered(surface, _over(calico, art, light=stitches), "#13948C", MARIGOLD)


def rebozo(rng: np.random.Generator) -> Field:
    """Paint a shawl in quiet stripes of violet and tie-dyed flecks, edged with bright woven bands."""
    threads = _threads(rng)
    row = (Y - TILE) % (2 * TILE)
    from_middle = np.abs(row // THREAD * THREAD + THREAD / 2 - TILE)
    surface = _plain("#3C2A5A")
    for reach, colour in ((70, "#52385A"), (65, "#3C2A5A"), (55, "#502A5C"), (40, "#303660"), (30, "#35244F")):
        surface[from_middle < reach] = rgb(colour)
    # The flecks are dyed into the warp, and each thread slips a little.
    slip = rng.integers(-2, 3, 2 * TILE // THREAD)[row // THREAD]
    lozenge = np.abs((X + slip) % 80 - 40) + 1.5 * from_middle
    surface[(lozenge < 32) & (lozenge > 14)] = rgb("#483666")
    surface = surface + threads * np.array([3.6, 2.8, 4.6])
    border = _plain("#2A1A2E")
    for depth, colour in (
        (4, "#D6407E"),
        (9, MARIGOLD),
        (13, "#1F6E78"),
        (49, MARIGOLD),
        (53, "#D6407E"),
        (58, "#2A1A2E"),
    ):
        border[depth <= DEPTH] = rgb(colour)
    diamond = np.abs((ALONG // 2 * 2 + 1 + 20) % 40 - 20) + np.abs(DEPTH // 2 * 2 - 30)
    for reach, colour in ((18, CREAM), (13, "#C4302F"), (6, MARIGOLD)):
        border[diamond < reach] = rgb(colour)
    corner = np.maximum(np.minimum(X, SHEET - 1 - X), np.minimum(Y, SHEET - 1 - Y)) < AZULEJO
    border[corner & (DEPTH >= 13) & (DEPTH < 49)] = rgb("#1F6E78")
    border = _over(border, _round_the_edge(flower(1, 1, 16, CREAM, "#C4302F", 8), [""]))
    return _bordered(surface, border * (1 + 0.06 * threads), "#2A1A2E", "#C98F3A")


def noche(rng: np.random.Generator) -> Field:
    """Paint a night-blue velvet with small stars, and a border of golden moons."""
    gold = "#E8BE62"
    night = "#0E1738"
    nap = np.round(spread(fibres(rng)) * 1.5)[..., None] / 1.5
    places: list[complex] = []
    for x, y in rng.uniform(0, PERIOD, (400, 2)):
        is_clear_of_joins = all(10 < along % (2 * TILE) < 2 * TILE - 10 for along in (x, y))
        if is_clear_of_joins and all(abs(complex(x, y) - other) > 78 for other in places):
            places.append(complex(x, y))
    stars = "".join(
        dot(at.real, at.imag, rng.uniform(1.4, 2.8), "#B4C6F0") if n % 6 else sparkle(at.real, at.imag, 9, gold)
        for n, at in enumerate(places)
    )
    surface = _over(rgb("#192A5A") + nap * np.array([1.6, 2.2, 3.6]), _repeated(stars), 0.5)
    moon = fill("M7 -18A19.3 19.3 0 1 0 17 9A16 16 0 0 1 7 -18Z", gold)
    star = sparkle(0, 0, 16, CREAM) + dot(-25, 0, 2.4, gold) + dot(25, 0, 2.4, gold)
    full = oval(0, 0, 12, 12, gold) + "".join(_at(0, 0, line("M17 0H22", gold, 3), turn) for turn in range(0, 360, 30))
    border = _over(_plain(night), _round_the_edge(full, (moon, star)))
    border[(DEPTH >= 2) & (DEPTH < 5)] = rgb("#9C7C3C")
    return _bordered(surface, border, gold, night)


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
    for paint in (felt, cloth, hule, tenango, rebozo, noche):
        name = paint.__name__
        pixels = np.clip(np.round(paint(np.random.default_rng(1))), 0, 255).astype(np.uint8)
        Image.fromarray(pixels).save(folder / f"{name}.png", optimize=True)
        (folder / f"{name}.tsx").write_text(tileset(name), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
