"""Counts finished games: one that has just ended, and any that is in `games/` without having been counted."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from game.core.errors import BadInput
from game.core.phrases import phrase
from game.household.database import DatabaseChange
from game.household.evenings import is_recent
from game.household.finished_game import FinishedGame
from game.household.measures import Measurer
from game.household.profiles import Profile
from game.household.stores import Stores
from game.records.record import Record

_BATCH = 8
"""A backlog is counted this many games to a transaction."""


def count_game(stores: Stores, record: Record, measured: Measurer, is_played_here: bool = True) -> None:
    """Count a finished game and add it to the evening, as part of a change, unless it has been counted."""
    finished = FinishedGame.of(record, measured)
    stores.profiles.adopt(record.setup.seats)
    is_new = bool(finished.people) and stores.results.count(finished)
    is_for_the_evening = is_new and is_played_here and len(record.setup.people) > 1
    if is_for_the_evening and stores.evenings.count(finished):
        stores.tell(phrase("evening.begun_afresh"))


def count_backlog(stores: Stores) -> Iterator[int]:
    """Count the listed games that are waiting, in the order that they ended. Often, yield how many are left."""
    waiting = stores.games.uncounted()
    changes: list[DatabaseChange] = []
    for done, path in enumerate(waiting):
        yield (left := len(waiting) - done)
        with suppress(BadInput):  # The history says why such a file won't open.
            record, timeline = stores.games.read(path)
            measured = Measurer(timeline)
            for _ in measured.steps():
                yield left
            if record.result:
                is_tonights = bool(record.finish_number) and is_recent(record.saved)
                changes.append(partial(count_game, stores, record, measured, is_tonights))
        if len(changes) >= _BATCH or left == 1:
            stores.database.write_all(changes)
            changes = []
    _adopt_orphans(stores)


def _adopt_orphans(stores: Stores) -> None:
    """Make a profile for anyone whose records have outlasted both their profile and every file that named them."""
    query = "SELECT profile FROM ratings UNION SELECT profile FROM puzzle_tries EXCEPT SELECT id FROM profiles"
    for id in stores.database.column(str, query):
        stores.profiles.add(Profile(id, number=stores.profiles.blank().number))
