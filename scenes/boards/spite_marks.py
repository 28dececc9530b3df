"""The outlines, counts and labels around Spite & Malice's piles."""

import math

from pygame import FRect

from game.cards import JOKER, RANKS, Card
from game.events import STOCK
from game.spite.stacks import QUEEN, is_wild
from game.spite.view import SET_ASIDE
from scenes.boards.board import Board, Scenery
from scenes.boards.marks import draw_chip, draw_well
from scenes.stage.poses import SMALL_CARD
from scenes.ui.theme import FIGURE, HEADING, INK, MARIGOLD, PAPER, SAND, SMALL, TERRACOTTA, TINY, WOOD, Style

_LEDGER_ROW = 14


def _index(rank: int) -> str:
    return RANKS[rank - 1].replace("T", "10")


def draw_wells(board: Board, scenery: Scenery) -> None:
    for place in (STOCK, SET_ASIDE, *board.places(board.bottom)):
        if place.pile == "centre":
            draw_well(scenery.canvas, board.spot(place), "A", HEADING)
        elif place.pile == "side" and place.seat == board.bottom:
            draw_well(scenery.canvas, board.spot(place), str(place.number + 1), FIGURE)
        elif place.pile == "payoff" and place.seat is not None:
            rect, rim = board.spot(place).rect, board.spot(place).height / 14
            tray = rect.unionall([sprite.home.rect for sprite in scenery.piles.sprites[place][-1:]]).inflate(rim, rim)
            scenery.canvas.box(tray, scenery.guests[place.seat].colour, rim * 1.1)
        else:
            draw_well(scenery.canvas, board.spot(place))


def draw_labels(board: Board, scenery: Scenery) -> None:
    canvas, piles, _, say, guests = scenery
    for place in (STOCK, SET_ASIDE, *board.places(board.bottom)):
        sprites = piles.sprites[place]
        if place.pile == "side":
            if len(sprites) > 1 and sprites[0].home == sprites[-1].home:
                _draw_ledger(scenery, board.area(place), sprites[-1].home.rect, [s.face or "" for s in sprites[:-1]])
            continue
        rect, count = board.spot(place).rect, len(sprites)
        below = (rect.centerx, rect.bottom + 15)
        if place.seat is not None:
            style = FIGURE if rect.h > SMALL_CARD * 1.3 else SMALL
            draw_chip(canvas, str(count), (rect.centerx, rect.bottom + 3), style, guests[place.seat].colour)
        elif place.pile != "centre":
            draw_chip(canvas, say(f"table.{place.pile}", count=count), below)
        elif count < QUEEN:
            draw_chip(canvas, say("table.needs", index=_index(count + 1)), below, widest=board.area(place).w - 4)
        if place.pile == "centre" and count and is_wild(sprites[-1].face or "") and not sprites[-1].is_travelling:
            draw_chip(canvas, f"= {_index(count)}", sprites[-1].home.centre, FIGURE, MARIGOLD, WOOD)


def _draw_ledger(scenery: Scenery, column: FRect, top_card: FRect, buried: list[Card]) -> None:
    """A stack too long to spread has its buried ranks written out in rows, the deepest first."""
    canvas = scenery.canvas
    sheet = FRect(top_card.x, column.y, top_card.w, max(_LEDGER_ROW, top_card.y - column.y - 1))
    across = max(2, math.ceil(len(buried) / max(1, sheet.h // _LEDGER_ROW)))
    width, height = sheet.w / across, (sheet.h - 4) / math.ceil(len(buried) / across)
    style = Style("bold", round(max(TINY.size, min(width * 0.8, height, 22))))
    canvas.box(sheet, PAPER, 4, SAND, 1)
    for i, card in enumerate(buried):
        at = sheet.x + (i % across + 0.5) * width, sheet.y + 2 + (i // across + 0.5) * height
        label = JOKER if card == JOKER else card[0].replace("T", "10")
        canvas.text(label, at, style, TERRACOTTA if is_wild(card) else INK, widest=width + 3)
