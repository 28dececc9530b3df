"""A person's games, runs and daily deals in one list, the latest first."""

from operator import itemgetter

from game.household.daily_tries import ListedTry
from game.household.games import Entry
from game.household.runs import ListedRun
from game.household.stores import Stores
from game.registry import GAMES

_FIRST_READ = 100
_SHARED = {"everybody": "all", "bots": "bots", "refused": "refused"}
"""The filters that go beyond the person, each with the kind of saved game that it lists."""


def filters() -> tuple[str, ...]:
    return ("all", *GAMES, "runs", "dailies", "unfinished", *_SHARED)


class History:
    """Lists what one of the `filters` lets through. Of the saved games, it reads only as far as is asked for."""

    def __init__(self, stores: Stores, profile: str, filter: str = "all") -> None:
        self._games = stores.games
        self._kind = (_SHARED[filter], "") if filter in _SHARED else (filter, profile)
        self._others: list[ListedRun | ListedTry] = []
        if filter not in _SHARED:
            for kind, listed in (("runs", stores.runs.listed), ("dailies", stores.daily_tries.listed)):
                self._others += [
                    each
                    for each in listed(profile)
                    if filter in ("all", kind, each.game) or (filter == "unfinished" and not each.is_over)
                ]
        self.count = self._games.count(*self._kind) + len(self._others)
        self._read: list[ListedRun | ListedTry | tuple[float, bytes]] = []

    def at(self, index: int) -> Entry | ListedRun | ListedTry | None:
        """Return what has that place in the list, or `None` if it has gone since the list was counted."""
        if index >= len(self._read):
            count = 2 * index + _FIRST_READ
            games = self._games.latest(*self._kind, count)
            self._read = sorted([*games, *self._others], key=itemgetter(0), reverse=True)[:count]
        if index >= len(self._read):
            return None
        found = self._read[index]
        return found if isinstance(found, ListedRun | ListedTry) else self._games.entry(found[1])
