"""The three backs. Each looks the same either way up, and has one big shape that still reads when tiny."""

from tools.cards.ornaments import BLADE, DROP, spray
from tools.cards.palette import BUTTER, COBALT, GOLD, LEAF, PAPER, PINE, ROSA, SKY, TERRACOTTA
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
