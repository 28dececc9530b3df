"""Keeps the rest of a double click, or of a double press of a key, off whatever has replaced the thing pressed."""

from scenes.engine import timing
from scenes.engine.inputs import Command, Input, Pressed, Released

SAME_SPOT = 24


class DoublePressGuard:
    """Lets a press that quickly repeats the last one act only on what the first of the run acted on.

    The stack tells it of every input. Whatever is about to act on a press asks `allows` first.
    """

    def __init__(self) -> None:
        self.has_refused = False
        """Whether the latest press was kept from acting."""
        self._last: Pressed | Released | Command | None = None
        self._pad: object = None
        self._seconds_left = 0.0
        self._is_repeat = False
        self._is_scene_new = False
        self._targets: list[object] = []
        """What the first press of the run acted on."""

    def note(self, action: Input, pad: object) -> None:
        """Take note of an input before it is acted on, and of its pad, since another person's press is no repeat."""
        if not isinstance(action, Pressed | Released | Command):
            return
        if not isinstance(action, Released):
            self._is_repeat = self._seconds_left > 0 and pad is self._pad and self._is_like_the_last(action)
            self.has_refused = isinstance(action, Pressed) and self._is_repeat and self._is_scene_new
            if not self._is_repeat:
                self._is_scene_new = False
                self._targets = []
        self._last = action
        self._pad = pad
        self._seconds_left = timing.DOUBLE_CLICK if isinstance(action, Command) else timing.SLOW_DOUBLE_CLICK

    def note_new_scene(self) -> None:
        """Take note that another scene is on top, so that nothing on it is what was pressed."""
        self._is_scene_new = True
        self._targets = []

    def allows(self, target: object) -> bool:
        """Say whether the latest press may act on the target, which is any value that equals only the same target."""
        if not self._is_repeat:
            self._targets.append(target)
        self.has_refused = target not in self._targets
        return not self.has_refused

    def update(self, dt: float) -> None:
        self._seconds_left -= dt

    def _is_like_the_last(self, press: Pressed | Command) -> bool:
        if isinstance(press, Pressed) and isinstance(self._last, Pressed | Released):
            return press.at.distance_to(self._last.at) < SAME_SPOT
        return isinstance(self._last, Command) and press == self._last
