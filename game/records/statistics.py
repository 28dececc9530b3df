"""How each person has done, counted afresh from the saved games."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from game.records.record import Record, Result
from game.records.setup import OUTSIDE, PEOPLE, GameSetup
from game.registry import LEVELS

OPPOSITION = (*LEVELS, "outside", "people")


@dataclass
class Tally:
    games: int = 0
    wins: int = 0
    draws: int = 0
    streak: int = 0
    """The wins since the last loss or draw."""
    best_streak: int = 0
    honours: Counter[str] = field(default_factory=Counter)

    def count(self, result: Result, seat: int) -> None:
        has_won = seat in result.winners
        self.games += 1
        self.wins += has_won
        self.draws += not result.winners
        self.streak = self.streak + 1 if has_won else 0
        self.best_streak = max(self.best_streak, self.streak)
        if has_won and result.honours:
            self.honours.update(result.honours)


class Heading(NamedTuple):
    game: str
    against: str
    is_assisted: bool


def opposition(setup: GameSetup, seat: int) -> str:
    """People if any play against that seat, or else an outside bot, or else the strongest level."""
    own = next(side for side in setup.game.sides(len(setup.players)) if seat in side)
    rivals = (player for other, player in enumerate(setup.players) if other not in own)
    kinds = ("people" if p in PEOPLE else "outside" if p.startswith(OUTSIDE) else p for p in rivals)
    return max(kinds, key=OPPOSITION.index)


def statistics(records: Iterable[Record], unnamed: Callable[[int], str]) -> dict[str, dict[Heading, Tally]]:
    """Under each person's name as they last spelled it, the latest to play first. `unnamed` names a seat."""
    finished: dict[str, Record] = {}
    for record in sorted(records, key=lambda record: record.saved):
        if record.result:
            finished.setdefault(record.id, record)  # A copy of a game counts once, as it first ended.
    tallies: dict[str, dict[Heading, Tally]] = defaultdict(lambda: defaultdict(Tally))
    spellings: dict[str, str] = {}
    for record in finished.values():
        assert record.result
        setup, counted = record.setup, set()
        for seat in reversed(setup.people):
            name = setup.name(seat) or unnamed(seat)
            if (key := unicodedata.normalize("NFC", name).casefold()) not in counted:
                counted.add(key)
                spellings.pop(key, None)
                spellings[key] = name
                heading = Heading(setup.game.name, opposition(setup, seat), record.is_assisted)
                tallies[key][heading].count(record.result, seat)
    return {name: dict(tallies[key]) for key, name in reversed(spellings.items())}
