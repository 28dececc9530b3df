"""The mode in which a puzzle is played: every move is judged, and a wrong one is played out until it fails."""

import time
from contextlib import suppress
from typing import Literal

from game.core.deadline import Deadline, OutOfTime
from game.core.phrases import Phrase, phrase
from game.core.puzzles import Solver
from game.core.rules import Line, Move
from game.live.mode import Mode

SECONDS_A_FRAME = 0.003
"""The solver works for this long in each frame, and carries on in the next."""
REPLY_DELAY = 0.45
SHOWN_DELAY = 0.8
"""The seconds before the defence's card, and before each move that is shown to the person, at normal speed."""

Stage = Literal["solving", "refuting", "failed", "answering", "solved"]


class PuzzleMode(Mode):
    """Accepts any legal move, plays the defence, and shows why a move fails or how the puzzle is solved."""

    tools = frozenset({"undo"})
    is_saved = False

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.wrong_at: int | None = None
        """The index of the move that put the goal out of reach."""
        self.is_answering = False
        """While this is set, the solver makes the person's moves too."""
        self._best: dict[Line, tuple[Move, ...]] = {}
        self._replies: dict[Line, Move | None] = {}
        self._waited = 0.0

    @property
    def line(self) -> Line:
        return tuple(self.timeline.moves)

    @property
    def stage(self) -> Stage:
        if self.wrong_at is not None:
            return "failed" if self._replies.get(self.line, "") is None else "refuting"
        if self.solver.is_solved(self.line):
            return "solved"
        return "answering" if self.is_answering else "solving"

    @property
    def best(self) -> tuple[Move, ...]:
        """The person's moves that now keep the goal within reach. There is none until the solver has found them."""
        return self._best.get(self.line, ())

    def refusal(self, seat: int, move: Move) -> Phrase | None:
        return super().refusal(seat, move) if self.stage == "solving" else phrase("refusal.not_here")

    def undo_position(self, seat: int) -> int:
        """Return the position before the wrong move, or else the puzzle's own."""
        return self.wrong_at or 0

    def on_move(self, seat: int, move: Move) -> None:
        self._waited = 0.0

    def on_undo(self) -> None:
        self.wrong_at = None
        self._waited = 0.0

    def update(self, dt: float, is_settled: bool, speed: float) -> Move | None:
        self._waited += dt * speed if is_settled else 0
        with suppress(OutOfTime):
            move = self._work_out(Deadline(time.perf_counter() + SECONDS_A_FRAME))
            is_shown = self.is_answering or self.wrong_at == len(self.timeline) - 1
            return move if is_settled and self._waited >= (SHOWN_DELAY if is_shown else REPLY_DELAY) else None
        return None

    def _work_out(self, deadline: Deadline) -> Move | None:
        """Judge the moves so far, and return the next one unless it is for the person to make."""
        line = self.line
        own = (at for at in range(len(line)) if self.timeline.turn(at) in self.solver.seats)
        self.wrong_at = next((at for at in own if line[at] not in self._best_after(line[:at], deadline)), None)
        if self.stage == "solved":
            return None
        seat = self.timeline.turn(len(line))
        if self.wrong_at is None and seat in self.solver.seats:
            best = self._best_after(line, deadline)
            is_automatic = self.timeline.setup.gestures.is_automatic(self.timeline.view(len(line), seat))
            return next(iter(best), None) if self.is_answering or is_automatic else None
        if line not in self._replies:
            self._replies[line] = self.solver.reply(line, deadline)
        return self._replies[line]

    def _best_after(self, line: Line, deadline: Deadline) -> tuple[Move, ...]:
        if line not in self._best:
            self._best[line] = self.solver.best(line, deadline)
        return self._best[line]
