"""The four French suit signs, each 100 units high about the origin."""

from tools.cards.palette import SUIT_INK
from tools.cards.svg import flat, moved

OUTLINES = {
    "C": "M0 -50C19 -50 29 -29 17 -12C35 -19 49 -7 49 9C49 35 15 41 4 19C5 34 10 44 20 50L-20 50C-10 44 -5 34 -4 19"
    "C-15 41 -49 35 -49 9C-49 -7 -35 -19 -17 -12C-29 -29 -19 -50 0 -50Z",
    "D": "M0 -50Q18 -22 41 0Q18 22 0 50Q-18 22 -41 0Q-18 -22 0 -50Z",
    "H": "M0 -25C5 -54 47 -55 47 -19C47 7 16 24 0 49C-16 24 -47 7 -47 -19C-47 -55 -5 -54 0 -25Z",
    "S": "M0 -50C14 -28 45 -13 45 11C45 36 14 40 4 21C5 35 10 44 20 50L-20 50C-10 44 -5 35 -4 21"
    "C-14 40 -45 36 -45 11C-45 -13 -14 -28 0 -50Z",
}


def pip(suit: str, x: float, y: float, height: float, turn: float = 0, ink: str | None = None) -> str:
    return flat(moved(OUTLINES[suit], x, y, height / 100, turn), ink or SUIT_INK[suit])
