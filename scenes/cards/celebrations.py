"""Marks a good move with sound, light and words, in proportion to the deed, and counts a chain as it builds."""

from collections.abc import Callable

from pygame import Surface, Vector2

from game.core.events import Place
from game.core.phrases import Phrase, phrase
from scenes.cards.cues import Celebration, Emblem
from scenes.cards.layout import GameLayout
from scenes.cards.piles import Piles
from scenes.cards.sprites import CardSprite
from scenes.engine import shapes, timing
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.effects import Caption, Effect, Effects, Glow, Ripple, halo, lettering, put_zoomed
from scenes.engine.particles import CONFETTI, EMBERS, SPARKS, Emitter
from scenes.engine.pictures import cached
from scenes.engine.theme import ALARM, COBALT, EMBER, MARIGOLD, PAPER, ROSA, WIDTH, WOOD, Colour
from scenes.engine.tweens import ease_out, spring
from scenes.ui.context import AppContext

COUNTED_CHAIN = 3
"""A chain is counted on the table from this many cards."""
LONG_CHAINS = (5, 8, 12)
"""At each of these lengths a chain changes colour, and has a grander end."""

_HEAT = (PAPER, MARIGOLD, "#FF8A3C", "#FF6FA5")
_COINS = Emitter("coin", (MARIGOLD,), 28, (520, 900), (0.9, 1.3), spread=110, gravity=1500, drag=0.8, spin=1.6)
_TRAIL = Emitter("star", (MARIGOLD, PAPER), 22, (10, 70), (0.25, 0.5))
_DISC = f'<circle cx="24" cy="24" r="21.5" stroke="{PAPER}" stroke-width="3" fill="{{}}"/>'
_EMBLEMS: dict[Emblem, str] = {
    "barrier": _DISC.format(ALARM) + f'<rect x="10" y="20" width="28" height="8" rx="2" fill="{PAPER}"/>',
    "weight": _DISC.format(EMBER)
    + f'<circle cx="24" cy="15" r="4" fill="none" stroke="{WOOD}" stroke-width="2.6"/>'
    + f'<path d="M16 19H32L36 35H12Z" fill="{WOOD}"/>',
    "crown": _DISC.format(COBALT) + f'<path d="M12 33L9 16L18 23L24 11L30 23L39 16L36 33Z" fill="{MARIGOLD}"/>',
    "lasso": _DISC.format(ROSA)
    + f'<g fill="none" stroke-linecap="round" stroke-linejoin="round"><path d="M18 13H30L22 35" stroke="{PAPER}" '
    f'stroke-width="5"/><path d="M34 28C8 35 4 22 19 21M31 21C42 22 38 27 34 28Q37 33 32 38" stroke="{MARIGOLD}" '
    'stroke-width="2.6"/></g>',
}


def _heat(chain: int) -> int:
    return sum(chain >= length for length in LONG_CHAINS)


@cached
def _emblem(emblem: Emblem, side: int) -> Surface:
    return shapes.from_elements(_EMBLEMS[emblem], (side, side), (48, 48))


@cached
def _rosette(side: int, colour: Colour, points: int) -> Surface:
    corners = (Vector2(0, -47 if i % 2 == 0 else -37).rotate(180 * i / points) + (50, 50) for i in range(2 * points))
    outline = " ".join(f"{corner.x:.1f},{corner.y:.1f}" for corner in corners)
    body = f'<polygon points="{outline}" fill="{colour}" stroke="{WOOD}" stroke-width="3" stroke-linejoin="round"/>'
    return shapes.from_elements(body + f'<circle cx="50" cy="50" r="31" fill="{WOOD}"/>', (side, side), (100, 100))


class _Badge(Effect):
    """Stamps an emblem down on a card."""

    def __init__(self, at: Vector2, emblem: Emblem, side: float, is_calm: bool) -> None:
        super().__init__(timing.FLOAT)
        self._at = at
        self._emblem = emblem
        self._side = side
        self._is_calm = is_calm

    def draw(self, canvas: Canvas) -> None:
        t = self.tween.progress
        left = 0 if self._is_calm else 1 - spring(min(1, 5 * t), 2)
        picture = _emblem(self._emblem, canvas.px(self._side))
        put_zoomed(canvas, picture, self._at, 1 + 1.2 * left, -30 * left, min(12 * t, 5 - 5 * t))


