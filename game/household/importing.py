"""Adds another player's folder to this household, without changing that folder or adding anything twice."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from msgspec import structs

from game.core.errors import BadInput, cause, quoted
from game.core.phrases import Phrase, phrase
from game.household import old_files
from game.household.background import in_background
from game.household.counting import count_backlog
from game.household.database import FILE_NAME, DatabaseChange
from game.household.finished_game import counted_id
from game.household.games import ListedGame, RefusedFile, numbered, refusal
from game.household.profiles import Profile
from game.household.ratings import Rating
from game.household.stores import Stores
from game.records.autosaver import locked
from game.records.record import Record
from game.records.save_format import read_record
from game.records.setup import Seat, profile_ids
from game.registry import GAMES

KINDS = ("people", "results", "games", "runs", "daily_tries", "puzzle_tries", "evenings")
"""What an import counts."""
_BATCH = 10

Ids = Mapping[str, str]
"""The id that each person of the other folder has here."""


class Import:
    """One import, done a step at a time."""

    def __init__(self, own: Stores, folder: Path) -> None:
        """Raise `BadInput` unless the folder is a player's."""
        signs = (FILE_NAME, "backups", "games", "settings.json", *old_files.NAMES)
        try:
            names = {path.name for path in folder.iterdir()}
        except NotADirectoryError:
            names = set()
        except OSError as error:
            raise BadInput(f"{quoted(str(folder), 400)} can't be read: {error.strerror}", cause(error)) from None
        if names.isdisjoint(signs):
            raise BadInput(f"{quoted(str(folder), 400)} is not a player's folder", phrase("importing.not_a_household"))
        self._own = own
        self._other = Stores(folder, is_read_only=True)
        self.share_done = 0.0
        """How far it has got, from 0 to 1. Nearly all of the time goes on copying the games."""
        self._ids: Ids = {}
        self._new: set[tuple[str, object]] = set()
        """What has been added. A change that is made again, after the disk was full, must not count twice."""

    @property
    def summary(self) -> Phrase:
        """What was added, in words."""
        added = Counter(kind for kind, _ in self._new)
        parts = [phrase(f"importing.{kind}", count=added[kind]) for kind in KINDS if added[kind]]
        while len(parts) > 1:
            parts[-2:] = [phrase("importing.both", first=parts[-2], second=parts[-1])]
        return phrase("importing.added", what=parts[0]) if parts else phrase("importing.nothing")

    def steps(self) -> Iterator[object]:
        """Do the import, yielding often. Raises `BadInput` if it can't be finished, and can then be done again."""
        own, other = self._own, self._other
        yield from in_background(partial(other.database.open, lambda: None))
        with closing(other.database):
            for database in (own.database, other.database):
                if database.is_newer:
                    raise BadInput(f"{database.path} is from a newer Sobremesa", phrase("fault.newer"))
            if other.database.failure:
                raise BadInput(f"{other.database.path} can't be read", other.database.failure)
            yield from in_background(partial(other.database.write, old_files.OldFiles(other).add_all))
            yield from other.games.scan()
            yield from count_backlog(other)
            self._ids = yield from in_background(partial(_match_people, own, other))
            # If the import is cut short, the next one knows the people by their puzzles until it has their games.
            own.database.write_all(list(self._people()))
            changes = yield from in_background(lambda: list(self._changes()))
            for first in range(0, len(changes), _BATCH):
                own.database.write_all(changes[first : first + _BATCH])
                yield None
            if not own.database.flush():
                raise BadInput(f"{own.database.path} can't be written", own.database.failure)
            yield from self._copy_games()
            for notice in other.notices:
                own.tell(phrase("importing.there", notice=notice))
            yield from in_background(own.database.back_up)

    def _people(self) -> Iterator[DatabaseChange]:
        """Yield the changes that add the people, with their puzzles and mistakes."""
        own, other, ids = self._own, self._other, self._ids
        for profile in other.profiles.all().values():
            yield partial(self._note, "people", profile.id, partial(self._add_person, profile))
        for profile_id, game in ((id, game) for id in ids for game in GAMES):
            tries, mistakes = other.puzzle_tries.of(game, profile_id)
            for tried in tries:
                add = partial(own.puzzle_tries.add, game, ids[profile_id], tried)
                yield partial(self._note, "puzzle_tries", (game, profile_id, tried.id), add)
            for mistake in mistakes:
                record = other.puzzle_tries.game_of(game, profile_id, mistake)
                yield partial(
                    own.puzzle_tries.add_mistake, game, ids[profile_id], mistake, record and _with_ids(record, ids)
                )

    def _changes(self) -> Iterator[DatabaseChange]:
        """Yield the changes that add every other kind of record."""
        own, other, ids = self._own, self._other, self._ids
        add: Callable[[], bool]
        yield from self._awards()
        rated: dict[int, dict[str, tuple[float, Rating]]] = defaultdict(dict)
        query = "SELECT result, profile, rating_before, rating, deviation FROM performances WHERE rating"
        for number, id, before, mu, sigma in other.database.rows(tuple[int, str, float, float, float], query):
            rated[number][ids[id]] = before, Rating(mu, sigma)
        for number, finished in other.results.all():
            seats = tuple(structs.replace(seat, profile=ids.get(seat.profile, "")) for seat in finished.seats)
            add = partial(own.results.add, structs.replace(finished, seats=seats), rated[number])
            yield partial(self._note, "results", finished.id, add)
        for run in other.runs.all():
            yield partial(self._note, "runs", run.id, partial(own.runs.add, run.with_ids(ids)))
        for played in other.daily_tries.all():
            add = partial(own.daily_tries.add, replace(played, record=_with_ids(played.record, ids)))
            yield partial(self._note, "daily_tries", played.record.id, add)
        for evening in (*other.evenings.earlier(), other.evenings.current):
            games = tuple(
                replace(game, people=tuple(replace(p, profile=ids.get(p.profile, p.profile)) for p in game.people))
                for game in evening.games
            )
            add = partial(own.evenings.add, replace(evening, games=games), has_ended=True)
            yield partial(self._note, "evenings", evening.id, add)
        seen = other.database.rows(tuple[str, str], "SELECT * FROM deals_seen")
        yield lambda: [own.database.insert("deals_seen", *row) for row in seen]

    def _note(self, kind: str, key: object, add: Callable[[], bool]) -> None:
        if add():
            self._new.add((kind, key))

    def _add_person(self, profile: Profile) -> bool:
        profiles = self._own.profiles
        id = self._ids[profile.id]
        if self._own.database.column(str, "SELECT id FROM profiles WHERE id = ?", id):
            return False
        numbers = self._own.database.column(int, "SELECT number FROM profiles")
        profiles.add(replace(profile, id=id, number=max(numbers) + 1 if profile.number in numbers else profile.number))
        return True

    def _awards(self) -> Iterator[DatabaseChange]:
        """Yield the changes that copy the stars, honours and rewards as they were earned, whatever today's rules."""
        rows, insert = self._other.database.rows, self._own.database.insert
        for id, *star in rows(tuple[str, str, str, int], "SELECT profile, game, career_table, star FROM stars"):
            yield partial(insert, "stars", self._ids[id], *star, 0)
        for id, *honour in rows(tuple[str, str, str], "SELECT profile, name, time FROM honours"):
            yield partial(insert, "honours", self._ids[id], *honour, 0)
        for name, id in rows(tuple[str, str], "SELECT name, profile FROM rewards"):
            yield partial(insert, "rewards", name, self._ids[id], 0)

    def _copy_games(self) -> Iterator[None]:
        last_finish_number = self._own.games.last_finish_number()
        entries = yield from in_background(self._other.games.all)
        for done, entry in enumerate(entries):
            self.share_done = done / len(entries)
            yield
            if isinstance(entry, RefusedFile):
                self._other.tell(refusal(*entry))
            elif self._is_ahead(entry):
                try:
                    self._copy(entry.path, last_finish_number)
                except BadInput as error:
                    self._other.tell(refusal(entry.path, cause(error)))
                except OSError as error:
                    raise BadInput(f"a game can't be written: {error.strerror}", cause(error)) from None

    def _is_ahead(self, game: ListedGame) -> bool:
        """Say whether a game has got further than any copy of it here, unless that is finished or was deleted."""
        id = counted_id(game.summary)
        kept = self._own.games.copy_of(id)
        if kept.summary.result if kept else self._own.games.was_deleted(id):
            return False
        if game.summary.result:
            return True
        return not self._own.results.has(id) and (kept is None or kept.moves < game.moves)

    def _copy(self, path: Path, last_finish_number: int) -> None:
        """Copy a game's file. A finished one comes after those that were here, in the other folder's order."""
        games = self._own.games
        record = _with_ids(read_record(path), self._ids)
        if number := self._other.results.number_of(counted_id(record)):
            record = numbered(record, last_finish_number + number)
        kept = games.copy_of(counted_id(record))
        target = kept.path if kept else games.path_for(record)
        with locked(target.stem):
            games.write(target, record)
            self._own.database.write(games.listing(target, record))
        self._new.add(("games", record.id))


