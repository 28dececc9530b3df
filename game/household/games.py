"""The list of the saved games in `games/`, and of the deals that have been seen. The files are the games themselves."""

import hashlib
import os
import re
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.core.errors import BadInput, cause
from game.core.files import write_atomically
from game.core.phrases import Phrase, phrase
from game.household.database import Database, DatabaseChange
from game.household.finished_game import counted_id
from game.household.profiles import Profiles
from game.household.ratings import is_rated
from game.records.record import LAST_FINISH_NUMBER, Record, Result
from game.records.save_format import TooNew, Unreadable, as_bytes, as_json, from_bytes, read_record, read_summary
from game.records.setup import GameSetup
from game.records.timeline import Timeline

_BATCH = 40
"""A look through the folder lists this many files in each transaction."""
_WITH_SUMMARIES = "SELECT file, state, moves, document FROM games JOIN game_summaries USING (file)"
_OPEN = "state = 'unfinished' AND NOT EXISTS (SELECT 1 FROM results WHERE results.id = games.id)"


class ListedGame(NamedTuple):
    """A game in the list: its record without the moves, and how many of those there are."""

    path: Path
    summary: Record
    moves: int


class RefusedFile(NamedTuple):
    """A file that won't open, and why not."""

    path: Path
    reason: Phrase


Entry = ListedGame | RefusedFile


