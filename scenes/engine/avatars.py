"""Who is in a seat, as the screen shows them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.core.phrases import Translator
from game.records.setup import PEOPLE, Seat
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
    """Holds the name, picture and colour that stand for a seat."""

    name: str
    portrait: str
    """This is empty for a person, who gets their initial instead."""
    initial: str
    colour: Colour
    role: str

    @property
    def short_name(self) -> str:
        """The name, cut short enough to fit beside a partner's."""
        return self.name if len(self.name) <= 12 else self.name[:11].rstrip() + "…"


@lru_cache(maxsize=32)
def avatars(seats: tuple[Seat, ...], say: Translator) -> tuple[Avatar, ...]:
    """Return each seat's avatar. A seat with no name gets a default one, and no two names are alike."""
    seated: list[Avatar] = []
    for i, seat in enumerate(seats):
        name, portrait = (say("player.unnamed", number=i + 1), "") if seat.player in PEOPLE else _BOTS[i]
        name = seat.name or name
        while name.casefold() in (avatar.name.casefold() for avatar in seated):
            name += f" {i + 1}"
        initial = seat.name[:1].upper() or str(i + 1)
        seated.append(Avatar(name, portrait, initial, SEAT_COLOURS[i], say(f"player.{seat.player}")))
    return tuple(seated)


def draw_portrait(canvas: Canvas, avatar: Avatar, at: Point, side: float) -> None:
    canvas.dot(at, side, avatar.colour)
    if avatar.portrait:
        canvas.put(shapes.drawing(f"portraits/{avatar.portrait}", canvas.px(side * 0.88)), at)
    else:
        canvas.text(avatar.initial, at, Style("bold", round(side * 0.55)), PAPER)


def draw_side(canvas: Canvas, side: Sequence[Avatar], at: Point, size: float) -> None:
    """Draw a side's portraits in a row."""
    for i, avatar in enumerate(side):
        draw_portrait(canvas, avatar, (at[0] + (i - (len(side) - 1) / 2) * size * 1.04, at[1]), size)
