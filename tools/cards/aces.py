"""The showpiece aces of both packs, each drawn about the middle of the card."""

from tools.cards import emblems, headwear
from tools.cards.ornaments import BLADE, DROP, knot, ribbon, spray, wreath
from tools.cards.palette import (
    BLUSH,
    BROWN,
    BUTTER,
    COBALT,
    CORN,
    GOLD,
    INK,
    LEAF,
    LIME,
    NAVY,
    OCHRE,
    PAPER,
    RED,
    WHITE,
    WINE,
)
from tools.cards.pips import pip
from tools.cards.spanish import framed
from tools.cards.svg import (
    HEIGHT,
    WIDTH,
    box,
    card,
    cord,
    dots,
    flat,
    line,
    lozenges,
    mirrored,
    moved,
    oval,
    place,
    polar,
    ring,
    row,
    shape,
    star,
    whorl,
)

# The line inlaid just inside each sign's edge. The club has petals in its lobes instead.
_INLAYS = {
    "D": "M0 -42Q15 -19 34.5 0Q15 19 0 42Q-15 19 -34.5 0Q-15 -19 0 -42Z",
    "H": "M0 -13C4 -47 42 -52 42 -19C42 4 15 20 0 41C-15 20 -42 4 -42 -19C-42 -52 -4 -47 0 -13Z",
    "S": "M0 -42C14 -23 40 -10 40 11C40 33 12 34 0 12C-12 34 -40 33 -40 11C-40 -10 -14 -23 0 -42Z",
}


def french_ace(suit: str) -> str:
    size = {"C": 1.3, "D": 1.5, "H": 1.28, "S": 1.36}[suit]
    if suit == "C":
        lobes = "".join(moved(DROP, *polar(16, turn), 1.2, turn) for turn in (0, 107, -107))
        inlay = flat(lobes, PAPER) + flat(whorl(moved(BLADE, 0, -5, 0.42), 6) + oval(0, 0, 3.4), GOLD)
    else:
        flower = flat(whorl(moved(DROP, 0, -6, 0.8), 4, 45), PAPER)
        flower += flat(whorl(moved(BLADE, 0, -7, 0.66), 4) + oval(0, 0, 4.5), GOLD)
        inlay = line(moved(_INLAYS[suit], scale=size), 1.8, PAPER) + place(flower, 0, {"D": 0, "H": 9, "S": -2}[suit])
    rays = flat(star(24, 90, 76), CORN) + line(oval(0, 0, 72), 1.6, GOLD)
    plume = flat(spray(BLADE, 0, -94, [(1.5, 0), (1.1, 42), (0.85, 80)]), GOLD)
    art = (
        rays
        + plume
        + place(plume, turn=180)
        + place(pip(suit, 0, 0, 100 * size) + inlay, 0, 7 if suit == "H" else 0, 0.92)
    )
    return card(place(art, WIDTH / 2, HEIGHT / 2))


def _sun_coin() -> str:
    face = (
        flat(dots([(-17, 8), (17, 8)], 6), BLUSH, 0.55)
        + flat(dots([(-11, -4), (11, -4)], 3.2), INK)
        + line("M-18 -10Q-12 -16 -5 -11M18 -10Q12 -16 5 -11M-4 7Q0 11 4 7M-10 15Q0 25 10 15", 1.9)
    )
    coin = (
        shape(oval(0, 0, 74), GOLD, 2.4)
        + flat(dots(ring(28, 67), 2.8), BROWN)
        + shape(oval(0, 0, 60), RED)
        + flat(moved(star(12, 52, 30), turn=15), OCHRE)
        + flat(star(12, 58, 27), GOLD)
        + shape(oval(0, 0, 31), BUTTER)
        + face
    )
    laurel = mirrored(shape(wreath(84, 160, 78, 6, 0.85), LEAF, 1.4))
    return laurel + place(headwear.arched_crown(RED), -1, -53, 1.35) + coin + place(ribbon(COBALT, NAVY), 0, 98, 0.74)


