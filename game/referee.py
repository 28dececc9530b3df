"""Playing one game of an arena contest, with the luck of the deal cancelled by rotating the line-up."""

import threading
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from game.catalog import GAMES, advise
from game.events import Scored
from game.options import Value
from game.players import OUTSIDE
from game.protocol import BotFailed, BotProgram
from game.rules import Budget, Move, View


class Contest(NamedTuple):
    game: str
    players: tuple[str, ...]
    options: Mapping[str, Value]
    seed: int
    think_ms: int


class Result(NamedTuple):
    shuffle: int
    winners: tuple[int, ...]
    """Entries of the line-up, wherever they sat."""
    moves: int
    deals: int
    points: tuple[int, ...]
    """For each entry, the sum of its side's margins over those deals."""


class Referee:
    """Plays any game of a contest by its number, so that results don't depend on how the work is shared out."""

    def __init__(self, contest: Contest) -> None:
        self._contest, self._game = contest, GAMES[contest.game]
        self._programs: dict[int, BotProgram] = {}
        self._grace = 2.0
        self._starting_or_closing, self._is_closed = threading.Lock(), False

    def play(self, number: int) -> Result:
        contest, game, seats = self._contest, self._game, len(self._contest.players)
        shuffle, rotation = divmod(number, len(game.sides(seats)))
        entry_at = [(seat + rotation) % seats for seat in range(seats)]
        state, _ = game.start(seats, contest.options, Random(f"{contest.seed}/{shuffle}").getrandbits(48))
        dice, moves = Random(f"{contest.seed}/bots/{number}"), 0
        budget, margins = Budget(contest.think_ms / 1000), []
        grace, self._grace = self._grace, 0.0  # Nobody waits for a bot that is cut off in the middle of a game.
        while state.turn is not None:
            entry, view = entry_at[state.turn], game.view(state, state.turn)
            player = contest.players[entry]
            move = (
                self._ask(entry, view) if player.startswith(OUTSIDE) else advise(game, player, view, dice, budget).move
            )
            state, events = game.apply(state, move)
            margins += [event.margins for event in events if isinstance(event, Scored) and event.margins]
            moves += 1
        for program in self._programs.values():
            program.tell(game, state.outcome)
        self._grace = grace
        side_of = {entry_at[seat]: i for i, side in enumerate(game.sides(seats)) for seat in side}
        points = tuple(sum(deal[side_of[entry]] for deal in margins) for entry in range(seats))
        return Result(shuffle, tuple(entry_at[seat] for seat in state.outcome.winners), moves, len(margins), points)

    def close(self) -> None:
        """May be called from another thread, in the middle of a game."""
        with self._starting_or_closing:
            self._is_closed = True
            for program in self._programs.values():
                program.close(self._grace)
            self._programs = {}

    def _ask(self, entry: int, view: View) -> Move:
        with self._starting_or_closing:
            if self._is_closed:
                raise BotFailed("the arena is closing")
            if entry not in self._programs:
                self._programs[entry] = BotProgram.outside(self._contest.players[entry])
            program = self._programs[entry]
        program.ask(self._game, view, self._contest.think_ms / 1000)
        answer = program.answer(wait=True)
        assert answer is not None
        return answer.move
