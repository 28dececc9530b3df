"""The sum after a deal, worked out line by line."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.core.events import Scored, ScoreLine
from game.core.phrases import Translator
from game.records.setup import GameSetup
from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.theme import (
    BODY,
    CLEAR,
    FADED,
    FIGURE,
    GAP,
    INK,
    LABEL,
    MARGIN,
    NOTE,
    PARCHMENT,
    SMALL,
    SUBHEADING,
    TERRACOTTA,
)
from scenes.engine.tweens import Tween, ease_out
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Panel, Picture, Revealed, Row, TableRow, Text
from scenes.ui.page import Page
from scenes.ui.widgets import portrait

_LABELS = 270
_ASIDE = 300


class Scoring(Page):
    """Shows a deal's score, one line after another."""

    close_key = "button.continue"

    def __init__(self, context: AppContext, setup: GameSetup, scored: Scored) -> None:
        self.scored = scored
        self._avatars = context.avatars_at(setup)
        self._setup = setup
        self._sides = setup.sides
        self._is_watched = not setup.seats_of("human")
        self._tweens = []
        start = timing.TALLY_LINE
        for line in scored.lines:
            self._tweens.append(Tween(timing.COUNT_UP if line.is_total else timing.TALLY_LINE, start))
            start += self._tweens[-1].duration
        self._reading_time = Tween(timing.WATCHED_TALLY * (2 if setup.people else 1))
        self._figures: list[tuple[int | None, ...]] = []
        self._shares = [_LABELS, *[max(146, 420 / len(self._sides))] * len(self._sides)]
        self.context = context
        self._has_aside = bool(self.aside())
        self.width = 2 * MARGIN + sum(self._shares) + (_ASIDE + MARGIN if self._has_aside else 0)
        super().__init__(context)

    def aside(self) -> Box | None:
        """Return what goes beside the sum, such as a coach's words. It is first called before the page is laid out."""
        return None

    @property
    def _say(self) -> Translator:
        return self.context.translator(self._setup)

    @property
    def is_worked_out(self) -> bool:
        return self._tweens[-1].is_done

    def back(self) -> None:
        """Finish the counting at the first press, and close at the next."""
        if self.is_worked_out:
            super().back()
        for tween in self._tweens:
            tween.finish()

    def update(self, dt: float) -> bool:
        dt *= self.context.speed
        if self.is_worked_out and self._is_watched and not self._reading_time.advance(dt):
            self.back()
        was_counting = [tween.advance(dt) for tween in self._tweens]
        lines = zip(self.scored.lines, self._tweens, strict=True)
        figures = [_counted(line, tween) for line, tween in lines if tween.progress]
        if figures != self._figures:
            self._figures = figures
            self.context.audio.play("count")
            if not self._has_aside:  # Its words would scroll away unread.
                self.scroll(max(0, self._lines[len(figures) - 1].rect.bottom - self.scroller.rect.bottom))
        return any(was_counting)

    def spoken_text(self) -> list[str]:
        """Return the verdict first, and then the whole sum, with no need to wait for the counting."""
        say = self._say
        sides = [say("table.side", seats=side) for side in self._sides]
        lines = [say(self.scored.title), say(self.scored.verdict)]
        for line in self.scored.lines:
            figures = zip(sides, line.figures, strict=True)
            words = "; ".join(f"{side}, {figure}" for side, figure in figures if figure is not None)
            lines.append(f"{say(line.label)}: {words}")
        return lines

    def title(self) -> str:
        return self._say(self.scored.title)

    def content(self) -> Box:
        heads = Panel(TableRow(self._shares, Box(), *map(self._head, self._sides), gap=4), CLEAR, padding=(GAP, 0))
        self._lines = list(map(self._line, self.scored.lines, self._tweens))
        lines = Column(heads, *self._lines, gap=3)
        aside = self.aside()
        return TableRow((_ASIDE, sum(self._shares)), aside, lines, gap=MARGIN) if aside else lines

    def footer(self) -> Box:
        verdict = Text(self._say(self.scored.verdict), SUBHEADING, TERRACOTTA, "centre")
        return Column(Revealed(lambda: self.is_worked_out, verdict), super().footer())

    def _head(self, side: tuple[int, ...]) -> Box:
        avatars = [self._avatars[seat] for seat in side]
        names = replace(self._say, names=[avatar.short_name for avatar in self._avatars])("table.side", seats=side)
        faces = Row(*(portrait(avatar, 40) for avatar in avatars), gap=2, align="centre")
        return Column(faces, Text(names, LABEL if len(self._sides) < 4 else SMALL, avatars[0].colour, "centre"), gap=2)

    def _line(self, line: ScoreLine, tween: Tween) -> Box:
        label = Text(self._say(line.label), LABEL if line.is_total else BODY)
        size = (0, 32 if line.is_total else 24)
        figures = (
            Picture(size, partial(_draw_figure, line, tween, side), grow=1, has_text=True)
            for side in range(len(self._sides))
        )
        row = TableRow(self._shares, label, *figures, gap=4)
        return Revealed(lambda: tween.progress, Panel(row, PARCHMENT if line.is_total else CLEAR, padding=(GAP, 1)))


def _draw_figure(line: ScoreLine, tween: Tween, side: int, canvas: Canvas, cell: FRect) -> None:
    if (figure := _counted(line, tween)[side]) is None:
        return
    alpha = min(1, 3 * tween.progress)
    right = cell.centerx + 14 * canvas.text_scale
    style = FIGURE if line.is_total else LABEL
    words = str(figure).replace("-", "−")
    canvas.text(words, (right, cell.centery), style, INK if figure else FADED, "midright", alpha=alpha)
    if line.each and figure:
        at = right - max(34 * canvas.text_scale, canvas.width_of(words, style) + 6), cell.centery
        canvas.text(f"{figure // line.each} × {line.each}", at, NOTE, FADED, "midright", alpha=alpha)


def _counted(line: ScoreLine, tween: Tween) -> tuple[int | None, ...]:
    """Return a line's figures as they show now. Totals count up, and other figures just appear."""
    share = ease_out(tween.progress) if line.is_total else 1
    return tuple(figure and round(figure * share) for figure in line.figures)
