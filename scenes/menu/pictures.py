"""The menu's drawings: a game's cards in a fan, and what stands behind each of the three ways to play."""

from pygame import Vector2

from game.core.rules import AnyGame
from game.records.setup import FAMILY, Seat
from game.registry import GAMES
from scenes.cards.card_pictures import draw_card
from scenes.cards.poses import Pose
from scenes.engine import shapes
from scenes.engine.canvas import Canvas, Point
from scenes.engine.theme import MARIGOLD, PAPER, Colour
from scenes.games.registry import LAYOUTS
from scenes.ui.avatars import draw_portrait
from scenes.ui.context import AppContext

_TREATS = ("concha", "churros", "flan")
_FAMILY_PLACES = ((-0.43, 0.7), (0.43, 0.7), (0, 0.8), (-0.47, 0.2), (0.47, 0.2), (0, 0.27))
"""Where each of the family is in their group, across and up, as a share of the picture's size."""


def draw_fan(canvas: Canvas, context: AppContext, game: AnyGame, at: Point, height: float, spread: float = 1) -> None:
    """Draw a game's best-looking cards in a fan around a point."""
    cards = LAYOUTS[game.name].showcase
    for i, card in enumerate(cards):
        away = (i - (len(cards) - 1) / 2) * spread
        pose = Pose(at[0] + height * 0.19 * away, at[1] + height * 0.03 * away**2, height, 9 * away)
        draw_card(canvas, card, pose, context.card_style(game.pack))


def draw_arcade(canvas: Canvas, context: AppContext, foot: Vector2, size: float, spread: float, is_lit: bool) -> None:
    """Draw a fan with treats in front of it, rising from `foot`."""
    draw_fan(canvas, context, next(iter(GAMES.values())), foot - (0, size * 0.5), size * 0.88, spread)
    for i, treat in enumerate(_TREATS):
        at = _draw_plate(canvas, foot, size, (i - 1) * spread, MARIGOLD if is_lit else PAPER)
        canvas.put(shapes.drawing(f"treats/{treat}", canvas.px(size * 0.3)), at)


def draw_family(canvas: Canvas, context: AppContext, foot: Vector2, size: float, spread: float, is_lit: bool) -> None:
    """Draw the family in a group. They smile while it `is_lit`."""
    avatars = context.avatars(tuple(Seat("medium", character=member) for member in FAMILY))
    for avatar, (across, up) in zip(avatars, _FAMILY_PLACES, strict=True):
        at = foot + (across * size * spread, -up * size * 0.94)
        canvas.dot(at, size * 0.54, PAPER)
        draw_portrait(canvas, avatar.with_mood("happy" if is_lit else ""), at, size * 0.51)


def draw_together(canvas: Canvas, context: AppContext, foot: Vector2, size: float, spread: float, is_lit: bool) -> None:
    """Draw a fan with three people in front of it."""
    draw_fan(canvas, context, next(reversed(GAMES.values())), foot - (0, size * 0.5), size * 0.88, spread)
    for i, face in enumerate(("face-02", "face-05", "face-09")):
        at = _draw_plate(canvas, foot, size, (i - 1) * spread, MARIGOLD if is_lit else PAPER)
        canvas.put(shapes.drawing(f"portraits/{face}", canvas.px(size * 0.33)), at)


def _draw_plate(canvas: Canvas, foot: Vector2, size: float, away: float, colour: Colour) -> Vector2:
    at = foot + (away * size * 0.4, -size * 0.14)
    canvas.dot(at, size * 0.38, PAPER, colour, 3)
    return at
