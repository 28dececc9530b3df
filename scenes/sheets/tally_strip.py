"""An evening's tally in one line, as the results and the closing sheet show it."""

from collections.abc import Sequence

from pygame import FRect

from scenes.cards.poses import columns
from scenes.engine.canvas import Canvas
from scenes.engine.theme import COBALT, FIGURE, INK, SMALL
from scenes.ui.avatars import draw_portrait
from scenes.ui.context import TallyLine

_MOST = 8


def draw_tally(canvas: Canvas, lines: Sequence[TallyLine], strip: FRect, spare: float = 0) -> None:
    """Draw each person's face, name and points, leaving `spare` units free at the strip's right."""
    canvas.box(strip, COBALT + "1C", 12)
    lines = lines[:_MOST]
    for line, cell in zip(
        lines, columns(strip.move_to(w=strip.w - spare).inflate(-16, 0), len(lines), 170), strict=True
    ):
        draw_portrait(canvas, line.avatar, (cell.x + 24, cell.centery), 44)
        with canvas.spoken_as(f"{line.avatar.name}: {line.points}", cell.center):
            canvas.text(line.avatar.name, (cell.x + 52, cell.centery - 14), SMALL, INK, "midleft", cell.w - 54)
            canvas.text(str(line.points), (cell.x + 52, cell.centery + 11), FIGURE, COBALT, "midleft")
