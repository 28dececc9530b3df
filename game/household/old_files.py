"""Reads into the database the files in which version 0.1 kept a household. The files are left as they are."""

import logging
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from game.core.decoding import between, check_length, convert, read_json
from game.core.errors import BadInput, cause
from game.core.phrases import Phrase, phrase
from game.household.daily_tries import DailyTry
from game.household.evenings import Evening
from game.household.finished_game import FinishedGame, Finisher
from game.household.games import is_data_file
from game.household.profiles import Profile
from game.household.puzzle_tries import FIRST_RATING, Mistake, PuzzleOutcome, PuzzleTry, rating_change
from game.household.ratings import ratings_of
from game.household.runs import ReleasedRun
from game.household.stores import Stores
from game.records.save_format import TooNew, read_fields, read_record, summary_of, tidy_move
from game.records.setup import Character, Clock, Player, ProfileId
from game.records.timeline import Timeline
from game.registry import Level, find_game

NAMES = ("profiles", "progress.jsonl", "runs", "daily", "puzzles", "evening.json", "evenings", "deals-seen.txt")
MAX_BYTES = 100_000_000

_LADDERS: dict[str, dict[Level, float]] = {
    "spite": {"medium": 0.905, "hard": 0.855, "expert": 0.577},
    "malilla": {"medium": 0.82, "hard": 0.775, "expert": 0.549},
}
"""That version stored no ratings. They were earned on these ladders, whatever today's are."""
_log = logging.getLogger(__name__)


class _Seat(Struct, frozen=True, omit_defaults=True):
    player: Player
    place: Annotated[int, between(1, 99)]
    profile: ProfileId = ""
    character: Literal["", Character] = ""
    measures: dict[str, Annotated[int, between(0, 10**9)]] = {}


class OldResult(Struct, frozen=True, omit_defaults=True):
    """A line of `progress.jsonl`."""

    version: int
    id: str
    game: str
    time: Annotated[datetime, Meta(tz=True)]
    moves: int
    seats: tuple[_Seat, ...]
    assisted: bool = False
    resigned: bool = False
    clock: Clock = "none"
    table: str = ""
    stars: tuple[Annotated[int, between(0, 2)], ...] = ()
    check: int = 0

    @property
    def checksum(self) -> int:
        """What `check` is, in a line that is whole."""
        values = msgspec.structs.replace(self, check=0, time=round(self.time.timestamp()))
        return zlib.crc32(msgspec.json.encode(values, order="sorted"))


class _Daily(Struct):
    """What a first try's file has besides the fields of a saved game."""

    date: date
    marks: dict[Level, Annotated[int, between(-(10**6), 10**6)]] = {}


class _PuzzleTry(Struct):
    id: str
    theme: str
    rating: Annotated[int, between(0, 4000)]
    result: PuzzleOutcome


class _Puzzles(Struct):
    tries: tuple[_PuzzleTry, ...] = ()
    mistakes: tuple[Mistake, ...] = ()


