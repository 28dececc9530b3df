"""The review of a game: its chart and costliest moves, and a table to try each of them again."""

from game.records.record import Record
from scenes.engine.context import AppContext
from scenes.review.page import ReviewPage


def open_review(context: AppContext, record: Record, seat: int) -> None:
    context.stack.push(ReviewPage(context, record, seat))
