"""Moving the focus with arrow keys."""

from collections.abc import Sequence

from pygame import Vector2


def nearest(origin: Vector2, direction: Vector2, points: Sequence[Vector2]) -> int | None:
    """The index of the point that lies most nearly in that direction, if any does."""
    costs = []
    for index, point in enumerate(points):
        ahead, aside = (point - origin).dot(direction), abs((point - origin).cross(direction))
        if ahead > 4 and ahead > aside / 5:
            costs.append((ahead + 2.5 * aside, index))
    return min(costs)[1] if costs else None
