"""A session: one game of any mode, from its set-up through its saving and its result to what follows it."""

from contextlib import ExitStack

from game.household.household import Household
from game.live.live_game import LiveGame
from game.live.live_race import LiveRace
from game.live.mode import Mode, WayOn
from game.records.autosaver import Autosaver, locked
from game.records.setup import Seat


class Session:
    """Runs a mode's game with no screen. Its clients reach it only through a `Connection`."""

    def __init__(self, household: Household, mode: Mode) -> None:
        """Open the mode's game. Raises `BadInput` if another window has it, or if it can't be played."""
        self.mode = mode
        self._household = household
        self._has_ended = False
        self._ways: tuple[object, list[WayOn]] = None, []
        self._choice: WayOn | None = None
        with ExitStack() as stack:
            if mode.lock_name:  # First, so that nobody plays on between our reading and our writing.
                stack.enter_context(locked(mode.lock_name))
            self._autosaver = Autosaver()
            stack.callback(self._autosaver.close)
            record = mode.begin()
            self.live = (LiveRace if record.setup.race else LiveGame)(record, mode, self._autosaver)
            self._held = stack.pop_all()

    def update(self) -> None:
        """Keep the result as soon as the game's last move is on the disk. This never waits for that."""
        if not self._autosaver.is_behind:
            self.keep_result()

    def keep_result(self) -> None:
        """Keep the result now, if play is over and that has not been done: first the game's file, then the records."""
        if self.live.turn is None and not self._has_ended:
            self._has_ended = True
            self.mode.on_end(is_saved=self._autosaver.flush())

    def ways_on(self) -> list[WayOn]:
        """Return what can follow the game. It is the same list until something that it depends on has changed."""
        self.keep_result()
        basis = self.live.revision, self._household.database.revision, self._household.settings
        if self._ways[0] != basis:
            self._ways = basis, self.mode.ways_on()
        return self._ways[1]

    def change_company(self, profile: str, person: Seat | None) -> None:
        """Seat someone in whatever game comes next or, with `None`, leave them out of it."""
        self.mode.on_company_change(profile, person)
        self._ways = None, []

    @property
    def has_choice(self) -> bool:
        return self._choice is not None

    def choose(self, name: str) -> bool:
        """Choose a way on, and say whether that was done. It isn't while an earlier choice has yet to be taken."""
        way = next((way for way in self.ways_on() if way.name == name and not self._choice), None)
        self._choice = self._choice or way
        return way is not None

    def take_choice(self) -> WayOn | None:
        """Return the way on that a client has chosen, for whoever opens sessions to follow."""
        choice, self._choice = self._choice, None
        return choice

    def flush(self) -> bool:
        """Say whether the game could be closed without losing a move, after one more try if saving has failed."""
        return self._autosaver.flush()

    def close(self) -> None:
        with self._held:
            self.live.close()
            self.keep_result()
            self._autosaver.flush()
            self.mode.on_close()
