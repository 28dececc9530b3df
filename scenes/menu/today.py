"""The page from which each game's daily deal and next puzzle are started."""

import time
from collections.abc import Iterator
from functools import partial
from itertools import chain

from game.core.rules import AnyGame
from game.modes.daily.deal import has_daily, today
from game.modes.daily.mode import DailyMode
from game.modes.puzzles.catalogue import Catalogue
from game.modes.puzzles.mode import PuzzleMode
from game.registry import GAMES
from scenes.engine import timing
from scenes.engine.theme import COBALT
from scenes.menu.games_page import GamesPage
from scenes.sheets.medals import flame_picture, try_picture
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Row
from scenes.ui.widgets import icon


class TodayPage(GamesPage):
    """Starts a game's deal of the day or its next puzzle, and leads to its calendar and its page of puzzles."""

    def __init__(self, context: AppContext) -> None:
        self._today = today()
        self._catalogues = {name: Catalogue(name) for name, game in GAMES.items() if game.solver}
        super().__init__(context)

    def title(self) -> str:
        return self.say("button.today")

    def entries(self, game: AnyGame) -> Iterator[Box]:
        context = self.context
        links = []
        if has_daily(game.name):
            yield self._daily_entry(game)
            links.append(self.link(game, "menu.calendar", partial(context.navigation.daily, game.name)))
        if game.solver:
            note = self.say(f"{game.name}_puzzles.task")
            start = partial(self._open_puzzle, game.name)
            yield self.entry(game, self.say("puzzles.next"), note, start, picture=icon("hint", 40, COBALT))
            links.append(self.link(game, "menu.all_puzzles", partial(context.navigation.puzzles, game.name)))
        yield Row(*links, gap=8)

    def update(self, dt: float) -> bool:
        """Follow the clock past midnight, and read a few more puzzles, so that the first opens at once."""
        if is_new_day := self._today != today():
            self._today = today()
            self.refresh()
        end = time.perf_counter() + timing.READ_PUZZLES
        unread = chain.from_iterable(catalogue.unread for catalogue in self._catalogues.values())
        return any(time.perf_counter() > end for _ in unread) or is_new_day

    def _daily_entry(self, game: AnyGame) -> Box:
        """Return the button that plays today's deal, or once that is over, shows how it went."""
        context = self.context
        say = self.say
        played = context.household.daily_tries.get(game.name, self._today, context.profile.id)
        streak = context.household.daily_tries.streak(game.name, context.profile.id, self._today)
        state = "menu.daily_new" if not played else "menu.daily_over" if played.is_over else "menu.daily_begun"
        note = " · ".join([say(state), *([say("daily.streak", count=streak)] if streak else [])])
        sign = try_picture(played, 44) if played else flame_picture(44, is_lit=False)
        if played and played.is_over:
            look_back = partial(context.navigation.daily, game.name)
            medal = say(f"daily.{played.medal}") if played.medal else ""
            return self.entry(game, say("menu.daily"), note, look_back, "paper", sign, medal)
        return self.entry(game, say("menu.daily"), note, partial(self._open_deal, game.name), "main", sign)

    def _open_deal(self, game: str) -> None:
        self.context.navigation.open(DailyMode(self.context.household, self.context.marks, game, self._today))

    def _open_puzzle(self, game: str) -> None:
        self.context.navigation.open(PuzzleMode(self.context.household, self._catalogues[game]))
