"""The six members of the family, each in any mood."""

import math

from tools.portraits.features import MOUTH, Skin, eyes, face, grin, head, hem, laugh_lines, lips, neck, rim, shoulders
from tools.portraits.moods import Mood
from tools.portraits.svg import (
    COBALT,
    INK,
    LEAF,
    MARIGOLD,
    PAPER,
    ROSE,
    TEAL,
    TERRACOTTA,
    both,
    dot,
    fill,
    flower,
    line,
    moved,
    oval,
    ring,
)


def lupe(mood: Mood) -> str:
    """Draw the grandmother: a silver bun, round spectacles and a striped rebozo."""
    skin = mood.flushed(Skin("#CF9668", "#B67B50", "#8C5535", "#D6855F"))
    silver = "#DEDAD6"
    grey = "#AFA8A5"
    return (
        dot(50, 50, 50, TERRACOTTA)
        + fill("M40 74H60V92H40Z", PAPER)
        + neck(skin, 7, "40 75Q50 86 60 75")
        + fill(f"M{rim(17)}Q22 76 43 70.5Q42 84 58 92" + hem(62, 17), "#1B3670")
        + line("M35.5 75Q37 86 48 93M30 77.5Q32 88 42 96", "#8FA6CC", 1.1)
        + fill(f"M{rim(83)}Q78 76 57 70.5Q58 87 41 96" + hem(39, 83), COBALT)
        + line("M63.5 74Q62 89 47 98.6M72 77.6Q70 90 61 97.6", PAPER, 1.1)
        + line("M67.8 75.8Q66 90 54 98.6", MARIGOLD, 1.7)
        + head(
            oval(50, 18.4, 9.6, 7.6, "#C9C3BF"),
            line("M44 18Q45.6 13.6 51 13.6M49 18Q52 15.4 56 17.6", silver, 1),
            oval(50, 23.6, 11, 4.6, COBALT),
            face(skin, 10.5),
            both(
                fill("M50.2 21.4C33 20 25 34 30.4 46L33 47.5C33 35 44 35 50.2 28.4Z", silver),
                line("M47.5 26.5C42 31.6 34 31.5 31.4 40M44 24.6Q36 26 32.6 31.6", grey, 0.7),
                line(mood.brow or "M38.4 40.6Q42 38.6 45.6 40.2", "#5E534E" if mood.brow else "#8A7F79", 1.4),
                dot(31.2, 55.6, 2, MARIGOLD),
            ),
            laugh_lines(skin),
            mood.eyes or eyes(smiling=True),
            both(ring(41.8, 47.4, 5.9, "#7A3520", 1.1), line("M35.9 46.6L32.6 45.8", "#7A3520", 1.1)),
            line("M47.7 46.6Q50 45 52.3 46.6", "#7A3520", 1.1),
            mood.mouth("#B25446") or lips("#B25446"),
            tilt=-3 + mood.tilt,
        )
        + mood.marks
    )


def chuy(mood: Mood) -> str:
    """Draw the young man: a tall quiff, a grin and a denim jacket."""
    skin = mood.flushed(Skin("#BC7E50", "#A2653C", "#7A4526", "#C1744B"))
    return (
        dot(50, 50, 50, TEAL)
        + shoulders(COBALT)
        + fill("M39 74H61" + hem(60, 40), PAPER)
        + neck(skin, 7.5, "40.5 75Q50 87 59.5 75")
        + both(
            fill("M42.6 69.5L33 75.5L31 85L38.4 82.6" + hem(39, 42), "#4A70B8"),
            dot(36, 92, 1.1, MARIGOLD),
        )
        + head(
            face(skin, 9.5, 70),
            fill(
                "M32.2 48C27.5 41 27 31 32.5 26C33 18 42 14.5 51 15C57 15.4 62 15 66 13Q67.6 16.6 65.6 19.6"
                "Q69 20 71.6 18.8Q72.6 24 69.6 27.6C72.6 33 71.6 42 67.8 48L66 47Q66 38 62.6 32.6"
                "C55 36.6 45 36 38.6 32.6Q34.2 38 34 47Z",
                INK,
            ),
            line("M38.5 28Q44 21 58 20.4M45 30.6Q54 30.6 64 24.6", "#584038", 1.1),
            both(line(mood.brow or "M37.8 41.4Q41.4 39.2 45.8 40.8", INK, 2.1)),
            mood.eyes or eyes(),
            mood.mouth() or grin(),
            tilt=3 + mood.tilt,
        )
        + mood.marks
    )


