"""The viewer's track, which shows how far through the game it is and can be dragged."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect, Vector2

from scenes.ui.canvas import Canvas
from scenes.ui.theme import CLEAR, FADED, MARIGOLD, PAPER, RADIUS, SAND, SMALL, TERRACOTTA
from scenes.ui.widgets import Choice

_MOST_MARKS = 40


@dataclass(kw_only=True)
class Scrubber(Choice):
    stride: Callable[[int], object]
    marks: list[int]
    """Where each new deal begins."""

    @property
    def dial(self) -> FRect:
        return self.rect

    @property
    def _track(self) -> FRect:
        return FRect(self.rect.x + 18, self.rect.centery - 4, self.rect.w - 130, 8)

    def step(self, by: int) -> None:
        self.stride(by)

    def press(self, at: Vector2) -> None:
        share = max(0, min(1, (at.x - self._track.x) / self._track.w))
        self.choose(round(share * self.values[-1]))

    def draw(self, canvas: Canvas, has_focus: bool) -> None:
        track = self._track

        def x_of(value: int) -> float:
            return track.x + track.w * value / max(1, len(self.values) - 1)

        if has_focus:
            canvas.box(self.rect.inflate(6, 6), CLEAR, RADIUS + 3, MARIGOLD, 3)
        canvas.box(track, SAND, 4)
        canvas.clip = self.rect.move_to(w=x_of(self.value) - self.rect.x)
        canvas.box(track, TERRACOTTA, 4)
        canvas.clip = None
        for mark in self.marks[:: 1 + len(self.marks) // _MOST_MARKS]:
            canvas.box(FRect(0, 0, 2, 16).move_to(center=(x_of(mark), track.centery)), FADED, 1)
        canvas.box(FRect(0, 0, 22, 22).move_to(center=(x_of(self.value), track.centery)), TERRACOTTA, 11, PAPER, 3)
        canvas.text(self.label, (self.rect.right - 10, track.centery), SMALL, FADED, "midright", 88)
