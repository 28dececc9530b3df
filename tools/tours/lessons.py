"""Takes the lessons as a learner would, for pictures and tests."""

from collections.abc import Iterator

import pygame

from game.modes.lessons.mode import LessonMode
from game.registry import GAMES
from scenes.modes.lessons.coach import CoachedScoring, LessonComplete
from scenes.modes.lessons.guide import LessonGuide
from tools.driver import Driver


def sit_at(driver: Driver, name: str) -> LessonGuide:
    driver.context.navigation.open(LessonMode(driver.context.household, name))
    assert isinstance(driver.table.guide, LessonGuide)
    return driver.table.guide


def await_the_learner(driver: Driver, guide: LessonGuide) -> bool:
    """Let the bots play until the lesson needs something. Return False once a sheet is over the table."""
    driver.until(
        lambda: (
            driver.top is not driver.table
            or (guide.client.animator.is_idle and (guide.panel.is_waiting or guide.mode.wanted()))
        )
    )
    return driver.top is driver.table


def follow_the_coach(driver: Driver, guide: LessonGuide, by: str = "tap") -> None:
    """Do the next thing that the coach asks for."""
    before = guide.mode.number, guide.live.revision
    if guide.panel.is_waiting:
        driver.wait(0.5)
        driver.key(pygame.K_RETURN) if by == "keys" else driver.click(guide.panel.buttons()["next"].rect.center)
    elif guide.mode.step.refused and by == "keys":
        driver.key(pygame.K_TAB)
        driver.key(pygame.K_RETURN)
    else:
        driver.make(guide.mode.wanted()[0], by)
    driver.until(lambda: (guide.mode.number, guide.live.revision) != before, most=60)


def lessons(driver: Driver) -> Iterator[str]:
    for name in (name for game in GAMES.values() for name in game.lessons):
        guide = sit_at(driver, name)
        seen = set()
        while await_the_learner(driver, guide):
            if (number := guide.mode.number + 1) not in seen:
                seen.add(number)
                driver.point((0, 0))
                driver.wait(1.5)
                yield f"lesson-{name}-{number:02}"
            follow_the_coach(driver, guide)
        if isinstance(sheet := driver.top, CoachedScoring):
            driver.until(lambda: sheet.is_worked_out)
            yield f"lesson-{name}-scoring"
            driver.key(pygame.K_RETURN)
        driver.until(lambda: isinstance(driver.top, LessonComplete) and driver.top.is_ready)
        yield f"lesson-{name}-end"
    driver.click(sit_at(driver, name).panel.buttons()["skip"].rect.center)
    yield "lesson-skip"
