"""The two-headed French courts. Each half is drawn about x = 0, with the card's top at y = 0."""

from tools.cards import cast, hands, props
from tools.cards.cast import LIVERIES, Livery, Person
from tools.cards.ornaments import bloom, ermine
from tools.cards.palette import BLUSH, CORN, GOLD, MIST, PETAL, RED, SUIT_INK, WHITE
from tools.cards.svg import (
    HEIGHT,
    WIDTH,
    card,
    cord,
    document,
    dots,
    flat,
    line,
    lozenges,
    mirrored,
    oval,
    place,
    shape,
    star,
    two_headed,
)

# The panel steps round both indexes. Each rank has its own tint, which shows even in a tight fan.
PANEL = (
    "M73 12H229Q238 12 238 21V217Q238 226 229 226H195Q186 226 186 235V329Q186 338 177 338H21"
    "Q12 338 12 329V133Q12 124 21 124H55Q64 124 64 115V21Q64 12 73 12Z"
)
TINTS = {"J": MIST, "Q": PETAL, "K": CORN}

_HEAD_Y, _HEAD_SCALE = 84, 1.08
_GRIP = 82, 148
# The halves meet on a slant, under a sash, which leaves room for the arm that holds the prop.
_SLANT = 7.5


def _at_head(art: str) -> str:
    return place(art, -2, _HEAD_Y, _HEAD_SCALE)


def _arm(person: Person, prop: str, sleeve: str, cuff: str) -> str:
    forearm = shape("M62 139C50 143 34 156 26 178L70 184Q74 170 72 158Z", sleeve)
    turnback = shape("M60 137Q71 145 74 160L66 167Q62 152 51 144Z", cuff, 1.7)
    return forearm + place(prop + hands.fist(person.skin), *_GRIP) + turnback


def _king(suit: str, livery: Livery) -> str:
    person = cast.king(suit)
    prop = {"C": props.sceptre("C"), "D": props.axe(), "H": props.rod(), "S": props.broadsword()}[suit]
    collar = "M-24 108C-44 108 -62 116 -72 128C-58 140 -44 140 -40 170L-22 173C-20 150 -20 130 -24 108Z"
    return (
        shape("M-20 112C-70 114 -96 128 -100 162L100 188C100 136 70 114 20 112Z", livery.cloth)
        + flat(lozenges([(-84, 149), (-69, 148), (-55, 154), (90, 170), (80, 173)], 4.5, 6.5), livery.trim)
        + shape("M-26 116H26V178L-26 172Z", livery.contrast)
        + line("M-22 142Q0 168 22 142", 5, GOLD)
        + mirrored(shape(collar, WHITE) + ermine([(-58, 126), (-44, 121), (-44, 133), (-31, 136), (-31, 154)]))
        + _arm(person, prop, livery.shade, GOLD)
        + _at_head(person.head)
    )


def _queen(suit: str, livery: Livery) -> str:
    person = cast.queen(suit)
    prop = {
        "C": props.marigolds(),
        "D": props.calla(),
        "H": props.rose(),
        "S": place(props.fan(), 0, -6, 0.92, -14),
    }[suit]
    neckline = "M-36 126Q-32 148 0 150Q32 148 36 126"
    beads = [(-13, 127), (-9, 131.5), (-4, 134), (1, 134), (6, 131.5), (10, 127)]
    return (
        _at_head(person.behind)
        + shape("M-36 128C-60 118 -86 134 -84 165L84 186C88 138 62 118 36 128Z", livery.cloth)
        + line("M-52 134Q-66 144 -66 162M-44 142Q-52 150 -52 164", 2, livery.shade)
        + shape("M-38 130H38L33 179 -33 171Z", livery.contrast)
        + shape("M-12 104V118Q-16 124 -36 126Q-32 148 0 150Q32 148 36 126Q14 124 10 118V104Z", person.skin)
        + flat("M-11 108H9V118Q-2 123 -11 114Z", BLUSH, 0.35)
        + cord(neckline, WHITE, 6.5, 1.6)
        + flat(
            dots([(-33, 134), (-26, 142), (-14, 148), (0, 150), (14, 148), (26, 142), (33, 134)], 1.6), livery.contrast
        )
        + shape(dots(beads, 2.6), GOLD, 0.9)
        + place(bloom(GOLD, RED), -23, 160, 0.6)
        + place(bloom(GOLD, RED), 23, 162, 0.6)
        + _arm(person, prop, livery.cloth, WHITE)
        + _at_head(person.head)
    )


def _jack(suit: str, livery: Livery) -> str:
    person = cast.jack(suit)
    prop = {"C": props.arrow(), "D": props.trumpet(), "H": props.pennant("H"), "S": props.halberd()}[suit]
    slashes = (
        "M-60 128Q-80 138 -81 160Q-73 142 -60 128ZM-53 130Q-68 142 -67 162"
        "Q-61 144 -53 130ZM-48 136Q-56 148 -53 163Q-49 150 -48 136Z"
    )
    collar = "M-2 134L-14 117 -28 124 -20 143ZM-2 134L11 117 25 124 17 143Z"
    return (
        shape("M-36 126C-66 116 -92 134 -90 164L90 187C92 136 66 116 36 126Z", livery.contrast)
        + flat(slashes, WHITE)
        + _at_head(person.behind)
        + shape("M-14 120L-46 126Q-36 148 -38 171L38 180Q36 148 46 126L12 120Z", livery.cloth)
        + flat("M-2 122H12L44 127Q35 148 37 179L-2 174Z", livery.shade)
        + cord("M-41 127Q-32 148 -34 170M41 127Q32 148 34 178", livery.trim, 4.5, 1.4)
        + shape("M-13 104V120L-2 136 10 120V104Z", person.skin)
        + shape(collar, WHITE, 1.7)
        + shape(dots([(-2, 143), (-2, 153)], 3), livery.trim, 1.1)
        + _arm(person, prop, livery.cloth, WHITE)
        + _at_head(person.head)
    )


def _sash(livery: Livery, reach: int) -> str:
    """Hides the join of the two halves, and is as wide as their shoulders."""
    band = f"M-{reach} -7Q0 -9 {reach} -7Q{reach + 5} 0 {reach} 7Q0 9 -{reach} 7Q-{reach + 5} 0 -{reach} -7Z"
    weave = lozenges([(side * x, 0) for x in range(22, reach - 2, 13) for side in (-1, 1)], 5, 4.5)
    clasp = shape(oval(0, 0, 13), GOLD) + flat(star(8, 10, 5), livery.contrast)
    woven = shape(band, livery.trim) + flat(weave, livery.cloth)
    return place(woven + clasp, WIDTH / 2, HEIGHT / 2, turn=_SLANT)


def court(rank: str, suit: str) -> str:
    livery = LIVERIES[suit]
    half = {"J": _jack, "Q": _queen, "K": _king}[rank](suit, livery)
    panel = shape(PANEL, TINTS[rank], 1.6, SUIT_INK[suit])
    return card(panel + two_headed(place(half, WIDTH / 2)) + _sash(livery, {"J": 91, "Q": 86, "K": 100}[rank]))


def portrait(person: Person, cloth: str) -> str:
    """Head and shoulders, for a card too small for the whole figure."""
    shoulders = shape("M-50 58C-48 42 -30 38 -12 35H13C30 38 48 42 50 58Z", cloth)
    throat = shape("M-10 20V36Q0 50 11 36V20Z", person.skin)
    return document(person.behind + shoulders + throat + person.head, "-61 -66 124 124")