def import_with_notices(own: Stores, folder: Path) -> Iterator[object]:
    """Say at once whether a folder can be imported, and return the steps that do it and tell of each tenth."""
    try:
        job = Import(own, folder)
    except BadInput as error:
        own.tell(phrase("importing.refused", folder=folder.name, cause=cause(error)))
        return iter(())
    own.tell(begun := phrase("importing.begun", folder=folder.name))
    return _steps_with_notices(own, folder, job, begun)


def _steps_with_notices(own: Stores, folder: Path, job: Import, told: Phrase) -> Iterator[object]:
    try:
        for _ in job.steps():
            percent = 10 * int(10 * job.share_done)
            if percent > told.details.get("percent", 0):
                own.retell(told, told := phrase("importing.under_way", folder=folder.name, percent=percent))
            yield None
        own.retell(told, job.summary)
    except BadInput as error:
        own.retell(told, phrase("importing.failed", folder=folder.name, cause=cause(error)))


def _with_ids(record: Record, ids: Ids) -> Record:
    profiles = record.setup.profiles
    seats = (
        replace(seat, profile=ids.get(profiles[number], profiles[number])) if number in profiles else seat
        for number, seat in enumerate(record.setup.seats)
    )
    return replace(record, setup=replace(record.setup, seats=tuple(seats)))


