"""How each person has done, counted afresh from the saved games."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from game.records.record import Record, Result
from game.records.setup import PEOPLE, GameSetup
from game.registry import LEVELS

OPPOSITION = ("scripted", *LEVELS, "outside", "people")
"""The kinds of opponent, from the weakest up."""


@dataclass
class Tally:
    """One person's figures in one category."""

    games: int = 0
    wins: int = 0
    draws: int = 0
    streak: int = 0
    """The wins since the last loss or draw."""
    best_streak: int = 0
    honours: Counter[str] = field(default_factory=Counter)
    unfinished: int = 0

    def count(self, result: Result | None, seat: int) -> None:
        """Add a game that this person played from that seat."""
        if result is None:
            self.unfinished += 1
            return
        self.games += 1
        if seat in result.winners:
            self.wins += 1
            self.streak += 1
            self.best_streak = max(self.best_streak, self.streak)
            self.honours.update(result.honours)
        else:
            self.streak = 0
        if not result.winners:
            self.draws += 1


class Category(NamedTuple):
    """Games are counted apart by these three things."""

    game: str
    against: str
    assisted: bool


def opposition(setup: GameSetup, seat: int) -> str:
    """Return the strongest kind of opponent that a seat has."""
    rivals = (setup.seats[other].player for side in setup.sides if seat not in side for other in side)
    return max(("people" if player in PEOPLE else player for player in rivals), key=OPPOSITION.index)


def statistics(records: Iterable[Record]) -> dict[str, dict[Category, Tally]]:
    """Return each person's tallies, under the id of their profile."""
    games: dict[str, Record] = {}
    for record in sorted(records, key=lambda record: (not record.result, record.saved)):
        games.setdefault(record.id, record)  # A copy of a game counts once, as it first ended.
    tallies: dict[str, dict[Category, Tally]] = defaultdict(lambda: defaultdict(Tally))
    for record in sorted(games.values(), key=lambda record: record.saved):
        setup = record.setup
        for profile, seat in {profile: seat for seat, profile in setup.profiles.items()}.items():
            category = Category(setup.game, opposition(setup, seat), record.assisted)
            tallies[profile][category].count(record.result, seat)
            unassisted = tallies[profile].get(category._replace(assisted=False))
            if unassisted and record.result and seat not in record.result.winners:
                unassisted.streak = 0  # Or one hint in a lost game would protect it.
    return {profile: dict(categories) for profile, categories in tallies.items()}
