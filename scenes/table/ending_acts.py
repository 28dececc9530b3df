"""The spectacles from which a win's ending is put together: cards in flight, a piñata and fireworks."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from random import Random

import pygame
from pygame import FRect, Surface, Vector2

from game.core.cards import Card
from scenes.cards.card_pictures import card_picture
from scenes.cards.poses import Pose
from scenes.engine import shapes
from scenes.engine.canvas import Canvas, Point
from scenes.engine.effects import Effect, Effects, Glow, Ripple, put_zoomed
from scenes.engine.particles import CONFETTI, FALLING_CONFETTI, Emitter
from scenes.engine.pictures import cached
from scenes.engine.theme import FESTIVE, MARIGOLD, PAPER, ROSA, SAND, WIDTH, WOOD, CardStyle
from scenes.engine.tweens import ease_in_out, spring
from scenes.ui.context import AppContext

Script = Iterator[float]
"""Does something, yields the seconds to wait, and goes on."""

_STEP = 1 / 60
_BRIGHT = ("#FFC845", "#FF5C9E", "#5CB0FF", "#5CE8A0", "#FF7A3C", "#C08CFF")
_SWEETS = Emitter("sweet", _BRIGHT, 46, (200, 950), (1.6, 2.6), gravity=900, drag=1.1, spin=1.2)
_STARS = Emitter("light", (), 34, (40, 520), (1.1, 1.8), gravity=110, drag=2.3)
_GLITTER = Emitter("star", (PAPER, MARIGOLD), 15, (20, 480), (1.2, 2.2), gravity=150, drag=2.6, spin=1, sway=4)
_EXHAUST = Emitter("light", (MARIGOLD,), 20, (5, 45), (0.25, 0.6), gravity=120)


@dataclass
class Show:
    """Holds what the acts of one ending share."""

    context: AppContext
    scenery: Surface
    """A picture of the table as the game left it, on which acts may paint."""
    cards: Sequence[tuple[Card, Pose]]
    """Cards that everyone has seen, each as it lay."""
    card_style: CardStyle
    effects: Effects
    random: Random

    @property
    def bounds(self) -> FRect:
        return self.context.canvas.bounds

    def sound(self, name: str, x: float = WIDTH / 2) -> None:
        self.context.audio.play(name, 2 * x / WIDTH - 1)

    def picture(self, card: Card, pose: Pose, number: int) -> Surface:
        """Return a card with a coloured edge, which makes a ribbon of its trail."""
        return card_picture(self.context.canvas, card, pose, self.card_style, _BRIGHT[number % len(_BRIGHT)])

    def stamp(self, picture: Surface, at: Point) -> None:
        """Leave a picture on the scenery for good."""
        self.scenery.blit(picture, picture.get_rect(center=self.context.canvas.to_pixels(at)))


def nightfall(show: Show) -> Script:
    """Darken the scenery, so that lights show against it."""
    shade = Surface(show.scenery.size, 0, show.scenery)
    shade.fill("#ECECF4")  # Blitting this is several times quicker than a blended fill.
    for _ in range(17):
        show.scenery.blit(shade, special_flags=pygame.BLEND_RGB_MULT)
        yield 2 * _STEP


def rain(show: Show, pieces: int, seconds: float) -> Script:
    """Let confetti fall from above the window."""
    show.effects.particles.pour(FALLING_CONFETTI, show.bounds.move(0, -20).move_to(h=0), pieces / seconds, seconds)
    yield 0


def cannons(show: Show, pieces: int) -> Script:
    """Fire confetti from the two lower corners."""
    show.sound("whoosh")
    for corner, direction in ((show.bounds.bottomleft, -56), (show.bounds.bottomright, -124)):
        jet = CONFETTI._replace(direction=direction, spread=34, speed=(500, 2300), life=(2, 3.2), size=20)
        show.effects.particles.pour(jet, corner, pieces / 2 / 0.25, 0.25)
    yield 0


def bouncing_cards(show: Show, count: int) -> Script:
    """Send cards leaping off the table one after another, to bounce along its edge and leave their trails."""
    cards = cycle(show.cards)
    flying: list[tuple[Surface, Vector2, Vector2, float]] = []
    between = show.random.uniform
    step = last_bounce = 0
    while count or flying:
        if count and step % 11 == 0:
            count -= 1
            card, pose = next(cards)
            velocity = Vector2(between(230, 520) * (-1) ** count, -between(350, 1050))
            flying.append(
                (show.picture(card, pose, count), pose.centre, velocity, show.bounds.bottom - pose.height / 2)
            )
        for picture, at, velocity, floor in flying:
            velocity.y += 1900 * _STEP
            at += velocity * _STEP
            if at.y > floor and velocity.y > 0:
                at.y = floor
                velocity.y *= -0.8
                if step - last_bounce > 5:
                    last_bounce = step
                    show.sound("bounce", at.x)
            show.stamp(picture, at)
        flying = [each for each in flying if show.bounds.left - 80 < each[1].x < show.bounds.right + 80]
        step += 1
        yield _STEP


def spiralling_cards(show: Show, arms: int, seconds: float) -> Script:
    """Wind cards out from the middle in arms, until their trails cover the table."""
    middle = Vector2(show.bounds.center)
    reach = middle.distance_to(show.bounds.topleft) + 60
    pictures: list[Surface] = []
    for card, pose in (list(show.cards) * arms)[:arms]:
        pictures.append(show.picture(card, pose, len(pictures)))
        yield _STEP
    steps = round(seconds / _STEP)
    for step in range(steps):
        if step % 45 == 0:
            show.sound("whoosh")
        share = step / steps
        for arm, picture in enumerate(pictures):
            angle = 360 * arm / arms + 230 * share**0.7
            show.stamp(picture, middle + Vector2(reach * (0.06 + 0.94 * share), 0).rotate(angle))
        yield _STEP


def _ring(turn: float) -> Vector2:
    return Vector2(1, 0).rotate_rad(turn)


def _heart(turn: float) -> Vector2:
    height = 13 * math.cos(turn) - 5 * math.cos(2 * turn) - 2 * math.cos(3 * turn) - math.cos(4 * turn)
    return Vector2(16 * math.sin(turn) ** 3, -height) / 16


def _flower(turn: float) -> Vector2:
    return _ring(turn) * (0.45 + 0.6 * abs(math.cos(3 * turn)))


def _diamond(turn: float) -> Vector2:
    return _ring(turn) * 1.15 / (1.35 * abs(math.cos(turn)) + abs(math.sin(turn)))


def rocket(show: Show, target: Vector2, figure: Callable[[float], Vector2], colour: str) -> Script:
    """Send up a rocket, and burst it into a figure."""
    particles = show.effects.particles
    start = Vector2(target.x + show.random.uniform(-90, 90), show.bounds.bottom)
    show.sound("whoosh", start.x)
    for step in range(1, 33):
        particles.burst(_EXHAUST, start.lerp(target, 1 - (1 - step / 32) ** 2), 3)
        yield _STEP
    show.sound("firework", target.x)
    between = show.random.uniform
    speed = between(420, 540)
    outline = [figure(math.tau * i / 56) * speed for i in range(56)]
    stars = _STARS._replace(colours=(colour,))
    show.effects.add(Glow(target, 150, colour, 0.35))
    particles.burst(_GLITTER, target, 36)
    # Slower and smaller stars behind each one read as its tail.
    for share, size in ((1, 36), (0.9, 26), (0.8, 18), (0.45, 26)):
        particles.throw(
            stars._replace(size=size), target, [velocity * share * between(0.95, 1.05) for velocity in outline]
        )


def rockets(show: Show, count: int) -> Iterator[Script]:
    """Yield rockets of every figure and colour, which burst on either side of the middle in turn."""
    figures = cycle((_ring, _heart, _flower, _ring, _diamond))
    between = show.random.uniform
    for number, colour in zip(range(count), cycle(_BRIGHT)):
        across = (-1) ** number * (0.33, 0.2, 0.08)[number % 3] + between(-0.03, 0.03)
        target = Vector2(show.bounds.centerx + across * show.bounds.w, between(130, 190 + 600 * abs(across)))
        yield rocket(show, target, next(figures), colour)


@cached
def _pinata(side: int, cracks: int) -> Surface:
    """Return a picture of a star piñata, whose seven points end in tassels."""
    body = ""
    for point in range(7):
        colour, band = _BRIGHT[point % 6], _BRIGHT[(point + 2) % 6]
        tassel = "".join(
            f'<path d="M0 -76q{x * 0.3} -9 {x} -{20 - abs(x) / 2}" fill="none" stroke="{FESTIVE[(point + i) % 6]}" '
            'stroke-width="3" stroke-linecap="round"/>'
            for i, x in enumerate((-12, -6, 0, 6, 12))
        )
        body += (
            f'<g transform="rotate({(point + 0.5) * 360 / 7})">{tassel}'
            f'<path d="M-16 -32L0 -80L16 -32Z" fill="{colour}"/>'
            f'<path d="M-11.3 -46H11.3L9 -53H-9ZM-6 -62H6L4.3 -67H-4.3Z" fill="{band}"/>'
            f'<path d="M0 -80L16 -32H5Z" fill="{WOOD}" opacity=".18"/></g>'
        )
    for radius, colour in ((37, ROSA), (29, MARIGOLD), (21, "#49B67F"), (13, PAPER), (5, ROSA)):
        frills = (Vector2(radius, 0).rotate(360 * i / (radius // 2 + 4)) for i in range(radius // 2 + 4))
        discs = "".join(f'<circle cx="{at.x:.1f}" cy="{at.y:.1f}" r="5.6"/>' for at in frills)
        body += f'<g fill="{WOOD}" opacity=".25" transform="translate(0 1.6)">{discs}</g>'
        body += f'<g fill="{colour}">{discs}<circle r="{radius}"/></g>'
    for path in ("M40 -8L24 -2L19 -13L6 -4", "M-40 10L-22 2L-15 15L-4 3L6 -4L3 20L12 36")[:cracks]:
        body += f'<path d="{path}" fill="none" stroke="{WOOD}" stroke-width="3.4" stroke-linejoin="round"/>'
    return shapes.from_elements(f'<g transform="translate(100 100)">{body}</g>', (side, side), (200, 200))


@cached
def _stick(length: int) -> Surface:
    """Return a picture of a striped stick, upright."""
    stripes = "".join(f'<path d="M1 {y}l10 -7v10l-10 7Z" fill="{ROSA}"/>' for y in range(16, 180, 22))
    body = f'<rect x="1" width="10" height="200" rx="5" fill="{PAPER}"/>{stripes}'
    return shapes.from_elements(body, (max(1, length * 12 // 200), length), (12, 200))


class _Pinata(Effect):
    """Draws a piñata that drops in on its rope and swings, and the stick that hits it."""

    def __init__(self, top: float) -> None:
        super().__init__(math.inf)
        self._pivot = Vector2(WIDTH / 2, top - 160)
        self._swing = self._hit_at = 0.0
        self.cracks = 0
        self.side = 0
        """The side that the stick comes from, as -1 or 1."""
        self._swung_at = 0.0

    @property
    def _angle(self) -> float:
        since = self.tween.elapsed - self._hit_at
        return self._swing * math.exp(-1.8 * since) * math.sin(math.tau * since / 0.8)

    @property
    def centre(self) -> Vector2:
        rope = (250 - self._pivot.y) * spring(min(1, self.tween.elapsed / 0.6), 1.6)
        return self._pivot + Vector2(0, rope).rotate(self._angle)

    def swing_at(self, side: int) -> None:
        self.side = side
        self._swung_at = self.tween.elapsed

    def hit(self) -> None:
        self.cracks += 1
        self._swing = self.side * (14 + 8 * self.cracks)
        self._hit_at = self.tween.elapsed

    def draw(self, canvas: Canvas) -> None:
        centre = self.centre
        for knot in range(int(self._pivot.distance_to(centre) / 4)):
            canvas.dot(self._pivot.move_towards(centre, 4 * knot), 6, SAND)
        put_zoomed(canvas, _pinata(canvas.px(370), self.cracks), centre, 1, 3 * round(self._angle / 2))
        if self.side and (t := (self.tween.elapsed - self._swung_at) / 0.5) < 1:
            lean = self.side * (55 - 100 * ease_in_out(1 - abs(2 * t - 1)) ** 2)
            middle = Vector2(WIDTH / 2 + self.side * 270, 470) + Vector2(0, -160).rotate(lean)
            put_zoomed(canvas, _stick(canvas.px(320)), middle, 1, 5 * round(lean / 5), 4 * min(t, 1 - t) * 2)


def pinata(show: Show) -> Script:
    """Lower a piñata, hit it twice, and burst it with the third blow."""
    particles = show.effects.particles
    star = _Pinata(show.bounds.top)
    show.effects.add(star)
    yield 0.55
    for side in (1, -1, 1):
        star.swing_at(side)
        show.sound("whoosh", WIDTH / 2 + 300 * side)
        yield 0.25
        if star.cracks < 2:
            star.hit()
            show.sound("pinata_hit")
            particles.burst(CONFETTI, star.centre, 40 * star.cracks)
            particles.burst(_SWEETS, star.centre, 4 * star.cracks)
            yield 0.55
    show.sound("pinata_burst")
    at = star.centre
    star.tween.duration = star.tween.elapsed
    show.effects.add(Glow(at, 220, MARIGOLD, 0.5))
    show.effects.add(Ripple(at, 260, PAPER))
    particles.burst(CONFETTI._replace(speed=(100, 2000), life=(2, 3.2), size=21), at, 600)
    particles.burst(_SWEETS, at, 110)
    particles.pour(_SWEETS._replace(speed=(200, 750), spread=130), at, 90, 0.9)
