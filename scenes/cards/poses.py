"""Where a card lies, and the ways that piles are laid out."""

import math
from typing import NamedTuple

from pygame import FRect, Vector2

from scenes.cards.faces import ASPECT
from scenes.engine.canvas import rect_at

SMALL_CARD = 100
"""Below this height a card in a stack trades its picture for a larger rank."""
LEGIBLE_STACK = 12
"""A cascade shows this many cards. A longer one lists its ranks above the top card."""
LEGIBLE_STRIP = 13.5


class Pose(NamedTuple):
    """Says where a card lies: its centre, its height, its angle and its order in the pile."""

    x: float
    y: float
    height: float
    angle: float = 0.0
    """The angle is in degrees, clockwise."""
    strip: float = 0.0
    """If not zero, the card's rank is drawn to be read in this much of its top edge."""
    layer: int = 0

    @property
    def centre(self) -> Vector2:
        return Vector2(self.x, self.y)

    @property
    def rect(self) -> FRect:
        return rect_at((self.x, self.y), self.height * ASPECT, self.height)

    def covers(self, point: Vector2) -> bool:
        return bool(self.rect.collidepoint(self.centre + (point - self.centre).rotate(-self.angle)))


def compact(pose: Pose) -> Pose:
    """Return the pose with a compact face, if the card is too small for its usual picture."""
    return pose._replace(strip=round(pose.height * 0.34)) if pose.height < SMALL_CARD else pose


def squared(count: int, base: Pose, cards_per_layer: int = 4) -> list[Pose]:
    """Return poses for one card on another, with a little thickness to show how many there are."""
    rise = base.height / 110
    layers = [base._replace(x=base.x - i * rise * 0.5, y=base.y - i * rise, layer=i) for i in range(6)]
    return [layers[min(i // cards_per_layer, len(layers) - 1)] for i in range(count)]


def fan(count: int, box: FRect, widest_step: float, turn: float) -> list[Pose]:
    """Return poses along an arc, left to right, at most `widest_step` of a card's width and `turn` degrees apart."""
    height = min(box.h, box.w / ASPECT)
    width = height * ASPECT
    step = min(width * widest_step, (box.w - width) / max(1, count - 1))
    poses = []
    for i in range(count):
        away = i - (count - 1) / 2
        sag = step * math.radians(turn) * (away**2 - (count - 1) ** 2 / 6) / 2
        poses.append(Pose(box.centerx + away * step, box.centery + sag - height * 0.03, height, away * turn, layer=i))
    return poses


def parted(count: int, middle: Pose, width: float, depth: int) -> list[Pose]:
    """Return poses in a row with the top card on the right, and the top `depth` cards lifted away from the rest."""
    gap = middle.height * 0.2
    span = max(0.0, width - middle.rect.w - gap)
    left = middle.x - (span + gap) / 2
    poses = [middle._replace(x=left + span * i / max(1, count - 1), layer=i) for i in range(count)]
    return poses[:-depth] + [pose._replace(x=pose.x + gap, y=pose.y - gap / 2) for pose in poses[-depth:]]


def cascade_height(depth: float, tallest: float) -> float:
    """Return a card height that leaves a full cascade's ranks legible, if a little less than `tallest` will do it."""
    return max(0.8 * tallest, min(tallest, depth - LEGIBLE_STRIP * (LEGIBLE_STACK - 1)))


def cascade(count: int, column: FRect, height: float) -> list[Pose]:
    """Return poses that spread downward so that every rank shows, or one pose for all if there are too many."""
    space = max(0.0, column.h - height)
    roomy = max(LEGIBLE_STRIP, round(height * 0.27))
    # Only a few spacings, since each needs its own pictures of the cards.
    steps = (min(roomy, space / gaps) for gaps in (4, 7, LEGIBLE_STACK - 1))
    step = next((step for step in steps if step * (count - 1) <= space + 0.01), 0)
    if not step:
        return [compact(Pose(column.centerx, column.bottom - height / 2, height))] * count
    poses = [Pose(column.centerx, column.top + height / 2 + i * step, height, 0, step, i) for i in range(count)]
    return [*poses[:-1], compact(poses[-1]._replace(strip=0))] if poses else []


def columns(space: FRect, count: int, widest: float) -> list[FRect]:
    """Return equal columns side by side in the middle of the space, each at most `widest` wide."""
    width = min(widest, space.w / count)
    return [FRect(space.centerx + (i - count / 2) * width, space.y, width, space.h) for i in range(count)]
