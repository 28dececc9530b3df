"""The finished games in the order that they were counted, and the ratings, stars, honours and rewards they earned."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

import msgspec

from game.household.careers import Honour, Measures, Reward, Table, honours, rewards
from game.household.database import Database
from game.household.finished_game import FinishedGame, counted_id
from game.household.ratings import Rating, bot_ratings, rate
from game.household.statistics import strongest
from game.records.record import Record
from game.registry import GAMES, LEVELS, Level

_DECODER = msgspec.json.Decoder(FinishedGame)


class Earned(NamedTuple):
    """What one game changed for one person."""

    stars: tuple[int, ...]
    """The goals of the table that they met for the first time."""
    honours: tuple[Honour, ...]
    rewards: tuple[Reward, ...]
    streak: int
    rating: tuple[int, int] | None
    """Their rating before and after, if the game changed it."""
    is_assisted: bool


class _Change(NamedTuple):
    streak: int
    before: float | None
    after: float | None
    is_assisted: bool


@dataclass
class GameProgress:
    """One person's stars, rating and streak in one game."""

    game: str
    rating: Rating = field(default_factory=Rating)
    rated_games: int = 0
    streak: int = 0
    stars: dict[str, set[int]] = field(default_factory=dict)
    """The goals that have been met, by table."""

    @property
    def star_count(self) -> int:
        return sum(map(len, self.stars.values()))

    def stars_at(self, table: Table) -> set[int]:
        return self.stars.get(table.name, set())


@dataclass
class Achievements:
    """One person's honours, and their progress in each game."""

    games: dict[str, GameProgress]
    honours: dict[str, datetime]
    """When each honour was earned, by name."""
    steps: Counter[str]
    """How much has counted towards each honour so far."""

    def total(self, of: str) -> int:
        """Count the `stars` or the `honours`."""
        return len(self.honours) if of == "honours" else sum(game.star_count for game in self.games.values())


