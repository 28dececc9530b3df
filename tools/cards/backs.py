"""The backs. Each looks the same either way up, and has one big shape that still reads when tiny."""

from tools.cards.ornaments import BLADE, DROP, marigold, spray
from tools.cards.palette import (
    BUTTER,
    COBALT,
    GOLD,
    INK,
    LEAF,
    LIME,
    OCHRE,
    PAPER,
    PETAL,
    PINE,
    PLUM,
    RED,
    ROSA,
    SKY,
    TERRACOTTA,
    WINE,
)
from tools.cards.svg import (
    HEIGHT,
    WIDTH,
    box,
    card,
    dots,
    flat,
    line,
    lozenges,
    mirrored,
    moved,
    oval,
    place,
    polygon,
    ring,
    row,
    scallops,
    shape,
    star,
    whorl,
)


def _back(ground: str, art: str) -> str:
    return card(flat(box(13, 13, 224, 324, 8), ground) + place(art, WIDTH / 2, HEIGHT / 2))


def _both_ends(art: str) -> str:
    return art + place(art, turn=180)


def talavera() -> str:
    """A Puebla tile: a glazed rosette, with plumes at the ends and quarter flowers in the corners."""
    rosette = (
        flat(scallops(16, 74, 16), PAPER)
        + flat(whorl(moved(DROP, 0, -38, 1.3), 16), COBALT)
        + flat(dots(ring(16, 88, 11.25), 3.2), SKY)
        + flat(scallops(8, 37, 16), COBALT)
        + flat(whorl(moved(BLADE, 0, -9, 1.25), 8), PAPER)
        + flat(oval(0, 0, 14), GOLD)
        + flat(oval(0, 0, 6), TERRACOTTA)
    )
    plume = flat(spray(DROP, 0, -92, [(1.65, 0), (1.35, 38), (1.1, 76)]), PAPER) + flat(oval(0, -92, 5), GOLD)
    corner = (
        flat("M103 -153H79Q79 -129 103 -129Z", GOLD)
        + flat("".join(moved(moved(DROP, 0, -24), 103, -153, 1.2, turn) for turn in (193, 214, 236, 257)), SKY)
        + flat(moved(BLADE, 90, -62, 1.1, -8) + moved(BLADE, 84, -64, 0.9, -58), PAPER)
    )
    return _back(
        COBALT, _both_ends(plume + mirrored(corner)) + line(box(-103, -153, 206, 306, 3), 2.6, PAPER) + rosette
    )


def papel() -> str:
    """Cut tissue paper: a rosa sheet with a scalloped edge, laid on terracotta."""
    across, down = "a9.6 9.6 0 0 1 19 0", "a9.6 9.6 0 0 1 0 19"
    left, up = "a9.6 9.6 0 0 1 -19 0", "a9.6 9.6 0 0 1 0 -19"
    sheet = f"M-95 -142.5{across * 10}{down * 15}{left * 10}{up * 15}Z"
    eyelets = row((-85.5, -143), (85.5, -143), 10) + row((95.5, -133), (95.5, 133), 15)
    lattice = [(x * 15, y * 15) for y in range(-8, -2) for x in range(-5, 6) if (x + y) % 2 and x * x + y * y > 34]
    cuts = flat(dots(eyelets, 3.2) + lozenges(lattice, 7.5, 9.5), PAPER)
    flower = (
        flat(scallops(12, 68, 20), TERRACOTTA)
        + line(scallops(12, 68, 20), 3, PAPER)
        + flat(whorl(moved(BLADE, 0, -31, 1.25), 12) + dots(ring(12, 68), 4.5) + dots(ring(12, 58, 15), 2.6), PAPER)
        + flat(whorl(moved(BLADE, 0, -9, 0.95), 6) + oval(0, 0, 6), GOLD)
    )
    return _back(TERRACOTTA, flat(sheet, ROSA) + _both_ends(cuts) + flower)


