"""The title screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.catalog import GAMES
from game.record import Record
from game.rules import AnyGame
from game.saves.shelf import Saved
from game.sitting import Sitting
from scenes.boards.registry import BOARDS, any_table
from scenes.history.latest import Latest
from scenes.history.listing import History
from scenes.history.statistics import Statistics
from scenes.history.words import speaker
from scenes.lessons import LESSONS, open_lesson
from scenes.pages.lessons import Lessons
from scenes.pages.page import Page, centred, draw_paper
from scenes.pages.reading import Rules
from scenes.pages.settings import SettingsPage
from scenes.pages.setup import Setup
from scenes.room import Room
from scenes.stage import timing
from scenes.stage.backdrop import backdrop
from scenes.stage.card_pictures import draw_card
from scenes.stage.poses import Pose, columns
from scenes.stage.tweens import Tween, spring
from scenes.table.game_table import GameTable
from scenes.ui.canvas import Canvas
from scenes.ui.garland import draw_garland
from scenes.ui.portraits import guests
from scenes.ui.theme import BODY, DISPLAY, FADED, HEADING, HEIGHT, INK, LABEL, MIST, NOTE, PAPER, WIDTH
from scenes.ui.widgets import Button, Widget


class Menu(Page):
    is_overlay = False

    def __init__(self, room: Room) -> None:
        stands = columns(FRect(40, 428, WIDTH - 80, 184), len(GAMES), 540)
        self._stands = {name: stand.inflate(-76, 0) for name, stand in zip(GAMES, stands, strict=True)}
        self._fanning = Tween(timing.ARRIVAL, delay=0.1)
        self._latest, self._has_looked = Latest(room), False
        super().__init__(room, centred(WIDTH, HEIGHT))

    @property
    def unfinished(self) -> Saved | None:
        return self._latest.game

    def build(self) -> list[Widget]:
        room, say, push = self.room, self.room.say, self.room.stack.push
        widgets: list[Widget] = []
        if self.unfinished:
            record = self.unfinished.heading
            title, players = say(f"{record.sitting.game.name}.name"), ", ".join(speaker(room, record).names)
            label = say("menu.continue", game=title, players=players)
            box = FRect(0, 0, min(700, room.canvas.width_of(label, LABEL) + 64), 48).move_to(center=(WIDTH / 2, 190))
            widgets.append(Button(box, label, self._latest.open, "main"))
        for name, game in GAMES.items():
            play, set_up, rules = (c.inflate(-12, 0) for c in columns(self._stands[name].inflate(-40, 0), 3, 200))
            row = {"y": self._stands[name].bottom - 70, "h": 46}
            widgets += [
                Button(play.move_to(**row), say("button.play"), partial(self._play, name), "main"),
                Button(set_up.move_to(**row), say("button.set_up"), partial(self._set_up, game)),
                Button(rules.move_to(**row), say("button.rules"), partial(self._open_rules, name)),
            ]
            if name not in room.settings.tried:
                offer = FRect(0, 0, 340, 40).move_to(midbottom=self._stands[name].move(0, 12).midtop)
                widgets.append(Button(offer, say("menu.learn"), partial(self._teach, name, LESSONS[name][0]), "offer"))
        others: dict[str, Callable[[], None]] = {
            "lessons": lambda: push(Lessons(room, self._teach)),
            "history": lambda: push(History(room)),
            "statistics": lambda: push(Statistics(room)),
            "settings": lambda: push(SettingsPage(room)),
            "quit": partial(room.stack.unwind, 0),
        }
        cells = columns(FRect(0, 636, WIDTH, 42), len(others), 172)
        for cell, (name, action) in zip(cells, others.items(), strict=True):
            widgets.append(Button(cell.inflate(-12, 0), say(f"button.{name}"), action, "table"))
        return widgets

    def back(self) -> None:
        """Escape leads here from everywhere, so one press too many must not quit."""

    def _play(self, game: str) -> None:
        self._start(self.room.settings.line_up(game).sitting(game))

    def _start(self, sitting: Sitting) -> None:
        self.room.stack.replace_all(GameTable(self.room, Record(sitting)))

    def _teach(self, game: str, lesson: str) -> None:
        self.room.mark_as_tried(game)
        open_lesson(self.room, lesson, partial(self._practise, game))

    def _practise(self, game: str, lesson: str) -> None:
        """A lesson that is named for a preset leads to a game with that preset's rules."""
        sitting = self.room.settings.line_up(game).sitting(game)
        self._start(replace(sitting, options={**sitting.options, **sitting.game.presets.get(lesson, {})}))

    def _set_up(self, game: AnyGame) -> None:
        self.room.stack.push(Setup(self.room, game, self._start))

    def _open_rules(self, game: str) -> None:
        self.room.stack.push(Rules(self.room, game))

    def suspend(self) -> None:
        self._fanning.finish()
        self._latest.look_again()

    def update(self, dt: float) -> bool:
        before = self.unfinished
        if not self._latest.update():
            return self._fanning.advance(dt * self.room.rate)
        focus = max(0, self._focus + bool(self.unfinished) - bool(before))
        # Continue takes the focus after a game, but not from under someone who has just arrived and moved it.
        if self.unfinished not in (None, before) and (self._has_looked or self._focus == 0):
            focus = 0
        self.refresh()
        self._focus, self._has_looked = focus, True
        return True

    def draw_contents(self, canvas: Canvas) -> None:
        say, bounds = self.room.say, canvas.bounds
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
        say, cards = self.room.say, BOARDS[game.name].showcase
        spread = 1 if self.room.settings.reduced_motion else spring(self._fanning.progress, 1.4)
        for i, card in enumerate(cards):
            away = (i - (len(cards) - 1) / 2) * spread
            pose = Pose(stand.centerx + 68 * away, stand.top - 92 + 6 * away**2, 204, 9 * away)
            draw_card(canvas, card, pose, self.room.look(game.pack))
        draw_paper(canvas, stand)
        canvas.text(say(f"{game.name}.name"), (stand.centerx, stand.y + 38), HEADING, INK)
        canvas.text(say(f"{game.name}.pitch"), (stand.centerx, stand.y + 70), NOTE, INK, widest=stand.w - 48)
        players, names, *_ = self.room.settings.line_up(game.name)
        line_up = " · ".join(guest.name for guest in guests(players, names, say))
        canvas.text(line_up, (stand.centerx, stand.y + 92), NOTE, FADED, widest=stand.w - 48)
