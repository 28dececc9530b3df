"""What the results and the history both offer for a game."""

from collections.abc import Callable

from game.records.record import Record
from scenes.sheets.numbered_deal import NumberedDeal
from scenes.ui.context import AppContext


def ways_to_look_back(context: AppContext, summary: Record) -> dict[str, Callable[[Record], None]]:
    """Return the actions under their buttons' text keys. Each takes the whole record."""
    ways: dict[str, Callable[[Record], None]] = {}
    if summary.result and summary.setup.people and summary.setup.rules.appraiser:
        ways["button.review"] = lambda record: context.navigation.review(record, summary.setup.people[0])
    if summary.result or (
        summary.setup.clock == "none" and not summary.setup.race
    ):  # The viewer would be free thinking time.
        ways["button.watch"] = context.navigation.watch
    if summary.result:
        ways["button.same_cards"] = lambda record: context.open(NumberedDeal, record.setup.with_cards_of(record.moves))
    return ways
