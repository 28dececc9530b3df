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
from game.registry import GAMES
from scenes.engine.canvas import Canvas
from scenes.engine.inputs import Command, Input
from scenes.engine.theme import (
    CLEAR,
    FADED,
    HEADING,
    INK,
    LABEL,
    MARGIN,
    NOTE,
    PARCHMENT,
    RADIUS,
    SAND,
    SMALL,
    SUBHEADING,
    TERRACOTTA,
)
from scenes.modes.daily.buttons import DayButton, PersonButton, draw_day_number
from scenes.modes.daily.ladder import draw_ladder
from scenes.modes.daily.results import DailyResults, draw_medal_key
from scenes.modes.daily.words import long_date, month_name, result_in_words, share, signed, try_in_words
from scenes.sheets.medals import draw_daily_medal, draw_flame, draw_try
from scenes.sheets.profiles import ProfileEditor, ProfilePicker
from scenes.ui.avatars import draw_portrait, profile_avatar
from scenes.ui.context import AppContext
from scenes.ui.old_page import FooterButton, Page, centred
from scenes.ui.old_widgets import Button, Widget

_SHEET = centred(1216, 664)
_PANEL = FRect(_SHEET.x + MARGIN, _SHEET.y + 88, 390, 490)
_CALENDAR = FRect(_PANEL.right + 24, _PANEL.y, 434, _PANEL.h)
_HOUSEHOLD = FRect(_CALENDAR.right + 24, _PANEL.y, 280, _PANEL.h)
_INSIDE = _PANEL.inflate(-40, -36)
_CELL = 62
_PERSON = 62
_MOST_PEOPLE = 6
_TO_COME = "#B9A888"


