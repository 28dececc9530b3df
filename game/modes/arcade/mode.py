"""One table of a run, and the stall after it, played as a session."""

from collections.abc import Sequence
from functools import partial

from game.core.phrases import Phrase, phrase
from game.core.rules import Move
from game.household.household import Household
from game.household.runs import RunRecord
from game.live.clocks import Clocks, TimeControl
from game.live.commands import ModeCommand
from game.live.mode import Mode, WayOn
from game.modes.arcade.lobby import lock_name
from game.modes.arcade.rules import TABLES
from game.modes.arcade.run import Run
from game.modes.arcade.timeline import ArcadeTimeline
from game.modes.arcade.view import RunView
from game.records.autosaver import Save
from game.records.record import Record, now
from game.records.setup import GameSetup, Player
from game.records.timeline import Timeline


class RunClocks(Clocks):
    """Shows a run's clocks, and tells the run of its people's time."""

    def __init__(self, run: Run, record: Record, turns_ended: Sequence[int]) -> None:
        super().__init__(TimeControl(run.fullest_bank), record, turns_ended)
        self._run = run
        self._rivals_full = run.rules.rival(run.table.place).clock
        self.read()

    def read(self) -> None:
        """Set every clock as the run has it. A whole side shows the one bank."""
        run = self._run
        self.left = [run.table.rival_seconds.get(seat, run.record.seconds) for seat in range(len(self.left))]

    def run(self, seat: int, dt: float) -> None:
        run = self._run
        if seat in run.people:
            run.think(dt)
            self.read()
        elif seat not in run.side:  # A move costs a bot its delay, however long this computer takes over it.
            after = run.table.rival_seconds[seat] - run.bot_delay(seat, run.timeline.moves_this_turn())
            self.left[seat] = max(0.0, self.left[seat] - dt, after)

    def has_run_out(self, seat: int) -> bool:
        return False

    def share_left(self, seat: int) -> float:
        return super().share_left(seat) if seat in self._run.side else self.left[seat] / self._rivals_full

    def end_turn(self, seat: int) -> None:
        pass

    def thinking_time(self, seat: int) -> float:
        return self._run.table.setup.think_ms / 1000


class ArcadeMode(Mode):
    """Passes a table's moves, time and commands on to the run, and stops play when the table is decided."""

    tools = frozenset({"hint", "give_up"})
    begins_when_dealt = True
    times_whole_turns = True
    run: Run
    _clocks: RunClocks | None = None

    def __init__(self, household: Household, record: RunRecord, leaves_stall: bool = False) -> None:
        """Take a run up where it is, or with `leaves_stall`, at the table after the stall that it is at."""
        self._household = household
        self._record = record
        self._leaves_stall = leaves_stall
        self.lock_name = lock_name(record)

    def begin(self) -> Record:
        runs, given = self._household.runs, self._record
        # Another window may have moved it on.
        record = max(runs.get(given.id) or given, given, key=lambda run: (run.is_over, run.tables_dealt, run.revision))
        if record.is_released and record.table is None:
            self.notices = [phrase("arcade.released", score=f"{record.score:,}")]
        self.run = run = Run(record, runs.finds(record.profiles).unlocked)
        if self._leaves_stall and run.phase == "stall" and record.tables_dealt == given.tables_dealt:
            run.deal()
        if run.rules.fairness and not run.table.moves:
            self.notices = [*self.notices, phrase("arcade.fair")]
        self.shared_hands = run.people if len(run.people) > 1 else ()
        self.for_clients = RunView(run)
        return run.table_record

    def make_timeline(self, record: Record) -> Timeline:
        self._timeline = self.run.timeline = ArcadeTimeline(record)
        self._earlier = self.run.timeline.moves_this_turn()
        return self._timeline

    def make_save(self, record: Record) -> Save:
        self.run.record.revision += 1
        self.run.record.saved = now()
        return partial(self._household.runs.keep, self.run.record.copy())

    def ways_on(self) -> list[WayOn]:
        """Return the next table at the stall, or a new run like this one once it is over."""
        run = self.run.record.copy()
        if self.run.phase == "table":
            return []
        if run.is_over:
            again = RunRecord(run.game, run.people, stake=run.stake, tray=run.tray, is_timed=run.is_timed)
            return [WayOn("again", phrase("arcade.again"), ArcadeMode(self._household, again))]
        label = "retry" if self.run.table.result != "won" else "endless" if run.place == TABLES else "next"
        return [WayOn("next", phrase(f"arcade.{label}"), ArcadeMode(self._household, run, leaves_stall=True))]

    def give_up(self) -> bool:
        self.run.record.ending = self.run.record.ending or "given_up"
        return False

    def carry_out(self, seat: int, command: ModeCommand) -> Phrase | Move | None:
        answer = self.run.refusal(seat, command) or self.run.carry_out(command)
        self._read_clocks()
        return answer

    def make_clocks(self, record: Record, turns_ended: Sequence[int]) -> Clocks | None:
        self._clocks = RunClocks(self.run, record, turns_ended) if self.run.record.is_timed else None
        return self._clocks

    def bot_level(self, seat: int, player: Player) -> Player:
        return player if seat in self.run.people else self.run.bot_level(seat)

    def bot_delay(self, seat: int, usual: float) -> float:
        return self.run.bot_delay(seat, self._earlier)

    def take_hint(self) -> Phrase | None:
        return None if self.run.take_hint() else phrase("arcade.no_hints")

    @property
    def is_over(self) -> bool:
        return self.run.phase != "table" and not self._timeline.outcome

    def refusal(self, seat: int, move: Move) -> Phrase | None:
        return super().refusal(seat, move) if self.run.phase == "table" else phrase("refusal.over")

    def on_move(self, seat: int, move: Move) -> None:
        self.run.record.assisted |= bool(self._timeline.made_by)
        self.run.on_move(self._timeline.view(len(self._timeline) - 1, seat), move, self._earlier)
        self._earlier = self.run.timeline.moves_this_turn()
        self._read_clocks()

    def on_reseat(self, setup: GameSetup) -> None:
        self.run.record.people = tuple(setup.seats[seat] for seat in self.run.people)

    def _read_clocks(self) -> None:
        if self._clocks:
            self._clocks.read()
