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


def around(origin: Vector2, direction: Vector2, points: Sequence[Vector2]) -> int:
    """The next point in a grid's row, or the closest in its next row, coming round again at the edges."""
    offsets = [((point - origin).dot(direction), abs((point - origin).cross(direction))) for point in points]
    in_reach = [i for i, (_, aside) in enumerate(offsets) if direction.y or aside < 4]
    return min(in_reach, key=lambda i: (offsets[i][0] < 4, round(offsets[i][0]), offsets[i][1]))
