"""The title screen."""

from functools import partial

from pygame import FRect

from game.catalog import GAMES
from game.record import Record
from game.rules import AnyGame
from scenes.boards.registry import BOARDS, any_table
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
from scenes.ui.theme import BODY, DISPLAY, FADED, HEADING, HEIGHT, INK, MIST, NOTE, PAPER, WIDTH
from scenes.ui.widgets import Button, Widget


class Menu(Page):
    is_overlay = False

    def __init__(self, room: Room) -> None:
        stands = columns(FRect(40, 428, WIDTH - 80, 184), len(GAMES), 540)
        self._stands = {name: stand.inflate(-76, 0) for name, stand in zip(GAMES, stands, strict=True)}
        self._fanning = Tween(timing.ARRIVAL, delay=0.1)
        super().__init__(room, centred(WIDTH, HEIGHT))

    def build(self) -> list[Widget]:
        room, say, push = self.room, self.room.say, self.room.stack.push
        widgets: list[Widget] = []
        for name, game in GAMES.items():
            play, set_up, rules = (c.inflate(-12, 0) for c in columns(self._stands[name].inflate(-40, 0), 3, 200))
            row = {"y": self._stands[name].bottom - 70, "h": 46}
            widgets += [
                Button(play.move_to(**row), say("button.play"), partial(self._start, game), "main"),
                Button(set_up.move_to(**row), say("button.set_up"), partial(self._set_up, game)),
                Button(rules.move_to(**row), say("button.rules"), partial(self._open_rules, name)),
            ]
        return [
            *widgets,
            Button(
                FRect(WIDTH / 2 - 166, 636, 160, 42), say("button.settings"), lambda: push(SettingsPage(room)), "table"
            ),
            Button(FRect(WIDTH / 2 + 6, 636, 160, 42), say("button.quit"), partial(room.stack.unwind, 0), "table"),
        ]

    def back(self) -> None:
        """Escape leads here from everywhere, so one press too many must not quit."""

    def _start(self, game: AnyGame) -> None:
        self.room.stack.push(GameTable(self.room, Record(self.room.settings.line_up(game.name).sitting(game.name))))

    def _set_up(self, game: AnyGame) -> None:
        self.room.stack.push(Setup(self.room, game, partial(self._start, game)))

    def _open_rules(self, game: str) -> None:
        self.room.stack.push(Rules(self.room, game))

    def suspend(self) -> None:
        self._fanning.finish()

    def update(self, dt: float) -> bool:
        return self._fanning.advance(dt * self.room.rate)

    def draw_contents(self, canvas: Canvas) -> None:
        say, bounds = self.room.say, canvas.bounds
        canvas.put(backdrop(any_table(), "cloth", canvas.pixels), bounds.topleft, "topleft")
        swag = min(520, bounds.w / 2 - 300)
        for left in (bounds.left + 40, bounds.right - 40 - swag):
            draw_garland(canvas, (left, bounds.top + 26), swag, 22)
        canvas.text("Sobremesa", (WIDTH / 2, 124), DISPLAY, "#00000060")
        canvas.text("Sobremesa", (WIDTH / 2, 120), DISPLAY, PAPER)
        canvas.text(say("title.tagline"), (WIDTH / 2, 184), BODY, MIST)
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
