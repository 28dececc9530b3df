"""A sprite for every card on the table, pile for pile and card for card."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise

from pygame import Vector2

from game.core.cards import Card
from game.core.events import STOCK, Event, Moved, Place
from game.core.visible_state import VisibleState
from scenes.cards.poses import Pose
from scenes.cards.sprites import CardSprite, Flight
from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.theme import CardStyle, Colour
from scenes.engine.tweens import Tween

Arrange = Callable[[Place, Sequence[Card | None]], list[Pose]]

PACKET = 5
"""When many cards move together, only this many are drawn on the way."""


class Piles:
    """Keeps each pile's sprites in step with the visible state, and moves and draws them."""

    def __init__(self, visible: VisibleState, arrange: Arrange) -> None:
        self.visible = visible
        self._arrange = arrange
        self.reduced_motion = False
        """With reduced motion, cards go straight and don't bounce."""
        self.sprites: dict[Place, list[CardSprite]] = defaultdict(list)
        self.sprites[STOCK] = [CardSprite(None, pose) for pose in arrange(STOCK, visible.piles[STOCK])]
        self._stacking: dict[Place, list[CardSprite]] = {STOCK: self.sprites[STOCK][:]}
        self._moving: set[CardSprite] = set()
        self.revision = object()
        """This is replaced whenever a pile changes or a card comes to rest, so drawings can be kept until then."""
        self._revisions: dict[Place, object] = defaultdict(object)

    @property
    def is_travelling(self) -> bool:
        return any(sprite.is_travelling for sprite in self._moving)

    def bottom_to_top(self, place: Place) -> list[CardSprite]:
        """Return a pile's sprites in the order that they are drawn, which in a hand is left to right."""
        return self._stacking.get(place, [])

    def follow(self, event: Event, seconds: float = timing.FLIGHT, gap: float = 0.0, flourish: float = 0.0) -> None:
        """Apply an event to the visible state, and send any cards that it moves on their way.

        As `flourish` goes from 0 to 1, they fly higher, turn further and land harder.
        """
        lifted = self.visible.follow(event)
        self.revision = object()
        if not isinstance(event, Moved):
            return
        if event.source == event.target:
            self.show(event.source, self.visible.piles[event.source])
            return
        leaving = [self.sprites[event.source].pop(index) for index in lifted]
        self.sprites[event.target] += leaving
        homes = self._homes(event.target)[-len(leaving) :]
        for i, (sprite, face, home) in enumerate(zip(leaving, event.cards, homes, strict=True)):
            from_top = len(leaving) - 1 - i
            delay = gap * min(from_top, PACKET - 1)
            self._fly(sprite, home, Tween(seconds, delay), is_unseen=from_top >= PACKET, flourish=flourish)
            sprite.turn(face, Tween(seconds * 0.8, delay))
        self.rearrange(event.source)
        self.rearrange(event.target)

    def show(self, place: Place, faces: Sequence[Card | None]) -> None:
        """Turn a pile's cards over where they lie, to show these faces."""
        self.visible.piles[place] = list(faces)
        if place.pile == "hand":  # Sorting it would otherwise send the cards across each other.
            self.sprites[place] = [self._stacking[place][home.layer] for home in self._arrange(place, faces)]
        self._turn_over(place)
        self.rearrange(place)

    def jump_to(self, visible: VisibleState) -> None:
        """Change to another position. Cards that are in the same pile there stay, and the others fly."""
        spare: list[CardSprite] = []
        staying: dict[Place, list[CardSprite | None]] = {}
        for place in dict.fromkeys([*self.sprites, *visible.piles]):
            left = self.sprites[place][:]
            staying[place] = [_take(left, face) for face in visible.piles[place]]
            spare += left
        wanted = [(place, i) for place, pile in staying.items() for i, sprite in enumerate(pile) if sprite is None]
        # First the cards that show the same face elsewhere; then any other, from the same pile if there is one.
        for is_exact in (True, False):
            for place, i in wanted:
                face = visible.piles[place][i]
                pile = staying[place]
                if pile[i] is None and is_exact:
                    pile[i] = _take(spare, face) if face else None
                elif pile[i] is None:
                    pile[i] = next((sprite for sprite in spare if sprite in self.sprites[place]), spare[-1])
                    spare.remove(pile[i] or spare[-1])
        self.visible = visible
        for place, pile in staying.items():
            before = set(self.sprites[place])
            self.sprites[place] = list(filter(None, pile))
            for sprite, home in zip(self.sprites[place], self._homes(place), strict=True):
                if sprite not in before:
                    self._fly(sprite, home, Tween(timing.FLIGHT))
            self._turn_over(place)
            self.rearrange(place)

    def riffle(self, place: Place, duration: float, packets: int) -> None:
        """Slide the top few cards out to either side and back: a shuffle."""
        for i, sprite in enumerate([] if self.reduced_motion else self.sprites[place][-packets:]):
            side = (-1) ** i * sprite.home.height
            tween = Tween(duration * 0.55, duration * 0.45 * i / packets)
            sprite.travel(sprite.home, Flight(sprite.pose, tween, detour=(side * 0.42, -3), twist=7 * (-1) ** i))
            self._moving.add(sprite)

    def cut(self, depth: int, duration: float) -> None:
        """Part the stock into two packets, and close it with its top `depth` cards underneath."""
        pack = self.sprites[STOCK]
        pack[:] = pack[-depth:] + pack[:-depth]
        for i, (sprite, home) in enumerate(zip(pack, self._homes(STOCK), strict=True)):
            side = 0 if self.reduced_motion else 1 if i < depth else -1
            detour = (side * home.height * 0.48, side * home.height * 0.1)
            sprite.travel(home, Flight(sprite.pose, Tween(duration), detour=detour))
            self._moving.add(sprite)
        self.rearrange(STOCK)

    def jolt(self, at: Vector2, height: float, reach: float) -> None:
        """Make the top cards of the piles near a point jump, as if the table had been thumped there."""
        for place, stack in self._stacking.items():
            if stack and place.pile != "hand" and (share := stack[-1].home.centre.distance_to(at) / reach) < 1:
                stack[-1].hop(height * (1 - share / 2), share * timing.JOLT / 2)
                self._moving.add(stack[-1])

    def lay_out(self) -> None:
        """Put every card in its place at once, with no animation."""
        for place, sprites in self.sprites.items():
            for sprite, home in zip(sprites, self._homes(place), strict=True):
                sprite.settle(home)
            self.rearrange(place)

    def rearrange(self, place: Place, is_by_player: bool = False) -> None:
        """Slide a pile's cards to where the layout now wants them."""
        sprites = self.sprites[place]
        for sprite, home in zip(sprites, self._homes(place), strict=True):
            if home != sprite.home:
                sprite.make_way(home, is_by_player)
                self._moving.add(sprite)
        self._revisions[place] = self.revision = object()
        self._stacking[place] = sorted(sprites, key=lambda sprite: sprite.home.layer)

    def prefer(self, place: Place, sprite: CardSprite) -> None:
        """Make this sprite the one that leaves, if its pile holds two equal cards."""
        pile = self.sprites[place]
        last = max(i for i, other in enumerate(pile) if other.face == sprite.face)
        pile[pile.index(sprite)], pile[last] = pile[last], sprite

    def lift(self, sprite: CardSprite, height: float) -> None:
        if sprite.lift(height):
            self._moving.add(sprite)

    def hold(self, sprite: CardSprite, at: Vector2, height: float) -> None:
        sprite.hold(at, height, tilts=not self.reduced_motion)
        self._moving.add(sprite)

    def let_go(self, sprite: CardSprite) -> None:
        self._fly(sprite, sprite.home, Tween(timing.FLIGHT), is_by_player=True)

    def nudge(self, sprite: CardSprite, offset: Vector2) -> None:
        """Send a card that far from its place and back, over the other piles. With reduced motion it barely stirs."""
        offset = offset.clamp_magnitude(8) if self.reduced_motion else offset
        flight = Flight(sprite.pose, Tween(timing.SWEEP), True, is_by_player=True, detour=(offset.x, offset.y))
        sprite.travel(sprite.home, flight)
        self._moving.add(sprite)

    def update(self, dt: float) -> bool:
        stopped = {sprite for sprite in self._moving if not sprite.update(dt)}
        if stopped:
            self._moving -= stopped
            self.revision = object()
        return bool(self._moving or stopped)

    def draw(
        self, canvas: Canvas, card_style: CardStyle, outlines: Mapping[CardSprite, Colour], labels: Callable[[], None]
    ) -> None:
        """Draw every card. `labels` draws what goes over the resting cards and under the flying ones."""
        flying: list[list[CardSprite]] = []

        def draw_all(sprites: Iterable[CardSprite]) -> None:
            for sprite in sprites:
                sprite.draw(canvas, card_style, outlines.get(sprite, ""))

        for place, stack in self._stacking.items():
            if self._moving.isdisjoint(stack):
                state = (self._revisions[place], card_style, outlines)
                canvas.section(place, state, partial(draw_all, self._uncovered(stack)))
                continue
            self._revisions[place] = object()
            showing = list(self._uncovered(stack))
            # Whatever lies on a flying card's place must stay above it as it lands.
            lowest = next((i for i, sprite in enumerate(showing) if sprite.is_above_piles), len(showing))
            draw_all(sprite for sprite in showing[:lowest] if not sprite.held)
            flying.append([sprite for sprite in showing[lowest:] if not sprite.held])
        labels()
        # A card that has only just left a pile came from under those that left before it.
        flying.sort(key=lambda cards: min((s.flight.tween.progress for s in cards if s.flight), default=1))
        for cards in flying:
            draw_all(cards)
        draw_all(sprite for sprite in self._moving if sprite.held)

    def _uncovered(self, stack: list[CardSprite]) -> Iterable[CardSprite]:
        """Yield the cards that show, leaving out each that lies or travels exactly under the next."""
        moving = self._moving
        for sprite, above in pairwise(stack):
            if sprite.home != above.home or ((sprite in moving or above in moving) and _move_apart(sprite, above)):
                yield sprite
        yield from stack[-1:]

    def _fly(
        self,
        sprite: CardSprite,
        home: Pose,
        tween: Tween,
        is_unseen: bool = False,
        is_by_player: bool = False,
        flourish: float = 0.0,
    ) -> None:
        start = sprite.pose
        flight = Flight(start, tween, is_above_piles=True, is_unseen=is_unseen, is_by_player=is_by_player)
        if not self.reduced_motion:
            flight.detour = (0, -min(46, 0.12 * start.centre.distance_to(home.centre)) - 70 * flourish)
            flight.twist = max(-9, min(9, (home.x - start.x) / 40)) * (1 + 3 * flourish)
            flight.bounce = 0.7 + flourish
        sprite.travel(home, flight)
        self._moving.add(sprite)

    def _homes(self, place: Place) -> list[Pose]:
        return self._arrange(place, self.visible.piles[place])

    def _turn_over(self, place: Place) -> None:
        for sprite, face in zip(self.sprites[place], self.visible.piles[place], strict=True):
            if sprite.face != face:
                sprite.turn(face, Tween(timing.FLIGHT))
                self._moving.add(sprite)


def _take(sprites: list[CardSprite], face: Card | None) -> CardSprite | None:
    return next((sprites.pop(i) for i, sprite in enumerate(sprites) if sprite.face == face), None)


def _move_apart(sprite: CardSprite, above: CardSprite) -> bool:
    return not (above.flight and sprite.flight) or above.flight != sprite.flight
