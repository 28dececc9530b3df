"""What the results and the history both offer for a game."""

from collections.abc import Callable
from dataclasses import replace

from game.records.record import Record
from game.records.setup import GameSetup
from scenes.engine.context import AppContext
from scenes.engine.page import BUTTON
from scenes.engine.theme import GAP
from scenes.engine.widgets import Widget
from scenes.history.viewer import Viewer
from scenes.review import open_review
from scenes.sheets.numbered_deal import NumberedDeal


def ways_to_look_back(
    context: AppContext, heading: Record, start: Callable[[GameSetup], None]
) -> dict[str, Callable[[Record], None]]:
    """Under their buttons' text keys. Each takes the whole record."""
    ways: dict[str, Callable[[Record], None]] = {}
    if heading.result and (people := heading.setup.people):
        ways["button.review"] = lambda record: open_review(context, record, people[0])
    ways["button.watch"] = lambda record: context.stack.push(Viewer(context, record))
    if heading.result:
        ways["button.same_cards"] = lambda record: context.stack.push(NumberedDeal(context, record.setup, start))
    return ways


def row_above(footer: list[Widget]) -> list[Widget]:
    return [replace(widget, rect=widget.rect.move(0, -BUTTON[1] - GAP)) for widget in footer]
