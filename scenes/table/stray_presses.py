"""Remembers when and where the table was last pressed, so that a press meant for one turn does nothing in the next."""

from pygame import FRect, Vector2

from scenes.engine import timing
from scenes.engine.double_presses import SAME_SPOT
from scenes.engine.inputs import Command, Input, Pointed, Pressed, Released


class StrayPresses:
    """Says when the last player has stopped pressing, and where they may yet click."""

    def __init__(self) -> None:
        self.quiet_for = timing.QUIET
        """The seconds since the last press of any kind."""
        self._wait = 0.0
        self._click: Vector2 | None = None
        self._was_interrupted = False
        self._settled: tuple[Vector2 | None, bool] = None, False
        """Those two, as they were when the next person was last let in."""
        self._has_pointer_left = True

    @property
    def have_stopped(self) -> bool:
        return self.quiet_for >= timing.QUIET and self._wait <= 0

    def note(self, action: Input) -> None:
        """Take note of an input, after it has been acted on."""
        if isinstance(action, Pressed | Released | Command):
            self.quiet_for = 0
        if isinstance(action, Pressed | Released):
            self._click = action.at
        if isinstance(action, Pointed) and not self.repeats_a_click(action.at):
            self._has_pointer_left = True

    def expect_more(self) -> None:
        """Take note that a turn was cut short, so that its player may press once more, and anywhere in their hand."""
        self._wait = timing.AFTER_TIMEOUT
        self._was_interrupted = True

    def settle(self) -> None:
        """Fix the places to keep clear of, now that the next person may act."""
        self._settled = self._click, self._was_interrupted
        self._has_pointer_left = False
        self._click = None
        self._was_interrupted = False

    def forget(self) -> None:
        """Keep clear of nothing, since the next person has taken over."""
        self._settled = None, False

    def may_fall_on(self, area: FRect) -> bool:
        """Say whether a late click by the last player is likely in a hand's area."""
        click, was_interrupted = self._settled
        return was_interrupted or (click is not None and area.inflate(SAME_SPOT, SAME_SPOT).collidepoint(click))

    def repeats_a_click(self, at: Vector2) -> bool:
        """Say whether the pointer has stayed where the last player clicked."""
        click = self._settled[0]
        return click is not None and not self._has_pointer_left and click.distance_to(at) < SAME_SPOT

    def update(self, dt: float) -> None:
        self.quiet_for += dt
        self._wait -= dt
