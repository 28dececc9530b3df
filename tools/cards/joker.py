"""The joker, who dances and plays the guitar."""

from tools.cards import cast, hands
from tools.cards.palette import BROWN, BUTTER, CORN, GOLD, INK, LEAF, PLUM, RED, ROSA, SAND, TAN, WHITE
from tools.cards.svg import box, card, cord, dots, flat, line, lozenges, moved, oval, place, scallops, shape, star


def _slipper(fill: str) -> str:
    shoe = "M-7 -6H7L6 6C14 12 24 10 25 0C34 12 22 22 6 21H-8Z"
    return shape(shoe, fill) + shape(oval(25, -2, 3.6), GOLD, 1.4)


def _guitar() -> str:
    """Neck up, with the sound hole at the origin."""
    body = "M0 -24C24 -24 22 -6 18 2C34 18 28 44 0 44C-28 44 -34 18 -18 2C-22 -6 -24 -24 0 -24Z"
    return (
        shape(body, GOLD)
        + shape(oval(0, 0, 10.5), RED, 1.2)
        + flat(oval(0, 0, 7) + box(-10, 27, 20, 5, 2), INK)
        + shape("M-4.5 -8V-68H4.5V-8Z", BROWN, 1.6)
        + shape(dots([(x, y) for x in (-9, 9) for y in (-82, -73)], 2.4), WHITE, 1)
        + shape("M-5 -66L-7 -88Q0 -92 7 -88L5 -66Z", TAN, 1.6)
        + line("M-2 -70V28M2 -70V28", 0.8, WHITE)
    )


def joker() -> str:
    person = cast.joker()
    standing = (
        "M100 216C98 240 104 254 104 266C100 280 105 296 108 308H119C119 294 123 280 121 266C126 250 128 234 128 216Z"
    )
    kicking = "M104 214C90 220 70 232 66 244Q65 252 72 258L92 280 100 272 86 248 122 234Z"
    points = [(76, 226), (97, 237), (122, 239), (147, 235), (164, 222)]
    skirt = "M98 190L76 224 96 216 97 235 112 219 122 237 133 219 147 233 147 214 164 220 146 190Z"
    collar = "M106 116L78 128 98 134 94 152 113 141 123 158 133 141 152 151 148 133 167 126 140 116Z"
    figure = (
        shape(kicking, LEAF)
        + place(_slipper(PLUM), 96, 278, 0.9, -38, flip=True)
        + place(shape(standing, PLUM) + place(_slipper(LEAF), 114, 308), 20)
        + shape(skirt, ROSA)
        + shape(dots(points, 4), GOLD, 1.4)
        # The fretting arm and the body go behind the guitar.
        + shape("M148 128L172 158 192 142 199 153 176 175Q171 178 166 173L140 148Z", PLUM)
        + shape("M96 124C94 150 98 176 98 196H146C146 176 152 150 148 124Z", LEAF)
        + flat("M97 125H122V195H99C99 176 95 150 97 125Z", PLUM)
        + flat(lozenges([(110, 160), (134, 160)], 7, 10), BUTTER)
        + place(_guitar(), 130, 186, 1, 58)
        + place(hands.fist(person.skin), 184, 153, 0.8, 58)
        # The strumming arm goes in front of it.
        + shape("M96 126C82 134 70 156 68 170Q70 180 82 184L102 191 106 178 86 168 102 144Z", LEAF)
        + place(hands.resting(person.skin), 105, 185, 0.85, 8)
        + cord("M105 178L101 191", WHITE, 4, 1.4)
        + shape(collar, WHITE, 1.8)
        + shape(dots([(78, 128), (94, 152), (123, 158), (152, 151), (167, 126)], 3.6), GOLD, 1.3)
        + place(person.head, 123, 94, 0.98, -7)
    )
    # Stars and not suit signs, which in a fan would pass for an index.
    sparks = [(196, 44, 1.2), (216, 82, 0.9), (42, 262, 0.9), (48, 304, 1.2)]
    stars = flat("".join(moved(star(4, 12, 4), x, y, size) for x, y, size in sparks), GOLD)
    sun = place(flat(scallops(16, 70, 16), CORN), 125, 180)
    return card(sun + flat(oval(124, 330, 52, 5), SAND) + stars + figure)
