"""Draws stars, medals and rewards, for the results, the career and the settings alike."""

from pygame import FRect

from game.core.phrases import Phrase, phrase
from game.household.careers import Reward
from scenes.cards.card_pictures import draw_card
from scenes.cards.poses import Pose
from scenes.engine import shapes
from scenes.engine.backdrop import backdrop
from scenes.engine.canvas import Canvas, Point, rect_at
from scenes.engine.theme import CLEAR, FADED, GAP, MARIGOLD, PAPER, PARCHMENT, ROSA, SAND, TINY, Colour
from scenes.games.registry import any_table
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Panel, Picture, Text

_STAR_EDGE = "#B9791A"
_BRIGHT = "#FFFDF6"


def draw_star(canvas: Canvas, at: Point, side: float, is_earned: bool = True, empty: Colour = SAND) -> None:
    if is_earned:
        canvas.put(shapes.icon("star", canvas.px(side), _STAR_EDGE, is_filled=True), at)
        canvas.put(shapes.icon("star", canvas.px(side * 0.8), MARIGOLD, is_filled=True), at)
    else:
        canvas.put(shapes.icon("star", canvas.px(side), empty, is_filled=True), at)


def star(side: float, is_earned: bool = True, spoken: str = "", empty: Colour = SAND) -> Picture:
    return Picture((side, side), lambda canvas, rect: draw_star(canvas, rect.center, side, is_earned, empty), spoken)


def medal(side: float, is_earned: bool = True) -> Picture:
    return Picture((side, side), lambda canvas, rect: _draw_medal(canvas, rect.center, side, is_earned))


def reward_picture(context: AppContext, reward: Reward, side: float) -> Picture:
    return Picture((side, side), lambda canvas, rect: draw_reward(canvas, context, reward, rect.center, side))


def _draw_medal(canvas: Canvas, at: Point, side: float, is_earned: bool) -> None:
    canvas.dot(at, side, ROSA if is_earned else SAND, MARIGOLD if is_earned else CLEAR, side / 16)
    canvas.put(shapes.icon("medal", canvas.px(side * 0.6), PAPER if is_earned else FADED), at)


def draw_reward(canvas: Canvas, context: AppContext, reward: Reward, at: Point, height: float) -> None:
    """Draw a card's back, or a sample of a cloth."""
    if reward.setting == "back":
        draw_card(canvas, None, Pose(at[0], at[1], height), context.card_style("french")._replace(back=reward.value))
        return
    sample = rect_at(at, height * 0.9, height * 0.9)
    cloth = FRect(sample.topleft, (640, 360))  # Its corner has both the border and the field.
    outer = canvas.clip
    canvas.clip = sample.clip(outer or sample)
    if canvas.clip:
        canvas.put(backdrop(any_table(), reward.value, (canvas.px(cloth.w), canvas.px(cloth.h))), cloth.center)
    canvas.clip = outer
    canvas.box(sample.inflate(3, 3), CLEAR, 5, FADED, 2)


def plaque(child: Box, is_bright: bool, padding: tuple[float, float] = (GAP - 2, 4)) -> Panel:
    """Return a background for something that can be won, which is bright if it has been."""
    return Panel(child, *((_BRIGHT, MARIGOLD) if is_bright else (PARCHMENT, CLEAR)), padding)


def backlog_note(context: AppContext) -> Text:
    """Return words that say that stored games are still being counted. There are none once they all are."""
    count = context.household.backlog
    return Text(context.say("ledger.counting", count=count) if count else "", TINY, FADED, "centre")


def reward_name(reward: Reward) -> Phrase:
    return phrase(f"reward.{reward.setting}", name=phrase(f"value.{reward.value}"))


def reward_price(reward: Reward) -> Phrase:
    return phrase(f"reward.{reward.of}", count=reward.count)
