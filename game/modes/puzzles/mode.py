"""The mode in which a puzzle is played: every move is judged, and a wrong one is played out until it fails."""

import secrets
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Literal

from game.core.deadline import Deadline, OutOfTime
from game.core.errors import BadInput
from game.core.phrases import Phrase, phrase
from game.core.puzzles import Solver
from game.core.rules import Move, Moves, View
from game.household.household import Household
from game.household.puzzle_tries import PuzzleOutcome, PuzzleProgress, PuzzleTry
from game.live.mode import Mode, WayOn
from game.modes.puzzles.catalogue import Catalogue, Puzzle
from game.records.record import Record

SECONDS_A_FRAME = 0.003
"""The solver works for this long in each frame, and carries on in the next."""
_SECONDS_ON_LEAVING = 1.0
REPLY_DELAY = 0.45
SHOWN_DELAY = 0.8
"""The seconds before the defence's card, and before each move that is shown to the person, at normal speed."""

_EASIER_BY = 100
"""The next puzzle is rated about this far below the person, who should then solve two in three."""
_REPEAT_DISTANCE = 400
"""A puzzle that was tried before comes again only when no new one is within this much of the rating."""
_NEAREST = 16

Phase = Literal["solving", "refuting", "failed", "answering", "solved"]


def next_puzzle(progress: PuzzleProgress, puzzles: Iterable[Puzzle], profile: str) -> Puzzle | None:
    """Return a puzzle near the rating, on another theme than the last. It is the same one until it is tried."""
    wanted = progress.ratings()[-1] - _EASIER_BY
    times = Counter(each.puzzle for each in progress.tries)
    by_distance = sorted(puzzles, key=lambda each: abs(each.rating - wanted) + _REPEAT_DISTANCE * times[each.id])
    nearest = by_distance[:_NEAREST]
    Random(f"{profile}/{len(progress.tries)}").shuffle(nearest)
    last_themes = [each.theme for each in progress.tries[-1:]]
    return min(nearest, key=lambda each: (times[each.id], each.theme in last_themes), default=None)


