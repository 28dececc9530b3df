"""The two animals that a player may choose to be."""

from tools.portraits.features import MOUTH, TONGUE, head, shoulders
from tools.portraits.svg import INK, MARIGOLD, PAPER, TEAL, both, dot, fill, line, moved, oval, ring


def cat() -> str:
    fur = "#E8923A"
    stripe = "#BC6420"
    return (
        dot(50, 50, 50, "#3E5C8C")
        + shoulders(fur, 23)
        + oval(50, 87, 11, 12.6, PAPER)
        + both(line("M28 86L34 88M27 91L33 93", stripe, 2))
        + fill("M34 68Q50 76 66 68L67 76Q50 85 33 76Z", TEAL)
        + dot(50, 83, 4.2, MARIGOLD)
        + line("M50 84V86.6", stripe, 1.1)
        + head(
            both(fill("M26 42Q22 26 26 17Q37 19 45 30Z", fur), fill("M29 36Q27 28 28.6 22Q35 24 39 30Z", "#F2A9A0")),
            both(fill("M50.2 27C35 27 25 35 24 48L20 54L24 55L22 60L27 60.6C32 69 41 72 50.2 72Z", fur)),
            line("M50 29V38M43.6 30L45 36.6M56.4 30L55 36.6", stripe, 2.3),
            both(line("M25.6 47L30 48.4", stripe, 2), fill("M50.2 47Q48 54 42 56C34 60 39 71 50.2 71Z", PAPER)),
            both(
                fill("M32.6 46C35 40 43.6 41 44.6 49C41 53 34 52 32.6 46Z", "#D5E58A"),
                oval(39.2, 46.8, 2.7, 4.2, INK),
                line("M32.2 45.8C35 40 43.6 41 44.8 49", INK, 1.2),
                line("M37 59L18 58M37 62L20 66", PAPER, 0.9),
                line("M50 58V60Q47 65 43 61.4", MOUTH, 1.2),
            ),
            dot(40.4, 45, 1, PAPER),
            dot(62, 45, 1, PAPER),
            fill("M46.4 54.6Q50 53.2 53.6 54.6Q52.6 58 50 58.8Q47.4 58 46.4 54.6Z", "#D9687A"),
            tilt=-5,
        )
    )


def axolotl() -> str:
    pink = "#F9C2C8"
    shade = "#EB9FAE"
    fronds = "".join(line(f"M{-x} 0l-3 -3.6M{-x} 0l-3 3.6", "#E2497C", 2.5) for x in (5, 8.6, 12.2))
    gill = fronds + line("M0 0H-17", "#E2497C", 3) + line("M2 0H-12", shade, 2.2)
    return (
        dot(50, 50, 50, "#1F7F96")
        + ring(56, 14, 3.2, "#9ADCE0", 1.1)
        + ring(46, 19, 1.8, "#9ADCE0", 1)
        + ring(82, 77, 2.4, "#9ADCE0", 1)
        + fill("M30 95.83Q33 74 38 66H62Q67 74 70 95.83A50 50 0 0 1 30 95.83Z", pink)
        + oval(50, 90, 10, 9.6, "#FDE3E0")
        + fill("M37 68H63L64.6 74Q50 81 35.4 74Z", shade)
        + both(line("M35 82Q37 88 43 87M43 87l2 -2M43 87l2.4 1", shade, 3))
        + head(
            both(
                *(
                    moved(f"translate({x} {y}) rotate({turn})", gill)
                    for x, y, turn in ((34, 37, 56), (28, 45, 22), (27, 55, -14))
                )
            ),
            fill("M24 54C24 22 76 22 76 54C76 68 62 72 50 72C38 72 24 68 24 54Z", pink),
            fill("M68 36.6Q76 43 76 54C76 68 62 72 50 72C70 68 77 55 68 36.6Z", shade, 0.6),
            both(dot(36.6, 50.6, 3.7, INK), oval(32.6, 58, 4, 2.7, "#F490A6"), dot(47.6, 53, 0.6, "#C26A80")),
            dot(37.8, 49.3, 1.2, PAPER),
            dot(64.6, 49.3, 1.2, PAPER),
            dot(50, 36, 1.4, shade),
            both(dot(45, 38.6, 1, shade)),
            fill("M40.6 57.6Q50 61 59.4 57.6C57 68 43 68 40.6 57.6Z", MOUTH),
            fill("M45 63.8Q50 60.6 55 63.8Q50 67 45 63.8Z", TONGUE),
            tilt=4,
        )
    )


ANIMALS = (cat, axolotl)
