"""`sobremesa arena`: many games between bots, in this process or shared among several."""

import atexit
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from multiprocessing.connection import Connection

from game.errors import BadInput
from game.referee import Contest, Referee, Result


def results(contest: Contest, games: int, jobs: int = 1) -> Generator[Result, None, None]:
    if jobs == 1:
        with closing(Referee(contest)) as referee:
            yield from map(referee.play, range(games))
        return
    spawn = multiprocessing.get_context("spawn")
    lifeline, our_end = spawn.Pipe(duplex=False)
    with our_end, ProcessPoolExecutor(min(jobs, games), spawn, _start_job, (contest, lifeline)) as pool:
        # A short queue keeps memory flat however many games are asked for.
        queue: deque[Future[Result]] = deque()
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


_referee: Referee


def _start_job(contest: Contest, lifeline: Connection) -> None:
    global _referee
    _referee = Referee(contest)
    atexit.register(_referee.close)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # In a thread, since the signal may arrive while this one is starting a bot.
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=_quit_job).start())
    threading.Thread(target=_quit_when_cut, args=(lifeline,), daemon=True).start()


def _play_in_job(number: int) -> Result:
    return _referee.play(number)


def _quit_when_cut(lifeline: Connection) -> None:
    """The line is cut when the arena fails, is interrupted or is killed."""
    try:
        lifeline.recv_bytes()
    except (EOFError, OSError):
        _quit_job()


def _quit_job() -> None:
    _referee.close()
    os._exit(1)
