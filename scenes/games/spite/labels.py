"""The outlines, counts and labels around Spite & Malice's piles."""

import math

from pygame import FRect

from game.core.cards import JOKER, RANKS, Card
from game.core.events import STOCK
from game.spite.stacks import QUEEN, is_wild
from game.spite.view import SET_ASIDE
from scenes.cards.faces import WILD_BAND, suit_ink
from scenes.cards.layout import DrawContext, GameLayout
from scenes.cards.marks import draw_chip, draw_well
from scenes.engine.theme import FIGURE, HEADING, INK, LABEL, MARIGOLD, PAPER, SAND, SMALL, TINY, WOOD, Style

_LEDGER_ROW = 14
_ROOM_FOR_WORDS = 96


def rank_index(rank: int) -> str:
    return RANKS[rank - 1].replace("T", "10")


def draw_wells(layout: GameLayout, drawing: DrawContext) -> None:
    for place in (STOCK, SET_ASIDE, *layout.gestures.places(layout.bottom)):
        if place.pile == "centre":
            draw_well(drawing.canvas, layout.spot(place), "A", HEADING)
        elif place.pile == "side" and place.seat == layout.bottom:
            words = drawing.say("table.side_stack", number=place.number + 1)
            fits = drawing.canvas.width_of(words, SMALL) * 0.8 <= layout.spot(place).rect.w - 10
            draw_well(drawing.canvas, layout.spot(place), words if fits else str(place.number + 1))
        elif place.pile == "payoff" and place.seat is not None and drawing.piles.sprites[place]:
            rect, rim = layout.spot(place).rect, layout.spot(place).height / 14
            tray = rect.union(drawing.piles.sprites[place][-1].home.rect).inflate(rim, rim)
            drawing.canvas.box(tray, drawing.avatars[place.seat].colour, rim * 1.1)
        else:
            draw_well(drawing.canvas, layout.spot(place))


def draw_labels(layout: GameLayout, drawing: DrawContext) -> None:
    canvas, piles, _, say, avatars = drawing
    for place in (STOCK, SET_ASIDE, *layout.gestures.places(layout.bottom)):
        sprites = piles.sprites[place]
        if place.pile == "side":
            if len(sprites) > 1 and sprites[0].home == sprites[-1].home:
                _draw_ledger(
                    drawing, layout.spot(place).rect.top, sprites[-1].home.rect, [s.face or "" for s in sprites[:-1]]
                )
            continue
        rect, count = layout.spot(place).rect, len(sprites)
        below = (rect.centerx, rect.bottom + 15)
        if place.seat is not None:
            words, style = (
                (say("table.payoff", count=count), LABEL) if rect.w > _ROOM_FOR_WORDS else (str(count), SMALL)
            )
            draw_chip(canvas, words, (rect.centerx, rect.bottom + 7), style, avatars[place.seat].colour)
        elif place.pile != "centre":
            draw_chip(canvas, say(f"table.{place.pile}", count=count), below)
        elif count < QUEEN:
            draw_chip(
                canvas,
                say("table.needs" if count else "table.needs_ace", index=rank_index(count + 1)),
                below,
                widest=layout.area(place).w - 4,
            )
        if place.pile == "centre" and count and is_wild(sprites[-1].face or "") and not sprites[-1].is_travelling:
            draw_chip(canvas, f"= {rank_index(count)}", sprites[-1].home.centre, FIGURE, MARIGOLD, WOOD)


def _draw_ledger(drawing: DrawContext, top: float, top_card: FRect, buried: list[Card]) -> None:
    """A stack too long to spread has its buried ranks written out in columns, the deepest first."""
    canvas = drawing.canvas
    sheet = FRect(top_card.x, top, top_card.w, max(_LEDGER_ROW, top_card.y - top - 1))
    across = max(2, math.ceil(len(buried) / max(1, sheet.h // _LEDGER_ROW)))
    down = math.ceil(len(buried) / across)
    width, height = sheet.w / across, (sheet.h - 4) / down
    style = Style("bold", round(max(TINY.size, min(width * 0.8, height, 22))))
    canvas.box(sheet, PAPER, 4, SAND, 1)
    for column in range(1, across):
        canvas.box(FRect(sheet.x + column * width, sheet.y, 1, sheet.h), SAND, 0)
    for i, card in enumerate(buried):
        cell = FRect(sheet.x + i // down * width, sheet.y + 2 + i % down * height, width, height)
        if is_wild(card):
            canvas.box(cell.inflate(-2, -1), WILD_BAND, 3)
        label = JOKER if card == JOKER else card[0].replace("T", "10")
        ink = INK if card == JOKER else suit_ink(card[1], "french", drawing.card_style.four_colour)
        canvas.text(label, cell.center, style, ink, widest=width + 3)
