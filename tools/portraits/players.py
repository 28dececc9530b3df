"""The people whom a player may choose to be. Each has an outline and a background of their own."""

import math

from tools.portraits.features import (
    MOUTH,
    TONGUE,
    Skin,
    eyes,
    face,
    grin,
    head,
    hem,
    laugh_lines,
    lips,
    neck,
    rim,
    shoulders,
)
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
    sparkle,
)

FAIR = Skin("#F3CBA8", "#DFAC86", "#B37853", "#F0AB8C")
LIGHT = Skin("#E4B084", "#CD9366", "#9E633E", "#E69874")
TAN = Skin("#CF9463", "#B5784B", "#8A5130", "#D8815C")
BROWN = Skin("#AE7247", "#945B35", "#6A3B1F", "#B96743")
DARK = Skin("#8A5535", "#724226", "#4C2814", "#9C5236")
SHEEN = "#584038"


def _child_face(skin: Skin) -> str:
    """Draw a short round face with large eyes and a small nose."""
    return (
        both(oval(30.6, 52, 3.4, 4.2, skin.base), line("M29.4 50.6Q30.8 51 30.6 53.6", skin.shade, 1.2))
        + fill("M31 50C29 19 71 19 69 50C69 63 60 69.5 50 69.5C40 69.5 31 63 31 50Z", skin.base)
        + fill("M63 31Q70 38 69 50C69 63 60 69.5 50 69.5C61 67 69 56 63 31Z", skin.shade, 0.55)
        + both(oval(37.6, 57, 4, 2.9, skin.blush), oval(41.8, 49.8, 3.7, 3.7, PAPER), dot(42.2, 49.8, 2.7, INK))
        + both(line("M38 49.6C38.4 45 45.2 45 45.6 49.6", INK, 1.1))
        + dot(43.1, 48.8, 0.85, PAPER)
        + dot(58.7, 48.8, 0.85, PAPER)
        + line("M47.8 55.6Q50 57.6 52.2 55.6", skin.line, 1.05)
    )


def _freckles(colour: str, y: float) -> str:
    return both(*(dot(x, y + down, 0.6, colour) for x, down in ((37, 0), (39.6, 1.4), (41.8, -0.2), (36.8, 2.4))))


def _curls(y: float, across: float, down: float, reach: float, count: int, size: float, colour: str) -> str:
    """Draw round curls on an oval, to `reach` degrees either side of the top."""
    turns = [math.radians(reach * (2 * curl / (count - 1) - 1)) for curl in range(count)]
    return "".join(dot(50 + across * math.sin(turn), y - down * math.cos(turn), size, colour) for turn in turns)


def _smile() -> str:
    return line("M43.6 60Q50 65.6 56.4 60", MOUTH, 1.4)


def girl_with_bunches() -> str:
    return (
        dot(50, 50, 50, "#F4A9B8")
        + shoulders(TEAL, 23)
        + neck(TAN, 5.6, "42 75Q50 82 58 75")
        + both(fill("M43 73Q45 78.6 50 79Q47 88 40 85Q34 82 36.6 75Z", PAPER))
        + dot(50, 87, 1.4, MARIGOLD)
        + dot(50, 93, 1.4, MARIGOLD)
        + head(
            both(
                fill("M32 35C20 25 10 37 13 49Q15 57 12 62C25 63 32 54 33 43Z", INK),
                line("M23 37Q16.6 42 18.6 53", SHEEN, 1.1),
            ),
            _child_face(TAN),
            fill("M30.6 51C22 14 78 14 69.4 51L66.4 42Q60 42.4 57.6 41.4L56 37L54.4 41.2Q42 40.4 33.6 42Z", INK),
            line("M37 33Q41 27 48 26.6M55 27Q60 28 63 33", SHEEN, 1.1),
            both(
                moved(
                    "translate(30 33) rotate(-48)",
                    fill("M0 0L-8 -4.6Q-10 0 -8 4.6ZM0 0L8 -4.6Q10 0 8 4.6Z", MARIGOLD),
                    dot(0, 0, 2.3, TERRACOTTA),
                )
            ),
            fill("M43.6 60Q50 61.4 56.4 60C55 67.4 45 67.4 43.6 60Z", MOUTH),
            fill("M44.8 60.7L49 61.2V63L45.6 62.6ZM51.6 61.2L55.2 60.7L54.4 62.6L51.6 63Z", PAPER),
            tilt=-4,
        )
    )


