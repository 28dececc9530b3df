"""Draws stars, medals and rewards, for the results, the career and the settings alike."""

from collections.abc import Collection

from pygame import FRect

from game.core.phrases import Phrase, phrase
from game.household.careers import Reward
from scenes.cards.card_pictures import draw_card
from scenes.cards.poses import Pose
from scenes.engine import shapes
from scenes.engine.backdrop import backdrop
from scenes.engine.canvas import Canvas, Point, rect_at
from scenes.engine.theme import CLEAR, FADED, MARIGOLD, PAPER, ROSA, SAND, Colour
from scenes.games.registry import any_table
from scenes.ui.context import AppContext

_STAR_EDGE = "#B9791A"


def draw_star(canvas: Canvas, at: Point, side: float, is_earned: bool = True, empty: Colour = SAND) -> None:
    if is_earned:
        canvas.put(shapes.icon("star", canvas.px(side), _STAR_EDGE, is_filled=True), at)
        canvas.put(shapes.icon("star", canvas.px(side * 0.8), MARIGOLD, is_filled=True), at)
    else:
        canvas.put(shapes.icon("star", canvas.px(side), empty, is_filled=True), at)


def draw_stars(canvas: Canvas, middle: Point, side: float, earned: Collection[int]) -> None:
    """Draw a table's three stars in a row."""
    for star in range(3):
        draw_star(canvas, (middle[0] + (star - 1) * side, middle[1]), side, star in earned)


def draw_medal(canvas: Canvas, at: Point, side: float, is_earned: bool = True) -> None:
    canvas.dot(at, side, ROSA if is_earned else SAND, MARIGOLD if is_earned else CLEAR, side / 16)
    canvas.put(shapes.icon("medal", canvas.px(side * 0.6), PAPER if is_earned else FADED), at)


def draw_reward(canvas: Canvas, context: AppContext, reward: Reward, at: Point, height: float) -> None:
    """Draw a card's back, or a sample of a cloth."""
    if reward.setting == "back":
        draw_card(canvas, None, Pose(at[0], at[1], height), context.card_style("french")._replace(back=reward.value))
        return
    sample = rect_at(at, height * 0.9, height * 0.9)
    cloth = FRect(sample.topleft, (640, 360))  # Its corner has both the border and the field.
    canvas.clip = sample
    canvas.put(backdrop(any_table(), reward.value, (canvas.px(cloth.w), canvas.px(cloth.h))), cloth.center)
    canvas.clip = None
    canvas.box(sample.inflate(3, 3), CLEAR, 5, FADED, 2)


def reward_name(reward: Reward) -> Phrase:
    return phrase(f"reward.{reward.setting}", name=phrase(f"value.{reward.value}"))


def reward_price(reward: Reward) -> Phrase:
    return phrase(f"reward.{reward.of}", count=reward.count)
