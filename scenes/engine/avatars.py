"""Who is in a seat, as the screen shows them."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.core.phrases import Translator
from game.records.setup import OUTSIDE, PEOPLE
from scenes.engine import shapes
from scenes.engine.canvas import Canvas, Point
from scenes.engine.theme import PAPER, SEAT_COLOURS, Colour, Style

# By seat, so that a bot keeps its name while the line-up around it changes.
_BOTS = (
    ("Toño", "tono"),
    ("Lupe", "lupe"),
    ("Chuy", "chuy"),
    ("Rosario", "rosario"),
    ("Beto", "beto"),
    ("Inés", "ines"),
)


class Avatar(NamedTuple):
    name: str
    portrait: str
    """Empty for a person, who gets their initial."""
    initial: str
    colour: Colour
    role: str

    @property
    def short_name(self) -> str:
        """Leaves room for a partner's beside it."""
        return self.name if len(self.name) <= 12 else self.name[:11].rstrip() + "…"


def avatars(players: Sequence[str], names: Sequence[str], say: Translator) -> list[Avatar]:
    """A seat with no name in `names` gets a default one."""
    seated: list[Avatar] = []
    for seat, player in enumerate(players):
        given = names[seat].strip() if seat < len(names) else ""
        role = say("player.outside" if player.startswith(OUTSIDE) else f"player.{player}")
        name, portrait = (say("player.unnamed", number=seat + 1), "") if player in PEOPLE else _BOTS[seat]
        name = given or name
        while name.casefold() in (avatar.name.casefold() for avatar in seated):
            name += f" {seat + 1}"
        seated.append(Avatar(name, portrait, given[:1].upper() or str(seat + 1), SEAT_COLOURS[seat], role))
    return seated


def draw_portrait(canvas: Canvas, avatar: Avatar, at: Point, side: float) -> None:
    ring = FRect(0, 0, side, side).move_to(center=at)
    canvas.box(ring, avatar.colour, side)
    if avatar.portrait:
        canvas.put(shapes.drawing(f"portraits/{avatar.portrait}", canvas.px(side * 0.88)), at)
    else:
        canvas.text(avatar.initial, at, Style("bold", round(side * 0.55)), PAPER)


def draw_side(canvas: Canvas, side: Sequence[Avatar], at: Point, size: float) -> None:
    """Portraits in a row, shoulder to shoulder."""
    for i, avatar in enumerate(side):
        draw_portrait(canvas, avatar, (at[0] + (i - (len(side) - 1) / 2) * size * 1.04, at[1]), size)
