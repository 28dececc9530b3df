"""The page that ends a game: who won, every placing, the game's figures, what it earned, and where to go next."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.core.events import Outcome
from game.household.careers import career, table_of
from game.household.measures import Measurer, Placing
from game.household.results import Earned
from game.live.connection import Connection
from game.records.narration import verdict
from game.records.setup import FAMILY
from scenes.cards.poses import columns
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
    MARIGOLD,
    NOTE,
    PAPER,
    PARCHMENT,
    ROSA,
    SAND,
    SUBHEADING,
    TITLE,
)
from scenes.engine.tweens import Tween, spring
from scenes.results.earnings import LEAST_PITCH, Row, draw_rows, earning_rows
from scenes.results.next_step import NextStep, has_next_step, next_step
from scenes.sheets.looking_back import ways_to_look_back
from scenes.sheets.rewards import draw_star
from scenes.sheets.tally_strip import draw_tally, evening_of, tally_lines
from scenes.ui.avatars import Avatar, draw_portrait, draw_side
from scenes.ui.context import AppContext
from scenes.ui.old_page import BUTTON, EndPage, centred
from scenes.ui.old_widgets import Button, Widget

_BODY_TOP = 216
_FOOTER = 84
_NEXT_STEP = 70
_RIBBON = 48
_PLACINGS = 440


def _reacting(avatar: Avatar, seat: int, outcome: Outcome) -> Avatar:
    """Return the avatar with a face that suits the result, if it is one of the family."""
    if avatar.portrait not in FAMILY or not outcome.winners:
        return avatar
    return avatar._replace(portrait=f"{avatar.portrait}-{'happy' if seat in outcome.winners else 'cross'}")


def _first_name(avatar: Avatar) -> str:
    """Return the name, or its first word if the whole is too long to share a headline."""
    return avatar.name if avatar.name == avatar.short_name else avatar.name.split()[0][:14]


class Results(EndPage):
    """Tells how a game went, and offers a rematch, the next game to try, and the ways to look back."""

    def __init__(self, context: AppContext, live: Connection, measured: Measurer) -> None:
        assert live.outcome
        self.outcome = outcome = live.outcome
        self._live = live
        self._record = record = live.finished_record()
        seated = enumerate(context.avatars_at(record.setup))
        self._avatars = [_reacting(avatar, seat, outcome) for seat, avatar in seated]
        self._measured = measured
        setup = record.setup
        self._earned: dict[str, Earned] | None = None
        self._rows: list[Row] = []
        self._rows_shown = 0
        self._next_row = Tween(timing.ARRIVAL)
        self._next: NextStep | None = None
        self._has_tally = len(setup.people) > 1
        self._is_happy = any(seat in setup.people or not setup.people for seat in outcome.winners)
        self._arrival = Tween(timing.ARRIVAL)
        for fanfare in (outcome.honours or ["win"]) if self._is_happy else ["lose"]:
            context.audio.play(fanfare)
        is_crowded = len(setup.sides) > 3 or len(setup.people) > 2 or outcome.honours or table_of(setup)
        self._body_height = 252 if is_crowded else 186
        height = (
            _BODY_TOP + self._body_height + _FOOTER + (_NEXT_STEP if has_next_step(setup) or self._has_tally else 0)
        )
        super().__init__(context, centred(1080 if setup.people else 860, height).move(0, 8))
        if self._is_happy:
            self.throw_confetti(90 * (1 + len(outcome.honours)))

    def build(self) -> list[Widget]:
        context = self.context
        record = self._record
        self._say = context.translator(record.setup)
        if self._earned is None:
            self._earned = context.household.results.earned(record)
        if self._earned is not None and has_next_step(record.setup):
            self._next = next_step(context, record)
        if self._earned and any(each.rating or not each.is_assisted for each in self._earned.values()):
            self._rows = earning_rows(context, record, self._earned, self._body_height // LEAST_PITCH)
        onward = self._next.button if self._next else None
        evening = evening_of(context, self._live)
        self._tally = tally_lines(context, evening) if evening else []
        if self._tally:
            onward = ("evening.next", context.navigation.evening, "main")
        leads_on = bool(onward and onward[2] == "main")
        footer = self.footer(
            ("button.rematch", self._rematch, "paper" if leads_on else "main"),
            ("button.menu", self.back, "paper"),
            *((key, partial(way, record), "paper") for key, way in ways_to_look_back(context, record).items()),
            centre=True,
        )
        if onward is None:
            return footer
        key, action, tone = onward
        box = FRect((0, 0), BUTTON).move_to(midright=self._strip.move(-8, 0).midright)
        follow = Button(box, self.say(key), action, tone)
        return [follow, *footer] if leads_on else [*footer, follow]

    @property
    def _body(self) -> FRect:
        return FRect(self.sheet.x + MARGIN, self.sheet.y + _BODY_TOP, self.sheet.w - 2 * MARGIN, self._body_height)

    @property
    def _strip(self) -> FRect:
        return self._body.move_to(y=self._body.bottom + 4, h=_NEXT_STEP - 8)

    def _rematch(self) -> None:
        self._live.choose(self._live.ways_on()[0].name)

    def update(self, dt: float) -> bool:
        step = dt * self.context.speed
        return super().update(dt) | self._arrival.advance(step) | self._show_more_rows(step)

    def _show_more_rows(self, dt: float) -> bool:
        """Bring in what was earned a row at a time, and say whether one came."""
        if self._rows_shown >= len(self._rows) or not self._next_row.completes(dt):
            return False
        if self._rows[self._rows_shown].is_new:
            self.context.audio.play("star")
        self._rows_shown += 1
        self._next_row = Tween(timing.TALLY_LINE)
        return True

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
            unit = "results.cards" if measured.race_pile else "results.points"
            figures.append((say(unit, count=measured.margin), say("results.margin")))
        if record.played_ms:
            minutes, seconds = divmod(round(record.played_ms / 1000), 60)
            figures.append((f"{minutes}:{seconds:02}", say("results.time")))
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

    def draw_contents(self, canvas: Canvas) -> None:
        sheet = self.sheet
        drop = 0 if self.context.settings.reduced_motion else 26 * (1 - spring(self._arrival.progress, 3))
        if self._is_happy:
            draw_garland(canvas, (sheet.x - 32, sheet.y - 54 - drop), sheet.w + 64, 14)
        self._draw_header(canvas, drop)
        self._draw_figures(canvas, FRect(sheet.x + MARGIN, sheet.y + 148, sheet.w - 2 * MARGIN, 56))
        body = self._body
        if not self._record.setup.people:
            self._draw_placings(canvas, body.inflate(-200, 0))
            return
        self._draw_placings(canvas, body.move_to(w=_PLACINGS))
        self._draw_earnings(canvas, FRect(body.x + _PLACINGS + 20, body.y, body.w - _PLACINGS - 20, body.h))
        if self._next:
            self._draw_next_step(canvas, self._next)
        if self._tally:
            draw_tally(canvas, self._tally, self._strip, BUTTON[0] + GAP)

    def _draw_header(self, canvas: Canvas, drop: float) -> None:
        say = self._say
        sheet = self.sheet
        shown = [self._avatars[seat] for seat in self.outcome.winners] or self._avatars
        side = 96 if len(shown) < 3 else 60
        faces = len(shown) * side * 1.04
        notes = [say("deal.named", number=self._record.setup.seed)]
        notes += [say("history.assisted")] if self._record.assisted else []
        lines = (
            (self.headline(), TITLE, INK, 62),
            (say(self.outcome.how), BODY, INK, 103),
            (" · ".join(notes), NOTE, FADED, 126),
        )
        width = min(
            sheet.w - 2 * MARGIN - faces - 24, max(canvas.width_of(words, style) for words, style, *_ in lines) + 4
        )
        left = sheet.centerx - (faces + 24 + width) / 2
        draw_side(canvas, shown, (left + faces / 2, sheet.y + 88 - drop), side)
        for words, style, colour, y in lines:
            canvas.text(words, (left + faces + 24, sheet.y + y), style, colour, "midleft", width)

    def _draw_figures(self, canvas: Canvas, row: FRect) -> None:
        figures = self.figures()
        for i, (cell, (figure, label)) in enumerate(zip(columns(row, len(figures), 250), figures, strict=True)):
            if i:
                canvas.box(FRect(cell.x - 0.75, cell.y + 8, 1.5, cell.h - 14), SAND, 0)
            with canvas.spoken_as(f"{label}: {figure}", cell.center):
                canvas.text(figure, (cell.centerx, cell.y + 18), FIGURE, COBALT, widest=cell.w - GAP)
                canvas.text(label, (cell.centerx, cell.y + 44), NOTE, FADED, widest=cell.w - GAP)

    def _draw_placings(self, canvas: Canvas, box: FRect) -> None:
        placings = self._measured.placings
        honours = self.outcome.honours
        ribbons = FRect(box.x, box.bottom - _RIBBON * len(honours), box.w, _RIBBON - 4)
        pitch = min(126, (ribbons.y - box.y) / len(placings))
        for i, placing in enumerate(placings):
            self._draw_placing(canvas, placing, FRect(box.x, box.y + pitch * i, box.w, pitch - 4))
        for i, honour in enumerate(honours):
            ribbon = ribbons.move(0, _RIBBON * i)
            canvas.box(ribbon, (ROSA, COBALT)[i % 2], ribbon.h)
            width = canvas.text(self._say(f"honour.{honour}"), ribbon.move(22, 0).midleft, SUBHEADING, PAPER, "midleft")
            about = self._say(f"honour.{honour}_about")
            canvas.text(about, ribbon.move(-22, 1).midright, BODY, PAPER, "midright", ribbon.w - width - 60)

    def _draw_placing(self, canvas: Canvas, placing: Placing, cell: FRect) -> None:
        say = self._say
        has_won = placing.seats[0] in self.outcome.winners
        canvas.box(cell, "#FFFDF6" if has_won else PARCHMENT, 10, MARIGOLD, 2 if has_won else 0)
        place = str(placing.place) if self.outcome.winners else "="
        canvas.text(place, (cell.x + 22, cell.centery), SUBHEADING, INK if has_won else FADED)
        if self._record.resigned in placing.seats:
            figure = say("results.resigned")
        elif self._measured.race_pile:
            figure = say("results.left", count=placing.figure) if placing.figure else say("results.out")
        else:
            figure = say("results.points", count=placing.figure)
        right = cell.right - GAP - canvas.text(figure, (cell.right - GAP, cell.centery), LABEL, INK, "midright") - GAP
        side = min(76, cell.h - 8) if len(placing.seats) == 1 else min(56, cell.h - 12)
        avatars = [self._avatars[seat] for seat in placing.seats]
        for i, avatar in reversed(list(enumerate(avatars))):
            draw_portrait(canvas, avatar, (cell.x + 42 + side * (0.5 + 0.8 * i), cell.centery), side)
        left = cell.x + 52 + side * (0.2 + 0.8 * len(avatars))
        for i, avatar in enumerate(avatars):
            y = cell.centery + 24 * (i - (len(avatars) - 1) / 2)
            role = self._record.setup.seats[placing.seats[i]].player
            level = say(f"level.{role}") if avatar.role else ""
            width = canvas.text(avatar.name, (left, y), LABEL, INK, "midleft", right - left - (50 if level else 0))
            canvas.text(level, (left + width + 8, y + 1), NOTE, FADED, "midleft", max(1, right - left - width - 8))

    def _draw_earnings(self, canvas: Canvas, box: FRect) -> None:
        if self._rows:
            draw_rows(canvas, box, self._rows, self._rows_shown)
            return
        if self._record.assisted:
            key = "results.bot_failed" if self._record.bot_failed else "results.assisted"
        elif self._earned is None:
            key = "results.counting"
        else:
            key = "results.unrated" if self._earned else "results.repeated"
        canvas.box(box.move_to(h=box.h - 4), PARCHMENT)
        draw_star(canvas, (box.centerx, box.centery - 34), 48, is_earned=False)
        canvas.paragraph(self.say(key), (box.centerx, box.centery), box.w - 2 * MARGIN, BODY, FADED, "midtop")

    def _draw_next_step(self, canvas: Canvas, step: NextStep) -> None:
        strip = self._strip
        canvas.box(strip, COBALT + "1C", 12)
        draw_portrait(canvas, step.rival, (strip.x + 34, strip.centery), 50)
        left = strip.x + 70
        width = strip.right - BUTTON[0] - 2 * GAP - left
        canvas.text(step.title, (left, strip.centery - 11), LABEL, INK, "midleft", width)
        canvas.text(step.note, (left, strip.centery + 12), NOTE, FADED, "midleft", width)