def boy_in_a_cap() -> str:
    hair = "#6B3A20"
    return (
        dot(50, 50, 50, "#9CCBE8")
        + shoulders(LEAF, 22)
        + fill("M27.2 83.6H72.8L75 86.6H25ZM22.6 90.4H77.4L78 91.4L74.8 93.4H25.2L22 91.4Z", PAPER)
        + fill("M39 74Q50 91 61 74Z", PAPER)
        + neck(LIGHT, 5.8, "42 74.4Q50 84 58 74.4")
        + head(
            _child_face(LIGHT),
            both(fill("M31 36L26.6 45L29.6 44.4L30.6 50L34 43L36 45L40 37Z", hair)),
            fill("M29.4 39C27 12 73 12 70.6 39Z", "#D23F32"),
            fill("M39 35Q39 21 50 19Q61 21 61 35Z", PAPER),
            oval(50, 18.6, 2.6, 1.5, "#9E2A22"),
            sparkle(50, 27, 5, COBALT),
            fill("M28 39Q50 27 72 39Q77 43 72 43.4Q50 35.6 28 43.4Q23 43 28 39Z", "#9E2A22"),
            both(line("M38.6 43.6Q41.6 42 45 43.2", hair, 1.3)),
            _freckles(LIGHT.line, 55.6),
            fill("M43 59.8Q50 61.4 57 59.4C55.6 68.4 44.6 68.4 43 59.8Z", MOUTH),
            fill("M46.6 60.6H53.4V62.8H46.6Z", PAPER),
            oval(50, 65.1, 2.8, 1.1, TONGUE),
            tilt=5,
        )
    )


def teenager_in_headphones() -> str:
    hair = "#5B3A94"
    return (
        dot(50, 50, 50, "#9ED9BE")
        + head(fill("M50 18C27 18 25 38 26 54Q26 66 31 69H69Q74 66 74 54C75 38 73 18 50 18Z", hair), tilt=4)
        + shoulders("#33303C", 19)
        + neck(LIGHT, 6.2, "40 74.6Q50 86 60 74.6")
        + fill("M52.6 84L44.6 92.4H49L47.6 98.6L55.6 90H51Z", MARIGOLD)
        + head(
            face(LIGHT, 7),
            fill("M30 58C22 8 78 8 70 58L66.4 54L65.4 38.4Q50 36.4 34.6 38.4L33.6 54Z", hair),
            fill("M43 21.4Q37.6 28 38.4 38L43.6 37.6Q42.6 28 46.6 21Z", "#EE86B4"),
            line("M53 25Q56 30 55.6 35M60 27Q62 31 61.6 35", "#7F5DB8", 1.1),
            line("M26 44C24 9 76 9 74 44", PAPER, 3.2),
            both(oval(29.4, 49, 3.6, 9, INK), oval(25.6, 49, 4.6, 7.8, TERRACOTTA), oval(24.4, 49, 1.7, 4, MARIGOLD)),
            both(line("M38.4 41.8Q41.6 40.2 45.6 41.4", "#3C2566", 1.3)),
            eyes(lashes=True),
            lips("#A8455E"),
            tilt=4,
        )
    )


def teenager_in_a_hood() -> str:
    return (
        dot(50, 50, 50, "#F6D67A")
        + shoulders("#DE6A2E")
        + oval(50, 74, 21, 9.6, "#B44C1C")
        + neck(DARK, 7, "41 75Q50 86 59 75")
        + both(fill("M31 69Q37 77 50 82V87Q31 86 28.4 75Z", "#EE8648"), line("M44 86V94", PAPER, 1.4))
        + head(
            oval(50, 33, 21, 18, INK),
            _curls(34, 19, 17, 112, 11, 6, INK),
            face(DARK, 9, 70),
            _curls(39, 16, 10.6, 78, 8, 4.4, INK),
            oval(50, 25, 16, 6, INK),
            line("M36 24q1 -3 4 -2M47 18.6q2 -2 4.4 0M58 22q3 -1 4 2M29.6 33q0 -3 2.4 -3M47 27q2 -2 4 0", SHEEN, 1.1),
            both(line("M38 41.4Q41.4 39.2 45.8 40.8", INK, 1.8)),
            eyes(),
            grin(),
            tilt=-3,
        )
    )


