"""What is written on the table in every game: name plates, clocks, the prompt, whose turn it is, and close-ups."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pygame
from pygame import FRect

from game.core.cards import Card
from game.core.events import Place
from game.live.clocks import Clocks
from scenes.cards.card_pictures import draw_card
from scenes.cards.faces import ASPECT, CORNER
from scenes.cards.layout import MOVER, DrawContext, GameLayout, Slot
from scenes.cards.marks import draw_chip, fitting, fitting_name
from scenes.cards.poses import Pose
from scenes.engine import shapes, theme
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.pictures import cached_briefly
from scenes.engine.theme import CLEAR, GAP, LABEL, MARIGOLD, MIST, PAPER, SMALL, SMOKE, TERRACOTTA, TINY, WOOD, Colour
from scenes.ui.avatars import Avatar, draw_portrait
from scenes.ui.figures import minutes

STEPS = 60
LAST_SECONDS = 5


class ClockReading(NamedTuple):
    """Holds what one seat's clock shows."""

    seconds: int
    steps: int
    """How much of the ring is left."""
    tenths: int = 0
    """The time that is left in tenths of a second, or 0 if it is a minute or more."""

    @property
    def is_low(self) -> bool:
        return self.seconds <= LAST_SECONDS

    def __str__(self) -> str:
        return minutes(self.seconds)


def clock_readings(clocks: Clocks | None) -> tuple[ClockReading, ...]:
    if clocks is None:
        return ()
    return tuple(_reading(left, clocks.share_left(seat)) for seat, left in enumerate(clocks.left))


def _reading(left: float, share: float) -> ClockReading:
    return ClockReading(math.ceil(left), math.ceil(STEPS * share), math.ceil(10 * left) if left < 60 else 0)


@cached_briefly
def clock_ring(side: int, steps: int, is_low: bool) -> pygame.Surface:
    """Return the ring around a portrait, which empties clockwise from the top as time runs out."""
    start = pygame.Vector2(0, -44).rotate(-360 * min(steps / STEPS, 0.999)) + (50, 50)
    arc = f"M{start.x:.2f} {start.y:.2f}A44 44 0 {1 if steps > STEPS / 2 else 0} 1 50 6"
    track = f'<circle cx="50" cy="50" r="44" fill="none" stroke="{WOOD}" stroke-width="12"/>'
    left = f'<path d="{arc}" fill="none" stroke="{theme.ALARM if is_low else PAPER}" stroke-width="8"/>'
    return shapes.from_elements(track + left if steps else track, (side, side), (100, 100))


CLOSE_UP = 150
_LONGEST_ROW = 40
_FACE = 1.45
"""A face is this many times as tall as its plate's slot."""
_CLOSE_LEADING = 1.15
TONES: dict[str, tuple[Colour, Colour]] = {
    "quiet": (SMOKE, MIST),
    "news": (PAPER, WOOD),
    "turn": (PAPER, WOOD),
    "warning": (TERRACOTTA, PAPER),
    "hint": (theme.HINT, WOOD),
}


def draw_mats(canvas: Canvas, layout: GameLayout, turn: int | None) -> None:
    for seat in range(layout.seats):
        if mat := layout.slots.get(layout.slot_name("mat", seat)):
            canvas.box(mat.stretched, "#00000022")
            if seat == turn:
                canvas.box(mat.stretched, CLEAR, edge=MARIGOLD + "B0", pen=2)


def face_on(slot: Slot) -> FRect:
    """Return the box of the face on a name plate. It stands out above the plate and to its left."""
    height = slot.size.y
    side = height * _FACE
    return FRect(0, 0, side, side).move_to(right=slot.stretched.x + height + 6, bottom=slot.box.bottom + height / 7)


def draw_plates(drawing: DrawContext, layout: GameLayout, turn: int | None, clocks: Sequence[ClockReading]) -> None:
    plates = [(seat, layout.slot("name", seat)) for seat in range(layout.seats)]
    if movers := layout.slots.get(f"name:{MOVER}"):
        plates.append((layout.bottom, movers))
    for seat, slot in plates:
        box = slot.box.inflate(slot.stretched.w - slot.size.x, 0)
        badge = layout.badge(seat, drawing.piles.visible)
        words = drawing.say(badge) if badge else ""
        avatar = drawing.avatars[seat]
        lines = drawing.canvas.size_of(SMALL) + drawing.canvas.size_of(TINY) * bool(avatar.role) + 3
        box = box.move_to(h=max(box.h, lines)).move_to(bottom=box.bottom)
        has_partner = [other.colour for other in drawing.avatars].count(avatar.colour) > 1
        fill = MARIGOLD if seat == turn else avatar.colour if has_partner else SMOKE
        drawing.canvas.box(box, fill, box.h, avatar.colour if has_partner or seat != turn else CLEAR, 2)
        _draw_on_plate(
            drawing.canvas, box, face_on(slot), avatar, words, seat == turn, clocks[seat] if clocks else None
        )


