"""The start of an ending on the sudden clock: a chess clock's dial, whose red flag falls."""

import math

from pygame import FRect, Surface, Vector2

from scenes.engine import shapes, timing
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.effects import Effect, Ripple, lettering, put_zoomed
from scenes.engine.pictures import cached
from scenes.engine.theme import MARIGOLD, PAPER, WIDTH, WOOD
from scenes.engine.tweens import spring
from scenes.table.ending_acts import Script, Show
from scenes.table.last_seconds import RED
from scenes.ui.avatars import Avatar, draw_portrait

_DIAL = 330
_FLAG = 300
_PIVOT = Vector2(-0.22, -0.25) * _DIAL
"""The flag hangs from here, and lies level while the hand holds its tip up."""
_FALLS_AT = 0.4
_FADE = 0.2


@cached
def _dial(side: int) -> Surface:
    """Return a picture of a clock's face with its hand just past the hour."""
    marks = "".join(
        f'<path d="M0 -84V-{78 if minute % 5 else 70}" stroke-width="{1.2 if minute % 5 else 3.5}" '
        f'transform="rotate({6 * minute})"/>'
        for minute in range(60)
    )
    body = (
        f'<circle r="99" fill="{WOOD}"/><circle r="93" fill="{PAPER}" stroke="{MARIGOLD}" stroke-width="6"/>'
        f'<g stroke="{WOOD}">{marks}</g><path d="M-5 14L0 -80L5 14Z" fill="{WOOD}" transform="rotate(3)"/>'
        f'<circle r="9" fill="{WOOD}"/><circle r="3.5" fill="{MARIGOLD}"/>'
    )
    return shapes.from_elements(f'<g transform="translate(100 100)">{body}</g>', (side, side), (200, 200))


@cached
def _flag(side: int) -> Surface:
    """Return a picture of the flag lying level, with its pivot in the middle, so that it turns about that."""
    body = (
        f'<path d="M0 -3H10V-22L78 0L10 22V3H0Z" fill="{RED}" stroke="{WOOD}" stroke-width="2.5" '
        f'stroke-linejoin="round"/><circle r="7" fill="{MARIGOLD}" stroke="{WOOD}" stroke-width="2.5"/>'
    )
    return shapes.from_elements(f'<g transform="translate(100 100)">{body}</g>', (side, side), (200, 200))


class _Dial(Effect):
    """Draws the dial, with the face of whoever ran out and words that say so. A calm one only fades in and out."""

    def __init__(self, at: Vector2, loser: Avatar, words: str, is_calm: bool) -> None:
        super().__init__(timing.FALLEN_FLAG)
        self._at = at
        self._loser = loser
        self._words = words
        self._is_calm = is_calm

    def draw(self, canvas: Canvas) -> None:
        elapsed = self.tween.elapsed
        shown = min(1, elapsed / _FADE, (self.tween.duration - elapsed) / _FADE)
        zoom = 1 if self._is_calm else spring(min(1, elapsed / _FALLS_AT), 2)
        falling = max(0, elapsed - _FALLS_AT)
        swing = 0 if self._is_calm else math.exp(-4 * falling) * math.cos(9 * falling)
        put_zoomed(canvas, _dial(canvas.px(_DIAL)), self._at, zoom, alpha=shown)
        pivot = self._at + _PIVOT * (round(zoom * 20) / 20)
        put_zoomed(canvas, _flag(canvas.px(_FLAG)), pivot, zoom, 3 * round(30 * (1 - swing)), shown)
        if falling or self._is_calm:
            self._draw_words(canvas, shown)

    def _draw_words(self, canvas: Canvas, shown: float) -> None:
        words = lettering(self._words, canvas.px(48), PAPER)
        if (excess := words.width / canvas.scale / (0.75 * WIDTH)) > 1:
            words = lettering(self._words, canvas.px(48 / excess), PAPER)
        plate = rect_at(self._at + (0, _DIAL / 2 + 52), words.width / canvas.scale + 150, 96)
        canvas.box(plate, RED, plate.h, PAPER, 4, shown)
        canvas.put(words, plate.move(42, 3).center, alpha=shown)
        if shown > 0.5:
            face = FRect(plate.topleft, (plate.h, plate.h))
            draw_portrait(canvas, self._loser.with_mood("cross"), face.center, face.h - 16)


def fallen_flag(show: Show, loser: Avatar, words: str) -> Script:
    """Hold up the dial, and let its flag fall as the alarm rings."""
    is_calm = show.context.settings.reduced_motion
    at = Vector2(show.bounds.center) - (0, 80)
    show.effects.add(_Dial(at, loser, words, is_calm))
    yield _FALLS_AT
    show.context.audio.play("time_up")
    if not is_calm:
        show.effects.add(Ripple(at, _DIAL, RED))
    yield timing.FALLEN_FLAG - _FALLS_AT
