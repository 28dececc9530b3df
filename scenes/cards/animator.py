"""Plays a game's events one after another, as moving cards and sound."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from pygame import Vector2

from game.core.events import Event, Moved, Outcome, Place, Scored
from game.core.phrases import Translator
from game.core.visible_state import VisibleState
from game.records.settings import TRICK_PAUSES
from scenes.cards.cues import Celebration, Cue
from scenes.cards.layout import GameLayout
from scenes.cards.piles import Piles
from scenes.engine import timing
from scenes.engine.effects import Caption, Effects
from scenes.engine.particles import SPARKS
from scenes.engine.theme import WIDTH
from scenes.engine.tweens import Tween
from scenes.ui.context import AppContext


class Cover(NamedTuple):
    """Turns a hand face down. It is queued among the game's events."""

    hand: Place


class Animator:
    """Queues events, and shows each in turn by moving the piles' sprites and playing its sounds."""

    def __init__(
        self, context: AppContext, layout: GameLayout, piles: Piles, listener: Callable[[Event, Cue], None]
    ) -> None:
        """Set up an empty queue. `listener` is called with each event as it is shown."""
        self._context = context
        self._layout = layout
        self._piles = piles
        self._listener = listener
        self.effects = Effects()
        self.say = Translator()
        self.crowd_speed = 1.0
        """Cards move this much faster than the setting says, while many bots are taking their turns."""
        self.hurried_speed = 1.0
        """Cards and pauses alike go this much faster, while a person is hurrying the bots."""
        self.holds_score = False
        """Whether a score must wait before it is shown."""
        self._queue: deque[Event | Cover] = deque()
        self._landings: list[tuple[Tween, Callable[[], None]]] = []
        self._hold = self._linger = 0.0
        self._run = 0

    @property
    def has_caught_up(self) -> bool:
        """Whether the piles equal the view, though cards may still be on their way."""
        return not self._queue

    @property
    def is_idle(self) -> bool:
        return not self._queue and not self._piles.is_travelling

    @property
    def is_lingering(self) -> bool:
        """Whether a finished trick is lying on the table to be seen."""
        return self._linger > 0

    @property
    def is_before_a_score(self) -> bool:
        return any(isinstance(step, Scored | Outcome) for step in self._queue)

    def add(self, steps: Iterable[Event | Cover]) -> None:
        self._queue.extend(steps)

    def jump(self, visible: VisibleState, is_seen: bool = True) -> None:
        """Drop the queue, and send every card to its place in another position."""
        self._queue.clear()
        self._landings.clear()
        self.effects.clear()
        self._hold = self._linger = 0.0
        self._piles.jump_to(visible)
        if not is_seen:
            self._piles.lay_out()

    def hurry(self) -> None:
        """Start every queued event at once, unless there is a score to stop at."""
        if self.is_before_a_score:
            return
        sounded: set[str] = set()
        while self._queue:
            self._perform(self._queue.popleft(), sounded)
        self._hold = self._linger = 0.0

    def update(self, dt: float, skips_pauses: bool) -> bool:
        """Advance the animation, and say whether anything has moved."""
        step_dt = dt * self._context.speed * self.crowd_speed * self.hurried_speed
        has_moved = self._piles.update(step_dt) | self.effects.update(dt * self._context.speed)
        for tween, _ in self._landings:
            tween.advance(step_dt)
        due = [land for tween, land in self._landings if tween.is_done]
        self._landings = [(tween, land) for tween, land in self._landings if not tween.is_done]
        for land in due:
            land()

        self._linger = 0 if skips_pauses else max(0.0, self._linger - dt * self.hurried_speed)
        self._hold = max(0.0, self._hold - step_dt) if not self._queue or self._linger else self._hold - step_dt
        sounded: set[str] = set()
        while self._queue and (isinstance(self._queue[0], Cover) or (self._hold <= 0 and not self._linger)):
            step = self._queue[0]
            if self._must_wait(step):
                self._hold = 0
                break
            self._perform(self._queue.popleft(), sounded)
            has_moved = True
            if isinstance(step, Scored | Outcome):
                self._hold = 0
                break
        return has_moved or bool(due)

    def _must_wait(self, step: Event | Cover) -> bool:
        if self.holds_score and isinstance(step, Scored | Outcome):
            return True
        return not isinstance(step, Cover) and self._cue(step).waits and self._piles.is_travelling

    def _cue(self, event: Event) -> Cue:
        return self._layout.cue(event, self._piles.visible)

    def _perform(self, step: Event | Cover, sounded: set[str]) -> None:
        """Start showing one step. `sounded` holds the sounds already started in this instant, which aren't doubled."""
        if isinstance(step, Cover):
            self._piles.show(step.hand, [None] * len(self._piles.sprites[step.hand]))
            return
        cue = self._cue(step)
        self._run = self._run + 1 if cue.note else 0 if isinstance(step, Moved) and cue.landing else self._run
        pace = max(timing.QUICKEST_RUN * self.crowd_speed, 0.88 ** (self._run - 1)) if cue.note else 1
        self._piles.follow(step, cue.flight * pace, cue.gap)
        if cue.riffle:
            self._piles.riffle(cue.riffle[0], cue.flight, cue.riffle[1])
        if cue.cut:
            self._piles.cut(cue.cut, cue.flight)
        place = step.target if isinstance(step, Moved) else None
        if cue.sound and cue.sound not in sounded:
            sounded.add(cue.sound)
            self._sound(cue.sound, place)
        if cue.landing or cue.celebration:
            delay = cue.flight * pace * 0.6 if cue.landing else 0
            self._landings.append((Tween(1e-9, delay), partial(self._land, cue, place)))
        self._hold += cue.hold * pace
        if cue.lingers:
            self._linger = TRICK_PAUSES[self._context.settings.trick_pause]
        self._listener(step, cue)

    def _land(self, cue: Cue, place: Place | None) -> None:
        if cue.landing:
            self._sound(cue.landing, place)
        if cue.note:
            self._sound("run", place, cue.note)
        if cue.celebration:
            self._celebrate(cue.celebration)

    def _celebrate(self, celebration: Celebration) -> None:
        at = Vector2(self._layout.spot(celebration.place).centre)
        reduced_motion = self._context.settings.reduced_motion
        if celebration.sound:
            self._sound(celebration.sound, celebration.place)
        if celebration.sparks and not reduced_motion:
            self.effects.particles.burst(SPARKS._replace(colours=celebration.sparks), at, 18)
        if celebration.caption:
            self.effects.add(Caption(at, self.say(celebration.caption), is_calm=reduced_motion))

    def _sound(self, name: str, place: Place | None, step: int = 1) -> None:
        self._context.audio.play(name, 2 * self._layout.spot(place).x / WIDTH - 1 if place else 0, step)
