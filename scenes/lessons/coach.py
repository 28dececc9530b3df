"""The coach, and the way that her words are set."""

from pygame import FRect

from scenes.engine.avatars import Avatar
from scenes.engine.canvas import LEADING, Canvas
from scenes.engine.prose import Run, lay_out
from scenes.engine.theme import BODY, LABEL, LEAF, TERRACOTTA

COACH = Avatar("Inés", "ines", "I", LEAF, "")
"""A bot from a seat that no lesson uses."""


def speech(canvas: Canvas, words: str, ask: str, width: float) -> list[Run]:
    """What she explains, and under it what she asks for."""
    runs = lay_out(words, canvas, width)
    top = runs[-1].y + BODY.size * LEADING + 3
    lines = canvas.wrap(ask, LABEL, width)
    return runs + [Run(line, 0, top + i * LABEL.size * LEADING, LABEL, TERRACOTTA) for i, line in enumerate(lines)]


def depth(runs: list[Run]) -> float:
    return runs[-1].y - runs[0].y + BODY.size * LEADING


def draw_speech(canvas: Canvas, runs: list[Run], box: FRect, alpha: float = 1) -> None:
    """Halfway down the box."""
    top = box.centery - depth(runs) / 2 - runs[0].y
    for run in runs:
        if run.words.strip():
            canvas.text(run.words, (box.x + run.x, top + run.y), run.style, run.colour, "topleft", alpha=alpha)
