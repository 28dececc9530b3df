"""Faces, hair and beards. A head looks a little to the right, from an origin between its eyes, and is 46 wide."""

from tools.cards.palette import BLUSH, INK, RED, WHITE
from tools.cards.svg import dots, flat, line, oval, shape

_MAN = "M-21 -25H22C24 -12 24 0 23 9C22 21 15 31 4 31C-8 31 -20 22 -21 6Z"
_WOMAN = "M-20 -25H21C24 -12 24 0 22 9C20 19 12 29 4 29C-6 29 -19 20 -20 6Z"
_NOSE = "M6 -4C6 2 8 6 10 9.5Q8 12.5 3.5 11.5"
_WHITES = "M-14 0Q-8 -7 -1.5 0Q-8 4.6 -14 0ZM10 0Q15 -6.6 20.5 -0.4Q15 4.4 10 0Z"
_LIDS = "M-15.5 0Q-8 -7.5 -1 0.4Q-8 -4 -15.5 0ZM9.5 0.4Q15 -7.2 21.5 -0.4Q15 -3.8 9.5 0.4Z"
_PUPILS = dots([(-6.6, -0.6), (15.6, -0.6)], 3)
_CHEEKS = oval(-10, 10.5, 5.6, 4.4) + oval(18, 10.5, 3.6, 4.2)

BEARDS = {
    "pointed": (
        "M-22 2C-18 13 -12 16 -6 16H14C19 16 22 10 24 3C28 26 19 44 5 58C-12 46 -26 28 -22 2Z",
        "M-14 25Q-11 37 -3 45M5 32V48M18 26Q17 35 12 43",
    ),
    "forked": (
        "M-22 2C-18 13 -12 16 -6 16H14C19 16 22 10 24 3C29 24 24 42 17 55Q8 51 4 42Q0 51 -10 55C-19 42 -26 24 -22 2Z",
        "M-15 26Q-14 37 -9 45M4 32V42M19 27Q19 36 16 45",
    ),
    "curly": (
        "M-22 2C-18 13 -12 16 -6 16H14C19 16 22 10 24 3Q30 14 26 22Q30 33 21 37Q21 48 10 46Q3 54 -4 46"
        "Q-16 48 -16 37Q-27 34 -23 22Q-27 13 -22 2Z",
        "M-15 25Q-15 32 -9 31M-6 35Q-4 42 1 39M8 39Q13 41 14 35M16 30Q21 30 20 25",
    ),
    "spade": (
        "M-22 2C-18 13 -12 16 -6 16H14C19 16 22 10 24 3C27 18 26 34 23 45Q3 56 -18 45C-23 32 -24 18 -22 2Z",
        "M-14 27L-11 42M-3 32L-2 45M7 32V45M17 28L16 42",
    ),
}
_MOUSTACHE = "M5 14C-1 9 -7 19 -16 14C-14 25 0 24 5 18.5C10 24 22 24 24 14C17 19 11 9 5 14Z"


def _features(outline: str, skin: str) -> str:
    return (
        shape(outline, skin)
        + flat(_CHEEKS, BLUSH, 0.45)
        + flat(_WHITES, WHITE)
        + flat(_PUPILS, INK)
        + shape(_LIDS, INK, 0.7)
        + line(_NOSE, 1.5)
    )


def youth(skin: str) -> str:
    brows = line("M-15 -8.5Q-9 -12 -2 -9.5M10 -9.5Q15 -12 20 -9", 2.2)
    return _features(_MAN, skin) + brows + flat("M0 21Q5 26 10 21Z", BLUSH) + line("M-3 18Q5 22.5 12 17.5", 1.6)


def lady(skin: str) -> str:
    brows = line("M-15 -8Q-9 -13 -2 -9M10 -9Q15 -12.5 20 -8.5M-14 -1L-17.5 -3", 1.5)
    lips = flat("M-3 17.5Q2 14.5 5 16.3Q8 14.5 11.5 17.5Q9 23 4.5 23Q0 23 -3 17.5Z", RED)
    return _features(_WOMAN, skin) + brows + lips + line("M-3 17.5Q5 20.5 11.5 17.5", 0.9)


