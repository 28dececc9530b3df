"""The title screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.core.rules import AnyGame
from game.records.record import Record
from game.records.save_store import Saved
from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.cards.card_pictures import draw_card
from scenes.cards.poses import Pose, columns
from scenes.engine import timing
from scenes.engine.avatars import avatars
from scenes.engine.backdrop import backdrop
from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.garland import draw_garland
from scenes.engine.page import Page, centred, draw_paper
from scenes.engine.theme import BODY, DISPLAY, FADED, HEADING, HEIGHT, INK, LABEL, MIST, NOTE, PAPER, WIDTH
from scenes.engine.tweens import Tween, spring
from scenes.engine.widgets import Button, Widget
from scenes.games.registry import LAYOUTS, any_table
from scenes.history.latest import Latest
from scenes.history.listing import History
from scenes.history.statistics import Statistics
from scenes.history.words import translator_for
from scenes.lessons import LESSONS, open_lesson
from scenes.menu.lessons import Lessons
from scenes.menu.setup import SetupPage
from scenes.sheets.settings import SettingsPage
from scenes.sheets.text_pages import Rules
from scenes.table.game_table import GameTable


class Menu(Page):
    is_overlay = False

    def __init__(self, context: AppContext) -> None:
        stands = columns(FRect(40, 428, WIDTH - 80, 184), len(GAMES), 540)
        self._stands = {name: stand.inflate(-76, 0) for name, stand in zip(GAMES, stands, strict=True)}
        self._fanning = Tween(timing.ARRIVAL, delay=0.1)
        self._latest, self._has_looked = Latest(context), False
        super().__init__(context, centred(WIDTH, HEIGHT))

    @property
    def unfinished(self) -> Saved | None:
        return self._latest.game

    def build(self) -> list[Widget]:
        context, say, push = self.context, self.context.say, self.context.stack.push
        widgets: list[Widget] = []
        if self.unfinished:
            record = self.unfinished.heading
            title, players = say(f"{record.setup.game.name}.name"), ", ".join(translator_for(context, record).names)
            label = say("menu.continue", game=title, players=players)
            box = FRect(0, 0, min(700, context.canvas.width_of(label, LABEL) + 64), 48).move_to(center=(WIDTH / 2, 190))
            widgets.append(Button(box, label, self._latest.open, "main"))
        for name, game in GAMES.items():
            play, set_up, rules = (c.inflate(-12, 0) for c in columns(self._stands[name].inflate(-40, 0), 3, 200))
            row = {"y": self._stands[name].bottom - 70, "h": 46}
            widgets += [
                Button(play.move_to(**row), say("button.play"), partial(self._play, name), "main"),
                Button(set_up.move_to(**row), say("button.set_up"), partial(self._set_up, game)),
                Button(rules.move_to(**row), say("button.rules"), partial(self._open_rules, name)),
            ]
            if name not in context.settings.tried:
                offer = FRect(0, 0, 340, 40).move_to(midbottom=self._stands[name].move(0, 12).midtop)
                widgets.append(Button(offer, say("menu.learn"), partial(self._teach, name, LESSONS[name][0]), "offer"))
        others: dict[str, Callable[[], None]] = {
            "lessons": lambda: push(Lessons(context, self._teach)),
            "history": lambda: push(History(context)),
            "statistics": lambda: push(Statistics(context)),
            "settings": lambda: push(SettingsPage(context)),
            "quit": partial(context.stack.unwind, 0),
        }
        cells = columns(FRect(0, 636, WIDTH, 42), len(others), 172)
        for cell, (name, action) in zip(cells, others.items(), strict=True):
            widgets.append(Button(cell.inflate(-12, 0), say(f"button.{name}"), action, "table"))
        return widgets

    def back(self) -> None:
        """Escape leads here from everywhere, so one press too many must not quit."""

    def _play(self, game: str) -> None:
        self._start(self.context.settings.line_up(game).setup(game))

    def _start(self, setup: GameSetup) -> None:
        self.context.stack.replace_all(GameTable(self.context, Record(setup)))

    def _teach(self, game: str, lesson: str) -> None:
        self.context.mark_as_tried(game)
        open_lesson(self.context, lesson, partial(self._practise, game))

    def _practise(self, game: str, lesson: str) -> None:
        """A lesson that is named for a preset leads to a game with that preset's rules."""
        setup = self.context.settings.line_up(game).setup(game)
        self._start(replace(setup, options={**setup.options, **setup.game.presets.get(lesson, {})}))

    def _set_up(self, game: AnyGame) -> None:
        self.context.stack.push(SetupPage(self.context, game, self._start))

    def _open_rules(self, game: str) -> None:
        self.context.stack.push(Rules(self.context, game))

    def suspend(self) -> None:
        self._fanning.finish()
        self._latest.look_again()

    def update(self, dt: float) -> bool:
        before = self.unfinished
        if not self._latest.update():
            return self._fanning.advance(dt * self.context.rate)
        focus = max(0, self._focus + bool(self.unfinished) - bool(before))
        # Continue takes the focus after a game, but not from under someone who has just arrived and moved it.
        if self.unfinished not in (None, before) and (self._has_looked or self._focus == 0):
            focus = 0
        self.refresh()
        self._focus, self._has_looked = focus, True
        return True

    def draw_contents(self, canvas: Canvas) -> None:
        say, bounds = self.context.say, canvas.bounds
        canvas.put(backdrop(any_table(), "cloth", canvas.pixels), bounds.topleft, "topleft")
        swag = min(520, bounds.w / 2 - 300)
        for left in (bounds.left + 40, bounds.right - 40 - swag):
            draw_garland(canvas, (left, bounds.top + 26), swag, 22)
        canvas.text("Sobremesa", (WIDTH / 2, 110), DISPLAY, "#00000060")
        canvas.text("Sobremesa", (WIDTH / 2, 106), DISPLAY, PAPER)
        if not self.unfinished:
            canvas.text(say("title.tagline"), (WIDTH / 2, 176), BODY, MIST)
        for name, game in GAMES.items():
            self._draw_stand(canvas, game, self._stands[name])

    def _draw_stand(self, canvas: Canvas, game: AnyGame, stand: FRect) -> None:
        say, cards = self.context.say, LAYOUTS[game.name].showcase
        spread = 1 if self.context.settings.reduced_motion else spring(self._fanning.progress, 1.4)
        for i, card in enumerate(cards):
            away = (i - (len(cards) - 1) / 2) * spread
            pose = Pose(stand.centerx + 68 * away, stand.top - 92 + 6 * away**2, 204, 9 * away)
            draw_card(canvas, card, pose, self.context.card_style(game.pack))
        draw_paper(canvas, stand)
        canvas.text(say(f"{game.name}.name"), (stand.centerx, stand.y + 38), HEADING, INK)
        canvas.text(say(f"{game.name}.pitch"), (stand.centerx, stand.y + 70), NOTE, INK, widest=stand.w - 48)
        players, names, *_ = self.context.settings.line_up(game.name)
        line_up = " · ".join(avatar.name for avatar in avatars(players, names, say))
        canvas.text(line_up, (stand.centerx, stand.y + 92), NOTE, FADED, widest=stand.w - 48)
