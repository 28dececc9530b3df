"""Hands. Each reaches to the right from a wrist on the left."""

from tools.cards.svg import line, shape


def fist(skin: str) -> str:
    """Closed round an upright staff that passes through the origin."""
    palm = "M-15 -2Q-11 -9 -5 -11L4 -9V10H-5Q-11 10 -15 8Z"
    fingers = "M-2 -8H7Q11.5 -6 9 -3Q12.5 -0.5 9 2Q12 5 8 7Q10 11.5 5 11.5H-2Q-5 9 -3 7Q-6 4 -3 2Q-6 -1 -3 -3Z"
    thumb = "M-10 -7Q-6 -14 3 -13Q8 -11 4 -7.5Q-2 -7 -5 -4"
    return (
        shape(palm, skin, 1.6) + shape(fingers, skin, 1.5) + line("M0 -3H9M-1 2H9M-1 7H8", 1) + shape(thumb, skin, 1.5)
    )


def resting(skin: str) -> str:
    """Laid flat on the chest or the hip, with the wrist at the origin."""
    back = "M0 -5Q5 -7 9 -12Q14 -15 14 -11L11 -6.5 23 -7Q27 -5 24 -3Q29 -1 25 1.2Q28 4 23 5Q24 8.5 19 8.5H9Q4 8 0 5Z"
    return shape(back, skin, 1.5) + line("M15 -2.7L24 -3M15 1.2H25M14 5H23", 1)


def offering(skin: str) -> str:
    """Palm up, under something round whose lowest point is the origin."""
    palm = "M-15 12Q-17 2 -17 -7Q-14 -12 -11 -6L-8 0Q3 2 14 -6Q19 -8 18 -3Q12 9 1 11L-5 17Z"
    return shape(palm, skin, 1.6) + line("M2 5Q10 3 16 -3", 1)
