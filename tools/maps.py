"""Writes the built-in table maps. Rectangles are given here as they appear in a 1280×720 window."""

from collections.abc import Iterator

from scenes.cards.layout import GOAL, MOVER
from scenes.engine.tiled_file import TABLES

Box = tuple[float, float, float, float]

COLUMNS = 32
ROWS = 18
TILE = 120
SCALE = COLUMNS * TILE / 1280
SHEET = 6

_RIM = 28
_TOP = 28
_DEPTH = 246


def spite(seats: int, is_fixed: bool = False) -> dict[str, Box]:
    """Return a table's places. A fixed table has a panel for every seat, and the mover's cards in front."""
    near = MOVER if is_fixed else "0"
    slots: dict[str, Box] = {
        "stock": (80, 286, 84, 116),
        "centre": (240, 286, 800, 116),
        "set_aside": (1116, 286, 84, 116),
        f"payoff:{near}": (65, 452, 114, 160),
        f"name:{near}": (34, 646, 176, 42),
        f"side:{near}": (226, 436, 340, 254),
        "prompt": (590, 438, 600, 40),
        f"hand:{near}": (596, 514, 588, 170),
        "buttons": (1208, 462, 40, 226),
    }
    panels = range(seats) if is_fixed else range(1, seats)
    width = min(860, (1280 - 2 * _RIM + 6) / len(panels))
    for i, seat in enumerate(panels):
        left = 640 + 3 - width * len(panels) / 2 + width * i
        mat = (left, _TOP, width - 6, _DEPTH)
        for name, box in (_roomy_seat if len(panels) <= 3 else _tight_seat)(mat).items():
            slots[f"{name}:{seat}"] = box
    return slots


def _roomy_seat(mat: Box) -> dict[str, Box]:
    x, y, width, depth = mat
    if width > 700:
        return {
            "mat": mat,
            "name": (x + 24, y + 20, 220, 46),
            "hand": (x + 24, y + 96, 220, 112),
            "payoff": (x + 310, y + 24, 120, 168),
            "side": (x + width - 364, y + 8, 336, depth - 12),
        }
    if width > 500:
        return {
            "mat": mat,
            "name": (x + 12, y + 12, 164, 42),
            "hand": (x + 16, y + 74, 156, 76),
            "payoff": (x + 194, y + 20, 108, 208),
            "side": (x + width - 294, y + 10, 286, depth - 14),
        }
    return {
        "mat": mat,
        "name": (x + 6, y + 6, 152, 38),
        "payoff": (x + 16, y + 60, 90, 176),
        "hand": (x + 115, y + 58, 48, 46),
        "side": (x + width - 240, y + 8, 234, depth - 12),
    }


def _tight_seat(mat: Box) -> dict[str, Box]:
    x, y, width, depth = mat
    payoff = 56 if width < 220 else 68 if width < 260 else 72
    tray = payoff * 1.4 + (24 if width >= 220 else 30)
    return {
        "mat": mat,
        "name": (x + 4, y + 2, width - 8, 34),
        "payoff": (x + 8, y + 47, payoff, tray),
        "hand": (x + 6, y + 55 + tray, payoff + 2, 41),
        "side": (x + payoff + 14, y + 40, width - payoff - 15, depth - 41),
    }


def scramble(seats: int) -> dict[str, Box]:
    """Return a race's places: a quarter for each seat, anticlockwise from the bottom left, or for two a half each."""
    top, height = (52, 124) if seats == 2 else (298, 102)
    slots: dict[str, Box] = {
        "clock": (40, top + 30, 80, 40),
        "stock": (150, top + 6, 72, height - 12),
        "centre": (270, top, 740, height),
        "set_aside": (1058, top + 6, 72, height - 12),
        "buttons": (1192, top + 30, 44, 44),
        "prompt": (60, top + height + 38, 1160, 40),
    }
    corners = {2: [(30, 272), (644, 272)], 3: [(30, 442), (644, 442), (337, 26)]}
    for seat, (x, y) in enumerate(corners.get(seats, [(30, 442), (644, 442), (644, 26), (30, 26)])):
        slots |= {f"{name}:{seat}": box for name, box in (_half if seats == 2 else _quarter)(x, y).items()}
    return slots


def _quarter(x: float, y: float) -> dict[str, Box]:
    return {
        "mat": (x, y, 606, 252),
        "name": (x + 16, y + 18, 140, 36),
        "count": (x + 10, y + 62, 144, 92),
        "keys": (x + 10, y + 162, 144, 84),
        "payoff": (x + 166, y + 22, 86, 105),
        "side": (x + 252, y + 22, 344, 105),
        "hand": (x + 166, y + 138, 430, 105),
    }


def _half(x: float, y: float) -> dict[str, Box]:
    return {
        "mat": (x, y, 606, 422),
        "name": (x + 24, y + 34, 210, 46),
        "count": (x + 250, y + 6, 150, 88),
        "keys": (x + 436, y + 10, 154, 84),
        "payoff": (x + 13, y + 116, 116, 141),
        "side": (x + 129, y + 116, 464, 141),
        "hand": (x + 13, y + 270, 580, 141),
    }