def _lidded_cup() -> str:
    handle = cord("M48 -22C84 -44 92 6 58 22Q44 28 38 34", GOLD, 6) + shape(oval(70, -27, 5), RED, 1.5)
    return (
        mirrored(handle)
        # Stem and foot.
        + shape("M-9 50L-7 96C-12 114 -34 118 -44 126H44C34 118 12 114 7 96L9 50Z", GOLD)
        + line("M-4 102Q-8 116 -20 124M4 102Q8 116 20 124", 1.3)
        + shape(box(-50, 125, 100, 13, 4), RED)
        + flat(dots(row((-40, 131.5), (40, 131.5), 9), 2.2), BUTTER)
        + shape(oval(0, 80, 19, 11), COBALT)
        + flat(lozenges([(-10, 80), (0, 80), (10, 80)], 3.5, 5), BUTTER)
        # Bowl.
        + shape("M-54 -42C-58 20 -38 60 0 60C38 60 58 20 54 -42Z", RED)
        + shape("M-47 20Q0 34 47 20C38 46 22 60 0 60C-22 60 -38 46 -47 20Z", GOLD)
        + line("M0 27V59M-17 26Q-15 46 -6 59M17 26Q15 46 6 59M-33 24Q-29 44 -15 57M33 24Q29 44 15 57", 1.3)
        + mirrored(flat("".join(moved(BLADE, 20, -8, 1, turn) for turn in (55, 90, 125)), GOLD))
        + place(flat(whorl(moved(DROP, 0, -3, 0.72), 7), WHITE) + flat(oval(0, 0, 5.5), GOLD), 0, -7)
        # Lid.
        + shape("M-50 -48C-48 -84 -16 -84 -8 -106H8C16 -84 48 -84 50 -48Z", COBALT)
        + flat(
            "".join(
                moved(DROP, 0, -53, size, turn)
                for size, turn in [(1.3, 0), (1.2, 38), (1.2, -38), (1.4, 74), (1.4, -74)]
            ),
            WHITE,
        )
        + shape(box(-59, -50, 118, 14, 5), GOLD)
        + flat(lozenges(row((-46, -43), (46, -43), 7), 5, 4), RED)
        + shape(oval(0, -106, 14, 5), GOLD)
        + shape("M0 -140C12 -128 12 -114 0 -111C-12 -114 -12 -128 0 -140Z", RED)
    )


def _wreathed_sword() -> str:
    laurel = mirrored(
        shape(wreath(58, 165, 35, 8, 0.9), LEAF, 1.4)
        + flat(dots([polar(77, turn) for turn in (60, 97, 134)], 3.6), RED)
    )
    behind = shape("M-30 -52L30 -80V-64L-30 -36ZM-30 8L30 -20V-4L-30 24Z", WINE, 1.7)
    across = shape("M-30 -52L30 -20V-4L-30 -36ZM-30 8L30 36 46 32 40 43 50 52 30 52 -30 24Z", RED, 1.7)
    sword = place(emblems.sword(300 / 1.9, 1.2), scale=1.9)
    return place(laurel, 0, -4) + behind + sword + across + shape(lozenges([(0, 95)], 7, 7), RED, 1.5)


def _living_cudgel() -> str:
    def shoot(x: float, y: float, turn: float, flip: bool) -> str:
        leaves = moved(BLADE, 0, -30, 1.2) + moved(BLADE, 0, -16, 1.1, 52) + moved(BLADE, 0, -20, 1, -50)
        return place(cord("M0 6V-30", BROWN, 2.4, 1.3) + shape(leaves, LIME, 1.6), x, y, 1, turn, flip)

    shoots = shoot(-18, 6, -62, False) + shoot(20, -62, 52, True) + shoot(12, 26, 58, True)
    wood = place(emblems.cudgel(290 / 2.1, pen=1.1), scale=2.1)
    return place(shoots + wood + place(knot(), 1, 66, 1.15), 2, 0, turn=9)


def spanish_ace(suit: str) -> str:
    art = {"D": _sun_coin, "H": _lidded_cup, "S": _wreathed_sword, "C": _living_cudgel}[suit]()
    return framed(suit, place(art, WIDTH / 2, HEIGHT / 2))
