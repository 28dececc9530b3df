"""The title screen, and its list of lessons."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.core.rules import AnyGame
from game.records.save_store import Saved, SaveScan
from game.registry import GAMES
from scenes.cards.card_pictures import draw_card
from scenes.cards.poses import Pose, columns
from scenes.engine import timing
from scenes.engine.backdrop import backdrop
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.context import AppContext
from scenes.engine.effects import draw_garland
from scenes.engine.page import Page, centred, draw_paper
from scenes.engine.theme import BODY, DISPLAY, FADED, HEADING, HEIGHT, INK, LABEL, MARGIN, MIST, NOTE, PAPER, WIDTH
from scenes.engine.tweens import Tween, spring
from scenes.engine.widgets import Button, Widget
from scenes.games.registry import LAYOUTS, any_table
from scenes.menu.setup import SetupPage
from scenes.sheets.settings import SettingsPage
from scenes.sheets.text_pages import Rules


class Menu(Page):
    """Offers each game, the latest unfinished one, and the other pages. It is always at the bottom of the stack."""

    is_overlay = False

    def __init__(self, context: AppContext) -> None:
        stands = columns(FRect(40, 428, WIDTH - 80, 184), len(GAMES), 540)
        self._stands = {name: stand.inflate(-76, 0) for name, stand in zip(GAMES, stands, strict=True)}
        self._fanning = Tween(timing.ARRIVAL, delay=0.1)
        self.unfinished: Saved | None = None
        """The game that Continue opens."""
        self._scan: SaveScan | None = SaveScan(context.saves)
        self._unopened: set[Path] = set()
        self._has_looked = False
        super().__init__(context, centred(WIDTH, HEIGHT))

    def build(self) -> list[Widget]:
        context = self.context
        say = self.say

        widgets: list[Widget] = []
        if self.unfinished:
            setup = self.unfinished.summary.setup
            title = say(f"{setup.game}.name")
            players = ", ".join(context.translator(setup).names)
            label = say("menu.continue", game=title, players=players)
            box = rect_at((WIDTH / 2, 190), min(700, context.canvas.width_of(label, LABEL) + 64), 48)
            widgets.append(Button(box, label, self._continue, "main"))
        for name, game in GAMES.items():
            play, set_up, rules = (c.inflate(-12, 0) for c in columns(self._stands[name].inflate(-40, 0), 3, 200))
            row = {"y": self._stands[name].bottom - 70, "h": 46}
            widgets += [
                Button(play.move_to(**row), say("button.play"), partial(self._play, name), "main"),
                Button(set_up.move_to(**row), say("button.set_up"), partial(context.open, SetupPage, game)),
                Button(rules.move_to(**row), say("button.rules"), partial(context.open, Rules, name)),
            ]
            if game.lessons and name not in context.settings.tried:
                offer = FRect(0, 0, 340, 40).move_to(midbottom=self._stands[name].move(0, 12).midtop)
                widgets.append(Button(offer, say("menu.learn"), partial(self._teach, name, game.lessons[0]), "offer"))
        others: dict[str, Callable[[], None]] = {
            "lessons": partial(context.open, Lessons, self._teach),
            "history": context.navigation.history,
            "statistics": context.navigation.statistics,
            "settings": partial(context.open, SettingsPage),
            "quit": context.navigation.quit,
        }
        cells = columns(FRect(0, 636, WIDTH, 42), len(others), 172)
        for cell, (name, action) in zip(cells, others.items(), strict=True):
            widgets.append(Button(cell.inflate(-12, 0), say(f"button.{name}"), action, "table"))
        return widgets

    def back(self) -> None:
        """Do nothing. Escape leads here from everywhere, so one press too many must not quit."""

    def _play(self, game: str) -> None:
        self.context.navigation.play(self.context.line_up(game).setup(game), is_new_deal=True)

    def _continue(self) -> None:
        """Open the latest unfinished game. If it won't open, the one before it is offered instead."""
        assert self.unfinished
        path = self.unfinished.path
        self._unopened = set() if self.context.navigation.resume(path) else self._unopened | {path}
        self.resume()

    def _teach(self, game: str, lesson: str) -> None:
        self.context.mark_as_tried(game)
        self.context.navigation.lesson(lesson)

    def suspend(self) -> None:
        self._fanning.finish()

    def resume(self) -> None:
        self._scan = SaveScan(self.context.saves)

    def update(self, dt: float) -> bool:
        if self._scan:
            self._scan.advance(timing.READ_SAVES)
        if not self._scan or not self._scan.is_done:
            return self._fanning.advance(dt * self.context.speed)
        games = (entry for entry in self._scan.found if isinstance(entry, Saved) and entry.path not in self._unopened)
        self.context.profiles.adopt(entry.summary.setup.seats for entry in self._scan.found if isinstance(entry, Saved))
        before = self.unfinished
        self.unfinished = next((game for game in games if not game.summary.result), None)
        self._scan = None
        focus = self._focus
        if bool(self.unfinished) != bool(before):  # Continue, which is the first widget, has come or gone.
            focus = focus + 1 if self.unfinished else max(0, focus - 1)
        # Continue takes the focus after a game, but not from under someone who has just arrived and moved it.
        if self.unfinished not in (None, before) and (self._has_looked or self._focus == 0):
            focus = 0
        self.refresh()
        self._focus = focus
        self._has_looked = True
        return True

    def draw_contents(self, canvas: Canvas) -> None:
        bounds = canvas.bounds
        canvas.put(backdrop(any_table(), "cloth", canvas.pixels), bounds.topleft, "topleft")
        garland_width = min(520, bounds.w / 2 - 300)
        for left in (bounds.left + 40, bounds.right - 40 - garland_width):
            draw_garland(canvas, (left, bounds.top + 26), garland_width, 22)
        canvas.text("Sobremesa", (WIDTH / 2, 110), DISPLAY, "#00000060")
        canvas.text("Sobremesa", (WIDTH / 2, 106), DISPLAY, PAPER)
        if not self.unfinished:
            canvas.text(self.say("title.tagline"), (WIDTH / 2, 176), BODY, MIST)
        for name, game in GAMES.items():
            self._draw_stand(canvas, game, self._stands[name])

    def _draw_stand(self, canvas: Canvas, game: AnyGame, stand: FRect) -> None:
        cards = LAYOUTS[game.name].showcase
        spread = 1 if self.context.settings.reduced_motion else spring(self._fanning.progress, 1.4)
        for i, card in enumerate(cards):
            away = (i - (len(cards) - 1) / 2) * spread
            pose = Pose(stand.centerx + 68 * away, stand.top - 92 + 6 * away**2, 204, 9 * away)
            draw_card(canvas, card, pose, self.context.card_style(game.pack))
        draw_paper(canvas, stand)
        canvas.text(self.say(f"{game.name}.name"), (stand.centerx, stand.y + 38), HEADING, INK)
        canvas.text(self.say(f"{game.name}.pitch"), (stand.centerx, stand.y + 70), NOTE, INK, widest=stand.w - 48)
        seats = self.context.line_up(game.name).seats
        line_up = " · ".join(avatar.name for avatar in self.context.avatars(seats))
        canvas.text(line_up, (stand.centerx, stand.y + 92), NOTE, FADED, widest=stand.w - 48)


