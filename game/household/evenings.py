"""The evenings as they are kept: what each person did in each of their games."""

import hashlib
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Annotated, Self

import msgspec

from game.core.decoding import between, entries
from game.household.database import Database
from game.household.finished_game import FinishedGame
from game.records.record import now
from game.records.setup import ProfileId
from game.registry import GAMES

MOST_GAMES = 500
LONGEST_BREAK = timedelta(hours=10)
"""An evening is over once nobody has finished a game for this long."""

_Small = Annotated[int, between(0, 99)]


@dataclass(frozen=True)
class Performance:
    """How one person did in one game."""

    profile: ProfileId
    side: _Small
    place: Annotated[int, between(1, 99)]
    points: _Small
    """One for a win, and one more for each of its honours."""
    measures: dict[str, Annotated[int, between(0, 10**6)]] = field(default_factory=dict)
    """Those of the game's `awards` that are above zero."""
    is_helped: bool = False
    """Whether their side took help, and so has no points and no measures."""


@dataclass(frozen=True)
class EveningGame:
    """A finished game, as far as the tally and the awards need it. Bots are left out."""

    id: str
    game: str
    people: Annotated[tuple[Performance, ...], entries(0, 12)]

    @classmethod
    def of(cls, finished: FinishedGame) -> Self:
        people = []
        for profile, number in finished.people.items():
            seat = finished.seats[number]
            counted = {} if seat.is_helped else seat.measures
            points = 1 + len(finished.honours(number)) if "win" in counted else 0
            measures = {name: counted[name] for name in GAMES[finished.game].awards if name in counted}
            people.append(Performance(profile, finished.side_of(number), seat.place, points, measures, seat.is_helped))
        return cls(finished.id, finished.game, tuple(people))

    def performance(self, profile: str) -> Performance | None:
        return next((each for each in self.people if each.profile == profile), None)


@dataclass(frozen=True)
class Evening:
    """The games that two or more people have finished since the last evening ended, in order."""

    id: str = ""
    last_played: datetime = field(default_factory=now)
    games: Annotated[tuple[EveningGame, ...], entries(0, MOST_GAMES)] = ()

    @property
    def is_over(self) -> bool:
        """Whether the next game begins a new evening, since this one was left long ago, or is full."""
        return bool(self.games) and (not is_recent(self.last_played) or len(self.games) >= MOST_GAMES)

    def games_played(self, profile: str) -> int:
        return len([game for game in self.games if game.performance(profile)])


def is_recent(time: datetime) -> bool:
    """Say whether a time is near enough to now to be part of the same evening."""
    return abs(now().timestamp() - time.timestamp()) <= LONGEST_BREAK.total_seconds()


class Evenings:
    """Keeps the open evening, and those that have ended."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cached: tuple[int, Evening] = -1, Evening()
        self._ended: Evening | None = None

    @property
    def current(self) -> Evening:
        """The open evening, which has no game if none is open."""
        if self._cached[0] != (revision := self._database.revision):
            self._cached = revision, self._open_one()
        return self._cached[1]

    @property
    def ended(self) -> Evening | None:
        """The evening that was ended in this window, until another has a game."""
        if self.current.games:
            self._ended = None
        return self._ended

    @property
    def has_earlier(self) -> bool:
        return bool(self._database.column(str, "SELECT id FROM evenings WHERE has_ended LIMIT 1"))

    def earlier(self) -> list[Evening]:
        """Return every evening that has ended."""
        return self._where("has_ended")

    def end(self) -> None:
        """End the open evening, if there is one."""
        if (evening := self._open_one()).games:
            self._database.write(lambda: self._end(evening))
            self._ended = evening

    def count(self, finished: FinishedGame) -> bool:
        """Add a game to the open evening, as part of a change. Say whether that was over, so that another began."""
        if self._database.column(str, "SELECT id FROM evening_games WHERE id = ?", finished.id):
            return False
        evening = self._open_one()
        if evening.is_over:
            self._end(evening)
        goes_on = evening.games and not evening.is_over
        id = evening.id if goes_on else hashlib.sha256(finished.id.encode()).hexdigest()[:16]
        self.add(Evening(id, finished.time, (EveningGame.of(finished),)), has_ended=False)
        return evening.is_over

    def add(self, evening: Evening, has_ended: bool) -> bool:
        """Add an evening's games that no evening has, as part of a change, and say whether there were any."""
        insert = self._database.insert
        new = [game for game in evening.games if insert("evening_games", game.id, evening.id, _encode(game))]
        if new and not insert("evenings", evening.id, evening.last_played.isoformat(), has_ended):
            statement = "UPDATE evenings SET last_played = ? WHERE id = ?"
            self._database.execute(statement, evening.last_played.isoformat(), evening.id)
        return bool(new)

    def _end(self, evening: Evening) -> None:
        self._database.execute("UPDATE evenings SET has_ended = 1 WHERE id = ?", evening.id)

    def _open_one(self) -> Evening:
        return next(reversed(self._where("NOT has_ended")), Evening())

    def _where(self, condition: str) -> list[Evening]:
        query = f"SELECT id, last_played FROM evenings WHERE {condition} ORDER BY rowid"
        games = "SELECT document FROM evening_games WHERE evening = ? ORDER BY rowid"
        return [
            Evening(id, last_played, tuple(self._database.documents(_decode, games, id)))
            for id, last_played in self._database.rows(tuple[str, datetime], query)
        ]


_encode = msgspec.json.encode
_decode = msgspec.json.Decoder(EveningGame).decode
