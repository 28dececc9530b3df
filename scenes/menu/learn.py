"""The page of each game's lessons and rules."""

from collections.abc import Iterator
from functools import partial

from game.core.rules import AnyGame
from game.modes.lessons.mode import LessonMode
from game.modes.lessons.race import RaceLesson
from game.registry import RACES
from scenes.engine.theme import LEAF
from scenes.engine.transcript import as_sentences
from scenes.menu.games_page import GamesPage
from scenes.sheets.text_pages import Rules
from scenes.ui.context import AppContext
from scenes.ui.layout import Box
from scenes.ui.widgets import Tone, icon


def teach(context: AppContext, game: AnyGame, lesson: str) -> None:
    """Start a lesson. The menu then stops offering it to a newcomer."""
    context.household.mark_as_tried(game.name)
    context.navigation.open(LessonMode(context.household, lesson))


class LearnPage(GamesPage):
    """Lists each game's lessons, with a tick on those that are done, and its rules."""

    def title(self) -> str:
        return self.say("button.learn")

    def entries(self, game: AnyGame) -> Iterator[Box]:
        context = self.context
        say = self.say
        for name in game.lessons:
            label = say("menu.lesson", name=say(f"lesson.{name}"))
            note = as_sentences([say(f"lesson.{name}_about"), say(f"lesson.{name}_length")])
            start = partial(teach, context, game, name)
            if name in context.settings.learned:
                yield self.entry(game, label, note, start, "paper", icon("tick", 32, LEAF), say("speech.done"))
            else:
                tone: Tone = "main" if name == game.lessons[0] else "paper"
                yield self.entry(game, label, note, start, tone)
        if race := RACES.get(game.name):
            is_done = race.preset in context.settings.learned
            label = say("menu.lesson", name=say(f"{race.preset}.name"))
            tick, state = (icon("tick", 32, LEAF), say("speech.done")) if is_done else (None, "")
            yield self.entry(game, label, say("scramble_lesson.about"), self._teach_the_race, "paper", tick, state)
        note = as_sentences([say("menu.rules"), say("menu.rules_note")])
        yield self.entry(game, say("button.rules"), note, partial(context.open, Rules, game.name))

    def _teach_the_race(self) -> None:
        self.context.navigation.open(RaceLesson(self.context.household))
