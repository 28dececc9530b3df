"""The sheet that closes an evening: its awards, and the final tally."""

from pygame import FRect

from game.household.evenings import Evening
from game.modes.evening.tally import Award, awards
from scenes.cards.poses import columns
from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.effects import draw_garland
from scenes.engine.theme import FADED, GAP, INK, LABEL, MARGIN, MARIGOLD, NOTE, PARCHMENT, SUBHEADING, TERRACOTTA, TITLE
from scenes.engine.tweens import Tween
from scenes.sheets.tally_strip import draw_tally, tally_lines, winners_names
from scenes.ui.avatars import draw_side
from scenes.ui.context import AppContext
from scenes.ui.old_page import EndPage, centred
from scenes.ui.old_widgets import Widget

_ACROSS = 4
_CARD = 186


class ClosingSheet(EndPage):
    """Brings in an ended evening's awards one at a time."""

    def __init__(self, context: AppContext, evening: Evening) -> None:
        self._evening = evening
        self.awards = awards(evening)
        self._tally = tally_lines(context, evening)
        self._shown = 1
        self._next = Tween(timing.ARRIVAL)
        rows = 1 if len(self.awards) <= _ACROSS else 2
        super().__init__(context, centred(1120, 268 + rows * (_CARD + GAP)).move(0, 16))
        context.audio.play("win")
        self.throw_confetti(160)

    def build(self) -> list[Widget]:
        def begin_again() -> None:
            self.back()
            self.context.navigation.set_up_together(self._evening.games[-1].game)

        return self.footer(("button.menu", self.back, "main"), ("evening.again", begin_again, "paper"), centre=True)

    def update(self, dt: float) -> bool:
        has_changed = super().update(dt)
        if self._shown < len(self.awards) and self._next.completes(dt * self.context.speed):
            self._shown += 1
            self._next = Tween(timing.ARRIVAL)
            self.context.audio.play("star")
            return True
        return has_changed

    def draw_contents(self, canvas: Canvas) -> None:
        sheet = self.sheet
        draw_garland(canvas, (sheet.x - 32, sheet.y - 44), sheet.w + 64, 14)
        self.draw_centred(canvas, self.say("evening.ended"), 66, TITLE)
        band = FRect(sheet.x + MARGIN - GAP / 2, sheet.y + 108, sheet.w - 2 * MARGIN + GAP, _CARD)
        for first in range(0, len(self.awards), _ACROSS):
            row = self.awards[first : first + _ACROSS]
            for number, (award, cell) in enumerate(zip(row, columns(band, len(row), band.w / _ACROSS), strict=True)):
                if first + number < self._shown:
                    self._draw_award(canvas, award, cell.inflate(-GAP, 0))
            band.y += _CARD + GAP
        draw_tally(canvas, self._tally, FRect(sheet.x + MARGIN, band.y, sheet.w - 2 * MARGIN, 62))

    def _draw_award(self, canvas: Canvas, award: Award, cell: FRect) -> None:
        is_champion = award.name == "champion"
        canvas.box(cell, "#FFFDF6" if is_champion else PARCHMENT, 12, MARIGOLD, 3 if is_champion else 0)
        widest = cell.w - 2 * GAP
        canvas.text(self.say(award.title), (cell.centerx, cell.y + 24), SUBHEADING, TERRACOTTA, widest=widest)
        avatars = [self.context.avatar_of(profile) for profile in award.profiles]
        draw_side(canvas, avatars, (cell.centerx, cell.y + 80), min(72, widest / len(avatars) / 1.04))
        canvas.text(winners_names(self.context, award), (cell.centerx, cell.y + 132), LABEL, INK, widest=widest)
        lines = canvas.wrap(self.say(award.reason), NOTE, widest)
        top = cell.y + (150 if len(lines) == 1 else 142)
        canvas.paragraph(self.say(award.reason), (cell.centerx, top), widest, NOTE, FADED, "midtop")
