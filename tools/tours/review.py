"""The review of a game of each kind, from its progress bar to a mistake put right."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

import pygame

from game.records.record import Record
from game.records.setup import GameSetup
from game.records.timeline import Timeline
from game.registry import GAMES, advise
from scenes.review import open_review
from scenes.review.page import ReviewPage
from scenes.review.table import RetryTable
from tools.driver import Driver


def played(setup: GameSetup, level: str) -> Record:
    """A whole game, in which a bot of that level stands in for every person."""
    timeline, rng = Timeline(setup), Random(setup.seed)
    while (seat := timeline.turn(len(timeline))) is not None:
        player = level if seat in setup.people else setup.players[seat]
        timeline.make(advise(setup.game, player, timeline.view(len(timeline), seat), rng).move)
    return Record(setup, tuple(timeline.moves))


def await_expert(driver: Driver, is_so: Callable[[], object]) -> None:
    """No time passes on the table while the worker thinks."""
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        if is_so():
            return
        pygame.time.wait(5)
        driver.app.frame(0)
    raise TimeoutError("the review never got there")


def _going_over(driver: Driver, name: str, record: Record) -> Iterator[str]:
    say = driver.context.say
    open_review(driver.context, record, 0)
    page = driver.top
    assert isinstance(page, ReviewPage)
    await_expert(driver, lambda: page.review.report.progress > 0.6)
    yield f"review-{name}-working"
    await_expert(driver, lambda: not page.is_working)
    yield f"review-{name}"
    driver.press(say("review.try"))
    table = driver.top
    assert isinstance(table, RetryTable)
    driver.wait(1)
    yield f"review-{name}-try"
    for moment, line in (("wrong", table.finding.decision.line), ("right", table.finding.appraisal.better)):
        table.start_over()
        for move in line:
            driver.wait(1)
            driver.make(move)
        await_expert(driver, lambda: table.stage not in ("asking", "judging"))
        driver.wait(2)
        yield f"review-{name}-{moment}"
    driver.key(pygame.K_RETURN)
    driver.key(pygame.K_h)
    yield f"review-{name}-answer"
    driver.key(pygame.K_ESCAPE)
    yield f"review-{name}-answered"
    driver.context.stack.unwind()


def review(driver: Driver) -> Iterator[str]:
    malilla = GameSetup(GAMES["malilla"], ("human", "medium", "human", "medium"), seed=1, names=("Ana", "", "Íñigo"))
    spite = GameSetup(GAMES["spite"], ("human", "medium", "medium"), seed=2, names=("Ana",))
    yield from _going_over(driver, "malilla", played(malilla, "easy"))
    yield from _going_over(driver, "spite", played(spite, "easy"))
    open_review(driver.context, played(replace(spite, options={"payoff": 5}), "hard"), 0)
    page = driver.top
    assert isinstance(page, ReviewPage)
    await_expert(driver, lambda: not page.is_working)
    yield "review-well-played"
