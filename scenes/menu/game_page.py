"""Everything else that one game offers: its career, its set-up, its lessons and its rules."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.core.rules import AnyGame
from game.household.careers import career, has_career
from game.modes.lessons.mode import LessonMode
from scenes.engine import shapes
from scenes.engine.canvas import Canvas
from scenes.engine.theme import BODY, FADED, INK, LEAF, MARGIN, NOTE
from scenes.engine.transcript import as_sentences
from scenes.menu.setup import SetupPage
from scenes.sheets.text_pages import Rules
from scenes.ui.context import AppContext
from scenes.ui.old_page import Page, centred
from scenes.ui.old_widgets import Button, Widget

_PITCH = 72


def teach(context: AppContext, game: AnyGame, lesson: str) -> None:
    """Start a lesson. The menu then stops holding it out."""
    context.household.mark_as_tried(game.name)
    context.navigation.open(LessonMode(context.household, lesson))


class _Entry(NamedTuple):
    label: str
    action: Callable[[], None]
    about: str
    note: str
    is_done: bool = False


class GamePage(Page):
    """Lists a game's other ways to play and learn, each with a line that explains it."""

    def __init__(self, context: AppContext, game: AnyGame) -> None:
        self.context = context
        self._game = game
        super().__init__(context, centred(880, 180 + _PITCH * len(self._entries())))

    def _entries(self) -> list[_Entry]:
        context = self.context
        game = self._game
        say = self.say
        entries = []
        if has_career(game.name):
            stars = context.household.results.of(context.profile.id).games[game.name].star_count
            most = sum(len(table.goals) for table in career(game.name).tables)
            note = say("menu.stars", count=stars, total=most)
            open_career = partial(context.navigation.career, game.name)
            entries.append(_Entry(say("button.career"), open_career, say("menu.career"), note, stars == most))
        if game.solver:
            open_puzzles = partial(context.navigation.puzzles, game.name)
            about = say(f"{game.name}_puzzles.task")
            entries.append(_Entry(say("puzzles.title"), open_puzzles, about, say("puzzles.menu_note")))
        set_up = partial(context.open, SetupPage, game)
        entries.append(_Entry(say("button.set_up"), set_up, say("menu.set_up"), say("menu.set_up_note")))
        for name in game.lessons:
            label = say("menu.lesson", name=say(f"lesson.{name}"))
            about = say(f"lesson.{name}_about")
            is_learned = name in context.settings.learned
            entries.append(
                _Entry(label, partial(teach, context, game, name), about, say(f"lesson.{name}_length"), is_learned)
            )
        rules = partial(context.open, Rules, game.name)
        return [*entries, _Entry(say("button.rules"), rules, say("menu.rules"), say("menu.rules_note"))]

    def build(self) -> list[Widget]:
        first = FRect(self.sheet.x + MARGIN + 8, self.sheet.y + 96, 250, 52)
        buttons = []
        for i, (label, action, about, note, is_done) in enumerate(self._entries()):
            spoken = as_sentences([label, about, note, self.say("speech.done") if is_done else ""])
            buttons.append(Button(first.move(0, _PITCH * i), label, action, spoken=spoken))
        return [*buttons, *self.footer(("button.back", self.back, "main"), centre=True)]

    def spoken_text(self) -> list[str]:
        """Return only the title, since each button says the lines beside it."""
        return [self.say(f"{self._game.name}.name")]

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.say(f"{self._game.name}.name"))
        for entry, button in zip(self._entries(), self.widgets, strict=False):
            x, y = button.rect.move(22, 0).midright
            widest = self.sheet.right - MARGIN - 44 - x
            canvas.text(entry.about, (x, y - 11), BODY, INK, "midleft", widest)
            canvas.text(entry.note, (x, y + 13), NOTE, FADED, "midleft", widest)
            if entry.is_done:
                canvas.put(shapes.icon("tick", canvas.px(32), LEAF), (self.sheet.right - MARGIN - 20, y))