class OldFiles:
    """Adds a folder's files to its household, as part of a change. One that won't open is named in a notice."""

    def __init__(self, stores: Stores, on_record: Callable[[], object] = lambda: None) -> None:
        """`on_record` is called as each file or result is added, since years of them take a while."""
        self._on_record = on_record
        self._stores = stores
        self._folder = stores.folder
        self._faults: list[tuple[str, Phrase]] = []

    def add_all(self) -> None:
        """Add everything. Whatever the household has already stays as it is."""
        self._each("profiles", self._add_profile)
        self._each("runs", self._add_run)
        self._each("daily", self._add_daily_try)
        self._each("daily/spares", self._add_daily_try)
        self._each("daily/marks", self._add_bot_moves)
        self._each("puzzles", self._add_puzzles)
        self._each("evenings", self._add_evening)
        singles = {"evening.json": self._add_evening, "progress.jsonl": self._add_results}
        for name, add in (singles | {"deals-seen.txt": self._add_deals}).items():
            if (self._folder / name).exists():
                with self._noting_faults(self._folder / name):
                    add(self._folder / name)
        if self._faults:
            file, reason = self._faults[0]
            self._stores.tell(phrase("household.old_file", file=file, cause=reason, count=len(self._faults)))

    def _each(self, folder: str, add: Callable[[Path], None]) -> None:
        """Add a folder's files, the latest first, since a person who has no profile takes the first name found."""
        with self._noting_faults(self._folder / folder), suppress(FileNotFoundError, NotADirectoryError):
            paths = [path for path in (self._folder / folder).iterdir() if is_data_file(path.name)]
            for path in sorted(paths, key=lambda path: (-path.lstat().st_mtime, path.name)):
                with self._noting_faults(path):
                    add(path)
                self._on_record()

    @contextmanager
    def _noting_faults(self, path: Path) -> Iterator[None]:
        try:
            yield
        except (BadInput, OSError) as error:
            _log.warning("%s was not brought into the database", path)
            self._faults.append((path.name, cause(error)))

    def _add_profile(self, path: Path) -> None:
        self._stores.profiles.add(convert(_read(path) | {"id": path.stem.lower()}, Profile))

    def _add_run(self, path: Path) -> None:
        data = _read(path)
        for required in sorted({"seed", "rounds", "id"}.difference(data)):
            raise BadInput(f"{required} is missing")
        run = convert(data | {"saved": _time(data, "saved")}, ReleasedRun)
        find_game(run.game)
        self._stores.runs.add(run.as_record())

    def _add_daily_try(self, path: Path) -> None:
        data = read_fields(path)
        summary, moves = summary_of(data)
        daily = convert(_checked(convert(data.get("daily"), dict[str, Any], "daily")), _Daily, "daily")
        record = replace(summary, moves=tuple(map(tidy_move, moves)))
        if record.setup.people != [0]:
            raise BadInput("its first seat must be its one person")
        if record.result is None:
            Timeline(record)
        self._stores.daily_tries.add(DailyTry(daily.date, record).with_marks(daily.marks))

    def _add_bot_moves(self, path: Path) -> None:
        with suppress(BadInput, ValueError):  # The bots can play the deal again.
            game, _, day = path.stem.partition("-")
            data = _read(path)
            seed = convert(data.pop("seed", None), int)
            games = convert({k: v for k, v in data.items() if k != "version"}, dict[Level, dict[str, list[str]]])
            moves = {level: tuple(map(tidy_move, each.get("moves", ()))) for level, each in games.items()}
            self._stores.daily_tries.keep_bot_moves(game, date.fromisoformat(day), seed, moves)

    def _add_puzzles(self, path: Path) -> None:
        game, _, profile = path.stem.lower().rpartition("-")
        whose = find_game(game).name, convert(profile, ProfileId, "its name")
        stored = convert(_read(path), _Puzzles)
        rating: float = FIRST_RATING
        for count, each in enumerate(stored.tries):
            tried = PuzzleTry(f"{count}/{each.id}", each.id, each.theme, each.rating, each.result)
            change = rating_change(tried, rating, count)
            rating += change
            self._stores.puzzle_tries.add(*whose, tried._replace(change=change))
        for mistake in stored.mistakes:
            copy = path.with_suffix("") / f"{mistake.game}.json"
            with self._noting_faults(copy):
                self._stores.puzzle_tries.add_mistake(*whose, mistake, read_record(copy) if mistake.moves else None)

    def _add_evening(self, path: Path) -> None:
        data = _read(path)
        evening = convert(data | {"last_played": _time(data, "last_played")}, Evening)
        for game in evening.games:
            find_game(game.game)
        self._stores.evenings.add(evening, has_ended=path.parent != self._folder)

    def _add_results(self, path: Path) -> None:
        lines: dict[str, OldResult] = {}
        with path.open("rb") as file:
            for text in filter(bytes.strip, file.read(MAX_BYTES).splitlines()):
                with self._noting_faults(path):
                    line = _read_line(text)
                    lines.setdefault(line.id, line)
        for line in sorted(lines.values(), key=lambda line: line.time):  # That version went by the clock.
            seats = tuple(Finisher(rank=seat.place, **msgspec.structs.asdict(seat)) for seat in line.seats)
            facts = line.assisted, line.resigned, line.clock, line.table, line.stars
            finished = FinishedGame(line.id, line.game, line.time, line.moves, seats, *facts)
            self._stores.results.count(finished, ratings_of(_LADDERS.get(line.game, {})))
            self._on_record()

    def _add_deals(self, path: Path) -> None:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            for deal in file.read(MAX_BYTES).lower().split():
                self._stores.database.insert("deals_seen", deal, "")


def _read(path: Path) -> dict[str, Any]:
    return _checked(read_fields(path, MAX_BYTES))


def _checked(data: dict[str, Any]) -> dict[str, Any]:
    if (version := convert(data.get("version", 1), int, "version")) > 1:
        raise TooNew(version, 1)
    return data


def _time(data: dict[str, Any], name: str) -> datetime:
    time = convert(str(data.get(name)).upper(), datetime, name)
    return time.replace(tzinfo=time.tzinfo or UTC)


def _read_line(text: bytes) -> OldResult:
    line = convert(_checked(read_json(text)), OldResult)
    if line.check != line.checksum:
        raise BadInput("a line does not match its checksum")
    counts = find_game(line.game).seat_counts
    check_length("seats", len(line.seats), counts[0], counts[-1])
    return line
