"""Draws the stakes, which are ever hotter chiles. Each has one flame more than the last."""

from tools.portraits.svg import line, oval
from tools.treats.shapes import MAIZE, RED, STEM, at, chile, darker, flame, lighter, shaded


def _heat(flames: int) -> str:
    return "".join(flame(50 + (n - (flames - 1) / 2) * 18, 97, 0.72) for n in range(flames))


def poblano() -> str:
    """Draw a broad, dark green chile."""
    return at(50, 41, chile("#3A9456", 24, 4), line("M6 -16Q12 4 3 26", "#1E5A36", 2), turn=50, size=0.95) + _heat(1)


def jalapeno() -> str:
    """Draw a plump, bright green chile."""
    return at(50, 41, chile("#5CB038", 15, 2), line("M3 -8v9M7 2v8M0 10v8", MAIZE, 0.9), turn=-54, size=0.95) + _heat(2)


def serrano() -> str:
    """Draw two slim chiles, one of them ripening."""
    slim = ((40, 37, "#8CC43C"), (60, 43, "#F58518"))
    return "".join(at(x, y, chile(colour, 9), turn=40, size=0.86) for x, y, colour in slim) + _heat(3)


def arbol() -> str:
    """Draw three thin, red chiles."""
    thin = ((32, 38, 26), (68, 38, -34), (50, 40, -4))
    return "".join(at(x, y, chile(RED, 7), turn=turn, size=0.8) for x, y, turn in thin) + _heat(4)


def manzano() -> str:
    """Draw a yellow chile that is shaped like an apple."""
    yellow = "#FBC228"
    body = shaded("M0 -22C36 -40 44 22 12 28Q0 32 -12 28C-44 22 -36 -40 0 -22Z", yellow)
    creases = line("M-8 -16Q-15 4 -8 22M10 -16Q17 4 10 22", darker(yellow, 0.14), 2)
    shine = line("M-24 -4Q-24 -14 -17 -17", lighter(yellow, 0.7), 3)
    return at(50, 43, body, creases, shine, oval(0, -22, 9, 4, STEM), line("M0 -22Q-1 -34 9 -37", STEM, 5)) + _heat(5)
