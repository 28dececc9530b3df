"""Decorations: sparks, rising words, confetti, a cross-fade, and a string of cut-paper flags."""

import math
from dataclasses import dataclass, field
from random import Random

import pygame
from pygame import FRect, Surface, Vector2

from scenes.engine import shapes, timing
from scenes.engine.canvas import Canvas, Point
from scenes.engine.pictures import cached
from scenes.engine.theme import FESTIVE, GAP, MARIGOLD, SUBHEADING, WOOD, Colour
from scenes.engine.tweens import Tween, ease_in_out, ease_out


@dataclass
class Sparks:
    """Throws a ring of coloured dots out from a point."""

    at: Vector2
    colours: tuple[Colour, ...]
    tween: Tween = field(default_factory=lambda: Tween(timing.BURST))

    def draw(self, canvas: Canvas) -> None:
        t = self.tween.progress
        rng = Random(1)
        for i in range(18):
            flung = Vector2(45 + rng.uniform(25, 85) * ease_out(t), 0).rotate(i * 20 + rng.uniform(-8, 8))
            side = round(rng.uniform(7, 13) * (1 - t * t))
            if side > 1:
                canvas.dot(self.at + flung + (0, 26 * t * t), side, self.colours[i % len(self.colours)])


@dataclass
class Caption:
    """Shows a few words that rise and fade."""

    at: Vector2
    words: str
    rise: float
    tween: Tween = field(default_factory=lambda: Tween(timing.FLOAT))

    def draw(self, canvas: Canvas) -> None:
        t = self.tween.progress
        alpha = min(1, 10 * t, 4 * (1 - t))
        tag = FRect(0, 0, canvas.width_of(self.words, SUBHEADING) + 2.5 * GAP, 36)
        tag = tag.move_to(center=self.at - (0, self.rise * ease_out(t))).clamp(canvas.bounds.inflate(-48, -48))
        canvas.box(tag, MARIGOLD, 18, alpha=alpha)
        canvas.text(self.words, tag.center, SUBHEADING, WOOD, alpha=alpha)


@dataclass
class Confetti:
    """Drops scraps of coloured paper down the whole window."""

    pieces: int = 110
    tween: Tween = field(default_factory=lambda: Tween(timing.CONFETTI))

    def draw(self, canvas: Canvas) -> None:
        bounds = canvas.bounds
        rng = Random(2)
        for i in range(self.pieces):
            start = rng.uniform(0, 0.45)
            length = rng.uniform(0.4, 0.55)
            x = rng.random()
            phase = i * 1.7
            fall = (self.tween.progress - start) / length
            if 0 < fall < 1:
                flutter = phase + 16 * fall
                width = canvas.px(4 + round(7 * abs(math.cos(flutter))))
                height = canvas.px(6 + 2 * round(4 * abs(math.sin(phase))))
                at = bounds.left + bounds.w * x + 26 * math.sin(flutter / 2), bounds.top - 10 + (bounds.h + 20) * fall
                canvas.put(shapes.flat((width, height), FESTIVE[i % len(FESTIVE)]), at)


@dataclass
class Dissolve:
    """Fades out a picture of the whole window."""

    picture: Surface
    tween: Tween = field(default_factory=lambda: Tween(timing.SWEEP))

    def draw(self, canvas: Canvas) -> None:
        canvas.put(self.picture, canvas.bounds.topleft, "topleft", 1 - ease_in_out(self.tween.progress))


Effect = Sparks | Caption | Confetti | Dissolve


class Effects:
    """Runs and draws effects until each has finished."""

    def __init__(self) -> None:
        self._running: list[Effect] = []

    def add(self, effect: Effect) -> None:
        if isinstance(effect, Caption):
            self._running = [old for old in self._running if not (isinstance(old, Caption) and old.at == effect.at)]
        self._running.append(effect)

    def clear(self) -> None:
        self._running.clear()

    def update(self, dt: float) -> bool:
        was_running = bool(self._running)
        self._running = [e for e in self._running if e.tween.advance(dt) and not e.tween.is_done]
        return was_running

    def draw(self, canvas: Canvas) -> None:
        for effect in self._running:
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
