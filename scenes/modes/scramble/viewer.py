"""The viewer of a saved race, which plays it at the pace that it was raced."""

from collections import deque

from game.core.events import Event, Told
from game.core.phrases import Phrase, phrase
from game.records.record import Record
from scenes.engine.canvas import Canvas
from scenes.history.viewer import Viewer
from scenes.modes.scramble import marks
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Cell
from scenes.ui.widgets import Choice

_RATES = (0.5, 1, 2, 4)


class RaceViewer(Viewer):
    """Shows each move, each rest and each draw at its own time."""

    def __init__(self, context: AppContext, record: Record) -> None:
        assert record.setup.race_rules
        self._rest_ms = record.setup.race_rules.rest_ms
        self._rate: float = 1
        self.ms = 0.0
        """The race's clock, as far as the replay has got."""
        self._coming: deque[Event] | None = None
        """While it plays, these are the events that have yet to happen before the next frame is reached."""
        super().__init__(context, record)

    def bar_choices(self) -> list[Box]:
        return [Cell(Choice("", _RATES, self._rate, lambda rate: f"×{rate:g}", self._set_rate), 130)]

    def prompt(self) -> tuple[Phrase, str] | None:
        """Return nothing, since a line for each move would go by too fast to be read."""
        return None

    def caption(self) -> Phrase:
        return phrase("notice.as_said", words="") if self._is_playing else super().caption()

    def update(self, dt: float) -> bool:
        was_playing = self._is_playing
        if self._is_playing:
            self.ms += 1000 * dt * self._rate
            self._show_what_is_due()
        has_changed = self.renderer.animator.update(dt, skips_pauses=False)
        return bool(self._inspected and self._inspected[1].advance(dt)) or has_changed or was_playing

    def draw_sheet(self, canvas: Canvas) -> None:
        super().draw_sheet(canvas)
        layout = self.renderer.layout
        marks.draw_clock(canvas, layout.slot("clock").box, self.ms / 1000, is_running_out=False)
        facts = self.renderer.piles.visible.facts
        for seat, end in enumerate(facts["rests"] if facts["turn"] is not None else ()):
            if end > self.ms:
                marks.draw_rest(self.renderer.drawing(canvas), layout, seat, min(1, (end - self.ms) / self._rest_ms))

    def _show_what_is_due(self) -> None:
        animator = self.renderer.animator
        while self.index < len(self.replay.frames) - 1:
            if self._coming is None:
                self._coming = deque(self.replay.events(self.index + 1, self.viewpoint))
            while self._coming:
                event = self._coming[0]
                if isinstance(event, Told) and "ms" in event.facts:
                    if event.facts["ms"] > self.ms:
                        return
                    animator.hurry()
                animator.add([self._coming.popleft()])
            self._coming = None
            self.index += 1
            self.refresh()
        self._is_playing = False
        self.refresh()

    def _go(self, index: int, is_animated: bool = False) -> None:
        is_between_frames, self._coming = self._coming is not None, None
        super()._go(index, is_animated and not is_between_frames)
        self.ms = self.replay.timeline.view(self.replay.frames[index].at, None).facts()["ms"]

    def _set_rate(self, rate: float) -> None:
        self._rate = rate
        self.refresh()
