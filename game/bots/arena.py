"""Playing one game of an arena contest, with the luck of the deal cancelled by rotating the line-up."""

import atexit
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from multiprocessing.connection import Connection
from random import Random
from typing import NamedTuple

from game.bots.protocol import BotFailed, BotProgram
from game.core.errors import BadInput
from game.core.events import Scored
from game.core.options import Value
from game.core.rules import Budget, Move, View
from game.records.setup import OUTSIDE
from game.registry import GAMES, advise


class ArenaSetup(NamedTuple):
    game: str
    players: tuple[str, ...]
    options: Mapping[str, Value]
    seed: int
    think_ms: int


class ArenaResult(NamedTuple):
    shuffle: int
    winners: tuple[int, ...]
    """Entries of the line-up, wherever they sat."""
    moves: int
    deals: int
    points: tuple[int, ...]
    """For each entry, the sum of its side's margins over those deals."""


class ArenaRunner:
    """Plays any game of a contest by its number, so that results don't depend on how the work is shared out."""

    def __init__(self, arena: ArenaSetup) -> None:
        self._arena, self._game = arena, GAMES[arena.game]
        self._programs: dict[int, BotProgram] = {}
        self._grace = 2.0
        self._starting_or_closing, self._is_closed = threading.Lock(), False

    def play(self, number: int) -> ArenaResult:
        arena, game, seats = self._arena, self._game, len(self._arena.players)
        shuffle, rotation = divmod(number, len(game.sides(seats)))
        entry_at = [(seat + rotation) % seats for seat in range(seats)]
        state, _ = game.start(seats, arena.options, Random(f"{arena.seed}/{shuffle}").getrandbits(48))
        rng, moves = Random(f"{arena.seed}/bots/{number}"), 0
        budget, margins = Budget(arena.think_ms / 1000), []
        grace, self._grace = self._grace, 0.0  # Nobody waits for a bot that is cut off in the middle of a game.
        while state.turn is not None:
            entry, view = entry_at[state.turn], game.view(state, state.turn)
            player = arena.players[entry]
            move = (
                self._ask(entry, view) if player.startswith(OUTSIDE) else advise(game, player, view, rng, budget).move
            )
            state, events = game.apply(state, move)
            margins += [event.margins for event in events if isinstance(event, Scored) and event.margins]
            moves += 1
        for program in self._programs.values():
            program.tell(game, state.outcome)
        self._grace = grace
        side_of = {entry_at[seat]: i for i, side in enumerate(game.sides(seats)) for seat in side}
        points = tuple(sum(deal[side_of[entry]] for deal in margins) for entry in range(seats))
        return ArenaResult(
            shuffle, tuple(entry_at[seat] for seat in state.outcome.winners), moves, len(margins), points
        )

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
                self._programs[entry] = BotProgram.outside(self._arena.players[entry])
            program = self._programs[entry]
        program.ask(self._game, view, self._arena.think_ms / 1000)
        answer = program.answer(wait=True)
        assert answer is not None
        return answer.move


def results(arena: ArenaSetup, games: int, jobs: int = 1) -> Generator[ArenaResult, None, None]:
    if jobs == 1:
        with closing(ArenaRunner(arena)) as runner:
            yield from map(runner.play, range(games))
        return
    spawn = multiprocessing.get_context("spawn")
    lifeline, our_end = spawn.Pipe(duplex=False)
    with our_end, ProcessPoolExecutor(min(jobs, games), spawn, _start_job, (arena, lifeline)) as pool:
        # A short queue keeps memory flat however many games are asked for.
        queue: deque[Future[ArenaResult]] = deque()
        try:
            for number in range(games):
                queue.append(pool.submit(_play_in_job, number))
                if len(queue) > 8 * jobs:
                    yield queue.popleft().result()
            while queue:
                yield queue.popleft().result()
        except BrokenProcessPool:
            raise BadInput("one of the arena's jobs was killed") from None
        except BaseException:
            our_end.close()
            raise


_runner: ArenaRunner


def _start_job(arena: ArenaSetup, lifeline: Connection) -> None:
    global _runner
    _runner = ArenaRunner(arena)
    atexit.register(_runner.close)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # In a thread, since the signal may arrive while this one is starting a bot.
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=_quit_job).start())
    threading.Thread(target=_quit_when_cut, args=(lifeline,), daemon=True).start()


def _play_in_job(number: int) -> ArenaResult:
    return _runner.play(number)


def _quit_when_cut(lifeline: Connection) -> None:
    """The line is cut when the arena fails, is interrupted or is killed."""
    try:
        lifeline.recv_bytes()
    except (EOFError, OSError):
        _quit_job()


def _quit_job() -> None:
    _runner.close()
    os._exit(1)
