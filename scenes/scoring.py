"""The sum after a deal, worked out line by line."""

from pygame import FRect

from game.core.events import Scored, ScoreLine
from game.records.setup import GameSetup
from scenes.cards.poses import columns
from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.theme import BODY, FADED, FIGURE, INK, LABEL, MARGIN, NOTE, PARCHMENT, SUBHEADING, TERRACOTTA
from scenes.engine.tweens import Tween, ease_out
from scenes.ui.avatars import draw_side
from scenes.ui.context import AppContext
from scenes.ui.old_page import Page, centred

_LABELS = 290
_ROW = 29
_TOTAL_ROW = 42


class Scoring(Page):
    """Shows a deal's score, one line after another."""

    close_key = "button.continue"

    def __init__(self, context: AppContext, setup: GameSetup, scored: Scored) -> None:
        self.scored = scored
        self._avatars = context.avatars_at(setup)
        self._say = context.translator(setup)
        self._sides = setup.sides
        self._is_watched = not setup.seats_of("human")
        self._tweens = []
        start = timing.TALLY_LINE
        for line in scored.lines:
            self._tweens.append(Tween(timing.COUNT_UP if line.is_total else timing.TALLY_LINE, start))
            start += self._tweens[-1].duration
        self._reading_time = Tween(timing.WATCHED_TALLY * (2 if setup.people else 1))
        self._figures: list[tuple[int | None, ...]] = []
        depth = sum(_TOTAL_ROW if line.is_total else _ROW for line in scored.lines)
        super().__init__(context, centred(_LABELS + 2 * MARGIN + max(420, 130 * len(self._sides)), 280 + depth))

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

    def draw_contents(self, canvas: Canvas) -> None:
        sheet = self.sheet
        say = self._say
        self.draw_title(canvas, say(self.scored.title))
        row = FRect(sheet.x + MARGIN, sheet.y + 150, sheet.w - 2 * MARGIN, 0)
        cells = columns(FRect(row.x + _LABELS, 0, row.w - _LABELS, 0), len(self._sides), row.w)
        for side, cell in zip(self._sides, cells, strict=True):
            draw_side(canvas, [self._avatars[seat] for seat in side], (cell.centerx, sheet.y + 100), 40)
            colour = self._avatars[side[0]].colour
            canvas.text(say("table.side", seats=side), (cell.centerx, sheet.y + 134), LABEL, colour, widest=cell.w - 8)
        for line, tween in zip(self.scored.lines, self._tweens, strict=True):
            row = row.move_to(y=row.bottom, h=_TOTAL_ROW if line.is_total else _ROW)
            if tween.progress:
                self._draw_line(canvas, line, tween, row, cells)
        if self.is_worked_out:
            self.draw_centred(canvas, say(self.scored.verdict), row.bottom + 27 - sheet.y, SUBHEADING, TERRACOTTA)

    def _draw_line(self, canvas: Canvas, line: ScoreLine, tween: Tween, row: FRect, cells: list[FRect]) -> None:
        alpha = min(1, 3 * tween.progress)
        if line.is_total:
            canvas.box(row.inflate(0, -6), PARCHMENT, 8, alpha=alpha)
        label = self._say(line.label)
        canvas.text(label, (row.x + 14, row.centery), LABEL if line.is_total else BODY, INK, "midleft", _LABELS, alpha)
        for figure, cell in zip(_counted(line, tween), cells, strict=True):
            if figure is None:
                continue
            at = (cell.centerx + 14, row.centery)
            style = FIGURE if line.is_total else LABEL
            canvas.text(str(figure).replace("-", "−"), at, style, INK if figure else FADED, "midright", alpha=alpha)
            if line.each and figure:
                product = f"{figure // line.each} × {line.each}"
                canvas.text(product, (at[0] - 34, at[1]), NOTE, FADED, "midright", alpha=alpha)


def _counted(line: ScoreLine, tween: Tween) -> tuple[int | None, ...]:
    """Return a line's figures as they show now. Totals count up, and other figures just appear."""
    share = ease_out(tween.progress) if line.is_total else 1
    return tuple(figure and round(figure * share) for figure in line.figures)