class DailyPage(Page):
    """Offers a date's deal or shows how it went, beside the person's calendar and everybody's results."""

    def __init__(self, context: AppContext, game: str, day: date | None = None) -> None:
        self._game = game
        self._today = today()
        self.day = day or self._today
        self._month = self.day.replace(day=1)
        self._copied: DailyTry | None = None
        context.marks.try_again()
        super().__init__(context, _SHEET)

    @property
    def main_button(self) -> Button | None:
        return next(widget for widget in self.widgets if isinstance(widget, Button))

    def prompts(self) -> dict[str, str]:
        return super().prompts() | {"page_up page_down": self.say("daily.month")}

    def build(self) -> list[Widget]:
        context = self.context
        self._deal = deal_of(self._game, self.day)
        self.played = self._try(self.day, context.profile)
        self.streak = context.household.daily_tries.streak(self._game, context.profile.id, self._today)
        return [*self._panel_buttons(), *self._calendar_buttons(), *self._household_buttons(), *self._footer_buttons()]

    def refresh(self) -> None:
        """Keep the focus in its place, since buttons come and go with the day and the month."""
        place = self.focused.rect.center
        self.widgets = self.build()
        self._focus = next((i for i, widget in enumerate(self.widgets) if widget.rect.center == place), 0)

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

    def _panel_buttons(self) -> list[Widget]:
        say = self.say
        context = self.context
        played = self.played
        play = partial(self._play, self.day)
        row = FRect(_INSIDE.x, _INSIDE.bottom - 46, _INSIDE.w, 46)
        if not (played and played.is_over):
            key = "button.continue" if played else "button.play"
            return [Button(row, say(key), play, "main")]
        look_back = partial(context.open, DailyResults, played, played)
        results = Button(row.move(0, -56), say("daily.look_back"), look_back, "main")
        if played.result is None or not played.marks:
            return [results, Button(row, say("daily.practise"), play)]
        half = row.move_to(w=row.w / 2 - 5)
        copy = say("daily.copied" if self._copied == played else "daily.share")
        return [
            results,
            Button(half, copy, partial(self._share, played)),
            Button(half.move_to(right=row.right), say("daily.practise"), play),
        ]

    def _cells(self) -> dict[date, FRect]:
        """Return the place of each day of the month that is showing."""
        first = int(self.say("daily.first_weekday"))
        weeks = calendar.Calendar(first).monthdayscalendar(self._month.year, self._month.month)
        corner = FRect(_CALENDAR.x + 2, _CALENDAR.y + 78, _CELL - 4, _CELL - 4)
        return {
            self._month.replace(day=number): corner.move(column * _CELL, row * _CELL)
            for row, week in enumerate(weeks)
            for column, number in enumerate(week)
            if number
        }

    def _calendar_buttons(self) -> list[Widget]:
        context = self.context
        days = {self._today, self.day, *context.household.daily_tries.days(self._game, context.profile.id)}
        self._months_in_use = {day.replace(day=1) for day in days}
        arrow = FRect(_CALENDAR.x + 2, _CALENDAR.y, _CELL - 4, 40)
        buttons: list[Widget] = [Button(arrow, self.say("daily.earlier"), partial(self._turn_month, -1), icon="left")]
        if self._month_beside(1):
            later = partial(self._turn_month, 1)
            buttons.append(Button(arrow.move(6 * _CELL, 0), self.say("daily.later"), later, icon="right"))
        self._days_to_come: dict[date, FRect] = {}
        self.medals: Counter[str | None] = Counter()
        for day, cell in self._cells().items():
            played = self._try(day, context.profile)
            if day > self._today and not played and day != self.day:
                self._days_to_come[day] = cell
                continue
            self.medals[played.medal if played else None] += 1
            button = DayButton(
                cell,
                f"{long_date(self.say, day)}: {try_in_words(self.say, played)}",
                partial(self._choose_day, day),
                number=day.day,
                played=played,
                is_today=day == self._today,
                is_chosen=day == self.day,
            )
            buttons.append(button)
        return buttons

    def _household_buttons(self) -> list[Widget]:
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
        row = FRect(_HOUSEHOLD.x, _HOUSEHOLD.y + 48, _HOUSEHOLD.w, _PERSON - 6)
        buttons: list[Widget] = []
        for profile in (profile for profile in people if profile not in others):
            buttons.append(self._person_button(row.move(0, _PERSON * len(buttons)), profile, tries[profile]))
        last = row.move(0, _PERSON * len(buttons)).move_to(h=38)
        if others:
            pick = partial(context.open, ProfilePicker, self._choose_person, context.profile.id)
            return [*buttons, Button(last, self.say("daily.more_people", count=len(others)), pick, style=SMALL)]
        return [*buttons, Button(last, self.say("profiles.new"), self._add_person, style=SMALL)]

    def _person_button(self, row: FRect, profile: Profile, played: DailyTry | None) -> PersonButton:
        say = self.say
        avatar = profile_avatar(profile, say)
        result = signed(played.result) if played and played.result is not None and not self._hides_results else ""
        streak = self.context.household.daily_tries.streak(self._game, profile.id, self._today)
        facts = try_in_words(say, played), result, say("daily.streak", count=streak) if streak else ""
        return PersonButton(
            row,
            f"{avatar.name}: {', '.join(filter(None, facts))}",
            partial(self._choose_person, profile),
            avatar=avatar,
            played=played,
            result=result if played else say("daily.not_yet"),
            streak=streak,
            is_chosen=profile.id == self.context.profile.id,
        )

    def _footer_buttons(self) -> list[Widget]:
        context = self.context
        buttons: list[FooterButton] = []
        yesterday = self._today - timedelta(1)
        left_over = context.household.daily_tries.get(self._game, yesterday, context.profile.id)
        if left_over and not left_over.is_over and self.day != yesterday:
            buttons.append(("daily.yesterday", partial(self._play, yesterday), "offer"))
        if GAMES[self._game].solver is not None:
            buttons.append(("puzzles.title", partial(context.navigation.puzzles, self._game), "offer"))
        return self.footer(*buttons, ("button.back", self.back, "paper"))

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
            self._focus = 0
        self.day = day
        self.refresh()

    def _choose_person(self, profile: Profile) -> None:
        self._focus = 0  # The rows may change places, and the next thing to do is to play.
        self.context.change(profile=profile.id)

    def _add_person(self) -> None:
        self.context.open(
            ProfileEditor, self.context.household.profiles.blank(self.context.profile.id), self._choose_person
        )

    def _share(self, played: DailyTry) -> None:
        self._copied = played if share(self.context, played) else None
        self.refresh()

    def draw_contents(self, canvas: Canvas) -> None:
        say = self.say
        y = _SHEET.y + 52
        title = say("daily.title", game=say(f"{self._game}.name"))
        canvas.text(title, (_PANEL.x + 4, y), HEADING, INK, "midleft", 700)
        streak = say("daily.streak", count=self.streak) if self.streak else say("daily.no_streak")
        width = canvas.text(streak, (_HOUSEHOLD.right - 4, y), SUBHEADING, INK if self.streak else FADED, "midright")
        draw_flame(canvas, (_HOUSEHOLD.right - width - 26, y - 2), 36, self.streak > 0)
        self._draw_panel(canvas)
        self._draw_calendar(canvas)
        canvas.text(say("daily.household"), (_HOUSEHOLD.centerx, _HOUSEHOLD.y + 20), SUBHEADING, INK)
        rows = [widget for widget in self.widgets if isinstance(widget, PersonButton)]
        if self._hides_results and any(row.played and row.played.result is not None for row in rows):
            top = rows[-1].rect.bottom + 50
            canvas.text(say("daily.hidden"), (_HOUSEHOLD.centerx, top), NOTE, FADED, "midtop", _HOUSEHOLD.w)
        canvas.paragraph(say("daily.about"), (_PANEL.x + 4, _PANEL.bottom + 16), 540, NOTE, FADED)

    def _draw_panel(self, canvas: Canvas) -> None:
        say = self.say
        box = _INSIDE
        played = self.played
        canvas.box(_PANEL, PARCHMENT + "90", 14, SAND, 1)
        names = {0: "daily.today", 1: "daily.a_day_ago"}
        when = say(names.get((self._today - self.day).days, "daily.other_day"))
        canvas.text(when.upper(), (box.x, box.y + 8), SMALL, TERRACOTTA, "midleft")
        widest = box.w - 56 if played else box.w
        canvas.text(long_date(say, self.day), (box.x, box.y + 33), SUBHEADING, INK, "midleft", widest)
        if played:
            draw_try(canvas, played, (box.right - 24, box.y + 22), 52)
        if not (played and played.is_over):
            self._draw_offer(canvas)
            return
        words = say("daily.given_up") if played.result is None else result_in_words(say, self._game, played.result)
        canvas.text(words, (box.x, box.y + 76), LABEL, INK, "midleft", box.w)
        note = f"daily_{self._game}.measure" if played.marks else "daily.working"
        failure = None if played.marks else self.context.marks.failure(deal_played(played))
        canvas.text(say("daily.no_marks" if failure else note), (box.x, box.y + 100), NOTE, FADED, "midleft", box.w)
        person = self.context.avatar_of(played.profile)
        draw_ladder(canvas, say, FRect(box.x, box.y + 122, box.w, 215), played.marks, person, played.result)

    def _draw_offer(self, canvas: Canvas) -> None:
        """Draw the rules and the opponents of a deal that is still to be played, and what earns a medal."""
        say = self.say
        box = _INSIDE
        setup = self.played.record.setup if self.played else self._deal.setup
        unlisted = daily_rules(self._game).unlisted
        options = {name: value for name, value in setup.options.items() if name not in unlisted}
        rules = " · ".join(map(say, house_rules(replace(setup, options=options), is_brief=True)))
        canvas.paragraph(rules, (box.x, box.y + 50), box.w, NOTE, FADED)
        avatars = self.context.avatars_at(setup)
        own_side = next(side for side in setup.sides if PLAYER in side)
        bots = sorted(range(1, len(avatars)), key=lambda seat: seat not in own_side)
        side = 116 if len(bots) == 1 else 76
        for i, seat in enumerate(bots):
            x = box.x + box.w * (i + 0.5) / len(bots) if len(bots) > 1 else box.x + side / 2
            draw_portrait(canvas, avatars[seat], (x, box.y + 98 + side / 2), side)
            role = say("daily.partner" if seat in own_side else "daily.rival")
            if len(bots) > 1:
                canvas.text(avatars[seat].name, (x, box.y + 190), LABEL, INK)
                canvas.text(role, (x, box.y + 211), NOTE, FADED)
                continue
            left = box.x + side + 16
            canvas.text(avatars[seat].name, (left, box.y + 122), SUBHEADING, INK, "midleft")
            habit = say(f"family.{setup.seats[seat].character}_{self._game}")
            canvas.paragraph(habit, (left, box.y + 140), box.right - left, NOTE, FADED)
        canvas.box(FRect(box.x, box.y + 234, box.w, 1.5), SAND, 0)
        canvas.paragraph(say("daily.challenge"), (box.centerx, box.y + 246), box.w, NOTE, INK, "midtop")
        draw_medal_key(canvas, self.context, FRect(box.x, box.y + 324, box.w, 40))
        note = "daily.begun" if self.played else "daily.first_counts"
        note = "daily.late" if not self.played and self.day != self._today else note
        canvas.text(say(note), (box.centerx, box.bottom - 66), SMALL, TERRACOTTA, widest=box.w)

    def _draw_calendar(self, canvas: Canvas) -> None:
        say = self.say
        title = say("daily.in_year", date=month_name(say, self._month).capitalize(), year=self._month.year)
        canvas.text(title, (_CALENDAR.centerx, _CALENDAR.y + 20), SUBHEADING, INK)
        names = say("daily.weekdays").split()
        with canvas.spoken_as(""):  # Each day's button says its own date.
            for column, weekday in enumerate(calendar.Calendar(int(say("daily.first_weekday"))).iterweekdays()):
                canvas.text(names[weekday][:3], (_CALENDAR.x + _CELL * (column + 0.5), _CALENDAR.y + 61), SMALL, FADED)
            for day, cell in self._days_to_come.items():
                canvas.box(cell, CLEAR, RADIUS, PARCHMENT, 1.5)
                draw_day_number(canvas, cell, day.day, _TO_COME)
        for i, medal in enumerate(reversed(MEDALS)):
            x = _CALENDAR.centerx + 136 * (i - 1) - 40
            draw_daily_medal(canvas, medal, (x, _CALENDAR.bottom - 17), 32)
            tally = f"{say(f'daily.{medal}')}: {self.medals[medal]}"
            canvas.text(tally, (x + 24, _CALENDAR.bottom - 17), SMALL, INK, "midleft")
