"""A day's deal as it is played: the first try, which counts, or practice."""

from dataclasses import replace
from datetime import date
from functools import partial

from game.household.daily_tries import DailyTry
from game.household.household import Household
from game.live.mode import Mode
from game.modes.daily import deal
from game.modes.daily.marks import Marks, deal_played
from game.records.autosaver import Save
from game.records.record import Record


class DailyMode(Mode):
    """Has the bots reply as they do for everybody. A first try has no help and no fresh start; practice is not kept."""

    begins_when_dealt = True

    def __init__(self, household: Household, marks: Marks, game: str, day: date) -> None:
        """Begin or continue the first try of whoever is playing, or once that is over, practise its deal."""
        self._household = household
        self._marks = marks
        self.day = day
        self._whose = game, day, household.profile.id
        first = household.daily_tries.get(*self._whose)
        self.lock_name = "" if first and first.is_over else "{}-{}-{}".format(*self._whose)

    def begin(self) -> Record:
        household = self._household
        game, day, _ = self._whose
        setup = household.at_usual_pace(deal.deal_of(game, day).with_player(household.seat()))
        self._try = household.daily_tries.get(*self._whose) or DailyTry(day, Record(setup), day == deal.today())
        self.is_first_try = not self._try.is_over
        self.tools = frozenset({"give_up"} if self.is_first_try else {"hint", "undo", "redo"})
        setup = self._try.record.setup
        self.bot_move = partial(deal.reply, setup)
        household.games.mark_as_seen(setup)  # An ordinary game with this deal's number would be assisted.
        self._marks.try_again()
        self._marks.games(deal_played(self._try))  # They are worked out while the person plays.
        return self._try.record if self.is_first_try else Record(setup, helped=tuple(setup.people))

    def make_save(self, record: Record) -> Save | None:
        if not self.is_first_try:
            return None
        self._try = replace(self._try, record=record)
        return partial(self._household.daily_tries.keep, self._try)

    def on_end(self, is_saved: bool) -> None:
        self._try = self._marks.settle(self._try)
        if self._try.result is not None:
            self._household.mark_as_tried(self._try.game)

    @property
    def first_try(self) -> DailyTry:
        """The person's first try at this deal, once it is over."""
        assert self._try.is_over
        return self._try
