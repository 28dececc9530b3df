"""The page from which a game against the family is started."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game.core.phrases import Translator
from game.core.rules import AnyGame
from game.household.careers import career, has_career
from game.modes.career.tables import next_table
from game.records.narration import house_rules
from game.records.setup import PEOPLE, Clock, GameSetup
from game.registry import GAMES, RACES
from scenes.engine.theme import GAP, LABEL, NOTE, PAPER, SUBHEADING, TERRACOTTA
from scenes.menu.chairs import LEVEL_CHOICES, LevelChoice, choice_of, level_buttons, with_choice
from scenes.menu.games_page import GamesPage
from scenes.menu.learn import teach
from scenes.menu.setup import SetupPage
from scenes.sheets.rewards import star
from scenes.ui.avatars import level_name
from scenes.ui.context import AppContext
from scenes.ui.figures import minutes
from scenes.ui.layout import Box, Column, Row, Text
from scenes.ui.widgets import Button, faces, icon

_USUAL_CLOCK: Clock = "sudden"
"""The clock of a timed game, until the set-up chooses another."""


def _terms(say: Translator, setup: GameSetup) -> str:
    """Name a game's clock. The sudden one's time depends on the game and its rules."""
    if setup.clock != "sudden":
        return say(f"clock.{setup.clock}")
    clock = setup.rules.sudden_clock(setup.options)
    return say("clock.sudden_terms", time=minutes(round(clock.seconds)), increment=round(clock.increment))


class FamilyPage(GamesPage):
    """Offers the levels, and for each game a plain game, a timed one and the career's next table."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, focus=len(LEVEL_CHOICES))

    def title(self) -> str:
        return self.say("button.family")

    def header(self) -> Box:
        seats = (seat for game in GAMES for seat in self.context.settings.line_up(game).seats)
        levels = {choice_of(seat) for seat in seats if seat.player not in PEOPLE}
        chosen = levels.pop() if len(levels) == 1 else ""
        return Column(super().header(), level_buttons(self.say, chosen, self._choose_level), gap=6)

    def footer(self) -> Box:
        def offer(game: str, name: str) -> Box:
            words = Text(self.say(f"{name}.name"), SUBHEADING, PAPER), Text(self.say("scramble.pitch"), NOTE, PAPER)
            race = partial(self.context.navigation.race, game, False)
            return Button(self.say(f"{name}.name"), race, "offer", Row(*words), padding=(GAP + 4, 6))

        races = (offer(game, race.preset) for game, race in RACES.items())
        return Row(*races, Box(grow=1), super().footer(), fill=True)

    def entries(self, game: AnyGame) -> Iterator[Box]:
        context = self.context
        say = self.say
        line_up = context.household.line_up(game.name)
        plain = replace(line_up.setup(game.name), clock="none")
        bots = [avatar for avatar in context.avatars_at(plain) if avatar.role]
        levels = dict.fromkeys(level_name(say, seat) for seat in plain.seats if seat.player not in PEOPLE)
        rules = map(say, house_rules(plain, is_brief=True))
        note = " · ".join([", ".join(bot.name for bot in bots), ", ".join(levels), *rules])
        play = partial(self._play, game.name, "none")
        yield self.entry(game, say("button.play"), note, play, "main", faces(bots, 46))
        clock = _USUAL_CLOCK if line_up.clock == "none" else line_up.clock
        timed = partial(self._play, game.name, clock)
        terms = _terms(say, replace(plain, clock=clock))
        yield self.entry(game, say("menu.timed"), terms, timed, picture=icon("clock", 36, TERRACOTTA))
        set_up = self.link(game, "button.set_up", partial(context.open, SetupPage, game))
        if has_career(game.name):
            yield self._career_entry(game)
            yield Row(self.link(game, "menu.all_tables", partial(context.navigation.career, game.name)), set_up, gap=8)
        else:
            yield set_up
        if game.lessons and game.name not in context.settings.tried:
            yield self.link(game, "menu.learn", partial(teach, context, game, game.lessons[0]), "offer")

    def _career_entry(self, game: AnyGame) -> Box:
        say = self.say
        progress = self.context.household.results.of(self.context.profile.id).games[game.name]
        tables = career(game.name).tables
        table = next_table(progress) or tables[-1]
        note = say("menu.table", number=tables.index(table) + 1, name=say(f"career_{game.name}.{table.name}"))
        most = sum(len(each.goals) for each in tables)
        stars = Row(star(30), Text(f"{progress.star_count}/{most}", LABEL), gap=4)
        state = say("menu.stars", count=progress.star_count, total=most)
        play = partial(self._play_table, game.name, tables.index(table))
        return self.entry(game, say("button.career"), note, play, picture=stars, state=state)

    def _choose_level(self, level: LevelChoice) -> None:
        """Give every bot in every game's line-up that level, which is how it is remembered."""
        line_ups = {}
        for game in GAMES:
            line_up = self.context.settings.line_up(game)
            choose = partial(with_choice, self.context.household, game, choice=level, seats=line_up.seats)
            seats = [seat if seat.player in PEOPLE else choose(seat) for seat in line_up.seats]
            line_ups[game] = line_up.with_seats(seats)
        self.context.change(line_ups=line_ups)

    def _play(self, game: str, clock: Clock) -> None:
        self._start(replace(self.context.household.line_up(game), clock=clock).setup(game))

    def _play_table(self, game: str, index: int) -> None:
        household = self.context.household
        self._start(household.at_usual_pace(career(game).tables[index].setup(game, household.seat())))

    def _start(self, setup: GameSetup) -> None:
        self.context.navigation.play(setup, is_new_deal=True)
