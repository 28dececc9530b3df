"""A table map fitted to the window."""

from typing import NamedTuple

from pygame import FRect, Vector2

from scenes.cards.faces import ASPECT
from scenes.engine.table_map import TableMap

MOST_STRETCH = 1.34
"""In a window of another shape than the map, places spread out by up to this much. Cards keep their shape."""


class Slot(NamedTuple):
    stretched: FRect
    """The rectangle, stretched with the table."""
    size: Vector2
    """Its size unstretched, which sets the size of what goes in it."""

    @property
    def box(self) -> FRect:
        return FRect((0, 0), self.size).move_to(center=self.stretched.center)

    @property
    def card_height(self) -> float:
        return min(self.size.y, self.size.x / ASPECT)


def fitted(table: TableMap, bounds: FRect) -> dict[str, Slot]:
    scale = min(bounds.w / table.size.x, bounds.h / table.size.y)
    across, down = (min(bounds.size[axis] / table.size[axis], scale * MOST_STRETCH) for axis in (0, 1))
    left, top = bounds.centerx - table.size.x * across / 2, bounds.centery - table.size.y * down / 2
    return {
        name: Slot(FRect(left + r.x * across, top + r.y * down, r.w * across, r.h * down), Vector2(r.size) * scale)
        for name, r in table.slots.items()
    }
