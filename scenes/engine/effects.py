"""Short decorative animations: sparks, rising words, confetti and a cross-fade."""

import math
from dataclasses import dataclass, field
from random import Random

from pygame import FRect, Surface, Vector2

from scenes.engine import shapes, timing
from scenes.engine.canvas import Canvas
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
        t = self.tween.progress
        for i in range(self.pieces):
            start = rng.uniform(0, 0.45)
            length = rng.uniform(0.4, 0.55)
            x = rng.random()
            phase = i * 1.7
            fall = (t - start) / length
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
