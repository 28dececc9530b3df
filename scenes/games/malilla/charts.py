"""What a lesson can lay out in the middle of the table: Malilla's ranking and its points, in real cards."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.malilla.tricks import LOW_TO_HIGH, RANK_POINTS
from scenes.cards.card_pictures import draw_card
from scenes.cards.faces import ASPECT
from scenes.cards.layout import DrawContext, GameLayout
from scenes.cards.marks import draw_chip
from scenes.cards.poses import Pose, columns
from scenes.engine.page import draw_paper
from scenes.engine.theme import FADED, GAP, INK, MARIGOLD, PAPER, SAND, SMALL, TERRACOTTA, WOOD

_SUIT = "H"
_WIDEST = 860


def _draw_ranking(drawing: DrawContext, layout: GameLayout, has_points: bool) -> None:
    canvas, _, card_style, say, _ = drawing
    between = layout.slot("hand", 1).box.left - layout.slot("hand", 3).box.right
    width = min(_WIDEST, between - 2 * GAP)
    height = (width - 4 * GAP) / len(LOW_TO_HIGH) * 0.92 / ASPECT
    sheet = FRect(0, 0, width, height + 98).move_to(center=layout.slot("stock").box.center)
    row = sheet.inflate(-4 * GAP, 0)
    draw_paper(canvas, sheet)
    cells = columns(row, len(LOW_TO_HIGH), row.w)
    below = sheet.bottom - 32
    for rank, cell in zip(reversed(LOW_TO_HIGH), cells, strict=True):
        draw_card(canvas, rank + _SUIT, Pose(cell.centerx, sheet.y + 44 + height / 2, height), card_style)
        if rank in RANK_POINTS:
            canvas.text(say("tally.rank", ranks=rank), (cell.centerx, sheet.y + 28), SMALL, INK, widest=cell.w - 2)
            if has_points:
                worth = say("coach.points", count=RANK_POINTS[rank])
                draw_chip(canvas, worth, (cell.centerx, below), SMALL, MARIGOLD, WOOD, cell.w - 4)
    if has_points:
        left = cells[len(RANK_POINTS)].left + 4
        canvas.box(FRect(left, below, row.right - 4 - left, 3), SAND, 1)
        draw_chip(canvas, say("coach.no_points"), (cells[-3].centerx, below), SMALL, PAPER, FADED)
    else:
        left = row.left + 4 + canvas.text(say("coach.highest"), (row.left + 4, below), SMALL, TERRACOTTA, "midleft")
        right = row.right - 4 - canvas.text(say("coach.lowest"), (row.right - 4, below), SMALL, FADED, "midright")
        canvas.box(FRect(left + GAP, below, right - left - 2 * GAP, 3), SAND, 1)


CHARTS: dict[str, Callable[[DrawContext, GameLayout], None]] = {
    "ranking": partial(_draw_ranking, has_points=False),
    "points": partial(_draw_ranking, has_points=True),
}
