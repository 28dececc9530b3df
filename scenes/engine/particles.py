"""Particles: emitters that describe small flying pieces, and a layer that moves and draws thousands of them."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Literal, NamedTuple

import pygame
from pygame import FRect, Surface, Vector2

from scenes.engine import shapes
from scenes.engine.canvas import Canvas, Point
from scenes.engine.pictures import cached
from scenes.engine.theme import FESTIVE, MARIGOLD, PAPER, Colour

if TYPE_CHECKING:  # Every page imports this module, and numpy would add half a bare window's launch to ours.
    import numpy as np
    from numpy.typing import NDArray

Shape = Literal["paper", "dot", "star", "sweet", "coin", "light"]
Source = Point | FRect | Callable[[], Point]
"""Pieces start at a point, anywhere in a rectangle, or wherever a function says that something now is."""

_ELEMENTS: dict[Shape, str] = {
    "paper": '<rect x="3" y="6" width="18" height="12" rx="1" fill="{0}"/>',
    "dot": '<circle cx="12" cy="12" r="11" fill="{0}"/>',
    "star": '<path d="M12 0Q14 10 24 12Q14 14 12 24Q10 14 0 12Q10 10 12 0Z" fill="{0}"/>',
    "sweet": '<path d="M0 7L8 12L0 17ZM24 7L16 12L24 17Z" fill="#FBF4E4"/>'
    '<ellipse cx="12" cy="12" rx="7.5" ry="5.6" fill="{0}"/>'
    '<path d="M11 7L8 16M15.5 8L12.5 17" stroke="#FFFFFF" stroke-opacity=".7" stroke-width="1.5"/>',
    "coin": '<circle cx="12" cy="12" r="11" fill="{0}" stroke="#8A5A10" stroke-width="1.6"/>'
    '<circle cx="12" cy="12" r="6.5" fill="none" stroke="#FFF1C0" stroke-width="1.6"/>',
    "light": '<radialGradient id="g"><stop offset=".1" stop-color="#FFFFFF"/><stop offset=".3" stop-color="{0}"/>'
    '<stop offset=".55" stop-color="{0}" stop-opacity=".3"/><stop offset="1" stop-color="{0}" stop-opacity="0"/>'
    '</radialGradient><circle cx="12" cy="12" r="12" fill="url(#g)"/>',
}
_TURNS = 12
_SIZES = 5
_FIELDS = 9


class Emitter(NamedTuple):
    """Describes a kind of piece and how it is thrown, in units, seconds and degrees. A pair is a least and a most."""

    shape: Shape
    colours: tuple[Colour, ...]
    size: float
    speed: tuple[float, float]
    life: tuple[float, float]
    direction: float = -90
    """The middle of the cone that pieces leave in, clockwise from the right."""
    spread: float = 360
    gravity: float = 0
    drag: float = 2
    """How quickly the air slows a piece, which ends up falling at `gravity / drag`. It must be more than zero."""
    spin: float = 0
    """About how many times a piece tumbles in a second."""
    sway: float = 0
    """How far it drifts from side to side."""


SPARKS = Emitter("star", (MARIGOLD, PAPER), 20, (160, 420), (0.4, 0.8), gravity=260, drag=3.5)
CONFETTI = Emitter("paper", FESTIVE, 17, (150, 900), (1.4, 2.6), gravity=520, drag=3, spin=1.4, sway=14)
FALLING_CONFETTI = CONFETTI._replace(speed=(0, 420), life=(3, 3.8), direction=90, spread=90, gravity=400, drag=1.4)
EMBERS = Emitter("light", (MARIGOLD, "#FF7A3C"), 24, (30, 130), (0.4, 0.9), spread=100, gravity=-220, sway=5)


@cached
def _shape(shape: Shape, colour: Colour, side: int) -> Surface:
    return shapes.from_elements(_ELEMENTS[shape].format(colour), (side, side), (24, 24))


@cached
def _piece(shape: Shape, colour: Colour, side: int, size: int, turn: int) -> Surface:
    """Return a piece at one of its sizes, and at one point of its tumble."""
    picture = _shape(shape, colour, side)
    if turn and shape in ("paper", "coin"):
        height = side * (0.25 + 0.75 * abs(math.cos(math.pi * turn / _TURNS)))
        picture = pygame.transform.smoothscale(picture, (side, max(1, round(height))))
    return pygame.transform.rotozoom(picture, 180 * turn / _TURNS, (size + 1) / _SIZES)


@dataclass
class _Pouring:
    """Holds an emitter that is still sending pieces out."""

    emitter: Emitter
    source: Source
    rate: float
    seconds_left: float
    owed: float = 0


class Particles:
    """Moves and draws pieces until each has lived its life. The same calls always give the same pictures."""

    def __init__(self) -> None:
        self._random = Random(0)
        self._now = 0.0
        self._pourings: list[_Pouring] = []
        self._pieces: dict[Emitter, NDArray[np.float64]] = {}
        """Each piece is a row: where it began, its velocity, its birth, life and colour, and two random shares."""

    def __len__(self) -> int:
        return sum(map(len, self._pieces.values()))

    def burst(self, emitter: Emitter, source: Source, count: int) -> None:
        """Throw so many pieces at once."""
        between = self._random.uniform
        angles = [emitter.direction + emitter.spread * between(-0.5, 0.5) for _ in range(count)]
        self.throw(emitter, source, [Vector2(between(*emitter.speed), 0).rotate(angle) for angle in angles])

    def pour(self, emitter: Emitter, source: Source, rate: float, seconds: float) -> None:
        """Throw `rate` pieces a second, for so long."""
        self._pourings.append(_Pouring(emitter, source, rate, seconds))

    def throw(self, emitter: Emitter, source: Source, velocities: Iterable[Point]) -> None:
        """Throw a piece with each of these velocities, so that together they spread into a chosen figure."""
        import numpy as np

        share = self._random.random
        area = source if isinstance(source, FRect) else FRect(source() if callable(source) else source, (0, 0))
        rows = [
            (
                *(area.x + area.w * share(), area.y + area.h * share(), *velocity),
                *(self._now, self._random.uniform(*emitter.life), int(share() * len(emitter.colours))),
                *(share(), share()),
            )
            for velocity in velocities
        ]
        if rows:
            self._pieces[emitter] = np.vstack([self._pieces.get(emitter, np.empty((0, _FIELDS))), rows])

    def clear(self) -> None:
        self._pourings.clear()
        self._pieces.clear()

    def update(self, dt: float) -> bool:
        """Let time pass, and say whether there is anything new to draw."""
        if not (self._pieces or self._pourings):
            return False
        for pouring in self._pourings:
            count, pouring.owed = divmod(pouring.owed + pouring.rate * min(dt, pouring.seconds_left), 1)
            pouring.seconds_left -= dt
            self.burst(pouring.emitter, pouring.source, int(count))
        self._pourings = [pouring for pouring in self._pourings if pouring.seconds_left > 0]
        self._now += dt
        alive = ((emitter, rows[self._now < rows[:, 4] + rows[:, 5]]) for emitter, rows in self._pieces.items())
        self._pieces = {emitter: rows for emitter, rows in alive if len(rows)}
        return True

    def draw(self, canvas: Canvas) -> None:
        import numpy as np

        for emitter, rows in self._pieces.items():
            x, y, across, down, birth, life, colour, phase, liveliness = rows.T
            age = self._now - birth
            # Worked out from its age, a piece's path is the same at any frame rate.
            coasted = (1 - np.exp(-emitter.drag * age)) / emitter.drag
            swing = np.sin(2 * np.pi * (phase + age * (0.5 + liveliness))) * np.minimum(1, 2 * age)
            x = x + across * coasted + emitter.sway * swing
            y = y + down * coasted + emitter.gravity * (age - coasted) / emitter.drag
            size = np.minimum(1, 2.5 * (1 - age / life)) * (0.65 + 0.349 * liveliness) * _SIZES
            turn = (phase + age * emitter.spin * (0.6 + liveliness)) % 1 * _TURNS if emitter.spin else 0 * age
            looks = (colour.astype(int) * _SIZES + size.astype(int)) * _TURNS + turn.astype(int)
            kinds, which = np.unique(looks, return_inverse=True)
            side = canvas.px(emitter.size)
            pictures = [
                _piece(
                    emitter.shape,
                    emitter.colours[kind // _TURNS // _SIZES],
                    side,
                    *divmod(kind % (_SIZES * _TURNS), _TURNS),
                )
                for kind in kinds.tolist()
            ]
            centres = (np.column_stack([x, y]) - canvas.bounds.topleft) * canvas.scale
            sizes = np.array([picture.size for picture in pictures])[which]
            corners = (centres - sizes / 2).astype(int)
            area = pygame.Rect(corners.min(0).tolist(), ((corners + sizes).max(0) - corners.min(0)).tolist())
            # Thousands of tuples in a list would set off the garbage collector, so they are made as they are drawn.
            places = zip(*corners.T.tolist(), strict=True)
            canvas.scatter(zip(map(pictures.__getitem__, which.tolist()), places, strict=True), area)
