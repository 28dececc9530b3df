"""A table's bots: the programs that they think in, and who steps in when one fails."""

from contextlib import suppress
from random import Random

from game.bots.protocol import BotFailed, BotProgram
from game.core.events import Outcome
from game.core.phrases import Phrase, phrase
from game.core.rules import Move, View
from game.records.setup import OUTSIDE, GameSetup
from game.registry import LEVELS, advise

STAND_IN = "medium"


class BotPool:
    def __init__(self, setup: GameSetup) -> None:
        self._game, self.players = setup.game, list(setup.players)
        self._rng = Random(f"bots/{setup.seed}")
        self._programs: dict[int | None, BotProgram] = {}
        """Each outside bot under its seat, and the built-in bots' worker under `None`."""
        self._asked: int | None = None
        self._is_withdrawn = self._has_told = False
        self.news: list[Phrase] = []
        for seat, player in enumerate(self.players):
            if player == OUTSIDE:  # A saved game doesn't keep the command.
                self.players[seat] = STAND_IN
                self.news.append(phrase("news.no_command", seat=seat))
        if self._levels():
            with suppress(BotFailed):
                self._program(None)  # So that it starts up during the deal, and not in a bot's thinking time.

    def quick_move(self, view: View) -> Move:
        """Sensible, and ready at once."""
        return advise(self._game, STAND_IN, view, self._rng).move

    def consult(self, seat: int, view: View, seconds: float) -> Move | None:
        """Call again until the move comes. Never blocks, and never fails."""
        if self._is_withdrawn and not self._discard_the_answer():
            return None
        player, key = self.players[seat], self._key(seat)
        try:
            if self._asked is None:
                extras = {"level": player, "rng": self._rng.getrandbits(32)} if key is None else {}
                self._program(key).ask(self._game, view, seconds, **extras)
                self._asked = seat
            if (answer := self._programs[key].answer()) is None:
                return None
            self._asked = None
            return answer.move
        except BotFailed as failure:
            self._dismiss(seat, str(failure))
            return self.quick_move(view)

    def withdraw(self) -> None:
        """The position that was asked about is no longer the one on the table."""
        self._is_withdrawn = self._asked is not None

    def interrupt(self) -> None:
        """Time is up. Thinking can't be cancelled, and a late answer would be taken for the next one."""
        if self._asked is not None and not self._is_withdrawn:
            self._dismiss(self._asked, "its time ran out")

    def tell(self, outcome: Outcome) -> None:
        for key, program in self._programs.items():
            if key is not None:
                program.tell(self._game, outcome)
        self._has_told = True

    def close(self) -> None:
        while self._programs:
            key, program = self._programs.popitem()
            # An outside bot that was told the result gets a moment to read it.
            program.close(0.2 if key is not None and self._has_told else 0)

    def _discard_the_answer(self) -> bool:
        """Says whether it has come."""
        assert self._asked is not None
        try:
            if self._programs[self._key(self._asked)].answer() is None:
                return False
        except BotFailed as failure:
            self._dismiss(self._asked, str(failure))
        self._asked, self._is_withdrawn = None, False
        return True

    def _levels(self) -> set[str]:
        return set(self.players).intersection(LEVELS)

    def _program(self, key: int | None) -> BotProgram:
        if key not in self._programs:
            self._programs[key] = (
                BotProgram.worker(self._game, self._levels()) if key is None else BotProgram.outside(self.players[key])
            )
        return self._programs[key]

    def _key(self, seat: int) -> int | None:
        return seat if self.players[seat].startswith(OUTSIDE) else None

    def _dismiss(self, seat: int, cause: str) -> None:
        """The worker starts afresh for the next move. An outside bot loses its seat."""
        key, self._asked = self._key(seat), None
        if key in self._programs:
            self._programs.pop(key).close()
        if key is not None:
            self.players[seat] = STAND_IN
            self.news.append(phrase("news.stand_in", seat=seat, cause=cause))
