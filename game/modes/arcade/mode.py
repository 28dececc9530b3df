"""One round of a run, played as a live game."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from game.core.phrases import Phrase, phrase
from game.core.rules import Move
from game.household.household import Household
from game.household.profiles import Profile
from game.household.runs import RunRecord
from game.live.clocks import Clocks, TimeControl
from game.live.mode import Mode, WayOn
from game.modes.arcade.rules import PLAYER
from game.modes.arcade.run import Run
from game.modes.arcade.scoring import Award
from game.records.autosaver import InUse, Save, locked
from game.records.record import Record, now
from game.records.setup import Player
from game.records.timeline import Timeline


def new_run(household: Household, game: str, profile: Profile, seed: int | None = None) -> RunRecord:
    """Return a run that has yet to begin. It is assisted if an earlier one had the same seed."""
    run = RunRecord(game, profile.id, profile.name)
    return run if seed is None else replace(run, seed=seed, assisted=household.runs.has_seed(game, seed))


def give_up_run(household: Household, run: RunRecord) -> None:
    """End a run that is not at a table, with the score that it has. One that another window is playing goes on."""
    with suppress(InUse), locked(_lock_name(run)):
        latest = household.runs.get(run.id) or run
        household.runs.keep(replace(latest, given_up=True, is_over=True, saved=now()))


def _lock_name(run: RunRecord) -> str:
    return f"{run.game}-{run.id}"


class RunClocks(Clocks):
    """Shows a run's clocks, and tells the run of the player's time."""

    def __init__(self, run: Run, record: Record, turns_ended: Sequence[int]) -> None:
        super().__init__(TimeControl(run.rules.bank), record, turns_ended)
        self._run = run
        self.read()

    def read(self) -> None:
        """Set every clock as the run has it."""
        self.left = [self._run.seconds_left(seat) for seat in range(len(self.left))]

    def run(self, seat: int, dt: float) -> None:
        if seat == PLAYER:
            self._run.think(dt)
            self.read()
        else:  # A move costs a bot its delay, however long this computer takes over it.
            self.left[seat] = max(0.0, self.left[seat] - dt, self._run.seconds_left(seat) - self._run.bot_delay(seat))

    def has_run_out(self, seat: int) -> bool:
        return False

    def share_left(self, seat: int) -> float:
        return super().share_left(seat) if seat == PLAYER else self.left[seat] / self._run.full_clock

    def end_turn(self, seat: int) -> None:
        pass

    def thinking_time(self, seat: int) -> float:
        return self._run.round.setup.think_ms / 1000


class ArcadeMode(Mode):
    """Passes a round's moves and time on to the run, and stops play when the run ends."""

    tools = frozenset({"hint", "give_up"})
    begins_when_dealt = True
    times_whole_turns = True
    run: Run

    def __init__(self, household: Household, record: RunRecord, after: tuple[Run, str] | None = None) -> None:
        """Play a run's current round, or with `after`, the round that follows when that run takes that treat."""
        self._household = household
        self._record = record
        self._after = after
        self.lock_name = _lock_name(record)
        self.awards: list[Award] = []
        """What has been earned or lost that the table has yet to show."""

    def begin(self) -> Record:
        latest = self._household.runs.get(self._record.id) or self._record  # Another window may have moved it on.
        if self._after and not latest.is_over and len(latest.rounds) <= len(self._record.rounds):
            self.run, treat = self._after
            self.run.choose(treat)
        else:
            self.run = Run(latest)
        return Record(self.run.round.setup, tuple(self.run.timeline.moves))

    def make_timeline(self, record: Record) -> Timeline:
        self._timeline = self.run.timeline
        return self._timeline

    def make_save(self, record: Record) -> Save:
        return partial(self._household.runs.keep, self.run.record)

    def ways_on(self) -> list[WayOn]:
        """Return the treats on offer, each of which begins the next round, or a new run once this one is over."""
        household = self._household
        record = self.run.record
        if self.run.ending:
            profile = household.profiles.get(record.profile) or Profile(record.profile, record.name)
            return [
                WayOn("again", phrase("arcade.again"), ArcadeMode(household, new_run(household, record.game, profile)))
            ]
        return [
            WayOn(treat, phrase(f"treat.{treat}"), ArcadeMode(household, record, (self.run, treat)))
            for treat in self.run.offer
        ]

    def give_up(self) -> bool:
        self.run.give_up()
        return False

    def make_clocks(self, record: Record, turns_ended: Sequence[int]) -> Clocks:
        self._clocks = RunClocks(self.run, record, turns_ended)
        return self._clocks

    def bot_level(self, seat: int, player: Player) -> Player:
        return self.run.bot_level(seat)

    def bot_delay(self, seat: int, usual: float) -> float:
        return self.run.bot_delay(seat)

    def take_hint(self) -> Phrase | None:
        return None if self.run.take_hint() else phrase("arcade.no_hints")

    @property
    def is_over(self) -> bool:
        return bool(self.run.ending) and not self._timeline.outcome

    def refusal(self, seat: int, move: Move) -> Phrase | None:
        return phrase("refusal.over") if self.run.ending else super().refusal(seat, move)

    def on_move(self, seat: int, move: Move) -> None:
        self.run.assisted |= bool(self._timeline.made_by)
        self.awards += self.run.score_move()
        self._clocks.read()
