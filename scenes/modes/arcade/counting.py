"""Counts each scoring play out, a step at a time. It only follows the run, so it never holds up a move."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Protocol

from game.household.runs import Count, Step
from game.modes.arcade.view import RunView
from scenes.engine import timing
from scenes.engine.tweens import Tween, ease_out

_QUICKENING = 0.9
"""Each step of a play takes this share of the time of the last."""
_ON_FIRE = 1.5
"""A count that has passed the target goes this much faster."""


class Audience(Protocol):
    """Is told of each moment in a count as it comes."""

    def on_step(self, step: Step, number: int) -> None: ...

    def on_fire(self) -> None: ...

    def on_total(self, count: Count) -> None: ...


class Counting:
    """Holds the base, the multiplier and the table's points as far as they have been counted."""

    def __init__(self, run: RunView, audience: Audience) -> None:
        self._run = run
        self._audience = audience
        self._beats: deque[tuple[float, Callable[[], None]]] = deque()
        """Each thing that is still to be shown, with the seconds to wait before it."""
        self.settle()

    @property
    def is_idle(self) -> bool:
        return not self._beats and self._rolling.is_done and self._queued == len(self._run.counts)

    @property
    def points(self) -> int:
        """The table's points as they show, which roll up to each new total."""
        return round(self._rolled_from + (self._counted - self._rolled_from) * ease_out(self._rolling.progress))

    @property
    def heat(self) -> float:
        """How high the flames are, from 0 to 1. They begin with a play that is worth a fifth of the target."""
        if self.is_on_fire:
            return 1 if self._beats else 1 - self._burning_out.progress**4
        share = self.base * self.mult / self._run.target if self._beats else 0
        return min(0.7, share + 0.15) if share >= 0.2 else 0

    def settle(self) -> None:
        """Show the table as it stands, with nothing left to count."""
        run = self._run
        self._beats.clear()
        self._waited = 0.0
        self._queued = len(run.counts)
        self._plays_waiting = 0
        self._counted = self._rolled_from = run.points
        self._rolling = Tween(timing.COUNT_UP, elapsed=timing.COUNT_UP)
        self.base, self.mult = (run.counts[-1].base, run.counts[-1].mult) if run.counts else (0, 0.0)
        self.is_on_fire = run.points >= run.target
        self._burning_out = Tween(timing.BURN_OUT, elapsed=timing.BURN_OUT)

    def update(self, dt: float) -> bool:
        """Let time pass, and say whether there is anything new to draw. Plays that are waiting hurry the count."""
        for count in self._run.counts[self._queued :]:
            self._queue(count)
        has_changed = self._rolling.advance(dt) | self._burning_out.advance(dt)
        self._waited += dt * self._plays_waiting * (_ON_FIRE if self.is_on_fire else 1)
        while self._beats and self._waited >= self._beats[0][0]:
            wait, show = self._beats.popleft()
            self._waited = self._waited - wait if self._beats else 0
            show()
            has_changed = True
        return has_changed

    def _queue(self, count: Count) -> None:
        self._queued += 1
        self._plays_waiting += 1
        for number, step in enumerate(count.steps):
            wait = timing.PLAY_STEP if step.kind == "play" else timing.TREAT_STEP * _QUICKENING**number
            self._beats.append((max(timing.QUICKEST_STEP, wait), partial(self._show_step, step, number)))
        self._beats.append((timing.TREAT_STEP, partial(self._show_total, count)))

    def _show_step(self, step: Step, number: int) -> None:
        self.base, self.mult = step.base, step.mult
        self._audience.on_step(step, number)
        # A house rule may yet cut the play, so only a target that is really reached catches fire.
        is_past = min(self._run.points, self._counted + round(step.base * step.mult)) >= self._run.target
        if is_past and not self.is_on_fire:
            self.is_on_fire = True
            self._audience.on_fire()

    def _show_total(self, count: Count) -> None:
        self._plays_waiting -= 1
        self._rolled_from = self.points
        self._counted += count.points
        self._rolling = Tween(timing.COUNT_UP)
        self._burning_out.elapsed = 0 if self.is_on_fire else timing.BURN_OUT
        self._audience.on_total(count)
