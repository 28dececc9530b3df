"""The Spanish pack's frame and its number cards."""

from tools.cards import emblems
from tools.cards.ornaments import BLADE, bloom, knot
from tools.cards.palette import BUCKSKIN, BUTTER, COBALT, LEAF, LIME, OCHRE, RED, ROSA, TAN
from tools.cards.svg import Point, card, flat, line, mirrored, moved, number, place, row, two_headed

# La pinta: the breaks in the frame tell the suit from a card's top edge alone.
BREAKS = {"D": 0, "H": 1, "S": 2, "C": 3}
_FRAME_INKS = {"D": OCHRE, "H": RED, "S": COBALT, "C": LEAF}
_FRAME_LEFT, _FRAME_RIGHT, _GAP = 68, 238, 15

LEFT, MIDDLE, RIGHT = 94, 125, 156


def _pairs(*heights: float) -> list[Point]:
    return [(x, y) for y in heights for x in (LEFT, RIGHT)]


# The scale of the emblem, and where each one goes.
Layout = tuple[float, list[Point]]

_COINS: dict[str, Layout] = {
    "2": (1.08, [(MIDDLE, 103), (MIDDLE, 247)]),
    "3": (0.88, [(160, 76), (MIDDLE, 175), (90, 274)]),
    "4": (0.6, _pairs(66, 284)),
    "5": (0.6, [*_pairs(66, 284), (MIDDLE, 175)]),
    "6": (0.6, _pairs(66, 175, 284)),
    "7": (0.6, [*_pairs(60, 200, 286), (MIDDLE, 130)]),
}
_CUPS: dict[str, Layout] = {
    "2": (1.25, [(MIDDLE, 100), (MIDDLE, 252)]),
    "3": (0.94, [(170, 74), (MIDDLE, 175), (80, 276)]),
    "4": (0.8, _pairs(74, 278)),
    "5": (0.8, [*_pairs(74, 278), (MIDDLE, 176)]),
    "6": (0.8, _pairs(74, 176, 278)),
    "7": (0.8, [*_pairs(74, 278), *row((63, 176), (187, 176), 3)]),
}


def framed(suit: str, art: str) -> str:
    """A card with the suit's frame, which stops short of the two indexes."""
    breaks = BREAKS[suit]
    dash = (_FRAME_RIGHT - _FRAME_LEFT - breaks * _GAP) / (breaks + 1)
    starts = [_FRAME_LEFT + step * (dash + _GAP) for step in range(breaks + 1)]
    top = "".join(f"M{number(x)} 12h{number(dash)}" for x in starts[:-1])
    corner = f"M{number(starts[-1])} 12H231Q238 12 238 19V226"
    return card(two_headed(line(top + corner, 2.8, _FRAME_INKS[suit])) + art)


def _sprig() -> str:
    """Fills the bare middle of a four. It is kept slight so that nobody counts it."""
    leaves = "".join(moved(BLADE, 10, 0, size, turn) for size, turn in [(1.2, 90), (0.8, 45), (0.8, 135)])
    return place(mirrored(flat(leaves, LIME)) + bloom(ROSA, BUTTER), MIDDLE, 175)


def _long(suit: str, order: int, length: float) -> str:
    """A sword or a cudgel. The cudgels are of pale and dark wood by turns."""
    girth = 1.3 if length > 200 else 0.9
    if suit == "S":
        return place(emblems.sword(length / girth), scale=girth)
    return place(emblems.cudgel(length / girth, BUCKSKIN if order % 2 else TAN), scale=girth)


def _long_emblems(count: int, suit: str) -> str:
    if count == 2:
        return place(_long(suit, 0, 280), 96, 175, flip=True) + place(
            _long(suit, 1, 280), 154, 175, turn=180 * (suit == "S")
        )
    if count == 3:
        lean = 205 if suit == "S" else 25
        crossed = place(_long(suit, 1, 220), turn=lean, flip=True)
        return place(mirrored(crossed) + _long(suit, 0, 296) + knot(), MIDDLE, 175)
    across = (LEFT + 2, RIGHT - 2) if count < 6 else (83, MIDDLE, 167)
    length = 126 if count % 2 else 144
    upper = "".join(place(_long(suit, order, length), x, 24 + length / 2) for order, x in enumerate(across))
    return two_headed(upper) + (place(_long(suit, 1, 150), MIDDLE, 175, turn=90) if count % 2 else "")


def number_card(rank: str, suit: str) -> str:
    if suit in "SC":
        return framed(suit, _long_emblems(int(rank), suit))
    scale, points = (_COINS if suit == "D" else _CUPS)[rank]
    emblem = (emblems.coin if suit == "D" else emblems.cup)(2 / scale)
    return framed(suit, "".join(place(emblem, x, y, scale) for x, y in points) + (_sprig() if rank == "4" else ""))
