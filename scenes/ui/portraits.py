"""Who is in a seat, as the screen shows them."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.phrases import Speaker
from game.players import OUTSIDE, PEOPLE
from scenes.ui import shapes
from scenes.ui.canvas import Canvas, Point
from scenes.ui.theme import PAPER, SEAT_COLOURS, Colour, Style

# By seat, so that a bot keeps its name while the line-up around it changes.
_BOTS = (
    ("Toño", "tono"),
    ("Lupe", "lupe"),
    ("Chuy", "chuy"),
    ("Rosario", "rosario"),
    ("Beto", "beto"),
    ("Inés", "ines"),
)


class Guest(NamedTuple):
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


def guests(players: Sequence[str], names: Sequence[str], say: Speaker) -> list[Guest]:
    """A seat with no name in `names` gets a default one."""
    seated: list[Guest] = []
    for seat, player in enumerate(players):
        given = names[seat].strip() if seat < len(names) else ""
        role = say("player.outside" if player.startswith(OUTSIDE) else f"player.{player}")
        name, portrait = (say("player.unnamed", number=seat + 1), "") if player in PEOPLE else _BOTS[seat]
        name = given or name
        while name.casefold() in (guest.name.casefold() for guest in seated):
            name += f" {seat + 1}"
        seated.append(Guest(name, portrait, given[:1].upper() or str(seat + 1), SEAT_COLOURS[seat], role))
    return seated


def draw_portrait(canvas: Canvas, guest: Guest, at: Point, side: float) -> None:
    ring = FRect(0, 0, side, side).move_to(center=at)
    canvas.box(ring, guest.colour, side)
    if guest.portrait:
        canvas.put(shapes.drawing(f"portraits/{guest.portrait}", canvas.px(side * 0.88)), at)
    else:
        canvas.text(guest.initial, at, Style("bold", round(side * 0.55)), PAPER)


def draw_side(canvas: Canvas, side: Sequence[Guest], at: Point, size: float) -> None:
    """Portraits in a row, shoulder to shoulder."""
    for i, guest in enumerate(side):
        draw_portrait(canvas, guest, (at[0] + (i - (len(side) - 1) / 2) * size * 1.04, at[1]), size)