class Games:
    """Lists, reads and writes saved games."""

    def __init__(self, database: Database, profiles: Profiles) -> None:
        self.folder = database.path.parent / "games"
        self._database = database
        self._profiles = profiles

    def count(self, kind: str = "all", profile: str = "") -> int:
        """Count the entries of a kind: `all`, `unfinished`, `bots`, `refused`, or a game's name.

        With a profile, only the games that the person is in are counted.
        """
        return int(self._database.column(int, f"SELECT count(*) FROM games WHERE {_condition(kind)}", kind, profile)[0])

    def latest(self, kind: str, profile: str, count: int) -> list[tuple[float, bytes]]:
        """Return the time and the file's name of the latest entries among those that `count` counts."""
        query = f"SELECT time, file FROM games WHERE {_condition(kind)} ORDER BY time DESC LIMIT ?3"
        return self._database.rows(tuple[float, bytes], query, kind, profile, count)

    def entry(self, file: bytes) -> Entry | None:
        return next(iter(self._database.documents(self._entry, f"{_WITH_SUMMARIES} WHERE file = ?", file)), None)

    def all(self) -> list[Entry]:
        """Return every entry, the latest first."""
        return self._database.documents(self._entry, f"{_WITH_SUMMARIES} WHERE state != 'empty' ORDER BY time DESC")

    def unfinished(self) -> list[ListedGame]:
        """Return the games that are still to be decided, the latest first."""
        return self._listed(f"{_OPEN} ORDER BY time DESC")

    def to_continue(self, profile: str, passed_over: Collection[Path] = ()) -> ListedGame | None:
        """Return the latest unfinished game, leaving out those that somebody else was playing alone."""
        games = self._listed(f"{_OPEN} AND owner IN ('', ?) ORDER BY time DESC LIMIT ?", profile, 1 + len(passed_over))
        return next((game for game in games if game.path not in passed_over), None)

    def left_undecided(self, profile: str, game: str) -> ListedGame | None:
        """Return the latest rated game of a kind that a person began alone and has left."""
        games = self._listed(f"{_OPEN} AND owner = ? AND game = ? ORDER BY time DESC", profile, game)
        rated = (each for each in games if is_rated(each.summary.setup) and not each.summary.bot_failed)
        return next((each for each in rated if not each.summary.may_be_left), None)

    def uncounted(self) -> list[Path]:
        """Return the finished games that have yet to be counted, in the order that they were finished."""
        query = "SELECT file FROM games INDEXED BY games_to_count WHERE needs_counting ORDER BY finish_number, time"
        return [self.folder / os.fsdecode(file) for file in self._database.column(bytes, query)]

    def last_finish_number(self) -> int:
        """Return the latest place in the order of finishing that a file or a result has."""
        numbers = "SELECT max(finish_number) AS number FROM games UNION ALL SELECT max(number) FROM results"
        return int(self._database.column(int, f"SELECT coalesce(max(number), 0) FROM ({numbers})")[0])

    def path_for(self, record: Record) -> Path:
        """Return a path for a new game, which no other game has. An id from a stranger's file can't lead elsewhere."""
        is_plain = re.fullmatch("[0-9a-z]{1,32}", record.id)
        id = record.id if is_plain else hashlib.sha256(ascii(record.id).encode()).hexdigest()[:16]
        return self.folder / f"{record.started:%Y%m%d-%H%M%S}-{record.setup.game}-{id}.json"

    def copy_of(self, id: str) -> ListedGame | None:
        """Return the copy of a game that has got furthest, if there is one."""
        return next(iter(self._listed("id = ? ORDER BY state = 'finished' DESC, moves DESC LIMIT 1", id)), None)

    def read(self, path: Path) -> tuple[Record, Timeline]:
        """Read a game and check every move, or raise `BadInput`. From then on it is listed as its moves show it."""
        stamp = _stamp(path)
        try:
            claimed = read_record(path)
            timeline = Timeline(claimed)
        except BadInput as error:
            if stamp and path.parent == self.folder:
                self._database.write(partial(self._list_refused, path, stamp, error))
            raise
        result = Result.of(timeline.outcome)
        record = replace(claimed, result=result, resigned=timeline.resigned, out_of_time=timeline.out_of_time)
        if stamp and path.parent == self.folder and bool(record.result) != bool(claimed.result):
            self._database.write(partial(self._list, path, stamp, record, len(record.moves)))
        return record, timeline

    def write(self, path: Path, record: Record) -> None:
        """Write a game's file, or raise `OSError`. Whoever calls this holds the game's lock."""
        write_atomically(path, as_json(record), path.with_suffix(".tmp"))

    def listing(self, path: Path, record: Record) -> DatabaseChange:
        """Return the change that lists a game whose file has just been written."""
        return partial(self._list, path, _stamp(path), record, len(record.moves))

    def unlist(self, path: Path) -> None:
        self._database.write(partial(self._unlist, os.fsencode(path.name)))

    def mark_as_deleted(self, id: str) -> None:
        """Remember that a game is not wanted, so that no import brings its file back."""
        self._database.write(lambda: self._database.insert("deleted_games", id))

    def was_deleted(self, id: str) -> bool:
        return bool(self._database.column(str, "SELECT id FROM deleted_games WHERE id = ?", id))

    def mark_as_seen(self, setup: GameSetup, game_id: str = "") -> None:
        """Remember that a deal was shown here, in the game with that id if there was one."""
        self._database.write(lambda: self._database.insert("deals_seen", _deal_name(setup), game_id))

    def has_seen(self, record: Record) -> bool:
        """Say whether a game's cards were played or shown in any other on this computer."""
        query = "SELECT game_id FROM deals_seen WHERE deal = ? AND game_id != ? LIMIT 1"
        return bool(self._database.column(str, query, _deal_name(record.setup), counted_id(record)))

    def scan(self) -> Iterator[None]:
        """Bring the list level with the folder, the latest files first, yielding often so that no frame waits."""
        listed: dict[bytes, str] = {}
        query = "SELECT file, stamp FROM games WHERE file > ? ORDER BY file LIMIT 500"
        while rows := self._database.rows(tuple[bytes, str], query, next(reversed(listed), b"")):
            listed.update(rows)
            yield
        changed = []
        with suppress(OSError), os.scandir(self.folder) as files:
            for file in files:
                if is_data_file(file.name) and listed.pop(os.fsencode(file.name), None) != (stamp := _stamp(file)):
                    changed.append((stamp, self.folder / file.name))
                yield
        changes: list[DatabaseChange] = []
        for name in listed:
            if not (self.folder / os.fsdecode(name)).exists():
                changes.append(partial(self._unlist, name))
        for stamp, path in sorted(changed, reverse=True):
            changes += self._read_into_list(path, stamp)
            if len(changes) >= _BATCH:
                self._database.write_all(changes)
                changes = []
            yield
        self._database.write_all(changes)

    def _read_into_list(self, path: Path, stamp: str) -> list[DatabaseChange]:
        try:
            summary, moves = read_summary(path)
        except BadInput as error:
            return [partial(self._list_refused, path, stamp, error)] if stamp else []
        return [partial(self._list, path, stamp, summary, len(moves))]

    def _list(self, path: Path, stamp: str, record: Record, moves: int) -> None:
        if stamp != _stamp(path):
            return  # The file has changed since, and whoever changed it lists it.
        setup = record.setup
        id = counted_id(record)
        state = "finished" if record.result else "unfinished" if moves else "empty"
        owner = setup.profiles[setup.people[0]] if len(setup.people) == 1 else ""
        is_counted = self._database.column(int, "SELECT number FROM results WHERE id = ?", id)
        needs_counting = bool(record.result and setup.people and not is_counted)
        row = stamp, state, record.saved.timestamp(), id, setup.game, owner, moves, record.finish_number, needs_counting
        people = "".join(f"<{profile}>" for profile in setup.profiles.values())
        self._put(path, (*row, people), as_bytes(replace(record, moves=(), made_by={}, used_ms=())))
        self.mark_as_seen(setup, id)
        if state != "empty":
            self._profiles.adopt(setup.seats)

    def _list_refused(self, path: Path, stamp: str, error: BadInput) -> None:
        # A file that was out of reach, or too new, may open next time without having changed.
        kept_stamp = "" if isinstance(error, Unreadable | TooNew) else stamp
        row = kept_stamp, "refused", int(stamp.partition(" ")[0]) / 1e9, "", "", "", 0, 0, False, ""
        self._put(path, row, msgspec.json.encode(cause(error)))

    def _put(self, path: Path, row: tuple[object, ...], document: bytes) -> None:
        file = os.fsencode(path.name)
        self._database.insert("games", file, *row, on_conflict="REPLACE")
        self._database.insert("game_summaries", file, document, on_conflict="REPLACE")

    def _unlist(self, file: bytes) -> None:
        for table in ("games", "game_summaries"):
            self._database.execute(f"DELETE FROM {table} WHERE file = ?", file)

    def _listed(self, condition: str, *values: object) -> list[ListedGame]:
        entries = self._database.documents(self._entry, f"{_WITH_SUMMARIES} WHERE {condition}", *values)
        return [entry for entry in entries if isinstance(entry, ListedGame)]

    def _entry(self, file: bytes, state: str, moves: int, document: bytes) -> Entry:
        path = self.folder / os.fsdecode(file)
        if state == "refused":
            return RefusedFile(path, msgspec.json.decode(document, type=Phrase))
        return ListedGame(path, from_bytes(document), moves)