def rosario(mood: Mood) -> str:
    """Draw the aunt: full waved hair with silver threads, gold hoops and a string of pearls."""
    skin = mood.flushed(Skin("#E0A97C", "#C88C5F", "#9A5F3B", "#E3936F"))
    hair = "#43231B"
    sheen = "#72402C"
    pearls = "".join(
        dot(50 + 10.4 * math.sin(n * 0.3), 73.4 + 9.4 * math.cos(n * 0.3), 1.5, PAPER) for n in range(-4, 5)
    )
    return (
        dot(50, 50, 50, "#8A5596")
        + head(
            both(
                fill("M51 17C40 14 30 19 28 28C21 32 20 40 23 46C18 52 19 60 24 63C25 71 35 74 42 70L51 66Z", hair),
                line("M27 36Q24.5 41 27 46M24.6 52Q23 57 27 61Q28 67 34 68", sheen, 1.1),
            ),
            tilt=3 + mood.tilt,
        )
        + mood.marks
        + shoulders(MARIGOLD, 17)
        + fill("M33 76Q36 93 50 93Q64 93 67 76L60 74H40Z", TERRACOTTA)
        + neck(skin, 7, "36.5 75.2Q39 89.5 50 89.5Q61 89.5 63.5 75.2")
        + pearls
        + head(
            face(skin, 10),
            fill("M57 29C51 37 40 34.6 35 42L32.6 48C25 38 30 20 48 20C66 17 75 34 67.6 48C66 38 60 37 57 29Z", hair),
            line("M55.4 27.6C49 34 39 31.6 33.6 40M54 25C47 30.6 38 28.6 32.6 35.6", "#C9BBB2", 1.1),
            line("M60 25Q62 32 67 36M36 26Q42 21.6 50 21.6", sheen, 1.1),
            both(line(mood.brow or "M38 41.8Q41 38.8 45.6 41", hair, 1.35), ring(30.8, 57.6, 4.2, MARIGOLD, 1.5)),
            mood.eyes or eyes(lashes=True, smiling=True),
            both(line("M43.6 55.6Q41.6 57 41.2 59.2", skin.shade, 0.8)),
            mood.mouth("#B32F38") or lips("#B32F38", teeth=True),
            dot(60.6, 57.6, 0.6, hair),
            tilt=3 + mood.tilt,
        )
        + mood.marks
    )


def beto(mood: Mood) -> str:
    """Draw the uncle: a full moustache, grey temples and a pleated guayabera."""
    skin = mood.flushed(Skin("#C68858", "#AB6D42", "#824A29", "#CB7A52"))
    return (
        dot(50, 50, 50, "#74A552")
        + shoulders(PAPER, 14)
        + neck(skin, 10, "40 74L50 86L60 74")
        + both(
            line("M28 82V93M31 84V95M34 88V96.4", "#D9C9A8", 0.9),
            fill("M40 70.5L33.5 76L39.5 88.4L50 85Z", "#D9C9A8"),
            fill("M40 70L34.5 75L40 86L49.6 84Z", "#FFFFFF"),
        )
        + line("M50 85V99", "#D9C9A8", 0.9)
        + dot(52, 90, 1, "#A88B5C")
        + dot(52, 96, 1, "#A88B5C")
        + head(
            moved(
                "matrix(1.08 0 0 1 -4 0)",
                face(skin, 13, 70.5),
                fill(
                    "M32 47C28 38 29 26 38 23C44 17 62 17.6 67 26C71.6 31 71 40 68 47L66 46Q66 36 62.6 30.6"
                    "Q52 33.6 40.6 28.6Q34.4 33 34 46Z",
                    INK,
                ),
                both(fill("M30.2 39.6Q32.6 39.6 34.8 38Q34 42 34 47.6L32 47Q30.6 43 30.2 39.6Z", "#A9A09A")),
                line("M42 25Q52 22 62 26", "#584038", 1.1),
            ),
            line("M44 35.6Q50 34.6 56 35.6", skin.shade, 0.8),
            both(line(mood.brow or "M37.2 42Q41 39 45.6 41", INK, 2.6), line("M36.6 48.2L34.8 49.2", skin.shade, 0.8)),
            mood.eyes or eyes(smiling=True),
            mood.mouth(drop=2.2) or line("M43.4 61.8Q50 67 56.6 61.8", MOUTH, 1.3),
            both(fill("M50.2 57.2C46 55 41 56.6 38.6 60.4Q37.8 61.6 36.8 62C41 63.6 47 62.4 50.2 60.4Z", INK)),
            line("M47.6 67.6Q50 68.3 52.4 67.6", skin.shade, 0.9) if not mood.mouth_path else "",
            tilt=-2 + mood.tilt,
        )
        + mood.marks
    )


