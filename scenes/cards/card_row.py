"""The few cards of a move, shown small beside the words for it."""

from collections.abc import Sequence

from pygame import FRect

from game.core.cards import Card
from scenes.cards.card_pictures import draw_card
from scenes.cards.faces import ASPECT
from scenes.cards.poses import Pose, compact
from scenes.engine.canvas import Canvas
from scenes.engine.theme import CardStyle, Colour
from scenes.ui.layout import Picture


def card_row(cards: Sequence[Card], height: float, style: CardStyle, outline: Colour = "", room: int = 0) -> Picture:
    """Return cards side by side. With `room`, it is as wide as that many, so that the rows of a list line up."""
    pitch = height * ASPECT + 2

    def draw(canvas: Canvas, rect: FRect) -> None:
        for i, card in enumerate(cards):
            pose = Pose(rect.x + pitch * (i + 0.5), rect.centery, height)
            draw_card(canvas, card, compact(pose) if style.pack == "french" else pose, style, outline)

    return Picture((pitch * max(room, len(cards)), height), draw)