def agave() -> str:
    """An agave under the stars, and its reflection."""
    leaf = "M0 0C-13 -28 -12 -62 0 -100C12 -62 13 -28 0 0Z"
    lit_half = "M0 0L0 -100C12 -62 13 -28 0 0Z"
    plant = ""
    for size, turn in [(0.92, 78), (1.02, 58), (1.1, 38), (1.16, 19), (1.22, 0)]:
        one = shape(moved(leaf, 0, -4, size, turn), LEAF, 2, GOLD) + flat(moved(lit_half, 0, -4, size, turn), GOLD)
        plant += mirrored(one) if turn else one
    stars = mirrored(flat(moved(star(4, 13, 3.6), 78, -127) + dots([(50, -136), (86, -98), (22, -138)], 2.2), GOLD))
    frame = line(box(-103, -153, 206, 306, 3), 2.6, GOLD)
    heart = shape(oval(0, 0, 22), PINE, 2.6, GOLD) + flat(star(8, 17, 7.5), BUTTER)
    return _back(PINE, frame + _both_ends(plant + stars) + heart)


def sarape() -> str:
    """Draw a Saltillo blanket: bands that shade into each other, behind a stepped diamond."""
    bands = [
        *((RED, 22), (INK, 4), (PINE, 6), (LEAF, 6), (LIME, 6), (BUTTER, 4), (GOLD, 6), (TERRACOTTA, 6), (INK, 4)),
        *((ROSA, 20), (INK, 4), (COBALT, 7), (SKY, 6), (PAPER, 4), (SKY, 6), (COBALT, 7), (INK, 4)),
        *((GOLD, 6), (TERRACOTTA, 6), (RED, 10)),
    ]
    stripes = ""
    reach = sum(depth for _, depth in bands)
    # From the outside in, each over the last, so that no ground shows between them.
    for colour, depth in reversed(bands):
        stripes += flat(box(-112, -reach, 224, 2 * reach, 0), colour)
        reach -= depth
    fringe = line("".join(f"M{x} -145V-156" for x in range(-104, 105, 8)), 2.6, PAPER)

    def diamond(steps: int) -> str:
        quarter = [(9 * (step + 0.5), -13 * (steps - step - rise - 0.5)) for step in range(steps) for rise in (0, 1)][
            :-1
        ]
        half = quarter + [(x, -y) for x, y in reversed(quarter)]
        return polygon(half + [(-x, y) for x, y in reversed(half)])

    layers = ((9, INK), (8, PAPER), (7, COBALT), (5, GOLD), (4, RED), (2, PAPER))
    return _back(WINE, stripes + _both_ends(fringe) + "".join(flat(diamond(steps), ink) for steps, ink in layers))


def sol() -> str:
    """Draw a sun of straight and flaming rays, with a quarter sun in each corner."""
    flame = "M-11 -50C-20 -68 2 -74 -3 -98C16 -80 4 -68 11 -50Z"
    sun = (
        flat(whorl("M-4 -50L0 -94L4 -50Z", 24, 7.5), TERRACOTTA)
        + flat(whorl(flame, 8, 22.5), OCHRE)
        + flat(whorl("M-14 -50L0 -99L14 -50Z", 8), GOLD)
        + flat(whorl("M0 -50L0 -99L14 -50Z", 8), BUTTER)
        + shape(oval(0, 0, 54), GOLD, 4, WINE)
        + flat(dots(ring(24, 45), 2.8), WINE)
        + flat(oval(0, 0, 37), TERRACOTTA)
        + flat(star(12, 34, 21), BUTTER)
        + shape(oval(0, 0, 13), GOLD, 3, TERRACOTTA)
    )
    corner = flat("M103 -153H81Q81 -131 103 -131Z", GOLD) + flat(
        "".join(moved("M-4 -26L0 -46L4 -26Z", 103, -153, 1, turn) for turn in (193, 214, 236, 257)), BUTTER
    )
    stars = flat(moved(star(4, 17, 5), 0, -127) + dots([(-30, -127), (30, -127)], 3), GOLD)
    return _back(WINE, _both_ends(mirrored(corner) + stars) + line(box(-103, -153, 206, 306, 3), 2.6, GOLD) + sun)


