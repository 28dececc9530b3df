"""The bots at one table: the programs that they think in, and who stands in when one fails."""

import logging
from contextlib import suppress
from random import Random

from game.bots.worker_client import MoveTask, WorkerClient, WorkerFailed
from game.core.events import Outcome
from game.core.phrases import Phrase, phrase
from game.core.rules import Advice, Move, Moves, View
from game.records.setup import GameSetup
from game.registry import LEVELS, Level, advise

STAND_IN: Level = "medium"
MAX_FAILURES = 3
"""After this many failures in a row the worker is not started again, since each can hold the game up."""

_QUICK_LEVELS = ("random", "easy", "medium")
"""These need no worker, so they go on playing as themselves when it fails."""

_log = logging.getLogger(__name__)


class BotPool:
    """Gets moves from bots without ever blocking or failing."""

    def __init__(self, setup: GameSetup, starts_worker: bool = True) -> None:
        """Seat the bots. Without `starts_worker`, their process is started only if a move is asked of it."""
        self._game = setup.rules
        self._seats = setup.seats
        self.strengths = [seat.strength for seat in setup.seats]
        """The strength at which each seat is to make its next move, or 0 for its level's own."""
        self._rng = Random(f"bots/{setup.seed}")
        levels: set[str] = {seat.player for seat in setup.seats if seat.player in LEVELS}
        if levels and self._game.dial and (any(self.strengths) or setup.clock == "sudden"):
            levels.add("dial")
        self._worker = WorkerClient.built_in(self._game, levels)
        self._failures = 0
        self._outside = {i: WorkerClient.outside(self._game, s.command) for i, s in enumerate(setup.seats) if s.command}
        self._task: MoveTask | None = None
        self._plan: Moves = ()
        """The last move that the worker gave and those that it planned after it, less any that have been made."""
        self._grace = 0.0
        self.stand_ins = set(setup.seats_of("outside")).difference(self._outside)
        """The seats that Medium is playing in another bot's place."""
        self.notices: list[Phrase] = [phrase("news.no_command", seat=seat) for seat in sorted(self.stand_ins)]
        """What the table has yet to be told."""
        if levels and starts_worker:
            with suppress(WorkerFailed):  # The first move will try again, and report it.
                self._worker.start()  # So that it loads during the deal, and not in a bot's thinking time.

    def poll(self, player: str, view: View, seconds: float) -> Move | None:
        """Return the move of that player in the view's seat. Call again with the same view until it comes."""
        seat = view.seat
        assert seat is not None
        strength = self.strengths[seat]
        if self._plan and (player == "expert" or strength):
            return self._plan[0]
        is_new = self._task is None
        character = self._seats[seat].character
        task = self._task = self._task or MoveTask(player, self._rng.getrandbits(32), seconds, character, strength)
        try:
            if seat in self._outside:
                if is_new:
                    self._outside[seat].ask(view, seconds)
                return self._outside[seat].move(view)
            if player in LEVELS and self._failures < MAX_FAILURES:
                return self._poll_worker(seat, view, task, is_new)
        except WorkerFailed as failure:
            _log.warning("seat %s: %s", seat, failure)
            self._note_failure(seat, player, failure.reason)
        if self._needs_worker(seat, player):
            self._stand_in(seat, phrase("failure.stopped"))
        level = STAND_IN if seat in self.stand_ins else player
        return advise(self._game, level, view, Random(task.seed), character=task.character).move

    def cancel(self, made: Move | None = None) -> None:
        """Forget the position that was asked about, and any plan unless the move that was `made` follows it."""
        self._task = None
        self._plan = self._plan[1:] if self._plan[:1] == (made,) else ()

    def time_out(self, seat: int, player: str) -> None:
        """Stop a bot whose clock has run out. An outside one loses its seat."""
        _log.warning("seat %s: the %s bot's clock ran out", seat, player)
        self._outside.get(seat, self._worker).close()
        if seat in self._outside:
            self._note_failure(seat, player, phrase("failure.out_of_time"))

    def tell(self, outcome: Outcome) -> None:
        """Tell the outside bots how the game ended."""
        for bot in self._outside.values():
            bot.tell(outcome)
        self._grace = 0.2  # They get a moment to read it.

    def close(self) -> None:
        self._worker.close()
        for bot in self._outside.values():
            bot.close(self._grace)

    def _poll_worker(self, seat: int, view: View, task: MoveTask, is_new: bool) -> Move | None:
        if is_new:
            self._worker.ask(view, task.seconds, task)
        if (advice := self._worker.reply(Advice)) is None:
            return None
        self._failures = 0
        self.stand_ins.discard(seat)
        self._plan = (advice.move, *advice.plan)
        return advice.move

    def _note_failure(self, seat: int, player: str, cause: Phrase) -> None:
        if self._outside.pop(seat, None) is None:
            self._failures += 1
        if self._needs_worker(seat, player):
            self._stand_in(seat, cause)

    def _needs_worker(self, seat: int, player: str) -> bool:
        return player not in _QUICK_LEVELS or bool(self._seats[seat].strength)

    def _stand_in(self, seat: int, cause: Phrase) -> None:
        if seat not in self.stand_ins:
            self.stand_ins.add(seat)
            self.notices.append(phrase("news.stand_in", seat=seat, cause=cause))