def _draw_on_plate(
    canvas: Canvas, box: FRect, face: FRect, avatar: Avatar, badge: str, has_turn: bool, clock: ClockReading | None
) -> None:
    ink, faint = (WOOD, WOOD + "C0") if has_turn else (PAPER, PAPER + "E0")
    draw_portrait(canvas, avatar, face.center, face.h)
    name_size, note_size = canvas.size_of(LABEL), canvas.size_of(TINY)
    if badge:
        tag = (box.right - canvas.width_of(badge, TINY) / 2 - GAP, box.top - note_size / 2 + 3)
        draw_chip(canvas, badge, tag, TINY, PAPER, WOOD)
    left = face.right + (8 if clock else 5)
    width = beside_clock = box.right - GAP - left
    style = LABEL if name_size + note_size * bool(avatar.role) + 6 <= box.h else SMALL
    name_y = box.centery - note_size / 2 * bool(avatar.role) - 1
    note_y = name_y + (canvas.size_of(style) + note_size) / 2
    role = avatar.role
    if clock:
        if has_turn:
            canvas.put(clock_ring(canvas.px(face.h + 10), clock.steps, clock.is_low), face.center)
        # A bot takes less than a second over most moves, which only tenths can show.
        time = f"{clock.tenths / 10:.1f}" if clock.tenths and has_turn and role else str(clock)
        beside_clock -= canvas.width_of("0:00", SMALL) + 6
        if beside_clock >= 3 * canvas.size_of(SMALL):
            canvas.text(time, (box.right - GAP, box.centery), SMALL, ink, "midright")
            width = beside_clock
        else:  # The clock takes the second line, since the name needs all of the first.
            style, role = SMALL, time
            name_y = box.centery - note_size / 2 - 1
            note_y = name_y + (canvas.size_of(style) + note_size) / 2
    if canvas.width_of(avatar.name, style) > width:
        style = SMALL
    canvas.text(fitting_name(canvas, style, width, avatar.name), (left, name_y), style, ink, "midleft")
    if role:
        level = " ".join(word for word in role.split() if word.lower() != "bot").capitalize()
        role = fitting(canvas, TINY, width, role, fitting_name(canvas, TINY, width, level))
        canvas.text(role, (left, note_y), TINY, faint, "midleft")


def top_card(drawing: DrawContext, layout: GameLayout, place: Place) -> FRect:
    """Return the box of a pile's top card, or of its empty place."""
    pile = drawing.piles.sprites[place]
    return (pile[-1].home if pile else layout.spot(place)).rect


def draw_rings(drawing: DrawContext, layout: GameLayout, rings: Mapping[Place, Colour]) -> None:
    for place, marks in sorted(rings.items(), key=lambda ring: theme.FOCUS in ring[1]):
        card = top_card(drawing, layout, place)
        is_empty = not drawing.piles.sprites[place]
        for colour in marks.split():
            reach = 8 if colour == theme.FOCUS else 3.5  # The focus goes around any outline that the card has.
            fill = colour + "28" if is_empty else CLEAR
            drawing.canvas.box(card.inflate(2 * reach, 2 * reach), fill, card.w * CORNER + reach, colour, 3.5)


def draw_target(canvas: Canvas, card: FRect, words: str, is_urged: bool) -> None:
    """Say under a pile what putting the selected card there would do. A pile that `is_urged` also glows."""
    if is_urged:
        canvas.box(card.inflate(20, 20), CLEAR, card.w * CORNER + 10, MARIGOLD, 10)
    label = rect_at(card.move(0, 14).midbottom, canvas.width_of(words, SMALL) + 2 * GAP, canvas.size_of(SMALL) + GAP)
    label.clamp_ip(canvas.bounds.inflate(-GAP, -GAP))
    canvas.box(label, MARIGOLD if is_urged else TERRACOTTA, label.h, WOOD if is_urged else PAPER, 2)
    canvas.text(words, label.center, SMALL, WOOD if is_urged else PAPER)


def draw_prompt(canvas: Canvas, box: FRect, words: str, tone: str, grows_up: bool = False) -> None:
    fill, ink = TONES[tone]
    widest = box.w - 3 * GAP
    if canvas.width_of(words, LABEL) <= widest:
        draw_chip(canvas, words, box.center, LABEL, fill, ink, height=max(box.h * 0.9, canvas.size_of(LABEL) + 8))
        return
    lines = canvas.wrap(words, SMALL, widest)
    pitch = canvas.size_of(SMALL) * _CLOSE_LEADING
    chip = box.inflate(0, max(0, pitch * len(lines) + 8 - box.h))
    chip.top = box.bottom - chip.h if grows_up else max(chip.top, box.top - 4)  # Above it are the piles' labels.
    canvas.box(chip, fill, box.h / 2)
    for i, line in enumerate(lines):
        canvas.text(line, (chip.centerx, chip.centery + pitch * (i - (len(lines) - 1) / 2)), SMALL, ink)


