"""How each person has done, by game and by opponent."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from game.household.database import Database
from game.household.finished_game import Finisher, GameOutcome
from game.records.record import Record
from game.records.setup import PEOPLE, Seat
from game.registry import LEVELS

OPPOSITION = ("scripted", *LEVELS, "dial", "outside", "people")
"""The kinds of opponent, from the weakest up. Every strength on the dial counts as one kind."""


@dataclass
class Figures:
    """One person's figures in one category."""

    games: int = 0
    wins: int = 0
    draws: int = 0
    streak: int = 0
    """The wins since the last loss or draw."""
    best_streak: int = 0
    honours: Counter[str] = field(default_factory=Counter)
    unfinished: int = 0

    def count(self, outcome: GameOutcome, honours: str) -> None:
        self.games += 1
        self.draws += outcome == "draw"
        self.wins += outcome == "win"
        self.streak = self.streak + 1 if outcome == "win" else 0
        self.best_streak = max(self.best_streak, self.streak)
        if honours:
            self.honours.update(honours.split())


class Category(NamedTuple):
    """Games are counted apart by these three things."""

    game: str
    against: str
    assisted: bool


def strongest(seats: Iterable[Seat | Finisher]) -> str:
    """Return the strongest kind of opponent among some seats."""
    kinds = ("people" if seat.player in PEOPLE else "dial" if seat.strength else seat.player for seat in seats)
    return max(kinds, key=OPPOSITION.index)


def statistics(database: Database, profile: str, unfinished: Iterable[Record]) -> dict[Category, Figures]:
    """Return a person's figures, from their results in order and from those of these games that they are in."""
    figures: dict[tuple[str, str, bool], Figures] = defaultdict(Figures)
    query = "SELECT game, against, is_assisted, outcome, honours FROM performances WHERE profile = ? ORDER BY result"
    rows = database.rows(tuple[str, str, bool, GameOutcome, str], query, profile)
    for game, against, is_assisted, outcome, honours in rows:
        figures[game, against, is_assisted].count(outcome, honours)
        if is_assisted and outcome != "win" and (game, against, False) in figures:
            figures[game, against, False].streak = 0  # Or one hint in a lost game would protect it.
    for record in (record for record in unfinished if not record.setup.race):
        setup = record.setup
        for seat in [seat for seat, id in setup.profiles.items() if id == profile][:1]:
            against = strongest(setup.seats[rival] for rival in setup.rivals_of(seat))
            is_helped = not set(setup.side_of(seat)).isdisjoint(record.helped)
            figures[setup.game, against, record.bot_failed or is_helped].unfinished += 1
    return {Category(*category): each for category, each in figures.items()}
