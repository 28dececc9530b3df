"""Takes the lessons as a learner would, for pictures and tests."""

from collections.abc import Iterator

import pygame

from scenes.lessons import LESSONS, open_lesson
from scenes.lessons.sheets import CoachedScoring, LessonComplete
from scenes.lessons.table import LessonTable
from tools.driver import Driver


def sit_at(driver: Driver, name: str) -> LessonTable:
    open_lesson(driver.context, name, then=lambda _: None)
    assert isinstance(driver.top, LessonTable)
    return driver.top


def await_the_learner(driver: Driver, table: LessonTable) -> bool:
    """Lets the bots play until the lesson needs something. False once a sheet is over the table."""
    driver.until(
        lambda: (
            driver.top is not table
            or (table.play.animator.is_idle and (table.panel.is_waiting or table.turns.wanted()))
        )
    )
    return driver.top is table


def follow_the_coach(driver: Driver, table: LessonTable, by: str = "tap") -> None:
    """Does the next thing that is asked for."""
    before = table.turns.number, table.turns.revision
    if table.panel.is_waiting:
        driver.wait(0.5)
        driver.key(pygame.K_RETURN) if by == "keys" else driver.click(table.panel.buttons()["next"].rect.center)
    elif table.turns.step.refused and by == "keys":
        driver.key(pygame.K_TAB)
        driver.key(pygame.K_RETURN)
    else:
        driver.make(table.turns.wanted()[0], by)
    driver.until(lambda: (table.turns.number, table.turns.revision) != before, most=60)


def lessons(driver: Driver) -> Iterator[str]:
    for name in (name for series in LESSONS.values() for name in series):
        table, seen = sit_at(driver, name), set()
        while await_the_learner(driver, table):
            if (number := table.turns.number + 1) not in seen:
                seen.add(number)
                driver.point((0, 0))
                driver.wait(1.5)
                yield f"lesson-{name}-{number:02}"
            follow_the_coach(driver, table)
        if isinstance(sheet := driver.top, CoachedScoring):
            driver.until(lambda: sheet.is_worked_out)
            yield f"lesson-{name}-scoring"
            driver.key(pygame.K_RETURN)
        driver.until(lambda: isinstance(driver.top, LessonComplete) and driver.top.is_ready)
        yield f"lesson-{name}-end"
    driver.click(sit_at(driver, name).panel.buttons()["skip"].rect.center)
    yield "lesson-skip"
