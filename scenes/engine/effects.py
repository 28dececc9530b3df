"""Decorations that run for a while, such as rising words and confetti, and a string of cut-paper flags."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable

import pygame
from pygame import FRect, Surface, Vector2

from scenes.engine import shapes, text, timing
from scenes.engine.canvas import Canvas, Point
from scenes.engine.particles import FALLING_CONFETTI, Particles
from scenes.engine.pictures import cached, cached_briefly
from scenes.engine.theme import FESTIVE, MARIGOLD, WIDTH, WOOD, Colour
from scenes.engine.tweens import Tween, ease_in_out, ease_out, spring


class Effect(ABC):
    """Draws something for as long as its tween runs."""

    key: Hashable = None
    """An effect takes the place of any other that has its key."""

    def __init__(self, seconds: float, delay: float = 0) -> None:
        self.tween = Tween(seconds, delay)

    def update(self, dt: float) -> bool:
        """Let time pass, and say whether the effect goes on."""
        return self.tween.advance(dt) and not self.tween.is_done

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Draw the effect as it is now."""


@cached_briefly
def lettering(words: str, pixels: int, colour: Colour) -> Surface:
    """Return a picture of words with a dark edge and a shadow, which can be read over anything."""
    dark = text.line(words, "serif", pixels, WOOD)
    edge = max(2, pixels // 13)
    picture = Surface((dark.width + 2 * edge + 2, dark.height + 3 * edge + 2), pygame.SRCALPHA)
    around = [Vector2(edge, 0).rotate(angle) + (edge + 1, edge + 1) for angle in range(0, 360, 30)]
    picture.fblits([(dark, at) for at in (*around, *(at + (0, edge) for at in around[:7]))])
    picture.blit(text.line(words, "serif", pixels, colour), (edge + 1, edge + 1))
    return picture


@cached_briefly
def _label(words: str, pixels: int, colour: Colour) -> Surface:
    line = text.line(words, "serif", pixels, WOOD)
    size = line.width + pixels, line.height + pixels // 6
    picture = shapes.rounded(size, size[1], colour, WOOD, max(1, pixels // 12)).copy()
    picture.blit(line, line.get_rect(center=picture.get_rect().center))
    return picture


@cached_briefly
def _zoomed(picture: Surface, zoom: float, angle: int) -> Surface:
    return pygame.transform.rotozoom(picture, -angle, zoom)


def put_zoomed(canvas: Canvas, picture: Surface, at: Point, zoom: float, angle: float = 0, alpha: float = 1) -> None:
    """Draw a cached picture scaled and turned clockwise, in coarse steps so that the same pictures serve again."""
    if (zoom := round(zoom * 20) / 20) > 0:
        canvas.put(picture if (zoom, round(angle)) == (1, 0) else _zoomed(picture, zoom, round(angle)), at, alpha=alpha)


class Caption(Effect):
    """Shows a few words on a label that springs up, rises and fades. A calm one only fades."""

    def __init__(
        self, at: Point, words: str, size: float = 26, colour: Colour = MARIGOLD, is_calm: bool = False
    ) -> None:
        super().__init__(timing.FLOAT)
        self.at = Vector2(at)
        self.words = words
        self.key = Caption, *self.at
        self._size = size
        self._colour = colour
        self._is_calm = is_calm

    def draw(self, canvas: Canvas) -> None:
        t = self.tween.progress
        picture = _label(self.words, canvas.px(max(self._size, 22 * canvas.text_scale)), self._colour)
        box = FRect((0, 0), Vector2(picture.size) / canvas.scale)
        box.center = self.at - (0, 0 if self._is_calm else 34 * ease_out(t))
        zoom = 1 if self._is_calm else spring(min(1, 0.2 + 5 * t), 3)
        put_zoomed(
            canvas, picture, box.clamp(canvas.bounds.inflate(-56, -16)).center, zoom, alpha=min(10 * t, 4 - 4 * t)
        )


@cached_briefly
def _ring(side: int, colour: Colour, pen: int) -> Surface:
    picture = Surface((side, side), pygame.SRCALPHA)
    pygame.draw.aacircle(picture, colour, (side // 2, side // 2), side // 2 - 1, pen)
    return picture


class Ripple(Effect):
    """Spreads a thinning ring from a point, out to `reach`."""

    def __init__(self, at: Point, reach: float, colour: Colour, delay: float = 0) -> None:
        super().__init__(timing.RIPPLE, delay)
        self._at = Vector2(at)
        self._reach = reach
        self._colour = colour

    def draw(self, canvas: Canvas) -> None:
        if t := round(self.tween.progress * 24) / 24:
            side = canvas.px(2 * self._reach * (0.35 + 0.65 * ease_out(t)))
            canvas.put(_ring(side, self._colour, canvas.px(2 + self._reach / 14 * (1 - t))), self._at, alpha=1 - t)


@cached
def halo(side: int, colour: Colour) -> Surface:
    """Return a round light that fades to nothing at its edge."""
    stops = "".join(
        f'<stop offset="{offset}" stop-color="{colour}" stop-opacity="{opacity}"/>'
        for offset, opacity in ((0, 0.9), (0.45, 0.55), (0.75, 0.15), (1, 0))
    )
    body = f'<radialGradient id="g">{stops}</radialGradient><circle cx="48" cy="48" r="48" fill="url(#g)"/>'
    return pygame.transform.smoothscale(shapes.from_elements(body, (96, 96)), (side, side))


class Glow(Effect):
    """Lights a spot, and lets it fade."""

    def __init__(self, at: Point, reach: float, colour: Colour, strength: float = 1) -> None:
        super().__init__(timing.BURST)
        self._at = Vector2(at)
        self._reach = reach
        self._colour = colour
        self._strength = strength
        self.key = Glow, *self._at

    def draw(self, canvas: Canvas) -> None:
        alpha = self._strength * (1 - ease_in_out(self.tween.progress))
        canvas.put(halo(canvas.px(2 * self._reach), self._colour), self._at, alpha=alpha)


class Confetti(Effect):
    """Drops scraps of coloured paper down the whole window."""

    def __init__(self, pieces: int) -> None:
        super().__init__(timing.CONFETTI)
        self._top = FRect(0, -20, WIDTH, 0)
        self._particles = Particles()
        seconds = timing.CONFETTI - FALLING_CONFETTI.life[1]
        self._particles.pour(FALLING_CONFETTI, self._top, pieces / seconds, seconds)

    def update(self, dt: float) -> bool:
        self._particles.update(dt)
        return super().update(dt)

    def draw(self, canvas: Canvas) -> None:
        self._top.update(canvas.bounds.move(0, -20).move_to(h=0))
        self._particles.draw(canvas)


class Dissolve(Effect):
    """Fades out a picture of the whole window."""

    def __init__(self, picture: Surface) -> None:
        super().__init__(timing.SWEEP)
        self._picture = picture

    def draw(self, canvas: Canvas) -> None:
        canvas.put(self._picture, canvas.bounds.topleft, "topleft", 1 - ease_in_out(self.tween.progress))


class Effects:
    """Runs and draws effects until each has finished, over a layer of particles."""

    def __init__(self) -> None:
        self.particles = Particles()
        self.running: list[Effect] = []

    def add(self, effect: Effect) -> None:
        self.remove(effect.key)
        self.running.append(effect)

    def remove(self, key: Hashable) -> None:
        self.running = [effect for effect in self.running if key is None or effect.key != key]

    def clear(self) -> None:
        self.running.clear()
        self.particles.clear()

    def update(self, dt: float) -> bool:
        """Let time pass, and say whether there is anything new to draw."""
        was_running = bool(self.running)
        self.running = [effect for effect in self.running if effect.update(dt)]
        return self.particles.update(dt) or was_running

    def draw(self, canvas: Canvas) -> None:
        self.particles.draw(canvas)
        for effect in self.running:
            effect.draw(canvas)


_FLAG_HEIGHT = 66
_FLAG_PITCH = 64


def _diamond(x: float, y: float, across: float, down: float) -> str:
    return f"M{x - across} {y}L{x} {y - down}L{x + across} {y}L{x} {y + down}Z"


def _petals(count: int, reach: float) -> str:
    def point(radius: float, degrees: float) -> str:
        at = pygame.Vector2(radius, 0).rotate(degrees) + (30, 31)
        return f"{at.x:.1f} {at.y:.1f}"

    spread = 170 / count
    return "".join(
        f"M{point(4.5, a)}Q{point(reach * 0.8, a - spread)} {point(reach, a)}"
        f"Q{point(reach * 0.8, a + spread)} {point(4.5, a)}Z"
        for a in (360 * i / count - 90 for i in range(count))
    )


@cached
def _flag(width: int, colour: Colour, petals: int, angle: float) -> pygame.Surface:
    outline = "M0 0H60V58" + "a5 6 0 0 1 -10 0" * 6 + "Z"
    holes = "".join(_diamond(x, y, 3, 2.6) for x in range(10, 51, 10) for y in (9, 53))
    holes += "".join(_diamond(x, y, 2, 4) for x in (7, 53) for y in (20, 31, 42))
    holes += _petals(petals, 17) + _diamond(30, 31, 2, 2)
    path = f'<path d="{outline}{holes}" fill="{colour}" fill-rule="evenodd"/>'
    turned = f'<g transform="translate(40 40) rotate({angle}) translate(-30 -33)">{path}</g>'
    return shapes.from_elements(turned, (width, width), (80, 80))


def draw_garland(canvas: Canvas, start: Point, width: float, sag: float) -> None:
    """Draw a string of flags from `start` to the right, hanging `sag` lower in the middle."""
    count = max(2, round(width / _FLAG_PITCH))
    for i in range(count):
        along = 2 * (i + 0.5) / count - 1
        angle = round(math.degrees(math.atan(-4 * sag * along / width)))
        flag = _flag(canvas.px(80 * width / count / _FLAG_PITCH), FESTIVE[i % len(FESTIVE)], (8, 6, 10)[i % 3], angle)
        canvas.put(flag, (start[0] + width * (i + 0.5) / count, start[1] + sag * (1 - along**2) + _FLAG_HEIGHT / 2))
