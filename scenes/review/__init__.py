"""The review of a game: its chart and costliest moves, and a table to try each of them again."""

from game.record import Record
from scenes.review.page import Review
from scenes.room import Room


def open_review(room: Room, record: Record, seat: int) -> None:
    room.stack.push(Review(room, record, seat))
