"""How the family blink and watch the play."""

from collections.abc import Iterable
from itertools import cycle

from game.core.events import Event, Moved
from scenes.cards.layout import GameLayout
from scenes.engine import timing
from scenes.engine.tweens import Tween

_STRAIGHT_AHEAD = 90
"""A card that lands within this distance to either side is watched without turning the eyes."""


class Eyes:
    """Turns the family's eyes to each card that is played, and has them blink in turn. It knows no card's face."""

    def __init__(self, layout: GameLayout) -> None:
        self._layout = layout
        self._watched: float | None = None
        self._watching = Tween(timing.WATCH)
        self._gaps = cycle(timing.BLINK_GAPS)
        self._blink = Tween(timing.BLINK, next(self._gaps))
        self._blinks = 0

    def follow(self, event: Event) -> None:
        if isinstance(event, Moved) and event.target.pile not in ("hand", "stock"):
            self._watched = self._layout.spot(event.target).x
            self._watching.elapsed = 0

    def update(self, dt: float) -> None:
        if self._watching.completes(dt):
            self._watched = None
        if self._blink.completes(dt):
            self._blink = Tween(timing.BLINK, next(self._gaps))
            self._blinks += 1

    def looks(self, seats: Iterable[int]) -> dict[int, str]:
        """Return the expression of each of these seats that is not simply looking ahead."""
        seats = list(seats)
        looks: dict[int, str] = {}
        if self._watched is not None:
            for seat in seats:
                aside = self._watched - self._layout.slot("name", seat).box.left
                looks[seat] = "down" if abs(aside) < _STRAIGHT_AHEAD else "left" if aside < 0 else "right"
        if seats and self._blink.progress:
            looks[seats[self._blinks % len(seats)]] = "blink"
        return looks
