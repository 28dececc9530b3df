"""What is written on the table in every game: name plates, the prompt, and a pile seen close up."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from game.cards import Card
from game.events import Place
from scenes.boards.board import Board, Scenery
from scenes.boards.marks import draw_chip
from scenes.stage.card_pictures import draw_card
from scenes.stage.faces import ASPECT, CORNER
from scenes.stage.poses import Pose
from scenes.table.clock_faces import Reading, ring
from scenes.ui.canvas import Canvas
from scenes.ui.portraits import draw_portrait
from scenes.ui.theme import (
    CLEAR,
    GAP,
    HINT,
    LABEL,
    MARIGOLD,
    MIST,
    PAPER,
    SMALL,
    SMOKE,
    TERRACOTTA,
    TINY,
    WOOD,
    Colour,
)

CLOSE_UP = 150
_LONGEST_ROW = 40
TONES: dict[str, tuple[Colour, Colour]] = {
    "quiet": (SMOKE, MIST),
    "news": (PAPER, WOOD),
    "turn": (PAPER, WOOD),
    "warning": (TERRACOTTA, PAPER),
    "hint": (HINT, WOOD),
}


def draw_mats(canvas: Canvas, board: Board, turn: int | None) -> None:
    for seat in range(board.seats):
        if mat := board.slots.get(board.slot_name("mat", seat)):
            canvas.box(mat.room, "#00000022")
            if seat == turn:
                canvas.box(mat.room, CLEAR, edge=MARIGOLD + "B0", pen=2)


def draw_plates(scenery: Scenery, board: Board, turn: int | None, clocks: Sequence[Reading]) -> None:
    canvas, piles, _, say, guests = scenery
    for seat, guest in enumerate(guests):
        slot = board.slot("name", seat)
        plate, has_turn = slot.box.inflate(slot.room.w - slot.size.x, 0), seat == turn
        ink, faint = (WOOD, WOOD + "C0") if has_turn else (PAPER, MIST)
        canvas.box(plate, MARIGOLD if has_turn else SMOKE, plate.h, CLEAR if has_turn else guest.colour, 2)
        draw_portrait(canvas, guest, (plate.x + plate.h / 2, plate.centery), plate.h)
        left, right = plate.x + plate.h + 7, plate.right - GAP
        if clocks:
            if has_turn:
                dial = ring(canvas.px(plate.h + 10), clocks[seat].steps, clocks[seat].is_low)
                canvas.put(dial, (plate.x + plate.h / 2, plate.centery))
            left += 3
            canvas.text(str(clocks[seat]), (right, plate.centery), SMALL, ink, "midright")
            right -= 34
        badge = board.badge(seat, piles.tabletop)
        if badge and plate.h >= 41:
            width = canvas.width_of(say(badge), TINY)
            draw_chip(canvas, say(badge), (plate.right - width / 2 - GAP, plate.top - 2), TINY, PAPER, WOOD)
            badge = None
        note = say(badge) if badge else guest.role * bool(guest.portrait and not clocks)
        if note and plate.h >= 34:
            canvas.text(guest.name, (left, plate.centery - 8), LABEL, ink, "midleft", right - left)
            canvas.text(note, (left, plate.centery + min(11, plate.h / 2 - 9)), TINY, faint, "midleft", right - left)
        else:
            if badge or canvas.width_of(guest.name, LABEL) + canvas.width_of(note, TINY) < right - left:
                right -= canvas.text(note, (right, plate.centery), TINY, faint, "midright")
            canvas.text(guest.name, (left, plate.centery), LABEL, ink, "midleft", max(20, right - left - 4))


def draw_rings(scenery: Scenery, board: Board, rings: Mapping[Place, Colour]) -> None:
    for place, colour in rings.items():
        pile = scenery.piles.sprites[place]
        rect = (pile[-1].home if pile else board.spot(place)).rect.inflate(7, 7)
        scenery.canvas.box(rect, CLEAR if pile else colour + "28", rect.w * CORNER + 3, colour, 3.5)


def draw_prompt(canvas: Canvas, box: FRect, words: str, tone: str) -> None:
    fill, ink = TONES[tone]
    widest = box.w - 3 * GAP
    if canvas.width_of(words, LABEL) <= widest:
        draw_chip(canvas, words, box.center, LABEL, fill, ink, height=box.h * 0.9)
        return
    lines = canvas.wrap(words, SMALL, widest)
    canvas.box(box.inflate(0, max(0, 20 * len(lines) + 6 - box.h)), fill, box.h / 2)
    for i, line in enumerate(lines):
        canvas.text(line, (box.centerx, box.centery + 19 * (i - (len(lines) - 1) / 2)), SMALL, ink, widest=widest)


def draw_close_up(scenery: Scenery, cards: Sequence[Card], pile: FRect, shown: float) -> None:
    """A pile's cards in rows, bottom card first, beside the pile. They spread out as `shown` goes to 1."""
    canvas = scenery.canvas
    bounds, width = canvas.bounds.inflate(-4 * GAP, -4 * GAP), CLOSE_UP * ASPECT
    across = min(len(cards), _LONGEST_ROW)
    step, drop = min(width * 0.42, (bounds.w - width - 2 * GAP) / max(1, across - 1)), CLOSE_UP * 0.36
    tray = FRect(0, 0, width + step * (across - 1), CLOSE_UP + drop * ((len(cards) - 1) // across)).inflate(
        2 * GAP, 2 * GAP
    )
    if pile.centery < bounds.centery + GAP:
        tray.midtop = pile.centerx, pile.bottom + GAP
    else:
        tray.midbottom = pile.centerx, pile.top - GAP
    tray.clamp_ip(bounds)
    canvas.shadow(tray)
    canvas.box(tray, WOOD, edge=MARIGOLD, pen=1.5)
    for i, card in enumerate(cards[: 1 + int(shown * len(cards))]):
        x, y = tray.x + GAP + width / 2 + i % across * step, tray.y + GAP + CLOSE_UP / 2 + i // across * drop
        draw_card(canvas, card, Pose(x, y, CLOSE_UP), scenery.look)