def elder(skin: str, hair: str, beard: str, strands: str) -> str:
    outline, combing = BEARDS[beard]
    brows = "M-17 -7Q-10 -14 -1 -10L-1.5 -7.5Q-9 -10 -17 -7ZM9 -10Q16 -14 22 -7.5Q16 -10 9.5 -7.5Z"
    return (
        _features(_MAN, skin)
        + shape(brows, hair, 1)
        + shape(outline, hair)
        + line(combing, 1.3, strands)
        + shape("M-2 20H12Q10 27 5 27Q0 27 -2 20Z", BLUSH, 1.2)
        + shape(_MOUSTACHE, hair, 1.5)
    )


def jester(skin: str) -> str:
    brows = line("M-16 -9Q-10 -16 -3 -11M10 -11Q16 -16 21 -9", 2)
    grin = shape("M-8 15Q5 19 16 14.5Q13 26 4.5 26Q-5 26 -8 15Z", INK, 1.4)
    return _features(_MAN, skin) + brows + grin + flat("M-6.5 16.3Q5 19.8 14.7 16L13 20Q4 23 -4.5 20Z", WHITE)


def thin_moustache(hair: str) -> str:
    return shape("M5 14.5C0 12 -5 17 -11 13C-9 20 1 19 5 16.5C9 19 18 19 20 12.5C15 17 10 12 5 14.5Z", hair, 0.9)


def mane(hair: str, strands: str) -> str:
    """A king's hair, rolled at the ends. It goes behind the face."""
    fall = "M-23 -24C-32 -12 -28 2 -35 12C-43 24 -33 35 -22 30H22C33 35 41 24 34 12C28 2 32 -12 24 -24Z"
    return shape(fall, hair) + line("M-25 -8C-24 6 -34 16 -32 22Q-30 26 -26 23M27 0C28 10 33 16 32 22", 1.3, strands)


def bob(hair: str, strands: str) -> str:
    """A page's hair. It goes behind the face."""
    fall = "M-22 -24C-32 -14 -30 0 -33 10C-36 22 -24 26 -14 21H16C27 25 33 19 30 9C28 0 31 -14 23 -24Z"
    return shape(fall, hair) + line("M-25 -6C-24 4 -29 11 -27 16Q-24 19 -21 17", 1.3, strands)


def fringe(hair: str) -> str:
    return shape("M-24 -24H24L25 -12Q17 -13 12 -19Q0 -11 -15 -14Q-16 -2 -21 6Q-27 -8 -24 -24Z", hair, 1.6)


def crop(hair: str, skin: str) -> str:
    """Short hair and an ear. It goes over the face."""
    short = "M-26 -24H24L25 -13Q8 -19 -13 -15Q-17 -8 -17 5L-21 6 -22 16Q-33 2 -26 -24Z"
    return shape(short, hair, 1.6) + shape("M-20 0C-27 -6 -30 8 -20 11", skin, 1.6)


def parting(hair: str, strands: str) -> str:
    """A queen's hair, drawn back from the middle. It goes over the face."""
    sweep = "M5 -21C0 -12 -12 -14 -19 -4L-19 12C-35 4 -32 -35 1 -35C32 -35 33 0 22 10L23 -5C19 -14 9 -13 5 -21Z"
    return shape(sweep, hair) + line("M-1 -24C-8 -18 -20 -20 -24 -4M11 -24Q22 -20 25 -11", 1.2, strands)


def tresses(hair: str, strands: str) -> str:
    """Long loose hair. It goes behind the shoulders."""
    fall = "M-25 -20C-38 -6 -30 8 -39 20C-47 32 -38 40 -42 54H42C38 40 46 32 38 20C30 8 38 -6 26 -20Z"
    return shape(fall, hair) + line(
        "M-28 6C-27 20 -38 26 -33 42M-20 26Q-27 34 -24 44M28 8C28 20 37 26 32 42", 1.3, strands
    )
