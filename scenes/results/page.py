"""The page that ends a game: who won, every placing, the game's figures, what it earned, and where to go next."""

from dataclasses import replace
from functools import partial
from itertools import cycle

from game.core.events import Outcome
from game.core.phrases import Translator
from game.household.careers import career
from game.household.measures import Measurer, Placing
from game.household.results import Earned
from game.live.connection import Connection
from game.records.narration import verdict
from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.effects import draw_garland
from scenes.engine.theme import (
    BODY,
    COBALT,
    FADED,
    FIGURE,
    GAP,
    INK,
    LABEL,
    MARGIN,
    NOTE,
    PAPER,
    ROSA,
    SUBHEADING,
    TITLE,
    Colour,
)
from scenes.engine.tweens import Tween, spring
from scenes.results.earnings import EarningRow, earnings
from scenes.results.next_step import NextStep, has_next_step, next_step
from scenes.sheets.more import MoreSheet
from scenes.sheets.rewards import plaque, star
from scenes.sheets.tally_strip import evening_of, tally_lines, tally_strip
from scenes.ui.avatars import Avatar, level_name
from scenes.ui.context import AppContext
from scenes.ui.figures import minutes
from scenes.ui.layout import Box, Column, Grid, Panel, Revealed, Row, Spoken, TableRow, Text
from scenes.ui.page import EndPage, FooterButton
from scenes.ui.widgets import Button, faces, portrait


def _reacting(avatar: Avatar, seat: int, outcome: Outcome) -> Avatar:
    return avatar.with_mood("happy" if seat in outcome.winners else "cross") if outcome.winners else avatar


def _first_name(avatar: Avatar) -> str:
    """Return the name, or its first word if the whole is too long to share a headline."""
    return avatar.name if avatar.name == avatar.short_name else avatar.name.split()[0][:14]


