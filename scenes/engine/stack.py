"""Scenes, and the stack that they stand on."""

from scenes.engine.canvas import Canvas
from scenes.engine.inputs import Input


class Scene:
    is_overlay = False
    """An overlay is drawn over the scene below it, which stands still meanwhile."""
    has_footer = False
    """If the foot of the window is taken, a pad's prompts go at its head."""

    @property
    def is_typing(self) -> bool:
        return False

    def handle(self, action: Input) -> None:
        pass

    def update(self, dt: float) -> bool:
        """Says whether anything has moved, and so whether to draw."""
        return False

    def draw(self, canvas: Canvas) -> None:
        pass

    def prompts(self) -> dict[str, str]:
        """For the strip of a pad's buttons: the commands that matter now, and the words for each."""
        return {}

    def refresh(self) -> None:
        """The window or the settings have changed."""

    def suspend(self) -> None:
        """Another scene is going on top."""

    def resume(self) -> None:
        """The scene on top of this one has left."""

    def close(self) -> None:
        """The scene is leaving the stack."""


class Stack:
    def __init__(self) -> None:
        self.scenes: list[Scene] = []

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    def push(self, scene: Scene) -> None:
        if self.scenes:
            self.top.suspend()
        self.scenes.append(scene)

    def pop(self) -> None:
        self.scenes.pop().close()
        if self.scenes:
            self.top.resume()

    def unwind(self, keep: int = 1) -> None:
        """Back to the menu, which is always at the bottom; or with `keep=0`, out of the game."""
        while len(self.scenes) > keep:
            self.pop()

    def draw(self, canvas: Canvas) -> None:
        floor = max(i for i, scene in enumerate(self.scenes) if not scene.is_overlay)
        self.scenes[floor].draw(canvas)
        if self.top.is_overlay:
            self.top.draw(canvas)