class Results:
    """Counts each finished game once, and answers for what has been earned. Nothing that is counted ever changes."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cached: tuple[int, dict[str, Achievements], list[Reward]] = -1, {}, []

    def has(self, id: str) -> bool:
        return bool(self.number_of(id))

    def number_of(self, id: str) -> int:
        """Return a game's place among those that have been counted, from 1, or 0 if it has none."""
        return int(next(iter(self._database.column(int, "SELECT number FROM results WHERE id = ?", id)), 0))

    def of(self, profile: str) -> Achievements:
        people = self._current()[1]
        if profile not in people:
            people[profile] = self._read(profile)
        return people[profile]

    @property
    def unlocked(self) -> list[Reward]:
        """The rewards that anyone has earned, which are then everyone's."""
        return self._current()[2]

    def next_rewards(self) -> list[Reward]:
        """Return the nearest locked reward that stars unlock, and the nearest that honours do."""
        locked = sorted((reward for reward in rewards() if reward not in self.unlocked), key=lambda each: each.count)
        nearest = {reward.of: reward for reward in reversed(locked)}
        return [nearest[of] for of in ("stars", "honours") if of in nearest]

    def rating_history(self, profile: str, game: str) -> list[tuple[datetime, int]]:
        """Return when each of a person's rated games ended, and their rating after it."""
        query = "SELECT time, rating FROM performances WHERE profile = ? AND game = ? AND rating ORDER BY result"
        return [(time, round(mu)) for time, mu in self._database.rows(tuple[datetime, float], query, profile, game)]

    def earned(self, record: Record) -> dict[str, Earned] | None:
        """Return what each profile earned in a game, or `None` until it is counted.

        It is empty for a race, or if another copy of the game, with another ending, was counted first.
        """
        query = "SELECT number, document FROM results WHERE id = ?"
        for number, finished in self._database.documents(_numbered, query, counted_id(record)):
            people = finished.people if finished.moves == len(record.moves) and not finished.is_race else {}
            return {profile: self._earned(number, profile) for profile in people}
        return None

    def all(self) -> list[tuple[int, FinishedGame]]:
        """Return every game with its number, in order."""
        return self._database.documents(_numbered, "SELECT number, document FROM results ORDER BY number")

    def count(self, finished: FinishedGame, levels: Mapping[Level, float] | None = None) -> bool:
        """Rate a game and add it, as part of a change. The bots have today's ratings unless `levels` gives others."""
        before = {profile: self._progress(profile, finished.game).rating for profile in finished.people}
        after = rate(finished, before, bot_ratings(finished.game) if levels is None else levels)
        return self.add(finished, {profile: (before[profile].mu, rating) for profile, rating in after.items()})

    def add(self, finished: FinishedGame, changes: Mapping[str, tuple[float, Rating]]) -> bool:
        """Add a game after all the others, as part of a change, and say whether it was new.

        `changes` has each rated person's rating before the game and after it. If their rating here is another, as when
        the game comes from another computer, it moves by as much.
        """
        (number,) = self._database.column(int, "SELECT 1 + coalesce(max(number), 0) FROM results")
        if not self._database.insert("results", number, finished.id, msgspec.json.encode(finished)):
            return False
        for profile, seat in () if finished.is_race else finished.people.items():
            self._add_person(finished, number, seat, changes.get(profile))
        self._database.execute("UPDATE games SET needs_counting = 0 WHERE needs_counting AND id = ?", finished.id)
        return True

    def _add_person(self, finished: FinishedGame, number: int, seat: int, change: tuple[float, Rating] | None) -> None:
        insert = self._database.insert
        own = finished.seats[seat]
        profile = own.profile
        progress = self._progress(profile, finished.game)
        is_assisted = own.is_helped or finished.is_void
        streak = progress.streak + (not is_assisted) if own.outcome == "win" else 0
        before = rating = progress.rating
        if change:
            rating = Rating(change[1].mu + (before.mu - change[0]), change[1].sigma)
        rated_games = progress.rated_games + bool(change)
        insert("ratings", profile, finished.game, *rating, rated_games, streak, on_conflict="REPLACE")
        against = strongest(finished.rivals(seat))
        how = against, is_assisted, own.outcome, " ".join(finished.honours(seat)), streak
        ratings = (before.mu, *rating) if change else (None,) * 3
        insert("performances", profile, number, finished.game, finished.time.isoformat(), *how, *ratings)
        if is_assisted or (finished.resigned and own.outcome != "win"):
            return
        for star in finished.stars:
            insert("stars", profile, finished.game, finished.table, star, number)
        self._add_honours(finished, number, seat, streak)
        query = "SELECT (SELECT count(*) FROM stars WHERE profile = ?1), count(*) FROM honours WHERE profile = ?1"
        ((star_count, honour_count),) = self._database.rows(tuple[int, int], query, profile)
        unlocked = self._database.column(str, "SELECT name FROM rewards")
        for reward in rewards():
            if reward.name not in unlocked and (star_count if reward.of == "stars" else honour_count) >= reward.count:
                insert("rewards", reward.name, profile, number)

    def _add_honours(self, finished: FinishedGame, number: int, seat: int, streak: int) -> None:
        database = self._database
        profile = finished.seats[seat].profile
        measures = _with_circumstances(finished, seat, streak)
        steps: dict[str, list[str]] = {
            "games": [finished.id],
            "rivals": [rival.character for rival in finished.rivals(seat)],
            "tables": [finished.table],
            "kinds": [finished.game],
        }
        held = database.column(str, "SELECT name FROM honours WHERE profile = ?", profile)
        for honour in honours(finished.game):
            if honour.name in held or any(measures[name] < least for name, least in honour.least.items()):
                continue
            for step in filter(None, steps[honour.of]):
                database.insert("honour_steps", profile, honour.name, step)
            query = "SELECT step FROM honour_steps WHERE profile = ? AND name = ?"
            if len(database.column(str, query, profile, honour.name)) >= honour.count:
                database.insert("honours", profile, honour.name, finished.time.isoformat(), number)

    def _current(self) -> tuple[int, dict[str, Achievements], list[Reward]]:
        """Return what has been read since the database last changed, which pages ask for in every frame."""
        if self._cached[0] != (revision := self._database.revision):
            names = self._database.column(str, "SELECT name FROM rewards")
            self._cached = revision, {}, [reward for reward in rewards() if reward.name in names]
        return self._cached

    def _progress(self, profile: str, game: str) -> GameProgress:
        """Return a person's rating and streak, without their stars."""
        query = "SELECT rating, deviation, rated_games, streak FROM ratings WHERE profile = ? AND game = ?"
        for mu, sigma, rated_games, streak in self._database.rows(tuple[float, float, int, int], query, profile, game):
            return GameProgress(game, Rating(mu, sigma), rated_games, streak)
        return GameProgress(game)

    def _read(self, profile: str) -> Achievements:
        rows = self._database.rows
        stars: dict[str, dict[str, set[int]]] = defaultdict(dict)
        query = "SELECT game, career_table, star FROM stars WHERE profile = ?"
        for game, table, star in rows(tuple[str, str, int], query, profile):
            stars[game].setdefault(table, set()).add(star)
        games = {game: self._progress(profile, game) for game in GAMES}
        for game, progress in games.items():
            progress.stars = stars[game]
        earned = rows(tuple[str, datetime], "SELECT name, time FROM honours WHERE profile = ?", profile)
        steps = rows(tuple[str, int], "SELECT name, count(*) FROM honour_steps WHERE profile = ? GROUP BY 1", profile)
        return Achievements(games, dict(earned), Counter(dict(steps)))

    def _earned(self, number: int, profile: str) -> Earned:
        def column(kind: type, name: str, table: str) -> list[object]:
            query = f"SELECT {name} FROM {table} WHERE profile = ? AND result = ?"
            return self._database.column(kind, query, profile, number)

        query = "SELECT streak, rating_before, rating, is_assisted FROM performances WHERE profile = ? AND result = ?"
        ((streak, before, after, is_assisted),) = self._database.rows(_Change, query, profile, number)
        stars, honour_names, reward_names = (
            column(*each) for each in ((int, "star", "stars"), (str, "name", "honours"), (str, "name", "rewards"))
        )
        return Earned(
            tuple(star for star in range(3) if star in stars),
            tuple(honour for honour in honours() if honour.name in honour_names),
            tuple(reward for reward in rewards() if reward.name in reward_names),
            streak,
            None if before is None or after is None else (round(before), round(after)),
            is_assisted,
        )


def _numbered(number: int, document: bytes) -> tuple[int, FinishedGame]:
    return number, _DECODER.decode(document)


def _with_circumstances(finished: FinishedGame, seat: int, streak: int) -> Measures:
    """Return a seat's measures, with those that tell of its streak and of whom and how it played."""
    measures = Counter(finished.seats[seat].measures)
    measures.update(streak=streak, table_size=len(finished.seats), stars=len(finished.stars))
    measures["people"] = len(finished.people)
    levels = (LEVELS.index(rival.player) for rival in finished.rivals(seat) if rival.player in LEVELS)
    measures["level"] = max(levels, default=0)
    measures[finished.clock] = 1
    return measures
