"""One card on the screen, and how it gets to where it belongs."""

import math
from dataclasses import dataclass

from pygame import Vector2

from game.core.cards import Card
from scenes.cards.card_pictures import draw_card
from scenes.cards.poses import Pose
from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.theme import CardStyle, Colour
from scenes.engine.tweens import Tween, ease_in_out, rise_and_fall, spring

MOST_TILT = 16


@dataclass(slots=True)
class Flight:
    """Describes a card's movement from `start` to its home."""

    start: Pose
    tween: Tween
    is_above_piles: bool = False
    """It passes over the other piles."""
    is_unseen: bool = False
    """It travels inside a packet of cards, so it is not drawn until it has arrived."""
    is_by_player: bool = False
    """The card is only being handled or jolted, so no clock and no bot waits for it."""
    detour: tuple[float, float] = (0, 0)
    """How far from the straight line it is halfway."""
    twist: float = 0.0
    bounce: float = 0.0


class CardSprite:
    """Shows one card. `face` and `home` change at once, and what is drawn catches up with them."""

    def __init__(self, face: Card | None, home: Pose) -> None:
        self.face = self._old_face = face
        self.home = home
        self.flight: Flight | None = None
        self.held: Pose | None = None
        self._flip: Tween | None = None
        self._lift = self._old_lift = 0.0
        self._lifting: Tween | None = None
        self._drift = Vector2()

    @property
    def is_travelling(self) -> bool:
        """Whether the card is still showing something that happened in the game."""
        return bool((self.flight and not self.flight.is_by_player) or self._flip)

    @property
    def is_above_piles(self) -> bool:
        return bool(self.flight and self.flight.is_above_piles)

    @property
    def pose(self) -> Pose:
        if self.held:
            return self.held
        pose = self.home
        if flight := self.flight:
            t = flight.tween.progress
            start = flight.start
            way = spring(t, flight.bounce)
            swing = rise_and_fall(t)
            pose = Pose(
                start.x + (pose.x - start.x) * way + flight.detour[0] * swing + self._drift.x * (1 - t),
                start.y + (pose.y - start.y) * way + flight.detour[1] * swing + self._drift.y * (1 - t),
                start.height + (pose.height - start.height) * min(1, way),
                start.angle + (pose.angle - start.angle) * way + flight.twist * swing,
                start.strip if start.height > pose.height else pose.strip,
            )
        if self._lift or self._lifting:
            pose = pose._replace(y=pose.y - self._height_above_table())
        return pose

    def _height_above_table(self) -> float:
        way = spring(self._lifting.progress, 2.2) if self._lifting else 1
        return self._old_lift + (self._lift - self._old_lift) * way

    def travel(self, home: Pose, flight: Flight) -> None:
        self.home = home
        self.flight = flight
        self.held = None
        self._lift = 0.0
        self._lifting = None
        self._drift = Vector2()

    def make_way(self, home: Pose, is_by_player: bool = False) -> None:
        """Move to a new place in the same pile, without a jump if the card is already on its way."""
        before = self.pose
        self.home = home
        if self.flight and self.flight.is_above_piles and (t := self.flight.tween.progress) < 0.8:
            self._drift += (before.centre - self.pose.centre) / (1 - t)
        elif not self.held:
            self._drift = Vector2()
            start = before._replace(y=before.y + self._height_above_table())
            self.flight = Flight(start, Tween(timing.SHIFT), is_by_player=is_by_player)

    def turn(self, face: Card | None, tween: Tween) -> None:
        if face != self.face:
            self._old_face = self.face
            self.face = face
            self._flip = tween

    def lift(self, height: float) -> bool:
        if height == self._lift:
            return False
        self._old_lift = self._height_above_table()
        self._lift = height
        self._lifting = Tween(timing.LIFT)
        return True

    def hop(self, height: float, delay: float) -> None:
        """Jump on the spot, unless the card is already moving. Nothing waits for it to come down."""
        if not (self.flight or self.held):
            self.flight = Flight(self.home, Tween(timing.JOLT, delay), is_by_player=True, detour=(0, -height))

    def hold(self, at: Vector2, height: float, tilts: bool) -> None:
        """Put the card under the player's pointer, leaning the way that it is pulled."""
        angle = max(-MOST_TILT, min(MOST_TILT, self.pose.angle + 0.22 * (at.x - self.pose.x))) if tilts else 0
        self.held = Pose(at.x, at.y, height, angle, self.home.strip)
        self.flight = None

    def settle(self, home: Pose) -> None:
        self.home = home
        self.flight = self.held = self._flip = self._lifting = None

    def update(self, dt: float) -> bool:
        """Advance the card's animations, and say whether it is still moving."""
        if self.flight and self.flight.tween.completes(dt):
            self.flight = None
        if self._flip and self._flip.completes(dt):
            self._flip = None
        if self._lifting and self._lifting.completes(dt):
            self._lifting = None
        if self.held:
            self.held = self.held._replace(angle=self.held.angle * math.exp(-dt / timing.LIFT))
        return bool(self.flight or self._flip or self._lifting or self.held)

    def draw(self, canvas: Canvas, card_style: CardStyle, outline: Colour) -> None:
        face = self.face
        width = 1.0
        art_height = 0.0
        if self._flip:
            t = ease_in_out(self._flip.progress)
            face = self._old_face if t < 0.5 else face
            width = abs(math.cos(math.pi * t))
        if self.flight:
            if self.flight.is_unseen:
                return
            art_height = max(self.flight.start.height, self.home.height)
        elif self.held:
            art_height = self.home.height
        draw_card(canvas, face, self.pose, card_style, outline if face else "", art_height, width)
