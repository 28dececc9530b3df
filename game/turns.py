"""The turn manager: the only holder of a game's state while it is played at a table."""

import secrets
from dataclasses import dataclass, field
from random import Random

from game.catalog import advise
from game.events import Event, Told, as_seen_by
from game.options import Chosen
from game.phrases import phrase
from game.players import HUMAN, OUTSIDE
from game.protocol import THINK_MS, BotFailed, BotProgram
from game.rules import AnyGame, IllegalMove, Move, State, View

STAND_IN = "medium"
FIRST_MOVE_DELAY = 0.65
"""Seconds before a bot's first move of a turn. Each further move in that turn waits less."""


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


@dataclass(frozen=True)
class Sitting:
    """Who sits down to play what."""

    game: AnyGame
    players: tuple[str, ...]
    options: Chosen = field(default_factory=dict)
    seed: int = field(default_factory=fresh_seed)
    think_ms: int = THINK_MS

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player == HUMAN]


class Turns:
    def __init__(self, sitting: Sitting) -> None:
        self.game, self.players = sitting.game, list(sitting.players)
        self._think_ms = sitting.think_ms
        self._dice = Random(f"bots/{sitting.seed}")
        self._state: State
        self._state, self._events = self.game.start(len(self.players), sitting.options, sitting.seed)
        self._programs: dict[int | None, BotProgram] = {}
        """Each outside bot under its seat, and the built-in bots' worker under `None`."""
        self._thinking: BotProgram | None = None
        self._answer: Move | None = None
        self._waited = 0.0
        self._moves_this_turn = 0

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
        self._apply(move)

    def update(self, dt: float, is_settled: bool) -> None:
        """Never blocks. A bot thinks while cards fly; its move lands once they have settled and its delay is up."""
        if self.turn is None or not self.is_bots_turn:
            return
        if self._answer is None:
            self._answer = self._consult(self.turn)
        if is_settled:
            self._waited += dt
            if self._answer is not None and self._waited >= FIRST_MOVE_DELAY / (1 + self._moves_this_turn):
                self._apply(self._answer)

    def close(self) -> None:
        while self._programs:
            key, program = self._programs.popitem()
            # An outside bot that was told the result gets a moment to read it.
            program.close(0.2 if key is not None and self._state.outcome else 0)

    def _consult(self, seat: int) -> Move | None:
        player = self.players[seat]
        key = seat if player.startswith(OUTSIDE) else None
        try:
            if self._thinking is None:
                if key not in self._programs:
                    self._programs[key] = BotProgram(None if key is None else player, self._think_ms)
                self._thinking = self._programs[key]
                extras = {"level": player, "dice": self._dice.getrandbits(32)} if key is None else {}
                self._thinking.ask(self.game, self.view(seat), **extras)
            return self._thinking.answer()
        except BotFailed as failure:
            if key in self._programs:
                self._programs.pop(key).close()
            if key is not None:
                self.players[seat] = STAND_IN
                self._events.append(Told({}, phrase("news.stand_in", seat=seat, cause=str(failure))))
            return advise(self.game, self.players[seat], self.view(seat), self._dice).move

    def _apply(self, move: Move) -> None:
        mover = self.turn
        self._state, events = self.game.apply(self._state, move)
        self._events += events
        self._thinking, self._answer, self._waited = None, None, 0.0
        self._moves_this_turn = self._moves_this_turn + 1 if self.turn == mover else 0
        if outcome := self._state.outcome:
            for key, program in self._programs.items():
                if key is not None:
                    program.tell(self.game, outcome)