def malilla() -> dict[str, Box]:
    return {
        "score": (40, 40, 300, 108),
        "trump": (996, 40, 244, 108),
        "name:2": (420, 54, 180, 44),
        "hand:2": (616, 38, 220, 76),
        "name:3": (50, 256, 200, 44),
        "hand:3": (40, 312, 220, 76),
        "name:1": (1030, 256, 200, 44),
        "hand:1": (1020, 312, 220, 76),
        "played:2": (584, 124, 112, 156),
        "played:3": (452, 208, 112, 156),
        "played:1": (716, 208, 112, 156),
        "played:0": (584, 292, 112, 156),
        "stock": (584, 208, 112, 156),
        "turned": (716, 208, 112, 156),
        "taken:0": (116, 500, 68, 96),
        "taken:1": (1096, 500, 68, 96),
        "prompt": (220, 460, 840, 34),
        "hand:0": (280, 524, 720, 168),
        "name:0": (50, 640, 200, 44),
        "buttons": (1024, 648, 224, 40),
    }


def fixed_malilla() -> dict[str, Box]:
    """Return the places of a table on which only the mover's hand comes to the front."""
    slots = malilla()
    return slots | {
        f"hand:{MOVER}": slots["hand:0"],
        "hand:0": (40, 556, 220, 76),
        "taken:0": (120, 424, 60, 84),
        "taken:1": (1100, 424, 60, 84),
    }


def spite_puzzle() -> dict[str, Box]:
    """Return the places of a table that gives the rival's room to the goal and to the mover's own piles."""
    return spite(2) | {
        GOAL: (48, 44, 560, 120),
        "mat:1": (700, 36, 544, 136),
        "name:1": (712, 46, 160, 42),
        "hand:1": (716, 100, 150, 62),
        "payoff:1": (892, 46, 70, 98),
        "side:1": (990, 42, 244, 124),
        "stock": (80, 192, 84, 116),
        "centre": (240, 184, 800, 132),
        "set_aside": (1116, 192, 84, 116),
        "payoff:0": (66, 362, 100, 262),
        "side:0": (214, 362, 400, 328),
        "prompt": (630, 400, 560, 40),
        "hand:0": (636, 492, 548, 170),
    }


def malilla_puzzle() -> dict[str, Box]:
    """Return the places of a table on which all four hands of five cards can be read."""
    return malilla() | {
        GOAL: (40, 40, 356, 132),
        "hand:2": (420, 40, 440, 126),
        "name:2": (866, 56, 126, 44),
        "trump": (1016, 40, 224, 108),
        "name:3": (50, 214, 200, 44),
        "hand:3": (36, 272, 400, 126),
        "name:1": (1030, 214, 200, 44),
        "hand:1": (844, 272, 400, 126),
        "played:2": (589, 178, 102, 142),
        "played:3": (474, 254, 102, 142),
        "played:1": (704, 254, 102, 142),
        "played:0": (589, 330, 102, 142),
        "stock": (589, 254, 102, 142),
        "prompt": (220, 486, 840, 34),
        "hand:0": (280, 544, 720, 148),
    }


def _ring(index: int, count: int) -> int:
    """The sheet is a small table: its outer ring is the frame, and the block inside repeats."""
    return 0 if index == 0 else SHEET - 1 if index == count - 1 else 1 + (index - 1) % (SHEET - 2)


def _lines(slots: dict[str, Box]) -> Iterator[str]:
    grid = f'width="{COLUMNS}" height="{ROWS}"'
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield (
        f'<map version="1.10" orientation="orthogonal" renderorder="right-down" {grid} tilewidth="{TILE}" '
        f'tileheight="{TILE}" infinite="0" nextlayerid="4" nextobjectid="{len(slots) + 1}">'
    )
    tables = {"felt": 1, "cloth": 1 + SHEET**2}
    for table, first in tables.items():
        yield f' <tileset firstgid="{first}" source="{table}.tsx"/>'
    for number, (table, first) in enumerate(tables.items(), 1):
        yield f' <layer id="{number}" name="{table}" {grid} visible="{int(number == 1)}">'
        yield f'  <properties><property name="table" value="{table}"/></properties>'
        yield '  <data encoding="csv">'
        rows = ((first + SHEET * _ring(y, ROWS) + _ring(x, COLUMNS) for x in range(COLUMNS)) for y in range(ROWS))
        yield ",\n".join(",".join(map(str, row)) for row in rows)
        yield "  </data>\n </layer>"
    yield ' <objectgroup id="3" name="places">'
    for number, (name, box) in enumerate(slots.items(), 1):
        x, y, width, height = (round(length * SCALE) for length in box)
        yield f'  <object id="{number}" name="{name}" x="{x}" y="{y}" width="{width}" height="{height}"/>'
    yield " </objectgroup>\n</map>\n"


def maps() -> dict[str, str]:
    tables = {f"spite-{seats}": spite(seats) for seats in range(2, 7)} | {"malilla-4": malilla()}
    tables |= {f"spite-{seats}-fixed": spite(seats, is_fixed=True) for seats in range(2, 7)}
    tables |= {f"scramble-{seats}": scramble(seats) for seats in range(2, 5)}
    tables["malilla-4-fixed"] = fixed_malilla()
    tables |= {"spite-2-puzzle": spite_puzzle(), "malilla-4-puzzle": malilla_puzzle()}
    return {f"{name}.tmx": "\n".join(_lines(slots)) for name, slots in tables.items()}


if __name__ == "__main__":
    for file, text in maps().items():
        (TABLES / file).write_text(text, encoding="utf-8", newline="\n")
