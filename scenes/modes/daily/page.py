"""The page of a game's daily deal: the chosen day, the calendar and the household."""

import calendar
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from pygame import FRect

from game.household.daily_tries import MEDALS, PLAYER, DailyTry
from game.household.profiles import Profile
from game.modes.daily.deal import daily_rules, deal_of, today
from game.modes.daily.marks import deal_played
from game.modes.daily.mode import DailyMode
from game.records.narration import house_rules
from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.engine.canvas import Canvas
from scenes.engine.inputs import Command, Input
from scenes.engine.theme import (
    CLEAR,
    FADED,
    GAP,
    HEADING,
    INK,
    LABEL,
    NOTE,
    PARCHMENT,
    SAND,
    SMALL,
    SUBHEADING,
    TERRACOTTA,
)
from scenes.modes.daily.buttons import DAY, DayButton, PersonButton, day_to_come
from scenes.modes.daily.ladder import ladder, medal_key
from scenes.modes.daily.results import DailyResults
from scenes.modes.daily.words import long_date, month_name, result_in_words, share, try_in_words
from scenes.sheets.medals import flame_picture, medal_picture, try_picture
from scenes.sheets.profiles import ProfileEditor, ProfilePicker
from scenes.ui.context import AppContext
from scenes.ui.figures import signed
from scenes.ui.layout import Box, Cell, Column, Grid, Panel, Picture, Row, Spoken, Text
from scenes.ui.page import FooterButton, Page
from scenes.ui.widgets import Button, icon, portrait

_MOST_PEOPLE = 6


