"""One person's page, with a tab each for their ratings, statistics, honours and history."""

from functools import partial
from typing import Literal, get_args

from game.household.careers import honours
from game.household.history import filters
from game.household.profiles import Profile
from game.registry import GAMES
from scenes.engine.theme import GAP, HEADING, INK, SMALL
from scenes.history.honours import honours_grid
from scenes.history.listing import history_list
from scenes.history.ratings import rating_charts
from scenes.history.statistics import statistics_tables
from scenes.sheets.profiles import ProfileEditor, ProfilePicker
from scenes.sheets.rewards import backlog_note
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Row, Text
from scenes.ui.page import Page
from scenes.ui.widgets import Button, Choice, portrait

Tab = Literal["ratings", "statistics", "honours", "history"]
_SLIM = (GAP + 2, 7)


class PersonPage(Page):
    """Shows a person's records, a tab at a time. Every control is above them, since the history has no end in reach."""

    width = 1216
    is_tall = True

    def __init__(self, context: AppContext, profile_id: str | None = None, tab: Tab = "ratings") -> None:
        """Show the person with that id, or else whoever is playing."""
        context.household.refresh()
        self._profile_id = profile_id
        self.tab = tab
        self._filter = "all"
        self._chosen_assisted: bool | None = None
        super().__init__(context)
        self.focus_on(next(widget for widget in self.widgets if isinstance(widget, Button) and widget.is_chosen))

    @property
    def profile(self) -> Profile:
        if self._profile_id is None:
            return self.context.profile
        return self.context.household.profiles.get(self._profile_id) or Profile(self._profile_id)

    @property
    def main_button(self) -> None:
        return None

    def header(self) -> Box:
        context = self.context
        say = self.say
        avatar = context.avatar_of(self.profile.id)
        person = Row(
            portrait(avatar, 52),
            Text(avatar.name, HEADING, INK, grow=1),
            Button(say("person.someone_else"), self._pick_someone),
            Button(say("profiles.edit"), partial(context.open, ProfileEditor, self.profile)),
            Button(say("button.close"), self.back, "main"),
        )
        tabs = (
            Button(say(f"person.{tab}"), partial(self._show, tab), is_chosen=tab == self.tab, padding=_SLIM, width=120)
            for tab in get_args(Tab)
        )
        return Column(person, Row(*tabs, Box(grow=1), self._beside_tabs(), gap=8), backlog_note(context), gap=8)

    def content(self) -> Box:
        context = self.context
        id = self.profile.id
        match self.tab:
            case "ratings":
                return rating_charts(context, id)
            case "statistics":
                return statistics_tables(context, context.household.statistics(id), self._shows_assisted)
            case "honours":
                return honours_grid(context, context.household.results.of(id))
        return history_list(context, id, self._filter)

    def footer(self) -> None:
        return None

    def resume(self) -> None:
        self.refresh()

    @property
    def _shows_assisted(self) -> bool:
        """Whether the statistics are of assisted games: as was chosen, or else if the person has no others."""
        figures = self.context.household.statistics(self.profile.id)
        has_no_others = bool(figures) and all(category.assisted for category in figures)
        return has_no_others if self._chosen_assisted is None else self._chosen_assisted

    def _beside_tabs(self) -> Box | None:
        match self.tab:
            case "statistics":
                return Choice("", (False, True), self._shows_assisted, self._name_kind, self._choose_kind, width=250)
            case "honours":
                person = self.context.household.results.of(self.profile.id)
                earned, stars = person.total("honours"), person.total("stars")
                return Text(self.say("honours.count", earned=earned, total=len(honours()), stars=stars), SMALL)
            case "history":
                return Choice("", filters(), self._filter, self._name_filter, self._choose_filter, width=270)
        return None

    def _name_kind(self, is_assisted: bool) -> str:
        figures = self.context.household.statistics(self.profile.id)
        games = sum(each.games + each.unfinished for at, each in figures.items() if at.assisted == is_assisted)
        return self.say("statistics.assisted" if is_assisted else "statistics.unassisted", games=games)

    def _name_filter(self, filter: str) -> str:
        return self.say(f"{filter}.name" if filter in GAMES else f"history_filter.{filter}")

    def _pick_someone(self) -> None:
        self.context.open(ProfilePicker, self._switch_to, self.profile.id)

    def _switch_to(self, profile: Profile) -> None:
        self._profile_id = self._chosen_assisted = None
        self.scroller.offset = 0
        self.context.change(profile=profile.id)

    def _show(self, tab: Tab) -> None:
        self.tab = tab
        self._show_from_the_top()

    def _choose_kind(self, is_assisted: bool) -> None:
        self._chosen_assisted = is_assisted
        self._show_from_the_top()

    def _choose_filter(self, filter: str) -> None:
        self._filter = filter
        self._show_from_the_top()

    def _show_from_the_top(self) -> None:
        self.scroller.offset = 0
        self.refresh()