def draw_absence(drawing: DrawContext, layout: GameLayout, seat: int, absence: str) -> None:
    """Say that a seat's phone is missing, over the backs of its hand, where that hides nothing."""
    canvas = drawing.canvas
    words = drawing.say(f"phones.tag_{absence}")
    hand = layout.slot("hand", seat).box
    mat = layout.slots.get(layout.slot_name("mat", seat))
    width = canvas.width_of(words, SMALL) + 1.5 * GAP
    tag = FRect(max(hand.left, hand.centerx - width / 2), hand.centery, width, 1)
    draw_chip(canvas, words, tag.clamp(mat.stretched if mat else canvas.bounds).center, SMALL, TERRACOTTA, PAPER)


def draw_close_up(drawing: DrawContext, cards: Sequence[Card], pile: FRect, shown: float) -> None:
    """Draw a pile's cards in rows beside it, bottom card first. They spread out as `shown` goes to 1."""
    bounds = drawing.canvas.bounds.inflate(-4 * GAP, -4 * GAP)
    width = CLOSE_UP * ASPECT
    across = min(len(cards), _LONGEST_ROW)
    step = min(width * 0.42, (bounds.w - width - 2 * GAP) / max(1, across - 1))
    drop = CLOSE_UP * 0.36
    tray = FRect(0, 0, width + step * (across - 1), CLOSE_UP + drop * ((len(cards) - 1) // across))
    tray.inflate_ip(2 * GAP, 2 * GAP)
    if pile.centery < bounds.centery + GAP:
        tray.midtop = pile.centerx, pile.bottom + GAP
    else:
        tray.midbottom = pile.centerx, pile.top - GAP
    tray.clamp_ip(bounds)
    drawing.canvas.shadow(tray)
    drawing.canvas.box(tray, WOOD, edge=MARIGOLD, pen=1.5)
    for i, card in enumerate(cards[: 1 + int(shown * len(cards))]):
        x = tray.x + GAP + width / 2 + i % across * step
        y = tray.y + GAP + CLOSE_UP / 2 + i // across * drop
        draw_card(drawing.canvas, card, Pose(x, y, CLOSE_UP), drawing.card_style)


BORDER = 13
HAND_COVER = (480, 104)


def draw_turn_border(canvas: Canvas, bounds: FRect, colour: str) -> None:
    """Draw a border around the table, in the colour of the seat whose turn it is."""
    for depth, fill in ((BORDER + 2, PAPER), (BORDER, colour)):
        across = bounds.move_to(h=depth)
        down = bounds.move_to(w=depth)
        for bar in (across, across.move_to(bottom=bounds.bottom), down, down.move_to(right=bounds.right)):
            canvas.box(bar.inflate(1, 1), fill, 0)


def draw_turn_banner(canvas: Canvas, box: FRect, words: str, colour: str) -> None:
    """Draw whose turn it is, in large letters, in the prompt's place."""
    styles = (each for each in (theme.HEADING, theme.SUBHEADING) if canvas.width_of(words, each) + 4 * GAP <= box.w)
    style = next(styles, SMALL)
    lines = canvas.wrap(words, style, box.w - 3 * GAP)
    pitch = canvas.size_of(style) * _CLOSE_LEADING
    width = min(box.w, canvas.width_of(words, style) + 4 * GAP)
    chip = rect_at(box.center, width, max(48, pitch * len(lines) + 4))
    chip.top = max(chip.top, box.top - 7)
    canvas.box(chip, colour, chip.h, PAPER, 2)
    for i, line in enumerate(lines):
        canvas.text(line, (chip.centerx, chip.centery + pitch * (i - (len(lines) - 1) / 2)), style, PAPER)


def draw_hand_cover(canvas: Canvas, box: FRect, avatar: Avatar, instruction: str, is_lit: bool) -> None:
    """Draw the sign that lies over a covered hand, with its owner's name and how to see it."""
    canvas.shadow(box, radius=box.h / 2)
    canvas.box(box, avatar.colour, box.h / 2, MARIGOLD if is_lit else PAPER, 4)
    middle = (box.x + box.h / 2, box.centery)
    draw_portrait(canvas, avatar, middle, box.h - 28)
    canvas.dot(middle, box.h - 28, CLEAR, PAPER, 2)
    x = box.centerx + box.h / 3
    widest = box.w - box.h - 4 * GAP
    lines = canvas.wrap(instruction, LABEL, widest)
    note = LABEL if len(lines) == 1 else SMALL
    lines = canvas.wrap(instruction, note, widest)
    pitch = canvas.size_of(note) * 1.05
    room = box.h - GAP - pitch * len(lines)
    styles = [each for each in (theme.TITLE, theme.HEADING, theme.SUBHEADING) if canvas.size_of(each) <= room] or [
        SMALL
    ]
    style = next((each for each in styles[:2] if canvas.width_of(avatar.name, each) <= widest), styles[:2][-1])
    top = box.centery - (canvas.size_of(style) * _CLOSE_LEADING + pitch * len(lines)) / 2
    canvas.text(fitting_name(canvas, style, widest, avatar.name), (x, top + canvas.size_of(style) / 2), style, PAPER)
    for i, line in enumerate(lines):
        canvas.text(line, (x, top + canvas.size_of(style) * _CLOSE_LEADING + pitch * (i + 0.5)), note, PAPER)
