"""One round of a run, played as a live game."""

from collections.abc import Sequence
from dataclasses import replace

from game.core.phrases import Phrase, phrase
from game.core.rules import Move
from game.live.clocks import Clocks, TimeControl
from game.live.live_game import LiveGame
from game.live.mode import Mode
from game.modes.arcade.record import RunRecord
from game.modes.arcade.rules import PLAYER
from game.modes.arcade.run import Run
from game.modes.arcade.scoring import Award
from game.records.autosaver import Autosaver
from game.records.record import Record
from game.records.setup import Player

SAVE_EVERY = 2.0
"""While the player thinks, the run is saved this often, so that killing the program gives little time back."""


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

    tools = frozenset({"hint"})
    is_saved = False
    times_whole_turns = True

    def __init__(self, run: Run, autosaver: Autosaver) -> None:
        self.run = run
        self.awards: list[Award] = []
        """What has been earned or lost that the table has yet to show."""
        self._autosaver = autosaver
        self._saved_at = run.thinking

    def open(self) -> LiveGame:
        """Return the live game of the run's current round, as far as it has got."""
        record = Record(self.run.round.setup)
        live = LiveGame(replace(record, moves=tuple(self.run.timeline.moves)), self, self._autosaver)
        live.has_begun = True
        self.save()
        return live

    def make_clocks(self, record: Record, turns_ended: Sequence[int]) -> Clocks:
        self._clocks = RunClocks(self.run, record, turns_ended)
        return self._clocks

    def bot_level(self, seat: int, player: Player) -> Player:
        return self.run.bot_level(seat)

    def bot_delay(self, seat: int, usual: float) -> float:
        return self.run.bot_delay(seat)

    def take_hint(self) -> Phrase | None:
        return None if self.run.take_hint() else phrase("arcade.no_hints")

    def to_save(self, record: Record) -> RunRecord:
        return self.run.record

    def save(self) -> None:
        self._saved_at = self.run.thinking
        self._autosaver.save(self.run.record)

    def update(self, dt: float, is_settled: bool, speed: float) -> Move | None:
        self.is_over = bool(self.run.ending) and not self.timeline.outcome
        if self.is_over or abs(self.run.thinking - self._saved_at) >= SAVE_EVERY:
            self.save()
        return None

    def refusal(self, seat: int, move: Move) -> Phrase | None:
        return phrase("refusal.over") if self.run.ending else super().refusal(seat, move)

    def on_move(self, seat: int, move: Move) -> None:
        self.run.assisted |= bool(self.timeline.made_by)
        self.awards += self.run.play(move)
        self._clocks.read()
