"""The review of a game of each kind, from its progress bar to a mistake put right."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

import pygame

from game.catalog import GAMES, advise
from game.record import Record
from game.sitting import Sitting
from game.timeline import Timeline
from scenes.review import open_review
from scenes.review.page import Review
from scenes.review.table import RetryTable
from tools.driver import Driver


def played(sitting: Sitting, level: str) -> Record:
    """A whole game, in which a bot of that level stands in for every person."""
    timeline, rng = Timeline(sitting), Random(sitting.seed)
    while (seat := timeline.turn(len(timeline))) is not None:
        player = level if seat in sitting.people else sitting.players[seat]
        timeline.make(advise(sitting.game, player, timeline.view(len(timeline), seat), rng).move)
    return Record(sitting, tuple(timeline.moves))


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
    say = driver.room.say
    open_review(driver.room, record, 0)
    page = driver.top
    assert isinstance(page, Review)
    await_expert(driver, lambda: page.study.report.progress > 0.6)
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
    driver.room.stack.unwind()


def review(driver: Driver) -> Iterator[str]:
    malilla = Sitting(GAMES["malilla"], ("human", "medium", "human", "medium"), seed=1, names=("Ana", "", "Íñigo"))
    spite = Sitting(GAMES["spite"], ("human", "medium", "medium"), seed=2, names=("Ana",))
    yield from _going_over(driver, "malilla", played(malilla, "easy"))
    yield from _going_over(driver, "spite", played(spite, "easy"))
    open_review(driver.room, played(replace(spite, options={"payoff": 5}), "hard"), 0)
    page = driver.top
    assert isinstance(page, Review)
    await_expert(driver, lambda: not page.is_working)
    yield "review-well-played"
