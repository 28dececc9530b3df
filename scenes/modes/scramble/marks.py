"""What a race draws over its table: cursors, rests, the count of three, each seat's keys, and its messages."""

import math

from pygame import FRect, Vector2

from game.core.phrases import Translator
from scenes.cards.faces import CORNER
from scenes.cards.layout import DrawContext, GameLayout
from scenes.cards.marks import draw_chip
from scenes.engine import glyphs, shapes, timing
from scenes.engine.canvas import Canvas, Point, rect_at
from scenes.engine.devices import Device, letters_at
from scenes.engine.effects import Effect, lettering, put_zoomed
from scenes.engine.pads import Pad
from scenes.engine.theme import CLEAR, GAP, HEADING, LABEL, MARIGOLD, PAPER, SMALL, SMOKE, WHITE, WOOD, Colour, Style
from scenes.engine.tweens import ease_out, spring
from scenes.table import hud
from scenes.ui.avatars import Avatar, draw_portrait
from scenes.ui.figures import minutes

ACTIONS = {"play": "confirm", "discard": "erase", "aim": "next"}
"""What a seat can do besides moving its cursor, and the command for each."""

_KEY_STYLE = Style("semibold", 15, is_fixed=True)
_LETTERS = {"wasd": {"discard": "Q", "aim": "E"}, "arrows": {"discard": "L", "aim": "K"}}


def key_name(say: Translator, device: Device, action: str) -> str:
    """Return the name of the key, or of what the mouse does, for `move` or one of `ACTIONS`. A pad has pictures."""
    assert not isinstance(device, Pad)
    if letter := _LETTERS.get(device, {}).get(action):
        return letters_at(letter)
    return say(f"scramble_keys.{device}_{action}", letters=letters_at("WASD"))


def device_name(say: Translator, device: Device) -> str:
    return say("scramble_keys.pad") if isinstance(device, Pad) else key_name(say, device, "move")


def cards_area(layout: GameLayout, seat: int) -> FRect:
    """Return the part of a quarter that its cards lie in."""
    return layout.slot("hand", seat).stretched.union(layout.slot("payoff", seat).stretched).inflate(4, GAP)


def draw_keys(canvas: Canvas, say: Translator, box: FRect, device: Device) -> None:
    """Draw the list of a seat's keys or buttons. The sheet of controls has the same in large text."""
    actions = [*ACTIONS] if isinstance(device, Pad) or device == "mouse" else ["move", *ACTIONS]
    pitch = min(24, box.h / len(actions))
    for number, action in enumerate(actions):
        y = box.centery + pitch * (number - (len(actions) - 1) / 2)
        canvas.text(say(f"scramble_keys.{action}"), (box.right - 2, y), _KEY_STYLE, PAPER, "midright")
        if isinstance(device, Pad):
            glyphs.draw_glyphs(canvas, ACTIONS[action], device.make, (box.x + 24, y), pitch - 2)
        else:
            name = key_name(say, device, action)
            cap = FRect(box.x, y - pitch / 2 + 1, max(pitch, canvas.width_of(name, _KEY_STYLE) + 10), pitch - 2)
            canvas.box(cap, WOOD, 5)
            canvas.text(name, cap.center, _KEY_STYLE, PAPER)


def draw_cursor(canvas: Canvas, card: FRect, colour: Colour, fits: bool = False) -> None:
    """Draw a ring round a card, with an arrow in a seat's colour. It is gold and ticked if the card `fits`."""
    for reach, pen, edge in ((11, 11, WOOD), (9, 7, MARIGOLD if fits else WHITE)):
        canvas.box(card.inflate(2 * reach, 2 * reach), CLEAR, card.w * CORNER + reach, edge, pen)
    at = card.move(0, 3).midbottom
    canvas.dot(at, 30, colour, WHITE, 2.5)
    canvas.put(shapes.icon("tick" if fits else "up", canvas.px(22), WHITE), at)


def draw_aim(canvas: Canvas, card: FRect, avatar: Avatar, seat: int) -> None:
    """Mark the pile that a seat aims at with its face, in a place that is that seat's own."""
    canvas.box(card.inflate(20, 20), CLEAR, card.w * CORNER + 10, WHITE, 9)
    canvas.box(card.inflate(16, 16), CLEAR, card.w * CORNER + 8, avatar.colour, 5)
    at = (card.midleft, card.midright, card.topright, card.topleft)[seat]
    canvas.dot(at, 40, WHITE)
    draw_portrait(canvas, avatar, at, 34)


