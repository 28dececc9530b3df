"""Marks on the table that any game's layout can draw."""

from game.core.letters import letters
from scenes.cards.faces import CORNER
from scenes.cards.poses import Pose
from scenes.engine import shapes
from scenes.engine.canvas import Canvas, Point, rect_at
from scenes.engine.theme import CHALK, MARIGOLD, PAPER, SMALL, SMOKE, Colour, Style


def draw_pile_outline(canvas: Canvas, pose: Pose, word: str = "", style: Style = SMALL) -> None:
    """Draw the outline that shows where a pile goes."""
    rect = pose.rect.inflate(-2, -2)
    canvas.box(rect, "#00000024", rect.w * CORNER + 1, CHALK, 1.5)
    if word:
        canvas.text(word, rect.center, style, "#FBF4E470")


def draw_chip(
    canvas: Canvas,
    words: str,
    at: Point,
    style: Style = SMALL,
    fill: Colour = SMOKE,
    ink: Colour = PAPER,
    height: float = 0,
) -> None:
    """Draw words on a rounded label."""
    height = height or canvas.size_of(style) + 7
    width = max(height, canvas.width_of(words, style) + height * 0.8)
    canvas.box(rect_at(at, width, height), fill, height)
    canvas.text(words, at, style, ink)


def draw_stars(canvas: Canvas, middle: Point, side: float, count: int, total: int, empty: Colour = PAPER) -> None:
    """Draw a row of stars, of which the first `count` are filled."""
    for number in range(total):
        star = shapes.icon("star", canvas.px(side), MARIGOLD if number < count else empty, number < count)
        canvas.put(star, (middle[0] + side * (number - (total - 1) / 2), middle[1]))


def fitting(canvas: Canvas, style: Style, width: float, *forms: str) -> str:
    """Return the first of some ways to say a thing that is no wider than that, or else the last."""
    return next((form for form in forms if canvas.width_of(form, style) <= width), forms[-1])


def fitting_name(canvas: Canvas, style: Style, width: float, name: str) -> str:
    """Return a name, or as much as fits: its first two words, its first with an initial, or the start of its first."""
    first, *others = name.split() or [""]
    last = others[-1] if others else ""
    number = f" {last}" if last.isdigit() else ""  # It tells two people of one name apart.
    forms = [name]
    if others and not number:
        forms += [f"{first} {others[0]}"] * (not others[0].islower()) + [f"{first} {letters(last)[0]}."]
    each = letters(first)
    starts = ("".join(each[:count]) + "…" + number for count in range(len(each) - 1, 0, -1))
    return fitting(canvas, style, width, *forms, first + number, *starts)
