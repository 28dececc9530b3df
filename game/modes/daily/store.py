"""The folder of first tries, with one file for each game, date and person, and a spare of each."""

import re
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date
from itertools import count, takewhile
from pathlib import Path

from game.core.errors import BadInput
from game.core.files import home, write_atomically
from game.core.phrases import Phrase, phrase
from game.modes.daily.tries import Try, as_json, checked, read_try
from game.records.autosaver import Autosaver, InUse
from game.records.save_format import TooNew, Unreadable
from game.registry import Level


class TryStore:
    """Reads and writes everybody's first tries. A file is read when it is asked for, and again if it has changed."""

    def __init__(self) -> None:
        self.folder = home() / "daily"
        self.notices: list[Phrase] = []
        self._spares = self.folder / "spares"
        self._read_before: dict[Path, tuple[object, Try | None]] = {}
        self._checked: set[Path] = set()
        self._closed: set[Path] = set()
        self._played: dict[str, Try] = {}
        """The tries that this program has played, by their files' names, since the disk may be behind or full."""
        self._has_told_of_saving = False

    def get(self, game: str, day: date, profile: str) -> Try | None:
        """Return a person's first try at a date, if they have begun it. Its moves are not checked."""
        name = _name(game, day, profile)
        stored = self._read(self.folder / name)
        spare = None if stored and stored.is_over else self._read(self._spares / name)
        return max(filter(None, (stored, spare, self._played.get(name))), key=_progress, default=None)

    def open(self, game: str, day: date, profile: str) -> Try | None:
        """Return a first try to play on or to look back at. A file with an illegal move is set aside as damaged."""
        for path in self._copies(_name(game, day, profile)):
            if (stored := self._read(path)) and path not in self._checked:
                try:
                    self._read_before[path] = self._read_before[path][0], checked(stored)
                    self._checked.add(path)
                except BadInput as error:
                    self._read_before[path] = self._read_before[path][0], None
                    self._refuse(path, error)
        return self.get(game, day, profile)

    def is_closed(self, game: str, day: date, profile: str) -> bool:
        """Say whether a first try has a file that can't be read, and so may not be begun or played on over it."""
        played = self.get(game, day, profile)
        return not (played and played.is_over) and not self._closed.isdisjoint(self._copies(_name(game, day, profile)))

    def lock(self, game: str, day: date, profile: str) -> Autosaver:
        """Return the autosaver of a first try. Raises `InUse` if another window is playing it."""
        path, spare = self._copies(_name(game, day, profile))
        return Autosaver(path, as_json, spare)

    def remember(self, played: Try) -> None:
        """Keep the latest state of a first try until the program ends, whatever becomes of its file."""
        self._played[_name_of(played)] = played

    def settle(self, finished: Try, marks: Mapping[Level, int]) -> Try:
        """Give a finished try these marks unless it has some, and bring its file and its spare up to date."""
        settled = replace(finished, marks=finished.marks or marks)
        self.remember(settled)
        behind = [path for path in self._copies(_name_of(settled)) if self._is_behind(path, settled)]
        if not behind:
            return settled
        try:
            with suppress(InUse), closing(self.lock(settled.record.setup.game, settled.day, settled.profile)):
                for path in behind:
                    write_atomically(path, as_json(settled), path.with_suffix(".tmp"))
        except OSError as error:
            if not self._has_told_of_saving:
                self.notices.append(phrase("daily.unsaved", cause=error.strerror or str(error)))
            self._has_told_of_saving = True
        return settled

    def days(self, game: str, profile: str) -> set[date]:
        """Return the dates that a person has a first try at. After a wrong clock, some may be still to come."""
        names = set(self._played)
        for folder in (self.folder, self._spares):
            with suppress(OSError):
                names.update(path.name for path in folder.iterdir())
        days = set()
        for match in filter(None, map(re.compile(rf"{game}-(.{{10}})-{profile}\.json").fullmatch, names)):
            with suppress(ValueError):
                days.add(date.fromisoformat(match[1]))
        return days

    def streak(self, game: str, profile: str, today: date) -> int:
        """Count the dates in a row, around today or up to yesterday, whose deals a person has played to the end.

        When they were played doesn't matter, so no clock can break a streak, and catching up on a day mends it. Giving
        a deal up breaks it for good.
        """

        def is_played(ordinal: int) -> bool:
            is_a_date = 1 <= ordinal <= date.max.toordinal()
            played = self.get(game, date.fromordinal(ordinal), profile) if is_a_date else None
            return played is not None and played.result is not None

        if (todays := self.get(game, today, profile)) and todays.is_over and todays.result is None:
            return 0
        now = today.toordinal()
        return len([*takewhile(is_played, count(now - 1, -1)), *takewhile(is_played, count(now))])

    def _copies(self, name: str) -> tuple[Path, Path]:
        return self.folder / name, self._spares / name

    def _is_behind(self, path: Path, latest: Try) -> bool:
        stored = self._read(path)
        return _progress(stored) < _progress(latest) if stored else path not in self._closed

    def _read(self, path: Path) -> Try | None:
        try:
            about = path.stat()
        except OSError:
            self._closed.discard(path)
            return None
        stamp = about.st_mtime_ns, about.st_ctime_ns, about.st_size
        if path not in self._read_before or self._read_before[path][0] != stamp:
            self._read_before[path] = stamp, None
            self._checked.discard(path)
            self._closed.discard(path)
            try:
                stored = read_try(path)
                if _name_of(stored) != path.name:
                    raise BadInput("it is of another game, date or person")
                self._read_before[path] = stamp, stored
            except BadInput as error:
                self._refuse(path, error)
        return self._read_before[path][1]

    def _refuse(self, path: Path, error: BadInput) -> None:
        """Set a damaged file aside. One that may be sound, or that won't move, is left, and never written over."""
        if not isinstance(error, TooNew | Unreadable):
            with suppress(OSError):
                names = (path.with_suffix(f".damaged-{number}") for number in count(1))
                path.rename(next(name for name in names if not name.exists()))
                has_twin = any(copy.exists() for copy in self._copies(path.name))
                key = "daily.mended" if has_twin else "daily.damaged"
                self.notices.append(phrase(key, file=path.name, cause=str(error)))
                return
        self._closed.add(path)
        self.notices.append(phrase("daily.unread", file=path.name, cause=str(error)))


def _name(game: str, day: date, profile: str) -> str:
    return f"{game}-{day.isoformat()}-{profile}.json"


def _name_of(played: Try) -> str:
    return _name(played.record.setup.game, played.day, played.profile)


def _progress(played: Try) -> tuple[bool, bool, int]:
    """Return a key that sorts the later state of a try last. Of two that are finished, neither is the later."""
    return played.is_over, bool(played.marks), 0 if played.is_over else len(played.record.moves)