def numbered(record: Record, finish_number: int) -> Record:
    """Return a game with that place in the order of finishing, or with the last that a file can hold."""
    return replace(record, finish_number=min(finish_number, LAST_FINISH_NUMBER))


def is_data_file(name: str) -> bool:
    """Say whether a file's name is that of a JSON file, and not of the side file that a Mac leaves beside one."""
    return name.lower().endswith(".json") and not name.startswith("._")


def refusal(path: Path, reason: Phrase) -> Phrase:
    """Return the words for why a file won't open."""
    return phrase("history.refused", file=path.name, cause=reason)


def _condition(kind: str) -> str:
    """Return the condition for a kind, which is the query's first value. Its second is a profile, or is empty."""
    of_kind = {
        "all": "state != 'empty'",
        "unfinished": "state = ?1",
        "bots": "people = '' AND state NOT IN ('empty', 'refused')",
        "refused": "state = ?1",
    }.get(kind, "game = ?1 AND state != 'empty'")
    return f"{of_kind} AND (?2 = '' OR instr(people, '<' || ?2 || '>'))"


def _stamp(file: Path | os.DirEntry[str]) -> str:
    """Return a file's time and size, or nothing if it is gone. A listing holds only while its file has that stamp."""
    with suppress(OSError):
        about = file.stat()
        return f"{about.st_mtime_ns:020} {about.st_size}"
    return ""


def _deal_name(setup: GameSetup) -> str:
    """Name a deal. House rules are left out, since most of them leave the shuffle as it is."""
    prepared = f"/{zlib.crc32(msgspec.json.encode(setup.start, order='sorted'))}" if setup.start else ""
    return f"{setup.game}/{len(setup.seats)}/{setup.seed}{prepared}"
