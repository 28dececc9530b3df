"""A puzzle of each game: a wrong move, a nudge and the solution, and then the page with its ratings."""

from collections.abc import Iterator

import pygame

from game.core.rules import Move
from game.registry import GAMES
from scenes.modes.puzzles.guide import PuzzleGuide
from tools.driver import Driver


def guide_of(driver: Driver) -> PuzzleGuide:
    guide = driver.table.guide
    assert isinstance(guide, PuzzleGuide)
    return guide


def await_the_person(driver: Driver) -> bool:
    """Wait until a move is asked for, or the try has ended. Say whether one is asked for."""
    guide = guide_of(driver)
    client = guide.client

    def is_asked() -> bool:
        is_ready = guide.is_asking and bool(guide.mode.best) and client.is_players_turn and client.animator.is_idle
        return is_ready and not client.live.gestures.is_automatic(client.view)

    driver.until(lambda: is_asked() or (guide.phase in ("solved", "failed") and not guide.is_busy))
    return is_asked()


def wrong_move(driver: Driver) -> Move | None:
    """Return a legal move that puts the goal out of reach, if there is one now."""
    guide = guide_of(driver)
    return next((move for move in guide.client.view.legal if move not in guide.mode.best), None)


def solve(driver: Driver, by: str = "tap") -> None:
    while await_the_person(driver):
        driver.make(guide_of(driver).mode.best[0], by)


def fail(driver: Driver, by: str = "tap") -> None:
    while await_the_person(driver):
        driver.make(wrong_move(driver) or guide_of(driver).mode.best[0], by)


def puzzles(driver: Driver) -> Iterator[str]:
    for game in GAMES:
        driver.context.navigation.puzzles(game)
        driver.wait(5)
        yield f"puzzles-{game}-new"
        driver.key(pygame.K_RETURN)
        await_the_person(driver)
        yield f"puzzle-{game}"
        fail(driver)
        yield f"puzzle-{game}-failed"
        for _ in range(2):
            driver.key(pygame.K_h)
            await_the_person(driver)
        yield f"puzzle-{game}-nudged"
        for _ in range(3):
            solve(driver)
            driver.key(pygame.K_RETURN)
        await_the_person(driver)
        yield f"puzzle-{game}-harder"
        solve(driver)
        yield f"puzzle-{game}-solved"
        driver.key(pygame.K_ESCAPE)
        yield f"puzzles-{game}"
        driver.context.stack.unwind()
