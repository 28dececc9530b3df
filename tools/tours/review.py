"""The review of a game of each kind, from its progress bar to a mistake put right."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace

import pygame

from game.records.record import Record
from game.records.setup import GameSetup
from scenes.modes.review.page import ReviewPage
from scenes.modes.review.retry import RetryGuide
from tools.driver import Driver
from tools.prepared_games import played


def await_expert(driver: Driver, is_so: Callable[[], object]) -> None:
    """Wait for Expert's answer. No time passes on the table while the worker thinks."""
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        if is_so():
            return
        pygame.time.wait(5)
        driver.app.frame(0)
    raise TimeoutError("the review never got there")


def _going_over(driver: Driver, name: str, record: Record) -> Iterator[str]:
    say = driver.context.say
    driver.context.navigation.review(record, 0)
    page = driver.top
    assert isinstance(page, ReviewPage)
    await_expert(driver, lambda: page.review.report.progress > 0.6)
    yield f"review-{name}-working"
    await_expert(driver, lambda: not page.is_working)
    yield f"review-{name}"
    driver.press(say("review.try"))
    guide = driver.table.guide
    assert isinstance(guide, RetryGuide)
    driver.wait(1)
    yield f"review-{name}-try"
    for moment, line in (("wrong", guide.finding.decision.line), ("right", guide.finding.appraisal.better)):
        guide.start_over()
        for move in line:
            driver.wait(1)
            driver.make(move)
        await_expert(driver, lambda: guide.stage not in ("asking", "judging"))
        driver.wait(2)
        yield f"review-{name}-{moment}"
    driver.key(pygame.K_RETURN)
    driver.key(pygame.K_h)
    yield f"review-{name}-answer"
    driver.key(pygame.K_ESCAPE)
    yield f"review-{name}-answered"
    driver.context.stack.unwind()


def review(driver: Driver) -> Iterator[str]:
    malilla = GameSetup.of("malilla", ("human", "medium", "human", "medium"), seed=5, names=("Ana", "", "Íñigo"))
    spite = GameSetup.of("spite", ("human", "medium", "medium"), seed=2, names=("Ana",))
    yield from _going_over(driver, "malilla", played(malilla, level="easy", for_all=False))
    yield from _going_over(driver, "spite", played(spite, level="easy", for_all=False))
    driver.context.navigation.review(played(replace(spite, options={"payoff": 5}), level="hard", for_all=False), 0)
    page = driver.top
    assert isinstance(page, ReviewPage)
    await_expert(driver, lambda: not page.is_working)
    yield "review-well-played"
