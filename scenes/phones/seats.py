"""The seats that are played from phones."""

from typing import TYPE_CHECKING

from game.phrases import Phrase
from scenes.room import Room
from scenes.ui.canvas import Canvas

if TYPE_CHECKING:
    from scenes.table.game_table import GameTable


class PhoneSeats:
    def __init__(self, room: Room, table: "GameTable", previous: "PhoneSeats | None" = None) -> None: ...

    def update(self, dt: float) -> bool:
        return False

    def prompt(self) -> tuple[Phrase, str] | None:
        return None

    def attend(self) -> None: ...

    def draw(self, canvas: Canvas) -> None: ...

    def open_page(self) -> None: ...

    def close(self) -> None: ...
