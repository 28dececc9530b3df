"""Which pad plays which seat."""

from typing import TYPE_CHECKING

from scenes.room import Room
from scenes.ui.canvas import Canvas
from scenes.ui.inputs import Input

if TYPE_CHECKING:
    from scenes.table.scene import Table


class PadSeats:
    is_in_use = False

    def __init__(self, room: Room, table: "Table") -> None: ...

    def handle(self, action: Input) -> bool:
        return False

    def update(self, dt: float) -> bool:
        return False

    def prompts(self) -> dict[str, str]:
        return {}

    def draw(self, canvas: Canvas) -> None: ...

    def open_page(self) -> None: ...

    def close(self) -> None: ...
