"""The title screen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from pygame import FRect

from game.core.rules import AnyGame
from game.household.daily_tries import DailyTry
from game.household.games import ListedGame
from game.modes.arcade.rules import has_arcade
from game.modes.daily.deal import has_daily, today
from game.modes.ordinary import OrdinaryGame
from game.registry import GAMES
from scenes.cards.card_pictures import draw_card
from scenes.cards.poses import Pose, columns
from scenes.engine import timing
from scenes.engine.backdrop import backdrop
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.effects import draw_garland
from scenes.engine.theme import BODY, DISPLAY, FADED, HEADING, HEIGHT, INK, LABEL, MIST, NOTE, PAPER, WIDTH
from scenes.engine.tweens import Tween, spring
from scenes.games.registry import LAYOUTS, any_table
from scenes.menu.game_page import GamePage, teach
from scenes.sheets.medals import draw_try
from scenes.sheets.profiles import ProfileEditor, ProfilePicker
from scenes.sheets.settings import SettingsPage
from scenes.ui.avatars import profile_avatar
from scenes.ui.context import AppContext
from scenes.ui.old_page import FooterButton, Page, centred, draw_paper
from scenes.ui.old_widgets import Button, PortraitButton, Tone, Widget


@dataclass(kw_only=True)
class TodayButton(Button):
    """Opens the daily deal, and wears the medal or the sign of today's try."""

    played: DailyTry | None

    def draw(self, canvas: Canvas, has_focus: bool) -> None:
        super().draw(canvas, has_focus)
        if self.played:
            draw_try(canvas, self.played, self.rect.move(-6, 3).topright, 28)