def draw_rest(drawing: DrawContext, layout: GameLayout, seat: int, share: float) -> None:
    """Darken a resting seat's cards, under a ring that runs down."""
    canvas = drawing.canvas
    area = cards_area(layout, seat)
    canvas.box(area, "#14090690", 12)
    canvas.dot(area.center, 100, WOOD)
    canvas.put(hud.clock_ring(canvas.px(108), 2 * math.ceil(share * hud.STEPS / 2), False), area.center)
    canvas.text(drawing.say("scramble.rest"), area.center, Style("serif", 19, is_fixed=True), PAPER)


def draw_sign(canvas: Canvas, area: FRect, title: str, words: str, is_lit: bool) -> None:
    """Cover a seat's cards with a few words."""
    canvas.box(area, WOOD, 12, MARIGOLD if is_lit else CLEAR, 4)
    lines = canvas.wrap(words, LABEL, area.w - 4 * GAP)
    pitch = canvas.size_of(LABEL) * 1.25
    top = area.centery - (canvas.size_of(HEADING) * 1.3 + pitch * len(lines)) / 2 + canvas.size_of(HEADING) / 2
    canvas.text(title, (area.centerx, top), HEADING, MARIGOLD if is_lit else PAPER)
    for number, line in enumerate(lines):
        canvas.text(line, (area.centerx, top + canvas.size_of(HEADING) * 0.8 + pitch * (number + 0.5)), LABEL, PAPER)


def draw_clock(canvas: Canvas, box: FRect, seconds: float, is_running_out: bool) -> None:
    ink, fill = (WOOD, MARIGOLD) if is_running_out else (PAPER, SMOKE)
    draw_chip(canvas, minutes(int(seconds)), box.center, LABEL, fill, ink)


class Shout(Effect):
    """Stamps one large word or figure on the table."""

    key = "shout"

    def __init__(self, at: Point, words: str, seconds: float, is_calm: bool) -> None:
        super().__init__(seconds)
        self._at = Vector2(at)
        self._words = words
        self._is_calm = is_calm

    def draw(self, canvas: Canvas) -> None:
        t = self.tween.progress
        zoom = 1 if self._is_calm else 0.5 + 0.5 * spring(min(1, self.tween.elapsed / 0.15), 2)
        picture = lettering(self._words, canvas.px(130), MARIGOLD)
        put_zoomed(canvas, picture, self._at, round(zoom * 5) / 5, alpha=5 - 5 * t)


class Message(Effect):
    """Tells one seat something on the edge of its quarter, where it hides no card. It may have a rival's face."""

    def __init__(self, seat: int, edge: FRect, words: str, fill: Colour, face: Avatar | None, is_calm: bool) -> None:
        super().__init__(timing.WATCH)
        self.key = Message, seat
        self.words = words
        self._edge = edge
        self._fill = fill
        self._face = face
        self._is_calm = is_calm

    def draw(self, canvas: Canvas) -> None:
        room = self._edge.w - 3 * GAP - 44 * bool(self._face)
        style = LABEL if canvas.width_of(self.words, LABEL) <= room else SMALL
        lines = canvas.wrap(self.words, style, room)
        pitch = canvas.size_of(style) * 1.15
        width = max(canvas.width_of(line, style) for line in lines) + 3 * GAP + 44 * bool(self._face)
        drop = 0 if self._is_calm else 10 * (1 - ease_out(min(1, self.tween.elapsed / timing.LIFT)))
        pill = rect_at(self._edge.move(0, drop).center, width, pitch * len(lines) + 10)
        canvas.box(pill, self._fill, 16, WHITE, 2.5)
        for number, line in enumerate(lines):
            at = pill.centerx + 20 * bool(self._face), pill.centery + pitch * (number - (len(lines) - 1) / 2)
            canvas.text(line, at, style, WHITE)
        if self._face:
            canvas.dot((pill.x + 24, pill.centery), 54, WHITE)
            draw_portrait(canvas, self._face, (pill.x + 24, pill.centery), 48)
