"""`sobremesa arena`: many games between bots, with the luck of the deal cancelled by rotating the line-up."""

import atexit
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from multiprocessing.connection import Connection
from random import Random
from typing import NamedTuple

from game.bots.race import Race
from game.bots.worker_client import WorkerClient, WorkerFailed
from game.core.errors import BadInput
from game.core.events import Outcome, Scored
from game.core.options import Value
from game.core.phrases import phrase
from game.core.rules import DECLINE_CUT, Budget, Move, Moves, View, cuts
from game.records.record import Record
from game.records.setup import COMMAND_PREFIX, GameSetup
from game.records.timeline import Timeline
from game.registry import GAMES, RACES, advise

if sys.platform == "win32":
    from game.bots.windows_job import WindowsJob

MAX_SCORELESS = 20
"""A match is drawn after this many games in a row in which nobody scores, or some would never end."""


class ArenaSetup(NamedTuple):
    """What an arena is to play."""

    game: str
    players: tuple[str, ...]
    options: Mapping[str, Value]
    seed: int
    think_ms: int
    piles: tuple[int, ...] = ()
    """With a pile's size for each entry of the line-up, the games are races, on simulated time."""


class ArenaResult(NamedTuple):
    """How one game of an arena went."""

    shuffle: int
    winners: tuple[int, ...]
    """Entries of the line-up, wherever they sat."""
    moves: int
    deals: int
    points: tuple[int, ...]
    """For each entry, the sum of its side's margins over those deals."""


class ArenaRunner:
    """Plays any game of an arena by its number, so that results don't depend on how the work is shared out."""

    def __init__(self, arena: ArenaSetup) -> None:
        self._arena = arena
        self._game = GAMES[arena.game]
        self._bots = {
            entry: WorkerClient.outside(self._game, player.removeprefix(COMMAND_PREFIX))
            for entry, player in enumerate(arena.players)
            if player.startswith(COMMAND_PREFIX)
        }
        self._is_playing = False
        self._is_closed = False
        self._starting_or_closing = threading.Lock()

    def play(self, number: int) -> ArenaResult:
        arena = self._arena
        game = self._game
        seats = len(arena.players)
        shuffle, rotation = divmod(number, len(game.sides(seats)))
        entry_at = [(seat + rotation) % seats for seat in range(seats)]
        seed = Random(f"{arena.seed}/{shuffle}").getrandbits(48)
        rng = Random(f"{arena.seed}/bots/{number}")
        if arena.piles:
            return self._race(shuffle, entry_at, seed, rng)
        state, _ = game.start(seats, arena.options, seed)
        moves = 0
        plan: list[Move] = []
        margins = []
        scores = deque([game.view(state, None).facts()["score"]], maxlen=MAX_SCORELESS + 1)
        self._is_playing = True
        while state.turn is not None and scores.count(scores[-1]) <= MAX_SCORELESS:
            move, *plan = plan or self._choose(entry_at[state.turn], game.view(state, state.turn), rng)
            state, events = game.apply(state, move)
            moves += 1
            for scored in (event for event in events if isinstance(event, Scored)):
                margins += [scored.margins] if scored.margins else []
                scores.append(game.view(state, None).facts()["score"])
        outcome = state.outcome or Outcome((), scores[-1], (), phrase("outcome.draw"))
        for bot in self._bots.values():
            bot.tell(outcome)
        self._is_playing = False
        side_of = {entry_at[seat]: i for i, side in enumerate(game.sides(seats)) for seat in side}
        points = tuple(sum(deal[side_of[entry]] for deal in margins) for entry in range(seats))
        return ArenaResult(shuffle, tuple(entry_at[seat] for seat in outcome.winners), moves, len(margins), points)

    def close(self) -> None:
        """End the outside bots. Another thread may call it in the middle of a game, and then none is waited for."""
        with self._starting_or_closing:
            self._is_closed = True
            for bot in self._bots.values():
                bot.close(0 if self._is_playing else 2)

    def _race(self, shuffle: int, entry_at: list[int], seed: int, rng: Random) -> ArenaResult:
        arena = self._arena
        setup = GameSetup.of(arena.game, [arena.players[entry] for entry in entry_at], arena.options, seed=seed)
        timeline = Timeline(Record(setup.as_race([arena.piles[entry] for entry in entry_at])))
        styles = RACES[arena.game].styles
        Race(timeline, rng=rng).run({seat: styles[each.player] for seat, each in enumerate(setup.seats)})
        assert timeline.outcome
        winners = tuple(entry_at[seat] for seat in timeline.outcome.winners)
        return ArenaResult(shuffle, winners, len(timeline), 0, (0,) * len(entry_at))

    def _choose(self, entry: int, view: View, rng: Random) -> Moves:
        """Return an entry's move, and those that it has planned after it."""
        if self._arena.options and cuts(view):  # Nobody is asked, so that every rotation gets the same cards.
            return (DECLINE_CUT,)
        seconds = self._arena.think_ms / 1000
        if entry not in self._bots:
            advice = advise(self._game, self._arena.players[entry], view, rng, Budget(seconds))
            return (advice.move, *advice.plan)
        with self._starting_or_closing:
            if self._is_closed:
                raise WorkerFailed("the arena is closing")
            self._bots[entry].ask(view, seconds)
        move = self._bots[entry].move(view, wait=True)
        assert move is not None
        return (move,)


def results(arena: ArenaSetup, games: int, jobs: int = 1) -> Generator[ArenaResult, None, None]:
    """Play the games in order, in this process or shared among several."""
    if jobs == 1:
        with closing(ArenaRunner(arena)) as runner:
            yield from map(runner.play, range(games))
        return
    spawn = multiprocessing.get_context("spawn")
    parent_pipe, our_end = spawn.Pipe(duplex=False)
    with our_end, ProcessPoolExecutor(min(jobs, games), spawn, _start_job, (arena, parent_pipe)) as pool:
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


def _start_job(arena: ArenaSetup, parent_pipe: Connection) -> None:
    global _runner
    if sys.platform == "win32":
        # There a failed pool kills its processes with no signal to catch, perhaps while one is starting a bot.
        WindowsJob(os.getpid())
    _runner = ArenaRunner(arena)
    atexit.register(_runner.close)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # In a thread, since the signal may arrive while this one is starting a bot.
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=_quit_job).start())
    threading.Thread(target=_quit_with_parent, args=(parent_pipe,), daemon=True).start()


def _play_in_job(number: int) -> ArenaResult:
    return _runner.play(number)


def _quit_with_parent(parent_pipe: Connection) -> None:
    """End this job when the pipe closes, as it does when the arena fails, is interrupted or is killed."""
    try:
        parent_pipe.recv_bytes()
    except (EOFError, OSError):
        _quit_job()


def _quit_job() -> None:
    _runner.close()
    os._exit(1)
