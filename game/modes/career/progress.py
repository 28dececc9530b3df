"""Keeps the household's progress up to date, a little at a time, so that no frame waits for it."""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from game.core.errors import BadInput
from game.modes.career.achievements import Achievements, Earned, Household
from game.modes.career.ledger import Entry, Ledger, entry_for, entry_id
from game.modes.career.measures import Measurer
from game.modes.career.ratings import LIBRARY
from game.records.record import Record
from game.records.save_format import read_record
from game.records.save_store import Saved, SaveStore


class Progress:
    """Counts each finished game once, whether it has just ended, is in the ledger, or is only among the saved games."""

    def __init__(self, saves: SaveStore) -> None:
        self.household = Household()
        self.backlog = 0
        """How many saved games are known to be waiting for their turn to be counted."""
        self._saves = saves
        self._ledger = Ledger()
        self.notices = self._ledger.notices
        """What the player has yet to be told."""
        self._entries: dict[str, Entry] = {}
        self._jobs: dict[str, Iterator[None]] = {}
        """The work in hand. `update` comes before `catch_up`, and either can be started afresh at any point."""
        self.refresh()

    @property
    def is_loaded(self) -> bool:
        """Whether the household has all that the ledger holds."""
        return "update" not in self._jobs

    @property
    def is_complete(self) -> bool:
        """Whether the saved games have all been counted too."""
        return not self._jobs

    def of(self, profile: str) -> Achievements:
        return self.household.people[profile]

    def stars(self, profile: str, game: str) -> int:
        """Count a person's stars in a game's career, as far as they have been read."""
        return self.of(profile).games[game].star_count

    def earned(self, record: Record) -> dict[str, Earned] | None:
        """Return what each profile earned in a game, or `None` until that is known.

        It is empty if another copy of the game, with another ending, was counted first.
        """
        earned = self.household.earned.get(entry_id(record)) if self.is_loaded else None
        return {} if earned and self._entries[entry_id(record)].moves != len(record.moves) else earned

    def refresh(self) -> None:
        """Look again at the ledger and the saved games, which another running copy may have added to."""
        self._jobs.setdefault("update", self._update())
        self._jobs.setdefault("catch_up", self._catch_up())

    def count(self, record: Record, measured: Measurer | None = None) -> None:
        """Count a game if it is finished, has a person in it, and has not been counted already."""
        if self._is_waiting(record):
            self._add(record, measured or Measurer.of(record))
            self._jobs["update"] = self._update()

    def keep(self, path: Path) -> None:
        """Make sure that a saved game still counts once its file is deleted."""
        with suppress(BadInput):
            self.count(record := read_record(path))
            if entry := self._entries.get(entry_id(record)):
                self._ledger.append([entry], is_only_copy=True)  # A second line, in case the first is damaged.

    def advance(self, seconds: float) -> bool:
        """Work for about so long, and say whether the household's progress may have changed."""
        deadline = time.perf_counter() + seconds
        has_changed = False
        while self._jobs:
            name = "update" if "update" in self._jobs else "catch_up"
            for _ in self._jobs[name]:
                if time.perf_counter() > deadline:
                    return has_changed
            del self._jobs[name]
            has_changed = True
        return has_changed

    def _is_waiting(self, record: Record) -> bool:
        return bool(record.result and record.setup.people) and entry_id(record) not in self._entries

    def _add(self, record: Record, measured: Measurer) -> None:
        if measured.placings:  # A file can claim a result that its moves don't reach.
            entry = self._entries[entry_id(record)] = entry_for(record, measured)
            self._ledger.append([entry])

    def _update(self) -> Iterator[None]:
        """Bring the ledger and this copy's entries level, and add to the household those that it lacks."""
        if self._ledger.has_changed:
            stored = yield from self._ledger.read()
            if unstored := [entry for id, entry in self._entries.items() if id not in stored]:
                self._ledger.append(unstored)
            self._entries |= stored
        if self._entries and not self.household.entries:
            loading = threading.Thread(target=import_module, args=(LIBRARY,))  # It takes longer than a frame.
            loading.start()
            while loading.is_alive():
                loading.join(0.001)
                yield
        ordered = sorted(self._entries.values(), key=lambda entry: entry.time)
        done = self.household.entries
        household = self.household if done and ordered[: len(done)] == done else Household()
        for entry in ordered[len(household.entries) :]:
            yield
            household.add(entry)
        self.household = household

    def _catch_up(self) -> Iterator[None]:
        """Count the finished games that the ledger lacks, oldest first."""
        waiting = []
        for saved in self._saves.entries():
            yield
            if isinstance(saved, Saved) and self._is_waiting(saved.summary):
                waiting.append(saved)
        waiting.sort(key=lambda saved: saved.time, reverse=True)
        if not waiting:
            return
        while waiting:
            self.backlog = len(waiting)
            with suppress(BadInput):  # The history says why such a file won't open.
                record = read_record(waiting.pop().path)
                yield
                measured = Measurer(record)
                yield from measured.follow(record)
                if self._is_waiting(record):
                    self._add(record, measured)
            yield
        self.backlog = 0
        self._jobs["update"] = self._update()