def _match_people(own: Stores, other: Stores) -> Ids:
    """Decide who each person of the other folder is here.

    Whoever played a game, a run or a daily deal that both folders hold is the same person. Failing that, a random id is
    one person everywhere. An id that was made from a name or a seat's number is not, so if it is taken, it changes.
    """
    ours, theirs = _players(own), _players(other)
    ids = {theirs[played]: ours[played] for played in sorted(theirs.keys() & ours.keys())}
    first_played = {profile: played for played, profile in sorted(theirs.items(), reverse=True)}
    has_played = set(ours.values())
    for id, profile in other.profiles.all().items():
        holder = own.profiles.get(id)
        if id in ids or holder is None or not (_is_made_up(profile) or _is_made_up(holder)):
            ids.setdefault(id, id)
            continue
        looks_alike = (holder.name, holder.face) == (profile.name, profile.face) and _have_same_puzzles(own, other, id)
        new_id = hashlib.sha256(ascii((id, profile.name, first_played.get(id))).encode()).hexdigest()[:16]
        ids[id] = id if looks_alike and not (id in first_played and id in has_played) else new_id
    return ids


def _players(stores: Stores) -> dict[tuple[str, int], str]:
    """Return who had each seat of each game, run and daily deal, by its id and the seat's number."""
    query = "SELECT id, profile FROM runs UNION ALL SELECT id, profile FROM daily_tries"
    players = {(id, 0): profile for id, profile in stores.database.rows(tuple[str, str], query)}
    for game in stores.games.unfinished():
        players |= {(counted_id(game.summary), seat): id for seat, id in game.summary.setup.profiles.items()}
    for _, finished in stores.results.all():
        players |= {(finished.id, seat): id for id, seat in finished.people.items()}
    return players


def _is_made_up(profile: Profile) -> bool:
    """Say whether an id is one that any computer would give to that name, or to an unnamed seat."""
    tables = [Seat("human")] * 6, [Seat("human", profile.name)] * 6
    return any(profile.id in profile_ids(seats).values() for seats in tables)


def _have_same_puzzles(own: Stores, other: Stores, id: str) -> bool:
    """Say whether the other folder's person with an id began their puzzles just as ours did, if they have begun."""
    pairs = ((own.puzzle_tries.of(game, id).tries, other.puzzle_tries.of(game, id).tries) for game in GAMES)
    return all(
        (ours or not theirs) and all(a == b for a, b in zip(ours, theirs, strict=False)) for ours, theirs in pairs
    )
