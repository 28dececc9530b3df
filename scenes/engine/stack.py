"""Scenes, and the stack that they stand on."""

from collections.abc import Mapping

from pygame import FRect

from scenes.engine.canvas import Canvas
from scenes.engine.double_presses import DoublePressGuard
from scenes.engine.inputs import Input, Pressed


class Scene:
    """A scene is one screen or sheet. The one on top of the stack gets the input and the updates."""

    is_overlay = False
    """An overlay is drawn over the scene below it, which stands still meanwhile."""
    has_footer = False
    """If the foot of the window is taken, a pad's prompts go at its head."""
    is_shared = False
    """If several devices work it at once, the pointer stays in view, and no one pad's prompts are shown."""

    @property
    def own_keys(self) -> Mapping[int, str]:
        """The keys that have another command here than elsewhere, or none, by their places on a US keyboard."""
        return {}

    @property
    def text_box(self) -> FRect | None:
        """The box of the field that takes typed text now, if one does."""
        return None

    @property
    def is_typing(self) -> bool:
        return self.text_box is not None

    def handle(self, action: Input) -> None:
        pass

    def update(self, dt: float) -> bool:
        """Let time pass, and say whether there is anything new to draw."""
        return False

    def update_while_covered(self) -> bool:
        """Follow whatever goes on though another scene is on top, and say whether there is anything new to draw."""
        return False

    def draw(self, canvas: Canvas) -> None:
        pass

    def prompts(self) -> dict[str, str]:
        """Return the commands that matter now, with the words for each, for the strip of a pad's buttons."""
        return {}

    def spoken_text(self) -> list[str]:
        """Return what is written on the scene, a line at a time, for speech to read."""
        return []

    def spoken_focus(self) -> str:
        """Return the words for what has the focus."""
        return ""

    def refresh(self) -> None:
        """Follow a change in the window or the settings."""

    def suspend(self) -> None:
        """Prepare for another scene going on top of this one."""

    def resume(self) -> None:
        """Carry on after the scene on top of this one has left."""

    def close(self) -> None:
        """Release whatever the scene holds, since it is leaving the stack."""


class Stack:
    """Holds the open scenes, with the menu at the bottom."""

    def __init__(self) -> None:
        self.scenes: list[Scene] = []
        self.double_presses = DoublePressGuard()

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    def push(self, scene: Scene) -> None:
        if self.scenes:
            self.top.suspend()
        self.scenes.append(scene)
        self.double_presses.note_new_scene()

    def pop(self) -> None:
        self.scenes.pop().close()
        self.double_presses.note_new_scene()
        if self.scenes:
            self.top.resume()

    def unwind(self, keep: int = 1) -> None:
        """Close scenes until `keep` are left: by default the menu alone. With 0, the program ends."""
        while len(self.scenes) > keep:
            self.pop()

    def handle(self, action: Input, pad: object) -> None:
        """Give an input to the top scene, unless it is the rest of a double click that began on another."""
        self.double_presses.note(action, pad)
        if not (isinstance(action, Pressed) and self.double_presses.has_refused):
            self.top.handle(action)

    def update(self, dt: float) -> bool:
        """Give the time to the top scene, once those under it have had their say. Say whether anything has changed."""
        self.double_presses.update(dt)
        has_changed = any(scene.update_while_covered() for scene in self.scenes[:-1])
        return self.top.update(dt) or has_changed

    def draw(self, canvas: Canvas) -> None:
        floor = max(i for i, scene in enumerate(self.scenes) if not scene.is_overlay)
        self.scenes[floor].draw(canvas)
        if self.top.is_overlay:
            self.top.draw(canvas)
