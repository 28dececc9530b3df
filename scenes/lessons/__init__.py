"""The lessons, each played at a real table with a coach below it."""

from collections.abc import Callable

from scenes.engine.context import AppContext

LESSONS: dict[str, tuple[str, ...]] = {"spite": ("spite", "cutthroat"), "malilla": ("malilla",)}
"""Each game's lessons, the one for a newcomer first."""


def open_lesson(context: AppContext, name: str, then: Callable[[str], object] | None = None) -> None:
    """`then` starts a real game, given the name of the lesson that it follows. The end offers it, as does skipping."""
    from scenes.lessons.table import sit_down  # The menu lists the lessons at launch, and needs no more of them.

    sit_down(context, name, then)
