"""The player's folder as the program uses it: the settings, the records, and the work that keeps them up to date."""

import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import fmean
from typing import Any

from game.core.errors import BadInput, cause
from game.core.files import home
from game.household.background import in_background
from game.household.counting import count_backlog, count_game
from game.household.database import RETRY_SECONDS, DatabaseChange
from game.household.finished_game import counted_id
from game.household.games import numbered
from game.household.measures import Measurer
from game.household.old_files import OldFiles
from game.household.profiles import Profile
from game.household.ratings import LIBRARY, Rating, bot_ratings
from game.household.statistics import Category, Figures, statistics
from game.household.stores import Stores
from game.records.autosaver import locked
from game.records.record import Record, Result, now
from game.records.save_format import read_summary
from game.records.settings import LineUp, SettingsFile
from game.records.setup import PACES, UNNAMED_FIRST_PLAYER, GameSetup, Seat, profile_ids
from game.records.timeline import IllegalGame
from game.registry import GAMES

_MOMENT = 0.05

GAMES_WITH_CARD_POINTS = 5


class Household(Stores):
    """Opens the player's folder, bringing it up to date if it is from an earlier release."""

    def __init__(self, on_old_record: Callable[[], object] = lambda: None) -> None:
        """`on_old_record` is called for each record of an earlier release that is read before this returns."""
        super().__init__(home())
        self.backlog = 0
        """How many saved games are waiting for their turn to be counted."""
        self.on_settings_change: Callable[[], None] = lambda: None
        self._settings_file = SettingsFile()
        self.settings, notice = self._settings_file.load()
        self.tell(notice)
        self._flush_settings_at = 0.0
        self._newcomer = secrets.token_hex(8)
        self._on_old_record = on_old_record
        self.database.open(self._fill_new_database)
        self._on_old_record = lambda: None  # After a full disk, the old files are read again.
        self._thread = ThreadPoolExecutor(1)
        self._jobs: deque[Iterator[object]] = deque([self._catch_up(), self._check_database()])
        self._is_catching_up = True
        """Whether games that ended earlier may be uncounted, so that one that ends now must wait its turn."""
        self._is_refresh_due = True
        self._waiting: list[DatabaseChange] = []
        self._revision = self.database.revision
        self._restorations = self.database.restorations
        self._last_finish_number = 0
        """The highest that this window has known of, since a database that has just been restored may not."""
        self._statistics: tuple[object, dict[Category, Figures]] = None, {}

    @property
    def profile(self) -> Profile:
        """The person who is playing, when that is one person."""
        if not (id := self.settings.profile):
            known = self.profiles.all()
            offered = [profile.id for profile in known.values() if not profile.is_removed]
            first = [] if known else self.database.column(str, "SELECT id FROM first_profile")
            id = next(iter(offered + first), self._newcomer)
            self.settings = replace(self.settings, profile=id)
        return self.profiles.get(id) or Profile(id)

    def seat(self, profile: Profile | None = None) -> Seat:
        """Return a seat at the screen for a profile, by default that of the person who is playing."""
        profile = profile or self.profile
        return Seat("human", profile.name, profile=profile.id)

    def with_profiles(self, seats: Sequence[Seat]) -> tuple[Seat, ...]:
        """Return seats with each person's profile and its present name. One person alone is whoever is playing now."""
        seated = list(seats)
        ids = profile_ids(seats)
        known = self.profiles.all() | {self.profile.id: self.profile}
        for first in [each for each in known.values() if each.number == 1 and each.id not in ids.values()][:1]:
            known.setdefault(UNNAMED_FIRST_PLAYER, first)
        for number, id in ids.items():
            profile = self.profile if len(ids) == 1 else known.get(id)
            if profile:
                seated[number] = replace(seats[number], name=profile.name, profile=profile.id)
        return tuple(seated)

    def line_up(self, game: str) -> LineUp:
        """Return a game's last line-up for one person, with the profile and the level of whoever is playing now."""
        line_up = self.settings.line_up(game)
        return line_up.with_seats(self.with_strengths(game, self.with_profiles(line_up.seats)))

    def at_their_level(self, game: str, bot: Seat, seats: Sequence[Seat]) -> Seat:
        """Return a bot whose strength is the mean rating of the people in these seats, if the game has a dial.

        Its level becomes the highest that it has reached, so that beating it earns no honour for a higher one.
        """
        if not (dial := GAMES[game].dial):
            return bot
        ratings = [self.results.of(id).games[game].rating for id in profile_ids(seats).values()]
        strength = dial.nearest(fmean(rating.mu for rating in ratings or [Rating()]))
        reached = [level for level, rating in bot_ratings(game).items() if dial.nearest(rating) <= strength]
        return replace(bot, player=reached[-1] if reached else "easy", strength=strength)

    def with_strengths(self, game: str, seats: Sequence[Seat]) -> tuple[Seat, ...]:
        """Return seats in which each bot that plays at the people's level has the strength that matches it now."""
        return tuple(self.at_their_level(game, seat, seats) if seat.strength else seat for seat in seats)

    def at_usual_pace(self, setup: GameSetup) -> GameSetup:
        """Return a set-up with the bots' pace that was last chosen for its game."""
        delay_ms, think_ms = PACES[self.settings.line_up(setup.game).pace]
        return replace(setup, delay_ms=delay_ms, think_ms=think_ms)

    def change_settings(self, is_asked_for: bool = True, **changes: Any) -> None:
        """Change settings, and save them. A failure to save is told only if the player asked for the change."""
        self.settings = replace(self.settings, **changes)
        self.tell(self._settings_file.save(self.settings, is_asked_for))
        self.on_settings_change()

    def mark_as_tried(self, game: str) -> None:
        """Stop offering a game's lesson in the menu."""
        if game not in self.settings.tried:
            self.change_settings(is_asked_for=False, tried=(*self.settings.tried, game))

    def mark_as_learned(self, lesson: str) -> None:
        if lesson not in self.settings.learned:
            self.change_settings(is_asked_for=False, learned=(*self.settings.learned, lesson))

    def wants_card_points(self, setup: GameSetup) -> bool:
        """Say whether cards show their points: as the setting says, or else while anyone playing is new to the game."""
        if self.settings.card_points != "auto":
            return self.settings.card_points == "on"
        query = "SELECT count(*) FROM performances WHERE profile = ? AND game = ?"
        counts = (self.database.rows(tuple[int], query, id, setup.game) for id in setup.profiles.values())
        return any(games < GAMES_WITH_CARD_POINTS for rows in counts for (games,) in rows)

    def statistics(self, profile: str) -> dict[Category, Figures]:
        """Return a person's figures. They are worked out again only when a record may have changed."""
        if self._statistics[0] != (basis := (profile, self.database.revision)):
            unfinished = (game.summary for game in self.games.unfinished())
            self._statistics = basis, statistics(self.database, profile, unfinished)
        return self._statistics[1]

    @property
    def is_idle(self) -> bool:
        """Whether the list of games is level with the folder, everything in it is counted, and no other job is left."""
        return not self._jobs

    def refresh(self) -> None:
        """Look again at `games/`, which another copy of the program, or a person, may have changed."""
        if not self._is_refresh_due:
            self._is_refresh_due = True
            self._jobs.append(self._catch_up())

    def start(self, job: Iterator[object]) -> None:
        """Have a job done, a step at a time, after those in hand."""
        self._jobs.append(job)

    def advance(self, seconds: float) -> bool:
        """Work for about so long, and say whether any record may have changed since the last call."""
        deadline = time.perf_counter() + seconds
        while self._jobs and time.perf_counter() < deadline:
            if next(self._jobs[0], self) is self:
                self._jobs.popleft()
        self.database.update()
        if self._restorations != self.database.restorations:  # The saved games fill in what the backup lacks.
            self._restorations = self.database.restorations
            self._is_catching_up = True
            self.refresh()
        if time.monotonic() > self._flush_settings_at:
            self._flush_settings_at = time.monotonic() + RETRY_SECONDS
            self.tell(self._settings_file.flush())
        before, self._revision = self._revision, self.database.revision
        return before != self._revision

    def finish_jobs(self) -> None:
        """Do all the work in hand, however long it takes."""
        self.advance(0)
        while self._jobs:
            self.advance(1)

    def expect_a_result(self) -> None:
        """Load the library that rates a game while it is played, since that takes longer than a frame."""
        self._thread.submit(import_module, LIBRARY)

    def finished(self, record: Record) -> Record:
        """Return a game that has just ended with its place in the order of finishing, ready for its file."""
        self._last_finish_number = max(self._last_finish_number, self.games.last_finish_number()) + 1
        return numbered(record, self._last_finish_number)

    def count(self, path: Path, record: Record, measured: Measurer, is_saved: bool = True) -> None:
        """List and count a game that has just ended, in one transaction. Its file has been written, if it could be."""
        restorations = self._restorations

        def count_in_turn() -> None:
            # A database that has been restored since may lack earlier games. The catching up counts them all in order.
            if self.database.restorations == restorations or not is_saved:
                count_game(self, record, measured)

        measured.catch_up()
        changes = [self.games.listing(path, record), count_in_turn] if is_saved else [count_in_turn]
        if self._is_catching_up:
            self.advance(_MOMENT)
        if self._is_catching_up:
            self._waiting.append(partial(self.database.write_all, changes))
        else:
            self.database.write_all(changes)

    def resign(self, path: Path, seat: int) -> None:
        """Give up a saved game that is not at a table. Raises `BadInput` if that can't be done."""
        with locked(path.stem):
            self._settle(path, seat)

    def delete(self, path: Path, seat: int) -> None:
        """Delete a game's file, once its result is in the database. If it is unfinished, `seat` resigns it."""
        with locked(path.stem):
            with suppress(IllegalGame):  # It can never be played on or counted.
                self._settle(path, seat)
            self.games.mark_as_deleted(counted_id(read_summary(path)[0]))
            if not self.database.flush() or self.database.failure:
                raise BadInput("the game can't be counted", self.database.failure)
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise BadInput(str(error), cause(error)) from None
            self.games.unlist(path)

    def flush(self) -> bool:
        """Try again to write whatever is waiting, and say whether every record is now on the disk."""
        self.tell(self._settings_file.flush())
        return self.database.flush()

    def close(self) -> None:
        """Write what is waiting, and bring the backup up to date. A game that is still uncounted has its file."""
        self._jobs.clear()  # Which waits for any that is at work in the background.
        self._thread.shutdown()
        self.flush()
        self.database.close()

    def _settle(self, path: Path, seat: int) -> None:
        """See that a saved game is over and counted."""
        record, timeline = self.games.read(path)
        if not record.result and seat in record.setup.people and not self.results.has(counted_id(record)):
            timeline.resign(seat)
            record = self.finished(replace(record, resigned=seat, result=Result.of(timeline.outcome), saved=now()))
            try:
                self.games.write(path, record)
            except OSError as error:
                raise BadInput(str(error), cause(error)) from None
        changes = [self.games.listing(path, record)]
        if record.result:
            changes.append(partial(count_game, self, record, Measurer(timeline).catch_up(), False))
        self.database.write_all(changes)

    def _fill_new_database(self) -> None:
        """Add an earlier release's files, and settle the id that every window will give the first person."""
        self.database.insert("first_profile", UNNAMED_FIRST_PLAYER if self.games.folder.exists() else self._newcomer)
        OldFiles(self, self._on_old_record).add_all()
        for line_up in (*self.settings.line_ups.values(), *self.settings.shared_line_ups.values()):
            if not line_up.profiles:  # In settings of version 1, people are only names.
                self.profiles.adopt(line_up.seats)

    def _catch_up(self) -> Iterator[None]:
        self._is_refresh_due = False
        restorations = self.database.restorations
        yield from self.games.scan()
        if restorations != self.database.restorations:
            return  # Half of the list is gone, and `advance` begins again.
        for left in count_backlog(self):
            self.backlog = left
            self._is_catching_up = True
            yield
        self.backlog = 0
        self._is_catching_up = False
        self._last_finish_number = max(self._last_finish_number, self.games.last_finish_number())
        waiting, self._waiting = self._waiting, []
        self.database.write_all(waiting)

    def _check_database(self) -> Iterator[None]:
        """Mend the database, or else back it up, which the last window did not do if it was killed."""
        if damage := (yield from in_background(self.database.find_damage)):
            self.database.mend(damage)
        else:
            yield from in_background(self.database.back_up)
