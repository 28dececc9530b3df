"""The family's expressions. They are broad, and have a mark beside the head, so as to read at 40 pixels."""

from dataclasses import dataclass, replace

from tools.portraits.features import MOUTH, TONGUE, Skin
from tools.portraits.svg import INK, PAPER, both, dot, fill, line, moved, oval, sparkle


@dataclass(frozen=True)
class Mood:
    """Holds what an expression changes in a face. Where a part is empty, the person keeps their own."""

    brow: str = ""
    """This is the path of the left eyebrow."""
    eyes: str = ""
    mouth_path: str = ""
    in_mouth: str = ""
    marks: str = ""
    tilt: float = 0
    blush: str = ""

    def mouth(self, lips: str = MOUTH, drop: float = 0) -> str:
        """Draw the mouth, `drop` lower where there is a moustache over it."""
        if not self.mouth_path:
            return ""
        outline = line(self.mouth_path, lips, 1 if lips == MOUTH else 2.2)
        return moved(f"translate(0 {drop})", outline, fill(self.mouth_path, "#4A1614"), self.in_mouth)

    def flushed(self, skin: Skin) -> Skin:
        return replace(skin, blush=self.blush or skin.blush)


RESTING = Mood()
HAPPY = Mood(
    brow="M38 41Q41.6 37.6 45.6 39.8",
    eyes=both(line("M38.6 48.4Q42.1 43 45.6 48.4", INK, 2)),
    mouth_path="M41.6 58.2Q50 59.8 58.4 58.2C57.4 69.2 42.6 69.2 41.6 58.2Z",
    in_mouth=fill("M42.8 58.9Q50 60.2 57.2 58.9L56.4 61Q50 62.6 43.6 61Z", PAPER)
    + fill("M45.6 65Q50 61.8 54.4 65Q50 67.8 45.6 65Z", TONGUE),
    marks=sparkle(10.6, 48, 7.4, PAPER) + sparkle(14, 65, 4, PAPER) + sparkle(89, 53, 6.5, PAPER),
    tilt=-4,
    blush="#E0735C",
)
CROSS = Mood(
    brow="M37.6 39.8Q42.6 41 47.2 44.6",
    eyes=both(
        fill("M38.2 44.6L46.2 47.6C44.6 51 38 51.2 38.2 44.6Z", PAPER),
        fill("M40.3 45.4L44.6 47C44.8 50.2 39.4 50.6 40.3 45.4Z", INK),
        line("M37.8 44.4L46.4 47.6", INK, 1.5),
    ),
    mouth_path="M44 63.6C45 58.6 55 58.6 56 63.6Q50 61.2 44 63.6Z",
    marks=moved(
        "translate(88.4 54) rotate(12) scale(.9)",
        *(moved(f"rotate({turn})", line("M2.4 -7.4Q2.4 -2.4 7.4 -2.4", PAPER, 2.7)) for turn in range(0, 360, 90)),
    )
    + line("M16 57L8 53L13 50L7 44", PAPER, 2.4),
    tilt=2,
    blush="#D05F44",
)
SURPRISED = Mood(
    brow="M37.8 40Q41.4 35.6 45.6 38.4",
    eyes=both(oval(42, 46.2, 4.5, 5, INK), oval(42, 46.6, 4.1, 4.5, PAPER), dot(42.3, 46.8, 2.5, INK))
    + dot(43.1, 45.9, 0.7, PAPER)
    + dot(58.5, 45.9, 0.7, PAPER),
    mouth_path="M46.2 62.6C46.2 56.8 53.8 56.8 53.8 62.6C53.8 68.2 46.2 68.2 46.2 62.6Z",
    in_mouth=oval(50, 65.2, 2.3, 1.4, TONGUE),
    marks=both(line("M16 47L8.6 43.6M15 54H6.6M16.6 61L10 64.6", PAPER, 2.6)),
)


def _looking(across: float, down: float) -> Mood:
    """Return a face at rest, with its eyes turned."""
    white = both(fill("M38.2 47.2C39.8 43.2 44.6 43.2 46 47.4C44.2 50.4 40.2 50.4 38.2 47.2Z", PAPER))
    pupils = "".join(dot(x + across, 46.9 + down, 2.1, INK) for x in (42.1, 57.9))
    return Mood(eyes=white + pupils + both(line("M38.1 47.1C39.8 43.2 44.6 43.2 46 47.2", INK, 1.2)), tilt=across)


REACTIONS = {
    "happy": HAPPY,
    "cross": CROSS,
    "surprised": SURPRISED,
    "blink": Mood(eyes=both(line("M38.4 47Q42.1 50.2 45.8 47", INK, 1.4))),
    "left": _looking(-2, 0.3),
    "right": _looking(2, 0.3),
    "down": _looking(0, 1.2),
}