def woman_in_a_headscarf() -> str:
    beads = "".join(
        dot(50 + 12 * math.sin(n * 0.34), 73 + 12 * math.cos(n * 0.34), 2.1, (MARIGOLD, TERRACOTTA)[n % 2])
        for n in range(-4, 5)
    )
    return (
        dot(50, 50, 50, "#7CC4C0")
        + shoulders(PAPER, 18)
        + neck(DARK, 6.2, "35 75.6Q38 91 50 91Q62 91 65 75.6")
        + beads
        + head(
            face(DARK, 8),
            fill("M50 20C40 6 30 12 33 19Q40 25 50 22C58 24 69 21 69 14C64 6 54 11 50 20Z", "#D98A1E"),
            fill("M31.4 47C22 30 32 19 50 19C68 19 78 30 68.6 47Q65 36 50 31.6Q35 36 31.4 47Z", MARIGOLD),
            both(line("M30.6 38Q35 29 47 26M33 27.6Q37 23.4 43 22.6", TERRACOTTA, 1.8)),
            oval(50, 24, 4.4, 6.4, TERRACOTTA),
            both(
                line("M38.2 41.6Q41.4 39 45.6 41", INK, 1.4),
                fill("M31 53L26.6 62Q31 67.4 35 62Z", MARIGOLD),
                dot(30.9, 61.4, 1.6, ROSE),
            ),
            eyes(lashes=True, smiling=True),
            lips("#8F2338", teeth=True),
            tilt=-3,
        )
    )


def bearded_man() -> str:
    beard = "#3A251C"
    return (
        dot(50, 50, 50, "#EE9A5A")
        + shoulders(LEAF, 14)
        + line("M26 81V92M36 77V96.6M64 77V96.6M74 81V92M22 88H78", "#1D553A", 2.4)
        + neck(LIGHT, 9.4, "40 74L50 88L60 74")
        + both(fill("M40.6 70L33.6 76L41 88L50 85Z", "#4C9C72"))
        + head(
            face(LIGHT, 12),
            line("M40 29.6Q43 26.8 47.6 26.6", "#F6D4B2", 1.8),
            both(
                fill("M31.4 42H33.8Q33.6 55 40 56.6Q46 54.6 50.2 57V78C36 78 30 66 31.4 42Z", beard),
                line("M37 63Q38 68 41.6 71M46 70.6L46.6 74", SHEEN, 1),
                line("M37.4 39.8Q41.4 37.4 45.8 39.2", beard, 2.4),
            ),
            fill("M43.6 60.4Q50 61.8 56.4 60.4C54.6 67.4 45.4 67.4 43.6 60.4Z", "#B25446"),
            fill("M44.8 61Q50 62.2 55.2 61C53.6 64.8 46.4 64.8 44.8 61Z", PAPER),
            eyes(smiling=True),
            both(line("M35.4 42.8H47.6V49Q47.6 52 44.6 52H38.6Q35.4 52 35.4 49ZM35.4 44.4H32.4M47.6 45H50", INK, 1.6)),
            tilt=2,
        )
    )


def woman_with_ribbons() -> str:
    colours = (ROSE, INK, MARIGOLD, INK, TEAL, INK)
    crown = "".join(
        moved(
            f"rotate({link * 12.4 - 93} 50 40) translate(50 19.6) rotate(32)",
            oval(0, 0, 3.4, 6.2, colours[link % len(colours)]),
        )
        for link in range(16)
    )
    return (
        dot(50, 50, 50, "#BFD87E")
        + shoulders("#9C2346", 17)
        + fill("M32 76.4V95H68V76.4L60 74H40Z", MARIGOLD)
        + neck(BROWN, 6.6, "39 74.4V85H61V74.4")
        + line("M35 92L38.8 88L42.5 92L46.2 88L50 92L53.8 88L57.5 92L61.2 88L65 92", COBALT, 1.7)
        + both(line("M35.6 79V84", COBALT, 1.7), flower(25.6, 87, 3.2, PAPER, MARIGOLD))
        + head(
            face(BROWN, 10),
            both(
                fill("M50.2 21C33 20 26 34 30.6 47L33 47.6C33.6 37 45 37 50.2 28.6Z", INK),
                line("M46 27Q42 32 34.6 34.6", SHEEN, 1),
            ),
            crown,
            both(
                line("M38 41.4Q41.6 39.2 45.8 41", INK, 1.7),
                line("M31.2 53.6V57", MARIGOLD, 1),
                flower(31, 59, 3.2, MARIGOLD, ROSE),
            ),
            eyes(lashes=True, smiling=True),
            lips("#9C3038"),
        )
    )


