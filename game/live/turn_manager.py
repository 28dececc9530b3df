"""The turn manager: the only holder of a game's state while it is played at a table."""

from collections.abc import Collection
from dataclasses import replace

from game.bots.pool import BotPool
from game.core.events import Event, Told, shown_to
from game.core.phrases import Phrase, phrase
from game.core.rules import IllegalMove, Move, View
from game.live.clocks import CLOCKS, Clocks
from game.live.undo import previous_decision, reveals
from game.records.record import Record, now
from game.records.setup import PEOPLE, PHONE, GameSetup
from game.records.timeline import Timeline

HARD_SECONDS = 0.1


class TurnManager:
    def __init__(self, record: Record) -> None:
        """Begins where the record ends. Raises `BadInput` if one of its moves is illegal."""
        setup, self._opened = record.setup, record
        self.timeline = Timeline(setup, record.moves)
        self.game, self._pace, self._bots = setup.game, setup.pace, BotPool(setup)
        self.players = self._bots.players
        self.clocks = Clocks(control, len(self.players), record.clocks) if (control := CLOCKS[setup.clock]) else None
        self.is_assisted = record.is_assisted
        self.revision = 0
        """Goes up with every change that is worth saving."""
        self.absent: Collection[int] = ()
        """Seats whose clocks are not to run."""
        self.is_held = False
        """No bot's move, and none for a person out of time, is made meanwhile."""
        self._events = [] if record.moves else self.timeline.events(0)
        self._undone: list[list[Move]] = []
        self._moves_this_turn, self._is_out_of_time = 0, False
        self._await_move()

    def _await_move(self) -> None:
        self.revision += 1
        self._view = self.view(self.turn)
        self._answer: Move | None = None
        self._waited = self._thought = 0.0
        self._thinking_time = self._pace.think_ms / 1000
        if self.clocks and self.turn is not None:
            self._thinking_time = min(self._thinking_time, self.clocks.thinking_time(self.turn))

    @property
    def turn(self) -> int | None:
        return self.timeline.turn(len(self.timeline))

    @property
    def is_bots_turn(self) -> bool:
        return self.turn is not None and self.players[self.turn] not in PEOPLE

    @property
    def setup(self) -> GameSetup:
        """With whoever has each seat now. A person keeps theirs, off the screen, while a bot plays it for them."""
        people = self._opened.setup.people
        players = (PHONE if seat in people and p not in PEOPLE else p for seat, p in enumerate(self.players))
        return replace(self._opened.setup, players=tuple(players))

    @property
    def record(self) -> Record:
        return replace(
            self._opened.ending_in(self.timeline.outcome),
            setup=self.setup,
            moves=tuple(self.timeline.moves),
            clocks=tuple(self.clocks.left) if self.clocks else (),
            is_assisted=self.is_assisted,
            saved=now(),
        )

    def view(self, seat: int | None) -> View:
        return self.timeline.view(len(self.timeline), seat)

    def take_events(self, seats: Collection[int]) -> list[Event]:
        """All that has happened since the last call, as those seats see it together."""
        events, self._events = self._events, []
        return shown_to(seats, events)

    def play(self, seat: int, move: Move) -> None:
        """A person's move. Raises `IllegalMove`, and changes nothing, unless that seat may make it now."""
        if self.players[seat] not in PEOPLE:
            raise ValueError(f"seat {seat} is a bot's")
        if reason := self.view(seat).refusal(move):
            raise IllegalMove(reason)
        self.make(move)

    def make(self, move: Move) -> None:
        """For whoever is to play."""
        seat = self.turn
        self._events += self.timeline.make(move)
        self._undone = []
        self._moves_this_turn += 1
        if self.timeline.begins_turn(len(self.timeline)):
            self._moves_this_turn, self._is_out_of_time = 0, False
            if self.clocks and seat is not None:
                self.clocks.end_turn(seat)
        if outcome := self.timeline.outcome:
            self._bots.tell(outcome)
        self._await_move()

    def update(self, dt: float, is_settled: bool, rate: float = 1.0) -> None:
        """Never blocks. A bot thinks while cards fly; delays and clocks run only while the table `is_settled`."""
        if (seat := self.turn) is None:
            return
        self._thought += dt
        if self.is_bots_turn and self._answer is None:
            self._answer = self._bots.consult(seat, self._view, self._thinking_time)
        if is_settled:
            self._waited += dt * rate
            if self.clocks and seat not in self.absent:
                self.clocks.run(seat, dt)
                if not self.clocks.left[seat] and self._answer is None:
                    self._run_out_of_time(seat)
        while self._bots.news:
            self._events.append(Told({}, self._bots.news.pop(0)))
            self.revision += 1
        if is_settled and not self.is_held and self._answer is not None and self._has_waited_enough(seat):
            self.is_assisted |= self.is_bots_turn and seat in self._opened.setup.people
            self.make(self._answer)

    def undo(self, seat: int) -> Phrase | None:
        """Takes the game back to that person's previous decision, or says why not."""
        at = previous_decision(self.timeline, seat, is_alone=self.setup.people == [seat])
        if isinstance(at, Phrase):
            return at
        self.is_assisted |= reveals(self.timeline, at, seat)
        self._pay_increments(at, -1)
        self._undone.append(self.timeline.moves[at:])
        self.timeline.rewind(at)
        self._jump()
        return None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def redo(self) -> None:
        at = len(self.timeline)
        for move in self._undone.pop():
            self.timeline.make(move)
        self._pay_increments(at, +1)
        self._jump()

    def assist(self) -> None:
        if not self.is_assisted:
            self.is_assisted = True
            self.revision += 1

    def reseat(self, seat: int, player: str) -> None:
        """Someone else takes that seat."""
        self.players[seat] = player
        self.revision += 1
        if seat == self.turn:
            self._bots.withdraw()
            self._await_move()

    def close(self) -> None:
        self._bots.close()

    def _pay_increments(self, since: int, times: int) -> None:
        """For each turn that has ended since that position."""
        for at in range(since, len(self.timeline)):
            if self.clocks and self.timeline.begins_turn(at + 1) and (seat := self.timeline.turn(at)) is not None:
                self.clocks.pay_increment(seat, times)

    def _jump(self) -> None:
        self._bots.withdraw()
        self._events, self._moves_this_turn, self._is_out_of_time = [], 0, False
        self._await_move()

    def _has_waited_enough(self, seat: int) -> bool:
        # A forced card takes as long as a hard choice, or the bot's speed would show what it holds.
        longest = {"hard": HARD_SECONDS, "expert": 1.1 * self._thinking_time}.get(self.players[seat], 0)
        if not self._moves_this_turn and self._thought < longest:
            return False
        return self._waited >= self._pace.delay / (1 + self._moves_this_turn)

    def _run_out_of_time(self, seat: int) -> None:
        if not self._is_out_of_time:
            self._is_out_of_time = True
            self._events.append(Told({}, phrase("news.time_up", seat=seat)))
        self._bots.interrupt()
        self._answer = self._bots.quick_move(self._view)