class ChainCounter(Effect):
    """Shows how long a chain is, on a rosette that swells with every card."""

    key = "chain"

    def __init__(self, at: Vector2, count: int, is_calm: bool) -> None:
        super().__init__(timing.CHAIN_COUNT)
        self.count = count
        self._at = at
        self._is_calm = is_calm

    def draw(self, canvas: Canvas) -> None:
        heat = _heat(self.count)
        side = 54 + 6 * min(self.count, 14)
        alpha = 6 * (1 - self.tween.progress)
        kick = 0 if self._is_calm else 1 - ease_out(min(1, self.tween.elapsed / timing.SWELL))
        if heat and not self._is_calm:
            canvas.put(halo(canvas.px(120 + 44 * heat), _HEAT[heat]), self._at, alpha=min(alpha, 0.7))
        rosette = _rosette(canvas.px(side), _HEAT[heat], 10 + 2 * heat)
        put_zoomed(canvas, rosette, self._at, 1 + 0.3 * kick, -40 * kick, alpha)
        figure = lettering(str(self.count), canvas.px(side * 0.44), _HEAT[heat])
        put_zoomed(canvas, figure, self._at, 1 + 0.7 * kick, 12 * kick * (-1) ** self.count, alpha)


class Celebrations:
    """Turns a table's celebrations into effects and sounds. None of them holds up play."""

    def __init__(
        self, context: AppContext, layout: GameLayout, piles: Piles, effects: Effects, say: Callable[[Phrase], str]
    ) -> None:
        self._context = context
        self._layout = layout
        self._piles = piles
        self._effects = effects
        self._particles = effects.particles
        self._say = say

    @property
    def _is_calm(self) -> bool:
        return self._context.settings.reduced_motion

    @property
    def _counter_spot(self) -> Vector2:
        return Vector2(self._layout.slot(self._layout.countdown_slot).box.center)

    def sound(self, name: str, place: Place | None, step: int = 1) -> None:
        self._context.audio.play(name, 2 * self._layout.spot(place).x / WIDTH - 1 if place else 0, step)

    def show(self, celebration: Celebration) -> None:
        place, sound, caption, colours, size, emblem, coins, step = celebration
        spot = self._layout.spot(place)
        at = spot.centre
        if sound:
            self.sound(sound, place, step)
        if size and not self._is_calm:
            sparks = SPARKS._replace(colours=colours, speed=(120, 240 + 110 * size))
            self._particles.burst(sparks, at, 8 * size * size)
            self._particles.burst(_COINS, at, coins)
            for ring in range(size - 1):
                self._effects.add(Ripple(at, 70 + 25 * size + 30 * ring, colours[0], 0.08 * ring))
            if size > 2:
                self._effects.add(Glow(at, 40 * size, colours[0], 0.5))
            if size > 1:
                self._piles.jolt(at, 4 * size - 3, 130 * size)
        if emblem:
            side = min(40 + 12 * size, spot.height * 0.6)
            self._effects.add(_Badge(at - (0, spot.height * 0.08), emblem, side, self._is_calm))
            at = at + (0, side / 2 + 30)
        self._effects.remove((Caption, *at))
        if caption:
            self._effects.add(Caption(at, self._say(caption), 16 + 5 * size, is_calm=self._is_calm))

    def trail(self, card: CardSprite, chain: int, seconds: float) -> None:
        """Have a card of a long chain leave stars behind it as it flies."""
        if (heat := _heat(chain)) and not self._is_calm:
            trail = _TRAIL._replace(colours=(_HEAT[heat], PAPER))
            self._particles.pour(trail, lambda: card.pose.centre, 90 * heat, seconds)

    def extend_chain(self, place: Place, chain: int) -> None:
        """Mark the landing of a chain's latest card, a little more than the one before."""
        self.sound("run", place, chain)
        if chain < COUNTED_CHAIN:
            return
        self._effects.add(ChainCounter(self._counter_spot, chain, self._is_calm))
        if self._is_calm:
            return
        at = self._layout.spot(place).centre
        heat = _heat(chain)
        strength = min(chain, 16)
        sparks = SPARKS._replace(colours=(_HEAT[heat], PAPER), size=18 + 4 * heat, speed=(180, 300 + 170 * heat))
        self._particles.burst(sparks, at, 5 * strength - 10)
        self._effects.add(Ripple(at, 50 + 8 * strength, _HEAT[heat]))
        if heat:
            self._piles.jolt(at, strength - 2, 45 * strength)
        if heat > 1:
            self._particles.pour(EMBERS, rect_at(self._counter_spot - (0, 30), 100, 50), 6 * strength, timing.BURST)

    def end_chain(self, chain: int) -> None:
        """Close a turn's chain, with a flourish if it was long."""
        self._effects.remove(ChainCounter.key)
        if not (heat := _heat(chain)):
            return
        at = self._counter_spot
        self._context.audio.play("chain_end", 0, heat)
        words = self._say(phrase("moment.chain", count=chain))
        self._effects.add(Caption(at, words, 16 + 10 * heat, _HEAT[heat], self._is_calm))
        if self._is_calm:
            return
        self._effects.add(Ripple(at, 70 + 40 * heat, _HEAT[heat]))
        self._particles.burst(SPARKS, at, 24 * heat)
        if heat > 1:
            self._particles.burst(CONFETTI._replace(life=(0.8, 1.5)), at, 8 * heat**3)