def charro() -> str:
    felt = "#33282A"
    studs = "".join(dot(50 + n * 6, 21.6 + n * n * 0.36, 1, MARIGOLD) for n in range(-5, 6))
    return (
        dot(50, 50, 50, "#F0C9A0")
        + shoulders(felt, 15)
        + fill("M39 74H61L53 99.8H47Z", PAPER)
        + neck(TAN, 8, "41 74L50 80L59 74")
        + both(
            line("M33 80Q28 84 32 87Q36 90 32 93", MARIGOLD, 1.3),
            fill("M50 81L38 76Q35.6 82 38.6 87ZM49 82L42 94L48 93L50 83Z", "#D23F32"),
        )
        + dot(50, 81.4, 2.8, "#9E2A22")
        + head(
            fill("M39 22Q42 8 50 8Q58 8 61 22Z", felt),
            line("M43.6 15Q50 13 56.4 15", MARIGOLD, 1.3),
            fill("M12 36C16 13 84 13 88 36C88 46 72 49 50 49C28 49 12 46 12 36Z", felt),
            line("M13 36C17 14.6 83 14.6 87 36C87 45 72 48 50 48C28 48 13 45 13 36Z", MARIGOLD, 1.5),
            moved("translate(0 2.4)", studs),
            oval(50, 39, 25, 11, "#5A4444"),
            moved(
                "translate(50 69) scale(.96 .94) translate(-50 -69)",
                face(TAN, 10, 70),
                fill("M31.6 48C24 13 76 13 68.4 48L66 49Q66 38 62 34Q50 37 38 34Q34 38 34 49Z", INK),
                both(line("M37.8 41.4Q41.4 39.2 45.8 40.8", INK, 2)),
                eyes(),
                moved("translate(0 1.2)", grin()),
                both(fill("M49.6 57.2Q44 56.6 40.6 59Q39 58.6 38.6 57Q38 61.4 42 60.6Q46 59.4 49.6 59Z", INK)),
            ),
            tilt=-3,
        )
    )


def grandmother_with_curls() -> str:
    white = "#F4F0EA"
    return (
        dot(50, 50, 50, "#B596D2")
        + shoulders("#1F7F86", 18)
        + fill("M41 74H59" + hem(56, 44), PAPER)
        + neck(BROWN, 7, "42 74.4Q50 84 58 74.4")
        + both(fill(f"M41.6 72L36 75.4L{rim(42)}L{rim(45)}Z", TEAL))
        + flower(68, 85, 4.4, MARIGOLD, ROSE)
        + head(
            _curls(39, 19, 17, 118, 11, 6, "#D6D0CC"),
            face(BROWN, 10.5),
            oval(50, 26, 16, 7, white),
            _curls(39.6, 17, 12, 84, 9, 4.9, white),
            line("M35 32q1 -3 4 -2.4M46.6 26q2.4 -2.4 5 0M59 29q3 -1 4.4 2M40 23q1 -2 3.6 -2", "#BDB5B0", 1),
            laugh_lines(BROWN),
            both(line("M38.4 39.8Q42 37.8 45.6 39.4", "#D6D0CC", 1.4), dot(31.4, 55.4, 2, PAPER)),
            eyes(smiling=True),
            both(line("M33.8 42Q44 41.6 47.6 45.6Q47 52 41.6 52Q35.4 51.6 33.8 42ZM47.6 45.8H50", "#D8305F", 1.6)),
            lips("#A8303F", teeth=True),
            tilt=3,
        )
    )


