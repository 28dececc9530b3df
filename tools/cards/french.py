"""Lays out the French pack."""

from tools.cards.pips import pip
from tools.cards.svg import HEIGHT, Point, card

LEFT, MIDDLE, RIGHT = 88, 125, 162


def _pairs(*heights: float) -> list[Point]:
    return [(x, y) for y in heights for x in (LEFT, RIGHT)]


def _singles(*heights: float) -> list[Point]:
    return [(MIDDLE, y) for y in heights]


LAYOUTS = {
    "2": _singles(78, 272),
    "3": _singles(72, 175, 278),
    "4": _pairs(72, 278),
    "5": _pairs(72, 278) + _singles(175),
    "6": _pairs(68, 175, 282),
    "7": _pairs(64, 175, 286) + _singles(119),
    "8": _pairs(64, 175, 286) + _singles(119, 231),
    "9": _pairs(54, 130, 220, 296) + _singles(175),
    "T": _pairs(50, 140, 210, 300) + _singles(95, 255),
}
PIP_HEIGHTS = {"2": 72, "3": 72, "4": 60, "5": 60, "6": 60, "7": 57, "8": 57, "9": 50, "T": 49}


def number_card(rank: str, suit: str) -> str:
    return card("".join(pip(suit, x, y, PIP_HEIGHTS[rank], 180 * (y > HEIGHT / 2)) for x, y in LAYOUTS[rank]))