class DailyPage(Page):
    """Offers a date's deal or shows how it went, beside the person's calendar and everybody's results."""

    width = 1216
    is_tall = True

    def __init__(self, context: AppContext, game: str, day: date | None = None) -> None:
        self._game = game
        self._today = today()
        self.day = day or self._today
        self._month = self.day.replace(day=1)
        self._copied: DailyTry | None = None
        context.marks.try_again()
        super().__init__(context)

    @property
    def main_button(self) -> Button | None:
        return next(widget for widget in self.widgets if isinstance(widget, Button))

    def prompts(self) -> dict[str, str]:
        return super().prompts() | {"page_up page_down": self.say("daily.month")}

    def header(self) -> Box:
        say = self.say
        self.streak = self.context.household.daily_tries.streak(self._game, self.context.profile.id, self._today)
        streak = say("daily.streak", count=self.streak) if self.streak else say("daily.no_streak")
        return Row(
            Text(say("daily.title", game=say(f"{self._game}.name")), HEADING, grow=1),
            flame_picture(36, self.streak > 0),
            Text(streak, SUBHEADING, INK if self.streak else FADED),
            gap=6,
        )

    def content(self) -> Box:
        self.played = self._try(self.day, self.context.profile)
        columns = Row(self._day_panel(), self._calendar(), self._household(), gap=2 * GAP, fill=True, grow=1)
        # With large text the footer has no room for the note.
        return Column(columns, self._about() if self.context.canvas.is_large_text else None)

    def footer(self) -> Box:
        context = self.context
        buttons: list[FooterButton] = []
        yesterday = self._today - timedelta(1)
        left_over = context.household.daily_tries.get(self._game, yesterday, context.profile.id)
        if left_over and not left_over.is_over and self.day != yesterday:
            buttons.append(("daily.yesterday", partial(self._play, yesterday), "offer"))
        if GAMES[self._game].solver is not None:
            buttons.append(("puzzles.title", partial(context.navigation.puzzles, self._game), "offer"))
        about = Cell(None if context.canvas.is_large_text else self._about(), 0, grow=1)
        return Row(about, self.buttons(*buttons, ("button.back", self.back, "paper")), gap=2 * GAP)

    def resume(self) -> None:
        self.refresh()

    def update(self, dt: float) -> bool:
        """Follow the clock past midnight. Whoever was looking at today's deal is shown the new one."""
        if (now := today()) == self._today:
            return False
        if self.day == self._today:
            self.day = now
            self._month = now.replace(day=1)
        self._today = now
        self.refresh()
        return True

    def handle(self, action: Input) -> None:
        match action:
            case Command("page_up" | "page_down" as name):
                self._turn_month(1 if name == "page_down" else -1)
            case _:
                super().handle(action)

    def _try(self, day: date, profile: Profile) -> DailyTry | None:
        """Return a person's first try. One that ended before its marks came is given them now."""
        played = self.context.household.daily_tries.get(self._game, day, profile.id)
        return played and self.context.marks.settle(played)

    def _play(self, day: date) -> None:
        self.context.navigation.open(DailyMode(self.context.household, self.context.marks, self._game, day))

    def _about(self) -> Box:
        return Text(self.say("daily.about"), NOTE, FADED)

    def _day_panel(self) -> Box:
        say = self.say
        played = self.played
        names = {0: "daily.today", 1: "daily.a_day_ago"}
        when = say(names.get((self._today - self.day).days, "daily.other_day"))
        day = Column(Text(when.upper(), SMALL, TERRACOTTA), Text(long_date(say, self.day), SUBHEADING), gap=0, grow=1)
        heading = Row(day, try_picture(played, 52) if played else None, gap=4)
        body = self._result(played) if played and played.is_over else self._offer()
        return Panel(Column(heading, *body, gap=8), PARCHMENT + "90", SAND, (18, 14), grow=4, width=380)

    def _offer(self) -> list[Box]:
        """Return the rules and the opponents of a deal that is still to be played, and what earns a medal."""
        say = self.say
        setup = self.played.record.setup if self.played else deal_of(self._game, self.day).setup
        unlisted = daily_rules(self._game).unlisted
        options = {name: value for name, value in setup.options.items() if name not in unlisted}
        rules = " · ".join(map(say, house_rules(replace(setup, options=options), is_brief=True)))
        note = "daily.begun" if self.played else "daily.first_counts" if self.day == self._today else "daily.late"
        return [
            Text(rules, NOTE, FADED),
            Column(self._opponents(setup), centred=True, grow=1),
            Text(say("daily.challenge"), NOTE, INK, "centre"),
            medal_key(say),
            Text(say(note), SMALL, TERRACOTTA, "centre"),
            Button(say("button.continue" if self.played else "button.play"), partial(self._play, self.day), "main"),
        ]

    def _opponents(self, setup: GameSetup) -> Box:
        avatars = self.context.avatars_at(setup)
        own_side = setup.side_of(PLAYER)
        bots = sorted(range(1, len(avatars)), key=lambda seat: seat not in own_side)
        if len(bots) == 1:
            habit = Text(self.say(f"family.{setup.seats[1].character}_{self._game}"), NOTE, FADED)
            return Row(portrait(avatars[1], 108), Column(Text(avatars[1].name, SUBHEADING), habit, gap=0, grow=1))
        cells = []
        for seat in bots:
            name = avatars[seat].name
            role = self.say("daily.partner" if seat in own_side else "daily.rival")
            words = Text(name, LABEL, INK, "centre"), Text(role, NOTE, FADED, "centre")
            cells.append(Spoken(f"{name}, {role}", Column(portrait(avatars[seat], 76), *words, gap=0)))
        return Grid(cells, len(bots))

    def _result(self, played: DailyTry) -> list[Box]:
        say = self.say
        context = self.context
        words = say("daily.given_up") if played.result is None else result_in_words(say, self._game, played.result)
        note = f"daily_{self._game}.measure" if played.marks else "daily.working"
        failure = None if played.marks else context.marks.failure(deal_played(played))
        copy = None
        if played.result is not None and played.marks:
            label = say("daily.copied" if self._copied == played else "daily.share")
            copy = Button(label, partial(self._share, played), padding=(8, 10), grow=1)
        return [
            Column(Text(words, LABEL), Text(say("daily.no_marks" if failure else note), NOTE, FADED), gap=0),
            Column(ladder(say, played.marks, context.avatar_of(played.profile), played.result), centred=True, grow=1),
            Button(say("daily.look_back"), partial(context.open, DailyResults, played, played), "main"),
            Row(copy, Button(say("daily.practise"), partial(self._play, self.day), grow=1), gap=8, fill=True),
        ]

    def _calendar(self) -> Box:
        say = self.say
        days = {self._today, self.day, *self.context.household.daily_tries.days(self._game, self.context.profile.id)}
        self._months_in_use = {day.replace(day=1) for day in days}
        self.medals: Counter[str | None] = Counter()
        month = calendar.Calendar(int(say("daily.first_weekday")))
        title = say("daily.in_year", date=month_name(say, self._month).capitalize(), year=self._month.year)
        names = say("daily.weekdays").split()
        weekdays = (Picture((DAY, 24), partial(_draw_weekday, names[weekday][:3])) for weekday in month.iterweekdays())
        weeks = [
            Row(*map(self._day, week), gap=4, align="centre")
            for week in month.monthdayscalendar(self._month.year, self._month.month)
        ]
        counts = (
            Row(medal_picture(medal, 32), Text(f"{say(f'daily.{medal}')}: {self.medals[medal]}", SMALL), gap=6)
            for medal in reversed(MEDALS)
        )
        return Column(
            Row(self._arrow(-1), Cell(Text(title, SUBHEADING, INK, "centre"), 0, grow=1), self._arrow(1), gap=0),
            Row(*weekdays, gap=4, align="centre"),
            Column(*weeks, gap=4, grow=1),
            Row(*counts, gap=GAP + 4, align="centre"),
            gap=6,
        )

    def _arrow(self, by: int) -> Box:
        if by > 0 and not self._month_beside(by):
            return _blank_day(40)
        label = self.say("daily.later" if by > 0 else "daily.earlier")
        face = icon("right" if by > 0 else "left", 26)
        return Button(label, partial(self._turn_month, by), face=face, padding=((DAY - 26) / 2, 7))

    def _day(self, number: int) -> Box:
        """Return the square of a day of the month that is showing, and count its medal. Day 0 is another month's."""
        if not number:
            return _blank_day(DAY)
        day = self._month.replace(day=number)
        played = self._try(day, self.context.profile)
        if day > self._today and not played and day != self.day:
            return day_to_come(number)
        self.medals[played.medal if played else None] += 1
        label = f"{long_date(self.say, day)}: {try_in_words(self.say, played)}"
        return DayButton(label, partial(self._choose_day, day), number, played, day == self._today, day == self.day)

    def _household(self) -> Box:
        """Return a row for each person, the best first. A result shows only once the one who is looking has theirs."""
        context = self.context
        tries = {
            profile: self._try(self.day, profile) for profile in context.household.profiles.offered(context.profile.id)
        }

        def standing(profile: Profile) -> tuple[bool, bool, int]:
            result = played.result if (played := tries[profile]) else None
            return result is not None, played is not None, result or 0

        people = sorted(tries, key=standing, reverse=True)
        others = [profile for profile in people if profile.id != context.profile.id][_MOST_PEOPLE - 1 :]
        self._hides_results = not (self.played and self.played.is_over)
        if others:
            pick = partial(context.open, ProfilePicker, self._choose_person, context.profile.id)
            last = Button(self.say("daily.more_people", count=len(others)), pick, style=SMALL)
        else:
            last = Button(self.say("profiles.new"), self._add_person, style=SMALL)
        has_hidden = self._hides_results and any(played and played.result is not None for played in tries.values())
        return Column(
            Panel(Text(self.say("daily.household"), SUBHEADING, INK, "centre"), CLEAR, padding=(0, 5)),
            *(self._person_button(profile, tries[profile]) for profile in people if profile not in others),
            last,
            Text(self.say("daily.hidden") if has_hidden else "", NOTE, FADED, "centre"),
            gap=6,
            grow=3,
            width=270,
        )

    def _person_button(self, profile: Profile, played: DailyTry | None) -> PersonButton:
        say = self.say
        avatar = self.context.avatar_of(profile.id)
        result = signed(played.result) if played and played.result is not None and not self._hides_results else ""
        streak = self.context.household.daily_tries.streak(self._game, profile.id, self._today)
        facts = try_in_words(say, played), result, say("daily.streak", count=streak) if streak else ""
        return PersonButton(
            f"{avatar.name}: {', '.join(filter(None, facts))}",
            partial(self._choose_person, profile),
            avatar=avatar,
            played=played,
            result=result if played else say("daily.not_yet"),
            streak=streak,
            is_chosen=profile.id == self.context.profile.id,
        )

    def _month_beside(self, by: int) -> date | None:
        """Return the month before or after the one that is showing, skipping those to come that hold nothing."""
        year, month = divmod(12 * self._month.year + self._month.month - 1 + by, 12)
        if not date.min.year <= year <= date.max.year:
            return None
        beside = date(year, month + 1, 1)
        if beside <= self._today:
            return beside
        if by < 0:
            return max(each for each in self._months_in_use if each <= beside)
        return min((each for each in self._months_in_use if each >= beside), default=None)

    def _turn_month(self, by: int) -> None:
        self._month = self._month_beside(by) or self._month
        self.refresh()

    def _choose_day(self, day: date) -> None:
        """Show a day's deal. Choosing it again goes to its first button, which saves crossing the calendar."""
        if day == self.day:
            self.focus_on(self.widgets[0])
        self.day = day
        self.refresh()

    def _choose_person(self, profile: Profile) -> None:
        self.context.change(profile=profile.id)
        self.focus_on(self.widgets[0])  # The rows may change places, and the next thing to do is to play.

    def _add_person(self) -> None:
        self.context.open(
            ProfileEditor, self.context.household.profiles.blank(self.context.profile.id), self._choose_person
        )

    def _share(self, played: DailyTry) -> None:
        self._copied = played if share(self.context, played) else None
        self.refresh()


def _blank_day(height: float) -> Box:
    return Picture((DAY, height), lambda canvas, rect: None)


def _draw_weekday(name: str, canvas: Canvas, rect: FRect) -> None:
    canvas.text(name, rect.center, SMALL, FADED)
