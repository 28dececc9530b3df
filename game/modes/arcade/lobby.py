"""What people can choose before a run, and starting or ending one away from its table."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import structs

from game.core.errors import BadInput, quoted
from game.core.phrases import phrase
from game.household.household import Household
from game.household.runs import RunRecord
from game.modes.arcade.rules import arcade_rules
from game.modes.arcade.treats import Treat
from game.records.autosaver import InUse, locked
from game.records.record import now
from game.records.setup import Seat


class BookEntry(NamedTuple):
    """One treat in the book."""

    treat: Treat
    is_found: bool
    is_locked: bool


class Lobby:
    """What one person, or a team between them, has opened in a game's arcade."""

    def __init__(self, household: Household, game: str, people: Sequence[Seat]) -> None:
        """Take the people's seats, each of them `human` or `phone` and with a profile."""
        self._household = household
        self._people = tuple(people)
        self.rules = arcade_rules(game)
        profiles = [seat.profile for seat in people]
        self.unfinished = household.runs.unfinished(game, *profiles)
        self.open_stakes = min(len(self.rules.stakes), household.runs.stakes_won(game, profiles) + 1)
        """How many of the stakes can be chosen."""
        found, unlocked = household.runs.finds(profiles)
        locked_names = self.rules.deeds().keys() - unlocked
        self.open_trays = [name for name in self.rules.trays if name not in locked_names]
        self.book = [BookEntry(t, name in found, name in locked_names) for name, t in self.rules.treats.items()]

    def new_run(self, seed: int | None = None, stake: int = 0, tray: str = "", is_timed: bool = True) -> RunRecord:
        """Return a run that has yet to begin, or raise `BadInput`. One whose number has been played is assisted."""
        game, most = self.rules.game, len(self.rules.team_seats)
        if not 1 <= len(self._people) <= most:
            raise BadInput(f"a run of {game} is for at most {most} people", phrase("arcade_refusal.team", count=most))
        if stake not in range(self.open_stakes) or tray not in ("", *self.open_trays):
            raise BadInput(f"stake {stake} or tray {quoted(tray)} is not open", phrase("arcade_refusal.not_open"))
        run = RunRecord(game, self._people, stake=stake, tray=tray, is_timed=is_timed)
        if seed is not None:
            run.seed, run.assisted = seed, self._household.runs.has_seed(game, seed)
        return run


def give_up_run(household: Household, run: RunRecord) -> None:
    """End a run that is not at a table, with the score that it has. One that another window is playing goes on."""
    with suppress(InUse), locked(lock_name(run)):
        latest = household.runs.get(run.id) or run
        household.runs.keep(structs.replace(latest, ending="given_up", saved=now()))


def lock_name(run: RunRecord) -> str:
    return f"{run.game}-{run.id}"
