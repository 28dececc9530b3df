"""Who is on each court card: a finished head, and the colours that go with it. Both packs share the cast."""

from dataclasses import dataclass

from tools.cards import heads, headwear
from tools.cards.ornaments import bloom, marigold
from tools.cards.palette import (
    BRONZE,
    BROWN,
    BUTTER,
    COBALT,
    FAIR,
    GOLD,
    GREY,
    INK,
    LEAF,
    LIME,
    NAVY,
    OCHRE,
    OLIVE,
    PINE,
    PLUM,
    RED,
    ROSA,
    SKY,
    SLATE,
    STEEL,
    TAN,
    TERRACOTTA,
    WHITE,
    WINE,
)
from tools.cards.svg import place


@dataclass(frozen=True)
class Livery:
    cloth: str
    shade: str
    contrast: str
    trim: str


@dataclass(frozen=True)
class Person:
    skin: str
    head: str
    behind: str = ""
    """Hair or a veil that falls behind the shoulders."""


LIVERIES = {
    "C": Livery(LEAF, PINE, RED, GOLD),
    "D": Livery(GOLD, OCHRE, COBALT, RED),
    "H": Livery(RED, WINE, COBALT, GOLD),
    "S": Livery(COBALT, NAVY, RED, GOLD),
}


def king(suit: str) -> Person:
    skin, hair, strands, beard, crown = {
        "C": (BRONZE, WHITE, GREY, "spade", headwear.leafy_crown(LEAF)),
        "D": (FAIR, TERRACOTTA, INK, "forked", headwear.pointed_crown(COBALT)),
        "H": (OLIVE, WHITE, GREY, "curly", headwear.arched_crown(RED)),
        "S": (OLIVE, GREY, INK, "pointed", headwear.tall_crown(COBALT)),
    }[suit]
    return Person(skin, heads.mane(hair, strands) + heads.elder(skin, hair, beard, strands) + crown)


def queen(suit: str) -> Person:
    skin, hair, strands = {
        "C": (BRONZE, SLATE, GREY),
        "D": (OLIVE, SLATE, GREY),
        "H": (FAIR, BROWN, TAN),
        "S": (FAIR, SLATE, GREY),
    }[suit]
    face = heads.lady(skin) + heads.parting(hair, strands)
    jewels = headwear.earrings() + headwear.tiara(LEAF if suit == "C" else RED)
    if suit == "C":
        braid = headwear.braid(hair, ROSA)
        braids = place(braid, -22, 6, 1.1, 6) + place(braid, 23, 6, 1.1, -6, flip=True)
        flowers = place(marigold(), -27, -17, 0.72) + place(marigold(), 29, -18, 0.6)
        return Person(skin, braids + face + jewels + flowers)
    if suit == "D":
        return Person(skin, face + jewels, headwear.lace_halo())
    if suit == "H":
        return Person(skin, face + headwear.roses() + jewels, heads.tresses(hair, strands))
    return Person(skin, face + jewels + place(bloom(RED, GOLD), -27, -8, 1.05), headwear.mantilla())


def jack(suit: str) -> Person:
    if suit == "C":
        return _page(OLIVE, BROWN, TAN, headwear.hunting_cap(LEAF, LIME, RED))
    if suit == "D":
        return _horseman(BRONZE, SLATE, headwear.sombrero(TERRACOTTA, WINE, BUTTER))
    if suit == "H":
        return _page(FAIR, GOLD, BROWN, headwear.beret(RED, COBALT, WHITE))
    return _horseman(OLIVE, BROWN, headwear.helmet(STEEL, GOLD, RED))


def sota(suit: str) -> Person:
    return {
        "C": _page(OLIVE, BROWN, TAN, headwear.hunting_cap(LEAF, LIME, RED)),
        "D": _page(BRONZE, SLATE, GREY, headwear.beret(COBALT, RED, WHITE)),
        "H": _page(FAIR, GOLD, BROWN, headwear.beret(RED, COBALT, WHITE)),
        "S": _page(OLIVE, TERRACOTTA, INK, headwear.hunting_cap(COBALT, SKY, GOLD)),
    }[suit]


def rider(suit: str) -> Person:
    return {
        "C": _horseman(BRONZE, SLATE, headwear.sombrero(BUTTER, OCHRE, LEAF)),
        "D": _horseman(OLIVE, SLATE, headwear.sombrero(TERRACOTTA, WINE, BUTTER)),
        "H": _horseman(FAIR, BROWN, headwear.beret(RED, GOLD, WHITE)),
        "S": _horseman(OLIVE, BROWN, headwear.helmet(STEEL, GOLD, RED)),
    }[suit]


def joker() -> Person:
    hair = heads.bob(TERRACOTTA, INK)
    return Person(FAIR, hair + heads.jester(FAIR) + headwear.fools_cap(PLUM, LEAF, ROSA))


def _page(skin: str, hair: str, strands: str, hat: str) -> Person:
    return Person(skin, heads.youth(skin) + heads.fringe(hair) + hat, heads.bob(hair, strands))


def _horseman(skin: str, hair: str, hat: str) -> Person:
    return Person(skin, heads.youth(skin) + heads.thin_moustache(hair) + heads.crop(hair, skin) + hat)
