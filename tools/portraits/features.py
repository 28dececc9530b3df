"""The parts of a person that every portrait shares.

pygame's SVG loader has no clip paths, so every garment ends on the circle's own arc.
"""

import math
from dataclasses import dataclass

from tools.portraits.svg import INK, PAPER, both, dot, fill, line, moved, oval

MOUTH = "#6B2420"
TONGUE = "#E2706A"


@dataclass(frozen=True)
class Skin:
    """Holds the colours of one complexion."""

    base: str
    shade: str
    line: str
    blush: str


def rim(x: float) -> str:
    """Return the point of the circle's lower half at x."""
    return f"{x} {50 + math.sqrt(2500 - (x - 50) ** 2):.2f}"


def hem(start: float, end: float) -> str:
    """Return a line to the circle at `start`, and along it to `end`, which closes the path."""
    return f"L{rim(start)}A50 50 0 0 {int(end < start)} {rim(end)}Z"


def shoulders(colour: str, edge: float = 16) -> str:
    far = 100 - edge
    return fill(f"M{rim(edge)}Q{edge + 6} 78 40 74H60Q{far - 6} 78 {rim(far)}" + hem(far, edge), colour)


def neck(skin: Skin, half: float, neckline: str) -> str:
    """Draw the neck, and the chin's shadow on it. The neckline runs from the left shoulder to the right."""
    left, right = 50 - half, 50 + half
    return fill(f"M{left} 60V71Q{left} 74 {neckline}Q{right} 74 {right} 71V60Z", skin.base) + fill(
        f"M{left} 60V69Q50 78 {right} 72V60Z", skin.shade
    )


def head(*parts: str, tilt: float = 0) -> str:
    """Place a head on its neck, a little large, to be known at 30 pixels."""
    return moved(f"translate(50 68) rotate({tilt}) scale(1.08) translate(-50 -68)", *parts)


def face(skin: Skin, jaw: float, chin: float = 69) -> str:
    """Draw the ears, face, cheeks and nose. `jaw` runs from about 6 (fine) to 13 (square)."""
    right = f"C68 {52 + jaw * 0.7:.1f} {50 + jaw} {chin} 50 {chin}"
    left = f"C{50 - jaw} {chin} 32 {52 + jaw * 0.7:.1f} 32 48"
    return (
        both(oval(31.6, 49.5, 3.2, 4.4, skin.base), line("M30.4 48Q31.8 48.4 31.6 51.4", skin.shade, 1.2))
        + fill(f"M32 48V42C32 18 68 18 68 42V48{right}{left}Z", skin.base)
        + fill(f"M62 28Q68 33 68 42V48{right}C59 {chin - 2} 65 58 65 48Q65.5 36 62 28Z", skin.shade, 0.55)
        + both(oval(38.6, 54.4, 3.7, 2.6, skin.blush))
        + fill("M51 45Q51.6 50 53.4 53.4Q54 56 50 56.2Q52 53 51 45Z", skin.shade)
        + line("M46.9 54.4Q50 57.4 53.1 54.4", skin.line, 1.05)
    )


def eyes(lashes: bool = False, smiling: bool = False) -> str:
    lower = 48.5 if smiling else 49.6
    eye = (
        fill(f"M38.4 47.4C40 43.9 44.4 43.9 45.8 47.6C44 {lower} 40.4 {lower} 38.4 47.4Z", PAPER)
        + oval(42.3, 46.7 if smiling else 46.9, 2.1, 1.8 if smiling else 2.1, INK)
        + line("M38.3 47.3C40 43.9 44.4 43.9 45.8 47.4", INK, 1.15)
        + (fill("M39.6 45.2Q38 46 36.3 45.2Q37 47.4 38.8 47.6Z", INK) if lashes else "")
    )
    return both(eye) + dot(43, 46.2, 0.55, PAPER) + dot(58.4, 46.2, 0.55, PAPER)


def lips(colour: str, teeth: bool = False) -> str:
    if teeth:
        return fill("M43 59.2Q47.5 58.4 50 59.2Q52.5 58.4 57 59.2C55 66.4 45 66.4 43 59.2Z", colour) + fill(
            "M44.7 60Q50 60.9 55.3 60C53.5 63.4 46.5 63.4 44.7 60Z", PAPER
        )
    return fill("M44 59.8Q48 58.8 50 59.7Q52 58.8 56 59.8C54 65 46 65 44 59.8Z", colour) + line(
        "M43.7 59.6Q50 63 56.3 59.6", MOUTH, 0.85
    )


def laugh_lines(skin: Skin) -> str:
    return both(line("M44.4 55.2Q41.6 57 41.2 60.2M39.6 50.6Q42 51.5 44.4 50.6", skin.shade, 0.9))


def grin() -> str:
    return fill("M42.6 59.2Q50 60.8 57.4 58.8C55.6 67 44.8 67 42.6 59.2Z", MOUTH) + fill(
        "M43.9 60.1Q50 61.4 56.1 59.8L55 62.2Q50 63.8 45 62.4Z", PAPER
    )