class Menu(Page):
    """Offers each game, the latest unfinished one, and the other pages. It is always at the bottom of the stack."""

    is_overlay = False
    is_grid = True

    def __init__(self, context: AppContext) -> None:
        stands = columns(FRect(40, 428, WIDTH - 80, 184), len(GAMES), 540)
        self._stands = {name: stand.inflate(-76, 0) for name, stand in zip(GAMES, stands, strict=True)}
        self._fanning = Tween(timing.ARRIVAL, delay=0.1)
        self.unfinished: ListedGame | None = None
        """The game that Continue opens."""
        self._unopened: set[Path] = set()
        self._is_returning = False
        self._today = today()
        super().__init__(context, centred(WIDTH, HEIGHT))

    def build(self) -> list[Widget]:
        context = self.context
        say = self.say

        widgets: list[Widget] = []
        self.unfinished = context.household.games.to_continue(context.profile.id, self._unopened)
        if self.unfinished:
            setup = self.unfinished.summary.setup
            title = say(f"{setup.game}.name")
            players = ", ".join(context.translator(setup).names)
            label = say("menu.continue", game=title, players=players)
            box = rect_at((WIDTH / 2, 190), min(700, context.canvas.width_of(label, LABEL) + 64), 48)
            widgets.append(Button(box, label, self._continue, "main"))
        for game in GAMES.values():
            widgets += self._game_buttons(game)
        avatar = profile_avatar(context.profile, say)
        who, *cells = (cell.inflate(-12, 0) for cell in columns(FRect(0, 636, WIDTH, 44), 5, 200))
        widgets.append(
            PortraitButton(
                who,
                avatar.name,
                self._choose_profile,
                "table",
                spoken=say("speech.playing", name=avatar.name),
                avatar=avatar,
            )
        )
        others: dict[str, Callable[[], None]] = {
            "together": context.navigation.evening,
            "history": context.navigation.history,
            "settings": partial(context.open, SettingsPage),
            "quit": context.navigation.quit,
        }
        for cell, (name, action) in zip(cells, others.items(), strict=True):
            if name == "together" and (evening := context.household.evenings.current).games:
                widgets.append(
                    Button(cell, say("evening.last" if evening.is_over else "evening.title"), action, "offer")
                )
            else:
                widgets.append(Button(cell, say(f"button.{name}"), action, "table"))
        return widgets

    def _game_buttons(self, game: AnyGame) -> list[Widget]:
        context = self.context
        stand = self._stands[game.name]
        actions: dict[str, Callable[[], None]] = {
            "button.play": partial(self._play, game.name),
            "button.more": partial(context.open, GamePage, game),
        }
        if has_daily(game.name):
            actions = {"daily.button": partial(context.navigation.daily, game.name)} | actions
        if has_arcade(game.name):
            actions = {"button.arcade": partial(context.navigation.arcade, game.name)} | actions
        cells = columns(FRect(stand.x + 18, stand.bottom - 70, stand.w - 36, 46), len(actions), 200)
        widgets: list[Button] = []
        for cell, (key, action) in zip(cells, actions.items(), strict=True):
            box = cell.inflate(-10, 0)
            if key == "daily.button":
                played = context.household.daily_tries.get(game.name, self._today, context.profile.id)
                tone: Tone = "paper" if played and played.is_over else "main"
                widgets.append(TodayButton(box, self.say(key), action, tone, played=played))
            else:
                widgets.append(Button(box, self.say(key), action, "paper" if key == "button.more" else "main"))
        if game.lessons and game.name not in context.settings.tried:
            offer = FRect(0, 0, 340, 40).move_to(midbottom=stand.move(0, 12).midtop)
            widgets.append(
                Button(offer, self.say("menu.learn"), partial(teach, context, game, game.lessons[0]), "offer")
            )
        return [replace(button, spoken=f"{self.say(f'{game.name}.name')}: {button.label}") for button in widgets]

    def spoken_text(self) -> list[str]:
        return ["Sobremesa"]

    def back(self) -> None:
        """Do nothing. Escape leads here from everywhere, so one press too many must not quit."""

    def _play(self, game: str) -> None:
        self.context.navigation.play(self.context.household.line_up(game).setup(game), is_new_deal=True)

    def _continue(self) -> None:
        """Open the latest unfinished game. If it won't open, the one before it is offered instead."""
        assert self.unfinished
        game = OrdinaryGame(self.context.household, self.unfinished.path)
        self._unopened = set() if self.context.navigation.open(game) else self._unopened | {game.path}
        self.refresh()

    def _choose_profile(self) -> None:
        context = self.context

        def edit() -> None:
            context.open(ProfileEditor, context.profile)

        extras: list[FooterButton] = [
            ("profiles.edit", edit, "paper"),
            ("button.statistics", context.navigation.statistics, "paper"),
            ("button.honours", context.navigation.honours, "paper"),
        ]
        context.open(ProfilePicker, lambda profile: context.change(profile=profile.id), context.profile.id, (), extras)

    def suspend(self) -> None:
        self._fanning.finish()

    def resume(self) -> None:
        self.context.household.refresh()
        self._is_returning = True
        self.refresh()

    def refresh(self) -> None:
        """Keep the focus on its button, though Continue, which is the first, may have come or gone."""
        before, focus = self.unfinished, self._focus
        super().refresh()
        if bool(self.unfinished) != bool(before):
            focus = focus + 1 if self.unfinished else max(0, focus - 1)
        # Continue takes the focus after a game, but not from under someone who has just arrived and moved it.
        is_new = self.unfinished not in (None, before) and (self._is_returning or (not before and focus == 1))
        self._focus = 0 if is_new else min(focus, len(self.widgets) - 1)

    def update(self, dt: float) -> bool:
        self.context.audio.set_tension(0)
        if is_new_day := self._today != today():
            self._today = today()
            self.refresh()
        return self._fanning.advance(dt * self.context.speed) or is_new_day

    def draw_contents(self, canvas: Canvas) -> None:
        bounds = canvas.bounds
        canvas.put(backdrop(any_table(), self.context.cloth("cloth"), canvas.pixels), bounds.topleft, "topleft")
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
        seats = self.context.household.line_up(game.name).seats
        line_up = " · ".join(avatar.name for avatar in self.context.avatars(seats))
        canvas.text(line_up, (stand.centerx, stand.y + 92), NOTE, FADED, widest=stand.w - 48)
