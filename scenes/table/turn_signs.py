"""Whose turn it is, for people across the room from a screen that they share."""

from pygame import FRect

from scenes.ui.canvas import Canvas
from scenes.ui.portraits import Guest, draw_portrait
from scenes.ui.theme import CLEAR, GAP, HEADING, LABEL, MARIGOLD, PAPER, TITLE

RAIL = 13
PLACARD = (480, 104)


def draw_rail(canvas: Canvas, bounds: FRect, colour: str) -> None:
    """The table's edge takes that seat's colour."""
    for depth, fill in ((RAIL + 2, PAPER), (RAIL, colour)):
        across, down = bounds.move_to(h=depth), bounds.move_to(w=depth)
        for bar in (across, across.move_to(bottom=bounds.bottom), down, down.move_to(right=bounds.right)):
            canvas.box(bar.inflate(1, 1), fill, 0)


def draw_call(canvas: Canvas, box: FRect, words: str, colour: str) -> None:
    """In the prompt's place."""
    chip = box.inflate(min(0, canvas.width_of(words, HEADING) + 4 * GAP - box.w), 48 - box.h)
    canvas.box(chip, colour, chip.h, PAPER, 2)
    canvas.text(words, chip.center, HEADING, PAPER, widest=chip.w - 2 * GAP)


def draw_placard(canvas: Canvas, box: FRect, guest: Guest, instruction: str, is_lit: bool) -> None:
    """Over a covered hand."""
    canvas.shadow(box, radius=box.h / 2)
    canvas.box(box, guest.colour, box.h / 2, MARIGOLD if is_lit else PAPER, 4)
    middle = (box.x + box.h / 2, box.centery)
    draw_portrait(canvas, guest, middle, box.h - 28)
    canvas.box(FRect(0, 0, box.h - 28, box.h - 28).move_to(center=middle), CLEAR, box.h, PAPER, 2)
    x, widest = box.centerx + box.h / 3, box.w - box.h - 4 * GAP
    canvas.text(guest.name, (x, box.y + 38), TITLE, PAPER, widest=widest)
    canvas.text(instruction, (x, box.bottom - 24), LABEL, PAPER, widest=widest)
