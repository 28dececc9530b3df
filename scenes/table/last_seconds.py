"""The last seconds of a person's clock: a large numeral, a red glow at the table's edge, and a tick."""

import math
from itertools import pairwise

import pygame
from pygame import FRect, Rect

from scenes.engine import shapes
from scenes.engine.canvas import Canvas
from scenes.engine.pictures import cached
from scenes.engine.theme import HEIGHT, PAPER, Style
from scenes.table.client import TableClient
from scenes.table.hud import LAST_SECONDS

RED = "#E3200F"
DISC = 124
GLOW = 30
_STRENGTHS = 8
"""The pulse fades in this many steps, so that most frames repaint nothing for it."""
_PIECES = 5


@cached
def _glow(size: tuple[int, int], depth: int, area: tuple[int, int, int, int]) -> pygame.Surface:
    """Return one piece of a border of that size, which is solid at the outside and fades inward."""
    picture = shapes.flat(area[2:], RED + "00").copy()
    colour = pygame.Color(RED)
    for inset in range(depth):
        colour.a = round(255 * min(1, 1.6 * (1 - inset / depth)) ** 2)
        picture.fill(colour, Rect((-area[0], -area[1]), size).inflate(-2 * inset, -2 * inset).clip(picture.get_rect()))
    picture.fill(RED + "00", Rect((-area[0], -area[1]), size).inflate(-2 * depth, -2 * depth).clip(picture.get_rect()))
    return picture


def _pieces(size: tuple[int, int], depth: int) -> list[tuple[int, int, int, int]]:
    """Cut a border into short pieces, or a card that touched it would have the canvas repaint the whole table."""
    width, height = size
    across = [width * i // _PIECES for i in range(_PIECES + 1)]
    down = [depth, height // 2, height - depth]
    rows = [(left, y, right - left, depth) for left, right in pairwise(across) for y in (0, height - depth)]
    return rows + [(x, top, depth, bottom - top) for top, bottom in pairwise(down) for x in (0, width - depth)]


class LastSeconds:
    """Counts down the end of the clock of whichever person is to move."""

    def __init__(self, client: TableClient) -> None:
        self._client = client
        self.is_on = True
        """A mode turns it off while its clock stands still."""
        self.numeral = 0
        """The seconds that are shown, or 0 for none."""
        self.strength = 1.0
        """How strong the glow is. It peaks once a second, with the tick."""

    def update(self) -> bool:
        """Follow the clock, and say whether there is anything new to draw."""
        before = self.numeral, self.strength
        left = self._seconds_left() if self.is_on else 0
        self.numeral = math.ceil(left) if left <= LAST_SECONDS else 0
        is_pulsing = self.numeral and not self._client.context.settings.reduced_motion
        self.strength = 1 - 0.6 * int((self.numeral - left) * _STRENGTHS) / _STRENGTHS if is_pulsing else 1
        if self.numeral and self.numeral != before[0]:
            self._client.context.audio.play("tick")
        return before != (self.numeral, self.strength)

    def draw(self, canvas: Canvas) -> None:
        if not self.numeral or self._client.live.turn is None:
            return
        bounds = self._client.renderer.bounds
        size = canvas.px(bounds.w), canvas.px(bounds.h)
        depth = canvas.px(GLOW)
        for piece in _pieces(size, depth):
            canvas.put(_glow(size, depth, piece), canvas.to_units(piece[:2]), "topleft", self.strength)
        disc = self.disc
        canvas.box(disc, RED, disc.w, PAPER, 5)
        canvas.text(
            str(self.numeral), disc.move(0, -disc.h / 50).center, Style("bold", disc.h * 0.85, is_fixed=True), PAPER
        )

    @property
    def disc(self) -> FRect:
        """The box of the numeral, over a pile that no move needs. It shrinks with a table that has a footer."""
        renderer = self._client.renderer
        layout = renderer.layout
        side = DISC * min(1, renderer.bounds.h / HEIGHT)
        return FRect(0, 0, side, side).move_to(midbottom=layout.slot(layout.countdown_slot).box.midbottom)

    def _seconds_left(self) -> float:
        """Return the time of the person whom the table is waiting for, or 0 if it waits for nobody."""
        client = self._client
        live = client.live
        seat = live.turn
        if not live.clocks or seat is None or live.is_bots_turn or client.hands.is_automatic or live.score:
            return 0
        if client.hands.is_cutting:
            return 0
        is_called = seat not in client.hands.at_screen or client.is_players_turn
        return live.clocks.left[seat] if is_called and seat == client.turn_shown else 0