class PuzzleMode(Mode):
    """Accepts any legal move, plays the defence, and shows why a move fails or how the puzzle is solved."""

    tools = frozenset({"undo"})
    is_aside = True
    puzzle: Puzzle
    solver: Solver

    def __init__(self, household: Household, catalogue: Catalogue) -> None:
        """Play the next puzzle of whoever is playing."""
        self._household = household
        self._catalogue = catalogue
        self._whose = catalogue.game, household.profile.id
        self._profile = household.profile
        self._id = secrets.token_hex(8)
        self.outcome: PuzzleOutcome = "solved"
        """The best that this try can still come to."""
        self.is_nudged = False
        self.has_seen_the_answer = False
        self.new_rating: int | None = None
        """The person's rating after this puzzle, once its outcome can no longer change."""
        self.wrong_at: int | None = None
        """The index of the move that put the goal out of reach."""
        self.is_answering = False
        """While this is set, the solver makes the person's moves too."""
        self._best: dict[Moves, tuple[Move, ...]] = {}
        self._replies: dict[Moves, Move | None] = {}
        self._waited = 0.0

    def begin(self) -> Record:
        household = self._household
        for _ in self._catalogue.unread:
            pass
        progress = household.puzzle_tries.of(*self._whose)
        self.number = len(progress.tries) + 1
        self.old_rating = progress.ratings()[-1]
        self.streak = progress.streak
        while puzzle := next_puzzle(progress, self._catalogue.puzzles.values(), self._whose[1]):
            try:
                self.puzzle, self.solver = puzzle, puzzle.solver()
                break
            except BadInput as error:
                self._catalogue.skip(puzzle, error)
        household.tell(self._catalogue.take_notice())
        if puzzle is None:
            raise BadInput("there is no puzzle to play")
        self.open_hands = list(dict.fromkeys((*self.solver.seats, *self.solver.open_hands)))
        return Record(puzzle.setup(self.solver, household.seat()))

    def ways_on(self) -> list[WayOn]:
        return [WayOn("next", phrase("puzzles.next"), PuzzleMode(self._household, self._catalogue))]

    def nudge(self) -> None:
        """Take note that the idea has been given, or if it had been already, the next card."""
        self._fall_to("missed" if self.is_nudged else "nudged")
        self.is_nudged = True

    def show_answer(self) -> None:
        """Have the solver make the person's moves from now on."""
        self._fall_to("missed")
        self.has_seen_the_answer = self.is_answering = True

    def view_at_wrong_move(self) -> View:
        at = self.wrong_at or 0
        return self._timeline.view(at, self._timeline.turn(at))

    def on_close(self) -> None:
        """Judge any move that there was no time for, so that leaving at once hides no miss."""
        if self.line and self.new_rating is None:
            with suppress(OutOfTime):
                self._work_out(Deadline(time.perf_counter() + _SECONDS_ON_LEAVING))

    @property
    def line(self) -> Moves:
        return tuple(self._timeline.moves)

    @property
    def phase(self) -> Phase:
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
        return super().refusal(seat, move) if self.phase == "solving" else phrase("refusal.not_here")

    def undo_position(self, seat: int) -> int:
        """Return the position before the wrong move, or else the puzzle's own."""
        return self.wrong_at or 0

    def on_move(self, seat: int, move: Move) -> None:
        self._waited = 0.0
        if self.phase == "solved":  # Reaching the goal shows that every move was right, so none need be judged.
            self._keep(self.outcome, is_final=True)

    def on_undo(self) -> None:
        self.wrong_at = None
        self._waited = 0.0

    def update(self, dt: float, is_settled: bool, speed: float) -> Move | None:
        self._waited += dt * speed if is_settled else 0
        with suppress(OutOfTime):
            move = self._work_out(Deadline(time.perf_counter() + SECONDS_A_FRAME))
            is_shown = self.is_answering or self.wrong_at == len(self._timeline) - 1
            return move if is_settled and self._waited >= (SHOWN_DELAY if is_shown else REPLY_DELAY) else None
        return None

    def _work_out(self, deadline: Deadline) -> Move | None:
        """Judge the moves so far, and return the next one unless it is for the person to make."""
        line = self.line
        own = (at for at in range(len(line)) if self._timeline.turn(at) in self.solver.seats)
        self.wrong_at = next((at for at in own if line[at] not in self._best_after(line[:at], deadline)), None)
        if self.wrong_at is not None:
            self._fall_to("missed")
        if self.phase == "solved":
            return None
        seat = self._timeline.turn(len(line))
        if self.wrong_at is None and seat in self.solver.seats:
            best = self._best_after(line, deadline)
            is_automatic = self._timeline.setup.gestures.is_automatic(self._timeline.view(len(line), seat))
            return next(iter(best), None) if self.is_answering or is_automatic else None
        if line not in self._replies:
            self._replies[line] = self.solver.reply(line, deadline)
        return self._replies[line]

    def _best_after(self, line: Moves, deadline: Deadline) -> tuple[Move, ...]:
        if line not in self._best:
            self._best[line] = self.solver.best(line, deadline)
        return self._best[line]

    def _fall_to(self, outcome: PuzzleOutcome) -> None:
        """Lower the best that this try can come to. Until the puzzle is solved it counts as missed."""
        if self.new_rating is None:
            self.outcome = outcome
            self._keep("missed", is_final=outcome == "missed")

    def _keep(self, outcome: PuzzleOutcome, is_final: bool) -> None:
        if self.new_rating is not None:
            return
        household = self._household
        puzzle = self.puzzle
        tried = PuzzleTry(self._id, puzzle.id, puzzle.theme, puzzle.rating, outcome)
        adopt = partial(household.profiles.add, self._profile)
        household.database.write_all([adopt, partial(household.puzzle_tries.keep, *self._whose, tried)])
        if is_final:
            progress = household.puzzle_tries.of(*self._whose)
            self.new_rating = progress.ratings()[-1]
            self.streak = progress.streak