def ines(mood: Mood) -> str:
    """Draw the young woman: a plait over one shoulder, a dahlia and an embroidered blouse."""
    skin = mood.flushed(Skin("#C98B5E", "#AF7047", "#85492B", "#D27A5A"))
    sheen = "#584038"
    plait = "".join(
        moved(
            f"translate({x} {y}) rotate({35 if link % 2 else -35})",
            oval(0, 0, size, size * 1.3, INK),
            line("M0 -2.6V2.6", sheen, 0.9),
        )
        for link, (x, y, size) in enumerate(
            [(32, 66, 5), (33, 71, 4.8), (30.4, 76, 4.5), (32.6, 80.6, 4.2), (30.6, 85, 3.8), (32.6, 89, 3.2)]
        )
    )
    return (
        dot(50, 50, 50, MARIGOLD)
        + head(fill("M50 17C26 17 24 40 27 54Q28 66 38 69H60Q72 66 73 52C76 36 72 17 50 17Z", INK), tilt=-4 + mood.tilt)
        + shoulders(PAPER, 19)
        + fill("M32 76.4Q33 96 50 96Q67 96 68 76.4L60 74H40Z", ROSE)
        + neck(skin, 6.2, "39 74.6Q40 87 50 87Q60 87 61 74.6")
        + flower(50, 91.5, 3.2, PAPER, MARIGOLD)
        + both(flower(40.4, 87.4, 2.9, MARIGOLD, COBALT), flower(36.2, 80, 2.4, PAPER, LEAF))
        + plait
        + head(
            face(skin, 7),
            fill(
                "M55 28.6C51 37 41 38 34.6 43L32.4 51C24 36 32 20 50 20C68 20 74 34 67.8 48C66 38 59 36 55 28.6Z", INK
            ),
            line("M51 24Q44 32.6 33.6 36M45 22.6Q37 25 32.6 31", sheen, 1.1),
            both(line(mood.brow or "M38.4 41.8Q41.6 39.8 45.6 41.2", INK, 1.4), dot(31.6, 55, 1.6, TEAL)),
            mood.eyes or eyes(lashes=True),
            mood.mouth("#B03A48") or lips("#B03A48"),
            moved("rotate(50 74 37)", oval(74, 37, 5, 2.4, LEAF)),
            moved("rotate(40 60 21)", oval(60, 21, 5, 2.4, LEAF)),
            flower(68, 29, 8.6, ROSE, ROSE, 9),
            flower(68, 29, 5.4, "#EE86A2", MARIGOLD, 7),
            tilt=-4 + mood.tilt,
        )
        + mood.marks
    )


def tono(mood: Mood) -> str:
    """Draw the grandfather: a straw hat, a short white beard and a cardigan."""
    skin = mood.flushed(Skin("#B87C52", "#9D633C", "#754226", "#BE704C"))
    white = "#F1ECE4"
    straw = "#EBCF94"
    dark_straw = "#C5A05F"
    smile = fill("M43.6 59.6H56.4C55 66.6 45 66.6 43.6 59.6Z", skin.base)
    smile += line("M44.8 61.2Q50 64.8 55.2 61.2", MOUTH, 1.2)
    return (
        dot(50, 50, 50, "#2C55A3")
        + shoulders("#A8452B")
        + fill("M38 74H62L50 98Z", "#E3D5B8")
        + neck(skin, 8, "42 74L50 83L58 74")
        + both(fill("M42 70.5L37.5 75L43 85.5L50 82Z", PAPER), line("M36.6 76.4L50 98", "#7E301D", 2.8))
        + head(
            both(fill("M31 36Q27.6 42 30.4 48H36V36Z", white)),
            face(skin, 10),
            both(
                fill("M31.6 38H34.4L34 50Q35 57.6 41 58.6L50.2 58V73.4C39 73.4 31 64 31.6 50Z", white),
                line("M38 63Q39.6 67 43 69M46.4 68L47 70.6", "#CFC7BF", 0.8),
            ),
            mood.mouth(skin.base, drop=2) or smile,
            both(
                fill("M50.2 57.4C46 55.6 41.4 57 39.4 61.6C43 62.2 48 61.4 50.2 60Z", "#CFC7BF"),
                fill("M50.2 56.9C46 55.1 41.4 56.5 39.4 60.8C43 61.4 48 60.6 50.2 59.2Z", "#FFFFFF"),
            ),
            fill("M34.2 34H65.8V40Q50 35.6 34.2 40Z", skin.shade),
            both(
                line(mood.brow or "M37.8 42.4Q41.4 39.8 45.6 41.4", white, 2.3),
                line("M39.6 50.4Q42 51.3 44.4 50.4M37 48L35.6 49", skin.shade, 0.9),
            ),
            mood.eyes or eyes(smiling=True),
            fill("M33 31L35.4 18Q37 13.6 43 14Q50 16.4 57 14Q63 13.6 64.6 18L67 31Z", straw),
            fill("M57 14Q63 13.6 64.6 18L67 31H60Q61 20 57 14Z", dark_straw, 0.5),
            fill("M34 24.4Q50 21.4 66 24.4L67.2 31H32.8Z", INK),
            fill("M17 33Q50 24 83 33Q81 41 68.4 42L67 36.6Q50 32.4 33 36.6L31.6 42Q19 41 17 33Z", dark_straw),
            fill(
                "M17 33Q16.6 30.6 20 30.6Q50 24.6 80 30.6Q83.4 30.6 83 33Q80 37 69 35Q50 31.4 31 35Q20 37 17 33Z", straw
            ),
            tilt=2 + mood.tilt,
        )
        + mood.marks
    )


FAMILY = (lupe, chuy, rosario, beto, ines, tono)
