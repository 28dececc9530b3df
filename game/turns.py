"""The turn manager: the only holder of a game's state while it is played at a table."""

from game.bench import Bench
from game.clocks import CLOCKS, Clocks
from game.events import Event, Told, as_seen_by
from game.phrases import phrase
from game.players import HUMAN
from game.rules import IllegalMove, Move, State, View
from game.sitting import Sitting

HARD_SECONDS = 0.1


class Turns:
    def __init__(self, sitting: Sitting) -> None:
        self.game, self._pace, self._bench = sitting.game, sitting.pace, Bench(sitting)
        self.players = self._bench.players
        self.clocks = Clocks(control, len(self.players)) if (control := CLOCKS[sitting.clock]) else None
        self._state: State
        self._state, self._events = self.game.start(len(self.players), sitting.options, sitting.seed)
        self._moves_this_turn, self._is_out_of_time = 0, False
        self._await_move()

    def _await_move(self) -> None:
        self._view = self.view(self.turn)
        self._answer: Move | None = None
        self._waited = self._thought = 0.0
        self._thinking_time = self._pace.think_ms / 1000
        if self.clocks and self.turn is not None:
            self._thinking_time = min(self._thinking_time, self.clocks.thinking_time(self.turn))

    @property
    def turn(self) -> int | None:
        return self._state.turn

    @property
    def is_bots_turn(self) -> bool:
        return self.turn is not None and self.players[self.turn] != HUMAN

    def view(self, seat: int | None) -> View:
        view: View = self.game.view(self._state, seat)
        return view

    def take_events(self, viewer: int | None) -> list[Event]:
        """All that has happened since the last call, as `viewer` sees it."""
        events, self._events = self._events, []
        return as_seen_by(viewer, events)

    def play(self, seat: int, move: Move) -> None:
        """A person's move. Raises `IllegalMove`, and changes nothing, unless that seat may make it now."""
        if self.players[seat] != HUMAN:
            raise ValueError(f"seat {seat} is a bot's")
        if reason := self.view(seat).refusal(move):
            raise IllegalMove(reason)
        self._apply(seat, move)

    def update(self, dt: float, is_settled: bool, rate: float = 1.0) -> None:
        """Never blocks. A bot thinks while cards fly; delays and clocks run only while the table `is_settled`."""
        if (seat := self.turn) is None:
            return
        self._thought += dt
        if self.is_bots_turn and self._answer is None:
            self._answer = self._bench.consult(seat, self._view, self._thinking_time)
        if is_settled:
            self._waited += dt * rate
            if self.clocks:
                self.clocks.run(seat, dt)
                if not self.clocks.left[seat] and self._answer is None:
                    self._run_out_of_time(seat)
        while self._bench.news:
            self._events.append(Told({}, self._bench.news.pop(0)))
        if is_settled and self._answer is not None and self._has_waited_enough(seat):
            self._apply(seat, self._answer)

    def close(self) -> None:
        self._bench.close()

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
        self._bench.interrupt()
        self._answer = self._bench.quick_move(self._view)

    def _apply(self, seat: int, move: Move) -> None:
        self._state, events = self.game.apply(self._state, move)
        self._events += events
        self._moves_this_turn += 1
        if any(isinstance(event, Told) and "turn" in event.facts for event in events):
            self._moves_this_turn, self._is_out_of_time = 0, False
            if self.clocks:
                self.clocks.end_turn(seat)
        if outcome := self._state.outcome:
            self._bench.tell(outcome)
        self._await_move()
