"""The first screen: three ways to play, and a quiet row of everything else."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect, Vector2

from game.household.games import ListedGame
from game.modes.arcade.rules import has_arcade
from game.modes.ordinary import OrdinaryGame
from game.registry import GAMES
from scenes.engine import timing
from scenes.engine.backdrop import backdrop
from scenes.engine.canvas import Canvas
from scenes.engine.effects import draw_garland
from scenes.engine.theme import BODY, CLEAR, DISPLAY, GAP, HEADING, INK, LABEL, MARIGOLD, MIST, PAPER
from scenes.engine.tweens import Tween, spring
from scenes.games.registry import any_table
from scenes.menu.family import FamilyPage
from scenes.menu.learn import LearnPage
from scenes.menu.pictures import draw_arcade, draw_family, draw_together
from scenes.menu.today import TodayPage
from scenes.sheets.settings import SettingsPage
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Panel, Picture, Row, Text
from scenes.ui.page import Page, draw_paper
from scenes.ui.widgets import Button, portrait

_NAME = DISPLAY._replace(is_fixed=True)
_LONGEST_LINE_UP = 56
"""Continue names the players only if that takes no more letters than this."""

_Drawing = Callable[[Canvas, AppContext, Vector2, float, float, bool], None]


class Poster(Button):
    """A large button: a picture that rises from behind a paper sign."""

    def __init__(
        self, label: str, about: str, action: Callable[[], object], draw: Callable[[Canvas, FRect, bool], None]
    ) -> None:
        words = Column(Text(label, HEADING, INK, "centre"), Text(about, BODY, INK, "centre"), gap=0, centred=True)
        self.sign = Panel(words, CLEAR, padding=(18, 24))
        super().__init__(label, action, face=self.sign, padding=(0, 0), width=200)
        self._draw_picture = draw

    def draw_frame(self, canvas: Canvas, rect: FRect) -> None:
        sign = self.sign.rect
        with canvas.spoken_as(""):
            self._draw_picture(canvas, rect.move_to(h=sign.top - rect.top), self.has_focus)
        draw_paper(canvas, sign)
        if self.has_focus:
            canvas.box(sign.inflate(10, 10), CLEAR, 23, MARIGOLD, 6)


class Posters(Grid):
    """Sets posters side by side, with their signs at one height and all the spare room for their pictures."""

    def __init__(self, posters: list[Poster]) -> None:
        super().__init__(posters, len(posters), gap=2 * GAP)
        self._posters = posters

    def place(self, canvas: Canvas, rect: FRect) -> None:
        super().place(canvas, rect)
        height = max(poster.height(canvas, poster.rect.w) for poster in self._posters)
        for poster in self._posters:
            poster.sign.place(canvas, poster.rect.move_to(h=height, bottom=poster.rect.bottom))


class Menu(Page):
    """Offers the ways to play and the latest unfinished game. It is always at the bottom of the stack."""

    is_overlay = False
    is_tall = True
    width = 1240
    padding = (40, 22)

    def __init__(self, context: AppContext) -> None:
        self._fanning = Tween(timing.ARRIVAL, delay=0.1)
        self.unfinished: ListedGame | None = None
        """The game that Continue opens."""
        self._unopened: set[Path] = set()
        self._is_returning = False
        super().__init__(context)
        self.focus_on(self.widgets[0] if self.unfinished else self._family)

    def header(self) -> Box:
        context = self.context
        self.unfinished = context.household.games.to_continue(context.profile.id, self._unopened)
        line: Box
        if self.unfinished:
            setup = self.unfinished.summary.setup
            players = ", ".join(context.translator(setup).names)
            key = "menu.continue" if len(players) <= _LONGEST_LINE_UP else "menu.continue_game"
            line = Button(self.say(key, game=self.say(f"{setup.title}.name"), players=players), self._continue, "main")
        elif not context.settings.tried:
            line = Button(self.say("menu.learn"), partial(context.open, LearnPage), "offer")
        else:
            line = Panel(Text(self.say("title.tagline"), BODY, MIST, "centre"), CLEAR, padding=(0, 10))
        return Column(Picture((480, 104), _draw_name), Row(line, align="centre"), gap=6)

    def content(self) -> Box:
        context = self.context
        evening = context.household.evenings.current
        together = "menu.together" if not evening.games else "menu.evening_over" if evening.is_over else "menu.evening"
        self._family = self._poster("button.family", "menu.family", partial(context.open, FamilyPage), draw_family)
        arcade = self._poster("button.arcade", "menu.arcade", self._open_arcade, draw_arcade)
        return Posters(
            [arcade, self._family, self._poster("button.together", together, context.navigation.evening, draw_together)]
        )

    def footer(self) -> Box:
        context = self.context
        say = self.say
        avatar = context.avatar_of(context.profile.id)
        face = Row(portrait(avatar, 38), Text(avatar.name, LABEL, PAPER), gap=8, align="centre")
        spoken = say("speech.playing", name=avatar.name)

        def quiet(key: str, action: Callable[[], object]) -> Button:
            return Button(say(key), action, "table", width=110)

        return Row(
            quiet("button.today", partial(context.open, TodayPage)),
            quiet("button.learn", partial(context.open, LearnPage)),
            Button(avatar.name, context.navigation.person, "table", face, spoken=spoken, padding=(GAP, 4), width=160),
            quiet("button.settings", partial(context.open, SettingsPage)),
            quiet("button.quit", context.navigation.quit),
            align="centre",
            fill=True,
        )

    def spoken_text(self) -> list[str]:
        return ["Sobremesa"]

    def back(self) -> None:
        """Do nothing. Escape leads here from everywhere, so one press too many must not quit."""

    def suspend(self) -> None:
        self._fanning.finish()

    def resume(self) -> None:
        self.context.household.refresh()
        self._is_returning = True
        self.refresh()

    def refresh(self) -> None:
        """Give a new Continue the focus after a game, but not from under someone who has just arrived and moved it."""
        before = self.unfinished
        may_move = self._is_returning or (not before and self.focused is self._family)
        super().refresh()
        if may_move and self.unfinished not in (None, before):
            self.focus_on(self.widgets[0])

    def update(self, dt: float) -> bool:
        self.context.audio.set_tension(0)
        return self._fanning.advance(dt * self.context.speed)

    def draw_sheet(self, canvas: Canvas) -> None:
        bounds = canvas.bounds
        canvas.put(backdrop(any_table(), self.context.cloth("cloth"), canvas.pixels), bounds.topleft, "topleft")
        garland_width = min(520, bounds.w / 2 - 300)
        for left in (bounds.left + 40, bounds.right - 40 - garland_width):
            draw_garland(canvas, (left, bounds.top + 26), garland_width, 22)

    def _poster(self, key: str, about: str, action: Callable[[], object], drawing: _Drawing) -> Poster:
        def draw(canvas: Canvas, room: FRect, is_lit: bool) -> None:
            spread = 1 if self.context.settings.reduced_motion else spring(self._fanning.progress, 1.4)
            if (size := min(room.h, room.w * 0.63)) > 2 * GAP:
                # A section keeps its pictures, which a game's cards would push out of the cache.
                state = room, spread, is_lit, [self.context.card_style(game.pack) for game in GAMES.values()]
                foot = Vector2(room.midbottom)
                canvas.section(key, state, partial(drawing, canvas, self.context, foot, size, spread, is_lit))

        return Poster(self.say(key), self.say(about), action, draw)

    def _open_arcade(self) -> None:
        games = [game for game in GAMES if has_arcade(game)]
        last = self.context.household.runs.last_game(self.context.profile.id)
        self.context.navigation.arcade(last if last in games else games[0])

    def _continue(self) -> None:
        """Open the latest unfinished game. If it won't open, the one before it is offered instead."""
        assert self.unfinished
        game = OrdinaryGame(self.context.household, self.unfinished.path)
        self._unopened = set() if self.context.navigation.open(game) else self._unopened | {game.path}
        self.refresh()


def _draw_name(canvas: Canvas, rect: FRect) -> None:
    canvas.text("Sobremesa", rect.move(0, 4).center, _NAME, "#00000060")
    canvas.text("Sobremesa", rect.center, _NAME, PAPER)
