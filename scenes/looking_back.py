"""What the results and the history both offer for a game."""

from collections.abc import Callable
from dataclasses import replace

from game.record import Record
from game.sitting import Sitting
from scenes.history.viewer import Viewer
from scenes.pages.deal import NumberedDeal
from scenes.pages.page import BUTTON
from scenes.review import open_review
from scenes.room import Room
from scenes.ui.theme import GAP
from scenes.ui.widgets import Widget


def ways_to_look_back(
    room: Room, heading: Record, start: Callable[[Sitting], None]
) -> dict[str, Callable[[Record], None]]:
    """Under their buttons' text keys. Each takes the whole record."""
    ways: dict[str, Callable[[Record], None]] = {}
    if heading.result and (people := heading.sitting.people):
        ways["button.review"] = lambda record: open_review(room, record, people[0])
    ways["button.watch"] = lambda record: room.stack.push(Viewer(room, record))
    if heading.result:
        ways["button.same_cards"] = lambda record: room.stack.push(NumberedDeal(room, record.sitting, start))
    return ways


def row_above(footer: list[Widget]) -> list[Widget]:
    return [replace(widget, rect=widget.rect.move(0, -BUTTON[1] - GAP)) for widget in footer]
