"""Plays a game's events one after another, as moving cards and sound."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from game.core.events import Event, Moved, Outcome, Place, Scored, ends_a_turn
from game.core.phrases import Translator
from game.core.visible_state import VisibleState
from game.records.settings import TRICK_PAUSES
from scenes.cards.celebrations import Celebrations
from scenes.cards.cues import Cue
from scenes.cards.layout import GameLayout
from scenes.cards.piles import Piles
from scenes.engine import timing
from scenes.engine.effects import Effects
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
        self._celebrations = Celebrations(context, layout, piles, self.effects, lambda words: self.say(words))
        self.crowd_speed = 1.0
        """Cards move this much faster than the setting says, while many bots are taking their turns."""
        self.hurried_speed = 1.0
        """Cards and pauses alike go this much faster, while a person is hurrying the bots."""
        self.holds_score = False
        """Whether a score must wait before it is shown."""
        self._queue: deque[Event | Cover] = deque()
        self._landings: list[tuple[Tween, Callable[[], None]]] = []
        self._hold = self._linger = 0.0
        self._chain = 0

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

    def jump(self, visible: VisibleState, is_seen: bool = True, chain: int = 0) -> None:
        """Drop the queue, and send every card to its place in another position, which is `chain` cards into a turn."""
        self._chain = chain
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
        self._chain += cue.is_chained
        chain = self._chain if cue.is_chained else 0
        pace = max(timing.QUICKEST_RUN * self.crowd_speed, 0.88 ** (chain - 1)) if chain else 1
        self._piles.follow(step, cue.flight * pace, cue.gap, flourish=min(1, max(0, chain - 2) / 10))
        if chain and isinstance(step, Moved):
            self._celebrations.trail(self._piles.sprites[step.target][-1], chain, cue.flight * pace * 0.6)
        if cue.riffle:
            self._piles.riffle(cue.riffle[0], cue.flight, cue.riffle[1])
        if cue.cut:
            self._piles.cut(cue.cut, cue.flight)
        place = step.target if isinstance(step, Moved) else None
        if cue.sound and cue.sound not in sounded:
            sounded.add(cue.sound)
            self._celebrations.sound(cue.sound, place)
        if cue.landing or cue.celebrations:
            delay = cue.flight * pace * 0.6 if cue.landing else 0
            self._landings.append((Tween(1e-9, delay), partial(self._land, cue, place, chain)))
        if ends_a_turn(step) and self._chain:
            last_landing = max((tween.delay - tween.elapsed for tween, _ in self._landings), default=0)
            self._landings.append((Tween(1e-9, last_landing), partial(self._celebrations.end_chain, self._chain)))
            self._chain = 0
        self._hold += cue.hold * pace
        if cue.lingers:
            self._linger = TRICK_PAUSES[self._context.settings.trick_pause]
        self._listener(step, cue)

    def _land(self, cue: Cue, place: Place | None, chain: int) -> None:
        if cue.landing:
            self._celebrations.sound(cue.landing, place)
        if chain and place:
            self._celebrations.extend_chain(place, chain)
        for celebration in cue.celebrations:
            self._celebrations.show(celebration)
