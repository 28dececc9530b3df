"""How soon a puzzle opens, and what the frames cost while moves are judged: `python -m tools.benchmarks.puzzles`."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from statistics import median

import pygame

from game.modes.puzzles.catalogue import Catalogue
from game.modes.puzzles.mode import PuzzleMode
from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.modes.puzzles.lobby import PuzzleLobby
from tools.benchmarks.window import BUDGET, SIZE
from tools.driver import Driver, fresh_start
from tools.tours.puzzles import await_the_person, fail, guide_of, solve


def _milliseconds(driver: Driver, do: Callable[[], object]) -> float:
    """Return the processor's time for an action and the frame that shows it."""
    start = time.thread_time()
    do()
    driver.frames()
    return 1000 * (time.thread_time() - start)


def _frame_costs(driver: Driver, play: Callable[[], object]) -> list[float]:
    stamps = [time.thread_time()]
    driver.after_frame = lambda: stamps.append(time.thread_time())
    play()
    driver.after_frame = lambda: None
    return [1000 * (end - start) for start, end in pairwise(stamps)]


def _fail_and_solve(driver: Driver) -> None:
    fail(driver)
    guide_of(driver).try_again()
    solve(driver)


def _report(name: str, openings: list[float], frames: list[float]) -> None:
    late = sum(frame > BUDGET for frame in frames)
    print(f"{name}: opens in a median of {median(openings):.0f} ms, and {max(openings):.0f} at worst;", end=" ")
    print(f"{late} of {len(frames)} frames are over budget, and the worst takes {max(frames):.1f} ms", flush=True)


def measure(game: str, count: int) -> None:
    """Play the hardest puzzles wrongly and then rightly, and some moves of an ordinary game as a baseline."""
    with fresh_start(SIZE, 1 / 60) as driver:
        driver.context.navigation.puzzles(game)
        lobby = driver.top
        assert isinstance(lobby, PuzzleLobby)
        driver.frames()
        openings = [_milliseconds(driver, partial(driver.key, pygame.K_RETURN))]
        frames: list[float] = []
        for puzzle in sorted(lobby.catalogue.puzzles.values(), key=lambda each: -each.rating)[:count]:
            driver.context.stack.pop()
            only_this = Catalogue(game)
            only_this.unread, only_this.puzzles = iter(()), {puzzle.id: puzzle}
            mode = PuzzleMode(driver.context.household, only_this)
            openings.append(_milliseconds(driver, partial(driver.context.navigation.open, mode)))
            frames += _frame_costs(driver, partial(await_the_person, driver))
            frames += _frame_costs(driver, partial(_fail_and_solve, driver))
        _report(f"{game}, the first puzzle and the {count} hardest", openings, frames)
    with fresh_start(SIZE, 1 / 60) as driver:
        players = ("human", *["medium"] * (min(GAMES[game].seat_counts) - 1))
        opening = _milliseconds(driver, partial(driver.sit, GameSetup.of(game, players, seed=1)))
        _report(f"{game}, an ordinary game", [opening], _frame_costs(driver, partial(driver.play_out, moves=30)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10)
    args = parser.parse_args()
    for game in GAMES.values():
        if game.solver:
            measure(game.name, args.count)


if __name__ == "__main__":
    main()