def monarca() -> str:
    """Draw two monarch butterflies, either side of a marigold."""
    orange = "#F08A24"
    wing = (
        flat("M2 0C30 -6 62 2 64 22C64 44 44 58 28 54C14 50 5 28 2 0Z", INK)
        + flat("M7 5C28 1 53 6 54 22C54 38 42 47 30 44C19 41 10 26 7 5Z", GOLD)
        + line("M7 5L53 28M7 5L40 45M20 21L25 43M24 14L52 14", 2)
        + flat("M2 -4C14 -34 56 -60 88 -58C100 -54 86 -20 70 0C50 8 20 6 2 4Z", INK)
        + flat("M8 -4C18 -26 42 -43 60 -47C60 -36 66 -30 74 -26Q70 -14 63 -6C46 0 24 0 8 -1Z", orange)
        + line("M8 -3L63 -35M30 -16L70 -19M20 -9L62 -7", 2)
        + flat(moved(BLADE, 67, -42, 0.62, 60) + moved(BLADE, 70, -35, 0.5, 72), BUTTER)
        + flat(dots([(87, -50), (85, -39), (81, -28), (77, -18), (72, -8), (70, -52), (58, 14), (59, 25)], 2), PAPER)
        + flat(dots([(55, 36), (47, 45), (36, 50), (25, 48)], 2), PAPER)
        + line("M1 -20Q5 -38 15 -44", 2)
        + flat(oval(15, -44, 2.6), INK)
    )
    body = flat(oval(0, 10, 5, 27), INK) + flat(oval(0, -18, 6), INK) + flat(dots([(0, -8), (0, -1)], 1.5), PAPER)
    butterfly = place(mirrored(wing) + body, 0, -80)
    leaves = place(flat(spray(BLADE, 0, -14, [(2, 0), (1.3, 32)]), PINE) + flat(oval(0, -82, 4.5), PAPER), turn=90)
    frame = line(box(-103, -153, 206, 306, 3), 2.6, PAPER)
    return _back("#3FA0A0", frame + _both_ends(butterfly + leaves) + place(marigold(), scale=1.15))


def colibri() -> str:
    """Draw two hummingbirds that circle one flower."""
    teal = "#35B596"
    quill = "M0 0C-5 -8 -5 -19 1 -25C4 -18 3 -8 0 0Z"
    feathers = [(1.5, 88), (1.9, 74), (2.35, 60), (2.8, 46), (3.2, 32)]
    wing = "".join(
        shape(moved(quill, 0, 2, size, turn), (BUTTER, GOLD)[n % 2], 1.4, PLUM)
        for n, (size, turn) in enumerate(feathers)
    ) + flat("M-8 6C-8 -8 0 -22 10 -24C8 -16 20 -16 16 -8C24 -4 20 8 8 10Z", teal)
    bird = (
        "".join(shape(moved(quill, 0, -4, size, turn), SKY, 1.4, PLUM) for size, turn in ((2.4, 14), (2.6, 0)))
        + "".join(shape(moved(quill, 30, 26, 2.1, turn), LIME, 1.6, PLUM) for turn in (116, 152, 134))
        + flat("M-38 -6C-38 -26 -12 -28 -4 -14C16 -10 34 10 42 38C14 36 -24 28 -32 6Z", teal)
        + flat("M-30 10C-14 4 14 22 36 37C10 36 -20 30 -30 10Z", PAPER)
        + flat("M-37 -2C-26 -4 -16 2 -13 12Q-20 19 -27 16Q-34 8 -37 -2Z", ROSA)
        + wing
        + flat("M-37 -11Q-58 -4 -76 12Q-56 1 -36 -3Z", BUTTER)
        + flat(oval(-25, -11, 3.6), INK)
        + flat(oval(-26, -12, 1.2), PAPER)
    )
    blossom = (
        flat(whorl(moved(DROP, 0, -2, 1.15), 6), ROSA)
        + flat(whorl(moved(BLADE, 0, -4, 0.7), 6), PETAL)
        + flat(oval(0, 0, 6), GOLD)
    )
    sprig = place(flat(whorl(moved(BLADE, 0, -22, 1.1), 3, 30), LIME) + blossom, -68, -118, 0.62)
    frame = line(box(-103, -153, 206, 306, 3), 2.6, GOLD)
    specks = flat(dots([(-86, -70), (-30, -138), (86, -136), (-58, -76)], 2.6), GOLD)
    return _back(PLUM, frame + _both_ends(place(bird, 10, -70, 1.04, -8) + sprig + specks) + blossom)
