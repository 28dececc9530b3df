"""Every kind of record in one folder's database."""

from pathlib import Path

from game.core.phrases import Phrase
from game.household.daily_tries import DailyTries
from game.household.database import Database
from game.household.evenings import Evenings
from game.household.games import Games
from game.household.profiles import Profiles
from game.household.puzzle_tries import PuzzleTries
from game.household.results import Results
from game.household.runs import Runs


class Stores:
    """Holds a database and the stores in it, and gathers what the player has yet to be told of them."""

    def __init__(self, folder: Path, is_read_only: bool = False) -> None:
        self.folder = folder
        self.notices: list[Phrase] = []
        self.database = Database(folder, self.tell, is_read_only)
        self.profiles = Profiles(self.database)
        self.games = Games(self.database, self.profiles)
        self.results = Results(self.database)
        self.runs = Runs(self.database, self.profiles)
        self.daily_tries = DailyTries(self.database, self.profiles)
        self.puzzle_tries = PuzzleTries(self.database)
        self.evenings = Evenings(self.database)

    def tell(self, notice: Phrase | None) -> None:
        """Keep a notice, if there is one, unless the same one is waiting already."""
        if notice and notice not in self.notices:
            self.notices.append(notice)

    def retell(self, old: Phrase, new: Phrase) -> None:
        """Keep a notice, and drop one that it has made out of date."""
        if old in self.notices:
            self.notices.remove(old)
        self.tell(new)
