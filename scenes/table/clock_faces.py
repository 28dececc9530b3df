"""The seats' clocks, as the table shows and sounds them."""

import math
from typing import NamedTuple

import pygame

from game.clocks import Clocks
from scenes.ui import shapes
from scenes.ui.pictures import fleeting
from scenes.ui.theme import ALARM, PAPER, WOOD

STEPS = 60
LAST_SECONDS = 5


class Reading(NamedTuple):
    seconds: int
    steps: int
    """How much of the ring is left."""

    @property
    def is_low(self) -> bool:
        return self.seconds <= LAST_SECONDS

    def __str__(self) -> str:
        return f"{self.seconds // 60}:{self.seconds % 60:02}"


def readings(clocks: Clocks | None) -> tuple[Reading, ...]:
    if clocks is None:
        return ()
    return tuple(
        Reading(math.ceil(left), min(STEPS, math.ceil(STEPS * left / clocks.control.seconds))) for left in clocks.left
    )


@fleeting
def ring(side: int, steps: int, is_low: bool) -> pygame.Surface:
    """Empties clockwise from the top."""
    start = pygame.Vector2(0, -44).rotate(-360 * min(steps / STEPS, 0.999)) + (50, 50)
    arc = f"M{start.x:.2f} {start.y:.2f}A44 44 0 {int(steps > STEPS / 2)} 1 50 6"
    track = f'<circle cx="50" cy="50" r="44" fill="none" stroke="{WOOD}" stroke-width="12"/>'
    left = f'<path d="{arc}" fill="none" stroke="{ALARM if is_low else PAPER}" stroke-width="8"/>'
    return shapes.sketch(track + left * bool(steps), (side, side), (100, 100))