_LESSON_PITCH = 76


class Lessons(Page):
    """Lists every game's lessons."""

    def __init__(self, context: AppContext, teach: Callable[[str, str], None]) -> None:
        """List the lessons. `teach` is called with the game and the lesson that the player picks."""
        self._teach = teach
        self._lessons = [(game, name) for game, rules in GAMES.items() for name in rules.lessons]
        super().__init__(context, centred(800, 184 + _LESSON_PITCH * len(self._lessons)))

    def _button(self, row: int) -> FRect:
        return FRect(self.sheet.x + MARGIN + 8, self.sheet.y + 100 + _LESSON_PITCH * row, 200, 52)

    def build(self) -> list[Widget]:
        lessons = [
            Button(self._button(row), self.say(f"lesson.{name}"), partial(self._teach, game, name), "main")
            for row, (game, name) in enumerate(self._lessons)
        ]
        return [*lessons, *self.footer(("button.back", self.back, "paper"), centre=True)]

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.say("button.lessons"))
        for row, (_, name) in enumerate(self._lessons):
            x, y = self._button(row).move(22, 0).midright
            widest = self.sheet.right - MARGIN - x
            canvas.text(self.say(f"lesson.{name}_about"), (x, y - 11), BODY, INK, "midleft", widest)
            canvas.text(self.say(f"lesson.{name}_length"), (x, y + 13), NOTE, FADED, "midleft", widest)
