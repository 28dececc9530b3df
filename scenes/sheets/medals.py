"""Draws the daily deal's medals and the state of a try, for the menu, the calendar and the results alike."""

from pygame import Surface, Vector2

from game.household.daily_tries import MEDALS, DailyTry, Medal
from scenes.engine import shapes
from scenes.engine.canvas import Canvas, Point
from scenes.engine.pictures import cached
from scenes.engine.theme import COBALT, FADED, LEAF, MARIGOLD, PAPER, ROSA, SAND, TERRACOTTA, Colour
from scenes.ui.layout import Picture

# For each metal: its edge, its face and its shine.
_METALS: dict[Medal, tuple[Colour, Colour, Colour]] = {
    "bronze": ("#7E421D", "#C57B44", "#F3CBA2"),
    "silver": ("#66727F", "#B4BFCB", "#FFFFFF"),
    "gold": ("#A96A0E", "#F4B72E", "#FFF6CC"),
}
_STARS = (((0, 0, 16),), ((-11, 1, 11.5), (11, 1, 11.5)), ((0, -10, 10.5), (-11, 8, 10.5), (11, 8, 10.5)))
"""The centre and size of each star. A medal has one to three, so that it isn't told by its colour alone."""
_FLAME = (
    "M12.5 2.5C13 7 19 9.5 19 15A7 6.6 0 0 1 5 15C5 12.5 6.2 10.8 7.6 9.4C8 11 8.8 11.8 9.6 12C9.2 8.5 10 5 12.5 2.5Z"
)
_INNER_FLAME = "M12.2 13C13 15 15 15.8 15 18A3 2.9 0 0 1 9 18C9 16 11.2 15.2 12.2 13Z"


def _spiked(centre: Point, points: int, outer: float, inner: float) -> str:
    """Return the corners of a star or a rosette, as SVG lists them."""
    corners = (Vector2(0, -(inner if i % 2 else outer)).rotate(180 * i / points) + centre for i in range(2 * points))
    return " ".join(f"{corner.x:.1f},{corner.y:.1f}" for corner in corners)


@cached
def _medal(medal: Medal, side: int, has_ribbons: bool) -> Surface:
    edge, face, shine = _METALS[medal]
    body = ""
    if has_ribbons:
        for turn, colour in ((20, ROSA), (-20, COBALT)):
            body += f'<g transform="rotate({turn})"><path d="M-13 0H13V68L0 59L-13 68Z" fill="{colour}"/>'
            body += f'<path d="M-2 0H2V60.4L0 59L-2 60.4Z" fill="{PAPER}"/></g>'
    body += f'<polygon points="{_spiked((0, 0), 18, 42, 37)}" fill="{face}" stroke="{edge}" stroke-width="2.5" '
    body += f'stroke-linejoin="round"/><circle r="31.5" fill="{shine}"/><circle r="29" fill="{edge}"/>'
    body += f'<circle cy="0.8" r="27.4" fill="{face}"/>'
    for x, y, size in _STARS[MEDALS.index(medal)]:
        for drop, colour in ((1.6, edge), (0, shine)):
            body += f'<polygon points="{_spiked((x, y + drop), 5, size, size * 0.45)}" fill="{colour}"/>'
    box, middle = (116, "58 45") if has_ribbons else (88, "44 44")
    return shapes.from_elements(f'<g transform="translate({middle})">{body}</g>', (side, side), (box, box))


def draw_daily_medal(canvas: Canvas, medal: Medal, at: Point, side: float, has_ribbons: bool = False) -> None:
    canvas.put(_medal(medal, canvas.px(side), has_ribbons), at)


def draw_try(canvas: Canvas, played: DailyTry, at: Point, side: float) -> None:
    """Draw a try's medal, or else a sign that it is paused, was given up, or was played to the end."""
    if played.medal:
        draw_daily_medal(canvas, played.medal, at, side)
    elif not played.is_over:
        canvas.dot(at, side * 0.84, COBALT, PAPER, 1.5)
        canvas.put(shapes.icon("pause", canvas.px(side * 0.56), PAPER), at)
    elif played.result is None:
        canvas.dot(at, side * 0.84, SAND, PAPER, 1.5)
        canvas.put(shapes.line_drawing("M7 12H17", canvas.px(side * 0.56), FADED, 3), at)
    else:
        canvas.dot(at, side * 0.84, LEAF, PAPER, 1.5)
        canvas.put(shapes.icon("tick", canvas.px(side * 0.56), PAPER), at)


def medal_picture(medal: Medal, side: float) -> Picture:
    return Picture((side, side), lambda canvas, rect: draw_daily_medal(canvas, medal, rect.center, side))


def try_picture(played: DailyTry, side: float) -> Picture:
    return Picture((side, side), lambda canvas, rect: draw_try(canvas, played, rect.center, side))


def flame_picture(side: float, is_lit: bool) -> Picture:
    return Picture((side, side), lambda canvas, rect: draw_flame(canvas, rect.center, side, is_lit))


def draw_flame(canvas: Canvas, at: Point, side: float, is_lit: bool = True) -> None:
    """Draw the sign of a streak."""
    for path, colour in ((_FLAME, TERRACOTTA if is_lit else SAND), (_INNER_FLAME, MARIGOLD if is_lit else PAPER)):
        canvas.put(shapes.line_drawing(path, canvas.px(side), colour, 0.5, colour), at)
