"""A pay-off pile's tray, in its owner's colour, with the number of cards left and a crown for whoever leads."""

from pygame import FRect

from game.core.events import Place
from game.core.visible_state import VisibleState
from scenes.cards.marks import draw_chip, fitting
from scenes.engine import shapes
from scenes.engine.canvas import Canvas, Point, rect_at
from scenes.engine.theme import LABEL, MARIGOLD, PAPER, SMALL, TINY, WOOD, Colour, Style

_CROWN = "M3.5 7.5L8 12L12 5L16 12L20.5 7.5L18.6 18.5H5.4Z"
_WELL = "#000000B0"
_SHALLOWEST_BAND = 20
"""With this much room under the card, the count is written on the tray instead of on a chip."""
_DEEP_BAND = 44
_WIDTH_FOR_WORDS = 96


def leaders(visible: VisibleState, seats: int) -> list[int]:
    """Return the seats with the fewest pay-off cards, unless that is most of the table or no game is under way."""
    left = [len(visible.piles[Place("payoff", seat)]) for seat in range(seats)]
    fewest = [seat for seat in range(seats) if left[seat] == min(left)]
    return fewest if 2 * len(fewest) <= seats and visible.facts.get("turn") is not None else []


def draw_tray(canvas: Canvas, cards: FRect, room: float, colour: Colour) -> None:
    """Draw the tray under a pile's cards. It takes in the `room` below them, if that is enough for the count.

    Its dark well shows while the cards are on their way, or the last one is being carried.
    """
    rim = cards.h / 14
    tray = cards.move_to(h=cards.h + room if room >= _SHALLOWEST_BAND else cards.h).inflate(rim, rim)
    canvas.box(tray, colour, rim * 1.1)
    canvas.box(cards.inflate(-rim / 2, -rim / 2), _WELL, rim * 0.7)


def draw_count(
    canvas: Canvas, card: FRect, room: float, count: int, words: tuple[str, str], colour: Colour, is_leading: bool
) -> None:
    """Draw how many cards are left. `words` has the count with the pile's name, and the word that goes under it."""
    if room < _SHALLOWEST_BAND:
        is_wide = card.w > _WIDTH_FOR_WORDS
        style = LABEL if is_wide else SMALL
        text = fitting(canvas, style, card.w if is_wide else 0, words[0], str(count))
        at = (card.centerx, card.bottom + 7)
        draw_chip(canvas, text, at, style, *((MARIGOLD, WOOD) if is_leading else (colour, PAPER)))
        if is_leading:
            draw_crown(canvas, (card.right - 2, card.top + 2), 30)
        return
    is_deep = room >= _DEEP_BAND and canvas.width_of(words[1], TINY) <= card.w - 2
    band = FRect(card.x, card.bottom + 3, card.w, room - 2)
    if is_leading:
        canvas.box(band, MARIGOLD, 6)
    ink = WOOD if is_leading else PAPER
    figure = band.move_to(h=band.h - canvas.size_of(TINY) - 1) if is_deep else band
    style = Style("bold", round(min(40, figure.h, card.w * 0.5)), is_fixed=True)
    crown = min(figure.h, card.w * 0.4) if is_leading else 0
    width = canvas.text(str(count), (figure.centerx + crown / 2, figure.centery), style, ink)
    if is_leading:
        picture = shapes.line_drawing(_CROWN, canvas.px(crown), WOOD, 1.5, WOOD)
        canvas.put(picture, (figure.centerx - width / 2 - 1, figure.centery))
    if is_deep:
        canvas.text(words[1], (band.centerx, band.bottom - canvas.size_of(TINY) / 2 - 4), TINY, ink)


def draw_crown(canvas: Canvas, at: Point, side: float) -> None:
    canvas.box(rect_at(at, side, side), MARIGOLD, side, WOOD, 1.5)
    canvas.put(shapes.line_drawing(_CROWN, canvas.px(side * 0.72), WOOD, 1.5, WOOD), at)