def grandfather_in_a_flat_cap() -> str:
    grey = "#CFC9C4"
    return (
        dot(50, 50, 50, "#E3B94E")
        + shoulders("#5A4636", 16)
        + neck(FAIR, 8, "42 74L50 80L58 74")
        + fill("M52 80L54 98.6L63 97L62 78Z", "#9E2A22")
        + fill("M38 69Q50 78 62 69Q68 74 65 79Q50 89 35 79Q32 74 38 69Z", "#C8382E")
        + line("M55 90L61.6 89M55.4 94L61.8 93M38 76Q50 84 62 76", PAPER, 1)
        + head(
            both(fill("M31 35Q25.6 41 29.4 48H36V35Z", grey)),
            face(FAIR, 11.5, 70),
            both(fill("M31.4 36H35.4L33.8 47H31.8Z", grey)),
            fill("M34.4 34H65.6V40Q50 36 34.4 40Z", FAIR.shade),
            fill("M29 37C20 27 34 17 52 17.6C70 18 79 28 71 37Z", "#56647A"),
            line("M33 27Q50 20 68 27M41 20.6L38 30M51 19.4V28M61 21L63.6 30", "#75849B", 0.9),
            fill("M28.6 37Q50 25 71.4 37Q72 40.6 68 39.4Q50 34 32 39.4Q28 40.6 28.6 37Z", "#3B4659"),
            laugh_lines(FAIR),
            both(line("M37.4 42.8Q41 40.2 45.6 41.6", "#9A928D", 2.4), line("M37 48L35.2 49", FAIR.shade, 0.9)),
            eyes(smiling=True),
            _smile(),
            line("M47.4 66.2Q50 67.2 52.6 66.2", FAIR.shade, 0.9),
            tilt=-4,
        )
    )


def woman_with_red_hair() -> str:
    hair = "#BF5524"
    sheen = "#E08040"
    return (
        dot(50, 50, 50, "#2C6B62")
        + fill("M50 13C24 13 24 38 23 50C22 60 16 66 21 80H79C84 66 78 60 77 50C76 38 76 13 50 13Z", "#9A3F1A")
        + shoulders(PAPER, 18)
        + fill("M22.6 82.8H77.4L79.6 85H20.4ZM18.4 88.6H81.6L78.8 90.8H21.2ZM27 94.4H73L68.2 96.6H31.8Z", COBALT)
        + neck(FAIR, 6.2, "39 74.4Q50 88 61 74.4")
        + head(
            face(FAIR, 7.5),
            both(
                fill(
                    "M50.2 18C30 17 26 34 26 48C26 58 20 64 24 73Q26 80 31 84"
                    "C30 76 37 70 34 60Q31.6 52 34 42Q46 38 50.2 28Z",
                    hair,
                ),
                line("M45 24Q40 33 32 37M29.4 46C30 58 25 64 28 74", sheen, 1.1),
                line("M38.4 42Q41.6 40 45.6 41.4", "#9A3F1A", 1.3),
            ),
            _freckles("#C98455", 52.8),
            eyes(lashes=True),
            lips("#C95550", teeth=True),
        )
    )


def luchador() -> str:
    blue = "#2456B8"
    return (
        dot(50, 50, 50, "#EF7F9F")
        + shoulders(BROWN.base, 13)
        + neck(BROWN, 11, "38 75Q50 84 62 75")
        + both(fill(f"M39 70Q22 73 {rim(12)}" + hem(12, 31).replace("Z", "Q34 86 50 85V82Q41 80 39 70Z"), MARIGOLD))
        + dot(50, 84, 3.6, blue)
        + dot(50, 84, 1.6, PAPER)
        + head(
            fill("M30.4 46C28 12 72 12 69.6 46C70 62 62 72 50 72C38 72 30 62 30.4 46Z", blue),
            fill("M61 23.6Q70.6 30 69.6 46C70 62 62 72 50 72C64 68 70 50 61 23.6Z", "#183C86", 0.7),
            both(
                fill(
                    "M48.6 48Q48.6 38 39 37L40 33.6Q35 34 32 30Q30.6 38 32.6 47Q35 55 43 53.6Q48.6 52.6 48.6 48Z", PAPER
                ),
                fill("M47 48Q46 41 35.4 41Q35 52.6 43 51.6Q47 51 47 48Z", BROWN.base),
            ),
            fill("M50 22L54.6 30L50 39L45.4 30Z", MARIGOLD),
            eyes(),
            oval(50, 61.4, 11.2, 8.4, PAPER),
            oval(50, 61.4, 9.4, 6.8, BROWN.base),
            line("M47.4 56Q50 57.6 52.6 56", BROWN.line, 1),
            grin(),
            tilt=2,
        )
    )


PEOPLE = (
    girl_with_bunches,
    boy_in_a_cap,
    teenager_in_headphones,
    teenager_in_a_hood,
    woman_in_a_headscarf,
    bearded_man,
    woman_with_ribbons,
    charro,
    grandmother_with_curls,
    grandfather_in_a_flat_cap,
    woman_with_red_hair,
    luchador,
)