class ResultsPage(EndPage):
    """Tells how a game went. Its three buttons are the next game to try, a rematch, and the way to the rest."""

    def __init__(self, context: AppContext, live: Connection, measured: Measurer) -> None:
        assert live.outcome
        self.outcome = outcome = live.outcome
        self._live = live
        self._record = record = live.finished_record()
        seated = enumerate(context.avatars_at(record.setup))
        self._avatars = [_reacting(avatar, seat, outcome) for seat, avatar in seated]
        self._measured = measured
        self._earned: dict[str, Earned] | None = None
        self._earnings: list[EarningRow] = []
        self._earnings_shown = 0
        self._next_earning = Tween(timing.ARRIVAL)
        people = record.setup.people
        self._is_happy = any(seat in people or not people for seat in outcome.winners)
        self._arrival = Tween(timing.ARRIVAL)
        self.width = 1080 if people else 860
        super().__init__(context)
        self.focus_on(next(widget for widget in self.widgets if widget.tone == "main"))

    @property
    def _say(self) -> Translator:
        return self.context.translator(self._record.setup)

    def header(self) -> None:
        """Return nothing, so that with large text the headline scrolls away and leaves room for the rest."""
        return

    def content(self) -> Box:
        """Read what the game has earned so far, which the footer goes by too, and return all that tells of it."""
        context = self.context
        record = self._record
        if self._earned is None:
            self._earned = context.household.results.earned(record)
        if self._earned and any(each.rating or not each.is_assisted for each in self._earned.values()):
            self._earnings = earnings(context, record, self._earned)
        is_due = self._earned is not None and has_next_step(record.setup)
        self._next = next_step(context, record) if is_due else None
        evening = evening_of(context, self._live)
        self._tally = tally_lines(context, evening) if evening else []
        figures = [
            Spoken(
                f"{label}: {figure}",
                Column(Text(figure, FIGURE, COBALT, "centre"), Text(label, NOTE, FADED, "centre"), gap=0),
            )
            for figure, label in self.figures()
        ]
        ribbons = map(self._ribbon, self.outcome.honours, cycle((ROSA, COBALT)))
        placings = Column(*map(self._placing, self._measured.placings), *ribbons, gap=4)
        body = TableRow((5, 6), placings, self._what_was_earned(), fill=True) if record.setup.people else placings
        tally = tally_strip(self._tally) if self._tally else None
        return Column(self._heading(), Grid(figures, len(figures)), body, tally)

    def footer(self) -> Box:
        onward = self._next.button if self._next else None
        if self._tally:
            onward = ("evening.next", self.context.navigation.evening, "main")
        rematch: FooterButton = ("button.rematch", self._rematch, "paper" if onward and onward[2] == "main" else "main")
        more: FooterButton = ("results.more", partial(self.context.open, MoreSheet, self._record), "paper")
        strength = Text(self._next_strength(), NOTE, FADED, "centre")
        if self._next:
            return Column(
                self._suggestion(self._next), strength, self.buttons(rematch, more), gap=8 if strength else GAP
            )
        ways: tuple[FooterButton, ...] = (onward, rematch) if onward else (rematch, ("button.menu", self.back, "paper"))
        return Column(strength, self.buttons(*ways, more), gap=8)

    def update(self, dt: float) -> bool:
        step = dt * self.context.speed
        return super().update(dt) | self._arrival.advance(step) | self._show_another_earning(step)

    def draw_sheet(self, canvas: Canvas) -> None:
        super().draw_sheet(canvas)
        drop = 0 if self.context.settings.reduced_motion else 26 * (1 - spring(self._arrival.progress, 3))
        if self._is_happy:
            draw_garland(canvas, (self.sheet.x - MARGIN, self.sheet.y - 60 - drop), self.sheet.w + 2 * MARGIN, 10)

    def headline(self) -> str:
        if len(self._record.setup.people) == 1 and self._is_happy:
            return self._say("outcome.you", count=len(self.outcome.winners))
        names = [_first_name(avatar) if len(self.outcome.winners) > 1 else avatar.name for avatar in self._avatars]
        return replace(self._say, names=names)(verdict(self.outcome.winners))

    def figures(self) -> list[tuple[str, str]]:
        """Return the game's margin, time, best play and streak, as far as it has them, each with its label."""
        say = self._say
        record = self._record
        measured = self._measured
        figures = []
        if measured.margin:
            unit = "results.cards" if measured.goal_pile else "results.points"
            figures.append((say(unit, count=measured.margin), say("results.margin")))
        if record.played_ms:
            figures.append((minutes(round(record.played_ms / 1000)), say("results.time")))
        kind = career(record.setup.game).best
        sizes = [measures[f"best_{kind}"] for measures in measured.seats]
        seat = max(record.setup.people or range(len(sizes)), key=sizes.__getitem__)
        if sizes[seat]:
            label = say(f"results.best_{kind}", name=self._avatars[seat].short_name)
            figures.append((say(f"results.{kind}", count=sizes[seat]), label))
        streaks = [earned.streak for earned in (self._earned or {}).values()]
        if len(streaks) == 1 and streaks[0] and not record.assisted:
            return [*figures, (say("results.streak_n", count=streaks[0]), say("results.streak"))]
        return [*figures, (str(len(record.moves)), say("results.moves"))]

    def _next_strength(self) -> str:
        """Return the words for the strength that bots at the people's level would have in a rematch, if any played."""
        setup = self._record.setup
        strength = max(seat.strength for seat in self.context.household.with_strengths(setup.game, setup.seats))
        return self.say("strength.next", strength=strength) if strength else ""

    def _rematch(self) -> None:
        self._live.choose(self._live.ways_on()[0].name)

    def _show_another_earning(self, dt: float) -> bool:
        """Bring in what was earned a line at a time, and say whether one came."""
        if self._earnings_shown >= len(self._earnings) or not self._next_earning.completes(dt):
            return False
        if self._earnings[self._earnings_shown].is_new:
            self.context.audio.play("star")
        self._earnings_shown += 1
        self._next_earning = Tween(timing.TALLY_LINE)
        return True

    def _is_shown(self, earning: int) -> bool:
        return earning < self._earnings_shown

    def _heading(self) -> Box:
        say = self._say
        shown = [self._avatars[seat] for seat in self.outcome.winners] or self._avatars
        notes = [say("deal.named", number=self._record.setup.seed)]
        notes += [say("history.assisted")] if self._record.assisted else []
        words = Column(
            Text(self.headline(), TITLE), Text(say(self.outcome.how)), Text(" · ".join(notes), NOTE, FADED), gap=0
        )
        return Row(faces(shown, 96 if len(shown) < 3 else 60), words, gap=2 * GAP, align="centre")

    def _ribbon(self, honour: str, colour: Colour) -> Box:
        about = Text(self._say(f"honour.{honour}_about"), BODY, PAPER, "right", grow=1)
        return Panel(Row(Text(self._say(f"honour.{honour}"), SUBHEADING, PAPER), about), colour, padding=(GAP + 4, 6))

    def _placing(self, placing: Placing) -> Box:
        say = self._say
        has_won = placing.seats[0] in self.outcome.winners
        place = Text(str(placing.place) if self.outcome.winners else "=", SUBHEADING, INK if has_won else FADED)
        if self._record.resigned in placing.seats:
            figure = say("results.out_of_time" if self._record.out_of_time else "results.resigned")
        elif self._measured.goal_pile:
            figure = say("results.left", count=placing.figure) if placing.figure else say("results.out")
        else:
            figure = say("results.points", count=placing.figure)
        avatars = [self._avatars[seat] for seat in placing.seats]
        names = Column(*map(self._name, placing.seats), gap=0, grow=1)
        side = 56 if len(self._avatars) < 4 else 48 if len(avatars) > 1 else 32
        row = Row(place, faces(avatars, side), names, Text(figure, LABEL, INK, "right"), gap=10)
        return plaque(row, has_won)

    def _name(self, seat: int) -> Box:
        avatar = self._avatars[seat]
        level = level_name(self._say, self._record.setup.seats[seat]) if avatar.role else ""
        return Row(Text(avatar.name, LABEL), Text(level, NOTE, FADED), gap=8)

    def _what_was_earned(self) -> Box:
        if self._earnings:
            lines = (Revealed(partial(self._is_shown, at), each.box()) for at, each in enumerate(self._earnings))
            return Column(*lines, gap=4)
        if self._record.assisted:
            key = "results.bot_failed" if self._record.bot_failed else "results.assisted"
        elif self._earned is None:
            key = "results.counting"
        else:
            key = "results.unrated" if self._earned else "results.repeated"
        return Panel(Column(star(40, is_earned=False), Text(self.say(key), BODY, FADED, "centre"), gap=4, centred=True))

    def _suggestion(self, step: NextStep) -> Box:
        words = Column(Text(step.title, LABEL), Text(step.note, NOTE, FADED), gap=0, grow=1)
        key, action, tone = step.button
        row = Row(portrait(step.rival, 50), words, Button(self.say(key), action, tone, width=150))
        return Panel(row, COBALT + "1C", padding=(8, 6))
