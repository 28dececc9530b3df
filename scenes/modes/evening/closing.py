"""The sheet that closes an evening: its awards, and the final tally."""

from functools import partial

from game.household.evenings import Evening
from game.modes.evening.tally import Award, awards
from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.effects import draw_garland
from scenes.engine.theme import CLEAR, FADED, INK, LABEL, MARIGOLD, NOTE, PARCHMENT, SUBHEADING, TERRACOTTA, TITLE
from scenes.engine.tweens import Tween
from scenes.modes.daily.words import long_date
from scenes.sheets.tally_strip import tally_lines, tally_strip, winners_names
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Panel, Revealed, Row, Text
from scenes.ui.page import EndPage, Page
from scenes.ui.widgets import portrait

_ACROSS = 4


class AwardsPage(Page):
    """Shows an ended evening's awards and final tally, under its date."""

    width = 1120

    def __init__(self, context: AppContext, evening: Evening, shown: int | None = None) -> None:
        """Show only the first `shown` awards, if that is given."""
        self._evening = evening
        self.awards = awards(evening)
        self._shown = shown or len(self.awards)
        super().__init__(context)

    def title(self) -> str:
        return long_date(self.say, self._evening.last_played.astimezone().date())

    def content(self) -> Box:
        cards = (Revealed(partial(self._has_come, i), self._card(award)) for i, award in enumerate(self.awards))
        return Column(Grid(cards, _ACROSS, align="centre"), tally_strip(tally_lines(self.context, self._evening)))

    def _has_come(self, index: int) -> bool:
        return index < self._shown

    def _card(self, award: Award) -> Box:
        side = 68 if len(award.profiles) < 4 else 44
        faces = (portrait(self.context.avatar_of(profile), side) for profile in award.profiles)
        card = Column(
            Text(self.say(award.title), SUBHEADING, TERRACOTTA, "centre"),
            Row(*faces, gap=4, align="centre"),
            Text(winners_names(self.context, award), LABEL, INK, "centre"),
            Text(self.say(award.reason), NOTE, FADED, "centre"),
            gap=3,
            centred=True,
        )
        return Panel(card, "#FFFDF6", MARIGOLD) if award.name == "champion" else Panel(card, PARCHMENT, CLEAR)


class ClosingSheet(AwardsPage, EndPage):
    """Brings in the awards of an evening that has just ended, one at a time."""

    def __init__(self, context: AppContext, evening: Evening) -> None:
        self._next = Tween(timing.ARRIVAL)
        super().__init__(context, evening, shown=1)
        context.audio.play("win")
        self.throw_confetti(160)

    def header(self) -> Box:
        return Text(self.say("evening.ended"), TITLE, INK, "centre")

    def footer(self) -> Box:
        return self.buttons(("button.menu", self.back, "main"), ("evening.again", self._begin_again, "paper"))

    def update(self, dt: float) -> bool:
        has_changed = super().update(dt)
        if self._shown < len(self.awards) and self._next.completes(dt * self.context.speed):
            self._shown += 1
            self._next = Tween(timing.ARRIVAL)
            self.context.audio.play("star")
            return True
        return has_changed

    def draw_sheet(self, canvas: Canvas) -> None:
        super().draw_sheet(canvas)
        draw_garland(canvas, (self.sheet.x - 32, self.sheet.y - 52), self.sheet.w + 64, 14)

    def _begin_again(self) -> None:
        self.back()
        self.context.navigation.set_up_together(self._evening.games[-1].game)
