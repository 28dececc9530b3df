"""Marks on the table that any game's layout can draw."""

from scenes.cards.faces import CORNER
from scenes.cards.poses import Pose
from scenes.engine.canvas import Canvas, Point, rect_at
from scenes.engine.theme import CHALK, PAPER, SMALL, SMOKE, Colour, Style


def draw_pile_outline(canvas: Canvas, pose: Pose, word: str = "", style: Style = SMALL) -> None:
    """Draw the outline that shows where a pile goes."""
    rect = pose.rect.inflate(-2, -2)
    canvas.box(rect, "#00000024", rect.w * CORNER + 1, CHALK, 1.5)
    if word:
        canvas.text(word, rect.center, style, "#FBF4E470", widest=rect.w - 8)


def draw_chip(
    canvas: Canvas,
    words: str,
    at: Point,
    style: Style = SMALL,
    fill: Colour = SMOKE,
    ink: Colour = PAPER,
    widest: float = 0,
    height: float = 0,
) -> None:
    """Draw words on a rounded label."""
    height = height or style.size + 7
    width = max(height, canvas.width_of(words, style) + height * 0.8)
    canvas.box(rect_at(at, min(width, widest or width), height), fill, height)
    canvas.text(words, at, style, ink, widest=widest and widest - 8)
